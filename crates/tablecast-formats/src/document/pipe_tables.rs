//! Markdown's pipe tables. A Markdown parser would cut `{{oneof:a|b}}` at the bar and drop the
//! cells beyond the header's width, so the rows are split here.

use std::ops::Range;

use tablecast::internal::Span;
use tablecast::internal::model::{is_direction_mark, plain_char};
use tablecast::internal::notation::directive_spans;

use super::inline::Inline;
use super::setting_columns::SettingColumns;
use crate::grid::{Cell, Heading, Line, parse_key};
use crate::spans::is_inside;

/// A line of a document, without its indent and without the `>` of a block quote.
#[derive(Clone, Copy)]
pub struct SourceLine<'t> {
    pub start: usize,
    pub indent: usize,
    pub text: &'t str,
}

impl<'t> SourceLine<'t> {
    pub fn new((start, line): (usize, &'t str)) -> SourceLine<'t> {
        let text = line.trim_start_matches(|c: char| c.is_whitespace() || c == '>' || plain_char(c).is_none());
        // `>10 | Flood` starts with a key, not with a quotation.
        let is_key = line[..line.len() - text.len()].ends_with('>')
            && text.starts_with(|c: char| c.is_ascii_digit() || c == '=');
        let text = if is_key { &line[line.len() - text.len() - 1..] } else { text };
        let text = text.strip_prefix("- ").filter(|item| item.starts_with('|') && !is_rule(text)).unwrap_or(text);
        let margin = &line[..line.len() - text.len()];
        let indent = margin.len() + 3 * margin.matches('\t').count();
        SourceLine {
            start: start + margin.len(),
            indent,
            text: text.trim_end_matches(|c: char| c.is_whitespace() || is_direction_mark(c)),
        }
    }

    pub fn span(&self) -> Span {
        Span::new(self.start, self.start + self.text.len())
    }

    /// Whether the line has no content: a Pandoc table border (`+---+---+`, `--- ---`) or a Homebrewery `\page`.
    pub fn is_layout(&self) -> bool {
        let is_break = ["\\page", "\\column", "\\pagebreak", "\\columnbreak"].contains(&self.text);
        let is_drawn = ["+-", "+=", "+:"].iter().any(|start| self.text.starts_with(start));
        is_break || ((is_drawn || self.text.contains("-- --")) && self.text.chars().all(|c| "+-=: ".contains(c)))
    }

    /// Whether a key and a bar start the line, as in `**3** | rope`.
    fn starts_with_key_cell(&self) -> bool {
        self.text
            .split_once('|')
            .is_some_and(|(key, _)| parse_key(key.trim_matches([' ', '\t', '*', '_', '`'])).is_some())
    }

    fn is_row(&self) -> bool {
        self.text.contains('|')
    }

    fn starts_with_bar(&self) -> bool {
        self.text.starts_with('|')
    }
}

/// Whether a line is the delimiter row under a table's header: `|---|:-:|`.
pub fn is_rule(line: &str) -> bool {
    line.contains('|') && line.contains(['-', '—', '–']) && line.chars().all(|c| "|-—–:+> \t".contains(c))
}

/// Returns the number of lines in the table that starts at the first line, or `None` if no table starts there.
pub fn table_length(lines: &[SourceLine]) -> Option<usize> {
    let is_header = |at: usize| lines.get(at + 1).is_some_and(|next| is_rule(next.text)) && !is_rule(lines[at].text);
    let (first, second) = (lines.first()?, lines.get(1)?);
    if !first.is_row()
        || first.text.starts_with("# ") && !is_header(0)
        || !(is_header(0) || first.starts_with_bar() && second.starts_with_bar() || is_dice_header(first, second))
    {
        return None;
    }
    // Some tables have a rule under every row.
    let is_ruled_throughout = lines.len() > 5 && [1, 3, 5].iter().all(|&at| is_rule(lines[at].text));
    let (mut end, mut is_row_open, width) = (2, leaves_row_open(second, first, false), split_cells(first.text).len());
    loop {
        let gap = lines[end..].iter().take(4).take_while(|line| line.text.is_empty()).count();
        let Some(line) = lines.get(end + gap) else { return Some(end) };
        let is_rest_of_row = gap == 0 && !line.text.starts_with(['#', '^', '<']) && is_row_open;
        let is_as_wide = || split_cells(line.text).len() == width;
        let is_row_without_leading_bar = || {
            let fits = !first.starts_with_bar() || line.starts_with_key_cell() || is_as_wide();
            gap == 0 && !line.text.starts_with(['#', '{']) && fits
        };
        let is_row = line.is_row() && (line.starts_with_bar() || is_row_without_leading_bar());
        let has_dashes_below = lines.get(end + gap + 1).is_some_and(|next| !next.text.contains("--"));
        let starts_another = is_header(end + gap) && (gap > 0 || !(is_ruled_throughout || has_dashes_below));
        if !(is_row || is_rest_of_row) || starts_another {
            return Some(end);
        }
        is_row_open = leaves_row_open(line, first, is_row_open);
        end += gap + 1;
    }
}

/// Whether a line heads a dice table that has neither outer bars nor a delimiter row.
///
/// ```text
/// d2 | Sky
/// 1 | rain
/// ```
fn is_dice_header(line: &SourceLine, next: &SourceLine) -> bool {
    let is_rolled = |header: &str| Heading::read(header.trim_matches([' ', '|', '*', '_'])).is_rolled();
    next.starts_with_key_cell() && split_cells(line.text).first().is_some_and(|it| is_rolled(&line.text[it.clone()]))
}

/// Whether a line is the rest of an open row above it, and not a row without outer bars.
fn continues_row(line: &SourceLine, is_row_open: bool) -> bool {
    is_row_open && !line.starts_with_bar() && !line.starts_with_key_cell()
}

/// Whether a row has the opening bar that its header has but lacks the closing one, so that it may continue on the
/// next line.
fn leaves_row_open(line: &SourceLine, header: &SourceLine, was_open: bool) -> bool {
    let has_outer_bars = header.starts_with_bar() && header.text.ends_with('|');
    has_outer_bars && !line.text.ends_with('|') && (line.starts_with_bar() || continues_row(line, was_open))
}

/// Returns the cells of a table's lines, joining rows that were wrapped.
pub fn rows(lines: &[SourceLine], inline: &Inline) -> Vec<Line> {
    let mut rows: Vec<Line> = Vec::with_capacity(lines.len());
    let (mut is_row_open, mut settings) = (false, SettingColumns::default());
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let is_rest_of_row = continues_row(line, is_row_open);
        is_row_open = leaves_row_open(line, &lines[0], is_row_open);
        if is_rule(line.text) {
            continue;
        }
        let first_column = rows.last().filter(|_| is_rest_of_row).map_or(0, |row| row.len().saturating_sub(1));
        let parts = join_quoted_settings(line.text, first_column, &settings);
        let cell = |(column, part): (usize, Range<usize>)| {
            let written = &line.text[part.clone()];
            let start = line.start + part.end - written.trim_start().len();
            let formula = (index == 0).then(|| super::obsidian::lookup_header(written.trim())).flatten();
            let text = formula.unwrap_or_else(|| settings.notation(column, written.trim(), inline));
            Cell::new(&text, Span::new(start, start + written.trim().len()))
        };
        let width = parts.len();
        let mut cells = (first_column..).zip(parts).map(cell);
        let is_never_closed = is_row_open && !lines.get(index + 1).is_some_and(|next| continues_row(next, true));
        match rows.last_mut().filter(|_| is_rest_of_row) {
            // No bar shows that this text belongs to the row above, so it is judged like any row without a key.
            Some(row) if is_never_closed && row.len() > 1 => {
                let empty = std::iter::repeat_n(Cell::default(), row.len() - 1);
                rows.push(empty.chain(cells).collect());
            }
            Some(row) => {
                if let (Some(last), Some(more)) = (row.last_mut(), cells.next()) {
                    last.append(" ", &more);
                }
                row.extend(cells);
            }
            // `collect` would leave room for at least four cells.
            None => rows.push_mut(Vec::with_capacity(width)).extend(cells),
        }
    }
    rows
}

/// Like [`split_cells`], but in a column of settings a bar between double quotes is text.
fn join_quoted_settings(row: &str, first_column: usize, settings: &SettingColumns) -> Vec<Range<usize>> {
    let (mut cells, mut is_quote_open) = (Vec::<Range<usize>>::new(), false);
    let last_quote = row.rfind('"').unwrap_or(0);
    for part in split_cells(row) {
        let has_odd_quotes = row[part.clone()].matches('"').count() % 2 == 1;
        match cells.last_mut().filter(|_| is_quote_open) {
            Some(last) => last.end = part.end,
            None => cells.push(part.clone()),
        }
        is_quote_open = is_quote_open != has_odd_quotes
            && part.end < last_quote
            && settings.contains(first_column + cells.len() - 1);
    }
    cells
}

/// Returns the byte range of each cell. A bar does not separate cells if it is escaped, or inside a directive,
/// a wiki link or an Obsidian roll.
pub fn split_cells(row: &str) -> Vec<Range<usize>> {
    let (directives, links) = (directive_spans(row), super::inline::wiki_links(row));
    let rolls = super::obsidian::find_rolls(row);
    let (mut cells, mut start) = (Vec::new(), 0);
    let mut bytes = row.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'|' if ![&directives, &links, &rolls].iter().any(|places| is_inside(places, at)) => {
                cells.extend((at > 0).then_some(start..at));
                start = at + 1;
            }
            _ => {}
        }
    }
    cells.extend((start < row.len()).then_some(start..row.len()));
    cells
}
