//! A record that has been made. Its fields may hold other records.

use std::fmt::Write;
use std::sync::Arc;

use smol_str::SmolStr;

use super::{ExprValue, Value};
use crate::spelling::{end_caption, position};

#[derive(Clone, Debug, Default)]
pub struct StoredRecord {
    /// The key of the table that made it.
    pub key: String,
    pub fields: Vec<StoredField>,
    /// The values that the caller gave for its inputs, which hold again when a field is rolled again.
    pub inputs: Vec<(String, ExprValue)>,
}

#[derive(Clone, Debug)]
pub struct StoredField {
    pub name: Arc<str>,
    pub caption: SmolStr,
    pub value: ExprValue,
    /// The earlier fields that it read when it was last rolled. When one of those changes, it is rolled again.
    pub reads: Vec<Arc<str>>,
    pub is_locked: bool,
}

impl StoredRecord {
    pub fn position(&self, field: &str) -> Option<usize> {
        position(field, self.fields.iter().map(|field| &*field.name))
    }

    pub fn to_values(&self) -> Vec<(String, Value)> {
        self.fields.iter().map(|field| (field.name.to_string(), field.value.to_value())).collect()
    }

    /// Returns the path of each locked field at any depth, such as `shops.2.keeper`.
    pub fn locked_paths(&self) -> Vec<String> {
        let mut paths = Vec::new();
        for field in &self.fields {
            paths.extend(field.is_locked.then(|| field.name.to_string()));
            for (start, record) in field.value.records_under(&field.name) {
                paths.extend(record.locked_paths().iter().map(|path| format!("{start}.{path}")));
            }
        }
        paths
    }

    pub fn set_all_locks(&mut self, is_locked: bool) {
        self.for_each_record(&mut |record| record.fields.iter_mut().for_each(|field| field.is_locked = is_locked));
    }

    /// Calls `change` on this record, and on every record inside it.
    pub fn for_each_record(&mut self, change: &mut impl FnMut(&mut StoredRecord)) {
        change(self);
        self.fields.iter_mut().for_each(|field| field.value.for_each_record(change));
    }
}

impl ExprValue {
    /// Returns the record that it is, or the records in the list that it is, each with its number from 1.
    pub fn records(&self) -> impl Iterator<Item = (Option<usize>, &Arc<StoredRecord>)> {
        let (items, is_list) = match self {
            ExprValue::List(items) => (&items[..], true),
            single => (std::slice::from_ref(single), false),
        };
        (1..).zip(items).filter_map(move |(number, item)| match item {
            ExprValue::Record(record) => Some((is_list.then_some(number), record)),
            _ => None,
        })
    }

    /// Returns its [`records`](ExprValue::records) with their paths, given its own.
    pub fn records_under(&self, path: &str) -> Vec<(String, &StoredRecord)> {
        let path = |number: Option<usize>| number.map_or_else(|| path.to_owned(), |number| format!("{path}.{number}"));
        self.records().map(|(number, record)| (path(number), &**record)).collect()
    }

    /// See [`StoredRecord::for_each_record`].
    pub fn for_each_record(&mut self, change: &mut impl FnMut(&mut StoredRecord)) {
        match self {
            ExprValue::Record(record) => Arc::make_mut(record).for_each_record(change),
            ExprValue::List(items) => Arc::make_mut(items).iter_mut().for_each(|item| item.for_each_record(change)),
            _ => {}
        }
    }

    /// Appends it as the value of a field. Records go on indented lines of their own, numbered as their paths are.
    pub fn write_as_field(&self, indent: usize, out: &mut String) {
        let records: Vec<_> = self.records().collect();
        if records.is_empty() || matches!(self, ExprValue::List(items) if items.len() > records.len()) {
            let _ = write!(out, "{self:#}");
            return;
        }
        out.truncate(out.trim_end_matches(' ').len());
        for (number, record) in records {
            let mut marker = number.map(|number| format!("{number}. ")).unwrap_or_default();
            let width = indent + 2 + marker.len();
            for field in &record.fields {
                let _ = write!(out, "\n{:>width$}{}", std::mem::take(&mut marker), field.caption);
                end_caption(out);
                field.value.write_as_field(width, out);
            }
        }
    }
}
