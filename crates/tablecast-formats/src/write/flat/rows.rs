//! A subtable's rows and columns, and the references in them.

use std::collections::{HashMap, HashSet};

use tablecast::internal::Place;
use tablecast::internal::model::{DEFAULT, Display, Field, Row, Subtable, Written, target_part};
use tablecast::internal::spelling::{caption, loose, loosely_equal};

use super::{Flat, FlatRow, Flattener};
use crate::write::notation::{Named, rename_targets};

impl<'m> Flattener<'_, 'm> {
    pub(super) fn rows(&mut self, subtable: &'m Subtable, flat: &mut Flat<'m>) {
        flat.label_header = label_header(subtable);
        let shown: HashSet<_> = subtable.columns.iter().map(|name| loose(name)).collect();
        let display = self.display(&subtable.name);
        let mut positions = HashMap::new();
        for row in &subtable.rows {
            let mut flat_row = self.row(row, display);
            for field in row.details().fields.iter().skip(usize::from(flat.label_header.is_some())) {
                let position = *positions.entry(&*field.name).or_insert_with(|| {
                    flat.columns.push((&*field.name, shown.contains(&loose(&field.name))));
                    flat.columns.len() - 1
                });
                flat_row.cells.push((position, self.text(&field.value.to_string(), &flat_row.place)));
            }
            if row.details().hidden {
                flat_row.cells.clear();
            }
            flat.rows.push(flat_row);
        }
    }

    fn display(&self, subtable: &str) -> Option<&'m Display> {
        self.table.display.iter().find(|display| loosely_equal(&display.subtable.text, subtable))
    }

    fn row(&mut self, row: &Row, display: Option<&Display>) -> FlatRow {
        let (details, place) = (row.details(), self.place(row.span));
        let mut flat = FlatRow { range: row.range, ..FlatRow::new(place.clone()) };
        let description = details.description.as_ref().map_or("", |description| &description.text);
        for (text, is_hidden, shown) in [
            (row.label.as_str(), display.is_some_and(|display| display.hide_result), &mut flat.label),
            (description, display.is_some_and(|display| display.hide_desc), &mut flat.description),
        ] {
            if !is_hidden && !details.hidden {
                *shown = self.text(text, &place);
            } else if !text.is_empty() {
                self.lose(&place, "text that a roll does not show is left out");
            }
        }
        if details.event.is_some() {
            self.lose(&place, "events are left out");
        }
        if details.id.is_some() {
            self.lose(&place, "the rows' ids are left out");
        }
        flat.next = details.subtables.iter().map(|name| self.next_roll(name)).collect();
        flat
    }

    /// The caption and the target for a roll on one of the table's own subtables.
    pub(super) fn next_roll(&self, name: &Written) -> (String, String) {
        let is_bare = name.text == DEFAULT || self.display(&name.text).is_some_and(|display| display.hide_table);
        let target = match self.keys.find_subtable(self.index, &name.text) {
            Some(position) => target_part(self.keys.of_subtable(self.index, position)),
            None => format!("this:{}", target_part(&name.text)),
        };
        (if is_bare { String::new() } else { caption(&name.text) }, target)
    }

    pub(super) fn macro_item(&mut self, item: &Written) -> (String, String) {
        let named = Named::at_start_of(&item.text);
        let table = self.keys.find_table(self.index, &named).map(|table| self.keys.table(table));
        let title = table.and_then(|table| table.about.title.clone()).unwrap_or_else(|| caption(&named.key));
        let renamed = self.renamed(&named, &self.place(item.span));
        (title, renamed.map_or_else(|| item.text.clone(), |start| start + &item.text[named.length..]))
    }

    fn text(&mut self, text: &str, place: &Place) -> String {
        rename_targets(text, |named| self.renamed(named, place))
    }

    /// What a target starts with now, if that has changed.
    fn renamed(&mut self, named: &Named, place: &Place) -> Option<String> {
        let keys = self.keys;
        let table = keys.find_table(self.index, named)?;
        let subtables = keys.table(table).subtables.len();
        if named.is_computed {
            if subtables > 1 {
                self.lose(place, "a subtable whose name is worked out during the roll will not be found");
            }
            return None;
        }
        let key = match &named.subtable {
            Some(name) => keys.of_subtable(table, keys.find_subtable(table, name)?),
            None => keys.of_table(table),
        };
        if table == self.index && subtables == 1 && keys.start(table).is_some() {
            return Some("this".to_owned());
        }
        (named.is_this || named.subtable.is_some() || key != named.key).then(|| target_part(key))
    }
}

/// The name of the first column, where in every row that column is the label.
fn label_header(subtable: &Subtable) -> Option<&str> {
    fn label_field(row: &Row) -> Option<&Field> {
        row.details().fields.first().filter(|field| field.value.as_str() == Some(&row.label))
    }
    let name = &label_field(subtable.rows.first()?)?.name;
    subtable.rows.iter().all(|row| label_field(row).is_some_and(|field| *field.name == **name)).then_some(name)
}
