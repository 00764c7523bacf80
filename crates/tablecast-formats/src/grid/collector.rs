//! Gathers the tables of one file, gives them keys, and keeps the file within its limits.

use std::rc::Rc;
use std::sync::Arc;

use tablecast::internal::model::{About, Derived, File, Table, Written};
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, Limit, Source, Span};
use tablecast::{Code, Diagnostic, Limits};

use super::{Cell, Draft, Line, Setting, Spread, bare_title, dice_that_fit, width};
use crate::braces;

/// What stands around a grid.
#[derive(Clone, Debug)]
pub struct Context {
    pub setting: Setting,
    /// The file's name, without folders and extension.
    pub stem: String,
    /// The nearest title above it, or its sheet's name.
    pub title: Option<String>,
    /// The headings above that title, nearest first.
    pub headings: Vec<String>,
    /// The paragraphs between the title and the grid, nearest first.
    pub prose: Vec<String>,
    /// What links call the table.
    pub id: Option<String>,
}

impl Context {
    pub fn new(setting: Setting, source: &Source) -> Context {
        Context {
            setting,
            stem: source.stem().to_owned(),
            title: None,
            headings: Vec::new(),
            prose: Vec::new(),
            id: None,
        }
    }

    /// The texts that may name a table's dice, the likeliest first.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.title.iter().chain(&self.prose).chain(&self.headings).chain([&self.stem]).map(String::as_str)
    }
}

/// A table that a later one may still turn out to continue.
struct Found {
    draft: Draft,
    context: Rc<Context>,
    /// Its grid or text gave no other table.
    is_alone: bool,
    was_cut: bool,
    id: Option<String>,
}

impl Found {
    fn is_continued_by(&self, next: &Draft, context: &Context, limits: &Limits) -> bool {
        let titles = |draft: &Draft, context: &Context| {
            [&draft.title, &context.title].map(|title| title.as_deref().map(bare_title).unwrap_or_default())
        };
        self.draft.is_continued_by(next, limits) && {
            let earlier = titles(&self.draft, &self.context);
            titles(next, context).iter().all(|title| title.is_empty() || earlier.contains(title))
        }
    }
}

pub struct Collector {
    file: File,
    found: Vec<Found>,
    limits: Limits,
    /// What is left of the size limit, for cells that are repeated or only implied. `None` once it is passed.
    room: Option<usize>,
}

impl Collector {
    /// What a cell counts for beside its text.
    pub const CELL_SIZE: usize = 16;

    pub fn new(source: &Arc<Source>, limits: &Limits) -> Collector {
        Collector {
            file: File::new(Arc::clone(source)),
            found: Vec::new(),
            limits: *limits,
            room: Some(limits.file_size),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn report(&mut self, problem: Diagnostic, span: Span) {
        self.file.problems.push(problem.at(&self.file.source, span));
    }

    pub fn count(&self) -> usize {
        self.found.len()
    }

    /// Whether the last table lacks its rows from this roll on.
    pub fn awaits(&self, roll: i64) -> bool {
        self.found.last().is_some_and(|last| last.draft.stops_before(roll, &self.limits))
    }

    /// Whether there was room for this many more bytes.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.room = self.room.and_then(|room| room.checked_sub(bytes));
        self.room.is_some()
    }

    pub fn spend_on(&mut self, cells: &[Cell]) -> bool {
        self.spend(cells.iter().map(|cell| braces::weight(&cell.text) + Collector::CELL_SIZE).sum())
    }

    pub fn add_grid(&mut self, lines: Vec<Line>, context: &Context) {
        /// Wider than any table that people read, and narrow enough to compare columns pairwise.
        const MOST_COLUMNS: usize = 2000;
        let width = width(&lines);
        if width > MOST_COLUMNS {
            let error =
                Diagnostic::error(Code::Limit, format!("this table is wider than the limit of {MOST_COLUMNS} columns"));
            let widest = lines.iter().find(|line| line.len() == width);
            self.report(error, widest.map(|line| line[0].span).unwrap_or_default());
        } else if self.spend(width.saturating_mul(lines.len()).saturating_mul(Collector::CELL_SIZE)) {
            let drafts = super::drafts(lines, context, self);
            self.add(drafts, context);
        }
    }

    /// Adds the tables that one grid or text gave.
    pub fn add(&mut self, drafts: Vec<Draft>, context: &Context) {
        /// How many tables may stand side by side and be cut by one break.
        const REACH: usize = 6;
        let (before, count, shared) = (self.found.len(), drafts.len(), Rc::new(context.clone()));
        for draft in drafts {
            let headers: usize = draft.headers.iter().map(String::len).sum();
            let around: usize = context.hints().chain(draft.notes.iter().map(String::as_str)).map(str::len).sum();
            let rows: usize =
                draft.entries.iter().map(|it| it.inner.as_ref().map_or(1, |inner| inner.entries.len())).sum();
            if !self.spend(headers.saturating_mul(rows).saturating_add(around)) {
                return;
            }
            let id = context.id.clone().filter(|_| count == 1);
            let mut earlier = self.found.iter_mut().rev().take(count.min(REACH));
            match earlier.find(|found| found.is_continued_by(&draft, context, &self.limits)) {
                Some(found) => {
                    found.draft.append(draft);
                    (found.was_cut, found.id) = (true, id.or(found.id.take()));
                }
                None => {
                    self.found.push(Found { draft, context: Rc::clone(&shared), is_alone: false, was_cut: false, id })
                }
            }
        }
        if let [only] = &mut self.found[before..] {
            only.is_alone = true;
        }
    }

    pub fn finish(mut self) -> File {
        if self.room.is_none() {
            self.found.clear();
            self.report(Limit::FileSize.passed(&self.limits), Span::default());
        }
        for Found { mut draft, context, is_alone, was_cut, id } in std::mem::take(&mut self.found) {
            // Dice named above a table fit only the whole of it.
            if was_cut && draft.dice.is_none() {
                let hints = draft.title.as_deref().into_iter().chain(context.hints());
                let dice = dice_that_fit(hints, &Spread::of_ranges(draft.ranges().collect()), &self.limits);
                draft.dice = dice.map(|dice| Written::new(dice, draft.span));
            }
            draft.note_doubts();
            draft.take_guesses().into_iter().for_each(|(guess, span)| self.report(guess, span));
            let mut table = named(&mut draft, &context, is_alone);
            table.about.id = id;
            table.subtables = draft.into_subtables(&self.file.source);
            self.file.tables.push(table);
        }
        self.file
    }

    /// As [`finish`](Collector::finish), for a format whose files are nothing but tables.
    pub fn finish_with_tables(self) -> File {
        let mut file = self.finish();
        if file.tables.is_empty() && file.problems.is_empty() {
            let error = Diagnostic::error(Code::EmptyTable, "there are no rows in this file");
            file.problems.push(error.at(&file.source, Span::default()));
        }
        file
    }
}

/// A table with its key and title. The one table of a sheet is called as the sheet or its file is,
/// so that adding a title row does not break the rolls on it.
fn named(draft: &mut Draft, context: &Context, is_alone: bool) -> Table {
    let (own, outer, stem) = (draft.title.as_ref(), context.title.as_ref(), Some(&context.stem));
    let mut names: Vec<Option<&String>> = match (context.setting, is_alone) {
        (Setting::Sheet, true) => vec![outer, stem, own, draft.name.as_ref()],
        (Setting::Sheet, false) => {
            vec![own.filter(|_| draft.name.is_none() || own != outer), draft.name.as_ref(), outer, stem]
        }
        (Setting::Document, _) => vec![own, outer],
    };
    if context.setting == Setting::Document {
        names.extend(context.headings.iter().map(Some));
    }
    let mut keys: Vec<String> =
        names.into_iter().flatten().map(|name| key_for(name)).filter(|key| !key.is_empty()).collect();
    let fallback =
        || [key_for(&context.stem)].into_iter().chain(draft.name.as_deref().map(key_for)).find(|key| !key.is_empty());
    let key = if keys.is_empty() { fallback().unwrap_or_else(|| "table".to_owned()) } else { keys.remove(0) };
    let headings = match context.setting {
        Setting::Document => keys,
        Setting::Sheet => outer.map(|sheet| key_for(sheet)).into_iter().collect(),
    };
    let beside = draft.name.as_ref().filter(|_| context.setting == Setting::Sheet && !is_alone);
    let about = About {
        title: own.or(beside).or(outer).cloned(),
        description: Some(std::mem::take(&mut draft.notes).join("\n")).filter(|notes| !notes.is_empty()),
        ..About::default()
    };
    let column = draft.name.as_deref().map(key_for).filter(|column| *column != key);
    Table { derived: Some(Derived { headings, column }), key, span: draft.span, about, ..Table::default() }
}
