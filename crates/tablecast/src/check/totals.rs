//! The totals that dice can give.

use std::collections::HashMap;
use std::rc::Rc;

use super::Budget;
use crate::dice::Dice;

/// Both ends are included.
pub type Stretch = (i64, i64);

/// Numbers, as stretches that rise and do not touch.
#[derive(Clone, Default)]
pub struct Numbers(Vec<Stretch>);

impl FromIterator<Stretch> for Numbers {
    fn from_iter<I: IntoIterator<Item = Stretch>>(stretches: I) -> Numbers {
        let mut stretches: Vec<Stretch> = stretches.into_iter().collect();
        stretches.sort_unstable();
        stretches.dedup_by(|next, kept| {
            let touches = next.0 <= kept.1.saturating_add(1);
            kept.1 = if touches { kept.1.max(next.1) } else { kept.1 };
            touches
        });
        Numbers(stretches)
    }
}

impl Numbers {
    pub fn stretches(&self) -> &[Stretch] {
        &self.0
    }

    /// The lowest and the highest of those in a stretch.
    pub fn within(&self, (low, high): Stretch) -> Option<Stretch> {
        let (start, end) = (self.0.partition_point(|it| it.1 < low), self.0.partition_point(|it| it.0 <= high));
        (start < end && low <= high).then(|| (self.0[start].0.max(low), self.0[end - 1].1.min(high)))
    }
}

/// The two differ for dice that explode or are too many to work out. A finding rests on the one that
/// cannot make it a false alarm.
pub struct Totals {
    /// The dice can give each of these.
    pub certain: Numbers,
    /// They can give nothing else.
    pub possible: Numbers,
}

/// The totals of dice, by their text.
#[derive(Default)]
pub struct KnownTotals(HashMap<String, Rc<Totals>>);

impl KnownTotals {
    pub fn of(&mut self, dice: &Dice, budget: &mut Budget) -> Rc<Totals> {
        Rc::clone(self.0.entry(dice.to_string()).or_insert_with(|| Rc::new(Totals::new(dice, budget))))
    }
}

impl Totals {
    fn new(dice: &Dice, budget: &mut Budget) -> Totals {
        let bounds = Numbers(vec![dice.bounds()]);
        if dice.has_contiguous_totals() {
            return Totals { certain: bounds.clone(), possible: bounds };
        }
        let Ok(odds) = budget.calculate(0, |work| dice.distribution(work)) else {
            return Totals { certain: Numbers::default(), possible: bounds };
        };
        let listed = || odds.outcomes.iter().map(|&(total, _)| (total, total));
        Totals { certain: listed().collect(), possible: listed().chain(odds.tail_bounds()).collect() }
    }
}
