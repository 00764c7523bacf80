//! What a line or a cell may start with before its result: a bullet, a weight or a key.

use tablecast::internal::model::{Range, is_digit, is_direction_mark};

use super::keys::parse_key;

/// The characters that may start an item of an unnumbered list.
pub const BULLETS: [char; 12] = ['-', '*', '+', '•', '◦', '▪', '‣', '·', '●', '■', '–', '—'];

/// The characters that fill the space between a key and its result in print: `1-2 ....... Arm`.
pub const DOT_LEADERS: [char; 4] = ['.', '…', '·', ' '];

/// What Chinese, Japanese and Arabic texts put after a key, with or without a space.
const OTHER_PUNCTUATION: [char; 7] = ['．', '：', '）', '、', '，', '。', '،'];

/// Returns the text after a bullet, or `None` if there is no bullet. `-1` and `*bold*` have none.
pub fn after_bullet(text: &str) -> Option<&str> {
    let text = text.trim_start_matches(is_direction_mark);
    let rest = text.strip_prefix(BULLETS)?;
    (rest.starts_with(char::is_whitespace) || !text.starts_with(['-', '*', '+', '–', '—'])).then(|| rest.trim_start())
}

/// Splits `3##Orcs` into its weight and its result.
pub fn split_weight(text: &str) -> Option<(&str, &str)> {
    let (weight, rest) = text.split_once("##")?;
    let is_number = weight.trim().chars().all(|c| is_digit(c) || ".,-%".contains(c));
    (is_number && !weight.is_empty() && !rest.starts_with('#')).then_some((weight.trim(), rest))
}

/// The key at the start of a text.
#[derive(Clone, Copy)]
pub struct LeadingKey<'t> {
    pub range: Range,
    /// The text after the key and its punctuation.
    pub rest: &'t str,
    /// Whether punctuation or a tab follows the key, as in `1. Ash` but not in `1 Ash`.
    pub is_punctuated: bool,
}

/// Returns the key that a text starts with, after any bullet.
///
/// ```text
/// 1. Ash
/// - 2-3: Elm
/// 4 or more ..... Fir
/// ```
pub fn leading_key(text: &str) -> Option<LeadingKey<'_>> {
    let text = after_bullet(text).unwrap_or(text);
    let head = text.char_indices().nth(24).map_or(text, |(end, _)| &text[..end]);
    if !head.contains(|c: char| is_digit(c) || ('⚀'..='⚅').contains(&c)) || split_weight(head).is_some() {
        return None;
    }
    let is_end = |&(at, c): &(usize, char)| {
        let is_in_number = text[at + c.len_utf8()..].starts_with(is_digit);
        let is_punctuation = ".:".contains(c) || OTHER_PUNCTUATION.contains(&c);
        c.is_whitespace() || ")）：".contains(c) || (is_punctuation && !is_in_number)
    };
    let ends =
        head.char_indices().filter(is_end).map(|(at, _)| at).chain((head.len() == text.len()).then_some(text.len()));
    let mut readings = ends.filter_map(|end| {
        // In `3 - Rats` the dash is punctuation, not an open end.
        let key = text[..end].trim_end();
        let is_dangling = key.strip_suffix(['-', '–', '—']).is_some_and(|start| start.ends_with(' '));
        Some((parse_key(key).filter(|_| !is_dangling)?, &text[key.trim_end_matches(ends_key).len()..]))
    });
    let first = readings.next()?;
    // Take the longest reading. A caller that can compare several lines also tries `first_word_as_key`.
    let (range, rest) = readings.next_back().unwrap_or(first);
    Some(with_rest(range, rest))
}

/// Reads only the first word of a text as its key. In `2 - 3 wolves` that is 2, where [`leading_key`] finds 2-3.
pub fn first_word_as_key(text: &str) -> Option<LeadingKey<'_>> {
    let text = after_bullet(text).unwrap_or(text);
    let (key, _) = text.split_once(' ')?;
    Some(with_rest(parse_key(key)?, &text[key.trim_end_matches(ends_key).len()..]))
}

fn ends_key(c: char) -> bool {
    ".:)".contains(c) || OTHER_PUNCTUATION.contains(&c) || is_direction_mark(c)
}

/// Pairs a range with the text after it, without the punctuation between them.
fn with_rest(range: Range, rest: &str) -> LeadingKey<'_> {
    let rest = rest.trim_start_matches(is_direction_mark);
    let after_dots = rest.trim_start_matches(DOT_LEADERS);
    // More than three dots are leaders. Three are an ellipsis, which belongs to the result.
    if rest[..rest.len() - after_dots.len()].chars().filter(|&c| c != ' ').count() > 3 {
        return LeadingKey { range, rest: after_dots, is_punctuated: true };
    }
    let after = rest.trim_start_matches(' ');
    let dash = after.strip_prefix(['-', '–', '—', '=']).filter(|it| it.is_empty() || it.starts_with(' '));
    let after_punctuation =
        after.strip_prefix([')', ':', '\t', '|']).or(rest.strip_prefix('.').filter(|it| !it.starts_with('.'))).or(dash);
    let after_punctuation = after_punctuation.or(after.strip_prefix(OTHER_PUNCTUATION));
    let rest = after_punctuation.map_or(after, |rest| rest.strip_prefix(')').unwrap_or(rest)).trim_start();
    LeadingKey { range, rest, is_punctuated: after_punctuation.is_some() }
}
