//! Looking up tables, name lists and subtables by the name that a user typed.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{Call, FromArgument, Kind, NameIndex, Program, Record, SubtableId, Table, TableId};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::model::{KeyForms, path_parts, short_forms};
use crate::notation::{PartEnds, Target, find_filter, has_comparison};
use crate::spelling::key_for;

/// The index from keys to tables.
#[derive(Default)]
pub struct Keys {
    /// The user's tables, by exact key.
    users: HashMap<Arc<str>, TableId>,
    built_in: Vec<TableId>,
    /// The user's tables by their other names. This is built on the first lookup that finds no exact key.
    other_forms: OnceLock<KeyForms>,
    /// The user's tables by the names that release 0.1 gave them. This is empty if no name differs.
    released_forms: OnceLock<KeyForms>,
    /// The name lists that are not shadowed by an earlier one with the same key: the user's, then the built-in ones.
    pub name_lists: Vec<TableId>,
    /// The keys of `name_lists`, in the same order.
    name_list_keys: OnceLock<NameIndex>,
    /// Tables by the part of their id after `^`, or `None` where several share it. This is built on first use.
    block_ids: OnceLock<HashMap<String, Option<TableId>>>,
}

impl Keys {
    /// Registers a table's key. If an earlier table has that key, the earlier table keeps it and its id is returned.
    pub fn add(&mut self, id: TableId, table: &Table) -> Option<TableId> {
        if table.built_in {
            self.built_in.push(id);
            return None;
        }
        Some(*self.users.entry(Arc::clone(&table.key)).or_insert(id)).filter(|&first_id| first_id != id)
    }
}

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

    /// Finds a table by its key. The user's tables shadow the built-in ones.
    pub fn find_table(self, key: &str) -> Result<TableId, Error> {
        let Program { tables, keys, .. } = self.program;
        let built_in =
            || keys.built_in.iter().copied().find(|&id| crate::spelling::loosely_equal(&tables[id].key, key));
        // A built-in table always refers to other built-in tables, even if the user's keys shadow them.
        let found = match self.table.is_some_and(|id| tables[id].built_in) {
            true => built_in(),
            false => self.find_user_table(key)?.or_else(built_in).or_else(|| self.find_by_block_id(key)),
        };
        found.ok_or_else(|| {
            let error = Error::error(Code::UnknownTable, format!("no table is named {}", quote(key)));
            self.suggesting(error, key, tables.listed().map(|(_, table)| &*table.key))
        })
    }

    /// Finds the only table that has this Obsidian block id, in whichever note. It comes last, so that it hides nothing.
    fn find_by_block_id(self, block: &str) -> Option<TableId> {
        let index = self.program.keys.block_ids.get_or_init(|| {
            let mut index = HashMap::new();
            for (id, table) in self.program.tables.listed() {
                if let Some((_, block)) = table.about.id.as_deref().and_then(|id| id.split_once('^')) {
                    index.entry(crate::spelling::loose(block)).and_modify(|only| *only = None).or_insert(Some(id));
                }
            }
            index
        });
        *index.get(&crate::spelling::loose(block))?
    }

    /// Splits a target into its parts. If all of it is a table's key, a `:` or `#` in it is part of that key. Square
    /// brackets are part of a name if there is such a table or subtable, and otherwise hold a condition.
    pub fn parse_target(self, text: &str) -> Result<Target<'_>, Error> {
        if text != "this" && self.program.keys.users.contains_key(text) {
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

    /// Finds one of the user's tables by its exact key, then by a name that release 0.1 gave it, then by a loose
    /// spelling, and then by a short form.
    fn find_user_table(self, key: &str) -> Result<Option<TableId>, Error> {
        let Program { tables, keys, .. } = self.program;
        let exact = keys.users.get(key).copied();
        if exact.is_some_and(|id| tables[id].released_key.is_none()) {
            return Ok(exact);
        }
        let released = keys.released_forms.get_or_init(|| released_forms(self.program)).find(key);
        if let Some(id) = self.choose(released).or(exact) {
            return Ok(Some(id));
        }
        let candidates = match keys.other_forms.get_or_init(|| other_forms(self.program)).find(key) {
            [] if released.is_empty() => return Ok(None),
            [] => released,
            candidates => candidates,
        };
        self.choose(candidates).map(Some).ok_or_else(|| {
            let error = Error::error(Code::UnknownTable, format!("{} fits several tables", quote(key)));
            error.with_help(format!("name one of {}", list_names(candidates.iter().map(|&id| &*tables[id].key))))
        })
    }

    /// Returns the only one of these tables, or else the only one of them in the current file.
    fn choose(self, candidates: &[TableId]) -> Option<TableId> {
        let tables = &self.program.tables;
        let current_file = self.table.map(|id| &tables[id].place.source);
        // A file's tables have consecutive ids, so the two nearest matches on each side of the current table are enough
        // to tell whether its file has exactly one.
        let at = candidates.partition_point(|&id| Some(id) < self.table);
        let near = candidates[at.saturating_sub(2)..].iter().take(4);
        let mut in_current_file = near.filter(|&&id| {
            current_file.is_some_and(|current_file| Arc::ptr_eq(current_file, &tables[id].place.source))
        });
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
                .with_help("a record is a table with `fields`; other tables are rolled")),
        }
    }

    pub fn find_name_list(self, key: &str) -> Result<TableId, Error> {
        let Keys { name_lists: lists, name_list_keys, .. } = &self.program.keys;
        let keys = name_list_keys.get_or_init(|| lists.iter().map(|&id| self.program.tables[id].key.clone()).collect());
        keys.find(key).map(|at| lists[at]).ok_or_else(|| {
            let error = Error::error(Code::UnknownTable, format!("no name list is named {}", quote(key)));
            self.suggesting(error.with_help(format!("there are {}", list_names(keys.iter()))), key, keys.iter())
        })
    }

    pub fn find_subtable(self, table: TableId, name: &str) -> Result<SubtableId, Error> {
        let table = &self.program.tables[table];
        table.subtable_names.find(name).map(|at| table.first_subtable + at).ok_or_else(|| {
            let message = format!("{} has no subtable {}", quote(&table.key), quote(name));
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

/// Returns the user's tables, without those whose key an earlier table has.
fn users_tables(program: &Program) -> impl Iterator<Item = (TableId, &Table)> {
    program.tables.listed().filter(|(id, table)| program.keys.users.get(&table.key) == Some(id))
}

/// Builds [`Keys::other_forms`].
fn other_forms(program: &Program) -> KeyForms {
    let mut forms = KeyForms::default();
    for (id, table) in users_tables(program) {
        let derived = table.derived.as_ref().map(|derived| (table.short_key.as_str(), derived));
        let path = derived.map(|_| path_parts(&table.place.source, key_for)).unwrap_or_default();
        let short = short_forms(&table.key, table.about.id.as_deref(), derived, &path);
        forms.add(id, [&table.key.to_string()].into_iter().chain(&short));
    }
    forms
}

/// Builds [`Keys::released_forms`].
fn released_forms(program: &Program) -> KeyForms {
    let mut forms = KeyForms::default();
    users_tables(program).for_each(|(id, table)| forms.add(id, &table.released_forms));
    forms
}

impl Program {
    /// Whether a table can be reached by its key, which means that no other table shadows it.
    pub fn is_visible(&self, id: TableId) -> bool {
        let table = &self.tables[id];
        let context = Context { suggest: false, ..Context::outside(self) };
        let position = |&id: &TableId| self.tables.listed_position(id);
        matches!(table.kind, Kind::Names(_))
            && self.keys.name_lists.binary_search_by_key(&position(&id), position).is_ok()
            || context.find_table(&table.key).is_ok_and(|found| found == id)
    }
}
