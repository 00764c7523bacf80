//! The key that a line starts with.

use tablecast::internal::model::Range;

use super::{TextLine, after_bullet, weighted};
use crate::grid::parse_key;

/// What leads the eye between a key and its result in print.
pub const LEADERS: [char; 4] = ['.', '…', '·', ' '];

/// A line that starts with a key.
#[derive(Clone, Copy)]
pub struct Keyed<'t> {
    pub(super) index: usize,
    pub range: Range,
    pub rest: &'t str,
    /// Punctuation or a tab follows the key.
    pub is_marked: bool,
}

pub(super) fn keyed<'t>(index: usize, line: &TextLine<'t>) -> Option<Keyed<'t>> {
    Some(Keyed { index, ..leading_key(line.text)? })
}

/// The key that a text starts with, after any bullet.
pub fn leading_key(text: &str) -> Option<Keyed<'_>> {
    let text = after_bullet(text).unwrap_or(text);
    let head = &text[..text.floor_char_boundary(24)];
    if !head.contains(|c: char| c.is_ascii_digit() || ('⚀'..='⚅').contains(&c)) || weighted(head).is_some() {
        return None;
    }
    let is_end = |&(at, c): &(usize, char)| {
        let is_in_number = text[at + c.len_utf8()..].starts_with(|next: char| next.is_ascii_digit());
        c.is_whitespace() || c == ')' || (".:".contains(c) && !is_in_number)
    };
    let ends =
        head.char_indices().filter(is_end).map(|(at, _)| at).chain((head.len() == text.len()).then_some(text.len()));
    let mut readings = ends.filter_map(|end| {
        // In `3 - Rats` the dash is punctuation, not an open end.
        let key = text[..end].trim_end();
        let is_dangling = key.strip_suffix(['-', '–', '—']).is_some_and(|start| start.ends_with(' '));
        Some((parse_key(key).filter(|_| !is_dangling)?, &text[key.trim_end_matches(['.', ':', ')']).len()..]))
    });
    let first = readings.next()?;
    // The longest reading. `short_reading` gives the other, and the run of rows decides.
    let (range, rest) = readings.next_back().unwrap_or(first);
    Some(finish(0, range, rest))
}

fn finish(index: usize, range: Range, rest: &str) -> Keyed<'_> {
    let led_to = rest.trim_start_matches(LEADERS);
    // Three dots carry on a sentence.
    if rest[..rest.len() - led_to.len()].chars().filter(|&c| c != ' ').count() > 3 {
        return Keyed { index, range, rest: led_to, is_marked: true };
    }
    let after = rest.trim_start_matches(' ');
    let dash = after.strip_prefix(['-', '–', '—', '=']).filter(|it| it.is_empty() || it.starts_with(' '));
    let marked =
        after.strip_prefix([')', ':', '\t', '|']).or(rest.strip_prefix('.').filter(|it| !it.starts_with('.'))).or(dash);
    let rest = marked.map_or(after, |rest| rest.strip_prefix(')').unwrap_or(rest)).trim_start();
    Keyed { index, range, rest, is_marked: marked.is_some() }
}

/// The other reading of a line such as `2 - 3 wolves` or `2. 3 wolves`: the first number alone.
pub(super) fn short_reading<'t>(long: &Keyed, line: &TextLine<'t>) -> Option<Keyed<'t>> {
    let text = after_bullet(line.text).unwrap_or(line.text);
    let (key, _) = text.split_once(' ')?;
    let range = parse_key(key).filter(|range| *range != long.range)?;
    Some(finish(long.index, range, &text[key.trim_end_matches(['.', ':', ')']).len()..]))
}
