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

/// Splits the text into pairs of visible text and the markup or placeholder that follows it. Either may be empty.
pub fn pieces(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let length_at = |start: usize| {
            let is_inside_word = !text[start..].starts_with('{') && text[..start].ends_with(char::is_alphanumeric);
            markup_length(&text[start..]).or_else(|| placeholder_length(&text[start..]).filter(|_| !is_inside_word))
        };
        let mut openers = text.match_indices(['<', '{', '[', '&', '$', '%']);
        let markup = openers.find_map(|(start, _)| Some((start, length_at(start)?)));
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

/// Returns the length of the `<b>`, `{b:`, `{b}`, `[b]` or `&quot;` that the text starts with. No search goes past the
/// next opener of its kind, so a text full of unclosed openers still takes linear time.
fn markup_length(text: &str) -> Option<usize> {
    const BRACKET_TAGS: &[&str] = &["b", "i", "u", "s", "color", "font", "size", "url", "center", "code", "quote"];
    let (opener, rest) = text.split_at_checked(1)?;
    let closed_at = |closer: char, end: usize| rest[end..].starts_with(closer).then_some(end + 2);
    let name_end = || rest.find(|it: char| !it.is_ascii_alphanumeric() && it != '#').filter(|&end| end > 0);
    match opener {
        "<" if rest.starts_with(|it: char| it.is_ascii_alphabetic() || it == '/') => {
            closed_at('>', rest.find(['<', '>', '\n'])?)
        }
        "{" => name_end().and_then(|end| closed_at(':', end)).or_else(|| brace_tag_length(text)),
        "&" => closed_at(';', name_end()?),
        "[" => {
            let end = rest.find(['[', ']'])?;
            let name = rest[..end].trim_start_matches('/').split('=').next()?;
            closed_at(']', end).filter(|_| BRACKET_TAGS.contains(&name))
        }
        _ => None,
    }
}

/// Returns the length of a tag in braces, as Ren'Py has them: `{i}`, `{/i}`, `{color=#f00}`. Unlike a placeholder, a tag
/// stands for no word. One that we do not know is recognised by the word that it touches, as in `{shake}Run`.
fn brace_tag_length(text: &str) -> Option<usize> {
    const TAGS: &[&str] = &["b", "i", "u", "s", "w", "p", "nw", "fast", "plain"];
    let inside = inside_braces(text)?;
    let length = inside.len() + 2;
    let touches_word = text[length..].starts_with(char::is_alphanumeric);
    (inside.starts_with('/') || inside.contains('=') || TAGS.contains(&inside) || touches_word).then_some(length)
}

/// Returns what is between the braces that the text starts with, if that is one name, with or without `=VALUE`.
fn inside_braces(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('{')?;
    let end = rest.find(['{', '}', '\n']).filter(|&end| end > 0 && rest[end..].starts_with('}'))?;
    let name = rest[..end].split('=').next()?;
    (!name.contains([' ', ':', '|'])).then_some(&rest[..end])
}

/// Returns the length of the placeholder that the text starts with, for which the game will put in a value: `{name}`,
/// `$name`, `$hero.name`, `%name%`, `%(name)s` or `%s`.
fn placeholder_length(text: &str) -> Option<usize> {
    let name_length = |text: &str| {
        let length = text.find(|it: char| !it.is_alphanumeric() && it != '_').unwrap_or(text.len());
        text.starts_with(|it: char| it.is_alphabetic() || it == '_').then_some(length)
    };
    let (opener, rest) = text.split_at_checked(1)?;
    match opener {
        "{" => inside_braces(text).map(|inside| inside.len() + 2),
        "$" => {
            let mut length = name_length(rest)?;
            while let Some(attribute) = rest[length..].strip_prefix('.').and_then(name_length) {
                length += 1 + attribute;
            }
            Some(1 + length)
        }
        "%" if let Some(named) = rest.strip_prefix('(') => {
            let length = name_length(named)?;
            named[length..].strip_prefix(')')?.starts_with(['s', 'd', 'f']).then_some(length + 4)
        }
        "%" => match rest.split_at(name_length(rest)?) {
            (name, after) if after.starts_with('%') => Some(name.len() + 2),
            (name, _) => ["s", "d", "f"].contains(&name).then_some(2),
        },
        _ => None,
    }
}
