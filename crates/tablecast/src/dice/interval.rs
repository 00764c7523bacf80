//! Interval arithmetic on integers, which gives the bounds of a dice expression.

use super::tree::{LARGEST, Operator};

/// Finite ends are clamped to ± this, which is enough to show that they exceed [`LARGEST`].
const BEYOND: i64 = LARGEST + 1;

/// A range of integers that includes both ends. `i64::MIN` and `i64::MAX` stand for open (infinite) ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    pub low: i64,
    pub high: i64,
}

impl Interval {
    pub fn new(low: i64, high: i64) -> Interval {
        Interval { low, high }
    }

    pub fn only(number: i64) -> Interval {
        Interval::new(number, number)
    }

    pub fn at_least(low: i64) -> Interval {
        Interval::new(low, i64::MAX)
    }

    pub fn at_most(high: i64) -> Interval {
        Interval::new(i64::MIN, high)
    }

    #[inline]
    pub fn contains(self, number: i64) -> bool {
        self.low <= number && number <= self.high
    }

    pub fn covers(self, other: Interval) -> bool {
        self.low <= other.low && other.high <= self.high
    }

    /// Returns how many numbers the interval holds. It must have no open end.
    #[inline]
    pub fn size(self) -> u64 {
        self.high.abs_diff(self.low) + 1
    }

    pub fn overlap(self, other: Interval) -> Option<Interval> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        (low <= high).then_some(Interval { low, high })
    }

    /// Splits the integers in three: those below the interval, the interval itself, and those above it.
    pub fn partition(self) -> [Interval; 3] {
        [Interval::at_most(self.low.saturating_sub(1)), self, Interval::at_least(self.high.saturating_add(1))]
    }

    /// Returns the smallest interval that covers both.
    pub fn hull(self, other: Interval) -> Interval {
        Interval::new(self.low.min(other.low), self.high.max(other.high))
    }

    pub fn negated(self) -> Interval {
        let negate = |end: i64| if is_open(end) { !end } else { -end };
        Interval::new(negate(self.high), negate(self.low))
    }

    /// Whether each end is open or within [`LARGEST`].
    pub fn is_within_limit(self) -> bool {
        [self.low, self.high].into_iter().all(|end| is_open(end) || end.abs() <= LARGEST)
    }

    /// Returns an interval that covers `a operator b` for every `a` in this one and `b` in `right`, or `None` if the
    /// divisor can only be zero.
    pub fn apply(self, operator: Operator, right: Interval) -> Option<Interval> {
        match operator {
            Operator::Add => Some(Interval::new(add_ends(self.low, right.low), add_ends(self.high, right.high))),
            Operator::Subtract => self.apply(Operator::Add, right.negated()),
            Operator::Highest => Some(Interval::new(self.low.max(right.low), self.high.max(right.high))),
            Operator::Lowest => Some(Interval::new(self.low.min(right.low), self.high.min(right.high))),
            Operator::Multiply => Some(self.corners(operator, right)),
            Operator::DivideToNearest | Operator::DivideDown => [Interval::at_most(-1), Interval::at_least(1)]
                .into_iter()
                .filter_map(|side| Some(self.corners(operator, right.overlap(side)?)))
                .reduce(Interval::hull),
        }
    }

    /// Multiplies or divides intervals. The extremes are among the four combinations of their ends.
    fn corners(self, operator: Operator, right: Interval) -> Interval {
        let corner = |left, right| Interval::only(scale_end(left, operator, right));
        let along = |left| corner(left, right.low).hull(corner(left, right.high));
        along(self.low).hull(along(self.high))
    }
}

fn is_open(end: i64) -> bool {
    end == i64::MIN || end == i64::MAX
}

fn add_ends(left: i64, right: i64) -> i64 {
    [left, right].into_iter().find(|&end| is_open(end)).unwrap_or_else(|| (left + right).clamp(-BEYOND, BEYOND))
}

fn scale_end(left: i64, operator: Operator, right: i64) -> i64 {
    let is_unbounded = is_open(left) || (is_open(right) && !operator.divides());
    match left.signum() * right.signum() {
        0 => 0,
        1 if is_unbounded => i64::MAX,
        _ if is_unbounded => i64::MIN,
        _ => operator.apply_unchecked(left, right.clamp(-4 * BEYOND, 4 * BEYOND)).clamp(-BEYOND, BEYOND),
    }
}
