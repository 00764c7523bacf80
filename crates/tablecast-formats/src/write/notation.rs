//! As much of the text notation as writers need: escapes, the outermost directives, and targets.

use tablecast::internal::model::is_special;

/// The text that notation without directives gives.
pub fn unescape(text: &str) -> String {
    let mut chars = text.chars().peekable();
    let next = || chars.next().map(|c| chars.next_if(|&next| c == '\\' && is_special(next)).unwrap_or(c));
    std::iter::from_fn(next).collect()
}

/// The characters that are not escaped, nor the backslash of an escape.
fn unescaped(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut chars = text.char_indices().peekable();
    std::iter::from_fn(move || {
        loop {
            let (at, c) = chars.next()?;
            if chars.next_if(|&(_, next)| c == '\\' && is_special(next)).is_none() {
                return Some((at, c));
            }
        }
    })
}

pub enum Piece<'t> {
    /// With its escapes still in it.
    Text(&'t str),
    /// Braces and all that is between them.
    Braces(&'t str),
}

/// The text, cut at its outermost pairs of braces.
pub fn pieces(text: &str) -> Vec<Piece<'_>> {
    let (mut open, mut pairs) = (Vec::new(), Vec::<(usize, usize)>::new());
    for (at, c) in unescaped(text) {
        if c == '{' {
            open.push(at);
        } else if let Some(start) = open.pop_if(|_| c == '}') {
            pairs.truncate(pairs.partition_point(|&(inner, _)| inner < start));
            pairs.push((start, at + 1));
        }
    }
    let (mut pieces, mut done) = (Vec::new(), 0);
    for (start, end) in pairs {
        pieces.extend((done < start).then(|| Piece::Text(&text[done..start])));
        pieces.push(Piece::Braces(&text[start..end]));
        done = end;
    }
    pieces.extend((done < text.len()).then(|| Piece::Text(&text[done..])));
    pieces
}

/// The argument of `{word:...}` or `{{word:...}}`, if that is what the braces hold.
pub fn argument<'t>(braces: &'t str, word: &str) -> Option<&'t str> {
    let double = braces.strip_prefix("{{").and_then(|inside| inside.strip_suffix("}}"));
    let inside = double.or_else(|| braces.strip_prefix('{')?.strip_suffix('}'))?;
    inside.strip_prefix(word)?.strip_prefix(':')
}

/// The `KEY[:SUBTABLE]` at the start of a target.
pub struct Named {
    pub key: String,
    /// The key is the reserved word.
    pub is_this: bool,
    pub subtable: Option<String>,
    /// Bytes of the target that it takes up.
    pub length: usize,
    /// A directive gives some of it.
    pub is_computed: bool,
}

impl Named {
    pub fn at_start_of(target: &str) -> Named {
        let (key, mut rest) = part(target);
        let is_this = key == "this" && !target.trim_start().starts_with(['"', '\'']);
        let subtable = rest.strip_prefix(':').map(part).map(|(name, after)| {
            rest = after;
            name
        });
        let subtable = subtable.filter(|name| !name.is_empty());
        Named { key, is_this, subtable, length: target.len() - rest.len(), is_computed: rest.starts_with('{') }
    }
}

/// One name, bare or in quotes, and what follows it.
fn part(text: &str) -> (String, &str) {
    let end = |ends: &[char]| unescaped(text).find(|(_, c)| ends.contains(c)).map_or(text.len(), |(at, _)| at);
    if let Some(mark) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) {
        let (inside, mut quotes) = (&text[..end(&['{', '}'])], 0);
        let closes = |&(at, _): &(usize, &str)| {
            quotes += 1;
            quotes % 2 == 0 && !inside[at + 1..].starts_with(mark)
        };
        if let Some((close, _)) = inside.match_indices(mark).find(closes) {
            let name = text[1..close].replace(&format!("{mark}{mark}"), &mark.to_string());
            return (unescape(&name), &text[close + 1..]);
        }
    }
    let (name, rest) = text.split_at(end(&[':', '#', '@', '*', '{', '}', '|']));
    (unescape(name.trim()), rest)
}

/// Replaces the `KEY[:SUBTABLE]` of each target in a text, at any depth, where `rename` gives another.
pub fn rename_targets(text: &str, mut rename: impl FnMut(&Named) -> Option<String>) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for (at, _) in unescaped(text).filter(|&(_, c)| c == '{') {
        let inside = &text[at + 1..];
        let kept_row = || part(inside.strip_prefix("row:")?).1.strip_prefix(':');
        let target = inside.strip_prefix("table:").or(inside.strip_prefix("distinct:")).or_else(kept_row);
        let Some(target) = target else { continue };
        let named = Named::at_start_of(target);
        if let Some(new) = rename(&named) {
            let start = text.len() - target.len();
            out.extend([&text[done..start], &new]);
            done = start + named.length;
        }
    }
    out + &text[done..]
}
