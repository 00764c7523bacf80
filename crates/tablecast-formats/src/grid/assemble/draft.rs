//! A table as a reader found it, before it is named and turned into the model.

use smallvec::SmallVec;
use tablecast::internal::model::{Range, Weight, Written};
use tablecast::internal::{Diagnose, Span};
use tablecast::{Code, Diagnostic, Mode};

use crate::grid::cells::{Cell, Line, filled, is_blank, text_of};
use crate::grid::context::{Context, Setting};
use crate::grid::recognise::Heading;
use crate::tags::Tag;

/// How many errors, and how many warnings, one table reports. More would say nothing new.
const MAX_PROBLEMS: usize = 20;
const MAX_GUESSES: usize = 3;

#[derive(Debug, Default)]
pub struct Draft {
    /// A title that was found inside the grid.
    pub title: Option<String>,
    /// The subheading above its rows, if it is the first of several tables under one header.
    pub subheading: Option<String>,
    /// A name that tells it from other tables under the same title, usually a column's header.
    pub name: Option<String>,
    /// Its `name` in release 0.1, if that was another. It is empty if the table had no name there.
    pub released_name: Option<String>,
    /// The text around its rows, which becomes its description.
    pub notes: Vec<String>,
    pub span: Span,
    pub dice: Option<Written>,
    /// The header or the title lines that the dice are from. They may name other dice, or a modifier.
    pub dice_header: String,
    /// The header of each result column, which is empty if the column has none.
    pub headers: Vec<String>,
    pub entries: Vec<Entry>,
    /// An error here stops the table from being rolled. A warning is shown only by `check`.
    pub problems: Vec<(Diagnostic, Span)>,
    /// Warnings about what may have been misread. They are shown whenever the table is rolled.
    pub guesses: Vec<(Diagnostic, Span)>,
    /// Whether release 0.1 missed this table, or took it for the rest of the table before it. It then yields its key to
    /// any table that had that key there.
    pub is_unreleased: bool,
    /// Whether its nearest title is its name whatever that says, because the author has put a tag on it.
    pub is_named_exactly: bool,
}

/// One row of a draft.
#[derive(Debug)]
pub struct Entry {
    pub chosen_by: ChosenBy,
    /// The row's results, one for each result column.
    pub cells: Results,
    pub span: Span,
    /// The table of a second roll, whose result comes after any text in `cells`.
    pub inner: Option<Box<Draft>>,
}

/// The results of a row. Most rows have one, which then takes no allocation.
pub type Results = SmallVec<[Cell; 1]>;

/// What decides whether a row comes up.
#[derive(Clone, Copy, Debug)]
pub enum ChosenBy {
    Range(Range),
    Weight(Weight),
    Never,
}

impl ChosenBy {
    pub fn range(self) -> Option<Range> {
        match self {
            ChosenBy::Range(range) => Some(range),
            _ => None,
        }
    }
}

impl Entry {
    pub fn new(chosen_by: ChosenBy, cells: impl Into<Results>, span: Span) -> Entry {
        Entry { chosen_by, cells: cells.into(), span, inner: None }
    }

    pub fn with_second_roll(range: Range, inner: Draft) -> Entry {
        Entry {
            chosen_by: ChosenBy::Range(range),
            cells: Results::new(),
            span: inner.span,
            inner: Some(Box::new(inner)),
        }
    }
}

impl Draft {
    pub fn add_problem(&mut self, problem: Diagnostic, span: Span) {
        let has_same_severity = |(other, _): &&(Diagnostic, Span)| other.severity() == problem.severity();
        if self.problems.iter().filter(has_same_severity).count() < MAX_PROBLEMS {
            self.problems.push((problem, span));
        }
    }

    pub fn add_guess(&mut self, message: impl Into<String>, help: &str, span: Span) {
        self.add_warning_for_rolls(Diagnostic::warning(Code::Guessed, message.into()).with_help(help), span);
    }

    /// Adds a warning that is given when the table is rolled, and not only by `check`.
    pub fn add_warning_for_rolls(&mut self, warning: Diagnostic, span: Span) {
        if self.guesses.len() < MAX_GUESSES {
            self.guesses.push((warning, span));
        }
    }

    /// Removes and returns the draft's guesses, with those of its second rolls.
    pub fn take_guesses(&mut self) -> Vec<(Diagnostic, Span)> {
        let inner = self.entries.iter_mut().filter_map(|entry| entry.inner.as_mut());
        self.guesses.drain(..).chain(inner.flat_map(|inner| inner.take_guesses())).take(MAX_GUESSES).collect()
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range> {
        self.entries.iter().filter_map(|entry| entry.chosen_by.range())
    }

    /// Takes the title from the rows above the table: it is the first row with a single cell that is not just
    /// dice. The other rows become notes.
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

    /// Removes the tag from its own title or its first header, and returns the mode that the tag gives.
    pub fn take_mode(&mut self) -> Option<Mode> {
        let titles = self.title.iter_mut().chain(&mut self.subheading).chain(&mut self.name);
        let modes = titles.chain(self.headers.first_mut()).filter_map(Tag::take_mode);
        modes.reduce(|first, _| first)
    }

    /// Warns if the table would roll without the mode that its title means to give it. A Markdown document's titles are
    /// checked where they are read, since a template has no draft.
    pub fn warn_of_misspelt_tag(&mut self, context: &Context) {
        let around = context.title.iter().chain([&context.stem]).filter(|_| context.setting == Setting::Sheet);
        let titles = self.title.iter().chain(&self.subheading).chain(self.headers.first()).chain(around);
        let meant = titles.filter(|title| Tag::split(title).1.is_none()).find_map(|title| Tag::meant_by(title));
        if let Some(meant) = meant.filter(|tag| tag.mode().is_some()) {
            let help = format!("did you mean to end it in `{meant}`?");
            self.add_guess("this table's title does not end in a tag", &help, self.span);
        }
    }

    /// Sorts the rows by their keys, for a table that was printed in several parts side by side.
    pub fn sort(&mut self) {
        let starts_at_zero = self
            .entries
            .first()
            .is_some_and(|it| matches!(it.chosen_by, ChosenBy::Range(range) if range.all_zeros || range.low == 0));
        self.entries[usize::from(starts_at_zero)..].sort_by_key(|entry| match entry.chosen_by {
            ChosenBy::Range(range) if range.high != 0 || range.low != 0 => range.low,
            _ => i64::MAX,
        });
    }
}
