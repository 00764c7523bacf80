//! Reads delimited text: CSV, TSV, and files whose cells are separated by semicolons or bars.

mod records;
mod separator;

use std::sync::Arc;

use records::Records;
pub use separator::{has_table_header, looks_delimited};
use tablecast::internal::model::File;
use tablecast::internal::{Diagnose, Source};
use tablecast::{Code, Diagnostic, Limits};

use crate::grid::{Cell, Collector, Context, Line, Setting, parse_key};
use crate::{apostrophe, text};

pub fn read(source: &Arc<Source>, limits: &Limits) -> File {
    let declared = separator::declared(&source.text);
    let start = declared.map_or(0, |(_, length)| length);
    let separator = declared.map(|(separator, _)| separator).or_else(|| separator::guess(&source.text));
    if separator.is_none() && !source.text.contains('"') && text::has_marked_rows(&source.text) {
        return text::read(source, limits);
    }
    let mut out = Collector::new(source, limits);
    let mut lines = Vec::new();
    // A file with no separator has one column, so the parser is given a byte that text does not contain.
    for record in Records::new(&source.text, start, separator.unwrap_or(0)) {
        if let Some(quote) = record.unclosed_quote {
            let error = Diagnostic::error(
                Code::Syntax,
                "this quotation mark is not closed, so it would swallow the rows after it",
            );
            out.report(error.with_help("close it, or put the cell in quotation marks and double those inside"), quote);
            return out.finish();
        }
        if !out.spend_on(&record.cells) {
            break;
        }
        lines.extend(record.follows_blank_line.then(Vec::new));
        lines.push(record.cells);
    }
    if separator == Some(b',') {
        rejoin_commas(&mut lines, &source.text);
    }
    lines.iter_mut().flatten().for_each(remove_spreadsheet_escape);
    out.add_grid(lines, &Context::new(Setting::Sheet, source));
    out.finish_with_tables()
}

/// Removes the escaping that stops a spreadsheet from reading a cell as a formula or a date: `'1-5` and `="1-5"`
/// both become `1-5`.
fn remove_spreadsheet_escape(cell: &mut Cell) {
    let after_apostrophe = cell.text.strip_prefix('\'').filter(|rest| apostrophe::needs_guard(rest));
    let formula = || cell.text.strip_prefix("=\"")?.strip_suffix('"').filter(|inside| parse_key(inside).is_some());
    if let Some(text) = after_apostrophe.or_else(formula) {
        *cell = Cell::new(text, cell.span);
    }
}

/// Joins cells that were split at a comma inside a sentence. In a row with too many cells, such as `3,Dwarf, hill`,
/// a comma followed by a space is taken for part of the text.
fn rejoin_commas(lines: &mut [Line], text: &str) {
    let Some(width) = lines.iter().map(Vec::len).filter(|&width| width > 1).min() else { return };
    let is_spaced = |cell: &Cell| text[..cell.span.start as usize].ends_with(", ");
    // If every row has a space after its first comma, a space proves nothing, so only the extra cells at the end
    // are joined.
    let always_spaced = lines.iter().filter(|line| line.len() > 1).all(|line| is_spaced(&line[1]));
    for line in lines.iter_mut().filter(|line| line.len() > width) {
        let mut extra = line.len() - width;
        let mut joined: Line = Vec::with_capacity(width);
        for cell in line.drain(..) {
            let may_join =
                extra > 0 && is_spaced(&cell) && !cell.is_empty() && (!always_spaced || joined.len() >= width);
            match joined.last_mut().filter(|_| may_join) {
                Some(last) => {
                    last.append(", ", &cell);
                    extra -= 1;
                }
                None => joined.push(cell),
            }
        }
        *line = joined;
    }
}
