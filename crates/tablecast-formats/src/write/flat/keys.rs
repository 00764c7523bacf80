//! The key that each table and subtable has once it stands alone.

use std::collections::{HashMap, HashSet};

use tablecast::internal::model::{Kind, Table};
use tablecast::internal::spelling::{key_for, loose};

use crate::write::notation::Named;

pub struct Keys<'m> {
    tables: Vec<Entry<'m>>,
    by_key: Index<'m>,
}

struct Entry<'m> {
    table: &'m Table,
    key: String,
    start: Option<usize>,
    subtable_keys: Vec<String>,
    by_name: Index<'m>,
}

/// Finds a name exactly, or else loosely.
struct Index<'m> {
    exact: HashMap<&'m str, usize>,
    loose: HashMap<String, usize>,
}

impl<'m> Index<'m> {
    fn new(names: impl DoubleEndedIterator<Item = (&'m str, usize)> + Clone) -> Index<'m> {
        Index { exact: names.clone().rev().collect(), loose: names.rev().map(|(name, at)| (loose(name), at)).collect() }
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.exact.get(name).or_else(|| self.loose.get(&loose(name))).copied()
    }
}

/// Hands out keys, with a number after those that are taken.
#[derive(Default)]
struct Register {
    taken: HashSet<String>,
    tries: HashMap<String, usize>,
}

impl Register {
    fn claim(&mut self, wanted: String) -> String {
        let tries = self.tries.entry(loose(&wanted)).or_default();
        loop {
            *tries += 1;
            let key = if *tries == 1 { wanted.clone() } else { format!("{wanted}_{tries}") };
            if self.taken.insert(loose(&key)) {
                return key;
            }
        }
    }
}

impl<'m> Keys<'m> {
    pub fn new(tables: impl Iterator<Item = &'m Table>, fit_key: impl Fn(&str) -> String) -> Keys<'m> {
        let mut register = Register::default();
        let mut entries: Vec<_> = tables.map(|table| Entry::new(table, register.claim(fit_key(&table.key)))).collect();
        for entry in &mut entries {
            let stem = key_for(&entry.key[..entry.key.floor_char_boundary(200)]);
            for (position, subtable) in entry.table.subtables.iter().enumerate() {
                entry.subtable_keys.push(match entry.start == Some(position) {
                    true => entry.key.clone(),
                    false => register.claim(key_for(&format!("{stem} {}", subtable.name))),
                });
            }
        }
        let whole = entries.iter().enumerate().map(|(at, entry)| (entry.table.key.as_str(), at));
        Keys { by_key: Index::new(whole.chain(short_keys(&entries).iter().copied())), tables: entries }
    }

    pub fn table(&self, table: usize) -> &'m Table {
        self.tables[table].table
    }

    pub fn of_table(&self, table: usize) -> &str {
        &self.tables[table].key
    }

    pub fn of_subtable(&self, table: usize, position: usize) -> &str {
        &self.tables[table].subtable_keys[position]
    }

    /// The subtable that keeps the table's key, as it is all that a roll starts from.
    pub fn start(&self, table: usize) -> Option<usize> {
        self.tables[table].start
    }

    pub fn find_table(&self, from: usize, named: &Named) -> Option<usize> {
        if named.is_this { Some(from) } else { self.by_key.find(&named.key) }
    }

    pub fn find_subtable(&self, table: usize, name: &str) -> Option<usize> {
        self.tables[table].by_name.find(name)
    }
}

impl<'m> Entry<'m> {
    fn new(table: &'m Table, key: String) -> Entry<'m> {
        let is_single = matches!(table.kind, Kind::Rows) && table.sequence.len() < 2;
        let by_name = Index::new(table.subtables.iter().enumerate().map(|(at, it)| (it.name.as_str(), at)));
        Entry { table, key, start: table.first_rolled().filter(|_| is_single), subtable_keys: Vec::new(), by_name }
    }
}

/// `weather` for `winter/weather`, where it fits no other table.
fn short_keys<'m>(entries: &[Entry<'m>]) -> Vec<(&'m str, usize)> {
    let mut owners = HashMap::new();
    for (at, entry) in entries.iter().enumerate() {
        let key = entry.table.key.as_str();
        for (slash, _) in key.rmatch_indices('/').take(8) {
            owners.entry(&key[slash + 1..]).and_modify(|owner| *owner = None).or_insert(Some(at));
        }
    }
    let mut short: Vec<_> = owners.into_iter().filter_map(|(key, owner)| Some((key, owner?))).collect();
    short.sort_unstable();
    short
}
