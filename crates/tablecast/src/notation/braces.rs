//! Matching braces, and finding separators outside them.

use std::ops::Range;

use super::Word;
use super::escape::is_escape;

/// A pair of braces, single or double.
#[derive(Clone, Copy, Debug)]
pub struct Pair {
    pub start: usize,
    /// The offset after the closing brace.
    pub end: usize,
    pub is_double: bool,
}

impl Pair {
    pub fn inside(self) -> Range<usize> {
        let width = 1 + usize::from(self.is_double);
        self.start + width..self.end - width
    }
}

/// A text with its braces matched. Matching them all first keeps parsing linear.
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

    /// The first wanted byte in a range that is neither escaped nor inside a pair.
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

    pub fn contains(&self, range: &Range<usize>, separator: u8) -> bool {
        self.find(range.clone(), |byte| byte == separator).is_some()
    }

    /// What comes before the first separator and, if there is one, what comes after it.
    pub fn split_once(&self, range: Range<usize>, separator: u8) -> (Range<usize>, Option<Range<usize>>) {
        match self.find(range.clone(), |byte| byte == separator) {
            Some(at) => (range.start..at, Some(at + 1..range.end)),
            None => (range, None),
        }
    }
}

/// The word at the start of a text, and what follows it. A path with its dots is one word.
pub fn split_word(text: &str) -> (&str, &str) {
    let end = text.find(|c: char| !c.is_alphanumeric() && !matches!(c, '_' | '-' | '.'));
    text.split_at(end.unwrap_or(text.len()))
}

/// Whether arguments follow a word: after a colon or, for a condition, after a space or in brackets.
pub fn has_arguments(word: &str, rest: &str) -> bool {
    rest.starts_with(':') || (rest.starts_with([' ', '(']) && Word::find(word).is_some_and(Word::takes_condition))
}

/// Whether a text starts with `{{` as one opener. Otherwise those are two single braces.
pub fn opens_double(text: &str) -> bool {
    let Some((word, rest)) = text.strip_prefix("{{").map(split_word) else { return false };
    !word.is_empty() && (rest.starts_with("}}") || has_arguments(word, rest))
}

/// For a text that starts like `{{ word : …`, with spaces or not: the word, and what follows the colon.
pub fn padded_opening(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = split_word(text.strip_prefix("{{")?.trim_start());
    // One letter is too little to go by: `{{ a: 1 }}` is more likely code or a template than an article.
    Some((word, rest.trim_start().strip_prefix(':')?)).filter(|_| word.len() > 1)
}

/// The word of the directive with arguments that opens at the start of a text. It need not be a built-in word.
fn opening_word(text: &str) -> Option<&str> {
    let (word, rest) = split_word(text.strip_prefix("{{").or(text.strip_prefix('{'))?);
    let padded = || padded_opening(text).map(|(word, _)| word).filter(|word| Word::find(word).is_some());
    (!word.is_empty() && has_arguments(word, rest)).then_some(word).or_else(padded)
}

/// Where the outermost `{word:…}` and `{{word:…}}` are in a text, in order.
///
/// A reader of a format such as CSV must not split a line inside these. It does not know a game's tokens or markup,
/// so any word counts.
pub fn directive_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for pair in Braces::new(text).pairs {
        let is_outermost = spans.last().is_none_or(|outer| outer.end <= pair.start);
        if is_outermost && opening_word(&text[pair.start..]).is_some() {
            spans.push(pair.start..pair.end);
        }
    }
    spans
}
