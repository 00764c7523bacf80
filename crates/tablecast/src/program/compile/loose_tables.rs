//! What has to be done because a loose table gives way to every other table that has its name.

use std::collections::HashMap;

use super::{Compiler, load_problems};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::model::without_dice;
use crate::program::{Context, Program, Table, TableId, Text};
use crate::spelling::key_for;

impl Compiler {
    /// Gives each loose table whose key finds another table a longer key, by which it can be rolled and saved.
    pub(super) fn lengthen_taken_keys(&mut self) {
        let context = Context { suggest: false, ..Context::outside(&self.program) };
        let loose_tables = self.program.tables.listed().filter(|(_, table)| table.standing.is_loose());
        let longer_key = |(id, table): (TableId, &Table)| {
            let in_file = format!("{}/{}", key_for(table.place.source.stem()), table.key);
            let is_free = !context.is_taken(&in_file);
            (id, if is_free { in_file } else { format!("{}/list", table.key) })
        };
        let keys: Vec<_> = loose_tables.filter(|(_, table)| context.is_taken(&table.key)).map(longer_key).collect();
        keys.into_iter().for_each(|(id, key)| self.program.tables[id].key = key.into());
    }

    /// Warns of each reference that goes to another file's table, or a built-in one, although its own file has a table
    /// that answers to the same name.
    pub(super) fn warn_of_hidden_tables(&mut self) {
        let program = &self.program;
        let ids: Vec<TableId> = program.tables.listed().filter(|it| it.1.derived.is_some()).map(|it| it.0).collect();
        let files = ids.chunk_by(|&a, &b| program.tables[a].is_in_file_of(&program.tables[b]));
        let warnings: Vec<_> = files.flat_map(|ids| hidden_in_file(program, ids)).collect();
        for (id, warning) in warnings {
            let table = &mut self.program.tables[id];
            if table.standing.is_loose() {
                table.problems.push(warning);
            } else {
                load_problems::add(&mut table.load_problems, [self.program.problems.len()]);
                self.program.problems.push(warning);
            }
        }
    }
}

/// Takes the tables of one file, and returns at most one warning for each table that is hidden.
fn hidden_in_file(program: &Program, ids: &[TableId]) -> Vec<(TableId, Diagnostic)> {
    let weak_name = |&id: &TableId| {
        let table = &program.tables[id];
        let name = without_dice(&table.short_key).or(table.standing.is_loose().then_some(&table.short_key))?;
        Some((name, table))
    };
    let mut by_name: HashMap<&str, &Table> = ids.iter().filter_map(weak_name).collect();
    let mut warnings = Vec::new();
    for &id in ids.iter().take(if by_name.is_empty() { 0 } else { ids.len() }) {
        let context = Context { program, table: Some(id), suggest: false };
        for directive in program.texts(id).into_iter().flat_map(Text::all_directives) {
            let found = context.references_in(directive).into_iter().flatten().map(|found| &program.tables[found]);
            for found in found.filter(|found| !found.is_in_file_of(&program.tables[id])) {
                if spells_out(directive.typed(), found.unlengthened_key()) {
                    continue;
                }
                let hidden = by_name.remove(found.unlengthened_key());
                warnings.extend(hidden.map(|hidden| (id, warning(found, hidden).or_at(&directive.place()))));
            }
        }
    }
    warnings
}

/// Whether a directive has a key after a slash, or a block id, and so means the table that it finds.
fn spells_out(typed: &str, key: &str) -> bool {
    typed.contains('^') || typed.split('/').skip(1).any(|rest| key_for(rest).starts_with(key))
}

fn warning(found: &Table, hidden: &Table) -> Diagnostic {
    let other =
        if found.is_built_in() { "a built-in table".to_owned() } else { format!("the table at {}", found.place) };
    let line = hidden.place.source.line(hidden.place.span.start);
    let message = format!("{} is {other}, and not the one on line {line}", quote(found.unlengthened_key()));
    let tag = if hidden.standing.is_loose() { ", or end its heading with `($list)`" } else { "" };
    Diagnostic::warning(Code::HiddenTable, message)
        .with_help(format!("for that one, write {}{tag}", quote(&hidden.key)))
}
