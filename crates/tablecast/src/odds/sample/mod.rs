//! Rolling many results, where their odds cannot be worked out.

mod texts;

pub use texts::{repeated_texts, texts};

use super::budget;
use super::dry_run::Probe;
use super::findings::Findings;
use crate::diagnostic::Error;
use crate::dice::{Dice, Roll};
use crate::eval::{Chooser, Drawn, EvalResult, OddsHooks};
use crate::limits::Limits;
use crate::program::{Directive, Job, Ratio, SubtableId, Weighted};
use crate::random::{Rng, Urn, UrnChooser};

pub const MOST_SAMPLES: u64 = 100_000;

/// Half the widest 95% interval for a share of this many samples.
pub fn margin(samples: u64) -> f64 {
    (0.98 / (samples as f64).sqrt()).min(1.0)
}

/// Chooses as a real roll does, with a copy of the roller's generator.
pub struct Sampler {
    rng: Rng,
    /// Those of the last result.
    pub rows: Vec<(SubtableId, usize)>,
    directives: u64,
}

impl Sampler {
    pub fn new(probe: &Probe) -> Sampler {
        Sampler { rng: probe.rng.clone(), rows: Vec::new(), directives: 0 }
    }

    /// Returns whether it gave a result.
    pub fn roll(&mut self, job: &Job, probe: &mut Probe, findings: &mut Findings) -> bool {
        self.rows.clear();
        self.directives = 0;
        let run = probe.run(self, findings, |eval| eval.run(job));
        let rows = self.rows.len() as u64;
        probe.budget.spend(budget::steps(run.steps, self.directives + rows) + rows * budget::LOOK);
        run.done.map_err(|error| findings.note_failure(error)).is_ok()
    }
}

impl OddsHooks for Sampler {
    fn came_up(&mut self, drawn: Drawn, _: u32) -> EvalResult {
        self.rows.push((drawn.subtable, drawn.row));
        Ok(())
    }

    fn skips(&mut self, _: &Directive, _: u32) -> Result<bool, Error> {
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

    fn odds_hooks(&mut self) -> Option<&mut dyn OddsHooks> {
        Some(self)
    }
}
