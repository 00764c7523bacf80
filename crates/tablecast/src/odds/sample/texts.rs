//! Estimates the odds of texts by counting them in a sample.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{MOST_SAMPLES, Sampler};
use crate::chance::Chance;
use crate::odds::budget::OUTCOME;
use crate::odds::dry_run::DryRunner;
use crate::odds::findings::Findings;
use crate::odds::report::{Odds, Possibility};
use crate::program::Job;

/// The size of a first, small sample, which shows whether results repeat.
const TRIAL_SAMPLES: u64 = 4_000;
/// A sample is informative if at most one roll in this many gives a singleton: a text that came up only once.
const SINGLETON_ONE_IN: u64 = 10;

/// How often each text has come up so far.
struct Tally {
    sampler: Sampler,
    counts: HashMap<Box<str>, u64>,
    samples: u64,
    ceiling: u64,
}

/// Samples the job's results.
pub fn texts(job: &Job, runner: &mut DryRunner, findings: &mut Findings) -> Odds {
    let mut tally = Tally::new(runner);
    tally.roll_up_to(TRIAL_SAMPLES, job, runner, findings);
    // If results almost never repeat, a larger sample would only give a longer list.
    if tally.singletons() < tally.samples - tally.samples / 100 {
        tally.roll_up_to(MOST_SAMPLES, job, runner, findings);
    }
    tally.odds()
}

/// Like [`texts`], but returns `None` if results repeat too rarely for a sample to estimate their chances.
pub fn repeated_texts(job: &Job, runner: &mut DryRunner, findings: &mut Findings) -> Option<Odds> {
    let mut tally = Tally::new(runner);
    tally.roll_up_to(TRIAL_SAMPLES, job, runner, findings);
    (!tally.counts.is_empty() && tally.singletons() <= tally.samples / SINGLETON_ONE_IN).then(|| {
        tally.roll_up_to(MOST_SAMPLES, job, runner, findings);
        tally.odds()
    })
}

impl Tally {
    fn new(runner: &DryRunner) -> Tally {
        // One addition of very long fractions can overshoot its ceiling, so sampling always gets a tenth of the limit.
        let ceiling = runner.budget.percent(100).max(runner.budget.spent().saturating_add(runner.budget.percent(10)));
        Tally { sampler: Sampler::new(runner), counts: HashMap::new(), samples: 0, ceiling }
    }

    fn roll_up_to(&mut self, samples: u64, job: &Job, runner: &mut DryRunner, findings: &mut Findings) {
        while self.samples < samples && !runner.budget.has_reached(self.ceiling) {
            self.samples += 1;
            if self.sampler.roll(job, runner, findings) {
                runner.budget.spend(OUTCOME + runner.text.len() as u64);
                *self.counts.entry(runner.text.as_str().into()).or_default() += 1;
            }
        }
    }

    fn singletons(&self) -> u64 {
        self.counts.values().filter(|&&count| count == 1).count() as u64
    }

    fn odds(self) -> Odds {
        let share = |count: u64| Chance::new(count.into(), self.samples.max(1).into());
        let rest = share(self.samples - self.counts.values().sum::<u64>());
        let mut counts: Vec<_> = self.counts.into_iter().map(|(text, count)| (Reverse(count), text)).collect();
        counts.sort_unstable();
        let possibility =
            |(Reverse(count), text)| Possibility { text, chance: share(count), total: None, at_least: None };
        let outcomes = counts.into_iter().map(possibility).collect();
        Odds { outcomes, rest, average: None, samples: Some(self.samples), warnings: Vec::new() }
    }
}
