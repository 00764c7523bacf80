//! The set of totals that dice can give, for the range check.

use std::collections::HashMap;
use std::rc::Rc;

use super::Budget;
use crate::dice::Dice;

/// A low and a high number, both included.
pub type Interval = (i64, i64);

/// A set of whole numbers, as sorted intervals that neither overlap nor touch.
#[derive(Clone, Default)]
pub struct IntervalSet(Vec<Interval>);

impl FromIterator<Interval> for IntervalSet {
    fn from_iter<I: IntoIterator<Item = Interval>>(intervals: I) -> IntervalSet {
        let mut intervals: Vec<Interval> = intervals.into_iter().collect();
        intervals.sort_unstable();
        intervals.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        IntervalSet(intervals)
    }
}

impl IntervalSet {
    pub fn intervals(&self) -> &[Interval] {
        &self.0
    }

    /// The lowest and the highest member of the set in an interval.
    pub fn within(&self, (low, high): Interval) -> Option<Interval> {
        let (start, end) = (self.0.partition_point(|it| it.1 < low), self.0.partition_point(|it| it.0 <= high));
        (start < end && low <= high).then(|| (self.0[start].0.max(low), self.0[end - 1].1.min(high)))
    }
}

/// A subset and a superset of the totals that dice can give. They differ for dice that explode or are too large to
/// calculate. Each finding uses the one that cannot cause a false alarm.
pub struct Totals {
    /// The dice can give each of these.
    pub certain: IntervalSet,
    /// The dice can give nothing but these.
    pub possible: IntervalSet,
}

/// The totals of each dice expression seen so far, keyed by its text.
#[derive(Default)]
pub struct TotalsCache(HashMap<String, Rc<Totals>>);

impl TotalsCache {
    pub fn get(&mut self, dice: &Dice, budget: &mut Budget) -> Rc<Totals> {
        Rc::clone(self.0.entry(dice.to_string()).or_insert_with(|| Rc::new(Totals::new(dice, budget))))
    }
}

impl Totals {
    fn new(dice: &Dice, budget: &mut Budget) -> Totals {
        let bounds = IntervalSet(vec![dice.bounds()]);
        if dice.has_contiguous_totals() {
            return Totals { certain: bounds.clone(), possible: bounds };
        }
        let Ok(odds) = budget.with_odds_work(0, |work| dice.distribution(work)) else {
            return Totals { certain: IntervalSet::default(), possible: bounds };
        };
        let listed = || odds.outcomes.iter().map(|&(total, _)| (total, total));
        Totals { certain: listed().collect(), possible: listed().chain(odds.tail_bounds()).collect() }
    }
}
