//! What the parts of a calculation cost, in the units of `Limits::odds_work`. A unit stands for at
//! most a couple of nanoseconds and about a byte.

use crate::limits::{Limits, Work};

/// Starting the evaluator.
pub const RUN: u64 = 40;
/// One of its steps.
pub const STEP: u64 = 24;
/// A point of the graph, with its places in the queues.
pub const NODE: u64 = 160;
/// A way out of such a point.
pub const EDGE: u64 = 30;
/// A result that is new, beside its bytes.
pub const OUTCOME: u64 = 100;
/// Looking something up in a hash table.
pub const LOOK: u64 = 30;
/// One of a choice's options.
pub const OPTION: u64 = 40;

/// A warning or a failure that is new, for each table among which the nearest name is looked for.
pub const SUGGESTION: u64 = 100;

/// Counts work, which may be noted after it is done.
pub struct Budget {
    whole: u64,
    spent: u64,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        Budget { whole: limits.odds_work, spent: 0 }
    }

    pub fn spend(&mut self, units: u64) {
        self.spent = self.spent.saturating_add(units);
    }

    /// Takes back what was noted for work that was not done.
    pub fn refund(&mut self, units: u64) {
        self.spent = self.spent.saturating_sub(units);
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// A share of the whole, as a mark to compare `spent` with.
    pub fn percent(&self, percent: u64) -> u64 {
        (u128::from(self.whole) * u128::from(percent) / 100) as u64
    }

    pub fn is_past(&self, mark: u64) -> bool {
        self.spent >= mark
    }

    /// What is left before a mark, for a calculation that keeps its own count.
    pub fn up_to(&self, mark: u64, limits: &Limits) -> Work {
        Work::new(&Limits { odds_work: mark.saturating_sub(self.spent), ..*limits })
    }
}
