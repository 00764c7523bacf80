//! Reads Markdown and CSV output back, and warns of any difference from what was written.
//!
//! The readers of these formats guess a table's layout, so they can mistake an unusual key or cell for something else.

use std::collections::HashMap;

use tablecast::Limits;
use tablecast::internal::model::{Range, Table, link};
use tablecast::internal::notation::{Setting, unescape};
use tablecast::internal::spelling::loose;
use tablecast::internal::{self, Place, quote};

use super::Losses;
use super::flat::FlatTable;
use super::grid::Grid;
use super::settings::settings_of;
use crate::grid::setting_in;

/// What a reader should find for one table.
pub struct WrittenTable {
    key: String,
    place: Place,
    rows: Vec<WrittenRow>,
}

struct WrittenRow {
    range: Range,
    first_cell: String,
    settings: Vec<(Setting, String)>,
}

impl WrittenTable {
    pub fn new(flat: &FlatTable, grid: &Grid) -> WrittenTable {
        let setting =
            |(header, cell): (&String, &String)| Some((setting_in(header).filter(|_| !cell.is_empty())?, cell.clone()));
        let row = |(range, cells): &(Range, Vec<String>)| WrittenRow {
            range: *range,
            first_cell: unescape(&cells[0]).into_owned(),
            settings: grid.headers.iter().zip(cells).filter_map(setting).collect(),
        };
        let rows = grid.rows.iter().map(row).collect();
        WrittenTable { key: flat.key.clone(), place: flat.place.clone(), rows }
    }

    fn difference(&self, table: Option<&Table>) -> Option<String> {
        let Some(table) = table else {
            return Some("it will not be found under its key in the new file".to_owned());
        };
        let mut rows = table.subtables.iter().flat_map(|subtable| &subtable.rows);
        self.rows.iter().find_map(|WrittenRow { range, first_cell: text, settings }| {
            match rows.next().filter(|row| row.range == Some(*range)) {
                Some(row) if unescape(&row.label) == *text => (settings_of(row) != *settings)
                    .then(|| format!("the settings of the row {} will not be read as written", quote(text))),
                Some(row) => Some(describe_difference(text, &unescape(&row.label))),
                None => Some(format!("the row {} will not be read as written", quote(text))),
            }
        })
    }
}

/// Describes a cell that is read wrongly. Both texts are quoted from shortly before their first difference.
fn describe_difference(written: &str, read: &str) -> String {
    let same = written.bytes().zip(read.bytes()).take_while(|(a, b)| a == b).count();
    let from = written.floor_char_boundary(same.saturating_sub(20));
    format!("{} will be read as {}", quote(&written[from..]), quote(&read[from..]))
}

/// Reads `text` as a file with this extension, and compares its tables with `written`.
pub fn read_back(text: &str, extension: &str, written: &[WrittenTable], losses: &mut Losses) {
    let stem = written.first().map_or("", |table| &table.key).replace('/', "_");
    let mut files = [internal::file(crate::read(&format!("{stem}.{extension}"), text.as_bytes()))];
    link(&mut files, &Limits::default());
    let tables: HashMap<_, _> = (files[0].tables.iter())
        .flat_map(|table| table.released_key.iter().chain([&table.key]).map(move |key| (loose(key), table)))
        .collect();
    for table in written {
        if let Some(difference) = table.difference(tables.get(&loose(&table.key)).copied()) {
            losses.warn(&table.key, &table.place, difference);
        }
    }
}
