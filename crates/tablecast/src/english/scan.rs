//! Finds the words of a text, skipping the game's own markup, such as `<b>`.

use super::letters::{APOSTROPHES, is_combining_mark};

pub type Span = std::ops::Range<usize>;

/// Returns the words, which are runs of letters and digits. An apostrophe before a letter stays in its word.
pub fn words(text: &str) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let rest = &text[at..];
            let first = rest.chars().next()?;
            if first.is_alphanumeric() {
                let start = at;
                at += word_length(rest);
                return Some(start..at);
            }
            at += markup_length(rest).unwrap_or(first.len_utf8());
        }
    })
}

/// Returns the words, counting a hyphenated compound as one.
pub fn compounds(text: &str) -> impl Iterator<Item = Span> {
    let is_hyphen = |gap: &str| matches!(gap.trim_matches(APOSTROPHES), "-" | "\u{2010}" | "\u{2011}");
    let mut words = words(text).peekable();
    std::iter::from_fn(move || {
        let mut compound = words.next()?;
        while let Some(word) = words.next_if(|word| is_hyphen(&text[compound.end..word.start])) {
            compound.end = word.end;
        }
        Some(compound)
    })
}

/// Returns the span from the first word to the last.
pub fn phrase(text: &str) -> Span {
    words(text).reduce(|first, last| first.start..last.end).unwrap_or_default()
}

pub fn trimmed(text: &str) -> Span {
    let start = text.len() - text.trim_start().len();
    start..start + text.trim().len()
}

/// Splits the text into pairs of visible text and the markup that follows it. Either may be empty.
pub fn pieces(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let mut openers = text.match_indices(['<', '{', '[', '&']);
        let markup = openers.find_map(|(start, _)| Some((start, markup_length(&text[start..])?)));
        let (start, length) = markup.unwrap_or((text.len(), 0));
        let pair = (&text[..start], &text[start..start + length]);
        text = &text[start + length..];
        (start + length > 0).then_some(pair)
    })
}

/// Whether the gap between two words has one of `signs` outside markup.
pub fn has_visible(gap: &str, signs: &[char]) -> bool {
    gap != " " && pieces(gap).any(|(visible, _)| visible.contains(signs))
}

fn word_length(text: &str) -> usize {
    let is_inside = |at: usize, letter: char| {
        let joins = || APOSTROPHES.contains(&letter) && text[at + letter.len_utf8()..].starts_with(char::is_alphabetic);
        letter.is_alphanumeric() || is_combining_mark(letter) || joins()
    };
    text.char_indices().find(|&(at, letter)| !is_inside(at, letter)).map_or(text.len(), |(at, _)| at)
}

/// Returns the length of the `<b>`, `{b:`, `[b]` or `&quot;` that the text starts with. No search goes past the next
/// opener of its kind, so a text full of unclosed openers still takes linear time.
fn markup_length(text: &str) -> Option<usize> {
    const BRACKET_TAGS: &[&str] = &["b", "i", "u", "s", "color", "font", "size", "url", "center", "code", "quote"];
    let (opener, rest) = text.split_at_checked(1)?;
    let closed_at = |closer: char, end: usize| rest[end..].starts_with(closer).then_some(end + 2);
    let name_end = || rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '#').filter(|&end| end > 0);
    match opener {
        "<" if rest.starts_with(|it: char| it.is_ascii_alphabetic() || it == '/') => {
            closed_at('>', rest.find(['<', '>', '\n'])?)
        }
        "{" => closed_at(':', name_end()?),
        "&" => closed_at(';', name_end()?),
        "[" => {
            let end = rest.find(['[', ']'])?;
            let name = rest[..end].trim_start_matches('/').split('=').next()?;
            closed_at(']', end).filter(|_| BRACKET_TAGS.contains(&name))
        }
        _ => None,
    }
}
