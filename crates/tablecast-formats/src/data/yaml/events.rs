//! saphyr's events, with places in bytes and errors in our words.

use std::sync::Arc;

use saphyr_parser::{Event, Marker, Parser, ScanError, StrInput};
use tablecast::internal::data::content;
use tablecast::internal::{Diagnose, Source, Span};
use tablecast::{Code, Error};

pub const NO_BREAK_SPACES: &str = "text copied from a web page has no-break spaces; replace them with plain ones";

pub struct Events<'a> {
    source: &'a Arc<Source>,
    parser: Parser<'a, StrInput<'a>>,
    /// One place, as saphyr counts it and as we do. The next is never far from it.
    chars: usize,
    bytes: usize,
    last: Span,
}

impl<'a> Events<'a> {
    pub fn new(source: &'a Arc<Source>) -> Events<'a> {
        let content = content(&source.text);
        let (bytes, text) = (content.start, &source.text[content]);
        Events { source, parser: Parser::new_from_str(text), chars: 0, bytes, last: Span::default() }
    }

    pub fn next(&mut self) -> Result<(Event<'a>, Span), Error> {
        let (event, span) = match self.parser.next_event() {
            Some(next) => next.map_err(|error| self.error(&error))?,
            None => return Ok((Event::StreamEnd, self.last)),
        };
        let span = Span::new(self.offset(span.start), self.offset(span.end));
        // The end of an indented block is placed at whatever follows it.
        if span.end > span.start {
            self.last = span;
        }
        Ok((event, span))
    }

    /// The last event that took up any text.
    pub fn last(&self) -> Span {
        self.last
    }

    fn offset(&mut self, marker: Marker) -> usize {
        let (before, after) = self.source.text.split_at(self.bytes);
        let distance = marker.index().abs_diff(self.chars);
        if marker.index() >= self.chars {
            self.bytes += after.chars().take(distance).map(char::len_utf8).sum::<usize>();
        } else {
            self.bytes -= before.chars().rev().take(distance).map(char::len_utf8).sum::<usize>();
        }
        self.chars = marker.index();
        self.bytes
    }

    fn error(&mut self, cause: &ScanError) -> Error {
        let at = self.offset(*cause.marker());
        let span = Span::new(at, at + 1);
        if cause.info().contains("recursion limit") {
            return Error::error(Code::Limit, "this nests deeper than YAML's depth limit").at(self.source, span);
        }
        let error = Error::error(Code::Syntax, format!("this is not YAML: {}", cause.info())).at(self.source, span);
        let line = self.source.slice(self.source.line_span(span.start));
        if line.starts_with('\t') {
            error.with_help("indent with spaces, not tabs")
        } else if self.source.text.contains(":\u{a0}") || line.starts_with('\u{a0}') {
            error.with_help(NO_BREAK_SPACES)
        } else if line.contains(['{', '[', '*', '"', '\'', '@', '%', '`']) || line.matches(": ").count() > 1 {
            error.with_help("put quotes around the whole of a text that starts with a symbol or holds `: `")
        } else {
            error.with_help("check the indentation here and above")
        }
    }
}
