//! The step between reading files one by one and using them together.

use std::collections::HashMap;

use super::{File, Kind, Table, infer_dice, keys};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::limits::Limits;
use crate::notation::{Directive, Target};
use crate::spelling::key_for;

/// In bytes. Names are copied for each reference, list and result, so long ones would multiply.
const LONGEST_NAME: usize = 1000;

/// Gives every table its final key, turns links into rolls, and settles each dice table: afterwards
/// a subtable has `dice` exactly when its rows have ranges, and both mean just what they say.
pub fn link(files: &mut [File], limits: &Limits) {
    keys::make_unique(files);
    files.iter_mut().for_each(refuse_long_names);
    follow_links(files);
    for File { source, tables, .. } in files {
        for subtable in tables.iter_mut().flat_map(|table| &mut table.subtables) {
            if let Err(error) = infer_dice::infer_dice(subtable, source, limits) {
                subtable.problems.push(error);
            }
        }
    }
}

fn refuse_long_names(File { source, tables, problems, .. }: &mut File) {
    tables.retain(|table| {
        let Some(name) = names(table).find(|name| name.len() > LONGEST_NAME) else { return true };
        let message = format!("the name {} is longer than the limit of {LONGEST_NAME} bytes", quote(name));
        problems.push(Error::error(Code::Limit, message).at(source, table.span));
        false
    });
}

fn names(table: &Table) -> impl Iterator<Item = &String> {
    let fields = if let Kind::Record(fields) = &table.kind { &fields[..] } else { &[] };
    let parts = table.subtables.iter().map(|subtable| &subtable.name).chain(fields.iter().map(|field| &field.name));
    [&table.key].into_iter().chain(&table.about.title).chain(parts)
}

fn follow_links(files: &mut [File]) {
    let subtables = || files.iter().flat_map(|file| &file.tables).flat_map(|table| &table.subtables);
    if !subtables().flat_map(|subtable| &subtable.rows).any(|row| row.details().link.is_some()) {
        return;
    }
    let (mut by_id, mut by_title) = (HashMap::new(), HashMap::new());
    for table in files.iter().flat_map(|file| &file.tables) {
        if let Some(id) = &table.about.id {
            by_id.entry(id.clone()).or_insert_with(|| table.key.clone());
        }
        by_title.entry(key_for(table.about.title.as_ref().unwrap_or(&table.key))).or_insert_with(|| table.key.clone());
    }
    for table in files.iter_mut().flat_map(|file| &mut file.tables) {
        let rows = table.subtables.iter_mut().flat_map(|subtable| &mut subtable.rows);
        for row in rows.filter(|row| row.details().link.is_some()) {
            let link = row.details_mut().link.take().unwrap_or_default();
            // A row named like its own table links to an item or a creature, not back to the table.
            let titled = || by_title.get(&key_for(link.title.as_ref()?)).filter(|&key| *key != table.key);
            if let Some(key) = link.id.as_ref().and_then(|id| by_id.get(id)).or_else(titled) {
                row.label = Directive::table(&Target::of_table(key)).to_string();
            }
        }
    }
}
