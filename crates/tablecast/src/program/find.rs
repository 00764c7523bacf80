//! Finding tables, name lists and subtables by what a user typed.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use super::{Kind, NameIndex, Program, SubtableId, Table, TableId};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::model::path_parts;
use crate::spelling::loose;

#[derive(Default)]
pub struct Keys {
    users: HashMap<Arc<str>, TableId>,
    built_in: Vec<TableId>,
    /// The loose and the short forms of users' keys, built on the first miss.
    other_forms: OnceLock<[HashMap<String, Vec<TableId>>; 2]>,
    /// The name lists that no earlier one hides, in rising order.
    pub name_lists: Vec<TableId>,
    name_list_keys: OnceLock<NameIndex>,
}

impl Keys {
    /// Returns the table that already has this key, which keeps it.
    pub fn add(&mut self, id: TableId, table: &Table) -> Option<TableId> {
        if table.built_in {
            self.built_in.push(id);
            return None;
        }
        Some(*self.users.entry(Arc::clone(&table.key)).or_insert(id)).filter(|&holder| holder != id)
    }
}

/// Where a name was typed.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub program: &'a Program,
    /// The table that `this` means.
    pub table: Option<TableId>,
    /// Whether an error is worth a search for the nearest name.
    pub suggest: bool,
}

impl<'a> Context<'a> {
    /// Outside any table.
    pub fn outside(program: &'a Program) -> Context<'a> {
        Context { program, table: None, suggest: true }
    }

    pub fn find_table(self, key: &str) -> Result<TableId, Error> {
        let Program { tables, keys, .. } = self.program;
        let built_in =
            || keys.built_in.iter().copied().find(|&id| crate::spelling::loosely_equal(&tables[id].key, key));
        // Built-in tables call each other, whatever a user's keys hide.
        let found = match self.table.is_some_and(|id| tables[id].built_in) {
            true => built_in(),
            false => self.find_users(key)?.or_else(built_in),
        };
        found.ok_or_else(|| {
            let error = Error::error(Code::UnknownTable, format!("no table is named {}", quote(key)));
            self.suggesting(error, key, tables.iter().map(|table| &*table.key))
        })
    }

    /// Whether a table has just this key, so that a `:` or `#` in it is no part of a target.
    pub fn is_key(self, text: &str) -> bool {
        self.program.keys.users.contains_key(text)
    }

    fn find_users(self, key: &str) -> Result<Option<TableId>, Error> {
        let Program { tables, keys, .. } = self.program;
        if let Some(&id) = keys.users.get(key) {
            return Ok(Some(id));
        }
        let forms = keys.other_forms.get_or_init(|| other_forms(self.program));
        let wanted = loose(key);
        let Some(fits) = forms.iter().find_map(|form| form.get(&wanted)) else { return Ok(None) };
        let home = self.table.map(|id| &tables[id].place.source);
        // A file's tables are together, so two neighbours on each side tell whether it has just one.
        let at = fits.partition_point(|&id| Some(id) < self.table);
        let near = fits[at.saturating_sub(2)..].iter().take(4);
        let mut at_home = near.filter(|&&id| home.is_some_and(|home| Arc::ptr_eq(home, &tables[id].place.source)));
        if let ([only], ..) | (_, Some(only), None) = (&fits[..], at_home.next(), at_home.next()) {
            return Ok(Some(*only));
        }
        let error = Error::error(Code::UnknownTable, format!("{} fits several tables", quote(key)));
        Err(error.with_help(format!("name one of {}", some_of(fits.iter().map(|&id| &*tables[id].key)))))
    }

    pub fn find_name_list(self, key: &str) -> Result<TableId, Error> {
        let Keys { name_lists: lists, name_list_keys, .. } = &self.program.keys;
        let keys = name_list_keys.get_or_init(|| lists.iter().map(|&id| self.program.tables[id].key.clone()).collect());
        keys.find(key).map(|at| lists[at]).ok_or_else(|| {
            let error = Error::error(Code::UnknownTable, format!("no name list is named {}", quote(key)));
            self.suggesting(error.with_help(format!("there are {}", some_of(keys.iter()))), key, keys.iter())
        })
    }

    pub fn find_subtable(self, table: TableId, name: &str) -> Result<SubtableId, Error> {
        let table = &self.program.tables[table];
        table.subtable_names.find(name).map(|at| table.first_subtable + at).ok_or_else(|| {
            let message = format!("{} has no subtable {}", quote(&table.key), quote(name));
            self.with_known_names(Error::error(Code::UnknownSubtable, message), name, table.subtable_names.iter())
        })
    }

    /// Adds the nearest of `known` to an error, or else lists them.
    pub fn with_known_names<'n>(
        self,
        error: Error,
        typed: &str,
        known: impl Iterator<Item = &'n str> + Clone,
    ) -> Error {
        match known.clone().next() {
            Some(_) => self.suggesting(error.with_help(format!("it has {}", some_of(known.clone()))), typed, known),
            None => error,
        }
    }

    fn suggesting<'n>(self, error: Error, typed: &str, known: impl Iterator<Item = &'n str>) -> Error {
        if self.suggest { error.suggesting(typed, known) } else { error }
    }
}

/// Names for a message: all of them, within reason.
fn some_of<'a>(mut names: impl Iterator<Item = &'a str>) -> String {
    let mut shown: Vec<String> = names.by_ref().take(24).map(quote).collect();
    shown.extend(names.next().map(|_| "…".to_owned()));
    shown.join(", ")
}

fn other_forms(program: &Program) -> [HashMap<String, Vec<TableId>>; 2] {
    let [mut whole, mut short]: [HashMap<String, Vec<TableId>>; 2] = Default::default();
    let tables = program.tables.iter().enumerate();
    for (id, table) in tables.filter(|(id, table)| program.keys.users.get(&table.key) == Some(id)) {
        whole.entry(loose(&table.key)).or_default().push(id);
        for form in short_forms(table) {
            let fits = short.entry(loose(&form)).or_default();
            if fits.last() != Some(&id) {
                fits.push(id);
            }
        }
    }
    [whole, short]
}

/// The ends of a key with slashes, the id, and each way in which a derived key could be lengthened,
/// so that a reference holds whether or not other tables collide with it.
fn short_forms(table: &Table) -> Vec<String> {
    const MOST_PARTS: usize = 16;
    let ends = table.key.rmatch_indices('/').take(MOST_PARTS).map(|(at, _)| table.key[at + 1..].to_owned());
    let mut forms: Vec<String> = ends.chain(table.about.id.clone()).collect();
    if let Some(derived) = &table.derived {
        let base = &table.short_key;
        let above = derived.headings.iter().cloned().chain(path_parts(&table.place.source).into_iter().take(2));
        forms.extend(above.map(|word| format!("{word}/{base}")));
        forms.extend(derived.column.iter().map(|column| format!("{base}/{column}")));
        forms.push(base.clone());
    }
    forms
}

impl Program {
    /// Whether a table can be reached by its key.
    pub fn is_visible(&self, id: TableId) -> bool {
        let table = &self.tables[id];
        let context = Context { suggest: false, ..Context::outside(self) };
        matches!(table.kind, Kind::Names(_)) && self.keys.name_lists.binary_search(&id).is_ok()
            || context.find_table(&table.key).is_ok_and(|found| found == id)
    }
}
