//! Gives tables their final keys, and works out the names that release 0.1 gave them.
//!
//! Those names are promised: each must keep finding its table. So the tables are named twice, once as that release did,
//! and no table gets a key that meant another table there.

use std::collections::{HashMap, HashSet};

use super::keys::{Naming, make_unique};
use super::{Derived, File, KeyForms, Released, Table, path_parts, short_forms};
use crate::spelling::{key_for, loose, released_key_for};

/// Sets the `key`, `short_key`, `released_key` and `released_forms` of the tables that `is_wanted` accepts. No other
/// table has any effect on those.
pub fn assign_keys(files: &mut [File], is_wanted: fn(&Table) -> bool) {
    let path = |file: &File, spell| match file.tables.iter().any(is_wanted) {
        true => path_parts(&file.source, spell),
        false => Vec::new(),
    };
    let paths_by = |spell: fn(&str) -> String| files.iter().map(|file| path(file, spell)).collect::<Vec<_>>();
    let paths = paths_by(key_for);
    let all = files.iter().enumerate().flat_map(|(at, file)| file.tables.iter().map(move |table| (at, table)));
    let tables: Vec<(usize, &Table)> = all.filter(|(_, table)| is_wanted(table)).collect();
    let mut namings: Vec<Naming> = (tables.iter())
        .map(|&(file, table)| Naming {
            key: table.key.clone(),
            derived: table.derived.as_ref(),
            file,
            path: &paths[file],
        })
        .collect();
    make_unique(&mut namings);
    let is_unchanged =
        |&(_, table): &(usize, &Table)| released_name(table) == Some((&table.key, table.derived.as_ref()));
    let mut released = Vec::new();
    let was_any_read = tables.iter().any(|(_, table)| released_name(table).is_some());
    let released_paths = was_any_read.then(|| paths_by(released_key_for));
    if let Some(released_paths) = released_paths.filter(|old| *old != paths || !tables.iter().all(is_unchanged)) {
        released = released_forms(&tables, &released_paths);
        avoid_released_names(&mut namings, &tables, &released);
    }
    let keys: Vec<String> = namings.into_iter().map(|naming| naming.key).collect();
    let mut released = released.into_iter();
    for (table, key) in files.iter_mut().flat_map(|file| &mut file.tables).filter(|it| is_wanted(it)).zip(keys) {
        let short_key = std::mem::replace(&mut table.key, key);
        if table.derived.is_some() {
            table.short_key = short_key;
        }
        table.released_forms = released.next().unwrap_or_default();
        table.released_key = table.released_forms.first().filter(|&key| *key != table.key).cloned();
    }
}

/// Returns the key that release 0.1 gave a table before lengthening it, or `None` if it did not read the table.
fn released_name(table: &Table) -> Option<(&String, Option<&Derived>)> {
    match &table.released {
        Released::Same => Some((&table.key, table.derived.as_ref())),
        Released::Named(key, derived) => Some((key, Some(derived))),
        Released::Unread => None,
    }
}

/// Returns [`Table::released_forms`] for each table. A table comes with the position of its file.
fn released_forms(tables: &[(usize, &Table)], paths: &[Vec<String>]) -> Vec<Vec<String>> {
    let read = tables.iter().filter_map(|&(file, table)| Some((file, released_name(table)?)));
    let mut namings: Vec<Naming> =
        read.map(|(file, (key, derived))| Naming { key: key.clone(), derived, file, path: &paths[file] }).collect();
    make_unique(&mut namings);
    let mut namings = namings.into_iter();
    let forms = |&(_, table): &(usize, &Table)| {
        let ((base, _), Naming { key, derived, path, .. }) = (released_name(table)?, namings.next()?);
        let mut forms = short_forms(&key, table.about.id.as_deref(), derived.map(|it| (base.as_str(), it)), path);
        forms.insert(0, key);
        Some(forms)
    };
    tables.iter().map(forms).map(Option::unwrap_or_default).collect()
}

/// Changes each key that release 0.1 took to mean only other tables. A table whose title gives the same key as it did
/// there gets its released key back. Any other gets its file's name in front, or else a number behind.
fn avoid_released_names(namings: &mut [Naming], tables: &[(usize, &Table)], released: &[Vec<String>]) {
    let mut index = KeyForms::default();
    released.iter().enumerate().for_each(|(at, forms)| index.add(at, forms));
    let mut taken: HashSet<String> = namings.iter().map(|naming| loose(&naming.key)).collect();
    let mut last_numbers: HashMap<&str, usize> = HashMap::new();
    for (at, (naming, (_, table))) in namings.iter_mut().zip(tables).enumerate() {
        let is_free = |key: &str| index.find(key).is_empty() || index.find(key).binary_search(&at).is_ok();
        if is_free(&naming.key) {
            continue;
        }
        if released_name(table).is_some_and(|(base, _)| *base == table.key) {
            naming.key.clone_from(&released[at][0]);
            continue;
        }
        let in_file =
            naming.path.first().filter(|&stem| *stem != table.key).map(|stem| format!("{stem}/{}", naming.key));
        let number = last_numbers.entry(&table.key).or_insert(1);
        let numbered = std::iter::repeat_with(|| {
            *number += 1;
            format!("{}/{number}", table.key)
        });
        let mut keys = in_file.into_iter().chain(numbered);
        naming.key = keys.find(|key| is_free(key) && taken.insert(loose(key))).unwrap_or_default();
    }
}
