//! A lenient JSON parser. It accepts comments, bare keys, single quotes, trailing and missing commas, a fragment
//! without its outer braces, and `export default` before the data.
//!
//! It uses only the scanner of `jsonc-parser`, whose own tree takes too much memory for a table of a million rows.

use std::borrow::Cow;
use std::sync::Arc;

use jsonc_parser::tokens::Token;
use jsonc_parser::{Scanner, ScannerOptions};

use super::{DEEPEST, Data, Entry, Node, content};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::limits::{Limit, Limits};
use crate::source::{Source, Span};

pub fn parse_json<'a>(source: &'a Arc<Source>, limits: &Limits) -> Result<Node<'a>, Error> {
    let mut parser = parser(source, limits)?;
    let node = parser.document()?;
    parser.end().map(|()| node)
}

/// Parses a single value, or JSON Lines with one object on each line.
pub fn parse_json_lines<'a>(source: &'a Arc<Source>, limits: &Limits) -> Result<Vec<Node<'a>>, Error> {
    let mut parser = parser(source, limits)?;
    let mut nodes = vec![parser.document()?];
    while nodes.last().is_some_and(|last| parser.starts_the_line_after(last)) {
        nodes.push(parser.value(0)?);
    }
    parser.end().map(|()| nodes)
}

fn parser<'a>(source: &'a Arc<Source>, limits: &Limits) -> Result<Parser<'a>, Error> {
    if source.text.len() > limits.file_size {
        return Err(Limit::FileSize.exceeded(limits).at(source, Span::default()));
    }
    let content = content(&source.text);
    let text = source.text[..content.end].trim_end().trim_end_matches(';');
    let offset = content.start.min(text.len());
    let offset = offset + assignment_length(&text[offset..]).unwrap_or(0);
    let mut limits = *limits;
    limits.depth = DEEPEST;
    // JavaScript reads `\|` as `|`. Allowing that in a JSON file would silently remove an escape meant for a directive.
    let is_module = source.name.ends_with("js");
    let options = ScannerOptions { allow_extended_string_escapes: is_module, ..ScannerOptions::default() };
    Ok(Parser {
        source,
        limits,
        scanner: Scanner::new(&text[offset..], &options),
        offset,
        token: None,
        span: Span::default(),
        items: Vec::new(),
        entries: Vec::new(),
    })
}

/// Returns the length of `module.exports =` or `const tables =` at the start of a script.
fn assignment_length(text: &str) -> Option<usize> {
    let is_comment = |line: &&str| line.trim().is_empty() || line.starts_with("//");
    let start: usize = text.split_inclusive('\n').take_while(is_comment).map(str::len).sum();
    let (target, _) = text[start..].lines().next()?.split_once('=')?;
    let words: Vec<_> = target.split_whitespace().take(4).collect();
    let is_assignment = matches!(words[..], ["module.exports"] | ["const" | "let" | "var", _] | ["export", "const", _]);
    is_assignment.then(|| start + target.len() + 1)
}

struct Parser<'a> {
    source: &'a Arc<Source>,
    limits: Limits,
    scanner: Scanner<'a>,
    offset: usize,
    token: Option<Token<'a>>,
    span: Span,
    /// Stacks of the items and entries of the lists and maps that are still open. Collecting them here lets each
    /// list or map be allocated once, at its final size.
    items: Vec<Node<'a>>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Parser<'a> {
    fn document(&mut self) -> Result<Node<'a>, Error> {
        self.advance()?;
        if self.token == Some(Token::Word("export")) {
            self.advance()?;
            if self.token != Some(Token::Word("default")) {
                return Err(self.error(self.span, "only `export default <data>` can be read: code is never run"));
            }
            self.advance()?;
        }
        let node = match self.token {
            None => return Err(self.error(Span::default(), "the file is empty")),
            Some(Token::OpenBrace | Token::OpenBracket) => self.value(0)?,
            Some(_) => self.map(None, 0)?,
        };
        if self.token == Some(Token::Comma) {
            self.advance()?;
        }
        Ok(node)
    }

    fn starts_the_line_after(&self, last: &Node) -> bool {
        let line = |offset| self.source.line(offset);
        self.token == Some(Token::OpenBrace)
            && last.is_map()
            && line(last.span.start) == line(last.span.end)
            && line(last.span.end) < line(self.span.start)
    }

    fn end(&self) -> Result<(), Error> {
        match self.token {
            None => Ok(()),
            Some(_) => Err(self
                .error(self.span, "there is more after the end of the data")
                .with_help("look for a closing bracket too many above this")),
        }
    }

    fn advance(&mut self) -> Result<Option<Token<'a>>, Error> {
        loop {
            let next = self.scanner.scan().map_err(|error| self.scan_error(&error))?;
            if !matches!(next, Some(Token::CommentLine(_) | Token::CommentBlock(_))) {
                self.span = Span::new(self.offset + self.scanner.token_start(), self.offset + self.scanner.token_end());
                if matches!(next, Some(Token::String(_))) && self.lacks_closing_quote(self.span) {
                    return Err(self.error(self.span, "this text has no closing quote"));
                }
                return Ok(std::mem::replace(&mut self.token, next));
            }
        }
    }

    fn value(&mut self, depth: u32) -> Result<Node<'a>, Error> {
        let span = self.span;
        if depth >= self.limits.depth {
            return Err(Limit::Depth.exceeded(&self.limits).at(self.source, span));
        }
        let data = match self.advance()? {
            Some(Token::OpenBrace) => return self.map(Some(span), depth),
            Some(Token::OpenBracket) => return self.list(span, depth),
            Some(Token::String(text)) => return Ok(Node { span, data: Data::Text(text) }),
            Some(Token::Number(number)) => Data::Number(Cow::Borrowed(number)),
            Some(Token::Boolean(truth)) => Data::Bool(truth),
            Some(Token::Null) => Data::Null,
            Some(Token::Word(_)) => return Err(self.unquoted(span)),
            _ => return Err(self.expected("a value", span)),
        };
        // Commas are optional, so `1-5` would otherwise pass as the two numbers 1 and -5.
        if self.is_adjacent_to(span) {
            return Err(self.unquoted(span.to(self.span)));
        }
        Ok(Node { span, data })
    }

    /// Whether a string spans lines and runs straight into more text, which suggests a missing closing quote. Without
    /// this test, such a string would swallow the next line and the error would be reported far from its cause.
    fn lacks_closing_quote(&self, text: Span) -> bool {
        let bytes = self.source.text.as_bytes();
        let runs_on = bytes.get(text.end as usize).is_some_and(|byte| !b",]}: \t\r\n/".contains(byte));
        runs_on && bytes[text.range()].contains(&b'\n')
    }

    /// Whether the current token is a bare word or number that follows `last` with no space.
    fn is_adjacent_to(&self, last: Span) -> bool {
        let is_word = matches!(self.token, Some(Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null));
        is_word && self.span.start == last.end
    }

    fn list(&mut self, open: Span, depth: u32) -> Result<Node<'a>, Error> {
        let first = self.items.len();
        loop {
            match self.token {
                Some(Token::CloseBracket) => break,
                Some(Token::Comma) => drop(self.advance()?),
                None | Some(Token::CloseBrace | Token::Colon) => return Err(self.unclosed(open)),
                Some(_) => {
                    let item = self.value(depth + 1)?;
                    self.items.push(item);
                }
            }
        }
        let span = open.to(self.span);
        self.advance()?;
        Ok(Node { span, data: Data::List(take_from(&mut self.items, first)) })
    }

    /// Parses an object. `open` is the span of its opening brace, or `None` for a fragment without outer braces.
    fn map(&mut self, open: Option<Span>, depth: u32) -> Result<Node<'a>, Error> {
        let (first, start) = (self.entries.len(), open.unwrap_or(self.span));
        loop {
            match (&self.token, open) {
                (Some(Token::CloseBrace), Some(_)) | (None, None) => break,
                (Some(Token::Comma), _) => drop(self.advance()?),
                (None | Some(Token::CloseBracket | Token::OpenBrace), Some(open)) => return Err(self.unclosed(open)),
                _ => {
                    let (key, key_span) = self.key()?;
                    let value = self.value(depth + 1)?;
                    self.entries.push(Entry { key, key_span, value });
                }
            }
        }
        let span = start.to(self.span);
        self.advance()?;
        Ok(Node { span, data: Data::Map(take_from(&mut self.entries, first)) })
    }

    fn key(&mut self) -> Result<(Cow<'a, str>, Span), Error> {
        let mut span = self.span;
        let key = match self.advance()? {
            Some(Token::String(key)) => key,
            Some(Token::Word(_) | Token::Number(_) | Token::Boolean(_) | Token::Null) => {
                // A bare key such as `true_name` or `2nd` comes as several tokens.
                while self.is_adjacent_to(span) {
                    span = span.to(self.span);
                    self.advance()?;
                }
                Cow::Borrowed(self.source.slice(span))
            }
            _ => return Err(self.expected("a property's name", span)),
        };
        match self.advance()? {
            Some(Token::Colon) => Ok((key, span)),
            _ => Err(self.error(span, format!("expected `:` after {}", quote(&key)))),
        }
    }

    #[cold]
    fn scan_error(&self, error: &jsonc_parser::errors::ParseError) -> Error {
        let span = Span::new(self.offset + error.range().start, self.offset + error.range().end);
        let typed = self.source.slice(span);
        let message = error.kind().to_string().to_lowercase();
        if message.starts_with("unterminated string") {
            self.error(span, "this text has no closing quote")
        } else if message.contains("escape") {
            self.error(span, message).with_help("in JSON, a backslash is written twice: `\\\\`")
        } else if typed.starts_with(['“', '”', '‘', '’']) {
            self.error(span, "this is a curly quote").with_help("use straight quotes around text")
        } else if typed.starts_with(char::is_alphabetic) {
            self.unquoted(span)
        } else {
            self.error(span, message)
        }
    }

    #[cold]
    fn unclosed(&self, open: Span) -> Error {
        let (bracket, line) = (self.source.slice(open), self.source.line(open.start));
        if self.token.is_none() {
            return self.error(open, format!("this `{bracket}` is never closed"));
        }
        let found = self.source.slice(self.span);
        self.error(self.span, format!("unexpected `{found}` while the `{bracket}` of line {line} is open"))
    }

    #[cold]
    fn unquoted(&self, span: Span) -> Error {
        let message = format!("{} is not a value", quote(self.source.slice(span)));
        self.error(span, message).with_help("put text in quotes")
    }

    #[cold]
    fn expected(&self, what: &str, span: Span) -> Error {
        match self.source.slice(span) {
            "" => self.error(span, format!("expected {what}, but the file ends")),
            found => self.error(span, format!("expected {what}, found {}", quote(found))),
        }
    }

    fn error(&self, span: Span, message: impl Into<String>) -> Error {
        Error::error(Code::Syntax, message).at(self.source, span)
    }
}

fn take_from<T>(stack: &mut Vec<T>, first: usize) -> Vec<T> {
    stack.drain(first..).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Json;

    fn read(text: &str) -> String {
        match parse_json(&Source::new("t", text), &Limits::default()) {
            Ok(node) => crate::json::to_string(&Json(&node.to_value().unwrap())),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn accepts_lenient_syntax() {
        assert_eq!(read("\u{feff}// hi\nexport default {a: 'x' b: [1 2,],};\n"), r#"{"a":"x","b":[1,2]}"#);
        assert_eq!(read("```json\r\n[1]\r\n```\r\n"), "[1]");
        assert_eq!(read("// a = b\nmodule.exports = ['x=y'];"), r#"["x=y"]"#);
        assert_eq!(read("var grammar = {a: 1}"), r#"{"a":1}"#);
        assert_eq!(read("true_name: 1, 2nd: {} /* end */"), r#"{"true_name":1,"2nd":{}}"#);
    }

    #[test]
    fn rejects_input_that_would_be_misread() {
        assert_eq!(read("[1-5]"), "t:1: `1-5` is not a value (put text in quotes)");
        assert_eq!(read("[\"a,\n\"b\"]"), "t:1: this text has no closing quote");
        assert_eq!(read("{a: [1,\nb: 2}"), "t:2: `b` is not a value (put text in quotes)");
        assert_eq!(read("[{a: 1\n]"), "t:2: unexpected `]` while the `{` of line 1 is open");
    }
}
