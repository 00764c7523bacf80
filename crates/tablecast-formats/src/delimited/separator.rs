//! Works out which separator a file uses, and whether it is delimited text at all.

use super::records::Records;
use crate::grid::{Cell, Heading, Line, is_weight_header, parse_key, parse_weight, setting_in};
use crate::text;

/// The separators to try. On a tie the earlier one wins, because the later ones are more common inside a cell's text.
const SEPARATORS: [u8; 4] = [b'\t', b';', b'|', b','];
/// How many rows are examined to choose the separator.
const SAMPLE_ROWS: usize = 200;
/// The most bytes that are examined, however long the rows are.
const SAMPLE_BYTES: usize = 1 << 20;

/// Returns the separator that Excel's first line `sep=;` declares, and the length of that line.
pub fn declared(text: &str) -> Option<(u8, usize)> {
    let line = text.lines().next()?;
    match line.trim_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator] => Some((*separator, line.len())),
        _ => None,
    }
}

/// Returns the separator that best splits the start of the text into columns, if any does.
pub fn guess(text: &str) -> Option<u8> {
    best_fit(text).map(|fit| fit.separator)
}

/// Returns whether text is delimited, for a file whose name does not tell its format.
pub fn looks_delimited(text: &str) -> bool {
    declared(text).is_some()
        || best_fit(text).is_some_and(|fit| match fit.separator {
            b',' | b';' if text::has_run_in_rows(text) => false,
            _ if fit.has_header => true,
            b'\t' => fit.same_width_percent >= 60 && !text::has_indented_rows(text),
            _ => fit.keyed_percent >= 60 && fit.same_width_percent >= 60,
        })
}

/// Returns whether the text has a header that names dice or weights, and mostly rows that have a range or a weight.
/// That is strong enough evidence to overrule the file's extension.
pub fn has_table_header(text: &str) -> bool {
    best_fit(text).is_some_and(|fit| fit.has_header && fit.keyed_percent >= 50)
}

/// How well one separator splits the start of a file.
struct Fit {
    separator: u8,
    /// Whether one of the first rows has a cell that is only dice, or a word such as `Roll`, `weight` or `$when`.
    has_header: bool,
    /// The percentage of rows whose first cell is a range or whose last cell is a weight.
    keyed_percent: usize,
    /// The percentage of rows that have the most common number of cells.
    same_width_percent: usize,
}

fn best_fit(text: &str) -> Option<Fit> {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    // Reversed, because `max_by_key` returns the last of equal elements.
    let present = SEPARATORS.into_iter().rev().filter(|separator| sample.as_bytes().contains(separator));
    present
        .filter_map(|separator| measure_fit(sample, separator))
        .max_by_key(|fit| (fit.has_header, fit.keyed_percent >= 50, fit.same_width_percent))
}

/// Returns `None` if the separator splits too few rows, or is only the punctuation of sentences.
fn measure_fit(text: &str, separator: u8) -> Option<Fit> {
    let rows: Vec<Line> = Records::new(text, 0, separator).take(SAMPLE_ROWS).map(|record| record.cells).collect();
    let title_rows = rows.iter().take(4).take_while(|row| row.len() < 2).count();
    let rows = &rows[if rows.len() > 2 * title_rows { title_rows } else { 0 }..];
    let split_rows = || rows.iter().filter(|row| row.len() > 1);
    let same_width = split_rows().map(|row| split_rows().filter(|other| other.len() == row.len()).count()).max()?;
    if split_rows().count() * 2 <= rows.len() {
        return None;
    }
    let keyed_percent = split_rows().filter(|row| has_range_or_weight(row)).count() * 100 / rows.len();
    let has_header = split_rows().take(4).any(|row| row.iter().any(is_known_header) && !has_range_or_weight(row));
    // Sentences have a space after their commas, and the columns that a program writes have none.
    let is_prose = separator != b'\t' && separator != b'|' && !has_header && keyed_percent < 50 && {
        let is_spaced = |row: &&Line| text[..row[1].span.start as usize].ends_with(' ') && !row[1].is_empty();
        split_rows().filter(is_spaced).count() * 2 > split_rows().count() && same_width < rows.len()
    };
    let same_width_percent = same_width * 100 / rows.len();
    (!is_prose).then_some(Fit { separator, has_header, keyed_percent, same_width_percent })
}

fn is_known_header(cell: &Cell) -> bool {
    let heading = Heading::read(&cell.text);
    heading.is_bare_dice()
        || (heading == Heading::Roll && !cell.text.contains([',', ';', '|']))
        || is_weight_header(&cell.text)
        || setting_in(&cell.text).is_some()
}

fn has_range_or_weight(row: &[Cell]) -> bool {
    let first = row.iter().find(|cell| !cell.is_empty()).map_or("", |cell| cell.text.trim_start_matches('\''));
    parse_key(first).is_some() || row.last().is_some_and(|last| parse_weight(&last.text).is_ok())
}
