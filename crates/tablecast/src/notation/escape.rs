//! Backslash escapes.

use std::borrow::Cow;

/// Whether a backslash before this character makes it literal.
fn is_special(c: char) -> bool {
    matches!(c, '{' | '}' | ':' | '|' | '\\')
}

/// Whether the backslash at this offset starts an escape. Any other backslash is text.
pub(super) fn is_escape(bytes: &[u8], backslash: usize) -> bool {
    bytes.get(backslash + 1).is_some_and(|&next| is_special(next.into()))
}

/// Notation that gives exactly `text` outside any directive, where `:` and `|` need no escape.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        let would_escape = c == '\\' && chars.peek().is_none_or(|next| is_special(*next));
        if c == '{' || c == '}' || would_escape {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Notation that gives exactly `text` as a directive's argument.
pub fn escape_argument(text: &str) -> String {
    text.chars().flat_map(|c| is_special(c).then_some('\\').into_iter().chain([c])).collect()
}

/// The text that notation without directives gives.
pub fn unescape(typed: &str) -> Cow<'_, str> {
    if !typed.contains('\\') {
        return Cow::Borrowed(typed);
    }
    let mut chars = typed.chars().peekable();
    let next = || chars.next().map(|c| chars.next_if(|&next| c == '\\' && is_special(next)).unwrap_or(c));
    Cow::Owned(std::iter::from_fn(next).collect())
}
