//! Declaring a table's subtables, with their columns, display options and sequence.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Compiler, list_for_mode, with_colon};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Severity, quote};
use crate::model::{self, DEFAULT, Written};
use crate::program::{Kind, NameIndex, Picker, Subtable, SubtableId, Table, TableId};
use crate::source::Place;
use crate::spelling::{self, caption};

impl Compiler {
    pub(super) fn declare_subtables(&mut self, id: TableId, table: &mut Table, written: model::Table) {
        let first_rolled = table.first_subtable + written.first_rolled().unwrap_or_default();
        for (position, subtable) in written.subtables.into_iter().enumerate() {
            let name = Arc::clone(&table.subtable_names[position]);
            let (columns, shown_columns) = columns(&subtable, table);
            table.problems.extend(subtable.problems.iter().cloned());
            self.program.subtables.push(Subtable {
                table: id,
                caption: (subtable.name != DEFAULT).then(|| with_colon(caption(&name))),
                hide_result: false,
                hide_desc: false,
                place: Place::new(subtable.source(&table.place.source), subtable.span),
                content: self.program.contents.len() + self.rows.len(),
                columns: Arc::new(columns),
                shown_columns,
                list: list_for_mode(&table.key, &name, subtable.mode),
                name,
            });
            self.rows.push((table.first_subtable + position, subtable));
        }
        let names = &table.subtable_names;
        let (known, unknown): (Vec<_>, Vec<_>) =
            written.display.iter().partition(|display| names.find(&display.subtable.text).is_some());
        // Authors copy display options from table to table, and leftover ones are harmless. So warn about an unknown
        // subtable only if it looks like a typo, or if none of the options applies.
        let is_typo = |display: &&model::Display| spelling::nearest(&display.subtable.text, names.iter()).is_some();
        let to_report: Vec<_> =
            unknown.into_iter().take(20).filter(|display| known.is_empty() || is_typo(display)).collect();
        for display in known.into_iter().chain(to_report) {
            if let Some(id) = find_own_subtable(table, &display.subtable, Severity::Warning) {
                let subtable = &mut self.program.subtables[id];
                (subtable.hide_result, subtable.hide_desc) = (display.hide_result, display.hide_desc);
                subtable.caption.take_if(|_| display.hide_table);
            }
        }
        let sequence: Box<[_]> =
            written.sequence.iter().filter_map(|name| find_own_subtable(table, name, Severity::Error)).collect();
        table.kind = Kind::Rows(if sequence.is_empty() { [first_rolled].into() } else { sequence });
    }

    /// Sets [`Program::plain_contents`](crate::program::Program::plain_contents).
    pub(super) fn mark_plain_subtables(&mut self) {
        let program = &self.program;
        let plain_content = |id| {
            let (subtable, content) = (&program.subtables[id], &program.contents[program.subtables[id].content]);
            let picks_one_row = !matches!(&content.picker, Picker::Ranged(ranged) if ranged.overlap_all);
            let is_plain = picks_one_row
                && content.rules.is_none()
                && subtable.list.is_none()
                && !subtable.hide_result
                && program.load_problems(subtable.table).next().is_none();
            is_plain.then(|| Arc::clone(content))
        };
        self.program.plain_contents = (0..program.subtables.len()).map(plain_content).collect();
    }
}

/// Finds a subtable that one of the table's own properties names. If there is none, it adds a problem to the table.
fn find_own_subtable(table: &mut Table, name: &Written, severity: Severity) -> Option<SubtableId> {
    let found = table.subtable_names.find(&name.text);
    if found.is_none() {
        let message = format!("{} has no subtable {}", quote(&table.key), quote(&name.text));
        let mut problem = Diagnostic::error(Code::UnknownSubtable, message).with_severity(severity);
        if table.problems.len() < 20 {
            problem = problem.suggesting(&name.text, table.subtable_names.iter());
        }
        table.problems.push(problem.at(&table.place.source, name.span));
    }
    found.map(|position| table.first_subtable + position)
}

/// Returns the names of the rows' columns, with those that are listed to be shown first, and the number of those.
fn columns(subtable: &model::Subtable, table: &mut Table) -> (NameIndex, usize) {
    let mut seen = HashSet::new();
    let fields = subtable.rows.iter().flat_map(|row| &row.details().fields);
    let names = subtable.label_column.iter().chain(fields.map(|field| &field.name));
    let found: NameIndex = names.filter(|&name| seen.insert(name)).cloned().collect();
    let mut order = Vec::new();
    for name in &subtable.columns {
        match found.find(name) {
            Some(position) => order.push(position),
            None if spelling::loosely_equal(name, "label") || subtable.rows.is_empty() => {}
            None => {
                let warning =
                    Diagnostic::warning(Code::MisspeltField, format!("no row has the column {}", quote(name)));
                let warning =
                    warning.suggesting(name, found.iter().take(if table.problems.len() < 20 { 100 } else { 0 }));
                table.problems.push(warning.at(&table.place.source, subtable.span));
            }
        }
    }
    let mut placed = HashSet::new();
    order.retain(|&position| placed.insert(position));
    let shown = order.len();
    order.extend((0..found.len()).filter(|position| !placed.contains(position)));
    (order.into_iter().map(|position| Arc::clone(&found[position])).collect(), shown)
}
