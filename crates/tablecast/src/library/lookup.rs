//! The engine's look-up of keys and subtables, for tools that rewrite references and roll nothing.

use std::sync::Arc;

use super::built_in::built_in;
use crate::limits::Limits;
use crate::model::{About, File, Subtable, Table};
use crate::notation::Target;
use crate::program::{Context, Program, compile};

/// Finds what a name means among some files and the built-in tables, exactly as a roll does.
///
/// Tables are known by their position, counted through all of the files in order.
pub struct Lookup {
    program: Program,
    sorted_keys: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FoundTable<'l> {
    pub key: &'l str,
    pub is_built_in: bool,
    /// The built-in tables come after those of the files.
    pub position: usize,
}

impl Lookup {
    /// Takes files that [`link`](crate::model::link) has been run on. Their rows are not compiled.
    pub fn new(files: &[File]) -> Lookup {
        let users = files.iter().map(file_names_only).collect();
        let program = compile(users, &built_in(&[], Limits::default()), Vec::new(), Limits::default());
        let mut sorted_keys: Vec<_> = files.iter().flat_map(|file| &file.tables).map(|it| it.key.clone()).collect();
        sorted_keys.sort_unstable();
        Lookup { program, sorted_keys }
    }

    /// Takes files as they were read, and says for each of their tables whether it is full, listed or referred to.
    pub fn tables_in_use(files: &[File]) -> Vec<bool> {
        let program = compile(files.to_vec(), &built_in(&[], Limits::default()), Vec::new(), Limits::default());
        let users = program.tables.listed().filter(|(_, table)| !table.is_built_in());
        users.map(|(id, _)| program.is_in_use(id)).collect()
    }

    /// The key by which the table at a position can be rolled. That of a loose table depends on the other tables.
    pub fn key(&self, position: usize) -> &str {
        &self.program.tables[self.program.tables.listed_id(position)].key
    }

    fn context(&self, table: Option<usize>) -> Context<'_> {
        Context { program: &self.program, table, suggest: false }
    }

    /// Splits a target into its parts, unless all of it is a table's key.
    pub fn parse_target<'t>(&self, text: &'t str) -> Option<Target<'t>> {
        self.context(None).parse_target(text).ok()
    }

    /// Whether a table of the files has a key that starts with this text.
    pub fn has_key_starting_with(&self, start: &str) -> bool {
        let first = self.sorted_keys.partition_point(|key| key.as_str() < start);
        self.sorted_keys.get(first).is_some_and(|key| key.starts_with(start))
    }

    /// The table that a target names, where it is written in the table at `from`.
    pub fn table(&self, target: &Target, from: usize) -> Option<FoundTable<'_>> {
        let tables = &self.program.tables;
        let id = self.context(Some(tables.listed_id(from))).find_target_table(target).ok()?;
        Some(FoundTable {
            key: &tables[id].key,
            is_built_in: tables[id].is_built_in(),
            position: tables.listed_position(id),
        })
    }

    /// The position of a subtable within the table at `table`.
    pub fn subtable(&self, table: usize, name: &str) -> Option<usize> {
        self.program.tables[self.program.tables.listed_id(table)].subtable_names.find(name)
    }
}

fn file_names_only(file: &File) -> File {
    File { tables: file.tables.iter().map(names_only).collect(), ..File::new(Arc::clone(&file.source)) }
}

/// A copy of a table that has only what it can be found by.
fn names_only(table: &Table) -> Table {
    let subtable = |subtable: &Subtable| Subtable { name: subtable.name.clone(), ..Subtable::default() };
    Table {
        // Compiling links the files, which lengthens a derived key again.
        key: if table.short_key.is_empty() { &table.key } else { &table.short_key }.clone(),
        standing: table.standing,
        derived: table.derived.clone(),
        released: table.released.clone(),
        about: About { id: table.about.id.clone(), title: table.about.title.clone(), ..About::default() },
        subtables: table.subtables.iter().map(subtable).collect(),
        ..Table::default()
    }
}
