//! One file's commands and rows. Their texts are still as they were typed.

mod dice;
mod inventory;
mod prompt;
mod ranges;
mod rows;

use std::collections::HashMap;
use std::sync::Arc;

pub use inventory::Inventory;
pub use prompt::Prompt;
pub use rows::{Key, Kind, Row, width, word_key};
use tablecast::internal::model::Written;
use tablecast::internal::{Diagnose, Source, Span, quote};
use tablecast::{Code, Diagnostic};

use super::command::{Command, split_command};
use super::lines::{self, Line};
use crate::words::has_prefix;

/// A file or a generator gets at most this many hints.
pub const MAX_HINTS: usize = 1000;

#[derive(Debug)]
pub struct Script {
    pub source: Arc<Source>,
    pub title: Option<String>,
    pub header: Vec<Line>,
    pub footer: Vec<Line>,
    pub is_plain_text: bool,
    pub uses: Vec<Written>,
    pub prompts: Vec<Prompt>,
    /// The steps outside any table.
    pub setup: Vec<Step>,
    pub tables: Vec<Table>,
    pub variables: Inventory,
}

#[derive(Debug, Default)]
pub struct Table {
    pub name: String,
    pub span: Span,
    pub kind: Kind,
    pub roll: Option<Line>,
    pub default: Option<Line>,
    /// What is done each time that it is rolled.
    pub setup: Vec<Step>,
    pub rows: Vec<Row>,
}

/// The lines of `Set` and `Define` are `NAME=TEXT`.
#[derive(Debug)]
pub enum Step {
    Set(Line),
    Define(Line),
    Shuffle(Line),
}

/// The mistakes that only `check` reports, because Inspiration Pad passes over them too.
pub struct Hints {
    source: Arc<Source>,
    found: Vec<Diagnostic>,
}

impl Hints {
    fn add(&mut self, code: Code, span: Span, message: &str, help: &str) {
        if self.found.len() < MAX_HINTS {
            self.found.push(Diagnostic::warning(code, message).with_help(help).at(&self.source, span));
        }
    }
}

/// A table whose lines are still being read.
#[derive(Default)]
struct OpenTable {
    table: Table,
    declared: Option<Kind>,
    lines: Vec<Line>,
}

struct Reader {
    script: Script,
    hints: Hints,
    open: Option<OpenTable>,
    /// Each table's position, by its name in lower case.
    positions: HashMap<String, usize>,
    /// The rows that are in no table.
    stray: Vec<Line>,
}

impl Script {
    pub fn read(source: &Arc<Source>) -> (Script, Vec<Diagnostic>) {
        let (title, header, footer, is_plain_text, uses, prompts, setup, tables, variables) = Default::default();
        let script = Script {
            source: Arc::clone(source),
            title,
            header,
            footer,
            is_plain_text,
            uses,
            prompts,
            setup,
            tables,
            variables,
        };
        let hints = Hints { source: Arc::clone(source), found: Vec::new() };
        let mut reader = Reader { script, hints, open: None, positions: HashMap::new(), stray: Vec::new() };
        for line in lines::lines(&source.text) {
            let is_command = split_command(&line.text).is_some_and(|(it, at)| reader.command(it, line.from(at), &line));
            if !is_command {
                reader.open.as_mut().map_or(&mut reader.stray, |open| &mut open.lines).push(line);
            }
        }
        reader.finish()
    }
}

impl Reader {
    /// Returns false if the line makes no sense as that command, and so is a row such as `Type: [@metal]`.
    fn command(&mut self, command: Command, value: Line, whole: &Line) -> bool {
        let (script, open) = (&mut self.script, self.open.as_mut());
        let is_in_table = open.is_some();
        let step = match (command, open) {
            (Command::Set | Command::Define, _) if !value.text.contains('=') => {
                let help = "it is written `Set: NAME=TEXT`";
                self.hints.add(Code::Skipped, whole.span(), "this line has no `=`, so it sets nothing", help);
                return true;
            }
            (Command::Set, _) => Step::Set(value),
            (Command::Define, _) => Step::Define(value),
            (Command::Shuffle, _) => Step::Shuffle(value),
            (Command::Type, Some(open)) => {
                open.declared = Kind::read(&value.text).or(open.declared);
                return Kind::read(&value.text).is_some() || self.is_unknown_kind(&value);
            }
            (Command::Title, _) if is_in_table && value.text.contains(['[', '{']) => return false,
            (command, open) => {
                let value = Some(value).filter(|value| !value.text.is_empty());
                match (command, open) {
                    (Command::Table, _) => self.open_table(value.map(|it| it.text), whole.span()),
                    (Command::EndTable, _) => self.close_table(),
                    (Command::Roll, Some(open)) => open.table.roll = value,
                    (Command::Default, Some(open)) => open.table.default = value,
                    (Command::Use, _) => script.uses.extend(value.map(|it| Written::new(&it.text, it.span()))),
                    (Command::Prompt, _) => script.prompts.push(Prompt::read(&value.unwrap_or_default().text)),
                    (Command::Header, _) => script.header.extend(value),
                    (Command::Footer, _) => script.footer.extend(value),
                    (Command::Title, _) => script.title = value.map(|it| it.text),
                    (Command::Formatting, _) => {
                        script.is_plain_text = value.is_some_and(|it| has_prefix(&it.text, "text"))
                    }
                    // The caller says how many results to make.
                    (Command::MaxReps, _) => {}
                    _ => self.hint_at_stray_line(whole.span()),
                }
                return true;
            }
        };
        self.open.as_mut().map_or(&mut self.script.setup, |open| &mut open.table.setup).push(step);
        true
    }

    /// Whether the value of `Type:` is one word above the rows, and so is meant as a kind of table.
    fn is_unknown_kind(&mut self, value: &Line) -> bool {
        let is_kind =
            self.open.as_ref().is_some_and(|open| open.lines.is_empty()) && value.text.chars().all(char::is_alphabetic);
        if is_kind {
            let message = format!("{} is no kind of table, so the rows decide which it is", quote(&value.text));
            self.hints.add(Code::Guessed, value.span(), &message, "write `Weighted`, `Lookup` or `Dictionary`");
        }
        is_kind
    }

    fn open_table(&mut self, name: Option<String>, span: Span) {
        self.close_table();
        let name = name.map_or_else(|| "(no name)".to_owned(), |name| name.trim_end().replace('\u{a0}', " "));
        self.open = Some(OpenTable { table: Table { name, span, ..Table::default() }, ..OpenTable::default() });
    }

    fn close_table(&mut self) {
        let Some(OpenTable { mut table, declared, mut lines }) = self.open.take() else { return };
        let is_empty = lines.is_empty() && table.setup.is_empty() && table.default.is_none();
        let position = *self.positions.entry(table.name.to_lowercase()).or_insert(self.script.tables.len());
        if let Some(earlier) = self.script.tables.get(position) {
            let is_replaced = earlier.rows.is_empty() && earlier.setup.is_empty() && earlier.default.is_none();
            let message = format!("another table is named {} too, so this one is never rolled", quote(&table.name));
            let span = if is_replaced { earlier.span } else { table.span };
            self.hints.add(Code::Skipped, span, &message, "rename or remove one of the two");
            if !is_replaced {
                return;
            }
        } else if is_empty {
            let message = format!("{} has no rows, so it gives nothing", quote(&table.name));
            self.hints.add(Code::Skipped, table.span, &message, "give it a row; `\\z` is an empty one");
        }
        table.roll = table.roll.map(dice::without_remark).or_else(|| dice::take_without_colon(&mut lines));
        table.kind = Kind::of(declared, table.roll.is_some(), &lines);
        if let Some(roll) = table.roll.as_ref().filter(|_| table.kind == Kind::Weighted && !lines.is_empty()) {
            let help = "for a lookup, start each row with a number or a range and a colon";
            self.hints.add(Code::Guessed, roll.span(), "these dice are not rolled: the rows go by weight", help);
        }
        table.rows = rows::read(table.kind, lines, &mut self.hints);
        table.roll.take_if(|roll| dice::is_only_size(roll, &table.rows));
        match self.script.tables.get_mut(position) {
            Some(earlier) => *earlier = table,
            None => self.script.tables.push(table),
        }
    }

    fn hint_at_stray_line(&mut self, span: Span) {
        let help = "put it under a `Table:` line, or start it with `#` if it is a comment";
        self.hints.add(Code::Skipped, span, "this line is in no table", help);
    }

    fn finish(mut self) -> (Script, Vec<Diagnostic>) {
        self.close_table();
        let stray = std::mem::take(&mut self.stray);
        match (self.script.tables.is_empty(), stray.first()) {
            (false, _) => stray.iter().for_each(|line| self.hint_at_stray_line(line.span())),
            (true, Some(first)) => {
                self.open_table(Some(self.script.source.stem().to_owned()), first.span());
                self.open.iter_mut().for_each(|open| open.lines.clone_from(&stray));
                self.close_table();
            }
            (true, None) if self.script.uses.is_empty() && self.script.setup.is_empty() => {
                self.hints.add(Code::Skipped, Span::default(), "this file has no table", "start one with `Table: NAME`")
            }
            (true, None) => {}
        }
        self.script.variables = Inventory::of(&self.script);
        (self.script, self.hints.found)
    }
}
