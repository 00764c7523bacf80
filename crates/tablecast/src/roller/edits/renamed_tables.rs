//! Finds the table that a saved key stands for, after tables have been renamed.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::memory::{ListName, Memory, TableNotes};
use crate::program::{Program, Table, TableId};
use crate::spelling::loose;

/// The loaded tables, by each name that saved state may know them by.
pub struct TableIndex<'a> {
    pub program: &'a Program,
    by_key: HashMap<&'a str, TableId>,
    by_id: Names,
    by_former_key: Names,
    by_loose_key: Names,
}

/// For each name, the table that has it, or `None` if several have it.
#[derive(Default)]
struct Names(HashMap<String, Option<TableId>>);

impl Names {
    fn add(&mut self, name: String, table: TableId) {
        self.0.entry(name).and_modify(|only| *only = only.filter(|&only| only == table)).or_insert(Some(table));
    }

    fn get(&self, name: &str) -> Option<TableId> {
        *self.0.get(name)?
    }
}

impl<'a> TableIndex<'a> {
    /// Most rollers have no state to carry over, so the index is left empty unless it `is_needed`.
    pub fn new(program: &'a Program, is_needed: bool) -> TableIndex<'a> {
        let (by_key, by_id, by_former_key, by_loose_key) = Default::default();
        let mut index = TableIndex { program, by_key, by_id, by_former_key, by_loose_key };
        for (id, table) in program.tables.listed().filter(|_| is_needed) {
            // Of two tables with one key, the first is used.
            if *index.by_key.entry(&table.key).or_insert(id) == id {
                ids_of(table).for_each(|name| index.by_id.add(name, id));
                let former_keys = table.former_keys.iter().map(String::as_str).chain(table.released_key.as_deref());
                former_keys.for_each(|key| index.by_former_key.add(loose(key), id));
                index.by_loose_key.add(loose(&table.key), id);
            }
        }
        index
    }

    pub fn with_key(&self, key: &str) -> Option<TableId> {
        self.by_key.get(key).copied()
    }

    /// Notes what will identify a table if its key changes.
    pub fn describe(&self, id: TableId, notes: &mut TableNotes) {
        let table = &self.program.tables[id];
        notes.ids = ids_of(table).filter(|name| self.by_id.get(name) == Some(id)).collect();
        notes.is_key_reused = self.by_former_key.get(&loose(&table.key)).is_some_and(|other| other != id);
    }

    /// Returns the table that state saved under this key belongs to.
    fn owner(&self, key: &str, notes: &TableNotes) -> Option<TableId> {
        let by_id = notes.ids.iter().find_map(|id| self.by_id.get(id));
        let by_former_key = self.by_former_key.get(&loose(key)).filter(|_| !notes.is_key_reused);
        by_former_key.or(by_id).or(self.with_key(key)).or(self.by_loose_key.get(&loose(key)))
    }
}

/// Returns a table's `id`. A derived key is lengthened when another table collides with it, so a table with such a key
/// is also known by its file and its short key.
fn ids_of(table: &Table) -> impl Iterator<Item = String> {
    let in_file = table.derived.as_ref().map(|_| format!("{}/{}", table.place.source.stem(), table.short_key));
    table.about.id.clone().into_iter().chain(in_file)
}

/// Moves the state under each of these keys to the table that owns it now.
pub fn carry_over(memory: &mut Memory, index: &TableIndex, keys: impl Iterator<Item = Arc<str>>) {
    let no_notes = TableNotes::default();
    let owners = keys.filter_map(|key| {
        let owner = index.owner(&key, memory.notes.get(&key).unwrap_or(&no_notes))?;
        Some((key, Arc::clone(&index.program.tables[owner].key)))
    });
    let (unchanged, renamed): (BTreeMap<_, _>, BTreeMap<_, _>) = owners.partition(|(old, new)| old == new);
    move_state(memory, renamed, unchanged.into_keys().collect());
}

/// Moves state from each old key to the new one. `taken` has the keys that have state of their own.
pub fn move_state(memory: &mut Memory, mut renamed: BTreeMap<Arc<str>, Arc<str>>, mut taken: BTreeSet<Arc<str>>) {
    if !renamed.is_empty() {
        memory.for_each_record(|record| {
            renamed.get(record.key.as_str()).into_iter().for_each(|key| record.key = key.to_string())
        });
    }
    // A table that has state under its new key keeps that. The older state stays where it is, and `check` reports it.
    renamed.retain(|_, new| taken.insert(Arc::clone(new)));
    if renamed.is_empty() {
        return;
    }
    let notes = renamed.iter().map(|(old, new)| (Arc::clone(new), memory.notes.remove(old).unwrap_or_default()));
    let notes: Vec<_> = notes.collect();
    memory.notes.extend(notes);
    memory.rename_lists(|name| {
        let key = renamed.get(name.table.as_ref()?)?;
        Some(ListName { table: Some(Arc::clone(key)), ..name.clone() })
    });
}
