//! Tables that are drawn with dashes and spaces, as Pandoc writes them. A cell may have several lines.

use std::ops::Range;

use tablecast::internal::Span;

use super::inline::Inline;
use super::pipe_tables::SourceLine;
use super::setting_columns::SettingColumns;
use super::{aligned_tables, grid_tables};
use crate::grid::{Cell, Collector, Line};

/// For each cell of one line, where its text is in the document.
pub type LineCells = Vec<Range<usize>>;

pub struct DrawnTable {
    /// The indexes of its lines, borders included.
    pub lines: Range<usize>,
    /// The lines of each row.
    pub rows: Vec<Vec<LineCells>>,
    /// Whether it has bars between its cells.
    pub is_grid: bool,
}

/// Returns the tables in these lines, each with its byte range. `text` is the whole document.
pub fn find_all(text: &str, lines: &[SourceLine], out: &mut Collector) -> Vec<(Range<usize>, DrawnTable)> {
    let (mut found, mut at, mut free) = (Vec::new(), 0, 0);
    while at < lines.len() {
        let table = grid_tables::read(text, lines, at).or_else(|| aligned_tables::read(text, lines, at, free, out));
        at = table.as_ref().map_or(at + 1, |table| table.lines.end);
        if let Some(table) = table {
            let (first, last) = (lines[table.lines.start], lines[at - 1]);
            found.push((first.start..last.start + last.text.len(), table));
            free = at;
        }
    }
    found
}

impl DrawnTable {
    pub fn cells(&self, text: &str, inline: &Inline) -> Vec<Line> {
        let mut settings = SettingColumns::default();
        let row = |lines: &Vec<LineCells>| {
            let mut parts = vec![Vec::new(); lines.iter().map(Vec::len).max().unwrap_or(0)];
            lines.iter().flat_map(|line| line.iter().enumerate()).for_each(|(at, part)| parts[at].push(part.clone()));
            let cell = |(column, parts): (usize, &Vec<Range<usize>>)| {
                let (markdown, span) = join_lines(parts, text);
                Cell::new(&settings.notation(column, &markdown, inline), span)
            };
            parts.iter().enumerate().map(cell).collect()
        };
        self.rows.iter().map(row).collect()
    }
}

/// Joins the lines of one cell. An empty line, or a backslash at the end of a line, is a line break.
fn join_lines(parts: &[Range<usize>], text: &str) -> (String, Span) {
    let (mut joined, mut span, mut separator) = (String::new(), None::<Span>, "");
    for part in parts {
        let line = text[part.clone()].trim();
        if line.is_empty() {
            separator = if joined.is_empty() { "" } else { "<br>" };
            continue;
        }
        let start = part.end - text[part.clone()].trim_start().len();
        let own = Span::new(start, start + line.len());
        span = Some(span.map_or(own, |span| span.to(own)));
        let before_break = line.strip_suffix('\\').filter(|rest| !rest.ends_with('\\'));
        joined.extend([separator, before_break.unwrap_or(line)]);
        separator = if before_break.is_some() { "<br>" } else { " " };
    }
    let start = parts.first().map_or(0, |part| part.start);
    (joined, span.unwrap_or(Span::new(start, start)))
}
