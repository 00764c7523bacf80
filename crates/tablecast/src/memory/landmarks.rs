//! How an ordered list finds its place again among rows that have been edited.

/// How many rows are remembered on each side.
const REACH: usize = 8;

/// A place among rows, and the contents of those around it, nearest first.
#[derive(Clone, Debug, Default)]
pub struct Landmarks {
    pub position: usize,
    pub behind: Vec<u64>,
    pub ahead: Vec<u64>,
}

impl Landmarks {
    pub fn around(position: usize, rows: &[u64]) -> Landmarks {
        let (behind, ahead) = rows.split_at(position.min(rows.len()));
        Landmarks {
            position,
            behind: behind.iter().rev().take(REACH).copied().collect(),
            ahead: ahead.iter().take(REACH).copied().collect(),
        }
    }

    /// The place is between the nearest rows that are still there. The others between those are
    /// taken for rewordings, first of rows still to come, so that nothing unseen is skipped.
    pub fn find(&self, rows: &[u64]) -> usize {
        let here = Landmarks::around(self.position, rows);
        if self.position == 0 || (self.position <= rows.len() && here.behind == self.behind && here.ahead == self.ahead)
        {
            return self.position;
        }
        let nearest = |side: &[u64]| {
            let mut known = side.iter().take(REACH).enumerate();
            known.find_map(|(lost, &row)| Some((lost, self.only_place(row, rows)?)))
        };
        let (shown, start) = nearest(&self.behind).map_or((self.position, 0), |(lost, at)| (lost, at + 1));
        let (to_come, end) = nearest(&self.ahead).unwrap_or((self.ahead.len(), rows.len()));
        start + shown.min(end.saturating_sub(start + to_come))
    }

    /// A row that has a twin, or had one, marks no place.
    fn only_place(&self, row: u64, rows: &[u64]) -> Option<usize> {
        let had_twin = self.behind.iter().chain(&self.ahead).filter(|&&other| other == row).count() > 1;
        let at = rows.iter().position(|&other| other == row)?;
        (!had_twin && !rows[at + 1..].contains(&row)).then_some(at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_neither_skip_nor_replay() {
        // A letter is a row, and the bar is the place.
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
