//! How often each row comes up in a result.

mod report;
mod sample;

pub use report::{RowChance, RowOdds};

use super::probe::Probe;
use crate::diagnostic::Error;
use crate::library::Job;
use crate::program::SubtableId;

/// A subtable, and a row's position in it.
type RowId = (SubtableId, usize);

#[derive(Clone, Copy, Default)]
struct Frequency {
    seen: f64,
    expected: f64,
}

pub fn odds(job: &Job, probe: &mut Probe) -> Result<RowOdds, Error> {
    let (rows, samples) = sample::rows(job, probe)?;
    Ok(RowOdds::new(probe.program, rows, Some(samples), probe.warnings("the rolls that fail like this are left out")))
}
