//! Estimates the frequencies of rows by counting them in a sample.

use std::collections::HashMap;

use super::{Frequency, RowId};
use crate::diagnostic::Error;
use crate::odds::dry_run::DryRunner;
use crate::odds::findings::Findings;
use crate::odds::sample::{MOST_SAMPLES, Sampler};
use crate::program::Job;

/// Returns the rows that came up and the number of successful rolls. Fails if every roll fails.
pub fn rows(
    job: &Job,
    runner: &mut DryRunner,
    findings: &mut Findings,
) -> Result<(Vec<(RowId, Frequency)>, u64), Error> {
    let (mut sampler, ceiling) = (Sampler::new(runner), runner.budget.percent(100));
    let (mut counts, mut samples) = (HashMap::<RowId, Frequency>::new(), 0);
    for _ in 0..MOST_SAMPLES {
        if runner.budget.has_reached(ceiling) {
            break;
        }
        if !sampler.roll(job, runner, findings) {
            continue;
        }
        samples += 1;
        sampler.rows.sort_unstable();
        for same in sampler.rows.chunk_by(|one, other| one == other) {
            let count = counts.entry(same[0]).or_default();
            (count.seen, count.expected) = (count.seen + 1.0, count.expected + same.len() as f64);
        }
    }
    if samples == 0 {
        return Err(findings.no_result_error(&runner.program.limits));
    }
    let share =
        |count: Frequency| Frequency { seen: count.seen / samples as f64, expected: count.expected / samples as f64 };
    Ok((counts.into_iter().map(|(row, count)| (row, share(count))).collect(), samples))
}
