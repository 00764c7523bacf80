//! Counting the texts of many results.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::{MOST_SAMPLES, Sampler};
use crate::chance::Chance;
use crate::odds::budget::OUTCOME;
use crate::odds::dry_run::Probe;
use crate::odds::findings::Findings;
use crate::odds::report::{Odds, Possibility};
use crate::program::Job;

/// So many samples tell whether results repeat.
const TRIAL: u64 = 4_000;
/// Results repeat if no more than one sample in this many is alone with its text.
const RARELY_ALONE: u64 = 10;

struct Tally {
    sampler: Sampler,
    counts: HashMap<Box<str>, u64>,
    samples: u64,
    mark: u64,
}

pub fn texts(job: &Job, probe: &mut Probe, findings: &mut Findings) -> Odds {
    let mut tally = Tally::new(probe);
    tally.roll_up_to(TRIAL, job, probe, findings);
    // More of results that never repeat would only be a longer list.
    if tally.alone() < tally.samples - tally.samples / 100 {
        tally.roll_up_to(MOST_SAMPLES, job, probe, findings);
    }
    tally.odds()
}

/// `None` if the results are too many for a sample to tell their chances.
pub fn repeated_texts(job: &Job, probe: &mut Probe, findings: &mut Findings) -> Option<Odds> {
    let mut tally = Tally::new(probe);
    tally.roll_up_to(TRIAL, job, probe, findings);
    (!tally.counts.is_empty() && tally.alone() <= tally.samples / RARELY_ALONE).then(|| {
        tally.roll_up_to(MOST_SAMPLES, job, probe, findings);
        tally.odds()
    })
}

impl Tally {
    fn new(probe: &Probe) -> Tally {
        // One sum of very long fractions may have run over into what was meant for samples.
        let mark = probe.budget.percent(100).max(probe.budget.spent().saturating_add(probe.budget.percent(10)));
        Tally { sampler: Sampler::new(probe), counts: HashMap::new(), samples: 0, mark }
    }

    fn roll_up_to(&mut self, samples: u64, job: &Job, probe: &mut Probe, findings: &mut Findings) {
        while self.samples < samples && !probe.budget.is_past(self.mark) {
            self.samples += 1;
            if self.sampler.roll(job, probe, findings) {
                probe.budget.spend(OUTCOME + probe.text.len() as u64);
                *self.counts.entry(probe.text.as_str().into()).or_default() += 1;
            }
        }
    }

    fn alone(&self) -> u64 {
        self.counts.values().filter(|&&count| count == 1).count() as u64
    }

    fn odds(self) -> Odds {
        let share = |count: u64| Chance::new(count.into(), self.samples.max(1).into());
        let rest = share(self.samples - self.counts.values().sum::<u64>());
        let mut counts: Vec<_> = self.counts.into_iter().map(|(text, count)| (Reverse(count), text)).collect();
        counts.sort_unstable();
        let possibility = |(Reverse(count), text)| Possibility { text, chance: share(count), total: None };
        let outcomes = counts.into_iter().map(possibility).collect();
        Odds { outcomes, rest, average: None, samples: Some(self.samples), warnings: Vec::new() }
    }
}
