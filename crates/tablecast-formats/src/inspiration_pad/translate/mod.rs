//! Translates a generator into one table of our own model.
//!
//! Each of the file's own tables becomes a subtable. So does each table of a used file that a call may reach. A table
//! gets further subtables, its [`Part`]s, when a call needs them.
//!
//! The generator's variables have names in lower case. Those that the translation adds start with a capital, so the two
//! cannot clash.

mod calls;
mod conditions;
mod filters;
mod lookups;
mod names;
mod notation;
mod start;
mod tables;
mod text;
mod values;
mod variables;

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use names::{TableId, Tables};
use notation::{Text, literal};
use tablecast::internal::model::{self, Row, Subtable, Written};
use tablecast::internal::notation::{Directive, Form};
use tablecast::internal::{Diagnose, Span};
use tablecast::{Code, Diagnostic, Limits};
use tables::Part;

use super::budget::{BYTES_PER_ITEM, Budget};
use super::script::{Inventory, MAX_HINTS, Prompt, Script};
use super::uses::Generator;

#[derive(Default)]
pub struct Findings {
    /// For `check`.
    pub hints: Vec<Diagnostic>,
    /// For every roll.
    pub warnings: Vec<Diagnostic>,
}

/// A subtable whose rows' labels are not yet printed.
struct Draft {
    name: String,
    file: usize,
    span: Span,
    dice: Option<Written>,
    rows: Vec<(Row, Text)>,
}

/// The row that is being translated.
#[derive(Default)]
struct Current {
    file: usize,
    table: Option<TableId>,
    /// Its index in its table.
    row: Option<usize>,
}

struct Translator<'t, 's> {
    /// The generator's own file is the first.
    files: Vec<&'s Script>,
    tables: Tables<'s>,
    variables: Inventory,
    prompts: Vec<&'s Prompt>,
    limits: &'t Limits,
    budget: &'t mut Budget,
    current: Current,
    depth: usize,
    /// The parts that some text needs, and those of them that are not translated yet.
    needed: HashSet<(TableId, Part)>,
    waiting: VecDeque<(TableId, Part)>,
    subtables: Vec<Subtable>,
    hints: Vec<Diagnostic>,
    /// The warnings about used files that were not found.
    missing_files: Vec<Diagnostic>,
    /// Whether such a file could change a result without any other warning.
    depends_on_missing_files: bool,
    /// How many calls have found no table.
    missing_tables: usize,
    reads_result_number: bool,
    /// Whether a row was added for a gap that the dice may never hit.
    has_unreachable_gaps: bool,
}

/// Fills in a generator's table.
pub fn generator(table: &mut model::Table, generator: Generator, budget: &mut Budget, limits: &Limits) -> Findings {
    let files: Vec<&Script> = [generator.own].into_iter().chain(generator.used).collect();
    let size = |file: &&Script| BYTES_PER_ITEM * (file.tables.len() + file.setup.len() + file.prompts.len());
    let mut findings = Findings::default();
    if budget.spend(files.iter().map(size).sum()) {
        let mut variables = Inventory::default();
        for file in &files {
            let inventory = &file.variables;
            budget.spend(BYTES_PER_ITEM * inventory.set.len());
            variables.extend(inventory);
        }
        let mut translator = Translator {
            tables: Tables::new(&files),
            prompts: start::prompts(&files),
            files,
            variables,
            limits,
            budget,
            current: Current::default(),
            depth: 0,
            needed: HashSet::new(),
            waiting: VecDeque::new(),
            subtables: Vec::new(),
            hints: Vec::new(),
            missing_files: generator.missing,
            depends_on_missing_files: false,
            missing_tables: 0,
            reads_result_number: false,
            has_unreachable_gaps: false,
        };
        table.sequence = vec![Written::new(translator.translate_all(), table.span)];
        table.subtables = translator.subtables;
        table.allowed.extend(translator.has_unreachable_gaps.then_some(Code::UnreachableRow));
        findings.hints = translator.hints;
        match translator.depends_on_missing_files {
            true => findings.warnings = translator.missing_files,
            false => findings.hints.extend(translator.missing_files),
        }
    }
    if budget.is_spent() {
        let error = Diagnostic::error(Code::Limit, "the loaded generators, with all that each one uses, are too large");
        table.problems.push(error.with_help("load fewer of them").at(&generator.own.source, table.span));
        (table.subtables, table.sequence) = (Vec::new(), Vec::new());
    }
    findings
}

impl Translator<'_, '_> {
    /// Prints a draft's labels, and adds it to the subtables.
    fn add_subtable(&mut self, Draft { name, file, span, dice, rows }: Draft) {
        let print = |(mut row, text): (Row, Text)| {
            let source_map;
            (row.label, source_map) = text.print_with_source_map();
            if text.directives().next().is_some() {
                row.details_mut().source_map = Some(Box::new(source_map));
            }
            row
        };
        let rows: Vec<Row> = rows.into_iter().map(print).collect();
        self.budget.spend(rows.iter().map(|row| BYTES_PER_ITEM + row.label.len() / 8).sum());
        let translated_from = Some(Arc::clone(&self.files[file].source));
        self.subtables.push(Subtable { name, span, dice, rows, translated_from, ..Subtable::default() });
    }

    /// A subtable in the current file that has one row.
    fn single_row(&self, name: String, span: Span, text: Text) -> Draft {
        Draft { name, file: self.current.file, span, dice: None, rows: vec![(Row::new("", span), text)] }
    }

    /// Notes a mistake that only `check` reports, because the text still gives what it does in Inspiration Pad.
    fn hint(&mut self, span: Span, hint: Diagnostic) {
        if self.hints.len() < MAX_HINTS {
            self.hints.push(hint.at(&self.files[self.current.file].source, span));
        }
    }

    /// Stands for a part of the file that cannot be run. A roll that gets there gives the warning, and no text.
    fn fault(&self, span: Span, problem: Diagnostic) -> Text {
        // It is printed as an unknown token, so that it still gives a warning after `convert`.
        let (typed, problem) = ("{{unreadable}}", problem.at(&self.files[self.current.file].source, span));
        Directive { span, is_double: true, form: Form::Invalid { typed, problem } }.into()
    }

    fn is_plain_text(&self) -> bool {
        self.files[0].is_plain_text
    }
}

fn nothing() -> Text {
    literal("")
}
