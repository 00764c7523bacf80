//! Makes derived keys unique. A key is derived when it was made from a title or a file name, not given by the author.

use std::collections::{HashMap, HashSet};

use super::{File, Table};
use crate::source::Source;
use crate::spelling::{key_for, loose};

/// Lengthens the derived keys that collide: within a file by heading and then by column, between
/// files by the file and its folders, and by number when nothing else differs.
pub fn make_unique(files: &mut [File]) {
    for file in files.iter_mut() {
        for table in file.tables.iter_mut().filter(|table| table.derived.is_some()) {
            table.short_key.clone_from(&table.key);
        }
        let mut tables: Vec<_> = file.tables.iter_mut().map(|table| (table, &[][..])).collect();
        let deepest = tables.iter().filter_map(|(table, _)| Some(table.derived.as_ref()?.headings.len())).max();
        for level in 0..deepest.unwrap_or(0) {
            lengthen(&mut tables, Side::Before, |table, _| table.derived.as_ref()?.headings.get(level).cloned());
        }
        lengthen(&mut tables, Side::After, |table, _| table.derived.as_ref()?.column.clone());
    }
    let paths: Vec<Vec<String>> = files.iter().map(|file| path_parts(&file.source)).collect();
    let mut tables: Vec<_> = (files.iter_mut().zip(&paths))
        .flat_map(|(file, path)| file.tables.iter_mut().map(move |table| (table, path.as_slice())))
        .collect();
    for level in 0..paths.iter().map(Vec::len).max().unwrap_or(0) {
        if !lengthen(&mut tables, Side::Before, |_, path| path.get(level).cloned()) {
            return;
        }
    }
    append_numbers(&mut tables);
}

/// Returns the words that can tell a file from others: its stem, its folders from the nearest up, and its extension.
pub fn path_parts(source: &Source) -> Vec<String> {
    let mut parts = source.name.rsplit(['/', '\\']);
    let extension = parts.next().and_then(|name| name.rsplit_once('.')).map(|(_, extension)| extension);
    let parts = [source.stem()].into_iter().chain(parts).chain(extension);
    parts.map(key_for).filter(|part| !part.is_empty()).collect()
}

/// A table and the [`path_parts`] of its file.
type TableWithPath<'a> = (&'a mut Table, &'a [String]);

#[derive(Clone, Copy)]
enum Side {
    Before,
    After,
}

/// Adds a word to the derived keys of each colliding group in which that word differs. Returns
/// whether there was a collision.
fn lengthen(tables: &mut [TableWithPath], side: Side, word: impl Fn(&Table, &[String]) -> Option<String>) -> bool {
    let groups = collisions(tables);
    for group in &groups {
        let words: Vec<_> = group.iter().map(|&index| word(tables[index].0, tables[index].1)).collect();
        if words.iter().all(|word| *word == words[0]) {
            continue;
        }
        for (&index, word) in group.iter().zip(words) {
            let table = &mut *tables[index].0;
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
fn append_numbers(tables: &mut [TableWithPath]) {
    let mut taken: HashSet<String> = tables.iter().map(|(table, _)| loose(&table.key)).collect();
    for group in collisions(tables) {
        let mut numbers = 1..;
        for index in group {
            let table = &mut *tables[index].0;
            if table.derived.is_some() {
                let mut keys = numbers.by_ref().map(|number| format!("{}/{number}", table.key));
                table.key = keys.find(|key| taken.insert(loose(key))).unwrap_or_default();
            }
        }
    }
}

/// Returns the indexes of each group of tables that share a key, where at least one of the keys is derived.
fn collisions(tables: &[TableWithPath]) -> Vec<Vec<usize>> {
    if tables.len() < 2 || tables.iter().all(|(table, _)| table.derived.is_none()) {
        return Vec::new();
    }
    let mut by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, (table, _)) in tables.iter().enumerate() {
        by_key.entry(loose(&table.key)).or_default().push(index);
    }
    let collides = |group: &Vec<usize>| group.len() > 1 && group.iter().any(|&index| tables[index].0.derived.is_some());
    let mut groups: Vec<_> = by_key.into_values().filter(collides).collect();
    groups.sort();
    groups
}
