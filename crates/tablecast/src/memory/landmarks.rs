//! How an ordered list finds its position again after its rows have been edited. It remembers the rows on each side of
//! the position as landmarks, and looks for them among the new rows.

/// How many rows are remembered on each side of the position.
const ROWS_PER_SIDE: usize = 8;

/// A position between two rows, with the fingerprints of the rows around it.
#[derive(Clone, Debug, Default)]
pub struct Landmarks {
    /// The index of the next row to draw.
    pub position: usize,
    /// The rows before the position, nearest first.
    pub behind: Vec<u64>,
    /// The rows after the position, nearest first.
    pub ahead: Vec<u64>,
}

impl Landmarks {
    /// Records the landmarks around `position`, given every row's fingerprint.
    pub fn around(position: usize, rows: &[u64]) -> Landmarks {
        let (behind, ahead) = rows.split_at(position.min(rows.len()));
        Landmarks {
            position,
            behind: behind.iter().rev().take(ROWS_PER_SIDE).copied().collect(),
            ahead: ahead.iter().take(ROWS_PER_SIDE).copied().collect(),
        }
    }

    /// Returns the position among `rows`, which may have been edited.
    ///
    /// The position lies between the nearest landmarks on each side that still exist. Unrecognised rows in that gap are
    /// assumed to be reworded versions of the missing ones. They are matched with upcoming rows first, so that no row
    /// is skipped that has not been shown yet.
    pub fn find(&self, rows: &[u64]) -> usize {
        let current = Landmarks::around(self.position, rows);
        if self.position == 0
            || (self.position <= rows.len() && current.behind == self.behind && current.ahead == self.ahead)
        {
            return self.position;
        }
        // Finds the nearest surviving landmark on one side: how many nearer ones are missing, and its new index.
        let nearest = |side: &[u64]| {
            let mut known = side.iter().take(ROWS_PER_SIDE).enumerate();
            known.find_map(|(missing, &row)| Some((missing, self.unique_index(row, rows)?)))
        };
        let (missing_behind, start) =
            nearest(&self.behind).map_or((self.position, 0), |(missing, at)| (missing, at + 1));
        let (missing_ahead, end) = nearest(&self.ahead).unwrap_or((self.ahead.len(), rows.len()));
        start + missing_behind.min(end.saturating_sub(start + missing_ahead))
    }

    /// Returns the index of a row if it is unique. A row that has a duplicate, or had one among the landmarks, is
    /// ambiguous and cannot mark a position.
    fn unique_index(&self, row: u64, rows: &[u64]) -> Option<usize> {
        let had_duplicate = self.behind.iter().chain(&self.ahead).filter(|&&other| other == row).count() > 1;
        let at = rows.iter().position(|&other| other == row)?;
        (!had_duplicate && !rows[at + 1..].contains(&row)).then_some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_neither_skip_nor_replay() {
        // Each character is a row, and the bar is the position.
        for (before, after) in [
            ("abc|defgh", "|efgh"),
            ("abc|defgh", "|Defgh"),
            ("ab|cde", "a|de"),
            ("ab|cd", "aB|Cd"),
            ("ab|cd", "AB|CDE"),
            ("ab|cd", "xab|ycd"),
            ("ab|cd", "cdab|"),
            ("ab|", "aB|c"),
            ("a.b.|c.d", "ab.|c.d"),
            ("a.b.|c.d", "a.b|c.d"),
            ("a.b.|c.d", ".a.b.|xc.d"),
            ("a.b.|c", "a.b|c"),
            ("............|............", "............|............"),
            ("abcdefghijkl|mnopqrstuvwx", "ABCDEFGHIJKL|MNOPQRSTUVWX"),
        ] {
            let rows = |text: &str| text.replace('|', "").chars().map(u64::from).collect::<Vec<_>>();
            let landmarks = Landmarks::around(before.find('|').unwrap(), &rows(before));
            assert_eq!(Some(landmarks.find(&rows(after))), after.find('|'), "{before} to {after}");
        }
    }
}
