//! The cells that say which rolls a row claims.

use tablecast::internal::model::Range;

use super::{Cell, dates};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Range(Range),
    /// `2, 12`.
    Several(Vec<Range>),
    /// A range that a spreadsheet turned into a date, with what it may have been.
    Date(Vec<Range>),
    /// A dash: the row cannot be rolled.
    Dash,
    Blank,
    Text,
}

impl Key {
    pub fn read(cell: &Cell) -> Key {
        let text = cell.text.as_str();
        if text.is_empty() || cell.is_continued {
            Key::Blank
        } else if let Some(range) = parse_key(text) {
            Key::Range(range)
        } else if text.chars().all(|c| "-‐‑‒–—―−".contains(c)) || text.eq_ignore_ascii_case("n/a") {
            Key::Dash
        } else if text.len() > 60 || !text.contains(|c: char| c.is_ascii_digit()) {
            Key::Text
        } else {
            dates::readings(text).map(Key::Date).or_else(|| several(text).map(Key::Several)).unwrap_or(Key::Text)
        }
    }

    pub fn ranges(&self) -> &[Range] {
        match self {
            Key::Range(range) => std::slice::from_ref(range),
            Key::Several(ranges) => ranges,
            _ => &[],
        }
    }

    /// Whether it is, or once was, a range.
    pub fn is_key(&self) -> bool {
        matches!(self, Key::Range(_) | Key::Several(_) | Key::Date(_))
    }
}

/// A range, with what people put around one: `3.`, `(4)`, `05–10%`, `20†`, `Nat 20`, `⚂`.
pub fn parse_key(text: &str) -> Option<Range> {
    if let Ok(number @ 1..=9999) = text.parse() {
        return Some(Range::new(number, number));
    }
    if let (Some(face @ '⚀'..='⚅'), 3) = (text.chars().next(), text.len()) {
        let pips = face as i64 - '⚀' as i64 + 1;
        return Some(Range::new(pips, pips));
    }
    if text.len() > 60 || !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let is_natural =
        |(word, _): &(&str, &str)| ["nat", "nat.", "natural"].iter().any(|it| word.eq_ignore_ascii_case(it));
    let text = text.split_once(' ').filter(is_natural).map_or(text, |(_, roll)| roll);
    let text = text.trim_start_matches(['(', '[', '#']).trim_end_matches(|c| ".:)]%*†‡⁰¹²³⁴⁵⁶⁷⁸⁹ ".contains(c));
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    Range::parse(text).or_else(|| Range::parse(whole?))
}

fn several(text: &str) -> Option<Vec<Range>> {
    let text = text.replace(" or ", ",").replace(" and ", ",").replace(['&', ';'], ",");
    let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    // `1,200` is a number with its thousands marked.
    let ranges: Vec<_> = parts
        .map(|part| Range::parse(part).filter(|_| part.len() != 3 || part.contains('-') || part == "100"))
        .collect::<Option<_>>()?;
    (ranges.len() > 1 && ranges.is_sorted_by(|a, b| a.high < b.low)).then_some(ranges)
}

/// The keys of one column.
pub fn read_column<'c>(cells: impl Iterator<Item = &'c Cell> + Clone, dice: Option<&str>) -> Vec<Key> {
    let is_d66 = dice.is_some_and(|dice| dice.eq_ignore_ascii_case("d66"));
    if let Some(pairs) = cells.clone().map(digit_pair).collect::<Option<Vec<_>>>()
        && let spread = Spread::of(&pairs)
        && ((is_d66 && spread.high > 16) || (spread.count == 36 && spread.is_seamless()))
    {
        return pairs;
    }
    let mut keys: Vec<Key> = cells.map(Key::read).collect();
    dates::mark_serial_numbers(&mut keys, dice);
    keys
}

/// A roll of d66 printed die by die: `3-1`, `3,1`.
fn digit_pair(cell: &Cell) -> Option<Key> {
    let mut digits = cell.text.chars().filter(|c| !" -–,./:".contains(*c)).map(|c| c.to_digit(7));
    match (digits.next(), digits.next(), digits.next()) {
        (None, ..) => Some(Key::Blank),
        (Some(Some(tens @ 1..)), Some(Some(ones @ 1..)), None) => {
            let roll = i64::from(tens * 10 + ones);
            Some(Key::Range(Range::new(roll, roll)))
        }
        _ => None,
    }
}

/// Whether `next` starts just after `previous`, counting as ordinary or as digit dice do.
pub fn follows(previous: Range, next: Range) -> bool {
    let step = next.low.saturating_sub(previous.high);
    let wraps = |sixes, scale, jump| previous.high > scale && previous.high % scale == sixes && step == jump;
    step == 1
        || wraps(6, 10, 5)
        || wraps(66, 100, 45)
        || (previous.all_zeros && next.low == 1)
        || (previous.high == 9 && next.high == 0)
}

/// How a set of keys covers the numbers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Spread {
    pub count: usize,
    /// The lowest and the highest number printed.
    pub low: i64,
    pub high: i64,
    pub open_below: bool,
    pub open_above: bool,
    pub gaps: usize,
    pub overlaps: usize,
    /// Some key is more than one number.
    pub has_spans: bool,
}

impl Spread {
    pub(super) fn of<'k>(keys: impl IntoIterator<Item = &'k Key>) -> Spread {
        Spread::of_ranges(keys.into_iter().flat_map(Key::ranges).copied().collect())
    }

    pub fn of_ranges(mut ranges: Vec<Range>) -> Spread {
        ranges.sort_unstable_by_key(|range| (range.low, range.high));
        let numbers = || ranges.iter().flat_map(|range| range.keys());
        let overlaps = ranges.windows(2).filter(|pair| pair[1].low <= pair[0].high).count();
        Spread {
            count: ranges.len(),
            low: numbers().min().unwrap_or(0),
            high: numbers().max().unwrap_or(0),
            open_below: ranges.iter().any(|range| range.low == i64::MIN),
            open_above: ranges.iter().any(|range| range.high == i64::MAX),
            gaps: ranges.windows(2).filter(|pair| pair[1].low > pair[0].high && !follows(pair[0], pair[1])).count(),
            overlaps,
            has_spans: ranges.iter().any(|range| range.low != range.high),
        }
    }

    /// Each key starts where another ends.
    pub fn is_seamless(&self) -> bool {
        self.count > 0 && self.gaps + self.overlaps == 0
    }

    /// Seamless, but for the slips that printed tables have.
    pub fn is_orderly(&self) -> bool {
        let slips = self.gaps + self.overlaps;
        match self.has_spans {
            true => slips * 2 <= self.count && self.overlaps * 2 < self.count,
            false => self.count > 1 && slips * 4 <= self.count,
        }
    }

    /// Whether the keys run from the lowest to the highest of these totals.
    pub fn is_filled_by(&self, low: i64, high: i64) -> bool {
        let counts_from_zero = (self.low, low) == (0, 1) && self.high + 1 == high && [10, 100].contains(&high);
        let starts = self.low == low || (self.open_below && (low - 1..high).contains(&self.low));
        let ends = self.high == high || (self.open_above && (low + 1..=high.saturating_add(1)).contains(&self.high));
        counts_from_zero || (starts && ends)
    }

    /// Whether the keys are the totals of dice that people own.
    pub fn fits_common_dice(&self) -> bool {
        const TOTALS: [(i64, i64); 13] = [
            (1, 4),
            (1, 6),
            (1, 8),
            (1, 10),
            (1, 12),
            (1, 20),
            (1, 30),
            (1, 100),
            (2, 12),
            (2, 20),
            (3, 18),
            (11, 66),
            (111, 666),
        ];
        !self.open_above && TOTALS.iter().any(|&(low, high)| self.is_filled_by(low, high))
    }

    /// `01-35`, … `96-00`: rolls, whatever heads them.
    pub fn is_percentile(&self) -> bool {
        self.has_spans && self.is_orderly() && !self.open_above && self.is_filled_by(1, 100)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_through_their_ornaments() {
        for (printed, want) in
            [("3.", "3"), ("(4)", "4"), ("05–10%", "5-10"), ("20†", "20"), ("⚂", "3"), ("7.0", "7"), ("Nat 20", "20")]
        {
            assert_eq!(parse_key(printed).map(|range| range.to_string()).as_deref(), Some(want));
        }
        let read = |text| Key::read(&Cell::new(text, Default::default()));
        assert_eq!(read("2 or 12"), Key::Several(vec![Range::new(2, 2), Range::new(12, 12)]));
        assert_eq!(["1,200", "1.5", "3 rats", "1st"].map(read), [Key::Text, Key::Text, Key::Text, Key::Text]);
    }
}
