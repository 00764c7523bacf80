//! Counting the rows in many results.

use std::collections::HashMap;

use super::{Frequency, RowId};
use crate::diagnostic::Error;
use crate::dice::{Dice, Roll};
use crate::eval::{Chooser, Done, Drawn, Looker};
use crate::library::Job;
use crate::limits::Limits;
use crate::odds::findings::Findings;
use crate::odds::probe::Probe;
use crate::odds::sample::MOST_SAMPLES;
use crate::program::Weighted;
use crate::random::{Rng, Urn};
use crate::text::Ratio;

/// What noting one row costs.
const ROW: u64 = 30;

/// Chooses as a real roll does, and notes the rows.
struct Counter {
    rng: Rng,
    rows: Vec<RowId>,
}

/// The rows that came up, and the number of results. Fails if every roll does.
pub fn rows(job: &Job, probe: &mut Probe, findings: &mut Findings) -> Result<(Vec<(RowId, Frequency)>, u64), Error> {
    let (mut counter, mark) = (Counter { rng: probe.rng.clone(), rows: Vec::new() }, probe.budget.percent(100));
    let (mut counts, mut samples) = (HashMap::<RowId, Frequency>::new(), 0);
    while samples < MOST_SAMPLES && !probe.budget.is_past(mark) {
        counter.rows.clear();
        let done = probe.run(&mut counter, findings, |eval| eval.run(job)).done;
        probe.budget.spend(counter.rows.len() as u64 * ROW);
        if let Err(error) = done {
            findings.note_failure(error);
            continue;
        }
        samples += 1;
        counter.rows.sort_unstable();
        for same in counter.rows.chunk_by(|one, other| one == other) {
            let count = counts.entry(same[0]).or_default();
            (count.seen, count.expected) = (count.seen + 1.0, count.expected + same.len() as f64);
        }
    }
    if samples == 0 {
        return Err(findings.refusal(&probe.program.limits));
    }
    let share =
        |count: Frequency| Frequency { seen: count.seen / samples as f64, expected: count.expected / samples as f64 };
    Ok((counts.into_iter().map(|(row, count)| (row, share(count))).collect(), samples))
}

impl Looker for Counter {
    fn came_up(&mut self, drawn: Drawn, _: u32) -> Done {
        self.rows.push((drawn.subtable, drawn.row));
        Ok(())
    }
}

impl Chooser for Counter {
    fn below(&mut self, bound: u64) -> Result<u64, Error> {
        Chooser::below(&mut self.rng, bound)
    }

    fn chance(&mut self, chance: Ratio) -> Result<bool, Error> {
        self.rng.chance(chance)
    }

    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error> {
        self.rng.weighted(rows)
    }

    fn urn(&mut self, urn: &Urn, except: &[usize]) -> Result<usize, Error> {
        self.rng.urn(urn, except)
    }

    fn dice(&mut self, dice: &Dice, limits: &Limits, shown: Option<&mut String>) -> Result<Roll, Error> {
        self.rng.dice(dice, limits, shown)
    }

    fn rng(&mut self) -> Result<&mut Rng, Error> {
        Ok(&mut self.rng)
    }

    fn looker(&mut self) -> Option<&mut dyn Looker> {
        Some(self)
    }
}
