//! Makes derived keys unique. A key is derived when it was made from a title or a file name, not given by the author.

use std::collections::{HashMap, HashSet};

use super::Derived;
use crate::spelling::loose;

/// A table's key, and the words by which it may be lengthened.
pub struct Naming<'a> {
    pub key: String,
    pub derived: Option<&'a Derived>,
    /// The position of the table's file.
    pub file: usize,
    /// The [`path_parts`](super::path_parts) of that file.
    pub path: &'a [String],
}

/// Lengthens the derived keys that collide: within a file by heading, by label and then by column, between files by the
/// file and its folders, and by number when nothing else differs.
pub fn make_unique(tables: &mut [Naming]) {
    for tables in tables.chunk_by_mut(|a, b| a.file == b.file) {
        let deepest = tables.iter().filter_map(|table| Some(table.derived?.headings.len())).max();
        for level in 0..deepest.unwrap_or(0) {
            lengthen(tables, Side::Before, |table| table.derived?.headings.get(level));
        }
        lengthen(tables, Side::After, |table| table.derived?.label.as_ref());
        lengthen(tables, Side::After, |table| table.derived?.column.as_ref());
    }
    for level in 0..tables.iter().map(|table| table.path.len()).max().unwrap_or(0) {
        if !lengthen(tables, Side::Before, |table| table.path.get(level)) {
            return;
        }
    }
    append_numbers(tables);
}

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

/// Adds a word to the derived keys of each colliding group in which that word differs. Returns
/// whether there was a collision.
fn lengthen<'a>(tables: &mut [Naming<'a>], side: Side, word: impl Fn(&Naming<'a>) -> Option<&'a String>) -> bool {
    let groups = collisions(tables);
    for group in &groups {
        let words: Vec<_> = group.iter().map(|&index| word(&tables[index])).collect();
        if words.iter().all(|word| *word == words[0]) {
            continue;
        }
        for (&index, word) in group.iter().zip(words) {
            let table = &mut tables[index];
            if let Some(word) = word.filter(|word| table.derived.is_some() && !word.is_empty()) {
                table.key = match side {
                    Side::Before => format!("{word}/{}", table.key),
                    Side::After => format!("{}/{word}", table.key),
                };
            }
        }
    }
    !groups.is_empty()
}

/// Appends `/1`, `/2` and so on to the derived keys that still collide.
fn append_numbers(tables: &mut [Naming]) {
    let mut taken: HashSet<String> = tables.iter().map(|table| loose(&table.key)).collect();
    for group in collisions(tables) {
        let mut numbers = 1..;
        for index in group {
            let table = &mut tables[index];
            if table.derived.is_some() {
                let mut keys = numbers.by_ref().map(|number| format!("{}/{number}", table.key));
                table.key = keys.find(|key| taken.insert(loose(key))).unwrap_or_default();
            }
        }
    }
}

/// Returns the indexes of each group of tables that share a key, where at least one of the keys is derived.
fn collisions(tables: &[Naming]) -> Vec<Vec<usize>> {
    if tables.len() < 2 || tables.iter().all(|table| table.derived.is_none()) {
        return Vec::new();
    }
    let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, table) in tables.iter().enumerate() {
        by_key.entry(loose(&table.key)).or_default().push(index);
    }
    let collides = |group: &Vec<usize>| group.len() > 1 && group.iter().any(|&index| tables[index].derived.is_some());
    let mut groups: Vec<_> = by_key.into_values().filter(collides).collect();
    groups.sort();
    groups
}
