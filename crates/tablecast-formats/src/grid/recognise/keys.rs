//! Keys: the cells that say which rolls give a row.

use tablecast::internal::model::{Range, is_digit, is_direction_mark, plain_char, plain_forms};

use super::dates::ranges_behind_date;
use crate::grid::cells::Cell;

/// What a cell holds, when it is read as a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Key {
    Range(Range),
    /// A list of ranges: `2, 12`.
    Several(Vec<Range>),
    /// A range that a spreadsheet turned into a date. It holds the ranges that could have been typed.
    Date(Vec<Range>),
    /// A dash, which means that the row cannot be rolled.
    Dash,
    Blank,
    /// Anything else.
    Text,
}

impl Key {
    pub fn read(cell: &Cell) -> Key {
        let text = cell.text.trim_matches(is_direction_mark);
        if text.is_empty() || cell.is_continued {
            Key::Blank
        } else if let Some(range) = parse_key(text) {
            Key::Range(range)
        } else if text.chars().all(|c| "-‐‑‒–—―−－ー─".contains(c)) || text.eq_ignore_ascii_case("n/a")
        {
            Key::Dash
        } else if text.len() > 60 || !text.contains(is_digit) {
            Key::Text
        } else {
            ranges_behind_date(text)
                .map(Key::Date)
                .or_else(|| several_ranges(&plain_forms(text)).map(Key::Several))
                .unwrap_or(Key::Text)
        }
    }

    pub fn ranges(&self) -> &[Range] {
        match self {
            Key::Range(range) => std::slice::from_ref(range),
            Key::Several(ranges) => ranges,
            _ => &[],
        }
    }

    /// Whether the cell holds ranges, or a date that was typed as a range.
    pub fn is_key(&self) -> bool {
        matches!(self, Key::Range(_) | Key::Several(_) | Key::Date(_))
    }
}

/// Parses a range, ignoring what people write around one: `3.`, `(4)`, `05–10%`, `20†`, `Nat 20`, `⚂`.
pub fn parse_key(text: &str) -> Option<Range> {
    if let Ok(number @ 1..=9999) = text.parse() {
        return Some(Range::new(number, number));
    }
    if let (Some(face @ '⚀'..='⚅'), 3) = (text.chars().next(), text.len()) {
        let pips = face as i64 - '⚀' as i64 + 1;
        return Some(Range::new(pips, pips));
    }
    if text.len() > 60 || !text.contains(is_digit) {
        return None;
    }
    let is_natural =
        |(word, _): &(&str, &str)| ["nat", "nat.", "natural"].iter().any(|it| word.eq_ignore_ascii_case(it));
    let text = text.split_once(' ').filter(is_natural).map_or(text, |(_, roll)| roll);
    let is_one_of = |marks: &'static str| move |c| plain_char(c).is_none_or(|c| marks.contains(c));
    let text = text.trim_start_matches(is_one_of("([#")).trim_end_matches(is_one_of(".:)]%*†‡⁰¹²³⁴⁵⁶⁷⁸⁹ "));
    let whole = [".0", ".00", ",0", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
    Range::parse(text).or_else(|| Range::parse(whole?))
}

/// Parses a rising list of ranges: `2, 12` or `2 or 11-12`.
fn several_ranges(text: &str) -> Option<Vec<Range>> {
    const SEPARATORS: [&str; 12] =
        ["&", ";", " or ", " and ", " oder ", " und ", " ou ", " et ", " o ", " lub ", " или ", " и "];
    let text = SEPARATORS.iter().fold(text.to_owned(), |text, separator| text.replace(separator, ","));
    let parts = text.split(',').map(str::trim).filter(|part| !part.is_empty());
    // A part with three digits follows a thousands separator: `1,200` is one number.
    let ranges: Vec<_> = parts
        .map(|part| Range::parse(part).filter(|_| part.len() != 3 || part.contains(['-', '~']) || part == "100"))
        .collect::<Option<_>>()?;
    (ranges.len() > 1 && ranges.is_sorted_by(|a, b| a.high < b.low)).then_some(ranges)
}

/// Whether `next` starts just after `previous`. With digit dice 21 follows 16, and on a d10 0 follows 9.
pub fn follows(previous: Range, next: Range) -> bool {
    let step = next.low.saturating_sub(previous.high);
    let wraps = |sixes, scale, jump| previous.high > scale && previous.high % scale == sixes && step == jump;
    step == 1
        || wraps(6, 10, 5)
        || wraps(66, 100, 45)
        || (previous.all_zeros && next.low == 1)
        || (previous.high == 9 && next.high == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn punctuation_and_footnote_marks_around_a_key_are_ignored() {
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
