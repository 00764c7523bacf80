//! Where in a grid each table starts, and which of its rows is the header.

use tablecast::internal::model::Range;

use super::keys::{Key, Spread};
use super::{Cell, Heading, Line, cell, filled, is_blank};

/// A header is looked for among this many rows that are not blank.
pub const TOP_ROWS: usize = 20;

pub fn top_rows(lines: &[Line]) -> impl Iterator<Item = (usize, &Line)> + Clone {
    lines.iter().enumerate().filter(|(_, line)| !is_blank(line)).take(TOP_ROWS)
}

/// The rows of one table, less any title above them.
pub struct Top {
    pub header: Option<usize>,
    pub body: usize,
    /// The column that showed where the rows start.
    column: usize,
}

pub fn find_top(lines: &[Line]) -> Option<Top> {
    let rows: Vec<_> = top_rows(lines).collect();
    for (nth, &(index, line)) in rows.iter().enumerate() {
        let below = &rows[nth + 1..];
        let has_text_below = |column| below.first().is_some_and(|(_, next)| Key::read(cell(next, column)) == Key::Text);
        let (lead, first) = filled(line).next()?;
        let heads = filled(line).map(|(column, _)| column).find(|&column| heads_rolls(line, column, below));
        let is_title = has_text_below(lead) && (heads.is_some() || filled(line).count() == 1);
        let starts_with_key = Key::read(first).is_key() && !is_title;
        if let (Some(column), false) = (heads, starts_with_key) {
            return Some(Top { header: Some(index), body: index + 1, column });
        }
        let is_span = |cell| Key::read(cell).ranges().iter().any(|range| range.low != range.high);
        if starts_with_key && below.first().is_some_and(|(_, next)| is_corner(line, lead, next)) {
            return Some(Top { header: Some(index), body: index + 1, column: 0 });
        }
        if starts_with_key || (!has_keys_below(below, lead) && filled(line).any(|(_, cell)| is_span(cell))) {
            let is_header = |(_, above): &&(usize, &Line)| filled(above).any(|(column, _)| column != lead);
            return Some(Top {
                header: rows[..nth].last().filter(is_header).map(|it| it.0),
                body: index,
                column: lead,
            });
        }
    }
    None
}

/// Where a header spans columns that the row below names: one header from both, and the cells that it leaves out.
pub fn joined_header(upper: &[Cell], lower: &[Cell]) -> Option<(Line, Line)> {
    let is_name = |column: usize| Key::read(cell(lower, column)) != Key::Blank;
    let (keys, _) = filled(upper).next()?;
    let is_spanned = |column: usize| is_name(column) && is_name(column - 1) && cell(upper, column).is_empty();
    let is_header = !is_name(keys) && (keys + 1..lower.len()).any(is_spanned);
    if !is_header || lower.iter().any(|cell| Key::read(cell).is_key()) {
        return None;
    }
    let named = |column| cell(if is_name(column) { lower } else { upper }, column).clone();
    let covered = filled(upper).filter(|&(column, _)| is_name(column)).map(|(_, cell)| cell.clone());
    Some(((0..upper.len().max(lower.len())).map(named).collect(), covered.collect()))
}

fn has_keys_below(below: &[(usize, &Line)], column: usize) -> bool {
    below.iter().take(3).any(|(_, line)| Key::read(cell(line, column)).is_key())
}

/// Whether a row is the numbers across the top of a square of results, with nothing in its corner.
fn is_corner(line: &Line, lead: usize, next: &Line) -> bool {
    lead == 1 && Key::read(cell(next, 0)).is_key() && filled(line).all(|(_, cell)| Key::read(cell).is_key())
}

fn heads_rolls(line: &Line, column: usize, below: &[(usize, &Line)]) -> bool {
    let Some((_, next)) = below.first().filter(|_| Heading::read(&line[column].text).is_rolled()) else { return false };
    let under = cell(next, column);
    // A title, or the upper of two header rows, has the real header under it.
    let is_upper =
        Key::read(under) == Key::Text && (cell(line, column + 1).is_empty() || Heading::read(&under.text).is_rolled());
    let is_title = filled(line).count() == 1 && under.is_empty();
    !is_upper && !is_title && has_keys_below(below, column)
}

/// Cuts a grid where a row names new dice, or where the keys start again after a break.
pub fn split(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut sections = Vec::new();
    for start in starts(&lines).into_iter().rev() {
        sections.push(lines.split_off(start));
    }
    sections.push(lines);
    sections.reverse();
    sections
}

fn starts(lines: &[Line]) -> Vec<usize> {
    let Some(Top { header, body, column }) = find_top(lines) else { return Vec::new() };
    let mut header = header.map(|index| &lines[index]);
    let mut starts = Vec::new();
    // The section's first key, and its latest with the position after it.
    let mut seen: Option<(Range, Range, usize)> = None;
    for (index, line) in lines.iter().enumerate().skip(body) {
        let key = match Key::read(cell(line, column)) {
            Key::Date(readings) => readings.first().copied(),
            key => key.ranges().first().copied(),
        };
        let Some(key) = key else { continue };
        let Some((mut first, latest, after)) = seen.replace((key, key, index + 1)) else { continue };
        let between = &lines[after..index];
        let is_text = |line: &Line| Key::read(cell(line, column)) == Key::Text;
        let new_header = between.iter().rfind(|line| Heading::read(&cell(line, column).text).is_rolled());
        let starts_again = match new_header {
            Some(new) => key.low <= latest.high || !header.is_some_and(|old| has_same_text(old, new)),
            None => {
                key.low <= first.low && latest.low > first.low && between.iter().any(|it| is_blank(it) || is_text(it))
            }
        };
        if starts_again {
            starts.push(after + between.iter().position(|line| is_blank(line) || is_text(line)).unwrap_or(0));
            (first, header) = (key, new_header);
        }
        seen = Some((first, key, index + 1));
    }
    starts
}

pub fn has_same_text(a: &[Cell], b: &[Cell]) -> bool {
    filled(a).map(|(_, cell)| cell.text.to_lowercase()).eq(filled(b).map(|(_, cell)| cell.text.to_lowercase()))
}

/// The first row of a table whose keys run from left to right.
pub fn runs_across(lines: &[Line]) -> Option<usize> {
    let (top, line) = top_rows(lines).find(|(_, line)| filled(line).count() > 1)?;
    let is_rolls = |line: &&Line| {
        let spread = Spread::of(&line.iter().map(Key::read).collect::<Vec<_>>());
        Heading::read(&cell(line, 0).text).is_rolled() && spread.has_spans && spread.is_seamless() && spread.count > 1
    };
    // The results may stand above their keys.
    let has_keys_below = !line.iter().any(|cell| Key::read(cell).is_key()) && cell(line, 0).is_empty();
    let line = lines.get(top + 1).filter(|next| has_keys_below && is_rolls(next)).unwrap_or(line);
    let keys: Vec<Key> = line.iter().map(Key::read).collect();
    let across = Spread::of(&keys);
    if across.count < 2 || !across.is_orderly() || keys[1..].contains(&Key::Text) {
        return None;
    }
    let down: Vec<Key> = lines[top..].iter().map(|line| Key::read(cell(line, 0))).collect();
    let spread = Spread::of(&down);
    let runs_down = spread.count > 1 && spread.is_orderly() && !down[1..].contains(&Key::Text);
    let has_results = lines[top + 1..].iter().any(|line| !is_blank(line));
    (has_results && (!runs_down || (across.is_seamless() && across.has_spans && !spread.is_seamless()))).then_some(top)
}
