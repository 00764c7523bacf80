//! The range of rolls that selects a row, parsed from the forms that books print.

use std::fmt;

use super::plain_forms::plain_forms;
use super::range_words::{LIST_SEPARATORS, OPEN_PREFIXES, RANGE_PREFIXES, RANGE_SEPARATORS, open_end};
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

impl Range {
    pub fn new(low: i64, high: i64) -> Range {
        Range { low, high, all_zeros: false }
    }

    /// Reads `7`, `01-05`, `96–00`, `10+`, `2 or less`, `≤ 2` or `-2 to -1`. They may be in other languages
    /// and scripts. Returns `None` for any other text, including a range that runs backwards.
    pub fn parse(text: &str) -> Option<Range> {
        if text.len() > 80 {
            return None;
        }
        // A wave dash before a number opens the range. An ASCII tilde there means "about".
        if let Some((bound, "")) = text.strip_prefix(['～', '〜']).map(plain_forms).as_deref().and_then(number) {
            return Some(Range::open(false, bound.value));
        }
        let text = plain_forms(text).to_lowercase().replace(DASHES, "-");
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        for &(prefix, upwards, step) in OPEN_PREFIXES {
            if let Some((bound, "")) = text.strip_prefix(prefix).and_then(number) {
                return Some(Range::open(upwards, bound.value + step));
            }
        }
        let Some((first, rest)) = number(&text) else {
            let (first, rest) = RANGE_PREFIXES.iter().find_map(|word| number(text.strip_prefix(word)?))?;
            return Range::span(first.value, rest);
        };
        match rest {
            "" if first.zeros > 1 => {
                Some(Range { all_zeros: true, ..Range::new(first.as_highest(), first.as_highest()) })
            }
            "" => Some(Range::new(first.value, first.value)),
            _ => Range::span(first.value, rest).or_else(|| Range::consecutive(first.value, rest)).or_else(|| {
                let upwards = open_end(rest)?;
                Some(Range::open(upwards, if upwards && first.zeros > 1 { first.as_highest() } else { first.value }))
            }),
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
            ("۱-۳", "1-3"),
            ("१०–१२", "10-12"),
            ("๙", "9"),
            ("𝟗", "9"),
            ("９６～００", "96-100"),
            ("1〜3", "1-3"),
            ("1ー3", "1-3"),
            ("～2", "2 or less"),
            ("12〜", "12+"),
            ("\u{200f}1\u{200e}-\u{2066}3\u{2069}", "1-3"),
            ("2 ou -", "2 or less"),
            ("12 ou +", "12+"),
            ("12 oder höher", "12+"),
            ("2 lub mniej", "2 or less"),
            ("12 и более", "12+"),
            ("2以下", "2 or less"),
            ("12 이상", "12+"),
            ("bis 2", "2 or less"),
            ("от 3 до 5", "3-5"),
            ("de 3 à 5", "3-5"),
            ("5 oder 6", "5-6"),
        ] {
            let range = Range::parse(printed).unwrap();
            assert_eq!(range.to_string(), want, "{printed}");
            assert_eq!(Range::parse(want).map(|again| (again.low, again.high)), Some((range.low, range.high)));
        }
    }

    #[test]
    fn other_text_is_no_range() {
        for text in [
            "",
            "-",
            "5-3",
            "1, 3",
            "2d6",
            "3 goblins",
            "1.5",
            "1-2-3",
            "99999999999999999",
            "~2",
            "²",
            "½",
            "1 a more",
            "de 3",
            "do 2",
        ] {
            assert_eq!(Range::parse(text), None, "{text}");
        }
    }
}
