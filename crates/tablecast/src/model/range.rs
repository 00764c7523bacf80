//! The range of rolls that selects a row, parsed from the forms that books print.

use std::fmt;

use crate::value::LARGEST_WHOLE;

/// A range of rolls that includes both ends. An open end is `i64::MIN` or `i64::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub low: i64,
    pub high: i64,
    /// Whether it was printed as only zeros. `00` is read as 100, but is changed to 0 if the table starts with it.
    pub all_zeros: bool,
}

const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];
const RANGE_SEPARATORS: &[&str] = &["to", "through", "thru", "...", "..", "…", "~", "bis", "à", "a"];
const LIST_SEPARATORS: &[&str] = &[",", "or", "and", "&", "/"];
const OR_MORE: &[&str] = &[
    "+",
    "or more",
    "or higher",
    "or greater",
    "or above",
    "or over",
    "or better",
    "and up",
    "and above",
    "and over",
    "and higher",
    "plus",
    "o più",
    "o piu",
    "o más",
    "ou plus",
    "et plus",
    "ou mais",
    "oder mehr",
    "of meer",
];
const OR_LESS: &[&str] = &[
    "-",
    "or less",
    "or lower",
    "or fewer",
    "or below",
    "or under",
    "or worse",
    "and below",
    "and under",
    "and lower",
    "o meno",
    "o menos",
    "ou moins",
    "et moins",
    "ou menos",
    "oder weniger",
    "of minder",
];
/// Prefixes that make an open range. Each has whether the range is open upwards, and what to add to the number to
/// make the bound inclusive.
const OPEN_PREFIXES: &[(&str, bool, i64)] = &[
    ("≥", true, 0),
    (">=", true, 0),
    ("at least", true, 0),
    (">", true, 1),
    ("over", true, 1),
    ("above", true, 1),
    ("more than", true, 1),
    ("≤", false, 0),
    ("<=", false, 0),
    ("up to", false, 0),
    ("at most", false, 0),
    ("<", false, -1),
    ("under", false, -1),
    ("below", false, -1),
    ("less than", false, -1),
];

impl Range {
    pub fn new(low: i64, high: i64) -> Range {
        Range { low, high, all_zeros: false }
    }

    /// Reads `7`, `01-05`, `96–00`, `10+`, `2 or less`, `≤ 2` or `-2 to -1`. Returns `None` for any other
    /// text, including a range that runs backwards.
    pub fn parse(text: &str) -> Option<Range> {
        if text.len() > 80 {
            return None;
        }
        let text = text.to_lowercase().replace(DASHES, "-");
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        for &(prefix, upwards, step) in OPEN_PREFIXES {
            if let Some((bound, "")) = text.strip_prefix(prefix).and_then(number) {
                return Some(Range::open(upwards, bound.value + step));
            }
        }
        let (first, rest) = number(&text)?;
        match rest {
            "" if first.zeros > 1 => {
                Some(Range { all_zeros: true, ..Range::new(first.as_highest(), first.as_highest()) })
            }
            "" => Some(Range::new(first.value, first.value)),
            _ if OR_MORE.contains(&rest) => {
                Some(Range::open(true, if first.zeros > 1 { first.as_highest() } else { first.value }))
            }
            _ if OR_LESS.contains(&rest) => Some(Range::open(false, first.value)),
            _ => Range::span(first.value, rest).or_else(|| Range::consecutive(first.value, rest)),
        }
    }

    fn open(upwards: bool, bound: i64) -> Range {
        if upwards { Range::new(bound, i64::MAX) } else { Range::new(i64::MIN, bound) }
    }

    fn span(low: i64, rest: &str) -> Option<Range> {
        let dashes = if low < 0 { &["-"][..] } else { &["--", "-"] };
        let (last, rest) = dashes.iter().chain(RANGE_SEPARATORS).find_map(|word| number(rest.strip_prefix(word)?))?;
        let high = match rest {
            "" if low > 0 => last.as_highest(),
            "" => last.value,
            "+" => i64::MAX,
            _ => return None,
        };
        (low <= high).then(|| Range::new(low, high))
    }

    /// Reads a list of consecutive numbers, such as `3, 4` or `5 or 6`.
    fn consecutive(low: i64, mut rest: &str) -> Option<Range> {
        let mut high = low;
        while !rest.is_empty() {
            let (next, after) = LIST_SEPARATORS.iter().find_map(|word| number(rest.strip_prefix(word)?))?;
            high += 1;
            rest = Some(after).filter(|_| next.value == high)?;
        }
        Some(Range::new(low, high))
    }

    pub fn contains(self, roll: i64) -> bool {
        (self.low..=self.high).contains(&roll)
    }

    /// Returns the ends that are not open.
    pub fn keys(self) -> impl Iterator<Item = i64> + Clone {
        [self.low, self.high].into_iter().filter(|&end| end != i64::MIN && end != i64::MAX)
    }
}

struct Number {
    value: i64,
    /// How many digits it has, if all are zeros.
    zeros: u32,
}

impl Number {
    /// Returns its value as the highest roll of a table, where `0` is 10 and `00` is 100.
    fn as_highest(&self) -> i64 {
        if (1..=4).contains(&self.zeros) { 10i64.pow(self.zeros) } else { self.value }
    }
}

/// Returns the number at the start of a text, and what follows it.
fn number(text: &str) -> Option<(Number, &str)> {
    let text = text.trim_start();
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let digits = unsigned.bytes().take_while(u8::is_ascii_digit).count();
    let (written, rest) = text.split_at(text.len() - unsigned.len() + digits);
    let value = written.parse().ok().filter(|value: &i64| value.unsigned_abs() <= LARGEST_WHOLE as u64)?;
    Some((Number { value, zeros: if value == 0 { digits as u32 } else { 0 } }, rest.trim_start()))
}

/// Writes a form that [`Range::parse`] reads back.
impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.low, self.high) {
            (low, i64::MAX) => write!(f, "{low}+"),
            (i64::MIN, high) => write!(f, "{high} or less"),
            (low, high) if low == high => write!(f, "{low}"),
            (low, high) if low < 0 => write!(f, "{low} to {high}"),
            (low, high) => write!(f, "{low}-{high}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_ranges_as_printed() {
        for (printed, want) in [
            ("07", "7"),
            ("01-05", "1-5"),
            ("96–00", "96-100"),
            ("00", "100"),
            ("00-09", "0-9"),
            ("9-0", "9-10"),
            ("7 - 9", "7-9"),
            ("10+", "10+"),
            ("2 OR LESS", "2 or less"),
            ("≤ 2", "2 or less"),
            ("<3", "2 or less"),
            ("> 11", "12+"),
            ("-2 to -1", "-2 to -1"),
            ("−2–−1", "-2 to -1"),
            ("-1-0", "-1 to 0"),
            ("1--5", "1-5"),
            ("1 o meno", "1 or less"),
            ("3, 4, 5", "3-5"),
            ("5 or 6", "5-6"),
            ("991-000", "991-1000"),
            ("+1", "1"),
        ] {
            let range = Range::parse(printed).unwrap();
            assert_eq!(range.to_string(), want, "{printed}");
            assert_eq!(Range::parse(want).map(|again| (again.low, again.high)), Some((range.low, range.high)));
        }
    }

    #[test]
    fn other_text_is_no_range() {
        for text in ["", "-", "5-3", "1, 3", "2d6", "3 goblins", "1.5", "1-2-3", "99999999999999999"] {
            assert_eq!(Range::parse(text), None, "{text}");
        }
    }
}
