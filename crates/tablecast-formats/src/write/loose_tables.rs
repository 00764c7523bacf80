//! Chooses the loose tables that go into the new file, where they become full ones.

use std::collections::HashSet;

use tablecast::Limits;
use tablecast::internal::model::{File, Standing, link};
use tablecast::internal::{Lookup, Place};

use super::Losses;
use crate::format::Format;

/// Leaves out the loose tables that nothing refers to, and links the files.
pub fn link_those_in_use(files: &mut [File], losses: &mut Losses) {
    let has_loose_tables = files.iter().flat_map(|file| &file.tables).any(|table| table.standing.is_loose());
    if !has_loose_tables {
        return link(files, &Limits::default());
    }
    let mut in_use = Lookup::tables_in_use(files).into_iter();
    for File { source, tables, .. } in &mut *files {
        // Tables with one key are numbered, so leaving out only some of them would change what a reference means.
        let used = tables.iter().zip(in_use.by_ref()).filter(|(table, is_used)| *is_used && table.standing.is_loose());
        let used: HashSet<_> = used.map(|(table, _)| table.key.clone()).collect();
        let left_out = tables.extract_if(.., |table| table.standing == Standing::Loose && !used.contains(&table.key));
        for table in left_out.filter(|_| Format::from_name(&source.name) != Some(Format::Markdown)) {
            let what = "its file is taken for prose or settings, and left out; name the file itself to convert it";
            losses.warn(&table.key, &Place::new(source, table.span), what);
        }
    }
    link(files, &Limits::default());
    let lookup = Lookup::new(files);
    let tables = files.iter_mut().flat_map(|file| &mut file.tables).enumerate();
    for (position, table) in tables.filter(|(_, table)| table.standing.is_loose()) {
        lookup.key(position).clone_into(&mut table.key);
    }
}
