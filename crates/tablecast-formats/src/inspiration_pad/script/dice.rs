//! Mends the `Roll:` line of a lookup.

use super::{Key, Line, Row};

/// Takes out a first row such as `Roll 2d6`, if the rows after it are numbered. Among other rows it would be prose.
pub fn take_without_colon(lines: &mut Vec<Line>) -> Option<Line> {
    let (first, rest) = lines.split_first()?;
    let (word, dice) = first.text.split_once(' ')?;
    let is_numbered = |line: &Line| line.text.starts_with(|c: char| c.is_ascii_digit()) && line.text.contains(':');
    let is_command = word.eq_ignore_ascii_case("roll") && dice.contains(['d', 'D']) && dice.chars().all(is_in_dice);
    let start = word.len();
    (is_command && rest.len() > 1 && rest.iter().all(is_numbered)).then(|| lines.remove(0).from(start))
}

/// Cuts off a remark after plain dice, as in `1d6 (or choose)`.
pub fn without_remark(roll: Line) -> Line {
    let marks = roll.text.match_indices([';', '#', ',', '.', '(']);
    let is_remark = |&(at, mark): &(usize, &str)| match (mark, &roll.text[at + 1..]) {
        ("(", rest) => roll.text[..at].ends_with(' ') && rest.starts_with(char::is_alphabetic),
        ("." | ",", rest) => !rest.starts_with(|c: char| c.is_ascii_digit()),
        _ => true,
    };
    let dice = marks.into_iter().find(is_remark).map(|(at, _)| roll.text[..at].trim_end());
    let is_whole = |dice: &&str| dice.chars().all(is_in_dice) && dice.ends_with(|c: char| c.is_ascii_digit());
    match dice.filter(is_whole).map(str::len) {
        Some(end) => roll.until(end),
        None => roll,
    }
}

/// Whether it is `20` or `1-20` above rows that end at 20. Such a table means its die, and not one fixed number.
pub fn is_only_size(roll: &Line, rows: &[Row]) -> bool {
    let size = roll.text.strip_prefix("1-").unwrap_or(&roll.text).parse::<i64>();
    matches!(rows.last().map(|row| &row.key), Some(Key::Range(last)) if Ok(last.high) == size)
}

fn is_in_dice(c: char) -> bool {
    c.is_ascii_digit() || "dD+-*% ".contains(c)
}
