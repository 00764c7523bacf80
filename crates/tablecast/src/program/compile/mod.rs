//! Compiling the model into a [`Program`]. It works in passes, so that every table and subtable is declared before any
//! text that refers to it is compiled.

mod controllers;
mod load_problems;
mod loose_tables;
mod subtables;
mod texts;

use std::collections::HashSet;
use std::sync::Arc;

pub use load_problems::MAX_PER_TABLE as MAX_LOAD_PROBLEMS;

use super::{BuiltIn, Kind, Layered, Plain, Program, Record, SubtableId, Table, TableId};
use crate::diagnostic::{Code, Diagnose, Error, Severity, quote};
use crate::host::Token;
use crate::limits::Limits;
use crate::memory::{List, ListName};
use crate::model::{self, File, Mode, Standing, Written};
use crate::names::NameList;
use crate::program::Literal;
use crate::source::{Place, Source};
use crate::spelling::{end_caption, loose};

/// Compiles the user's files on top of the built-in tables. It cannot fail: problems are stored in the program.
pub fn compile(users: Vec<File>, built_in: &BuiltIn, tokens: Vec<(String, Token)>, limits: Limits) -> Program {
    let (tables, subtables, contents) =
        (Layered::on(&built_in.tables), Layered::on(&built_in.subtables), Layered::on(&built_in.contents));
    let plain = Layered::on(&built_in.plain);
    let program = Program { tables, subtables, contents, plain, tokens, limits, ..Program::default() };
    let mut compiler = Compiler { program, ..Compiler::default() };
    compiler.program.keys.built_in = Arc::clone(&built_in.keys);
    compiler.declare_files(users);
    for (id, table) in built_in.tables.iter().enumerate().filter(|(_, table)| matches!(table.kind, Kind::Names(_))) {
        compiler.add_name_list(id, &table.key);
    }
    compiler.finish()
}

/// Compiles the built-in files. They refer to none of the user's tables, so programs can share the result.
pub fn compile_built_in(mut files: Vec<File>, tokens: Vec<(String, Token)>, limits: Limits) -> BuiltIn {
    let mut compiler = Compiler { program: Program { tokens, limits, ..Program::default() }, ..Compiler::default() };
    files.iter_mut().flat_map(|file| &mut file.tables).for_each(|table| table.standing = Standing::BuiltIn);
    compiler.declare_files(files);
    let Program { tables, subtables, contents, plain, keys, .. } = compiler.finish();
    BuiltIn {
        tables: tables.into_own().into(),
        subtables: subtables.into_own().into(),
        contents: contents.into_own().into(),
        plain: plain.into_own().into(),
        keys: keys.built_in,
    }
}

/// The program being built, and the parts of the model that wait for a later pass.
#[derive(Default)]
struct Compiler {
    program: Program,
    /// The rows that are still to be compiled, with the id of the subtable in which they are written. They are in the
    /// order of [`Program::contents`].
    rows: Vec<(SubtableId, model::Subtable)>,
    controllers: Vec<(TableId, Written, Option<Mode>)>,
    macros: Vec<(TableId, Vec<Written>)>,
    records: Vec<(TableId, Vec<model::RecordField>)>,
    /// Each table's corrections to plurals and to articles.
    corrections: Vec<[Vec<(String, String)>; 2]>,
    /// The loose spellings of the keys of the name lists that have been declared.
    name_lists: HashSet<String>,
}

impl Compiler {
    fn declare_files(&mut self, mut files: Vec<File>) {
        model::link(&mut files, &self.program.limits);
        files.into_iter().for_each(|file| self.declare_file(file));
    }

    fn declare_file(&mut self, file: File) {
        let problems = load_problems::by_table(&file, self.program.problems.len());
        self.program.problems.extend(file.problems);
        self.program.hints.extend(file.hints);
        for (table, problems) in file.tables.into_iter().zip(problems) {
            self.declare(table, &file.source);
            self.program.tables.own_mut().last_mut().expect("it was just declared").load_problems = problems;
        }
    }

    /// Runs the passes that follow the first.
    fn finish(mut self) -> Program {
        self.apply_corrections();
        self.lengthen_taken_keys();
        self.attach_controllers();
        self.compile_texts();
        self.warn_of_hidden_tables();
        let own_subtables = self.program.plain.len()..self.program.subtables.len();
        *self.program.plain.own_mut() = own_subtables.map(|id| Plain::new(&self.program, id)).collect();
        self.program
    }

    /// The first pass: adds a table with its key and its subtables' names, and queues its texts for later.
    fn declare(&mut self, mut written: model::Table, source: &Arc<Source>) {
        let id = self.program.tables.len();
        let mut table = Table {
            key: written.key.as_str().into(),
            released_key: written.released_key.take().map(Into::into),
            released_forms: std::mem::take(&mut written.released_forms),
            derived: written.derived.take(),
            short_key: std::mem::take(&mut written.short_key),
            about: std::mem::take(&mut written.about),
            former_keys: std::mem::take(&mut written.former_keys),
            place: Place::new(source, written.span),
            standing: written.standing,
            kind: Kind::Macro(Box::default()),
            first_subtable: self.program.subtables.len(),
            subtable_names: written.subtables.iter().map(|subtable| subtable.name.as_str().into()).collect(),
            dependencies: std::mem::take(&mut written.dependencies),
            controller_list: None,
            allowed: std::mem::take(&mut written.allowed),
            problems: std::mem::take(&mut written.problems),
            load_problems: Vec::new(),
        };
        let has_corrections = !(written.plurals.is_empty() && written.articles.is_empty());
        if has_corrections {
            self.corrections.push([std::mem::take(&mut written.plurals), std::mem::take(&mut written.articles)]);
        }
        match std::mem::take(&mut written.kind) {
            model::Kind::Rows if written.subtables.is_empty() => {
                let error =
                    Error::error(Code::EmptyTable, format!("{} has no rows", quote(&table.key))).or_at(&table.place);
                // A table may exist only to correct plurals or articles, so having no rows is then not a problem to
                // report.
                table.problems.extend((!has_corrections).then(|| error.clone()));
                table.kind = Kind::Broken(error);
            }
            model::Kind::Rows => self.declare_subtables(id, &mut table, written),
            model::Kind::Macro(items) => self.macros.push((id, items)),
            model::Kind::Controller { list, mode } => {
                table.controller_list = Some(list.text.clone());
                self.controllers.push((id, list, mode));
            }
            model::Kind::Record(fields) => {
                let names = fields.iter().map(|field| field.name.as_str().into()).collect();
                table.kind = Kind::Record(Box::new(Record { names, fields: Vec::new() }));
                self.records.push((id, fields));
            }
            model::Kind::Names(names) => self.declare_names(id, &mut table, names),
        }
        if let Some(error) = table.problems.iter().find(|problem| problem.severity() == Severity::Error) {
            table.kind = Kind::Broken(error.clone());
        }
        if let Some(first) = self.program.keys.add(id, &table) {
            let error = Error::error(Code::DuplicateKey, format!("another table has the key {}", quote(&table.key)));
            let help =
                format!("the one at {} is used; give this one a key of its own", self.program.tables[first].place);
            load_problems::add(&mut self.program.tables[first].load_problems, [self.program.problems.len()]);
            self.program.problems.push(error.or_at(&table.place).with_help(help));
        }
        self.program.tables.push(table);
    }

    fn declare_names(&mut self, id: TableId, table: &mut Table, names: model::Names) {
        match NameList::new(names) {
            Some(list) => {
                table.kind = Kind::Names(Box::new(list));
                self.add_name_list(id, &table.key);
            }
            None => {
                let error = Error::error(Code::EmptyTable, format!("{} has no names", quote(&table.key)));
                table.problems.push(error.or_at(&table.place));
            }
        }
    }

    fn add_name_list(&mut self, id: TableId, key: &str) {
        if self.name_lists.insert(loose(key)) {
            self.program.keys.name_lists.push(id);
        }
    }

    /// Applies the corrections from last to first, so that those loaded first win.
    fn apply_corrections(&mut self) {
        for [plurals, articles] in self.corrections.iter().rev() {
            plurals.iter().for_each(|(word, plural)| self.program.words.add_plural(word, plural));
            articles.iter().for_each(|(word, article)| self.program.words.add_article(word, article));
        }
    }
}

/// Creates the list that remembers a subtable's position. The mode `random` needs none.
fn list_for_mode(key: &Arc<str>, subtable: &Arc<str>, mode: Mode) -> Option<Box<List>> {
    let name =
        || ListName { table: Some(Arc::clone(key)), subtable: Some(Arc::clone(subtable)), text: None, occurrence: 0 };
    (mode != Mode::Random).then(|| Box::new(List::new(name(), mode)))
}

fn with_colon(mut caption: String) -> Literal {
    end_caption(&mut caption);
    caption.into()
}
