//! Tables whose keys are thresholds, each of which holds only as far as the next.

use tablecast::Limits;
use tablecast::internal::model::Range;

use super::draft::{ChosenBy, Draft};
use crate::grid::recognise::Coverage;

impl Draft {
    /// Ends each open range where its neighbour starts. It changes nothing unless the rows then share no roll, and
    /// lose none that the dice can give.
    ///
    /// ```text
    /// 1+  | dust   ->  1-9          <=50 | dust   ->  <=50
    /// 10+ | coins  ->  10+          <=80 | coins  ->  51-80
    /// ```
    pub fn close_thresholds(&mut self, limits: &Limits) {
        let before = self.coverage();
        if before.overlaps == 0 || !(before.open_above || before.open_below) {
            return;
        }
        let mut rows: Vec<(usize, Range)> =
            self.entries.iter().enumerate().filter_map(|(at, entry)| Some((at, entry.chosen_by.range()?))).collect();
        rows.sort_by_key(|(_, range)| range.keys().next());
        for at in 1..rows.len() {
            let (lower, upper) = (rows[at - 1].1, rows[at].1);
            if lower.high == i64::MAX && upper.low > lower.low {
                rows[at - 1].1.high = upper.low - 1;
            } else if upper.low == i64::MIN && upper.high > lower.high {
                rows[at].1.low = lower.high + 1;
            }
        }
        let after = Coverage::of_ranges(rows.iter().map(|&(_, range)| range).collect());
        let (low, high) = self.totals(limits).unwrap_or((after.low, after.high));
        let keeps_top = !before.open_above || after.open_above || after.high >= high;
        let keeps_bottom = !before.open_below || after.open_below || after.low <= low;
        if after.is_contiguous() && keeps_top && keeps_bottom {
            rows.into_iter().for_each(|(at, range)| self.entries[at].chosen_by = ChosenBy::Range(range));
            if self.dice.is_none() && !after.open_below {
                let message = "this table has thresholds and names no dice, so they are a guess";
                self.add_guess(message, "put its dice in the header above its ranges, or in its title", self.span);
            }
        }
    }
}
