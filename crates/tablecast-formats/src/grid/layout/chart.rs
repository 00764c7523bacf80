//! Charts, which are looked up by a row's name and a column's number, and are not rolled.

use crate::grid::cells::{Cell, Line, cell, filled, is_blank, top_rows};
use crate::grid::recognise::{Coverage, Heading, Key};

/// Whether a row is a name that says nothing of rolls, followed by numbers that count up.
pub fn is_chart_header(line: &[Cell]) -> bool {
    let keys: Vec<Key> = line.iter().map(Key::read).collect();
    let [Key::Text, numbers @ ..] = &keys[..] else { return false };
    let across = Coverage::of(numbers);
    across.count > 1
        && across.is_contiguous()
        && !numbers.contains(&Key::Text)
        && !Heading::read(&line[0].text).is_rolled()
}

/// Whether a section is a chart of numbers. With words in its cells it is as likely a dice table that runs across.
///
/// ```text
/// Odds     | 1  | 2
/// Likely   | 25 | 35
/// Unlikely | 5  | 10
/// ```
pub fn is_chart(lines: &[Line]) -> bool {
    let Some((top, header)) = top_rows(lines).find(|(_, line)| filled(line).count() > 1) else { return false };
    let rows = lines[top + 1..].iter().filter(|line| !is_blank(line));
    let is_named_numbers = |line: &Line| {
        Key::read(cell(line, 0)) == Key::Text && !line[1..].iter().any(|it| it.text.contains(char::is_alphabetic))
    };
    is_chart_header(header) && rows.clone().count() > 1 && rows.clone().all(is_named_numbers)
}
