//! The state that a roller keeps between results, apart from its random generator: each list's position, the values
//! stored by `keep` and `store`, and records.
//!
//! Changes to lists and kept text are recorded in a journal, so that a failed roll can be undone.

mod cursor;
mod loose_texts;
mod matching;
mod odds_support;
mod saved;
mod saved_cursor;
mod signature;
mod table_notes;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, OnceLock};

use cursor::DrawUndo;
pub use cursor::{Candidate, Cursor, ListRows, Pick};
use loose_texts::LooseTexts;
pub use matching::Matcher;
pub use saved::{restore, save};
use saved_cursor::SavedCursor;
pub use signature::{Signature, Sketch};
pub use table_notes::{InlineList, Notes, TableNotes};

use crate::diagnostic::Error;
use crate::model::Mode;
use crate::random::{UrnChooser, fingerprint};
use crate::spelling::loosely_equal;
use crate::value::{ExprValue, StoredRecord};

/// Identifies a list in saved state. It contains no position in a file, so it survives edits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ListName {
    pub table: Option<Arc<str>>,
    pub subtable: Option<Arc<str>>,
    /// For an inline list, the fingerprint of its own text. If the list is in no table, as in a text given to `say`, it
    /// is the fingerprint of that whole text.
    pub text: Option<u64>,
    /// Tells apart inline lists that have the same `text`, counting from 0 in written order. A subtable's own list is 0,
    /// the history of its `$once` rows is 1, and its [history](List::history) of filtered draws is 2.
    pub occurrence: u32,
}

impl ListName {
    /// For a list in a text that is in no table, returns the fingerprint of that text.
    fn loose_text(&self) -> Option<u64> {
        self.text.filter(|_| self.table.is_none() || self.subtable.is_none())
    }

    fn fingerprint(&self) -> u64 {
        let name = |part: &'_ Option<Arc<str>>| part.as_deref().unwrap_or_default().to_owned();
        let inline = match (self.text, self.occurrence) {
            (Some(text), occurrence) => format!("{text}/{occurrence}"),
            (None, 0) => String::new(),
            (None, occurrence) => format!("/{occurrence}"),
        };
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

    /// A `cyclic` or `stopping` list has one position, but each filter needs its own. So filtered draws are noted in
    /// this other list, whose mode remembers when each row was last drawn.
    pub fn history(&self) -> Option<List> {
        let name = || ListName { occurrence: 2, ..self.name.clone() };
        matches!(self.mode, Mode::Cyclic | Mode::Stopping).then(|| List::new(name(), Mode::Best))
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
    /// Refers to rows by their signatures, as saved state does, so it stays valid however the rows are edited.
    Saved(SavedCursor),
    /// Refers to rows by their index in the loaded table.
    Live(Cursor),
}

impl ListState {
    fn key(&self) -> ListKey {
        (self.name.fingerprint(), fingerprint(self.this.as_deref()))
    }
}

impl Progress {
    fn to_saved(&self) -> SavedCursor {
        match self {
            Progress::Saved(saved) => saved.clone(),
            Progress::Live(cursor) => cursor.to_saved(),
        }
    }
}

/// A roller's lists, kept text and records.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    lists: BTreeMap<ListKey, ListState>,
    /// What `keep` and `store` have stored, by name.
    pub kept: BTreeMap<String, ExprValue>,
    pub records: BTreeMap<String, StoredRecord>,
    /// The last number used in a record's name, by the name's prefix. After `alien3`, the entry for `alien` is 3.
    pub last_record_numbers: BTreeMap<String, u64>,
    /// The tables as they were when this state was saved, or when the library was last replaced.
    pub notes: Notes,
    loose_texts: LooseTexts,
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
    /// A value was stored under this name, in place of this one.
    Kept(String, Option<ExprValue>),
}

/// The lists that [`Memory::set_lists_aside`] took away.
pub struct ListsAside {
    lists: BTreeMap<ListKey, ListState>,
    journal_length: usize,
    pending_texts: usize,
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
        self.move_cursor(list, rows, this, |cursor, undo| cursor.draw(except, chooser, undo))
    }

    /// Draws the next row of a table's list among those that can come up now.
    pub fn draw_among(
        &mut self,
        list: &List,
        rows: &Arc<ListRows>,
        candidates: &[Candidate],
        filtered: Option<&[usize]>,
        pick: &mut Pick,
    ) -> Result<Option<usize>, Error> {
        self.move_cursor(list, rows, None, |cursor, undo| cursor.draw_among(candidates, filtered, pick, undo))
    }

    #[inline]
    fn move_cursor(
        &mut self,
        list: &List,
        rows: &Arc<ListRows>,
        this: Option<&str>,
        draw: impl FnOnce(&mut Cursor, &mut DrawUndo) -> Result<Option<usize>, Error>,
    ) -> Result<Option<usize>, Error> {
        let key = (list.key, fingerprint(this));
        let cursor = self.live_cursor(key, list, rows, this);
        let mut undo = cursor.start_undo();
        let row = draw(cursor, &mut undo);
        self.journal.push(Undo::Moved(key, undo));
        self.loose_texts.pending.extend(list.name.loose_text());
        row
    }

    /// Returns the position of a table's list, and starts the list if it has none.
    pub fn started_cursor(&mut self, list: &List, rows: &Arc<ListRows>) -> &Cursor {
        self.live_cursor((list.key, fingerprint(None)), list, rows, None)
    }

    #[inline]
    fn live_cursor(&mut self, key: ListKey, list: &List, rows: &Arc<ListRows>, this: Option<&str>) -> &mut Cursor {
        let state = self.lists.entry(key).or_insert_with(|| {
            self.journal.push(Undo::Started(key));
            let progress = Progress::Saved(SavedCursor::default());
            ListState { name: list.name.clone(), this: this.map(str::to_owned), progress }
        });
        if let Progress::Saved(saved) = &state.progress {
            state.progress = Progress::Live(Cursor::new(rows, list.mode, saved));
        }
        match &mut state.progress {
            Progress::Live(cursor) => cursor,
            Progress::Saved(_) => unreachable!("it was just made live"),
        }
    }

    /// Makes every list start from its beginning, until [`bring_lists_back`](Memory::bring_lists_back).
    pub fn set_lists_aside(&mut self) -> ListsAside {
        let (journal_length, pending_texts) = (self.journal.len(), self.loose_texts.pending.len());
        ListsAside { lists: std::mem::take(&mut self.lists), journal_length, pending_texts }
    }

    /// Forgets the draws since the lists were set aside. Values that were stored meanwhile stay.
    pub fn bring_lists_back(&mut self, aside: ListsAside) {
        self.lists = aside.lists;
        self.loose_texts.pending.truncate(aside.pending_texts);
        let later = self.journal.split_off(aside.journal_length);
        self.journal.extend(later.into_iter().filter(|undo| matches!(undo, Undo::Kept(..))));
    }

    /// Whether a list has been drawn from with no `this`, which is how a table's list is always drawn.
    pub fn has_started(&self, list: &List) -> bool {
        self.lists.contains_key(&(list.key, fingerprint(None)))
    }

    /// Stores text under a name, unless that name already has a value.
    pub fn keep(&mut self, name: &str, text: &str) {
        if !self.kept.contains_key(name) {
            self.store(name, text.into());
        }
    }

    pub fn store(&mut self, name: &str, value: ExprValue) {
        let before = self.kept.insert(name.to_owned(), value);
        self.journal.push(Undo::Kept(name.to_owned(), before));
    }

    /// Returns the record that was made or stored under a name.
    pub fn record(&self, name: &str) -> Option<&StoredRecord> {
        match self.kept.get(name) {
            Some(ExprValue::Record(record)) if !self.records.contains_key(name) => Some(record),
            _ => self.records.get(name),
        }
    }

    /// Replaces the record that [`record`](Memory::record) returns, or adds one.
    pub fn put_record(&mut self, name: &str, record: StoredRecord) {
        match self.kept.get_mut(name) {
            Some(ExprValue::Record(stored)) if !self.records.contains_key(name) => *stored = Arc::new(record),
            _ => drop(self.records.insert(name.to_owned(), record)),
        }
    }

    /// Returns every record at any depth, with its path.
    pub fn all_records(&self) -> Vec<(String, &StoredRecord)> {
        let stored = self.kept.iter().flat_map(|(name, value)| value.records_under(name));
        let mut all: Vec<_> = self.records.iter().map(|(name, record)| (name.clone(), record)).chain(stored).collect();
        let mut searched = 0;
        while let Some((path, record)) = all.get(searched).cloned() {
            all.extend(
                record.fields.iter().flat_map(|field| field.value.records_under(&format!("{path}.{}", field.name))),
            );
            searched += 1;
        }
        all
    }

    /// Calls `change` on every record at any depth.
    pub fn for_each_record(&mut self, mut change: impl FnMut(&mut StoredRecord)) {
        self.records.values_mut().for_each(|record| record.for_each_record(&mut change));
        self.kept.values_mut().for_each(|value| value.for_each_record(&mut change));
    }

    /// Makes the changes since the last commit final.
    #[inline]
    pub fn commit(&mut self) {
        if !self.journal.is_empty() {
            self.commit_journal();
        }
    }

    fn commit_journal(&mut self) {
        self.journal.clear();
        let forgotten = self.loose_texts.commit();
        if !forgotten.is_empty() {
            self.lists.retain(|_, state| !state.name.loose_text().is_some_and(|text| forgotten.contains(&text)));
        }
    }

    /// Undoes the changes since the last commit.
    pub fn roll_back(&mut self) {
        self.loose_texts.pending.clear();
        while let Some(undo) = self.journal.pop() {
            match undo {
                Undo::Started(key) => drop(self.lists.remove(&key)),
                Undo::Kept(name, None) => drop(self.kept.remove(&name)),
                Undo::Kept(name, Some(before)) => drop(self.kept.insert(name, before)),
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

    /// Returns the position of a table's list, without starting the list or changing it.
    pub fn cursor_of(&self, list: &List, rows: &Arc<ListRows>) -> Cow<'_, Cursor> {
        match self.lists.get(&(list.key, fingerprint(None))).map(|state| &state.progress) {
            Some(Progress::Live(cursor)) => Cow::Borrowed(cursor),
            Some(Progress::Saved(saved)) => Cow::Owned(Cursor::new(rows, list.mode, saved)),
            None => Cow::Owned(Cursor::new(rows, list.mode, &SavedCursor::default())),
        }
    }

    /// Returns the name of each list that has a position, once for each `this`.
    pub fn list_names(&self) -> impl Iterator<Item = &ListName> {
        self.lists.values().map(|state| &state.name)
    }

    /// Returns the name of each list that has started a new pass since the state was restored.
    pub fn reshuffled_lists(&self) -> impl Iterator<Item = &ListName> {
        let has_refilled = |state: &&ListState| matches!(&state.progress, Progress::Live(it) if it.has_refilled());
        self.lists.values().filter(has_refilled).map(|state| &state.name)
    }

    /// Moves the positions that lists have for the `this` named `old` to the one named `new`.
    pub fn rename_this(&mut self, old: &str, new: &str) {
        let moved: Vec<_> = self.lists.extract_if(.., |_, state| state.this.as_deref() == Some(old)).collect();
        let renamed = moved.into_iter().map(|(_, state)| ListState { this: Some(new.to_owned()), ..state });
        self.lists.extend(renamed.map(|state| (state.key(), state)));
    }

    /// Moves lists' positions to the names that `new_name` returns, all at once. It returns `None` to keep a name.
    pub fn rename_lists(&mut self, new_name: impl Fn(&ListName) -> Option<ListName>) {
        let mut moved = Vec::new();
        self.lists.retain(|_, state| {
            let Some(name) = new_name(&state.name) else { return true };
            moved.push(ListState { name, ..state.clone() });
            false
        });
        self.lists.extend(moved.into_iter().map(|state| (state.key(), state)));
    }

    /// Forgets the lists for whose name and `this` the function returns false.
    pub fn retain_lists(&mut self, keep: impl Fn(&ListName, Option<&str>) -> bool) {
        self.lists.retain(|_, state| keep(&state.name, state.this.as_deref()));
        let texts: BTreeSet<u64> = self.list_names().filter_map(ListName::loose_text).collect();
        self.loose_texts.retain(|text| texts.contains(&text));
    }

    /// Returns how many draws remain in a list's current pass, and how many a full pass has.
    pub fn cards(&self, list: &List, rows: &Arc<ListRows>) -> Option<(u64, u64)> {
        let (left, all) = self.cursor_of(list, rows).cards()?;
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
        self.retain_lists(|list, this| !is_named(list) && this != Some(name));
        (self.lists.len() < count_before) | self.kept.remove(name).is_some() | self.records.remove(name).is_some()
    }
}
