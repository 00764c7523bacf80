//! Tables whose keys run from left to right.

use crate::grid::cells::{Line, cell, filled, is_blank, top_rows, width};
use crate::grid::recognise::{Coverage, Heading, Key};

/// Returns the first row of a table whose keys run from left to right.
///
/// ```text
/// d6   | 1-2  | 3-6
/// Wind | calm | gale
/// ```
pub fn find_horizontal_table(lines: &[Line]) -> Option<usize> {
    let (top, line) = top_rows(lines).find(|(_, line)| filled(line).count() > 1)?;
    let is_rolls = |line: &&Line| {
        let coverage = Coverage::of(&line.iter().map(Key::read).collect::<Vec<_>>());
        Heading::read(&cell(line, 0).text).is_rolled()
            && coverage.has_wide_ranges
            && coverage.is_contiguous()
            && coverage.count > 1
    };
    // The results may stand above their keys.
    let has_keys_below = !line.iter().any(|cell| Key::read(cell).is_key()) && cell(line, 0).is_empty();
    let line = lines.get(top + 1).filter(|next| has_keys_below && is_rolls(next)).unwrap_or(line);
    let keys: Vec<Key> = line.iter().map(Key::read).collect();
    let across = Coverage::of(&keys);
    if across.count < 2 || !across.is_mostly_contiguous() || keys[1..].contains(&Key::Text) {
        return None;
    }
    let down: Vec<Key> = lines[top..].iter().map(|line| Key::read(cell(line, 0))).collect();
    let coverage = Coverage::of(&down);
    let runs_down = coverage.count > 1 && coverage.is_mostly_contiguous() && !down[1..].contains(&Key::Text);
    let has_results = lines[top + 1..].iter().any(|line| !is_blank(line));
    (has_results && (!runs_down || (across.is_contiguous() && across.has_wide_ranges && !coverage.is_contiguous())))
        .then_some(top)
}

/// Swaps rows and columns, leaving out blank rows.
pub fn transpose(lines: &[Line]) -> Vec<Line> {
    let column = |index| lines.iter().filter(|line| !is_blank(line)).map(|line| cell(line, index).clone()).collect();
    (0..width(lines)).map(column).collect()
}
