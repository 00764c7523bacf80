//! What the parts of a calculation cost, in the units of `Limits::odds_work`. A unit stands for at
//! most a couple of nanoseconds and about a byte.

use crate::limits::{Limits, Work};

/// Starting the evaluator.
pub const RUN: u64 = 30;
/// One of its steps that is a row or a directive.
const LIGHT_STEP: u64 = 30;
/// Any other, which may stand for a line of text to reword or a handful of dice.
const HEAVY_STEP: u64 = 200;
/// A point of the graph, with its places in the queues.
pub const NODE: u64 = 160;
/// A way out of such a point.
pub const EDGE: u64 = 30;
/// A result that is new, beside its bytes.
pub const OUTCOME: u64 = 60;
/// Looking something up in a hash table.
pub const LOOK: u64 = 30;
/// One of a choice's options.
pub const OPTION: u64 = 40;

/// A warning or a failure that is new, for each table among which the nearest name is looked for.
pub const SUGGESTION: u64 = 100;

/// For the evaluator's steps, of which at most `light` are rows and directives.
pub fn steps(steps: u64, light: u64) -> u64 {
    (steps.min(light) * LIGHT_STEP).saturating_add(steps.saturating_sub(light).saturating_mul(HEAVY_STEP))
}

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
