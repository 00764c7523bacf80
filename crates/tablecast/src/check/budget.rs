//! What a check may spend on work that is not in step with its input. When that runs out, it says less.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::diagnostic::Error;
use crate::limits::{Limits, Work};

/// The parts of the limit on odds that all calculations together, and any one, may take.
const SHARE_OF_ALL: u64 = 4;
const SHARE_OF_ONE: u64 = 40;
/// Work that each row of a table brings with it.
const WORK_PER_ROW: u64 = 400;
/// Steps of about the cost of comparing two short names.
const EXTRAS: usize = 1_000_000;
/// Nodes and edges of the graph beyond those for each row and directive as written.
const EDGES: usize = 3_000_000;

pub struct Budget {
    limits: Limits,
    work: u64,
    extras: usize,
    edges: usize,
}

impl Budget {
    pub fn new(limits: &Limits) -> Budget {
        Budget { limits: *limits, work: limits.odds_work / SHARE_OF_ALL, extras: EXTRAS, edges: EDGES }
    }

    /// Works out odds for so many rows.
    pub fn calculate<T>(&mut self, rows: usize, odds: impl FnOnce(&mut Work) -> Result<T, Error>) -> Result<T, Error> {
        let free = (rows as u64 + 1) * WORK_PER_ROW;
        let odds_work = free + self.work.min(self.limits.odds_work / SHARE_OF_ONE);
        let mut work = Work::new(&Limits { odds_work, ..self.limits });
        let result = odds(&mut work);
        self.work -= work.spent().saturating_sub(free);
        result
    }

    /// Pays for an extra, such as a search for the nearest name, if it can.
    pub fn affords(&mut self, cost: usize) -> bool {
        pay(&mut self.extras, cost)
    }

    pub fn affords_edges(&mut self, count: usize) -> bool {
        pay(&mut self.edges, count)
    }
}

fn pay(purse: &mut usize, cost: usize) -> bool {
    purse.checked_sub(cost).map(|left| *purse = left).is_some()
}

/// A share of a total as a number, which is zero only if the share is.
pub fn fraction(share: &UBig, total: &UBig) -> f64 {
    let excess = total.bit_len().saturating_sub(1000);
    let fraction = (share >> excess).to_f64().value() / (total >> excess).to_f64().value();
    if share.is_zero() { 0.0 } else { fraction.max(f64::MIN_POSITIVE) }
}
