//! Ranges that a spreadsheet took for dates: `1-5` comes back as `5-Jan`, `1/5/2024` or `45296`.

use tablecast::internal::model::Range;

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

/// Returns the ranges that could have been typed to give this date, or `None` if the text is not a date.
pub fn ranges_behind_date(text: &str) -> Option<Vec<Range>> {
    let text = text.to_lowercase();
    let without_time =
        text.split_once(':').map_or(&*text, |(start, _)| start.rsplit_once([' ', 't']).map_or(start, |it| it.0));
    let parts: Vec<&str> = without_time.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).collect();
    let numbers: Vec<i64> = parts.iter().filter_map(|part| part.parse::<u16>().ok().map(i64::from)).collect();
    let is_punctuated = ['-', '/', '.'].iter().any(|&mark| without_time.matches(mark).count() == 2);
    match (parts.len(), parts.iter().find_map(|part| month(part)), &numbers[..]) {
        (2, Some(month), &[other]) => {
            Some(rising_ranges(&[(month, other), (other, month), (month, last_two_digits(other))]))
        }
        (3, Some(month), &[day, year]) => Some(ranges_from_date(year, month, day)),
        (3, None, &[year @ 1900..=9999, month @ 1..=12, day @ 1..=31]) if is_punctuated => {
            Some(ranges_from_date(year, month, day))
        }
        (3, None, &[a @ 1..=31, b @ 1..=31, year]) if is_punctuated && a.min(b) <= 12 && parts[2].len() > 1 => {
            Some(ranges_from_date(year, a.max(b), a.min(b)))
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

/// Returns the last two digits of a year, with 100 for `00` as on percentile dice.
fn last_two_digits(year: i64) -> i64 {
    (year + 99) % 100 + 1
}

/// Returns the ranges that a spreadsheet would turn into this date. It reads `3-7` as a day of the current year,
/// but `3-70` as the first of March 1970.
pub fn ranges_from_date(year: i64, month: i64, day: i64) -> Vec<Range> {
    let as_year = (month * day, last_two_digits(year));
    let could_be_year = month.min(day) == 1 && as_year.0 <= 12 && as_year.1 > 28;
    rising_ranges(&[(month, day), (day, month), if could_be_year { as_year } else { (month, day) }])
}

fn rising_ranges(pairs: &[(i64, i64)]) -> Vec<Range> {
    let mut ranges: Vec<_> =
        pairs.iter().filter(|(low, high)| low < high).map(|&(low, high)| Range::new(low, high)).collect();
    ranges.dedup();
    ranges
}

/// Returns the year, month and day of a spreadsheet's serial day number.
pub fn civil_date(serial: i64) -> (i64, i64, i64) {
    // Counted from 1 March of the year 0, so that a leap day ends its year.
    let days = serial + 693_899;
    let (era, day_of_era) = (days.div_euclid(146_097), days.rem_euclid(146_097));
    let year = (day_of_era - day_of_era / 1460 + day_of_era / 36_524 - day_of_era / 146_096) / 365;
    let day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
    let month = (5 * day_of_year + 2) / 153;
    (era * 400 + year + i64::from(month >= 10), (month + 2) % 12 + 1, day_of_year - (153 * month + 2) / 5 + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_give_back_the_range_that_was_typed() {
        for date in ["5-Mar", "Mar-05", "05. Mrz", "3/5/2024", "05.03.24", "2024-03-05", "2024-03-05 00:00:00"] {
            assert_eq!(ranges_behind_date(date), Some(vec![Range::new(3, 5)]), "{date}");
        }
        assert_eq!(ranges_behind_date("1950-01-01"), Some(vec![Range::new(1, 50)]));
        assert_eq!(["5 marbles", "1, 3, 15", "1.2.3"].map(ranges_behind_date), [None, None, None]);
        assert_eq!([45_296, 36_585].map(civil_date), [(2024, 1, 5), (2000, 2, 29)]);
    }
}
