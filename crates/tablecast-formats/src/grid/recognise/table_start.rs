//! Finds the header of a dice table and its first row, below any titles.

use super::heading::Heading;
use super::keys::Key;
use crate::grid::cells::{Line, cell, filled, top_rows};

/// Where a dice table starts in a grid.
pub struct TableStart {
    /// The index of the header row, if there is one.
    pub header: Option<usize>,
    /// The index of the first row under the header.
    pub body: usize,
    /// The column whose keys showed where the rows start.
    pub column: usize,
}

/// Finds the first row that is a header above keys, or that has a key itself.
///
/// ```text
/// Lost things
/// d2 | Find       <- header
/// 1  | rope       <- body
/// ```
pub fn find_table_start(lines: &[Line]) -> Option<TableStart> {
    let rows: Vec<_> = top_rows(lines).collect();
    for (nth, &(index, line)) in rows.iter().enumerate() {
        let below = &rows[nth + 1..];
        let has_text_below = |column| below.first().is_some_and(|(_, next)| Key::read(cell(next, column)) == Key::Text);
        let (first_column, first) = filled(line).next()?;
        let is_amount = |column| column > first_column && is_among_amounts(&rows[..nth], column, below);
        let rolled_column = filled(line)
            .map(|(column, _)| column)
            .find(|&column| is_header_of_keys(line, column, below) && !is_amount(column));
        let is_title = has_text_below(first_column) && (rolled_column.is_some() || filled(line).count() == 1);
        let starts_with_key = Key::read(first).is_key() && !is_title;
        if let (Some(column), false) = (rolled_column, starts_with_key) {
            return Some(TableStart { header: Some(index), body: index + 1, column });
        }
        let is_wide_range = |cell| Key::read(cell).ranges().iter().any(|range| range.low != range.high);
        if starts_with_key && below.first().is_some_and(|(_, next)| is_matrix_header(line, first_column, next)) {
            return Some(TableStart { header: Some(index), body: index + 1, column: 0 });
        }
        if starts_with_key
            || (!has_keys_below(below, first_column) && filled(line).any(|(_, cell)| is_wide_range(cell)))
        {
            let is_header = |(_, above): &&(usize, &Line)| filled(above).any(|(column, _)| column != first_column);
            let top = nth - count_rows_with_dashes(&rows[..nth], first_column);
            return Some(TableStart {
                header: rows[..top].last().filter(is_header).map(|it| it.0),
                body: rows[top].0,
                column: first_column,
            });
        }
    }
    None
}

/// Counts the last of these rows that have a dash for a key, if there is a header above them.
///
/// ```text
/// Day  | Night | Beast
/// -    | 1-6   | owl       <- a row, not the header
/// 1-20 | 7-20  | deer
/// ```
fn count_rows_with_dashes(rows: &[(usize, &Line)], column: usize) -> usize {
    let count = rows.iter().rev().take_while(|(_, line)| Key::read(cell(line, column)) == Key::Dash).count();
    let has_header = rows[..rows.len() - count].last().is_some_and(|(_, line)| filled(line).count() > 1);
    if has_header { count } else { 0 }
}

fn has_keys_below(below: &[(usize, &Line)], column: usize) -> bool {
    below.iter().take(3).any(|(_, line)| Key::read(cell(line, column)).is_key())
}

/// Whether a row is the keys across the top of a matrix of results, with an empty corner.
///
/// ```text
///     | 1-3  | 4-6
/// 1-2 | rope | lamp
/// 3-6 | map  | coin
/// ```
fn is_matrix_header(line: &Line, first_column: usize, next: &Line) -> bool {
    first_column == 1 && Key::read(cell(next, 0)).is_key() && filled(line).all(|(_, cell)| Key::read(cell).is_key())
}

/// Whether dice in this column are how many there are of something, and no header: the column has a header already, and
/// the numbers below do not count up.
///
/// ```text
/// Beast | Number
/// wolf  | 2d4       <- a row, not a header
/// bear  | 1
/// ```
fn is_among_amounts(above: &[(usize, &Line)], column: usize, below: &[(usize, &Line)]) -> bool {
    let has_header = above.iter().any(|(_, line)| filled(line).count() > 1 && !cell(line, column).is_empty());
    let keys = below
        .iter()
        .map(|(_, line)| Key::read(cell(line, column)))
        .filter(|key| !matches!(key, Key::Blank | Key::Dash));
    let lows: Vec<_> = keys.take(3).map(|key| key.ranges().first().map(|range| range.low)).collect();
    let counts_up = matches!(lows[..], [Some(first), Some(second), ..] if first < second);
    has_header && !counts_up
}

/// Whether a cell names dice or says to roll, and has keys under it.
///
/// ```text
/// Find | Roll
/// rope | 1-2
/// lamp | 3-6
/// ```
fn is_header_of_keys(line: &Line, column: usize, below: &[(usize, &Line)]) -> bool {
    let Some((_, next)) = below.first().filter(|_| Heading::read(&line[column].text).is_rolled()) else { return false };
    let under = cell(next, column);
    // If text is under it, this is a title or the upper of two header rows, and the real header comes later.
    let is_upper =
        Key::read(under) == Key::Text && (cell(line, column + 1).is_empty() || Heading::read(&under.text).is_rolled());
    let is_title = filled(line).count() == 1 && under.is_empty();
    !is_upper && !is_title && has_keys_below(below, column)
}
