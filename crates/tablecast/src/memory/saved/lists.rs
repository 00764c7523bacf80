//! The saved form of lists, and of the notes on their tables.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::hashes::{Hash, SavedSignature};
use super::is_default;
use crate::memory::saved_cursor::{SavedCursor, SavedRow};
use crate::memory::{InlineList, ListName, ListState, Progress, TableNotes};

/// A [`ListName`], its `this` and its [`SavedCursor`], flattened into one object.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    #[serde(skip_serializing_if = "is_default")]
    pub table: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub subtable: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub text: Option<Hash>,
    #[serde(skip_serializing_if = "is_default")]
    pub occurrence: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub this: Option<String>,
    pub position: u32,
    pub count: u32,
    pub rows: Vec<Row>,
    #[serde(skip_serializing_if = "is_default")]
    pub reshuffled: bool,
}

/// See [`SavedRow`].
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Row {
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub is: Option<SavedSignature>,
    #[serde(skip_serializing_if = "is_default")]
    pub dealt: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub heard: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub last: bool,
}

/// See [`TableNotes`].
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    #[serde(skip_serializing_if = "is_default")]
    ids: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    reused: bool,
    /// Each inline list's signature and occurrence, by subtable.
    #[serde(skip_serializing_if = "is_default")]
    inline: BTreeMap<String, Vec<(SavedSignature, u32)>>,
}

impl From<&ListState> for List {
    fn from(ListState { name, this, progress }: &ListState) -> List {
        let cursor = progress.to_saved();
        let row = |row: &SavedRow| Row {
            at: row.index.map(|index| index as u32),
            is: row.signature.map(SavedSignature),
            dealt: row.dealt,
            heard: row.heard,
            last: row.is_last,
        };
        List {
            table: name.table.as_deref().map(str::to_owned),
            subtable: name.subtable.as_deref().map(str::to_owned),
            text: name.text.map(Hash),
            occurrence: name.occurrence,
            this: this.clone(),
            position: cursor.position as u32,
            count: cursor.count as u32,
            rows: cursor.rows.iter().map(row).collect(),
            reshuffled: cursor.reshuffled,
        }
    }
}

impl From<List> for ListState {
    fn from(list: List) -> ListState {
        let name = ListName {
            table: list.table.map(Arc::from),
            subtable: list.subtable.map(Arc::from),
            text: list.text.map(|hash| hash.0),
            occurrence: list.occurrence,
        };
        // No list is this long, and smaller numbers can be added without overflow where `usize` has 32 bits.
        let index = |number: u32| number.min(1 << 30) as usize;
        let row = |row: Row| SavedRow {
            index: row.at.map(index),
            signature: row.is.map(|saved| saved.0),
            dealt: row.dealt,
            heard: row.heard.min(1 << 53),
            is_last: row.last,
        };
        let mut rows: Vec<SavedRow> = list.rows.into_iter().map(row).collect();
        rows.sort_by_key(|row| row.index.unwrap_or(usize::MAX));
        let (position, count) = (index(list.position), index(list.count));
        let cursor = SavedCursor { position, count, rows, reshuffled: list.reshuffled };
        ListState { name, this: list.this, progress: Progress::Saved(cursor) }
    }
}

impl From<&TableNotes> for Table {
    fn from(notes: &TableNotes) -> Table {
        let saved = |list: &InlineList| (SavedSignature(list.signature), list.occurrence);
        let inline =
            notes.inline_lists.iter().map(|(name, lists)| (name.to_string(), lists.iter().map(saved).collect()));
        Table { ids: notes.ids.clone(), reused: notes.is_key_reused, inline: inline.collect() }
    }
}

impl From<Table> for TableNotes {
    fn from(table: Table) -> TableNotes {
        let list = |(SavedSignature(signature), occurrence)| InlineList { signature, occurrence };
        let inline = table.inline.into_iter().map(|(name, lists)| (name.into(), lists.into_iter().map(list).collect()));
        TableNotes { ids: table.ids, is_key_reused: table.reused, inline_lists: inline.collect() }
    }
}
