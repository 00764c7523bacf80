//! Pandoc's simple and multiline tables, whose columns are lined up under runs of dashes.

use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::drawn_tables::{DrawnTable, LineCells};
use super::grid_tables::has_row_on_each_line;
use super::pipe_tables::SourceLine;
use crate::grid::{Collector, parse_key};

const MAX_HEADER_LINES: usize = 6;

/// Reads the table whose columns are marked by the line `at`. The lines before `free` belong to other tables.
///
/// A simple table has a row on each line. A multiline table has a border above and below, and blank lines between
/// its rows. Either may lack its header, and then has a border below.
///
/// ```text
///                  --------------
/// d4   Sky         d4   Sky
/// ---- ----        ---- ---------
/// 1-3  rain        1-3  Rain that
/// 4    sun              lasts
///
///                  4    Sun
///                  --------------
/// ```
pub fn read(text: &str, lines: &[SourceLine], at: usize, free: usize, out: &mut Collector) -> Option<DrawnTable> {
    let columns = Columns::of(&lines[at])?;
    lines.get(at + 1).filter(|next| is_text(next))?;
    let above = lines[free..at].iter().rev().take(MAX_HEADER_LINES).take_while(|line| is_text(line)).count();
    let has_top_border = above > 0 && at - above > free && is_border(&lines[at - above - 1]);
    let header = at - if has_top_border { above } else { above.min(1) }..at;
    let bottom = find_bottom_border(lines, at + 1).filter(|_| has_top_border || above == 0);
    let end = match bottom {
        Some(bottom) => bottom,
        None if above == 0 => return None,
        None => end_of_simple_table(lines, at + 1, &columns, text),
    };
    out.spend((end - header.start).saturating_mul(columns.starts.len() * Collector::CELL_SIZE)).then_some(())?;
    let cut = |lines: &[SourceLine]| lines.iter().map(|line| columns.cut(line)).collect::<Option<Vec<_>>>();
    let mut rows = vec![cut(&lines[header.clone()])?];
    let blocks: Vec<_> = lines[at + 1..end].split(|line| line.text.is_empty()).collect();
    for block in &blocks {
        let block = cut(block)?;
        if bottom.is_none() || blocks.len() == 1 || has_row_on_each_line(&block, false, text) {
            rows.extend(block.into_iter().map(|line| vec![line]));
        } else {
            rows.push(block);
        }
    }
    rows.retain(|row| !row.is_empty());
    let end = end + usize::from(lines.get(end).is_some_and(is_border));
    Some(DrawnTable { lines: header.start - usize::from(has_top_border)..end, rows, is_grid: false })
}

fn is_border(line: &SourceLine) -> bool {
    let is_drawn_with = |mark| line.text.starts_with(mark) && line.text.chars().all(|c| c == mark || c.is_whitespace());
    (is_drawn_with('-') || is_drawn_with('='))
        && (line.text.contains("---") || line.text.contains("-- -") || line.text.contains("=="))
}

/// Whether a line may be part of a row. A heading may not, but `#` may be the header of a column.
fn is_text(line: &SourceLine) -> bool {
    let is_heading = line.text.starts_with("##") || (line.text.starts_with("# ") && !line.text.contains("  "));
    !line.text.is_empty() && !is_border(line) && !is_heading && !line.text.starts_with("```")
}

/// Returns the next border, if it ends a table. One that has text right under it stands under a header.
fn find_bottom_border(lines: &[SourceLine], from: usize) -> Option<usize> {
    let at = (from..lines.len()).find(|&at| !is_text(&lines[at]) && !lines[at].text.is_empty())?;
    let is_as_long = lines[at].text.len() * 2 > lines[from - 1].text.len();
    (is_border(&lines[at]) && is_as_long && !lines.get(at + 1).is_some_and(is_text)).then_some(at)
}

/// Returns the line after a simple table. A blank line ends it, unless a row with a key follows.
fn end_of_simple_table(lines: &[SourceLine], from: usize, columns: &Columns, text: &str) -> usize {
    let has_key = |line: &SourceLine| {
        columns.cut(line).is_some_and(|cells| {
            let key = text[cells[0].clone()].trim();
            !key.ends_with('.') && parse_key(key).is_some()
        })
    };
    let is_gap = |at: usize| lines[at].text.is_empty() && lines.get(at + 1).is_some_and(has_key);
    (from..lines.len()).find(|&at| !is_text(&lines[at]) && !is_gap(at)).unwrap_or(lines.len())
}

/// Where the columns of a table start, as positions on the screen.
struct Columns {
    starts: Vec<usize>,
}

impl Columns {
    /// Returns the columns of a line that has several runs of dashes.
    fn of(line: &SourceLine) -> Option<Columns> {
        const MAX_COLUMNS: usize = 100;
        let words = is_border(line).then(|| words(line))?;
        (2..=MAX_COLUMNS)
            .contains(&words.len())
            .then(|| Columns { starts: words.iter().map(|it| it.shown.start).collect() })
    }

    /// Cuts a line into one cell for each column. Returns `None` if a word runs from one column into the next.
    fn cut(&self, line: &SourceLine) -> Option<LineCells> {
        let words = words(line);
        // People who type a table often miss the columns, but leave wide gaps between the cells.
        let phrases: Vec<_> = words.chunk_by(|a, b| b.shown.start == a.shown.end + 1).collect();
        if phrases.len() == self.starts.len() && words[0].shown.start + 1 < self.starts[1] {
            return Some(phrases.iter().map(|words| words[0].bytes.start..words[words.len() - 1].bytes.end).collect());
        }
        let mut cells = vec![line.start..line.start; self.starts.len()];
        for Word { bytes, shown } in words {
            let column = self
                .starts
                .partition_point(|&start| start <= shown.start || (start == shown.start + 1 && shown.len() > 1))
                .saturating_sub(1);
            if self.starts.get(column + 1).is_some_and(|&next| shown.end > next) {
                return None;
            }
            cells[column] = if cells[column].is_empty() { bytes } else { cells[column].start..bytes.end };
        }
        Some(cells)
    }
}

struct Word {
    /// Its place in the document.
    bytes: Range<usize>,
    /// Its place on the screen, where some letters are twice as wide as others.
    shown: Range<usize>,
}

fn words(line: &SourceLine) -> Vec<Word> {
    const TAB_WIDTH: usize = 4;
    let (mut words, mut position) = (Vec::<Word>::new(), line.indent);
    for (at, c) in line.text.char_indices() {
        let (at, from) = (line.start + at, position);
        position += if c == '\t' { TAB_WIDTH - position % TAB_WIDTH } else { c.width().unwrap_or(0) };
        match words.last_mut() {
            _ if c.is_whitespace() => {}
            Some(word) if word.bytes.end == at => (word.bytes.end, word.shown.end) = (at + c.len_utf8(), position),
            _ => words.push(Word { bytes: at..at + c.len_utf8(), shown: from..position }),
        }
    }
    words
}
