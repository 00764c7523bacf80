//! Gathers the tables of one file, gives them keys, and keeps the file within its limits.

use std::sync::Arc;

use tablecast::internal::model::{About, Derived, File, Table};
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, Limit, Source, Span};
use tablecast::{Code, Diagnostic, Limits};

use super::{Cell, Draft, Line, Setting, width};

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
}

impl Context {
    pub fn new(setting: Setting, source: &Source) -> Context {
        Context { setting, stem: source.stem().to_owned(), title: None, headings: Vec::new(), prose: Vec::new() }
    }

    /// The texts that may name a table's dice, the likeliest first.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.title.iter().chain(&self.prose).chain(&self.headings).chain([&self.stem]).map(String::as_str)
    }
}

pub struct Collector {
    file: File,
    limits: Limits,
    /// What is left of the size limit, for cells that are repeated or only implied. `None` once it is passed.
    room: Option<usize>,
}

impl Collector {
    /// What a cell counts for beside its text.
    pub const CELL_SIZE: usize = 16;

    pub fn new(source: &Arc<Source>, limits: &Limits) -> Collector {
        Collector { file: File::new(Arc::clone(source)), limits: *limits, room: Some(limits.file_size) }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    pub fn report(&mut self, problem: Diagnostic, span: Span) {
        self.file.problems.push(problem.at(&self.file.source, span));
    }

    /// Whether there was room for this many more bytes.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.room = self.room.and_then(|room| room.checked_sub(bytes));
        self.room.is_some()
    }

    pub fn spend_on(&mut self, cells: &[Cell]) -> bool {
        self.spend(cells.iter().map(|cell| cell.text.len() + Collector::CELL_SIZE).sum())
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
        let is_alone = drafts.len() == 1;
        for mut draft in drafts {
            let headers: usize = draft.headers.iter().map(String::len).sum();
            let around: usize = context.hints().chain(draft.notes.iter().map(String::as_str)).map(str::len).sum();
            let rows: usize =
                draft.entries.iter().map(|it| it.inner.as_ref().map_or(1, |inner| inner.entries.len())).sum();
            if !self.spend(headers.saturating_mul(rows).saturating_add(around)) {
                return;
            }
            let mut table = named(&mut draft, context, is_alone);
            table.subtables = draft.into_subtables(&self.file.source);
            self.file.tables.push(table);
        }
    }

    pub fn finish(mut self) -> File {
        if self.room.is_none() {
            self.file.tables.clear();
            self.report(Limit::FileSize.passed(&self.limits), Span::default());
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
