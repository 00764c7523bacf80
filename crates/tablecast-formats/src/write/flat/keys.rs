//! The key that each table and subtable has in the new file.

use std::collections::{HashMap, HashSet};

use tablecast::Value;
use tablecast::internal::model::{About, DEFAULT, File, Kind, RecordField, Subtable, Table};
use tablecast::internal::spelling::{caption, key_for, loose, loosely_equal};
use tablecast::internal::{Lookup, Source};

pub struct Keys<'m> {
    /// In the order of the old files, which is how `before` knows them too.
    pub tables: Vec<TableKeys<'m>>,
    /// What names mean in the old files.
    pub before: Lookup,
    /// What names will mean in the new file.
    pub after: Lookup,
    /// Whether some name that reaches a table in the old files may not do so in the new one.
    pub loses_names: bool,
}

pub struct TableKeys<'m> {
    pub table: &'m Table,
    pub key: String,
    /// The subtable that keeps the table's key. There is one if a roll on the table starts from just one subtable.
    pub main_subtable: Option<usize>,
    pub subtable_keys: Vec<String>,
    /// The position of `key` in the new file, or `None` if the table is left out.
    pub new_position: Option<usize>,
}

/// Hands out keys that differ even when compared loosely. A key that is taken gets a number.
#[derive(Default)]
struct UniqueKeys {
    taken: HashSet<String>,
    tries: HashMap<String, usize>,
}

impl UniqueKeys {
    fn claim(&mut self, wanted: String) -> String {
        let tries = self.tries.entry(loose(&wanted)).or_default();
        loop {
            *tries += 1;
            let key = if *tries == 1 { wanted.clone() } else { format!("{wanted}_{tries}") };
            if self.taken.insert(loose(&key)) {
                return key;
            }
        }
    }
}

impl<'m> Keys<'m> {
    pub fn new(files: &'m [File], fit_key: impl Fn(&str) -> String, holds_items: bool) -> Keys<'m> {
        let mut unique = UniqueKeys::default();
        // Tables choose their keys before any subtable does.
        let tables = files.iter().flat_map(|file| &file.tables);
        let mut tables: Vec<_> = tables.map(|table| TableKeys::new(table, unique.claim(fit_key(&table.key)))).collect();
        let mut new_file = File::new(Source::new("", ""));
        for keys in &mut tables {
            let stem = key_for(&keys.key[..keys.key.floor_char_boundary(200)]);
            for (position, subtable) in keys.table.subtables.iter().enumerate() {
                keys.subtable_keys.push(match keys.main_subtable == Some(position) {
                    true => keys.key.clone(),
                    false => unique.claim(key_for(&format!("{stem} {}", subtable.name))),
                });
            }
            if left_out_as(keys.table, holds_items).is_none() {
                keys.new_position = Some(new_file.tables.len());
                let others = keys.subtable_keys.iter().filter(|key| **key != keys.key);
                new_file.tables.extend([&keys.key].into_iter().chain(others).map(|key| empty_table(key)));
            }
        }
        let loses_names = tables.iter().any(TableKeys::loses_a_name);
        Keys { tables, loses_names, before: Lookup::new(files), after: Lookup::new(&[new_file]) }
    }
}

impl<'m> TableKeys<'m> {
    fn new(table: &'m Table, key: String) -> TableKeys<'m> {
        let has_one_start = matches!(table.kind, Kind::Rows) && table.sequence.len() < 2;
        let main_subtable = table.first_rolled().filter(|_| has_one_start);
        TableKeys { table, key, main_subtable, subtable_keys: Vec::new(), new_position: None }
    }

    pub fn has_named_subtables(&self) -> bool {
        self.table.subtables.iter().any(|subtable| subtable.name != DEFAULT)
    }

    fn loses_a_name(&self) -> bool {
        !loosely_equal(&self.key, &self.table.key) || self.has_named_subtables() || self.table.about.id.is_some()
    }
}

/// What kind of table this is, if the format cannot hold it. One that `holds_items` has records and name lists.
pub fn left_out_as(table: &Table, holds_items: bool) -> Option<&'static str> {
    match &table.kind {
        Kind::Controller { .. } => Some("a controller"),
        Kind::Record(fields) if holds_items && fields.iter().all(is_item) => None,
        Kind::Record(_) => Some("this record"),
        Kind::Names(_) => (!holds_items).then_some("a name list"),
        Kind::Rows if table.subtables.is_empty() => Some("a table without rows"),
        Kind::Rows | Kind::Macro(_) => None,
    }
}

/// Whether a field is a text, a number or a list of those, with no further properties.
fn is_item(field: &RecordField) -> bool {
    let is_single = |value: &Value| matches!(value, Value::Text(_) | Value::Number(_));
    let is_plain = match &field.value {
        Value::List(items) => !items.is_empty() && items.iter().all(is_single),
        single => is_single(single),
    };
    is_plain && field.count == 1 && !field.is_text && !field.name.contains([':', '：', '{', '\n'])
}

fn empty_table(key: &str) -> Table {
    let subtables = vec![Subtable { name: DEFAULT.to_owned(), ..Subtable::default() }];
    // A table answers to its title too, which in a file with headings spells its key.
    let about = About { title: Some(caption(key)), ..About::default() };
    Table { key: key.to_owned(), about, subtables, ..Table::default() }
}
