//! Limits on the work of one check that is not proportional to the size of its input.
//!
//! When a budget runs out, the check skips that work and reports less. It never fails.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::diagnostic::Error;
use crate::limits::{Limits, Work};

/// All odds calculations together may use `Limits::odds_work` divided by this.
const TOTAL_ODDS_DIVISOR: u64 = 4;
/// One odds calculation may use `Limits::odds_work` divided by this.
const SINGLE_ODDS_DIVISOR: u64 = 40;
/// Odds work that each row gets free, because it is proportional to the input.
const FREE_WORK_PER_ROW: u64 = 400;
/// Steps of optional work. One step costs about as much as comparing two short names.
const OPTIONAL_STEPS: usize = 1_000_000;
/// Edges that the call graph may have beyond those for each row and directive as written.
const EXTRA_EDGES: usize = 3_000_000;

/// What is left of each allowance.
pub struct Budget {
    limits: Limits,
    odds_work: u64,
    optional_steps: usize,
    extra_edges: usize,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        Budget {
            limits: *limits,
            odds_work: limits.odds_work / TOTAL_ODDS_DIVISOR,
            optional_steps: OPTIONAL_STEPS,
            extra_edges: EXTRA_EDGES,
        }
    }

    /// Runs an odds calculation over `rows` rows, and charges its work. It fails if it needs more than is left.
    pub fn with_odds_work<T>(
        &mut self,
        rows: usize,
        odds: impl FnOnce(&mut Work) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let free = (rows as u64 + 1) * FREE_WORK_PER_ROW;
        let odds_work = free + self.odds_work.min(self.limits.odds_work / SINGLE_ODDS_DIVISOR);
        let mut work = Work::new(&Limits { odds_work, ..self.limits });
        let result = odds(&mut work);
        self.odds_work -= work.spent().saturating_sub(free);
        result
    }

    /// Charges optional work, such as a search for the nearest name. Returns false if too little is left.
    pub fn try_spend(&mut self, cost: usize) -> bool {
        try_subtract(&mut self.optional_steps, cost)
    }

    /// Charges optional work that has been done already.
    pub fn spend_or_exhaust(&mut self, cost: usize) {
        self.optional_steps = self.optional_steps.saturating_sub(cost);
    }

    /// Charges extra edges of the call graph. Returns false if too few are left.
    pub fn try_spend_edges(&mut self, count: usize) -> bool {
        try_subtract(&mut self.extra_edges, count)
    }
}

fn try_subtract(remaining: &mut usize, cost: usize) -> bool {
    remaining.checked_sub(cost).map(|left| *remaining = left).is_some()
}

/// `share / total` as a float, which is zero only if `share` is.
pub fn probability(share: &UBig, total: &UBig) -> f64 {
    let excess = total.bit_len().saturating_sub(1000);
    let probability = (share >> excess).to_f64().value() / (total >> excess).to_f64().value();
    if share.is_zero() { 0.0 } else { probability.max(f64::MIN_POSITIVE) }
}
