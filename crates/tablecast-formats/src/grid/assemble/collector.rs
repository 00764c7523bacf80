//! Collects the tables of one file, and keeps the file within its size limit.

use std::rc::Rc;
use std::sync::Arc;

use tablecast::internal::model::{File, Table, Written};
use tablecast::internal::{Diagnose, Limit, Source, Span};
use tablecast::{Code, Diagnostic, Limits};

use super::dice_fit::Allowed;
use super::draft::Draft;
use super::naming::{Alone, TableCounts, named_table, released_name};
use super::page_breaks::title_without_continued;
use super::subheadings::share_header;
use crate::grid::cells::Cell;
use crate::grid::context::{Context, Setting};
use crate::grid::recognise::{dice_that_fit, own_text_below, text_below};
use crate::grid::settings::RowSettings;
use crate::text_cost::text_cost;

/// A table that has been read, and that a later one may still turn out to continue.
struct PendingTable {
    draft: Draft,
    context: Rc<Context>,
    alone: Alone,
    /// Whether it was joined from parts that a page break had separated.
    was_joined: bool,
    id: Option<String>,
}

impl PendingTable {
    /// Whether `next` continues this table's ranges, and has the same title or none.
    fn is_continued_by(&self, next: &Draft, context: &Context, limits: &Limits) -> bool {
        let titles = |draft: &Draft, context: &Context| {
            [&draft.title, &context.title]
                .map(|title| title.as_deref().map(title_without_continued).unwrap_or_default())
        };
        let is_plain_list = |it: &Draft| it.dice.is_none() && it.headers.is_empty() && it.ranges().next().is_none();
        // Remarks may stand between the items under a tag.
        let is_rest_of_list = context.setting == Setting::Document
            && is_plain_list(&self.draft)
            && is_plain_list(next)
            && (&context.title, &context.headings) == (&self.context.title, &self.context.headings);
        is_rest_of_list
            || self.draft.is_continued_by(next, limits) && {
                let earlier = titles(&self.draft, &self.context);
                titles(next, context).iter().all(|title| title.is_empty() || earlier.contains(title))
            }
    }
}

/// The tables and problems that a reader has found in one file.
pub struct Collector {
    file: File,
    found: Vec<PendingTable>,
    /// The tables that nothing can continue, and that have their names already.
    finished: Vec<Table>,
    limits: Limits,
    /// How many bytes are left of the file size limit, or `None` once it is exceeded. Repeated and merged cells are
    /// charged to it, because they let a small file expand into a huge table.
    budget: Option<usize>,
    pub(in crate::grid) settings: RowSettings,
}

impl Collector {
    /// How many bytes a cell is charged, on top of its text.
    pub const CELL_SIZE: usize = 16;

    pub fn new(source: &Arc<Source>, limits: &Limits) -> Collector {
        Collector {
            file: File::new(Arc::clone(source)),
            found: Vec::new(),
            finished: Vec::new(),
            limits: *limits,
            budget: Some(limits.file_size),
            settings: RowSettings::default(),
        }
    }

    pub fn limits(&self) -> &Limits {
        &self.limits
    }

    /// Adds a problem of the file as a whole, which belongs to no table.
    pub fn report(&mut self, problem: Diagnostic, span: Span) {
        self.file.problems.push(problem.at(&self.file.source, span));
    }

    /// Adds a [hint](File::hints).
    pub fn hint(&mut self, hint: Diagnostic, span: Span) {
        self.file.hints.push(hint.at(&self.file.source, span));
    }

    pub fn source(&self) -> &Arc<Source> {
        &self.file.source
    }

    /// Returns how many problems have been reported so far.
    pub fn problem_count(&self) -> usize {
        self.file.problems.len()
    }

    /// Adds a table that a reader has built itself.
    pub fn add_table(&mut self, table: Table) {
        self.finished.push(table);
    }

    /// Gives a draft's rows to a loose table, and adds that. Its guesses stay with it, so that its file is quiet.
    pub fn add_loose(&mut self, mut table: Table, mut draft: Draft) {
        let source = &self.file.source;
        table.problems.extend(draft.take_guesses().into_iter().map(|(guess, span)| guess.at(source, span)));
        (table.span, table.subtables) = (draft.span, draft.into_subtables(source, &mut self.settings));
        self.finished.push(table);
    }

    /// Returns the file's text from this offset on.
    pub fn text_after(&self, end: u32) -> &str {
        self.file.source.text.get(end as usize..).unwrap_or_default()
    }

    /// Returns how many tables have been found so far.
    pub fn count(&self) -> usize {
        self.found.len()
    }

    /// Records that release 0.1 did not read the tables after the first `count`.
    pub fn mark_unreleased_after(&mut self, count: usize) {
        self.found.iter_mut().skip(count).for_each(|found| found.draft.is_unreleased = true);
    }

    /// Whether the last table's rows stop just before this roll, although its dice can give it.
    pub fn last_table_stops_before(&self, roll: i64) -> bool {
        self.found.last().is_some_and(|last| last.draft.stops_before(roll, &self.limits))
    }

    /// Charges bytes to the size limit. Returns whether the file is still within it.
    pub fn spend(&mut self, bytes: usize) -> bool {
        self.budget = self.budget.and_then(|budget| budget.checked_sub(bytes));
        self.budget.is_some()
    }

    /// Charges a copy of these cells to the size limit. Returns whether the file is still within it.
    pub fn spend_on(&mut self, cells: &[Cell]) -> bool {
        self.spend(cells.iter().map(|cell| text_cost(&cell.text) + Collector::CELL_SIZE).sum())
    }

    /// Adds the tables from one grid or text. A table that continues an earlier one is joined to it.
    pub fn add(&mut self, mut drafts: Vec<Draft>, context: &Context) {
        /// How many tables that stand side by side can be joined again after one page break.
        const MAX_SIDE_BY_SIDE: usize = 6;
        share_header(&mut drafts, &self.limits);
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
            let mut earlier = self.found.iter_mut().rev().take(count.min(MAX_SIDE_BY_SIDE));
            match earlier.find(|found| found.is_continued_by(&draft, context, &self.limits)) {
                Some(found) => {
                    found.draft.append(draft);
                    (found.was_joined, found.id) = (true, id.or(found.id.take()));
                }
                None => self.found.push(PendingTable {
                    draft,
                    context: Rc::clone(&shared),
                    alone: Alone::default(),
                    was_joined: false,
                    id,
                }),
            }
        }
        if let [only] = &mut self.found[before..] {
            only.alone.is_alone = true;
        }
        let mut released = self.found[before..].iter_mut().filter(|found| !found.draft.is_unreleased);
        if let (Some(only), None) = (released.next(), released.next()) {
            only.alone.was_alone = true;
        }
    }

    /// Names the tables and returns the file. A file that exceeded the size limit gets an error and no tables.
    pub fn finish(mut self) -> File {
        if self.budget.is_none() {
            self.found.clear();
            self.finished.clear();
            let help = "a cell that spans rows or columns counts once for each of them";
            self.report(Limit::FileSize.exceeded(&self.limits).with_help(help), Span::default());
        }
        let allowed = Allowed::in_text(&self.file.source.text);
        let counts = TableCounts::new(self.found.iter().map(|found| &*found.context));
        for PendingTable { mut draft, context, alone, was_joined, id } in std::mem::take(&mut self.found) {
            // Dice that are named above a table did not fit either part, but may fit the joined table.
            if was_joined && draft.dice.is_none() {
                let hints = draft.title.as_deref().into_iter().chain(context.hints());
                let dice = dice_that_fit(hints, &draft.coverage(), &self.limits);
                draft.dice = dice.map(|dice| Written::new(dice, draft.span));
            }
            let end = draft.entries.iter().map(|entry| entry.span.end).max().unwrap_or(0);
            let below = if context.setting == Setting::Document { self.text_after(end) } else { "" };
            draft.find_dice_on_page(&context, own_text_below(below), &self.limits);
            draft.weigh_counted_rows();
            draft.choose_dice_that_fit(&self.limits);
            draft.read_dice_as_digits();
            draft.close_thresholds(&self.limits);
            draft.nest_ranges(&self.file.source.text, &self.limits);
            let has_modifier = draft.has_rows_for_modifier(&context, text_below(below), &self.limits);
            draft.warn_of_misfit(has_modifier, allowed, &self.limits);
            draft.add_final_warnings();
            draft.warn_of_misspelt_tag(&context);
            let guesses = draft.take_guesses();
            draft.is_unreleased |= context.setting == Setting::Document && draft.has_unreleased_keys(&self.file.source);
            let released = released_name(&mut draft, &context, alone);
            let (untagged, own_mode) = (context.without_tag(), draft.take_mode());
            draft.is_named_exactly = own_mode.is_some() || (untagged.is_some() && alone.is_alone);
            let name_context = untagged.as_ref().map_or(&*context, |(context, _)| context);
            let mut table = Table { released, ..named_table(&mut draft, name_context, alone, &counts) };
            table.warning_spans = guesses.iter().map(|&(_, span)| span).collect();
            guesses.into_iter().for_each(|(guess, span)| self.report(guess, span));
            table.about.id = id;
            table.allowed.extend(has_modifier.then_some(Code::UnreachableRow));
            table.subtables = draft.into_subtables(&self.file.source, &mut self.settings);
            table.subtables[0].mode = own_mode.or(untagged.map(|(_, mode)| mode)).unwrap_or_default();
            self.file.tables.push(table);
        }
        if !self.finished.is_empty() {
            self.file.tables.append(&mut self.finished);
            self.file.tables.sort_by_key(|table| table.span.start);
        }
        if let Some(span) = self.settings.unused().next().filter(|_| self.budget.is_some()) {
            let warning = Diagnostic::warning(Code::Skipped, "this setting belongs to no row, so it is left out");
            self.file
                .problems
                .push(warning.with_help("put it beside the start of its row").at(&self.file.source, span));
        }
        self.file
    }

    /// Like [`finish`](Collector::finish), for a format in which a file without tables is an error.
    pub fn finish_with_tables(self) -> File {
        let mut file = self.finish();
        if file.tables.is_empty() && file.problems.is_empty() {
            let error = Diagnostic::error(Code::EmptyTable, "there are no rows in this file");
            file.problems.push(error.at(&file.source, Span::default()));
        }
        file
    }
}
