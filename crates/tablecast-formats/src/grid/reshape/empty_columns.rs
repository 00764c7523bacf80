//! Columns that are only there for spacing.

use crate::grid::cells::{Line, filled, width};

/// Removes the columns that have no text in any row.
pub fn drop_empty_columns(lines: &mut [Line]) {
    let mut is_used = vec![false; width(lines)];
    for (column, _) in lines.iter().flat_map(|line| filled(line)) {
        is_used[column] = true;
    }
    for line in lines {
        let mut used = is_used.iter();
        line.retain(|_| used.next() == Some(&true));
    }
}
