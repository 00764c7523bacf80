//! Which braces pair up, and where a text splits outside them.

use std::ops::Range;

use crate::model::is_special;

/// A pair of braces, single or double.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub start: usize,
    /// Just past the closer.
    pub end: usize,
    pub is_double: bool,
}

impl Pair {
    pub fn inside(self) -> Range<usize> {
        let width = 1 + usize::from(self.is_double);
        self.start + width..self.end - width
    }
}

pub struct Braces<'a> {
    pub text: &'a str,
    /// In the order in which they open.
    pairs: Vec<Pair>,
}

impl<'a> Braces<'a> {
    pub fn new(text: &'a str) -> Braces<'a> {
        let bytes = text.as_bytes();
        let (mut pairs, mut open) = (Vec::new(), Vec::<Pair>::new());
        let mut at = 0;
        while at < bytes.len() {
            at += match bytes[at] {
                b'\\' if is_escape(bytes, at) => 2,
                b'{' => {
                    let is_double = opens_double(&text[at..]);
                    open.push(Pair { start: at, end: at, is_double });
                    1 + usize::from(is_double)
                }
                b'}' => match open.pop_if(|pair| !pair.is_double || bytes.get(at + 1) == Some(&b'}')) {
                    Some(pair) => {
                        let width = 1 + usize::from(pair.is_double);
                        pairs.push(Pair { end: at + width, ..pair });
                        width
                    }
                    None => 1,
                },
                _ => 1,
            };
        }
        pairs.sort_unstable_by_key(|pair| pair.start);
        Braces { text, pairs }
    }

    pub fn pair_at(&self, start: usize) -> Option<Pair> {
        self.pairs.binary_search_by_key(&start, |pair| pair.start).ok().map(|found| self.pairs[found])
    }

    /// The first byte in a range that is wanted, and is neither escaped nor inside a pair.
    pub fn find(&self, range: Range<usize>, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut at = range.start;
        while at < range.end {
            at = match bytes[at] {
                byte if is_wanted(byte) => return Some(at),
                b'\\' if is_escape(bytes, at) => at + 2,
                b'{' => self.pair_at(at).map_or(at + 1, |pair| pair.end),
                _ => at + 1,
            };
        }
        None
    }

    pub fn holds(&self, range: &Range<usize>, separator: u8) -> bool {
        self.find(range.clone(), |byte| byte == separator).is_some()
    }

    /// What comes before the first separator and, if there is one, what comes after it.
    pub fn cut(&self, range: Range<usize>, separator: u8) -> (Range<usize>, Option<Range<usize>>) {
        match self.find(range.clone(), |byte| byte == separator) {
            Some(at) => (range.start..at, Some(at + 1..range.end)),
            None => (range, None),
        }
    }
}

pub fn is_escape(bytes: &[u8], backslash: usize) -> bool {
    bytes.get(backslash + 1).is_some_and(|&next| is_special(next.into()))
}

/// The word at the start of a text. With its dots, a path is one word.
pub fn first_word(text: &str) -> &str {
    let end = text.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.'));
    &text[..end.unwrap_or(text.len())]
}

/// The words that a space follows, and not a colon.
pub fn takes_condition(word: &str, rest: &str) -> bool {
    matches!(word, "if" | "either") && rest.starts_with([' ', '('])
}

pub fn opens_double(text: &str) -> bool {
    let Some(inside) = text.strip_prefix("{{") else { return false };
    let (word, rest) = inside.split_at(first_word(inside).len());
    !word.is_empty() && (rest.starts_with(':') || rest.starts_with("}}") || takes_condition(word, rest))
}
