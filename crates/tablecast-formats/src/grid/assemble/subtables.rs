//! Turns a draft into the subtables and rows of the engine's model.

use std::collections::HashSet;
use std::sync::Arc;

use tablecast::Value;
use tablecast::internal::model::{DEFAULT, Field, Row, Subtable, Weight, Written};
use tablecast::internal::notation::{Directive, Target};
use tablecast::internal::spelling::loose;
use tablecast::internal::{Diagnose, Source};

use super::draft::{ChosenBy, Draft, Entry, Results};
use crate::grid::cells::{Cell, filled};
use crate::grid::settings::RowSettings;

impl Draft {
    /// Returns the subtable `default`, followed by a subtable for each second roll.
    pub fn into_subtables(self, source: &Arc<Source>, settings: &mut RowSettings) -> Vec<Subtable> {
        let mut inner = Vec::new();
        let first = self.into_subtable(DEFAULT.to_owned(), source, settings, &mut inner);
        inner.insert(0, first);
        inner
    }

    fn into_subtable(
        self,
        name: String,
        source: &Arc<Source>,
        settings: &mut RowSettings,
        others: &mut Vec<Subtable>,
    ) -> Subtable {
        let width =
            self.entries.iter().filter(|entry| entry.inner.is_none()).map(|entry| entry.cells.len()).max().unwrap_or(0);
        let columns = column_names(&self.headers, width);
        let has_fields = width > 1 || self.headers.first().is_some_and(|header| !header.is_empty());
        let shared_names: Vec<Arc<str>> = columns.iter().map(|name| name.as_str().into()).collect();
        let is_one_cell = |entry: &Entry| entry.cells.len() == 1 && entry.inner.is_none();
        let label_column = shared_names.first().filter(|_| has_fields && self.entries.iter().all(is_one_cell)).cloned();
        let mut rows = Vec::with_capacity(self.entries.len());
        for Entry { chosen_by, mut cells, span, inner } in drain_and_shrink(self.entries) {
            let mut row = Row::new("", span);
            match chosen_by {
                ChosenBy::Range(range) => row.range = Some(range),
                ChosenBy::Weight(weight) => row.weight = weight,
                ChosenBy::Never => row.weight = Weight::ZERO,
            }
            let has_second_roll = inner.is_some();
            if let Some(inner) = inner {
                let name = format!("{}_{}", if name == DEFAULT { "row" } else { &name }, rows.len() + 1);
                row.label = label_with_second_roll(&cells, &name);
                let subtable = inner.into_subtable(name, source, settings, others);
                others.push(subtable);
            }
            // A row may share its line with the first row of its second roll, whose settings those are.
            let own_settings = settings.fields_for(&cells, has_second_roll);
            if let Some(first) = cells.first_mut().filter(|_| !has_second_roll) {
                fill_label(&mut row, first);
                let is_label_alone =
                    !row.label.is_empty() && row.details().description.is_none() && own_settings.is_empty();
                if has_fields && !(is_label_alone && label_column.is_some()) {
                    row.details_mut().fields = fields(&shared_names, cells);
                }
            }
            if !own_settings.is_empty() {
                row.details_mut().fields.extend(own_settings);
            }
            rows.push(row);
        }
        let problems = self.problems.into_iter().map(|(problem, span)| problem.at(source, span)).collect();
        let columns = if width > 1 { columns } else { Vec::new() };
        Subtable {
            name,
            span: self.span,
            rows,
            dice: self.dice,
            columns,
            label_column,
            problems,
            ..Subtable::default()
        }
    }
}

/// Returns a label that gives the row's own text, if it has any, and then rolls on the subtable: `Food: oats`.
fn label_with_second_roll(cells: &[Cell], subtable: &str) -> String {
    let own = filled(cells).map(|(_, cell)| cell.text.trim_end_matches(':')).collect::<Vec<_>>().join(", ");
    let roll = Directive::table(&Target { subtable: Some(subtable.into()), ..Target::default() });
    if own.is_empty() { roll.to_string() } else { format!("{own}: {roll}") }
}

/// Yields the items in order and frees their memory on the way, so that a large table is not held twice.
fn drain_and_shrink<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.reverse();
    std::iter::from_fn(move || {
        if items.len() < items.capacity() - items.capacity() / 8 {
            items.shrink_to_fit();
        }
        items.pop()
    })
}

/// Sets a row's label from a cell. Text after ` ### ` is its description, as in lists for Foundry's table importer.
fn fill_label(row: &mut Row, cell: &mut Cell) {
    if let Some((label, description)) = cell.text.split_once(" ### ") {
        row.details_mut().description = Some(Written::new(description.trim(), cell.span).into());
        cell.text.truncate(label.trim_end().len());
    }
    row.label = cell.text.as_str().to_owned();
    if !cell.is_empty() {
        row.label_span = cell.span;
    }
}

fn fields(columns: &[Arc<str>], cells: Results) -> Vec<Field> {
    let field = |(name, cell): (&Arc<str>, Cell)| Field {
        name: name.clone(),
        value: Value::Text(cell.text.into()),
        span: cell.span,
    };
    columns.iter().zip(cells).map(field).collect()
}

/// Returns a different name for every column, making one up where a header is missing or repeated.
fn column_names(headers: &[String], width: usize) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |index: usize| {
        let base = match headers.get(index).filter(|header| !header.is_empty()) {
            Some(header) => header.as_str(),
            None if index == 0 => "Result",
            None => "Detail",
        };
        let numbered = (2..).map(|number| format!("{base} {}", if number > 9 { number + index } else { number }));
        [base.to_owned()].into_iter().chain(numbered).find(|name| taken.insert(loose(name))).unwrap_or_default()
    };
    (0..width).map(name).collect()
}
