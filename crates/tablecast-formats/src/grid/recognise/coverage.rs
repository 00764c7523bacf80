//! How well a column of keys covers the totals of some dice.

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::model::Range;

use super::keys::{Key, follows};

/// A summary of a set of keys: their extent, their gaps and their overlaps.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    /// The number of ranges.
    pub count: usize,
    /// The lowest and the highest number that is printed.
    pub low: i64,
    pub high: i64,
    /// Whether a key has no lower end, like `3 or less`.
    pub open_below: bool,
    /// Whether a key has no upper end, like `10+`.
    pub open_above: bool,
    pub gaps: usize,
    pub overlaps: usize,
    /// Whether a key covers more than one number, like `4-6`.
    pub has_wide_ranges: bool,
    /// Whether one key lies wholly within another.
    has_enclosed_ranges: bool,
}

impl Coverage {
    pub fn of<'k>(keys: impl IntoIterator<Item = &'k Key, IntoIter: Clone>) -> Coverage {
        let ranges = keys.into_iter().flat_map(Key::ranges).copied();
        // Most keys are in order, and a large table should not pay for a copy of them.
        match ranges.clone().is_sorted_by_key(|range| (range.low, range.high)) {
            true => Coverage::of_sorted(ranges),
            false => Coverage::of_ranges(ranges.collect()),
        }
    }

    pub fn of_ranges(mut ranges: Vec<Range>) -> Coverage {
        ranges.sort_unstable_by_key(|range| (range.low, range.high));
        Coverage::of_sorted(ranges.iter().copied())
    }

    fn of_sorted(ranges: impl Iterator<Item = Range> + Clone) -> Coverage {
        let numbers = || ranges.clone().flat_map(|range| range.keys());
        let pairs = || ranges.clone().zip(ranges.clone().skip(1));
        Coverage {
            count: ranges.clone().count(),
            low: numbers().min().unwrap_or(0),
            high: numbers().max().unwrap_or(0),
            open_below: ranges.clone().any(|range| range.low == i64::MIN),
            open_above: ranges.clone().any(|range| range.high == i64::MAX),
            gaps: pairs().filter(|&(range, next)| next.low > range.high && !follows(range, next)).count(),
            overlaps: pairs().filter(|(range, next)| next.low <= range.high).count(),
            has_wide_ranges: ranges.clone().any(|range| range.low != range.high),
            has_enclosed_ranges: pairs().any(|(range, next)| next.low == range.low || next.high <= range.high),
        }
    }

    /// Whether there are keys, with no gap or overlap between them.
    pub fn is_contiguous(&self) -> bool {
        self.count > 0 && self.gaps + self.overlaps == 0
    }

    /// Whether the keys are contiguous apart from a few mistakes, as printed tables often have.
    pub fn is_mostly_contiguous(&self) -> bool {
        let mistakes = self.gaps + self.overlaps;
        match self.has_wide_ranges {
            true => (mistakes * 2 <= self.count && self.overlaps * 2 < self.count) || self.has_only_mistyped_ends(),
            false => self.count > 1 && mistakes * 4 <= self.count,
        }
    }

    /// Whether a few keys divide up large dice, although an end or two is mistyped.
    ///
    /// ```text
    /// 01-60
    /// 60-100
    /// ```
    fn has_only_mistyped_ends(&self) -> bool {
        !self.has_enclosed_ranges
            && self.gaps + self.overlaps <= 2
            && self.overlaps > 0
            && self.high >= 12
            && self.fits_common_dice()
    }

    /// Whether the keys run from `low` to `high`, the lowest and the highest total of some dice.
    pub fn matches_totals(&self, low: i64, high: i64) -> bool {
        let counts_from_zero = (self.low, low) == (0, 1) && self.high + 1 == high && [10, 100].contains(&high);
        let starts = self.low == low || (self.open_below && (low - 1..high).contains(&self.low));
        let ends = self.high == high || (self.open_above && (low + 1..=high.saturating_add(1)).contains(&self.high));
        counts_from_zero || (starts && ends)
    }

    /// Like [`matches_totals`](Coverage::matches_totals), for dice in the notation.
    pub fn are_totals_of(&self, dice: &str, limits: &Limits) -> bool {
        Dice::parse(dice, limits).map(|it| it.bounds()).is_ok_and(|(low, high)| self.matches_totals(low, high))
    }

    /// Whether the keys match the totals of common dice, such as d6, 2d6 or d100.
    pub fn fits_common_dice(&self) -> bool {
        const TOTALS: [(i64, i64); 13] = [
            (1, 4),
            (1, 6),
            (1, 8),
            (1, 10),
            (1, 12),
            (1, 20),
            (1, 30),
            (1, 100),
            (2, 12),
            (2, 20),
            (3, 18),
            (11, 66),
            (111, 666),
        ];
        !self.open_above && TOTALS.iter().any(|&(low, high)| self.matches_totals(low, high))
    }

    /// Whether the keys are ranges from 1 to 100 (`01-35` to `96-00`), which are rolls under almost any header.
    pub fn is_percentile(&self) -> bool {
        self.has_wide_ranges && self.is_mostly_contiguous() && !self.open_above && self.matches_totals(1, 100)
    }
}
