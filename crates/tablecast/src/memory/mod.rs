//! The state that a roller keeps between results, apart from its random generator: each list's position, the text
//! stored by `keep`, and records.
//!
//! Changes to lists and kept text are recorded in a journal, so that a failed roll can be undone.

mod cursor;
mod landmarks;
mod odds_support;
mod saved;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, OnceLock};

pub use cursor::{Cursor, ListRows};
use cursor::{DrawUndo, SavedCursor};
use landmarks::Landmarks;
pub use saved::{restore, save};

use crate::diagnostic::Error;
use crate::model::Mode;
use crate::random::{UrnChooser, fingerprint};
use crate::spelling::loosely_equal;
use crate::value::Value;

/// Identifies a list in saved state. It contains no position in a file, so it survives edits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListName {
    pub table: Option<Arc<str>>,
    pub subtable: Option<Arc<str>>,
    /// For an inline list, the fingerprint of its own text. If the list is in no table, as in a text given to `say`, it
    /// is the fingerprint of that whole text.
    pub text: Option<u64>,
    /// Tells apart inline lists that have the same `text`, counting from 0 in written order.
    pub occurrence: u32,
}

impl ListName {
    fn fingerprint(&self) -> u64 {
        let name = |part: &'_ Option<Arc<str>>| part.as_deref().unwrap_or_default().to_owned();
        let inline = self.text.map(|text| format!("{text}/{}", self.occurrence)).unwrap_or_default();
        fingerprint([name(&self.table).as_str(), &name(&self.subtable), &inline])
    }
}

/// A compiled list that remembers its position between draws: an inline list, or a subtable with a mode.
pub struct List {
    pub name: ListName,
    pub mode: Mode,
    /// An inline list's rows, created on the first draw.
    pub inline_rows: OnceLock<Arc<ListRows>>,
    /// The fingerprint of `name`.
    key: u64,
}

impl List {
    pub fn new(name: ListName, mode: Mode) -> List {
        List { key: name.fingerprint(), name, mode, inline_rows: OnceLock::new() }
    }
}

/// The fingerprints of a list's name and of its `this`. Keying by fingerprints means that a lookup allocates nothing.
type ListKey = (u64, u64);

/// The position of one list for one `this`.
#[derive(Clone, Debug)]
struct ListState {
    name: ListName,
    this: Option<String>,
    progress: Progress,
}

#[derive(Clone, Debug)]
enum Progress {
    /// Refers to rows by id, as saved state does, so it stays valid however the rows are edited.
    Saved(SavedCursor),
    /// Refers to rows by their index in the loaded table.
    Live(Cursor),
}

impl Progress {
    fn to_saved(&self) -> SavedCursor {
        match self {
            Progress::Saved(saved) => saved.clone(),
            Progress::Live(cursor) => cursor.to_saved(),
        }
    }
}

/// A record that has been made.
#[derive(Clone, Debug, Default)]
pub struct StoredRecord {
    /// The key of the table that made it.
    pub key: String,
    pub fields: Vec<(String, Value)>,
    /// For each field, the earlier fields that it read when it was last expanded. Rerolling one of those rerolls this
    /// field too.
    pub reads: BTreeMap<String, Vec<String>>,
}

/// A roller's lists, kept text and records.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    lists: BTreeMap<ListKey, ListState>,
    /// The text stored by `keep`, by name.
    pub kept: BTreeMap<String, String>,
    pub records: BTreeMap<String, StoredRecord>,
    /// The last number used in a record's name, by the name's prefix. After `alien3`, the entry for `alien` is 3.
    pub last_record_numbers: BTreeMap<String, u64>,
    /// The changes made by the current result, oldest first.
    journal: Vec<Undo>,
}

/// A journal entry: one change, with what is needed to undo it.
#[derive(Clone, Debug)]
enum Undo {
    /// A list was used for the first time.
    Started(ListKey),
    /// A list was drawn from.
    Moved(ListKey, DrawUndo),
    /// Text was kept under this name.
    Kept(String),
}

impl Memory {
    /// Draws a list's next row. Each `this` has its own position. `except` lists rows that must not be drawn, in
    /// ascending order.
    pub fn draw(
        &mut self,
        list: &List,
        rows: &Arc<ListRows>,
        this: Option<&str>,
        except: &[usize],
        chooser: &mut impl UrnChooser,
    ) -> Result<Option<usize>, Error> {
        let key = (list.key, fingerprint(this));
        let state = match self.lists.entry(key) {
            Entry::Occupied(state) => state.into_mut(),
            Entry::Vacant(entry) => {
                self.journal.push(Undo::Started(key));
                let progress = Progress::Saved(SavedCursor::default());
                entry.insert(ListState { name: list.name.clone(), this: this.map(str::to_owned), progress })
            }
        };
        if let Progress::Saved(saved) = &state.progress {
            state.progress = Progress::Live(Cursor::new(rows, list.mode, saved));
        }
        let Progress::Live(cursor) = &mut state.progress else { return Ok(None) };
        let mut undo = cursor.start_undo();
        let row = cursor.draw(except, chooser, &mut undo);
        self.journal.push(Undo::Moved(key, undo));
        row
    }

    /// Whether a list has been drawn from with no `this`, which is how a table's list is always drawn.
    pub fn has_started(&self, list: &List) -> bool {
        self.lists.contains_key(&(list.key, fingerprint(None)))
    }

    /// Stores text under a name, unless that name already has some.
    pub fn keep(&mut self, name: &str, text: &str) {
        if let Entry::Vacant(entry) = self.kept.entry(name.to_owned()) {
            self.journal.push(Undo::Kept(entry.key().clone()));
            entry.insert(text.to_owned());
        }
    }

    /// Makes the changes since the last commit final.
    #[inline]
    pub fn commit(&mut self) {
        if !self.journal.is_empty() {
            self.journal.clear();
        }
    }

    /// Undoes the changes since the last commit.
    pub fn roll_back(&mut self) {
        while let Some(undo) = self.journal.pop() {
            match undo {
                Undo::Started(key) => drop(self.lists.remove(&key)),
                Undo::Kept(name) => drop(self.kept.remove(&name)),
                Undo::Moved(key, undo) => {
                    if let Some(ListState { progress: Progress::Live(cursor), .. }) = self.lists.get_mut(&key) {
                        cursor.undo_draw(undo);
                    }
                }
            }
        }
    }

    /// Converts every list's position to its saved form. Call this when the tables are replaced, so that each list
    /// finds its position among the new rows on its next draw.
    pub fn release_rows(&mut self) {
        self.lists.values_mut().for_each(|state| state.progress = Progress::Saved(state.progress.to_saved()));
    }

    /// Returns how many draws remain in a list's current pass, and how many a full pass has.
    pub fn cards(&self, list: &List, rows: &Arc<ListRows>) -> Option<(u64, u64)> {
        let saved = self.lists.get(&(list.key, fingerprint(None))).map(|state| state.progress.to_saved());
        let (left, all) = Cursor::new(rows, list.mode, &saved.unwrap_or_default()).cards()?;
        Some((left.try_into().unwrap_or(u64::MAX), all.try_into().unwrap_or(u64::MAX)))
    }

    /// Forgets the lists of a `KEY` or `KEY:SUBTABLE`, the lists whose `this` is `name`, and the kept text or record of
    /// that name. Returns whether anything was forgotten.
    pub fn forget(&mut self, name: &str) -> bool {
        let part_matches =
            |part: &Option<Arc<str>>, wanted| part.as_deref().is_some_and(|part| loosely_equal(part, wanted));
        let is_named = |list: &ListName| {
            part_matches(&list.table, name)
                || name.rsplit_once(':').is_some_and(|(key, subtable)| {
                    part_matches(&list.table, key) && part_matches(&list.subtable, subtable)
                })
        };
        let count_before = self.lists.len();
        self.lists.retain(|_, state| !is_named(&state.name) && state.this.as_deref() != Some(name));
        (self.lists.len() < count_before) | self.kept.remove(name).is_some() | self.records.remove(name).is_some()
    }
}
