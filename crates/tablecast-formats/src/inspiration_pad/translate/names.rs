//! Finds the tables that a call may mean. Names ignore letter case.

use std::collections::{HashMap, HashSet};

use tablecast::internal::spelling::loose;

use super::tables::Part;
use crate::inspiration_pad::script::{Script, Table};
use crate::inspiration_pad::syntax::{Atom, Atoms};

/// How the names of the subtables that the translation adds start, apart from those of a table's parts.
const ADDED_STARTS: [&str; 5] = ["(start)", "(setup", "(definition ", "$header", "$footer"];

/// An index into [`Tables::all`].
pub type TableId = usize;

/// The tables of all of a generator's files.
pub struct Tables<'s> {
    pub all: Vec<Entry<'s>>,
    /// Of the tables with one name, the first.
    by_name: HashMap<String, TableId>,
    by_loose_name: HashMap<String, TableId>,
    /// The others, by the position of their file too.
    hidden: HashMap<(usize, String), TableId>,
}

pub struct Entry<'s> {
    pub table: &'s Table,
    /// The position of its file.
    pub file: usize,
    /// The name of its subtable, which is longer than its own if an earlier table or an added subtable has that.
    pub name: String,
    loose_name: String,
}

impl<'s> Tables<'s> {
    pub fn new(files: &[&'s Script]) -> Tables<'s> {
        let (all, by_name, by_loose_name, hidden) = Default::default();
        let names: HashSet<&str> = files.iter().flat_map(|file| &file.tables).map(|table| &*table.name).collect();
        let is_added = |name: &str| {
            let is_part = |part: &Part| name.strip_suffix(part.suffix()).is_some_and(|table| names.contains(table));
            ADDED_STARTS.iter().any(|start| name.starts_with(start)) || Part::ADDED.iter().any(is_part)
        };
        let mut tables = Tables { all, by_name, by_loose_name, hidden };
        for (file, table) in
            files.iter().enumerate().flat_map(|(at, it)| it.tables.iter().map(move |table| (at, table)))
        {
            let (id, mut name) = (tables.all.len(), table.name.clone());
            if *tables.by_name.entry(name.to_lowercase()).or_insert(id) != id || is_added(&name) {
                tables.hidden.insert((file, name.to_lowercase()), id);
                name = format!("{name} (file {})", file + 1);
            }
            tables.by_loose_name.entry(loose(&name)).or_insert(id);
            tables.all.push(Entry { table, file, loose_name: loose(&name), name });
        }
        // Calls leave out a stray colon or a remark after a table's name.
        for (id, entry) in tables.all.iter().enumerate() {
            let name = entry.table.name.split(" #").next().and_then(|name| name.split(';').next()).unwrap_or_default();
            let name = name.trim_end_matches([':', ' ']);
            if !name.is_empty() && name != entry.table.name {
                tables.by_loose_name.entry(loose(name)).or_insert(id);
            }
        }
        tables
    }

    /// Finds a table for a call in a file. That file's own table comes first.
    pub fn find(&self, name: &str, file: usize) -> Option<TableId> {
        let key = (file, name.trim().to_lowercase());
        self.hidden
            .get(&key)
            .or_else(|| self.by_name.get(&key.1))
            .or_else(|| self.by_loose_name.get(&loose(name)))
            .copied()
    }

    /// Returns the tables that a name such as `{$sex}Names` could turn out to mean.
    pub fn matching(&self, name: &[Atom]) -> Vec<TableId> {
        // The marks keep `loose` from trimming the spaces at the ends of a part.
        let part = |atoms: &[Atom]| loose(&format!("|{}|", atoms.literal().unwrap_or_default())).replace('|', "");
        let parts: Vec<String> = name.split(Atom::is_computed).map(part).collect();
        (0..self.all.len()).filter(|&id| fits(&self.all[id].loose_name, &parts)).collect()
    }
}

/// Whether a name has these parts in order, with the first at its start and the last at its end.
fn fits(name: &str, parts: &[String]) -> bool {
    let [first, middle @ .., last] = parts else { return parts.first().is_some_and(|only| only == name) };
    let Some(rest) = name.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str())) else {
        return false;
    };
    middle.iter().try_fold(rest, |rest, part| Some(rest.split_once(part.as_str())?.1)).is_some()
}
