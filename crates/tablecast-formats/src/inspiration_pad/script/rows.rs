//! Decides which kind a table is, and takes the weight, range or key off each row.

use tablecast::Code;
use tablecast::internal::model::{Range, Weight};
use tablecast::internal::spelling::nearest;

use super::{Hints, Line, ranges};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Weighted,
    Lookup,
    Dictionary,
}

#[derive(Debug)]
pub struct Row {
    pub key: Key,
    pub text: Line,
}

#[derive(Debug)]
pub enum Key {
    Weight(Weight),
    Range(Range),
    Word(String),
}

impl Kind {
    /// Reads the value of `Type:`, which is often misspelt.
    pub fn read(typed: &str) -> Option<Kind> {
        let typed = typed.to_lowercase();
        match nearest(typed.trim_end_matches("table"), ["weighted", "lookup", "dictionary"])? {
            "weighted" => Some(Kind::Weighted),
            "lookup" => Some(Kind::Lookup),
            _ => Some(Kind::Dictionary),
        }
    }

    /// Authors often leave out `Type: Lookup`, so dice or ranges make a lookup too.
    pub fn of(declared: Option<Kind>, has_dice: bool, lines: &[Line]) -> Kind {
        let keys = ranges::of_rows(lines, has_dice || declared == Some(Kind::Lookup));
        let ranges = || keys.iter().flatten().map(|key| key.range);
        let (keyed, has_wide_range) = (ranges().count(), ranges().any(|range| range.low != range.high));
        match declared {
            Some(Kind::Dictionary) => Kind::Dictionary,
            Some(Kind::Lookup) if keyed > 0 || lines.is_empty() => Kind::Lookup,
            Some(Kind::Lookup) if lines.iter().all(|line| line.text.contains(':')) => Kind::Dictionary,
            None if has_dice && keyed * 2 > lines.len() => Kind::Lookup,
            _ if has_wide_range && keyed * 2 > lines.len() => Kind::Lookup,
            _ => Kind::Weighted,
        }
    }
}

pub fn read(kind: Kind, lines: Vec<Line>, hints: &mut Hints) -> Vec<Row> {
    let mut ranges = if kind == Kind::Lookup { ranges::of_rows(&lines, true) } else { Vec::new() }.into_iter();
    let mut row = |line: Line| {
        let (key, missing) = match kind {
            Kind::Weighted => return Some(weighted(line)),
            Kind::Lookup => {
                let key = ranges.next().flatten();
                if key.as_ref().is_some_and(|key| !key.has_colon) {
                    let message = "this row's number is read as its key, though no colon follows it";
                    hints.add(Code::Guessed, line.span(), message, "put a colon after the number");
                }
                (key.map(|key| (Key::Range(key.range), key.end)), "a number or a range")
            }
            Kind::Dictionary => (word_key(&line).map(|(key, end)| (Key::Word(key.to_owned()), end)), "a key"),
        };
        if key.is_none() {
            let help = format!("start it with {missing} and a colon, or end the line above it with `&`");
            hints.add(Code::Skipped, line.span(), "this row has no key, so it never comes up", &help);
        }
        key.map(|(key, end)| Row { key, text: after_key(&line, end) })
    };
    let mut rows: Vec<Row> = lines.into_iter().filter_map(&mut row).collect();
    resolve_zeros(&mut rows);
    rows
}

/// Returns the key that a line has as a row of a dictionary, and the offset after its colon.
pub fn word_key(line: &Line) -> Option<(&str, usize)> {
    line.text.split_once(':').map(|(key, _)| (key.trim(), key.len() + 1))
}

/// A second colon before a word is a slip. One by itself, or in `:)`, is the row's text.
fn after_key(line: &Line, end: usize) -> Line {
    let starts_word = |rest: &str| rest.starts_with(|c: char| c.is_alphanumeric() || "[{".contains(c));
    line.from(end + usize::from(line.text[end..].strip_prefix(':').is_some_and(starts_word)))
}

/// A range among weights counts for as many numbers as it has.
fn weighted(line: Line) -> Row {
    let number =
        line.text.split_once(':').map(|(key, _)| key).filter(|key| key.starts_with(|c: char| c.is_ascii_digit()));
    let weight = number.and_then(|key| {
        let is_plain = key.trim_end().chars().all(|c| c.is_ascii_digit() || c == '.');
        let weight = if is_plain { Weight::parse(key).ok() } else { Range::parse(key.trim()).and_then(width) };
        Some((weight?, key.len() + 1))
    });
    match weight {
        Some((weight, end)) => Row { key: Key::Weight(weight), text: after_key(&line, end) },
        None => Row { key: Key::Weight(Weight::default()), text: line },
    }
}

/// Returns how many numbers a range has, unless it is open.
pub fn width(range: Range) -> Option<Weight> {
    Weight::parse(&(range.keys().nth(1)? - range.low + 1).to_string()).ok()
}

/// `00` is 100, unless the table counts up from it. A last `0` after `9` is the 10 of a d10.
fn resolve_zeros(rows: &mut [Row]) {
    let ranges =
        rows.iter_mut().filter_map(|row| if let Key::Range(range) = &mut row.key { Some(range) } else { None });
    let mut ranges: Vec<&mut Range> = ranges.collect();
    match &mut ranges[..] {
        [first, second, ..] if first.all_zeros && second.low < first.low / 2 => **first = Range::new(0, 0),
        [.., before, last] if (before.high, last.low, last.high) == (9, 0, 0) => **last = Range::new(10, 10),
        _ => {}
    }
    ranges.into_iter().for_each(|range| range.all_zeros = false);
}
