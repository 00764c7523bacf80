//! Finding the rows that have a value in a column, without going through them all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use smol_str::{SmolStr, ToSmolStr};

use super::{Column, Content, Row, Subtable};
use crate::model::Range;
use crate::value::{ExprValue, Number};

/// What a name in a filter can refer to in a row.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum RowName {
    Column(Column),
    Id,
}

impl Subtable {
    pub fn row_name(&self, name: &str) -> Option<RowName> {
        let column = self.columns.find(name).map(Column::Field).or_else(|| Column::own(name));
        column.map(RowName::Column).or((name == "id").then_some(RowName::Id))
    }
}

impl Row {
    /// Returns a cell as it is written, with its directives unexpanded. One that the row lacks is empty text.
    pub fn cell(&self, name: RowName) -> ExprValue {
        let RowName::Column(column) = name else { return self.id().unwrap_or_default().into() };
        match self.text_in(column) {
            Some(text) => text.as_plain().map_or_else(|| ExprValue::Text(text.to_smolstr()), ExprValue::from),
            None => self.data_in(column).map_or(ExprValue::EMPTY, ExprValue::from),
        }
    }
}

/// Returns the range that a cell such as `3-5` or `10+` spells. A single number is not a range here.
pub fn range_in(cell: &ExprValue) -> Option<Range> {
    let ExprValue::Text(text) = cell else { return None };
    let may_be_range = text.contains(char::is_numeric) && Number::parse(text).is_none();
    may_be_range.then(|| Range::parse(text)).flatten()
}

/// The rows by their value in one column.
#[derive(Default)]
pub struct ColumnIndex {
    /// By [`ExprValue::folded_key`], in ascending order. A cell that is a list is under each of its items.
    by_value: HashMap<SmolStr, Vec<usize>>,
    /// The cells that are ranges, by their low ends: the range, its row, and the highest end of any range so far.
    ranges: Vec<(Range, usize, i64)>,
}

/// The indexes of a subtable's columns, each built on first use.
#[derive(Default)]
pub struct ColumnIndexes(Mutex<HashMap<RowName, Arc<ColumnIndex>>>);

impl Content {
    pub fn index(&self, column: RowName) -> Arc<ColumnIndex> {
        let mut indexes = self.indexes.0.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(indexes.entry(column).or_insert_with(|| Arc::new(ColumnIndex::new(&self.rows, column))))
    }
}

impl ColumnIndex {
    fn new(rows: &[Row], column: RowName) -> ColumnIndex {
        let mut index = ColumnIndex::default();
        for (row, cell) in rows.iter().map(|row| row.cell(column)).enumerate() {
            let items = if let ExprValue::List(items) = &cell { &items[..] } else { std::slice::from_ref(&cell) };
            for item in items {
                index.by_value.entry(item.folded_key()).or_default().push(row);
                index.ranges.extend(range_in(item).map(|range| (range, row, range.high)));
            }
        }
        index.ranges.sort_by_key(|(range, ..)| range.low);
        for at in 1..index.ranges.len() {
            index.ranges[at].2 = index.ranges[at].2.max(index.ranges[at - 1].2);
        }
        index
    }

    /// Returns the rows whose cell may equal a text or a number, in ascending order.
    pub fn rows_with(&self, value: &ExprValue) -> Vec<usize> {
        let mut rows = self.by_value.get(&value.folded_key()).cloned().unwrap_or_default();
        if let Some(number) = value.as_number().filter(|_| !self.ranges.is_empty()) {
            let started = &self.ranges[..self.ranges.partition_point(|(range, ..)| Number::Whole(range.low) <= number)];
            let reaching = started.iter().rev().take_while(|(.., highest)| Number::Whole(*highest) >= number);
            rows.extend(reaching.map(|(_, row, _)| row));
            rows.sort_unstable();
        }
        rows.dedup();
        rows
    }

    pub fn has(&self, value: &ExprValue) -> bool {
        self.by_value.contains_key(&value.folded_key())
    }
}
