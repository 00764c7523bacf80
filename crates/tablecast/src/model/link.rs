//! Linking: the step after each file has been read on its own, which resolves what depends on the other files.

use std::collections::HashMap;
use std::sync::Arc;

use super::{File, Kind, Standing, Table, infer_dice, released_keys, settings};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::limits::Limits;
use crate::notation::{Directive, Target};
use crate::spelling::key_for;

/// The longest key, title, subtable name or field name, in bytes. Names are copied for each reference, list and result,
/// so a very long one would use a great deal of memory.
const MAX_NAME_BYTES: usize = 1000;

/// Finishes the files that include others, gives every table its final key, turns rows' links into rolls, reads their
/// settings, and infers each dice table's dice and ranges.
///
/// Afterwards a subtable has `dice` exactly when its rows have ranges, and neither needs any more interpretation.
pub fn link(files: &mut [File], limits: &Limits) {
    while let Some(finish) = files.iter().find_map(|file| Some(file.unlinked.as_ref()?.finish)) {
        finish(files, limits);
    }
    released_keys::assign_keys(files, |table| !table.standing.is_loose());
    released_keys::assign_keys(files, |table| table.standing.is_loose());
    files.iter_mut().for_each(refuse_long_names);
    for table in files.iter_mut().flat_map(|file| &mut file.tables) {
        table.about.title.take_if(|title| title.is_empty());
    }
    resolve_links(files);
    for File { source, tables, .. } in files {
        for subtable in tables.iter_mut().flat_map(|table| &mut table.subtables) {
            let source = &Arc::clone(subtable.source(source));
            settings::read_settings(subtable, source);
            if let Err(error) = infer_dice::infer_dice(subtable, source, limits) {
                subtable.problems.push(error);
            }
        }
    }
}

/// Removes each table that has a name over the limit, and reports it.
fn refuse_long_names(File { source, tables, problems, .. }: &mut File) {
    tables.retain(|table| {
        let Some(name) = names(table).find(|name| name.len() > MAX_NAME_BYTES) else { return true };
        let message = format!("the name {} is longer than the limit of {MAX_NAME_BYTES} bytes", quote(name));
        let error = Error::error(Code::Limit, message).at(source, table.span);
        problems.extend((table.standing != Standing::Loose).then_some(error));
        false
    });
}

/// Returns the names in a table to which the limit on length applies.
fn names(table: &Table) -> impl Iterator<Item = &String> {
    let fields = if let Kind::Record(fields) = &table.kind { &fields[..] } else { &[] };
    let parts = table.subtables.iter().map(|subtable| &subtable.name).chain(fields.iter().map(|field| &field.name));
    [&table.key].into_iter().chain(&table.about.title).chain(parts)
}

/// Replaces the label of each row whose [`Link`](super::Link) finds a table with a roll on that table.
fn resolve_links(files: &mut [File]) {
    let subtables = || files.iter().flat_map(|file| &file.tables).flat_map(|table| &table.subtables);
    if !subtables().flat_map(|subtable| &subtable.rows).any(|row| row.details().link.is_some()) {
        return;
    }
    let (mut by_id, mut by_title) = (HashMap::new(), HashMap::new());
    for table in files.iter().flat_map(|file| &file.tables).filter(|table| !table.standing.is_loose()) {
        if let Some(id) = &table.about.id {
            by_id.entry(id.clone()).or_insert_with(|| table.key.clone());
        }
        by_title.entry(key_for(table.about.title.as_ref().unwrap_or(&table.key))).or_insert_with(|| table.key.clone());
    }
    for table in files.iter_mut().flat_map(|file| &mut file.tables) {
        let rows = table.subtables.iter_mut().flat_map(|subtable| &mut subtable.rows);
        for row in rows.filter(|row| row.details().link.is_some()) {
            let link = row.details_mut().link.take().unwrap_or_default();
            // A link with the same title as the row's own table refers to an item or a creature, not to that table.
            let find_by_title = || by_title.get(&key_for(link.title.as_ref()?)).filter(|&key| *key != table.key);
            if let Some(key) = link.id.as_ref().and_then(|id| by_id.get(id)).or_else(find_by_title) {
                row.label = Directive::table(&Target::of_table(key)).to_string();
            }
        }
    }
}
