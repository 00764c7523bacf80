//! Looking up tables, name lists and subtables by the name that a user typed.

use super::{Call, FromArgument, Kind, Program, Record, SubtableId, TableId};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::model::KeyForms;
use crate::notation::{PartEnds, Target, find_filter, has_comparison};
use crate::spelling::{key_for, loose};

/// The context in which names are looked up.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    /// The table that `this` refers to.
    pub table: Option<TableId>,
    /// Whether an error should suggest the nearest known name. That search is slow, so it is skipped for errors that
    /// will not be shown.
    pub suggest: bool,
}

impl<'a> Context<'a> {
    /// Creates the context for a name that is not in any table, such as one given by the caller.
    pub fn outside(program: &'a Program) -> Context<'a> {
        Context { program, table: None, suggest: true }
    }

    /// Finds a table. A name goes to the first of these that has it: a full table's key, a built-in table's key, a full
    /// table's title, and a loose table.
    pub fn find_table(self, key: &str) -> Result<TableId, Error> {
        let tables = &self.program.tables;
        let found = match self.table.filter(|&id| tables[id].is_built_in()) {
            // A built-in table always refers to other built-in tables, even if the user's keys shadow them.
            Some(from) => self.find_built_in_part(from, key).or_else(|| self.find_built_in(key)),
            None => match self.find_full_table(key)?.or_else(|| self.find_built_in(key)) {
                None => self.find_by_other_name(key)?,
                found => found,
            },
        };
        found.ok_or_else(|| {
            let error = Error::error(Code::UnknownTable, format!("no table is named {}", quote(key)));
            self.suggesting(error, key, tables.listed().map(|(_, table)| &*table.key))
        })
    }

    /// Like [`find_table`](Context::find_table), without the built-in tables.
    pub fn find_users_table(self, name: &str) -> Result<Option<TableId>, Error> {
        self.find_full_table(name)?.map_or_else(|| self.find_by_other_name(name), |id| Ok(Some(id)))
    }

    /// Whether a name means a table that is not loose, or several such tables.
    pub(super) fn is_taken(self, name: &str) -> bool {
        !matches!(self.find_full_table(name), Ok(None))
            || self.find_built_in(name).is_some()
            || self.choose(candidates(self.program.by_other_name(), name)).is_some()
    }

    fn find_built_in(self, key: &str) -> Option<TableId> {
        self.program.keys.built_in.get(&loose(key)).copied()
    }

    /// The parts of a built-in generator have keys such as `hoard/gems`, and call each other by the last word.
    fn find_built_in_part(self, from: TableId, key: &str) -> Option<TableId> {
        self.find_built_in(&format!("{}/{key}", self.program.tables[from].key.split('/').next()?))
    }

    /// Finds a full table by its title, its block id or its key without the dice, or else a loose table.
    fn find_by_other_name(self, name: &str) -> Result<Option<TableId>, Error> {
        let full = candidates(self.program.by_other_name(), name);
        if let Some(id) = self.choose(full) {
            return Ok(Some(id));
        }
        let loose = candidates(self.program.by_loose_name(), name);
        match (self.choose(loose), if full.is_empty() { loose } else { full }) {
            (None, several @ [_, ..]) => Err(self.fits_several(name, several)),
            (found, _) => Ok(found),
        }
    }

    /// Splits a target into its parts. If all of it is a table's key, a `:` or `#` in it is part of that key. Square
    /// brackets are part of a name if there is such a table or subtable, and otherwise hold a condition.
    pub fn parse_target(self, text: &str) -> Result<Target<'_>, Error> {
        if text != "this" && self.program.keys.full.contains_key(text) {
            let ends = PartEnds { key: text.len(), subtable: text.len(), column: text.len() };
            return Ok(Target { ends, ..Target::of_table(text) });
        }
        let plain = Target::parse(text);
        let Some(brackets) = text.contains('[').then(|| find_filter(text)).flatten() else { return plain };
        let filtered = Target::parse_with_filter(text, Some(brackets.clone()));
        let quiet = Context { suggest: false, ..self };
        let exists = |target: &Result<Target, Error>| {
            let found = target.as_ref().ok().and_then(|target| Some((quiet.find_target_table(target).ok()?, target)));
            found.is_some_and(|(table, it)| {
                it.subtable.as_ref().is_none_or(|name| quiet.find_subtable(table, name).is_ok())
            })
        };
        if !exists(&plain) && (has_comparison(&text[brackets]) || exists(&filtered)) { filtered } else { plain }
    }

    pub fn find_target_table(self, target: &Target) -> Result<TableId, Error> {
        let not_in_a_table = || Error::error(Code::UnknownTable, "`this` is a table only in that table's own text");
        match &target.key {
            Some(key) => self.find_table(key),
            None => self.table.ok_or_else(not_in_a_table),
        }
    }

    /// Finds a full table by its exact key, then by a name that release 0.1 gave it, then by a loose spelling, and then
    /// by a short form.
    fn find_full_table(self, key: &str) -> Result<Option<TableId>, Error> {
        let program = self.program;
        let exact = program.keys.full.get(key).copied();
        if exact.is_some_and(|id| program.tables[id].released_key.is_none()) || program.keys.full.is_empty() {
            return Ok(exact);
        }
        let released = program.by_released_name().find(key);
        if let Some(id) = self.choose(released).or(exact) {
            return Ok(Some(id));
        }
        let candidates = match program.by_short_form().find(key) {
            [] if released.is_empty() => return Ok(None),
            [] => released,
            candidates => candidates,
        };
        self.choose(candidates).map(Some).ok_or_else(|| self.fits_several(key, candidates))
    }

    fn fits_several(self, name: &str, candidates: &[TableId]) -> Error {
        let keys = candidates.iter().map(|&id| &*self.program.tables[id].key);
        Error::error(Code::UnknownTable, format!("{} fits several tables", quote(name)))
            .with_help(format!("name one of {}", list_names(keys)))
    }

    /// Returns the only one of these tables, or else the only one of them in the current file.
    pub(super) fn choose(self, candidates: &[TableId]) -> Option<TableId> {
        let tables = &self.program.tables;
        // A file's tables have consecutive ids, so the two nearest matches on each side of the current table are enough
        // to tell whether its file has exactly one.
        let at = candidates.partition_point(|&id| Some(id) < self.table);
        let near = candidates[at.saturating_sub(2)..].iter().take(4);
        let mut in_current_file =
            near.filter(|&&id| self.table.is_some_and(|own| tables[own].is_in_file_of(&tables[id])));
        match (candidates, in_current_file.next(), in_current_file.next()) {
            ([only], ..) | (_, Some(only), None) => Some(*only),
            _ => None,
        }
    }

    /// Finds a table that makes records.
    pub fn find_record(self, key: &str) -> Result<(TableId, &'a Record), Error> {
        let id = Call::read(key, self)?.table;
        Ok((id, self.record_of(id)?))
    }

    pub fn record_of(self, id: TableId) -> Result<&'a Record, Error> {
        let table = &self.program.tables[id];
        match &table.kind {
            Kind::Record(record) => Ok(record),
            Kind::Broken(error) => Err(error.clone()),
            _ => Err(Error::error(Code::UnknownTable, format!("{} is not a record", quote(&table.key)))
                .with_help("a record has `($record)` after its heading, or `fields`; other tables are rolled")),
        }
    }

    pub fn find_name_list(self, key: &str) -> Result<TableId, Error> {
        let (lists, keys) = (&self.program.keys.name_lists, self.program.name_list_keys());
        keys.find(key).map(|at| lists[at]).ok_or_else(|| {
            let error = Error::error(Code::UnknownTable, format!("no name list is named {}", quote(key)));
            self.suggesting(error.with_help(format!("there are {}", list_names(keys.iter()))), key, keys.iter())
        })
    }

    pub fn find_subtable(self, table: TableId, name: &str) -> Result<SubtableId, Error> {
        let table = &self.program.tables[table];
        table.subtable_names.find(name).map(|at| table.first_subtable + at).ok_or_else(|| {
            let message = format!("{} has no subtable {}", quote(&table.key), quote(name.trim()));
            self.with_known_names(Error::error(Code::UnknownSubtable, message), name, table.subtable_names.iter())
        })
    }

    /// Adds help to an error: the nearest name in `known` if one is close, and otherwise a list of them.
    pub fn with_known_names<'n>(
        self,
        error: Error,
        typed: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Error {
        match known.clone().next() {
            Some(_) => self.suggesting(error.with_help(format!("it has {}", list_names(known.clone()))), typed, known),
            None => error,
        }
    }

    fn suggesting<'n>(self, error: Error, typed: &str, known: impl Iterator<Item = &'n str>) -> Error {
        if self.suggest { error.suggesting(typed, known) } else { error }
    }
}

/// Lists names for a message, and truncates a long list.
fn list_names<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<String> = names.by_ref().take(24).map(quote).collect();
    shown.extend(names.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

/// Returns the tables that a name fits, as it is typed or else without its punctuation.
fn candidates<'i>(index: &'i KeyForms, name: &str) -> &'i [TableId] {
    match index.find(name) {
        [] => index.find(&key_for(name)),
        found => found,
    }
}

impl Program {
    /// Whether a table can be reached by its key, which means that no other table shadows it.
    pub fn is_visible(&self, id: TableId) -> bool {
        let table = &self.tables[id];
        if table.standing.is_loose() {
            return true;
        }
        let context = Context { suggest: false, ..Context::outside(self) };
        let position = |&id: &TableId| self.tables.listed_position(id);
        matches!(table.kind, Kind::Names(_))
            && self.keys.name_lists.binary_search_by_key(&position(&id), position).is_ok()
            || context.find_table(&table.key).is_ok_and(|found| found == id)
    }
}
