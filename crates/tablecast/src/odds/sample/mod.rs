//! The sampling fallback: estimates odds from many real rolls when the paths cannot be enumerated.

mod texts;

pub use texts::{repeated_texts, texts};

use super::budget;
use super::dry_run::DryRunner;
use super::findings::Findings;
use crate::diagnostic::Error;
use crate::dice::{Dice, Roll};
use crate::eval::{Chooser, Drawn, EvalResult, OddsHooks};
use crate::limits::Limits;
use crate::program::{Directive, Job, Ratio, SubtableId, Weighted};
use crate::random::{Rng, Urn, UrnChooser};

pub const MOST_SAMPLES: u64 = 100_000;

/// Returns the margin of error of a sampled chance: half the width of the widest 95% confidence interval.
pub fn margin(samples: u64) -> f64 {
    (0.98 / (samples as f64).sqrt()).min(1.0)
}

/// A chooser that rolls at random, with a copy of the roller's generator, and records the rows that are drawn.
pub struct Sampler {
    rng: Rng,
    /// The rows drawn in the last roll.
    pub rows: Vec<(SubtableId, usize)>,
    /// How many directives the last roll ran, for the budget.
    directives: u64,
}

impl Sampler {
    pub fn new(runner: &DryRunner) -> Sampler {
        Sampler { rng: runner.rng.clone(), rows: Vec::new(), directives: 0 }
    }

    /// Rolls once and charges the budget. Returns whether the roll succeeded.
    pub fn roll(&mut self, job: &Job, runner: &mut DryRunner, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.directives = 0;
        let run = runner.run(self, findings, |eval| eval.run(job));
        let rows = self.rows.len() as u64;
        runner.budget.spend(budget::steps(run.steps, self.directives + rows) + rows * budget::LOOKUP);
        run.done.map_err(|error| findings.note_failure(error)).is_ok()
    }
}

impl OddsHooks for Sampler {
    fn row_drawn(&mut self, drawn: Drawn, _: u32) -> EvalResult {
        self.rows.push((drawn.subtable, drawn.row));
        Ok(())
    }

    fn should_skip(&mut self, _: &Directive, _: u32) -> Result<bool, Error> {
        self.directives += 1;
        Ok(false)
    }
}

impl UrnChooser for Sampler {
    fn urn(&mut self, urn: &Urn, except: &[usize]) -> Result<usize, Error> {
        self.rng.urn(urn, except)
    }
}

impl Chooser for Sampler {
    fn below(&mut self, bound: u64) -> Result<u64, Error> {
        Chooser::below(&mut self.rng, bound)
    }

    fn chance(&mut self, chance: Ratio) -> Result<bool, Error> {
        self.rng.chance(chance)
    }

    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error> {
        self.rng.weighted(rows)
    }

    fn dice(&mut self, dice: &Dice, limits: &Limits, shown: Option<&mut String>) -> Result<Roll, Error> {
        self.rng.dice(dice, limits, shown)
    }

    fn rng(&mut self) -> Result<&mut Rng, Error> {
        Ok(&mut self.rng)
    }

    fn switch_stream(&mut self, stream: Option<Rng>) -> Option<Rng> {
        self.rng.switch_stream(stream)
    }

    fn odds_hooks(&mut self) -> Option<&mut dyn OddsHooks> {
        Some(self)
    }
}
