//! Reads Markdown and CSV output back, and warns of any difference from what was written.
//!
//! The readers of these formats guess a table's layout, so they can mistake an unusual key or cell for something else.

use std::collections::HashMap;

use tablecast::internal::model::{Kind, Range, Table, Weight, link};
use tablecast::internal::notation::{Setting, unescape};
use tablecast::internal::spelling::loose;
use tablecast::internal::{self, Place, quote};
use tablecast::{Limits, Mode};

use super::Losses;
use super::flat::FlatTable;
use super::grid::Grid;
use super::settings::settings_of;
use crate::grid::setting_in;
use crate::tags::Tag;

/// What a reader should find for one table.
pub struct WrittenTable {
    key: String,
    place: Place,
    mode: Mode,
    rows: Vec<WrittenRow>,
    /// The texts of a record's fields.
    fields: Vec<String>,
}

struct WrittenRow {
    /// `None` in a table that goes by weight.
    range: Option<Range>,
    weight: Weight,
    first_cell: String,
    settings: Vec<(Setting, String)>,
}

impl WrittenTable {
    fn empty(flat: &FlatTable) -> WrittenTable {
        let (key, place) = (flat.key.clone(), flat.place.clone());
        WrittenTable { key, place, mode: flat.mode, rows: Vec::new(), fields: Vec::new() }
    }

    pub fn new(flat: &FlatTable, grid: &Grid) -> WrittenTable {
        let setting =
            |(header, cell): (&String, &String)| Some((setting_in(header).filter(|_| !cell.is_empty())?, cell.clone()));
        let row = |(at, (range, cells)): (usize, &(Option<Range>, Vec<String>))| WrittenRow {
            range: *range,
            weight: if range.is_some() { Weight::default() } else { flat.rows[at].weight },
            first_cell: unescape(&cells[0]).into_owned(),
            settings: grid.headers.iter().zip(cells).filter_map(setting).collect(),
        };
        WrittenTable { rows: grid.rows.iter().enumerate().map(row).collect(), ..WrittenTable::empty(flat) }
    }

    pub fn template(flat: &FlatTable) -> WrittenTable {
        let first_cell = unescape(&flat.rows[0].label).into_owned();
        let rows = vec![WrittenRow { range: None, weight: Weight::default(), first_cell, settings: Vec::new() }];
        WrittenTable { rows, ..WrittenTable::empty(flat) }
    }

    pub fn items(flat: &FlatTable) -> WrittenTable {
        let items = flat.items.iter().filter(|(tag, _)| *tag == Tag::Record).flat_map(|(_, items)| items);
        let fields = items.map(|item| unescape(&(item.text.clone() + &item.inner.join(", "))).into_owned()).collect();
        WrittenTable { fields, ..WrittenTable::empty(flat) }
    }

    fn difference(&self, table: Option<&Table>) -> Option<String> {
        let Some(table) = table else {
            return Some("it will not be found under its key in the new file".to_owned());
        };
        if table.subtables.first().is_some_and(|first| first.mode != self.mode) {
            return Some(format!("its `{}` order will not be read as written", self.mode.name()));
        }
        let mut fields = if let Kind::Record(fields) = &table.kind { &fields[..] } else { &[] }.iter();
        let in_fields = self.fields.iter().find_map(|text| {
            let read = fields.next().map(|field| unescape(&field.value.to_string()).into_owned()).unwrap_or_default();
            (read != *text).then(|| describe_difference(text, &read))
        });
        let mut rows = table.subtables.iter().flat_map(|subtable| &subtable.rows);
        let in_rows = self.rows.iter().find_map(|WrittenRow { range, weight, first_cell: text, settings }| match rows
            .next()
            .filter(|row| row.range == *range && (range.is_some() || row.weight == *weight))
        {
            Some(row) if unescape(&row.label) == *text => (settings_of(row) != *settings)
                .then(|| format!("the settings of the row {} will not be read as written", quote(text))),
            Some(row) => Some(describe_difference(text, &unescape(&row.label))),
            None => Some(format!("the row {} will not be read as written", quote(text))),
        });
        in_fields.or(in_rows)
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
