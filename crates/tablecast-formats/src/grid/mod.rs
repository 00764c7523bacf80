//! The step from rows of cells to tables, which Markdown, HTML, CSV and workbooks share.
//!
//! A grid is cut into [`sections`], each section's key [`columns`] are found, and what they claim
//! becomes a [`Draft`], which a [`Collector`] turns into the model.

mod beside;
mod bounds;
mod collector;
mod columns;
mod dates;
mod doubts;
mod draft;
mod halves;
mod header;
mod heading;
mod hints;
mod keeping;
mod keys;
mod list;
mod nested;
mod ranged;
mod rows;
mod sections;
mod unpack;
mod weights;

pub use collector::{Collector, Context};
pub use dates::civil_date;
pub use draft::{Claim, Draft, Entry};
pub use halves::bare_title;
pub use heading::{Heading, faces};
pub use hints::dice_that_fit;
pub use keys::{Spread, follows, parse_key};
pub use weights::{decide_chances, is_weight_header, parse_weight};

use tablecast::internal::Span;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// Trimmed, and in the text notation.
    pub text: String,
    pub span: Span,
    /// It is the lower part of a merged cell, and repeats the text above it.
    pub is_continued: bool,
}

impl Cell {
    pub fn new(text: &str, span: Span) -> Cell {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        Cell { text: text.trim_matches(is_blank).to_owned(), span, is_continued: false }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn append(&mut self, separator: &str, more: &Cell) {
        if self.is_empty() {
            self.clone_from(more);
        } else if !more.is_empty() {
            self.text.push_str(separator);
            self.text.push_str(&more.text);
            self.span = self.span.to(more.span);
        }
    }
}

/// One row of a grid. Rows may differ in length.
pub type Line = Vec<Cell>;

/// Where a grid stands, which decides how readily it is taken for a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// Among prose and other tables: only a dice table counts.
    Document,
    /// It is all that there is, so it is a table of some kind.
    Sheet,
}

fn cell(line: &[Cell], column: usize) -> &Cell {
    static EMPTY: Cell = Cell { text: String::new(), span: Span { start: 0, end: 0 }, is_continued: false };
    line.get(column).unwrap_or(&EMPTY)
}

fn filled(line: &[Cell]) -> impl Iterator<Item = (usize, &Cell)> + Clone {
    line.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
}

fn is_blank(line: &[Cell]) -> bool {
    line.iter().all(Cell::is_empty)
}

fn width(lines: &[Line]) -> usize {
    lines.iter().map(Vec::len).max().unwrap_or(0)
}

fn span_of<'c>(cells: impl IntoIterator<Item = &'c Cell>) -> Span {
    let spans = cells.into_iter().filter(|cell| !cell.is_empty()).map(|cell| cell.span);
    spans.reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) }).unwrap_or_default()
}

/// A header or a title on one line.
pub fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a word is one of these, which have spaces between them.
pub fn is_listed(word: &str, words: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

fn text_of(line: &[Cell]) -> String {
    filled(line).map(|(_, cell)| one_line(&cell.text)).collect::<Vec<_>>().join(" ")
}

fn drop_empty_columns(lines: &mut [Line]) {
    let mut is_used = vec![false; width(lines)];
    for (column, _) in lines.iter().flat_map(|line| filled(line)) {
        is_used[column] = true;
    }
    for line in lines {
        let mut used = is_used.iter();
        line.retain(|_| used.next() == Some(&true));
    }
}

fn transpose(lines: &[Line]) -> Vec<Line> {
    let column = |index| lines.iter().filter(|line| !is_blank(line)).map(|line| cell(line, index).clone()).collect();
    (0..width(lines)).map(column).collect()
}

/// The tables in a grid.
fn drafts(lines: Vec<Line>, context: &Context, out: &mut Collector) -> Vec<Draft> {
    let Some(stacks) = beside::split(&lines, out.limits()) else { return stack(lines, context, out) };
    drop(lines);
    let mut drafts: Vec<Draft> = stacks.grids.into_iter().flat_map(|grid| stack(grid, context, out)).collect();
    if let Some(first) = drafts.first_mut() {
        first.notes.splice(..0, stacks.notes);
    }
    drafts
}

/// The tables in a grid whose rows go all the way across.
fn stack(mut lines: Vec<Line>, context: &Context, out: &mut Collector) -> Vec<Draft> {
    bounds::join(&mut lines);
    if context.setting == Setting::Sheet && weights::decide_chances(&lines) {
        let read = |mut table: Vec<Line>| {
            drop_empty_columns(&mut table);
            list::read(&table, context, out)
        };
        return unpack::weighted_tables(lines).into_iter().flat_map(read).collect();
    }
    let mut drafts = Vec::new();
    for mut section in sections::split(lines) {
        drop_empty_columns(&mut section);
        let across = sections::runs_across(&section).map(|top| {
            let mut found = ranged::read(&transpose(&section[top..]), context, out);
            found.iter_mut().for_each(|draft| draft.take_titles(&section[..top]));
            found
        });
        let mut found = across.unwrap_or_default();
        if found.is_empty() {
            found = ranged::read(&section, context, out);
        }
        if found.is_empty()
            && let Some(apart) = unpack::keys_apart(&section, context.setting)
        {
            found = ranged::read(&apart, context, out);
        }
        match found.is_empty() {
            true => drafts.extend(list::read(&section, context, out).into_iter().flat_map(list::columns_apart)),
            false => drafts.extend(found),
        }
    }
    drafts
}
