//! A subtable's rows and columns.

use std::collections::{HashMap, HashSet};

use tablecast::internal::Place;
use tablecast::internal::model::{Display, Field, Row, Subtable};
use tablecast::internal::notation::Setting;
use tablecast::internal::spelling::{loose, loosely_equal};

use super::{FlatRow, FlatTable, Flattener};
use crate::write::references::rename_in_expression;
use crate::write::settings::settings_of;

impl<'m> Flattener<'_, 'm> {
    pub(super) fn rows(&mut self, subtable: &'m Subtable, flat: &mut FlatTable<'m>) {
        flat.label_header = label_header(subtable);
        let shown: HashSet<_> = subtable.columns.iter().map(|name| loose(name)).collect();
        let display = self.display(&subtable.name);
        let mut positions = HashMap::new();
        for row in &subtable.rows {
            let mut flat_row = self.row(row, display, Place::new(&flat.place.source, row.span));
            for field in row.details().fields.iter().skip(usize::from(flat.label_header.is_some())) {
                let position = *positions.entry(&*field.name).or_insert_with(|| {
                    flat.columns.push((&*field.name, shown.contains(&loose(&field.name))));
                    flat.columns.len() - 1
                });
                flat_row.cells.push((position, self.with_new_keys(&field.value.to_string(), &flat_row.place)));
            }
            if row.details().hidden {
                flat_row.cells.clear();
            }
            flat.rows.push(flat_row);
        }
    }

    pub(super) fn display(&self, subtable: &str) -> Option<&'m Display> {
        self.table.display.iter().find(|display| loosely_equal(&display.subtable.text, subtable))
    }

    fn row(&mut self, row: &Row, display: Option<&Display>, place: Place) -> FlatRow {
        let details = row.details();
        let mut flat = FlatRow { range: row.range, weight: row.weight, ..FlatRow::new(place.clone()) };
        let description = details.description.as_ref().map_or("", |description| &description.text);
        for (text, is_hidden, shown) in [
            (row.label.as_str(), display.is_some_and(|display| display.hide_result), &mut flat.label),
            (description, display.is_some_and(|display| display.hide_desc), &mut flat.description),
        ] {
            if !is_hidden && !details.hidden {
                *shown = self.with_new_keys(text, &place);
            } else if !text.is_empty() {
                self.warn(&place, "text that a roll does not show is left out");
            }
        }
        flat.settings = settings_of(row);
        for (_, text) in flat.settings.iter_mut().filter(|it| matches!(it.0, Setting::When | Setting::Weight)) {
            *text = rename_in_expression(text, |reference| self.rename(reference, &place));
        }
        flat.next = details.subtables.iter().map(|name| self.subtable_roll(name)).collect();
        flat
    }
}

/// The name of the first column, if that column is the label in every row.
fn label_header(subtable: &Subtable) -> Option<&str> {
    fn label_field(row: &Row) -> Option<&Field> {
        row.details().fields.first().filter(|field| field.value.as_str() == Some(&row.label))
    }
    let name = &label_field(subtable.rows.first()?)?.name;
    subtable.rows.iter().all(|row| label_field(row).is_some_and(|field| *field.name == **name)).then_some(name)
}
