//! What a roller remembers beside its generator: lists' places, kept text and records.

mod cursor;
mod landmarks;
mod odds_support;
mod saved;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::{Arc, OnceLock};

pub use cursor::{Cursor, ListRows};
use cursor::{Move, SavedCursor};
use landmarks::Landmarks;
pub use saved::{restore, save};

use crate::diagnostic::Error;
use crate::model::Mode;
use crate::random::{UrnChooser, fingerprint};
use crate::spelling::loosely_equal;
use crate::value::Value;

/// What a list is known by. It holds no position in a file, so that it survives edits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListName {
    pub table: Option<Arc<str>>,
    pub subtable: Option<Arc<str>>,
    /// For an inline list, the fingerprint of its own text, or of the loose text that it is in.
    pub text: Option<u64>,
    pub occurrence: u32,
}

impl ListName {
    fn fingerprint(&self) -> u64 {
        let name = |part: &'_ Option<Arc<str>>| part.as_deref().unwrap_or_default().to_owned();
        let inline = self.text.map(|text| format!("{text}/{}", self.occurrence)).unwrap_or_default();
        fingerprint([name(&self.table).as_str(), &name(&self.subtable), &inline])
    }
}

/// A list that remembers, as compiled.
pub struct List {
    pub name: ListName,
    pub mode: Mode,
    /// An inline list's, made on the first draw.
    pub shape: OnceLock<Arc<ListRows>>,
    key: u64,
}

impl List {
    pub fn new(name: ListName, mode: Mode) -> List {
        List { key: name.fingerprint(), name, mode, shape: OnceLock::new() }
    }
}

/// Fingerprints of a list's name and of its `this`, so that finding it allocates nothing.
type ListKey = (u64, u64);

#[derive(Clone, Debug)]
struct ListState {
    name: ListName,
    this: Option<String>,
    progress: Progress,
}

#[derive(Clone, Debug)]
enum Progress {
    /// By rows' ids, as saved: it fits whatever the rows have become.
    Saved(SavedCursor),
    /// By rows' positions in the loaded table.
    Live(Cursor),
}

impl Progress {
    fn to_saved(&self) -> SavedCursor {
        match self {
            Progress::Saved(mark) => mark.clone(),
            Progress::Live(cursor) => cursor.to_saved(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct StoredRecord {
    /// The key of the table that made it.
    pub key: String,
    pub fields: Vec<(String, Value)>,
    /// By field, the earlier fields that it read when it was last expanded.
    pub reads: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug, Default)]
pub struct Memory {
    lists: BTreeMap<ListKey, ListState>,
    pub kept: BTreeMap<String, String>,
    pub records: BTreeMap<String, StoredRecord>,
    /// The last number given to a record, by the start of its name.
    pub made: BTreeMap<String, u64>,
    /// How to take back the result under way.
    journal: Vec<Undo>,
}

#[derive(Clone, Debug)]
enum Undo {
    Started(ListKey),
    Moved(ListKey, Move),
    Kept(String),
}

impl Memory {
    /// Draws a list's next row, leaving out those in `except`, which is in rising order.
    pub fn draw(
        &mut self,
        list: &List,
        shape: &Arc<ListRows>,
        this: Option<&str>,
        except: &[usize],
        chooser: &mut impl UrnChooser,
    ) -> Result<Option<usize>, Error> {
        let key = (list.key, fingerprint(this));
        let position = match self.lists.entry(key) {
            Entry::Occupied(position) => position.into_mut(),
            Entry::Vacant(place) => {
                self.journal.push(Undo::Started(key));
                let progress = Progress::Saved(SavedCursor::default());
                place.insert(ListState { name: list.name.clone(), this: this.map(str::to_owned), progress })
            }
        };
        if let Progress::Saved(mark) = &position.progress {
            position.progress = Progress::Live(Cursor::new(shape, list.mode, mark));
        }
        let Progress::Live(cursor) = &mut position.progress else { return Ok(None) };
        let mut undo = cursor.before_move();
        let row = cursor.draw(except, chooser, &mut undo);
        self.journal.push(Undo::Moved(key, undo));
        row
    }

    pub fn has_started(&self, list: &List) -> bool {
        self.lists.contains_key(&(list.key, fingerprint(None)))
    }

    pub fn keep(&mut self, name: &str, text: &str) {
        if let Entry::Vacant(place) = self.kept.entry(name.to_owned()) {
            self.journal.push(Undo::Kept(place.key().clone()));
            place.insert(text.to_owned());
        }
    }

    /// Makes the changes since the last commit final.
    #[inline]
    pub fn commit(&mut self) {
        if !self.journal.is_empty() {
            self.journal.clear();
        }
    }

    /// Takes back the changes since the last commit.
    pub fn roll_back(&mut self) {
        while let Some(undo) = self.journal.pop() {
            match undo {
                Undo::Started(key) => drop(self.lists.remove(&key)),
                Undo::Kept(name) => drop(self.kept.remove(&name)),
                Undo::Moved(key, undo) => {
                    if let Some(ListState { progress: Progress::Live(cursor), .. }) = self.lists.get_mut(&key) {
                        cursor.take_back(undo);
                    }
                }
            }
        }
    }

    /// Lets go of the loaded tables' rows, so that lists find their places again among other rows.
    pub fn release_rows(&mut self) {
        self.lists.values_mut().for_each(|position| position.progress = Progress::Saved(position.progress.to_saved()));
    }

    /// How many draws are left in a list's pass, and how many a whole pass has.
    pub fn cards(&self, list: &List, shape: &Arc<ListRows>) -> Option<(u64, u64)> {
        let mark = self.lists.get(&(list.key, fingerprint(None))).map(|position| position.progress.to_saved());
        let (left, all) = Cursor::new(shape, list.mode, &mark.unwrap_or_default()).cards()?;
        Some((left.try_into().unwrap_or(u64::MAX), all.try_into().unwrap_or(u64::MAX)))
    }

    /// Forgets the lists of a `KEY` or `KEY:SUBTABLE`, and the kept text or record of that name.
    pub fn forget(&mut self, name: &str) -> bool {
        let fits = |part: &Option<Arc<str>>, wanted| part.as_deref().is_some_and(|part| loosely_equal(part, wanted));
        let is_named = |list: &ListName| {
            fits(&list.table, name)
                || name
                    .rsplit_once(':')
                    .is_some_and(|(key, subtable)| fits(&list.table, key) && fits(&list.subtable, subtable))
        };
        let lists = self.lists.len();
        self.lists.retain(|_, position| !is_named(&position.name) && position.this.as_deref() != Some(name));
        (self.lists.len() < lists) | self.kept.remove(name).is_some() | self.records.remove(name).is_some()
    }
}
