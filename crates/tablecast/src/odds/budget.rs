//! The work budget of one calculation, and the cost of each operation in units of `Limits::odds_work`.
//!
//! A unit stands for at most a couple of nanoseconds and about a byte. Work is counted instead of timed, so that a
//! calculation gives the same answer on every machine.

use crate::limits::{Limits, Work};

/// Starting one run of the evaluator.
pub const RUN: u64 = 30;
/// An evaluator step that draws a row or runs a directive.
const LIGHT_STEP: u64 = 30;
/// Any other evaluator step. It may stand for rewording a line of text or rolling a handful of dice.
const HEAVY_STEP: u64 = 200;
/// Adding a node to the graph, with its entries in the search queues.
pub const NODE: u64 = 160;
/// Adding an edge to the graph.
pub const EDGE: u64 = 30;
/// Storing a new result, not counting its bytes.
pub const OUTCOME: u64 = 60;
/// One lookup in a hash table.
pub const LOOKUP: u64 = 30;
/// Listing one option of a choice.
pub const OPTION: u64 = 40;

/// Comparing one table's name while looking for a "did you mean" suggestion for a new warning.
pub const SUGGESTION: u64 = 100;

/// Returns the cost of `steps` evaluator steps, of which at most `light` are light steps.
pub fn steps(steps: u64, light: u64) -> u64 {
    (steps.min(light) * LIGHT_STEP).saturating_add(steps.saturating_sub(light).saturating_mul(HEAVY_STEP))
}

/// Counts the work done so far. Spending never fails, so work can be charged after it is done. Instead, each phase of a
/// calculation stops at its own *ceiling*: a value of `spent`, usually a percentage of the limit.
pub struct Budget {
    limit: u64,
    spent: u64,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        Budget { limit: limits.odds_work, spent: 0 }
    }

    pub fn spend(&mut self, units: u64) {
        self.spent = self.spent.saturating_add(units);
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    /// Returns this percentage of the limit, for use as a ceiling.
    pub fn percent(&self, percent: u64) -> u64 {
        (u128::from(self.limit) * u128::from(percent) / 100) as u64
    }

    pub fn has_reached(&self, ceiling: u64) -> bool {
        self.spent >= ceiling
    }

    /// Returns a counter that fails at the ceiling. The caller must charge what it has spent to this budget afterwards.
    pub fn work_until(&self, ceiling: u64, limits: &Limits) -> Work {
        Work::new(&Limits { odds_work: ceiling.saturating_sub(self.spent), ..*limits })
    }
}
