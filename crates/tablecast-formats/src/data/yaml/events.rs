//! Wraps the saphyr YAML parser, so that its events have byte offsets and its errors are our diagnostics.

use std::sync::Arc;

use saphyr_parser::{Event, Marker, Parser, ScanError, StrInput};
use tablecast::internal::data::content;
use tablecast::internal::{Diagnose, Source, Span};
use tablecast::{Code, Error};

/// The help for errors that no-break spaces cause.
pub const NO_BREAK_SPACE_HELP: &str = "text copied from a web page has no-break spaces; replace them with plain ones";

pub struct Events<'a> {
    source: &'a Arc<Source>,
    parser: Parser<'a, StrInput<'a>>,
    /// The last position that was converted, in characters (as saphyr counts) and in bytes (as spans count).
    /// The next position is always near it, so converting from here is cheap.
    chars: usize,
    bytes: usize,
    last_span: Span,
}

impl<'a> Events<'a> {
    pub fn new(source: &'a Arc<Source>) -> Events<'a> {
        let content = content(&source.text);
        let (bytes, text) = (content.start, &source.text[content]);
        Events { source, parser: Parser::new_from_str(text), chars: 0, bytes, last_span: Span::default() }
    }

    pub fn next(&mut self) -> Result<(Event<'a>, Span), Error> {
        let (event, span) = match self.parser.next_event() {
            Some(next) => next.map_err(|error| self.error(&error))?,
            None => return Ok((Event::StreamEnd, self.last_span)),
        };
        let span = Span::new(self.byte_offset(span.start), self.byte_offset(span.end));
        // saphyr gives the end of an indented block an empty span at whatever follows it, which is not part of it.
        if span.end > span.start {
            self.last_span = span;
        }
        Ok((event, span))
    }

    /// Returns the span of the last event that was not empty.
    pub fn last_span(&self) -> Span {
        self.last_span
    }

    fn byte_offset(&mut self, marker: Marker) -> usize {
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
        let at = self.byte_offset(*cause.marker());
        let span = Span::new(at, at + 1);
        if cause.info().contains("recursion limit") {
            return Error::error(Code::Limit, "this nests deeper than YAML's depth limit").at(self.source, span);
        }
        let error = Error::error(Code::Syntax, format!("this is not YAML: {}", cause.info())).at(self.source, span);
        let line = self.source.slice(self.source.line_span(span.start));
        if line.starts_with('\t') {
            error.with_help("indent with spaces, not tabs")
        } else if self.source.text.contains(":\u{a0}") || line.starts_with('\u{a0}') {
            error.with_help(NO_BREAK_SPACE_HELP)
        } else if line.contains(['{', '[', '*', '"', '\'', '@', '%', '`']) || line.matches(": ").count() > 1 {
            error.with_help("put quotes around the whole of a text that starts with a symbol or holds `: `")
        } else {
            error.with_help("check the indentation here and above")
        }
    }
}
