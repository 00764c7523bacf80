//! Reads delimited text as records of cells, each with its position in the file.
//!
//! `csv_core`, the parser inside the `csv` crate, finds the fields. It is used directly because it
//! tells where each field ends, whereas `csv` gives only the position of a whole record.

use std::ops::Range;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use tablecast::internal::Span;
use tablecast::internal::notation::directive_spans;

use crate::grid::{Cell, Line};
use crate::spans::is_inside;

/// How many bytes ahead to look for the end of a quoted cell that has a space before it.
const QUOTE_LOOKAHEAD: usize = 1000;

pub struct Record {
    pub cells: Line,
    pub follows_blank_line: bool,
    /// The first quotation mark that opens a cell and does not close it.
    pub unclosed_quote: Option<Span>,
}

/// An iterator over the records of a text whose line ends are all `\n`.
pub struct Records<'t> {
    text: &'t str,
    parser: Reader,
    /// The offset of the first byte that the parser has not read.
    position: usize,
}

impl<'t> Records<'t> {
    /// Starts reading at the byte offset `start`.
    pub fn new(text: &'t str, start: usize, separator: u8) -> Records<'t> {
        Records { text, parser: ReaderBuilder::new().delimiter(separator).build(), position: start }
    }

    /// Reads one record, and returns the offset at which each of its fields ends.
    fn read_field_ends(&mut self) -> Option<Vec<usize>> {
        // The parser's copy of a field is not used: it drops the quotation marks from `"Halt!" he says`.
        let mut unused_copy = [0; 256];
        let mut ends = Vec::new();
        loop {
            let input = &self.text.as_bytes()[self.position..];
            let (result, bytes_read, _) = self.parser.read_field(input, &mut unused_copy);
            self.position += bytes_read;
            match result {
                ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
                ReadFieldResult::End => return None,
                ReadFieldResult::Field { record_end } => {
                    // The parser has also read the separator or line end after the field, unless the text has ended.
                    ends.push(self.position - usize::from(!input.is_empty()));
                    if record_end {
                        return Some(ends);
                    }
                }
            }
        }
    }
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let previous_end = self.position;
        let field_ends = self.read_field_ends()?;
        let line = self.text.get(previous_end..self.position)?.trim_start_matches('\n');
        let offset = self.position - line.len();
        let line = line.trim_end_matches('\n');
        let field_ends = field_ends.into_iter().map(|end| line.floor_char_boundary(end.saturating_sub(offset)));
        let mut record = record(line, offset, field_ends);
        record.follows_blank_line = offset > previous_end;
        Some(record)
    }
}

/// Makes cells of the fields of `line`, which starts at `offset` in the file.
///
/// Usually each field is a cell. But people who type CSV by hand leave a directive with a separator in it unquoted,
/// or put a space before a quoted cell. The parser splits such a cell into several fields, which are joined here.
fn record(line: &str, offset: usize, field_ends: impl ExactSizeIterator<Item = usize>) -> Record {
    let directives = if line.contains('{') { directive_spans(line) } else { Vec::new() };
    let field_count = field_ends.len();
    let mut record = Record { cells: Vec::with_capacity(field_count), follows_blank_line: false, unclosed_quote: None };
    let (mut next_field, mut cell_start) = (0, 0);
    for (index, end) in field_ends.enumerate() {
        let field_start = std::mem::replace(&mut next_field, end + 1);
        let is_quoted_field = line.as_bytes().get(field_start) == Some(&b'"');
        let is_split_by_mistake = || is_inside(&directives, end) || is_quote_closed_later(line, cell_start..end);
        if index + 1 < field_count && !is_quoted_field && is_split_by_mistake() {
            continue;
        }
        let written = line.get(cell_start..end).unwrap_or_default();
        let span = Span::new(offset + end - written.trim_start().len(), offset + end);
        let unquoted = unquote(written);
        // Text that only starts with a quotation mark, like `"Halt!" he says`, is no error and stays as written.
        let is_unclosed = || written.contains('\n') || written.matches('"').count() == 1;
        if is_quoted_field && field_start == cell_start && unquoted.is_none() && is_unclosed() {
            record.unclosed_quote.get_or_insert(Span::new(offset + field_start, offset + field_start + 1));
        }
        record.cells.push(Cell::new(unquoted.as_deref().unwrap_or(written), span));
        cell_start = next_field;
    }
    record
}

/// Returns whether this part of the line opens a quotation that is closed further on in the line.
fn is_quote_closed_later(line: &str, part: Range<usize>) -> bool {
    let after_quote = line.get(part.clone()).and_then(|written| written.trim_start().strip_prefix('"'));
    after_quote.is_some_and(|inside| !inside.contains('"'))
        && line.get(part.end + 1..).is_some_and(|rest| rest[..rest.floor_char_boundary(QUOTE_LOOKAHEAD)].contains('"'))
}

/// Returns a cell's text without its quotation marks, or `None` unless they enclose the whole cell.
fn unquote(written: &str) -> Option<String> {
    let inside = written.trim().strip_prefix('"')?.strip_suffix('"')?;
    inside.split("\"\"").all(|piece| !piece.contains('"')).then(|| inside.replace("\"\"", "\""))
}
