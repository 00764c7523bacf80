//! A table as it was found, before it has a key.

use std::collections::HashSet;
use std::sync::Arc;

use tablecast::internal::model::{DEFAULT, Field, Range, Row, Subtable, Weight, Written};
use tablecast::internal::spelling::loose;
use tablecast::internal::{Diagnose, Source, Span};
use tablecast::{Code, Diagnostic, Value};

use super::{Cell, Heading, Line, filled, is_blank, span_of, text_of};

/// After this many faults in one table, more say nothing new.
const MOST_PROBLEMS: usize = 20;
const MOST_GUESSES: usize = 3;

#[derive(Debug, Default)]
pub struct Draft {
    /// A title inside the grid.
    pub title: Option<String>,
    /// What tells it from the other tables under its title.
    pub name: Option<String>,
    /// Text around its rows.
    pub notes: Vec<String>,
    pub span: Span,
    pub dice: Option<Written>,
    /// One for each result column, empty where it has none.
    pub headers: Vec<String>,
    pub entries: Vec<Entry>,
    /// An error here stops the table from rolling. A warning is for `check` alone.
    pub problems: Vec<(Diagnostic, Span)>,
    /// What may be misread. Whoever loads the file is told.
    pub guesses: Vec<(Diagnostic, Span)>,
}

#[derive(Debug)]
pub struct Entry {
    pub claim: Claim,
    pub cells: Vec<Cell>,
    pub span: Span,
    /// The second roll that gives its result.
    pub inner: Option<Box<Draft>>,
}

#[derive(Clone, Copy, Debug)]
pub enum Claim {
    Range(Range),
    Weight(Weight),
    Never,
}

impl Claim {
    pub fn range(self) -> Option<Range> {
        match self {
            Claim::Range(range) => Some(range),
            _ => None,
        }
    }
}

impl Entry {
    pub fn new(claim: Claim, cells: Vec<Cell>, span: Span) -> Entry {
        Entry { claim, cells, span, inner: None }
    }

    pub fn leading_to(range: Range, inner: Draft) -> Entry {
        Entry { claim: Claim::Range(range), cells: Vec::new(), span: inner.span, inner: Some(Box::new(inner)) }
    }
}

impl Draft {
    pub fn note(&mut self, problem: Diagnostic, span: Span) {
        let is_like = |(other, _): &&(Diagnostic, Span)| other.severity() == problem.severity();
        if self.problems.iter().filter(is_like).count() < MOST_PROBLEMS {
            self.problems.push((problem, span));
        }
    }

    pub fn guess(&mut self, message: impl Into<String>, help: &str, span: Span) {
        if self.guesses.len() < MOST_GUESSES {
            self.guesses.push((Diagnostic::warning(Code::Guessed, message.into()).with_help(help), span));
        }
    }

    /// Its own guesses, and those of its second rolls.
    pub fn take_guesses(&mut self) -> Vec<(Diagnostic, Span)> {
        let inner = self.entries.iter_mut().filter_map(|entry| entry.inner.as_mut());
        self.guesses.drain(..).chain(inner.flat_map(|inner| inner.take_guesses())).take(MOST_GUESSES).collect()
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        self.entries.iter().filter_map(|entry| entry.claim.range())
    }

    /// Of the rows above a table, the first that is one cell of words is its title. The others are about it.
    pub fn take_titles(&mut self, above: &[Line]) {
        let mut notes = Vec::new();
        for (line, text) in above.iter().filter(|line| !is_blank(line)).map(|line| (line, text_of(line))) {
            match self.title.is_none() && filled(line).count() == 1 && !Heading::read(&text).is_bare_dice() {
                true => self.title = Some(text.trim_start_matches("# ").to_owned()),
                false => notes.push(text),
            }
        }
        self.notes.splice(..0, notes);
    }

    /// Adds a row that has no key of its own to the row above.
    pub fn continue_last(&mut self, cells: &[Cell], is_merged: bool) {
        let Some(last) = self.entries.last_mut() else { return };
        let runs_on = cells.iter().all(|cell| !cell.text.starts_with(char::is_uppercase));
        for (cell, more) in last.cells.iter_mut().zip(cells).filter(|(_, more)| !more.is_continued) {
            cell.append(if runs_on && !is_merged { " " } else { "\n" }, more);
        }
        last.span = last.span.to(span_of(cells));
        if !runs_on && !is_merged {
            let message = "this row has no range, so it is read as part of the row above";
            self.guess(message, "give it a range, or a dash to leave it out", span_of(cells));
        }
    }

    /// Puts the rows of a folded table in the order of their keys.
    pub fn sort(&mut self) {
        let starts_at_zero = self
            .entries
            .first()
            .is_some_and(|it| matches!(it.claim, Claim::Range(range) if range.all_zeros || range.low == 0));
        self.entries[usize::from(starts_at_zero)..].sort_by_key(|entry| match entry.claim {
            Claim::Range(range) if range.high != 0 || range.low != 0 => range.low,
            _ => i64::MAX,
        });
    }

    /// `default`, and a subtable for each second roll.
    pub fn into_subtables(self, source: &Arc<Source>) -> Vec<Subtable> {
        let mut inner = Vec::new();
        let first = self.into_subtable(DEFAULT.to_owned(), source, &mut inner);
        inner.insert(0, first);
        inner
    }

    fn into_subtable(self, name: String, source: &Arc<Source>, others: &mut Vec<Subtable>) -> Subtable {
        let width = self.entries.iter().map(|entry| entry.cells.len()).max().unwrap_or(0);
        let columns = column_names(&self.headers, width);
        let has_fields = width > 1 || self.headers.first().is_some_and(|header| !header.is_empty());
        let shared_names: Vec<Arc<str>> = columns.iter().map(|name| name.as_str().into()).collect();
        let mut rows = Vec::with_capacity(self.entries.len());
        for Entry { claim, mut cells, span, inner } in shrinking(self.entries) {
            let mut row = Row::new("", span);
            match claim {
                Claim::Range(range) => row.range = Some(range),
                Claim::Weight(weight) => row.weight = weight,
                Claim::Never => row.weight = Weight::ZERO,
            }
            if let Some(inner) = inner {
                let name = format!("row_{}", rows.len() + 1);
                row.label = format!("{{{{table:this:{name}}}}}");
                let subtable = inner.into_subtable(name, source, others);
                others.push(subtable);
            } else if let Some(first) = cells.first_mut() {
                fill_label(&mut row, first);
                if has_fields {
                    row.details_mut().fields = fields(&shared_names, cells);
                }
            }
            rows.push(row);
        }
        let problems = self.problems.into_iter().map(|(problem, span)| problem.at(source, span)).collect();
        let columns = if width > 1 { columns } else { Vec::new() };
        Subtable { name, span: self.span, rows, dice: self.dice, columns, problems, ..Subtable::default() }
    }
}

/// The items in order. Their list's memory is given back on the way, as what is made of them grows.
fn shrinking<T>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.reverse();
    std::iter::from_fn(move || {
        if items.len() * 2 < items.capacity() {
            items.shrink_to_fit();
        }
        items.pop()
    })
}

/// What follows ` ### ` is the row's description, as in lists made for Foundry's table importer.
fn fill_label(row: &mut Row, cell: &mut Cell) {
    if let Some((label, description)) = cell.text.split_once(" ### ") {
        row.details_mut().description = Some(Written::new(description.trim(), cell.span).into());
        cell.text.truncate(label.trim_end().len());
    }
    row.label.clone_from(&cell.text);
    if !cell.is_empty() {
        row.label_span = cell.span;
    }
}

fn fields(columns: &[Arc<str>], cells: Vec<Cell>) -> Vec<Field> {
    let field =
        |(name, cell): (&Arc<str>, Cell)| Field { name: name.clone(), value: Value::Text(cell.text), span: cell.span };
    columns.iter().zip(cells).map(field).collect()
}

/// A name for every column, no two alike.
fn column_names(headers: &[String], width: usize) -> Vec<String> {
    let mut taken = HashSet::new();
    let name = |index: usize| {
        let base = match headers.get(index).filter(|header| !header.is_empty()) {
            Some(header) => header.as_str(),
            None if index == 0 => "Result",
            None => "Detail",
        };
        let numbered = (2..).map(|number| format!("{base} {}", if number > 9 { number + index } else { number }));
        [base.to_owned()].into_iter().chain(numbered).find(|name| taken.insert(loose(name))).unwrap_or_default()
    };
    (0..width).map(name).collect()
}
