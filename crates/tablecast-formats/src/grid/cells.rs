//! The cells and rows that a grid is made of.

use std::num::NonZeroU32;

use compact_str::CompactString;
use tablecast::internal::Span;

use crate::words::one_line;

#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// The cell's text, trimmed and in the text notation. A short one takes no allocation.
    pub text: CompactString,
    pub span: Span,
    /// Whether this is the lower part of a merged cell, which repeats the text above it.
    pub is_continued: bool,
    /// Whether its row is known to be a header, because it also headed a column of settings.
    pub is_header: bool,
    /// The settings of its row, which have been taken out of the grid.
    pub settings: Option<SettingsId>,
}

/// Which of a file's rows of settings is meant, counting from 1. It is small enough to take no room in a cell.
pub type SettingsId = NonZeroU32;

impl Cell {
    pub fn new(text: &str, span: Span) -> Cell {
        let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
        Cell { text: text.trim_matches(is_blank).into(), span, ..Cell::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Adds the text of another cell. The separator is used only if both have text.
    pub fn append(&mut self, separator: &str, more: &Cell) {
        let settings = self.settings.or(more.settings);
        if self.is_empty() {
            self.clone_from(more);
        } else if !more.is_empty() {
            self.text.push_str(separator);
            self.text.push_str(&more.text);
            self.span = self.span.to(more.span);
        }
        self.settings = settings;
    }
}

/// One row of a grid. Rows may differ in length.
pub type Line = Vec<Cell>;

/// Returns the cell in this column, or an empty cell if the row is too short.
pub fn cell(line: &[Cell], column: usize) -> &Cell {
    static EMPTY: Cell = Cell {
        text: CompactString::const_new(""),
        span: Span { start: 0, end: 0 },
        is_continued: false,
        is_header: false,
        settings: None,
    };
    line.get(column).unwrap_or(&EMPTY)
}

/// Returns the cells that are not empty, each with its column.
pub fn filled(line: &[Cell]) -> impl Iterator<Item = (usize, &Cell)> + Clone {
    line.iter().enumerate().filter(|(_, cell)| !cell.is_empty())
}

pub fn is_blank(line: &[Cell]) -> bool {
    line.iter().all(Cell::is_empty)
}

/// Returns the length of the longest row.
pub fn width(lines: &[Line]) -> usize {
    lines.iter().map(Vec::len).max().unwrap_or(0)
}

/// Returns the span that covers all of these cells that are not empty.
pub fn span_of<'c>(cells: impl IntoIterator<Item = &'c Cell>) -> Span {
    let spans = cells.into_iter().filter(|cell| !cell.is_empty()).map(|cell| cell.span);
    spans.reduce(|a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) }).unwrap_or_default()
}

/// Returns the text of a row on one line, with spaces between its cells.
pub fn text_of(line: &[Cell]) -> String {
    filled(line).map(|(_, cell)| one_line(&cell.text)).collect::<Vec<_>>().join(" ")
}

/// Whether two rows have the same text, ignoring empty cells and letter case.
pub fn has_same_text(a: &[Cell], b: &[Cell]) -> bool {
    filled(a).map(|(_, cell)| cell.text.to_lowercase()).eq(filled(b).map(|(_, cell)| cell.text.to_lowercase()))
}

/// How many rows at the top of a grid are searched for its header. Blank rows do not count.
pub const TOP_ROWS: usize = 20;

/// Returns the first [`TOP_ROWS`] rows that are not blank, each with its index.
pub fn top_rows(lines: &[Line]) -> impl Iterator<Item = (usize, &Line)> + Clone {
    lines.iter().enumerate().filter(|(_, line)| !is_blank(line)).take(TOP_ROWS)
}
