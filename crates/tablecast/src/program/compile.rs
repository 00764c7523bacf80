//! From the model to a [`Program`], in passes: every name is known before any text is read.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Call, Content, Context, Kind, MacroItem, Program, Recipe, Record, RecordField, Roster, Subtable};
use super::{Plain, SubtableId, Table, TableId};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity, quote};
use crate::host::Token;
use crate::limits::Limits;
use crate::memory::{List, ListName};
use crate::model::{self, DEFAULT, File, Mode, Written};
use crate::names::NameList;
use crate::source::{Place, Source, Span};
use crate::spelling::{self, caption, end_caption, loose};
use crate::text::{Arg, Argument, Literal, TextReader};
use crate::value::Value;

pub fn compile(mut users: Vec<File>, mut built_in: Vec<File>, tokens: Vec<(String, Token)>, limits: Limits) -> Program {
    model::link(&mut users, &limits);
    model::link(&mut built_in, &limits);
    let mut compiler = Compiler { program: Program { tokens, limits, ..Program::default() }, ..Compiler::default() };
    for (files, is_built_in) in [(users, false), (built_in, true)] {
        for file in files {
            compiler.program.problems.extend(file.problems);
            file.tables.into_iter().for_each(|table| compiler.declare(table, &file.source, is_built_in));
        }
    }
    compiler.add_words();
    compiler.attach_controllers();
    compiler.read_texts();
    compiler.program.mark_plain();
    compiler.program
}

#[derive(Default)]
struct Compiler {
    program: Program,
    /// By content: the rows still to be read, and the subtable that they are written in.
    rows: Vec<(SubtableId, model::Subtable)>,
    controllers: Vec<(TableId, Written, Option<Mode>)>,
    macros: Vec<(TableId, Vec<Written>)>,
    records: Vec<(TableId, Vec<model::RecordField>)>,
    /// Plurals and articles, by table.
    corrections: Vec<[Vec<(String, String)>; 2]>,
    name_lists: HashSet<String>,
}

impl Compiler {
    fn declare(&mut self, mut written: model::Table, source: &Arc<Source>, built_in: bool) {
        let id = self.program.tables.len();
        let mut table = Table {
            key: written.key.as_str().into(),
            derived: written.derived.take(),
            short_key: std::mem::take(&mut written.short_key),
            about: std::mem::take(&mut written.about),
            place: Place::new(source, written.span),
            built_in,
            kind: Kind::Macro(Box::default()),
            first_subtable: self.program.subtables.len(),
            subtable_names: written.subtables.iter().map(|subtable| subtable.name.as_str().into()).collect(),
            dependencies: std::mem::take(&mut written.dependencies),
            walks: None,
            allowed: std::mem::take(&mut written.allowed),
            problems: std::mem::take(&mut written.problems),
        };
        let has_words = !(written.plurals.is_empty() && written.articles.is_empty());
        if has_words {
            self.corrections.push([std::mem::take(&mut written.plurals), std::mem::take(&mut written.articles)]);
        }
        match std::mem::take(&mut written.kind) {
            model::Kind::Rows if written.subtables.is_empty() => {
                let error =
                    Error::error(Code::EmptyTable, format!("{} has no rows", quote(&table.key))).or_at(&table.place);
                table.problems.extend((!has_words).then(|| error.clone()));
                table.kind = Kind::Broken(error);
            }
            model::Kind::Rows => self.declare_subtables(id, &mut table, written),
            model::Kind::Macro(items) => self.macros.push((id, items)),
            model::Kind::Controller { list, mode } => {
                table.walks = Some(list.text.clone());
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
            self.program.problems.push(error.or_at(&table.place).with_help(help));
        }
        self.program.tables.push(table);
    }

    fn declare_names(&mut self, id: TableId, table: &mut Table, names: model::Names) {
        match NameList::new(names) {
            Some(list) => {
                table.kind = Kind::Names(Box::new(list));
                if self.name_lists.insert(loose(&table.key)) {
                    self.program.keys.name_lists.push(id);
                }
            }
            None => {
                let error = Error::error(Code::EmptyTable, format!("{} has no names", quote(&table.key)));
                table.problems.push(error.or_at(&table.place));
            }
        }
    }

    fn declare_subtables(&mut self, id: TableId, table: &mut Table, written: model::Table) {
        let first_rolled = table.first_subtable + written.first_rolled().unwrap_or_default();
        for (position, subtable) in written.subtables.into_iter().enumerate() {
            let name = Arc::clone(&table.subtable_names[position]);
            let (columns, shown_columns) = columns(&subtable, table);
            table.problems.extend(subtable.problems.iter().cloned());
            self.program.subtables.push(Subtable {
                table: id,
                caption: (subtable.name != DEFAULT).then(|| with_colon(caption(&name))),
                plain: Plain::No,
                hide_result: false,
                hide_desc: false,
                place: Place::new(&table.place.source, subtable.span),
                content: self.rows.len(),
                columns: Arc::new(columns),
                shown_columns,
                list: list(&table.key, &name, subtable.mode),
                name,
            });
            self.rows.push((table.first_subtable + position, subtable));
        }
        let names = &table.subtable_names;
        let (known, unknown): (Vec<_>, Vec<_>) =
            written.display.iter().partition(|display| names.find(&display.subtable.text).is_some());
        // Options are copied from table to table. Those left over beside ones that work do no harm.
        let is_slip = |display: &&model::Display| spelling::nearest(&display.subtable.text, names.iter()).is_some();
        let slips: Vec<_> = unknown.into_iter().take(20).filter(|it| known.is_empty() || is_slip(it)).collect();
        for display in known.into_iter().chain(slips) {
            if let Some(id) = find_own(table, &display.subtable, Severity::Warning) {
                let subtable = &mut self.program.subtables[id];
                (subtable.hide_result, subtable.hide_desc) = (display.hide_result, display.hide_desc);
                subtable.caption.take_if(|_| display.hide_table);
            }
        }
        let sequence: Box<[_]> =
            written.sequence.iter().filter_map(|name| find_own(table, name, Severity::Error)).collect();
        table.kind = Kind::Rows(if sequence.is_empty() { [first_rolled].into() } else { sequence });
    }

    /// Last to first, so that a user's correction beats a built-in one.
    fn add_words(&mut self) {
        for [plurals, articles] in self.corrections.iter().rev() {
            plurals.iter().for_each(|(word, plural)| self.program.words.add_plural(word, plural));
            articles.iter().for_each(|(word, article)| self.program.words.add_article(word, article));
        }
    }

    /// Gives each controller a subtable of its own over the rows that it walks. One that walks another
    /// controller waits for a later round.
    fn attach_controllers(&mut self) {
        let mut waiting = std::mem::take(&mut self.controllers);
        waiting.retain(|(id, ..)| !matches!(self.program.tables[*id].kind, Kind::Broken(_)));
        for _ in 0..self.program.limits.depth {
            let before = waiting.len();
            waiting.retain(|(id, list, mode)| {
                self.walked(*id, list, false).map(|walked| self.attach(*id, walked, *mode)).is_err()
            });
            if waiting.len() == before {
                break;
            }
        }
        for (count, (id, list, _)) in waiting.into_iter().enumerate() {
            if let Err(error) = self.walked(id, &list, count < 100) {
                let table = &mut self.program.tables[id];
                let error = error.or_at(&Place::new(&table.place.source, list.span));
                table.problems.push(error.clone());
                table.kind = Kind::Broken(error);
            }
        }
    }

    fn walked(&self, controller: TableId, list: &Written, suggest: bool) -> Result<SubtableId, Error> {
        let call = Call::read(&list.text, Context { program: &self.program, table: Some(controller), suggest })?;
        if let Kind::Broken(error) = &self.program.tables[call.table].kind {
            return Err(error.clone());
        }
        let is_plain = call.column.is_none() && call.roll.is_none() && call.count.is_none();
        let walked = self.program.starts(&call).first().copied().filter(|_| is_plain);
        walked.ok_or_else(|| Error::error(Code::UnknownSubtable, format!("{} has no rows to walk", quote(&list.text))))
    }

    fn attach(&mut self, id: TableId, walked: SubtableId, mode: Option<Mode>) {
        let own = self.program.subtables.len();
        let (table, walked) = (&mut self.program.tables[id], &self.program.subtables[walked]);
        let mode = mode.or(walked.list.as_ref().map(|list| list.mode)).unwrap_or_default();
        let subtable = Subtable {
            table: id,
            name: Arc::clone(&walked.name),
            caption: None,
            place: table.place.clone(),
            columns: Arc::clone(&walked.columns),
            list: list(&table.key, &DEFAULT.into(), mode),
            ..*walked
        };
        (table.first_subtable, table.subtable_names) = (own, [Arc::clone(&subtable.name)].into_iter().collect());
        table.kind = Kind::Rows([own].into());
        self.program.subtables.push(subtable);
    }

    fn read_texts(&mut self) {
        let program = &self.program;
        let context = |table| Context { program, table: Some(table), suggest: false };
        let mut searched = 0;
        let content = |(id, subtable): (SubtableId, _)| {
            Content::compile(subtable, id, context(program.subtables[id].table), &mut searched)
        };
        let contents = self.rows.drain(..).map(content).collect();
        let macros: Vec<_> =
            self.macros.drain(..).map(|(id, items)| (id, macro_items(items, id, context(id)))).collect();
        let records: Vec<_> =
            self.records.drain(..).map(|(id, fields)| (id, record_fields(fields, id, context(id)))).collect();
        self.program.contents = contents;
        for (id, compiled) in macros {
            if let Kind::Macro(items) = &mut self.program.tables[id].kind {
                *items = compiled;
            }
        }
        for (id, fields) in records {
            if let Kind::Record(record) = &mut self.program.tables[id].kind {
                record.fields = fields;
            }
        }
    }
}

fn list(key: &Arc<str>, subtable: &Arc<str>, mode: Mode) -> Option<Box<List>> {
    let name =
        || ListName { table: Some(Arc::clone(key)), subtable: Some(Arc::clone(subtable)), text: None, occurrence: 0 };
    (mode != Mode::Random).then(|| Box::new(List::new(name(), mode)))
}

/// Finds a subtable that a table's own property names, and notes it if there is none.
fn find_own(table: &mut Table, name: &Written, severity: Severity) -> Option<SubtableId> {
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

/// The names of the rows' columns with those to show first, and how many those are.
fn columns(subtable: &model::Subtable, table: &mut Table) -> (Roster, usize) {
    let mut seen = HashSet::new();
    let fields = subtable.rows.iter().flat_map(|row| &row.details().fields);
    let found: Roster = fields.filter(|field| seen.insert(&field.name)).map(|field| Arc::clone(&field.name)).collect();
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

fn macro_items(items: Vec<Written>, table: TableId, context: Context) -> Box<[MacroItem]> {
    let source = &context.program.tables[table].place.source;
    let title = |table: &Table| with_colon(table.about.title.clone().unwrap_or_else(|| caption(&table.key)));
    let item = |item: Written| {
        let call = Arg::<Call>::fixed(&item.text, context);
        let caption = if let Arg::Fixed(call) = &call { title(&context.program.tables[call.table]) } else { "".into() };
        MacroItem { call, caption, place: Place::new(source, item.span), typed: item.text }
    };
    items.into_iter().map(item).collect()
}

fn with_colon(mut caption: String) -> Literal {
    end_caption(&mut caption);
    caption.into()
}

fn record_fields(fields: Vec<model::RecordField>, table: TableId, context: Context) -> Vec<RecordField> {
    let source = &context.program.tables[table].place.source;
    let field = |field: model::RecordField| {
        let mut texts = TextReader::in_table(context, &field.name.as_str().into());
        let recipe = match recipe(field.value, &mut texts, source, field.span) {
            Recipe::Text(text) if field.count > 1 => Recipe::Repeat(text, field.count),
            recipe => recipe,
        };
        RecordField { caption: field.label.unwrap_or_else(|| caption(&field.name)), recipe, is_text: field.is_text }
    };
    fields.into_iter().map(field).collect()
}

fn recipe(value: Value, texts: &mut TextReader, source: &Arc<Source>, span: Span) -> Recipe {
    match value {
        Value::Text(text) => Recipe::Text(texts.read(text, source, span)),
        Value::List(items) => Recipe::Each(items.into_iter().map(|item| recipe(item, texts, source, span)).collect()),
        other => Recipe::Fixed(other),
    }
}
