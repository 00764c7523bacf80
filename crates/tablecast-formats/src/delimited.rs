//! CSV, TSV and their kin.

use std::sync::Arc;

use tablecast::internal::model::File;
use tablecast::internal::{Diagnose, Source, Span};
use tablecast::{Code, Diagnostic, Limits};

use crate::grid::{Cell, Collector, Context, Heading, Line, Setting, is_weight_header, parse_key, parse_weight};
use crate::{apostrophe, braces, text};

/// In the order of preference: the later ones are commoner inside a row's text.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// Rows looked at to choose the separator.
const SAMPLE: usize = 200;

pub fn read(source: &Arc<Source>, limits: &Limits) -> File {
    let declared = declared_separator(&source.text);
    let start = declared.map_or(0, |(_, length)| length);
    let separator =
        declared.map(|(separator, _)| separator).or_else(|| separator(&source.text).map(|best| best.separator));
    if separator.is_none() && !source.text.contains('"') && text::has_marked_rows(&source.text) {
        return text::read(source, limits);
    }
    let mut out = Collector::new(source, limits);
    let mut lines = Vec::new();
    for record in records(&source.text, start, separator.unwrap_or(0)) {
        if let Some(quote) = record.open_quote {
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
        lines.extend(record.follows_blank.then(Vec::new));
        lines.push(record.cells);
    }
    if separator == Some(b',') {
        rejoin_commas(&mut lines, &source.text);
    }
    lines.iter_mut().flatten().for_each(drop_guard);
    out.add_grid(lines, &Context::new(Setting::Sheet, source));
    out.finish_with_tables()
}

/// Excel's `sep=;` line, and its length.
fn declared_separator(text: &str) -> Option<(u8, usize)> {
    let line = text.lines().next()?;
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some((*separator, line.len())),
        _ => None,
    }
}

/// Takes off what keeps a spreadsheet from running a cell or making a date of it: `'1-5`, `="1-5"`.
fn drop_guard(cell: &mut Cell) {
    let guarded = cell.text.strip_prefix('\'').filter(|rest| apostrophe::needs_guard(rest));
    let formula = || cell.text.strip_prefix("=\"")?.strip_suffix('"').filter(|inside| parse_key(inside).is_some());
    if let Some(text) = guarded.or_else(formula) {
        *cell = Cell::new(text, cell.span);
    }
}

/// In `3,Dwarf, hill`, a comma and a space in a row that is too wide belong to the sentence.
fn rejoin_commas(lines: &mut [Line], text: &str) {
    let Some(width) = lines.iter().map(Vec::len).filter(|&width| width > 1).min() else { return };
    let is_spaced = |cell: &Cell| text[..cell.span.start as usize].ends_with(", ");
    let pads_all = lines.iter().filter(|line| line.len() > 1).all(|line| is_spaced(&line[1]));
    for line in lines.iter_mut().filter(|line| line.len() > width) {
        let mut extra = line.len() - width;
        let mut joined: Line = Vec::with_capacity(width);
        for cell in line.drain(..) {
            let may_join = extra > 0 && is_spaced(&cell) && !cell.is_empty() && (!pads_all || joined.len() >= width);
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

struct Record {
    cells: Line,
    follows_blank: bool,
    open_quote: Option<Span>,
}

fn records(text: &str, start: usize, separator: u8) -> impl Iterator<Item = Record> {
    let mut builder = csv::ReaderBuilder::new();
    let mut reader =
        builder.has_headers(false).flexible(true).delimiter(separator).from_reader(&text.as_bytes()[start..]);
    let mut fields = csv::StringRecord::new();
    std::iter::from_fn(move || {
        let from = start + reader.position().byte() as usize;
        reader.read_record(&mut fields).ok().filter(|&was_read| was_read)?;
        let written = text.get(from..start + reader.position().byte() as usize)?;
        let line = written.trim_start_matches('\n');
        let mut record = record(line.trim_end_matches('\n'), from + written.len() - line.len(), &fields, separator);
        record.follows_blank = line.len() < written.len();
        Some(record)
    })
}

/// Gives each field its place, and mends what people write by hand: a directive with a separator
/// in it, a space before a quoted cell, and speech that only starts with a quotation mark.
fn record(line: &str, offset: usize, fields: &csv::StringRecord, separator: u8) -> Record {
    let directives = if line.contains('{') { braces::directives(line) } else { Vec::new() };
    let mut record = Record { cells: Vec::with_capacity(fields.len()), follows_blank: false, open_quote: None };
    // Where the next field starts, and where the cell does that it is part of.
    let (mut at, mut start) = (0, 0);
    for (index, field) in fields.iter().enumerate() {
        let rest = line.get(at..).unwrap_or_default();
        let is_quoted = rest.starts_with('"');
        let length = if is_quoted { quoted_length(rest, separator) } else { field.len() };
        let (end, is_whole) = (line.floor_char_boundary(at + length), start == at);
        at = end + 1;
        let written = line.get(start..end).unwrap_or_default();
        let inside = written.trim().strip_prefix('"');
        let quoted = inside.and_then(|it| it.strip_suffix('"')).filter(|it| !it.replace("\"\"", "").contains('"'));
        let is_open = inside.is_some_and(|it| !it.contains('"'))
            && line.get(at..).is_some_and(|rest| !is_quoted && rest[..rest.floor_char_boundary(1000)].contains('"'));
        if index + 1 < fields.len() && (is_open || (!is_quoted && braces::is_inside(&directives, end))) {
            continue;
        }
        let lead = start + written.len() - written.trim_start().len();
        let span = Span::new(offset + lead.min(line.len()), offset + end);
        if is_quoted && is_whole && quoted.is_none() && (written.contains('\n') || written.matches('"').count() == 1) {
            record.open_quote.get_or_insert(Span::new(offset + lead, offset + lead + 1));
        }
        record.cells.push(match quoted {
            Some(inside) => Cell::new(&inside.replace("\"\"", "\""), span),
            None => Cell::new(written, span),
        });
        start = at;
    }
    record
}

/// The length as written of a field that starts with a quotation mark.
fn quoted_length(text: &str, separator: u8) -> usize {
    let bytes = text.as_bytes();
    let mut at = 1;
    while at < bytes.len() && (bytes[at] != b'"' || bytes.get(at + 1) == Some(&b'"')) {
        at += if bytes[at] == b'"' { 2 } else { 1 };
    }
    (at..bytes.len()).find(|&at| bytes[at] == separator).unwrap_or(bytes.len())
}

/// How well a separator explains the start of a file.
struct Fit {
    separator: u8,
    /// A row has a cell that is just dice or `weight`.
    has_header: bool,
    /// Of a hundred rows, how many it splits after a range or before a weight.
    keyed: usize,
    /// Of a hundred rows, how many it splits into the commonest number of cells.
    even: usize,
}

fn fit(text: &str, separator: u8) -> Option<Fit> {
    let rows: Vec<Line> = records(text, 0, separator).take(SAMPLE).map(|record| record.cells).collect();
    let titles = rows.iter().take(4).take_while(|row| row.len() < 2).count();
    let rows = &rows[if rows.len() > 2 * titles { titles } else { 0 }..];
    let split = || rows.iter().filter(|row| row.len() > 1);
    let even = split().map(|row| split().filter(|other| other.len() == row.len()).count()).max()?;
    let heads = |cell: &Cell| {
        let heading = Heading::read(&cell.text);
        heading.is_bare_dice()
            || (heading == Heading::Roll && !cell.text.contains([',', ';', '|']))
            || is_weight_header(&cell.text)
    };
    let is_keyed = |row: &&Line| {
        let first = row.iter().find(|cell| !cell.is_empty()).map_or("", |cell| cell.text.trim_start_matches('\''));
        parse_key(first).is_some() || row.last().is_some_and(|last| parse_weight(&last.text).is_ok())
    };
    let keyed = split().filter(is_keyed).count() * 100 / rows.len();
    let has_header =
        split().count() * 2 > rows.len() && split().take(4).any(|row| row.iter().any(heads) && !is_keyed(&row));
    // Sentences have a space after their commas, and a program's columns have none.
    let is_prose = separator != b'\t' && separator != b'|' && !has_header && keyed < 50 && {
        let is_spaced = |row: &&Line| text[..row[1].span.start as usize].ends_with(' ') && !row[1].is_empty();
        split().filter(is_spaced).count() * 2 > split().count() && even < rows.len()
    };
    (split().count() * 2 > rows.len() && !is_prose).then_some(Fit {
        separator,
        has_header,
        keyed,
        even: even * 100 / rows.len(),
    })
}

fn separator(text: &str) -> Option<Fit> {
    let sample = &text[..text.floor_char_boundary(1 << 20)];
    let present = SEPARATORS.into_iter().rev().filter(|separator| sample.as_bytes().contains(separator));
    present.filter_map(|separator| fit(sample, separator)).max_by_key(|fit| (fit.has_header, fit.keyed >= 50, fit.even))
}

/// Whether text that came with no telling name is in columns.
pub fn is_likely(text: &str) -> bool {
    declared_separator(text).is_some()
        || separator(text).is_some_and(|fit| match fit.separator {
            b',' | b';' if text::has_run_in_rows(text) => false,
            _ if fit.has_header => true,
            b'\t' => fit.even >= 60 && !text::has_indented_rows(text),
            _ => fit.keyed >= 60 && fit.even >= 60,
        })
}

pub fn has_header(text: &str) -> bool {
    separator(text).is_some_and(|fit| fit.has_header && fit.keyed >= 50)
}
