//! Finds the oracles that a file's rows refer to.

use std::collections::{HashMap, HashSet};

use super::{Oracle, key_of};

#[derive(Default)]
pub struct Index<'k> {
    /// The column headers of each oracle in the file, by key.
    headers: HashMap<&'k str, Vec<String>>,
    /// Each oracle's key under the key that it would have one collection higher up, or `None` if several would have it.
    moved: HashMap<String, Option<&'k str>>,
    collections: HashSet<&'k str>,
}

impl<'k> Index<'k> {
    pub fn new(oracles: &'k [Oracle]) -> Index<'k> {
        let mut index = Index::default();
        for oracle in oracles {
            index.headers.insert(&oracle.key, oracle.headers());
            let Some((collection, name)) = oracle.key.rsplit_once('/') else { continue };
            index.collections.insert(collection);
            if let Some((outer, _)) = collection.rsplit_once('/') {
                index.moved.entry(format!("{outer}/{name}")).and_modify(|key| *key = None).or_insert(Some(&oracle.key));
            }
        }
        index
    }

    pub fn headers(&self, key: &str) -> &[String] {
        self.headers.get(key).map_or(&[], Vec::as_slice)
    }

    /// Returns the key of the oracle that an id means. Starforged 0.0.10 leaves a collection out of some ids: it has
    /// `factions/legacy` for `factions/name/legacy`.
    pub fn key<'a>(&'a self, id: &'a str) -> &'a str {
        let key = key_of(id);
        if self.headers.contains_key(key) { key } else { self.moved.get(key).copied().flatten().unwrap_or(key) }
    }

    /// Whether an id names several oracles, among which the player chooses, and not one.
    pub fn is_collection(&self, id: &str) -> bool {
        let key = self.key(id);
        self.collections.contains(key) && !self.headers.contains_key(key)
    }
}
