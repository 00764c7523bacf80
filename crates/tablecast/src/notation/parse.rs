//! Parsing a text into literals and directives.

use std::borrow::Cow;
use std::ops::Range;

use super::arguments::Body;
use super::braces::{Braces, Pair, has_arguments, padded_opening, split_double_word, split_word};
use super::escape::is_escape;
use super::words::{PRINT, Tail};
use super::{Directive, Form, Literal, MOST_SUGGESTIONS, Node, Path, Text, Word, mistakes};
use crate::diagnostic::Diagnostic;
use crate::limits::{Limit, Limits};
use crate::source::Span;

/// A quick test for a text that has no directive and no escape, and so gives itself.
pub fn is_plain(text: &str) -> bool {
    !text.bytes().any(|byte| matches!(byte, b'{' | b'\\'))
}

/// Parses any text. It cannot fail: a mistake becomes a node of the tree, and the rest is parsed as usual.
pub fn parse<'a>(text: &'a str, limits: &Limits) -> Text<'a> {
    parse_with_tokens(text, limits, &|_| false)
}

/// Parses a text for a game that has tokens of its own. A token replaces the built-in directive of the same name.
pub fn parse_with_tokens<'a>(text: &'a str, limits: &Limits, is_token: &dyn Fn(&str) -> bool) -> Text<'a> {
    let mut parser =
        Parser { braces: Braces::new(text, is_token), limits, is_token, depth: 0, openers: 0, directives: 0 };
    let parsed = parser.text(0..text.len());
    if parser.directives <= limits.steps {
        return parsed;
    }
    let (span, form) = (parsed.span, Form::Invalid { typed: text, problem: Limit::Steps.exceeded(limits) });
    Text { span, nodes: vec![Directive { span, is_double: false, form }.into()] }
}

pub(super) struct Parser<'a, 'p> {
    pub braces: Braces<'a>,
    limits: &'p Limits,
    is_token: &'p dyn Fn(&str) -> bool,
    /// How many directives surround the current position.
    depth: u32,
    /// How many opening braces and directives have been met.
    openers: u64,
    directives: u64,
}

/// The start of a directive that has a word.
struct Opening<'a> {
    name: &'a str,
    /// `None` for a custom token.
    word: Option<&'static Word>,
    is_double: bool,
    /// `None` if only the word is between the braces.
    body: Option<Body>,
}

impl<'a> Parser<'a, '_> {
    pub fn typed(&self, range: &Range<usize>) -> &'a str {
        &self.braces.text[range.clone()]
    }

    pub fn text(&mut self, range: Range<usize>) -> Text<'a> {
        let bytes = &self.braces.text.as_bytes()[..range.end];
        let mut nodes = Vec::new();
        let (mut at, mut literal_start) = (range.start, range.start);
        while let Some(skipped) = bytes[at..].iter().position(|byte| matches!(byte, b'{' | b'\\')) {
            at += skipped;
            if bytes[at] == b'\\' {
                at += 1 + usize::from(is_escape(bytes, at));
            } else if let Some(directive) = self.directive(at) {
                nodes.extend(self.literal(literal_start..at));
                at = directive.span.end as usize;
                literal_start = at;
                nodes.push(Node::Directive(directive));
            } else {
                at += 1;
            }
        }
        let last = self.literal(literal_start..range.end);
        // Most arguments are one literal, and a growing `Vec` would make room for four.
        nodes.reserve_exact(usize::from(last.is_some()));
        nodes.extend(last);
        Text { span: range.into(), nodes }
    }

    fn literal(&self, range: Range<usize>) -> Option<Node<'a>> {
        let text = Cow::Borrowed(self.typed(&range));
        (!text.is_empty()).then(|| Node::Literal(Literal { span: range.into(), text, is_escaped: true }))
    }

    /// The directive that opens at a brace, if one does.
    fn directive(&mut self, start: usize) -> Option<Box<Directive<'a>>> {
        // The whole text is going to be refused, so spend no more memory on it.
        if self.directives > self.limits.steps {
            return None;
        }
        self.openers += 1;
        let pair = self.braces.pair_at(start);
        let directive = pair.and_then(|pair| self.directive_in(pair)).or_else(|| self.near_miss(start, pair))?;
        self.directives += 1;
        Some(Box::new(directive))
    }

    /// Returns `None` for single braces that hold no directive. Those belong to the game, and stay in the text.
    fn directive_in(&mut self, pair: Pair) -> Option<Directive<'a>> {
        let span = Span::new(pair.start, pair.end);
        let inside = self.typed(&pair.inside());
        let opening = self.opening(pair).or_else(|| self.padded_opening(pair));
        let is_known = |opening: &Opening| opening.word.is_some() || (self.is_token)(opening.name);
        if !opening.as_ref().is_some_and(is_known)
            && let Some(path) = Path::parse(inside)
        {
            return Some(Directive { span, is_double: pair.is_double, form: Form::Path(path) });
        }
        let Opening { name, word, is_double, body } = opening?;
        let form = self.nested(|parser| match word {
            Some(word) => parser.built_in(word, body.unwrap_or(Body::exact(pair.inside().end..pair.inside().end))),
            None => Ok(parser.custom(name, body)),
        });
        let form = form.unwrap_or_else(|problem| Form::Invalid { typed: self.typed(&span.range()), problem });
        Some(Directive { span, is_double, form })
    }

    /// Recognises `{word:…}` with a word that single braces allow, and `{{word:…}}` with any word.
    fn opening(&self, pair: Pair) -> Option<Opening<'a>> {
        let inside = pair.inside();
        let (name, rest) = (if pair.is_double { split_double_word } else { split_word })(self.typed(&inside));
        let (word, has_body) = (Word::find(name), has_arguments(name, rest));
        let is_whole = |word: &Word| has_body || (rest.is_empty() && matches!(word.tail, Tail::Nothing));
        if !pair.is_double && !word.is_some_and(|word| word.allows_single_braces && is_whole(word)) {
            return None;
        }
        let body = Body::exact(
            inside.end - rest.strip_prefix(':').filter(|_| name != PRINT).unwrap_or(rest).len()..inside.end,
        );
        let word = word.filter(|_| !(self.is_token)(name));
        Some(Opening { name, word, is_double: pair.is_double, body: has_body.then_some(body) })
    }

    /// Recognises `{{ word : … }}`, which brace matching has taken for two single pairs. The word must be a known one,
    /// so that other template languages' `{{ name: value }}` stays text.
    fn padded_opening(&self, pair: Pair) -> Option<Opening<'a>> {
        let inner =
            self.braces.pair_at(pair.start + 1).filter(|inner| !inner.is_double && inner.end + 1 == pair.end)?;
        let end = inner.inside().end;
        let (name, rest) = padded_opening(self.typed(&(pair.start..end)))?;
        let word = if (self.is_token)(name) { None } else { Some(Word::find(name)?) };
        Some(Opening { name, word, is_double: true, body: Some(Body::padded(end - rest.len()..end)) })
    }

    #[cold]
    fn near_miss(&self, start: usize, pair: Option<Pair>) -> Option<Directive<'a>> {
        if self.openers > MOST_SUGGESTIONS {
            return None;
        }
        let (length, problem) = match pair {
            Some(pair) => mistakes::misspelt(self.braces.text, pair)?,
            None => mistakes::unclosed(&self.braces.text[start..])?,
        };
        let range = start..start + length;
        let typed = self.typed(&range);
        // A game's own text can resemble the older directives, but not the ones that take an expression.
        let form = match typed.strip_prefix("{{").and_then(Word::find).is_some_and(Word::takes_expression) {
            true => Form::Invalid { typed, problem },
            false => Form::NearMiss { typed, problem },
        };
        Some(Directive { span: range.into(), is_double: false, form })
    }

    /// Parses something one level deeper, within the limit on depth.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T, Diagnostic>) -> Result<T, Diagnostic> {
        if self.depth >= self.limits.depth {
            return Err(Limit::Depth.exceeded(self.limits));
        }
        self.depth += 1;
        let parsed = crate::stack::ensure_stack(self.depth, || parse(self), Err);
        self.depth -= 1;
        parsed
    }
}
