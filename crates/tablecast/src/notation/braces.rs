//! Matching braces, and finding separators outside them.

use std::ops::Range;

use super::escape::is_escape;
use super::quotes::{is_closing_quote, opening_quote};
use super::words::PRINT;
use super::{Role, Word};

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
    /// The quoted texts in expressions, with their marks, in order. Separators and closing braces are text in them.
    quoted: Vec<Range<usize>>,
    /// The braces that never close, outermost first.
    pub(super) unclosed: Vec<OpenBrace>,
}

/// A pair that has opened and not yet closed.
#[derive(Default)]
pub(super) struct OpenBrace {
    pub start: usize,
    pub is_double: bool,
    /// How many colons it has had, outside inner pairs.
    colons: usize,
    has_square_bracket: bool,
    /// Its word, which is looked up when a quote is first met.
    word: Option<Option<&'static Word>>,
    /// The start of the quoted text that is open, and the mark that will close it.
    pub quote: Option<(usize, char)>,
}

impl OpenBrace {
    /// Takes note of a byte that is directly inside the pair.
    #[inline]
    fn read(&mut self, byte: u8, text: &str, at: usize, is_token: &dyn Fn(&str) -> bool) {
        const STARTS_CURLY_QUOTE: u8 = "“".as_bytes()[0];
        match byte {
            b':' => self.colons += 1,
            b'[' => self.has_square_bracket = true,
            b'"' | b'\'' | STARTS_CURLY_QUOTE => {
                let closer = opening_quote(text, at).filter(|_| self.is_in_expression(text, is_token));
                self.quote = closer.map(|closer| (at, closer));
            }
            _ => {}
        }
    }

    fn is_in_expression(&mut self, text: &str, is_token: &dyn Fn(&str) -> bool) -> bool {
        let word = self.word.get_or_insert_with(|| {
            let padded = self.start.checked_sub(1).and_then(|outer| padded_opening(text.get(outer..)?));
            let inside = &text[self.start + 1 + usize::from(self.is_double)..];
            let is_double = self.is_double || padded.is_some();
            let word = Word::find(padded.unwrap_or_else(|| split_double_word(inside)).0);
            word.filter(|word| (is_double || word.allows_single_braces) && !is_token(word.name))
        });
        match word.map(|word| word.role(self.colons.saturating_sub(1))) {
            Some(Role::Expression) => true,
            Some(Role::Target) => self.has_square_bracket,
            _ => false,
        }
    }
}

/// Whether a brace inside quotes may start a directive. Any other is text there.
fn may_open_directive(text: &str) -> bool {
    text[1..].starts_with(|c: char| c.is_alphabetic() || c == '{')
}

impl<'a> Braces<'a> {
    /// `is_token` tells the words that a game has replaced, inside which quotes mean nothing.
    pub fn new(text: &'a str, is_token: &dyn Fn(&str) -> bool) -> Braces<'a> {
        let bytes = text.as_bytes();
        let (mut pairs, mut quoted, mut open) = (Vec::new(), Vec::new(), Vec::<OpenBrace>::new());
        let mut at = 0;
        while at < bytes.len() {
            at += match (bytes[at], open.last_mut()) {
                (b'\\', _) if is_escape(bytes, at) => 2,
                (b'{', last)
                    if last.as_ref().is_none_or(|last| last.quote.is_none()) || may_open_directive(&text[at..]) =>
                {
                    let is_double = opens_double(&text[at..]);
                    open.push(OpenBrace { start: at, is_double, ..OpenBrace::default() });
                    1 + usize::from(is_double)
                }
                (_, None) => 1,
                (_, Some(last)) if let Some((start, closer)) = last.quote => {
                    if text.get(at..).is_some_and(|rest| is_closing_quote(rest, closer)) {
                        quoted.push(start..at + closer.len_utf8());
                        last.quote = None;
                    }
                    1
                }
                (b'}', Some(last)) if !last.is_double || bytes.get(at + 1) == Some(&b'}') => {
                    let width = 1 + usize::from(last.is_double);
                    pairs.push(Pair { start: last.start, end: at + width, is_double: last.is_double });
                    open.pop();
                    width
                }
                (byte, Some(last)) => {
                    last.read(byte, text, at, is_token);
                    1
                }
            };
        }
        pairs.sort_unstable_by_key(|pair| pair.start);
        quoted.sort_unstable_by_key(|range| range.start);
        Braces { text, pairs, quoted, unclosed: open }
    }

    pub fn pairs(&self) -> &[Pair] {
        &self.pairs
    }

    pub fn pair_at(&self, start: usize) -> Option<Pair> {
        self.pairs.binary_search_by_key(&start, |pair| pair.start).ok().map(|found| self.pairs[found])
    }

    /// The first wanted byte in a range that is neither escaped nor inside a pair or an expression's quotes.
    pub fn find(&self, range: Range<usize>, is_wanted: impl Fn(u8) -> bool) -> Option<usize> {
        let bytes = self.text.as_bytes();
        let mut at = range.start;
        while at < range.end {
            at = match bytes[at] {
                byte if is_wanted(byte) => return Some(at),
                b'\\' if is_escape(bytes, at) => at + 2,
                b'{' => self.pair_at(at).map_or(at + 1, |pair| pair.end),
                _ => {
                    self.quoted.binary_search_by_key(&at, |it| it.start).map_or(at + 1, |found| self.quoted[found].end)
                }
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

/// Like [`split_word`], after double braces. There `=` and the names of a row's settings are words too.
pub fn split_double_word(text: &str) -> (&str, &str) {
    let length = match text.as_bytes().first() {
        Some(b'=') => 1,
        Some(b'$') => 1 + split_word(&text[1..]).0.len(),
        _ => 0,
    };
    if length > 0 && Word::find(&text[..length]).is_some() { text.split_at(length) } else { split_word(text) }
}

/// Whether arguments follow a word: after a colon or, for a condition, after a space or in brackets.
pub fn has_arguments(word: &str, rest: &str) -> bool {
    rest.starts_with(':')
        || word == PRINT
        || (rest.starts_with([' ', '(']) && Word::find(word).is_some_and(Word::takes_condition))
}

/// Whether a text starts with `{{` as one opener. Otherwise those are two single braces.
pub fn opens_double(text: &str) -> bool {
    let Some((word, rest)) = text.strip_prefix("{{").map(split_double_word) else { return false };
    !word.is_empty() && (rest.starts_with("}}") || has_arguments(word, rest))
}

/// For a text that starts like `{{ word : …`, with spaces or not: the word, and what follows the colon.
pub fn padded_opening(text: &str) -> Option<(&str, &str)> {
    let (word, rest) = split_double_word(text.strip_prefix("{{")?.trim_start());
    match rest.trim_start() {
        _ if word == PRINT => Some((word, rest)),
        end if word.starts_with('$') && (end.is_empty() || end.starts_with("}}")) => Some((word, end)),
        // One letter is too little to go by: `{{ a: 1 }}` is more likely code or a template than an article.
        rest => Some((word, rest.strip_prefix(':')?)).filter(|_| word.len() > 1),
    }
}

/// The word of the directive with arguments that opens at the start of a text. It need not be a built-in word.
fn opening_word(text: &str) -> Option<&str> {
    let (word, rest) = text.strip_prefix("{{").map(split_double_word).or(text.strip_prefix('{').map(split_word))?;
    let padded = || padded_opening(text).map(|(word, _)| word).filter(|word| Word::find(word).is_some());
    (!word.is_empty() && has_arguments(word, rest)).then_some(word).or_else(padded)
}

/// Where the outermost `{word:…}` and `{{word:…}}` are in a text, in order.
///
/// A reader of a format such as CSV must not split a line inside these. It does not know a game's tokens or markup,
/// so any word counts.
pub fn directive_spans(text: &str) -> Vec<Range<usize>> {
    let mut spans: Vec<Range<usize>> = Vec::new();
    for pair in Braces::new(text, &|_| false).pairs {
        let is_outermost = spans.last().is_none_or(|outer| outer.end <= pair.start);
        if is_outermost && opening_word(&text[pair.start..]).is_some() {
            spans.push(pair.start..pair.end);
        }
    }
    spans
}
