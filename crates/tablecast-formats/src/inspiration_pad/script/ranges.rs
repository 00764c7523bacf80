//! Finds the number or range that each row of a lookup starts with.

use tablecast::internal::model::Range;

use super::Line;

pub struct RangeKey {
    pub range: Range,
    /// The offset of the row's text.
    pub end: usize,
    pub has_colon: bool,
}

/// Rows that were pasted from a book have no colons. Their numbers count where they carry on from row to row.
pub fn of_rows(lines: &[Line], is_known_lookup: bool) -> Vec<Option<RangeKey>> {
    let mut keys: Vec<_> = lines.iter().map(before_colon).collect();
    let has_colons = keys.iter().any(Option::is_some);
    for (at, line) in lines.iter().enumerate() {
        let fits = |key: &RangeKey| {
            let follows = match at.checked_sub(1) {
                Some(before) => {
                    keys[before].as_ref().is_some_and(|it| it.range.high.checked_add(1) == Some(key.range.low))
                }
                None => true,
            };
            let next = keys.get(at + 1).and_then(Option::as_ref);
            follows && next.is_none_or(|next| key.range.high.checked_add(1) == Some(next.range.low))
        };
        if keys[at].is_none() {
            keys[at] = without_colon(line).filter(fits);
        }
    }
    // `1 goblin` and `2 goblins` are only text, and so are `1-2 goblins` and `3-4 goblins` in a table without dice.
    let is_marked = |(key, line): (&Option<RangeKey>, &Line)| {
        key.as_ref().is_some_and(|key| key.range.low != key.range.high || !line.text[..key.end].ends_with(' '))
    };
    let is_pasted = keys.len() > 1 && keys.iter().all(Option::is_some) && keys.iter().zip(lines).any(is_marked);
    if !(is_known_lookup && (has_colons || is_pasted)) {
        return keys.into_iter().map(|key| key.filter(|key| key.has_colon)).collect();
    }
    keys
}

fn before_colon(line: &Line) -> Option<RangeKey> {
    let (key, _) = line.text.split_once(':').filter(|(key, _)| !key.starts_with(char::is_alphabetic))?;
    Some(RangeKey { range: Range::parse(key.trim().trim_end_matches('%'))?, end: key.len() + 1, has_colon: true })
}

fn without_colon(line: &Line) -> Option<RangeKey> {
    let (key, text) = line.text.split_once([' ', '\t', '.', ';', ')'])?;
    let is_decimal = line.text[key.len()..].starts_with('.') && text.starts_with(|c: char| c.is_ascii_digit());
    let range = (key.starts_with(|c: char| c.is_ascii_digit()) && !is_decimal).then(|| Range::parse(key))??;
    Some(RangeKey { range, end: key.len() + 1, has_colon: false })
}
