//! Ranges that a spreadsheet took for dates: `1-5` comes back as `5-Jan`, `1/5/2024` or `45296`.

use tablecast::internal::model::Range;

use super::keys::{Key, follows};

/// How each month's name starts, in English, German, French, Spanish, Italian, Dutch and Portuguese.
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän", "ene", "gen"],
    &["feb", "fév", "fev"],
    &["mar", "mär", "mrz", "mrt"],
    &["apr", "avr", "abr"],
    &["may", "mai", "mag", "mei"],
    &["jun", "juin", "giu"],
    &["jul", "juil", "lug"],
    &["aug", "aoû", "ago"],
    &["sep", "set"],
    &["oct", "okt", "ott", "out"],
    &["nov"],
    &["dec", "dez", "déc", "dic"],
];

/// The ranges that could have been typed to give this date, if it is one.
pub fn readings(text: &str) -> Option<Vec<Range>> {
    let text = text.to_lowercase();
    let without_time =
        text.split_once(':').map_or(&*text, |(start, _)| start.rsplit_once([' ', 't']).map_or(start, |it| it.0));
    let parts: Vec<&str> = without_time.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let numbers: Vec<i64> = parts.iter().filter_map(|part| part.parse::<u16>().ok().map(i64::from)).collect();
    let is_punctuated = ['-', '/', '.'].iter().any(|&mark| without_time.matches(mark).count() == 2);
    match (parts.len(), parts.iter().find_map(|part| month(part)), &numbers[..]) {
        (2, Some(month), &[other]) => Some(ranges(&[(month, other), (other, month), (month, year_end(other))])),
        (3, Some(month), &[day, year]) => Some(from_date(year, month, day)),
        (3, None, &[year @ 1900..=9999, month @ 1..=12, day @ 1..=31]) if is_punctuated => {
            Some(from_date(year, month, day))
        }
        (3, None, &[a @ 1..=31, b @ 1..=31, year]) if is_punctuated && a.min(b) <= 12 && parts[2].len() > 1 => {
            Some(from_date(year, a.max(b), a.min(b)))
        }
        _ => None,
    }
}

fn month(word: &str) -> Option<i64> {
    let is_name = |start: &&str| {
        const ENDINGS: [&str; 12] = ["", "uary", "ruary", "ch", "il", "e", "y", "ust", "tember", "ober", "ember", "t"];
        word.strip_prefix(*start).is_some_and(|rest| ENDINGS.contains(&rest) || ["v", "r", "s", "i"].contains(&rest))
    };
    MONTHS.iter().position(|starts| starts.iter().any(is_name)).map(|index| index as i64 + 1)
}

fn year_end(year: i64) -> i64 {
    (year + 99) % 100 + 1
}

/// `3-7` is a day of this year, but `3-70` is the first of March 1970.
fn from_date(year: i64, month: i64, day: i64) -> Vec<Range> {
    let as_year = (month * day, year_end(year));
    let could_be_year = month.min(day) == 1 && as_year.0 <= 12 && as_year.1 > 28;
    ranges(&[(month, day), (day, month), if could_be_year { as_year } else { (month, day) }])
}

fn ranges(pairs: &[(i64, i64)]) -> Vec<Range> {
    let mut ranges: Vec<_> =
        pairs.iter().filter(|(low, high)| low < high).map(|&(low, high)| Range::new(low, high)).collect();
    ranges.dedup();
    ranges
}

/// The year, month and day of a spreadsheet's day number.
pub fn civil_date(serial: i64) -> (i64, i64, i64) {
    // Counted from 1 March of the year 0, so that a leap day ends its year.
    let days = serial + 693_899;
    let (era, day_of_era) = (days.div_euclid(146_097), days.rem_euclid(146_097));
    let year = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
    let month = (5 * day_of_year + 2) / 153;
    (era * 400 + year + i64::from(month >= 10), (month + 2) % 12 + 1, day_of_year - (153 * month + 2) / 5 + 1)
}

/// Finds the day numbers that are left when a date's format is cleared.
pub fn mark_serial_numbers(keys: &mut [Key], dice: Option<&str>) {
    let is_serial = |range: &Range| range.low == range.high && (36_526..60_000).contains(&range.low);
    let others = || keys.iter().flat_map(Key::ranges).filter(|range| !is_serial(range)).flat_map(|range| range.keys());
    let is_small_die = dice.is_some_and(|dice| dice.len() <= "1d100".len());
    if !others().max().map_or(is_small_die, |highest| highest <= 100) {
        return;
    }
    for key in keys {
        if let Key::Range(range) = key
            && is_serial(range)
        {
            let (year, month, day) = civil_date(range.low);
            *key = Key::Date(from_date(year, month, day));
        }
    }
}

/// Puts back each range that has just one reading which meets its neighbours. Returns the position
/// of the first.
pub fn recover(keys: &mut [Key]) -> Option<usize> {
    if !keys.iter().any(|key| matches!(key, Key::Date(_))) {
        return None;
    }
    let places: Vec<usize> = (0..keys.len()).filter(|&index| keys[index].is_key()).collect();
    let mut first = None;
    for (nth, &index) in places.iter().enumerate() {
        let Key::Date(readings) = &keys[index] else { continue };
        let meets_previous = |range: Range| match nth.checked_sub(1) {
            Some(previous) => keys[places[previous]].ranges().last().is_some_and(|&it| follows(it, range)),
            None => range.low <= 4,
        };
        let meets_next = |range: Range| match places.get(nth + 1).map(|&next| &keys[next]) {
            Some(Key::Date(next)) => next.iter().any(|&it| follows(range, it)),
            Some(next) => next.ranges().first().is_some_and(|&it| follows(range, it)),
            None => nth > 0,
        };
        let mut fitting = readings.iter().copied().filter(|&range| meets_previous(range) && meets_next(range));
        if let (Some(range), None) = (fitting.next(), fitting.next()) {
            keys[index] = Key::Range(range);
            first.get_or_insert(index);
        }
    }
    first
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_give_back_the_range_that_was_typed() {
        for date in ["5-Mar", "Mar-05", "05. Mrz", "3/5/2024", "05.03.24", "2024-03-05", "2024-03-05 00:00:00"] {
            assert_eq!(readings(date), Some(vec![Range::new(3, 5)]), "{date}");
        }
        assert_eq!(readings("1950-01-01"), Some(vec![Range::new(1, 50)]));
        assert_eq!(["5 marbles", "1, 3, 15", "1.2.3"].map(readings), [None, None, None]);
        assert_eq!([45_296, 36_585].map(civil_date), [(2024, 1, 5), (2000, 2, 29)]);
    }
}
