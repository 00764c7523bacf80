//! Carries a roller's state over when its tables have been edited.
//!
//! [`take_notes`] describes the tables that have state, and goes into the save. [`carry_over`] compares those notes with
//! the tables that are loaded later, and moves state to renamed tables and edited inline lists. Each list finds its own
//! rows again on its next draw, so a table that is only half typed when it is reloaded loses nothing.

mod inline_lists;
mod renamed_tables;
mod stale;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use renamed_tables::TableIndex;
pub use renamed_tables::move_state;
pub use stale::find_stale_state;

use crate::memory::{ListName, Memory, Notes};
use crate::program::Program;

/// Returns the notes on every table that has state. Those on a table that is not loaded stay as they were.
pub fn take_notes(memory: &Memory, program: &Program) -> Notes {
    let keys = lists_by_key(memory);
    let index = TableIndex::new(program, !keys.is_empty());
    let mut all_notes = Notes::new();
    for (key, lists) in keys {
        let mut notes = memory.notes.get(&key).cloned().unwrap_or_default();
        if let Some(table) = index.with_key(&key) {
            index.describe(table, &mut notes);
            inline_lists::describe(program, table, &lists, &mut notes);
        }
        all_notes.insert(key, notes);
    }
    all_notes
}

/// Moves state to the tables and inline lists that it now belongs to.
pub fn carry_over(memory: &mut Memory, program: &Program) {
    let keys = lists_by_key(memory);
    let index = TableIndex::new(program, !keys.is_empty());
    renamed_tables::carry_over(memory, &index, keys.into_keys());
    inline_lists::carry_over(memory, &index);
}

/// Returns the key of each table that has lists or records in the state, with the names of its lists.
fn lists_by_key(memory: &Memory) -> BTreeMap<Arc<str>, BTreeSet<ListName>> {
    let mut keys: BTreeMap<Arc<str>, BTreeSet<ListName>> = BTreeMap::new();
    for name in memory.list_names() {
        if let Some(key) = &name.table {
            keys.entry(Arc::clone(key)).or_default().insert(name.clone());
        }
    }
    for (_, record) in memory.all_records() {
        keys.entry(record.key.as_str().into()).or_default();
    }
    keys
}
