//! The files that a generator can need, so that it can be handed on without its author's other notes.

use std::collections::{BTreeMap, BTreeSet};

use crate::diagnostic::Error;
use crate::library::Library;
use crate::program::{Arg, Context, Kind, Parsed, Part, Program, TableId, Text, tables_rolled_by};
use crate::spelling::loose;

/// Returns the names of the files with the table `key`, and with every table that it can lead to.
pub fn needed_files<'a>(library: &'a Library, key: &str) -> Result<BTreeSet<&'a str>, Error> {
    let program = &*library.program;
    let mut waiting = vec![Context::outside(program).find_table(key)?];
    let (mut reached, mut files, mut computes_keys) = (BTreeSet::new(), BTreeMap::new(), false);
    while !waiting.is_empty() {
        while let Some(id) = waiting.pop() {
            let table = &program.tables[id];
            if !reached.insert(id) || table.is_built_in() {
                continue;
            }
            files.entry(&*table.place.source.name).or_insert_with(|| loose(&table.place.source.text));
            waiting.extend(tables_rolled_by(program, id).into_iter().chain(tables_followed_to(program, id)));
            for argument in arguments(program, id) {
                match argument {
                    Parsed::Target(target, _) => computes_keys |= target.computed().is_some_and(starts_with_directive),
                    Parsed::Name(Arg::Fixed(name)) if name.list.is_some() => {}
                    Parsed::Name(_) => waiting.extend(name_lists(program)),
                    _ => {}
                }
            }
        }
        // A key that is computed has to come from somewhere: each of its words is in one of the files that are needed.
        let is_mentioned = |id: &TableId| {
            let table = &program.tables[*id];
            let is_written = |word: &str| files.values().any(|text| text.contains(word));
            [table.unlengthened_key(), table.title()].iter().any(|name| loose(name).split('_').all(is_written))
        };
        if computes_keys {
            waiting.extend((0..program.tables.len()).filter(|id| !reached.contains(id)).filter(is_mentioned));
        }
    }
    Ok(files.into_keys().collect())
}

fn arguments(program: &Program, table: TableId) -> Vec<Parsed<'_>> {
    let directives = program.texts(table).into_iter().flat_map(Text::all_directives);
    directives.flat_map(|directive| directive.action.describe().parsed().collect::<Vec<_>>()).collect()
}

fn starts_with_directive(text: &Text) -> bool {
    matches!(text.parts().first(), Some(Part::Directive(_)))
}

fn name_lists(program: &Program) -> impl Iterator<Item = TableId> {
    (0..program.tables.len()).filter(|&id| matches!(program.tables[id].kind, Kind::Names(_)))
}

/// Returns the tables that a table's rows say to roll on.
fn tables_followed_to(program: &Program, id: TableId) -> impl Iterator<Item = TableId> {
    let table = &program.tables[id];
    let subtables = (table.first_subtable..).take(table.subtable_names.iter().count());
    subtables.filter_map(|subtable| program.instructions(subtable)).flat_map(|found| found.tables())
}
