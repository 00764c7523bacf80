//! Times implementations against each other. They run in alternating rounds, and each one's lowest CPU time counts.

use std::fmt::Display;
use std::hint::black_box;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;

use crate::{agreement, report};

/// Rounds are short, so that some of them are not disturbed by other processes.
const ROUND_SECONDS: f64 = 0.01;
pub const SAMPLES: usize = 20_000;

pub trait Implementation {
    /// The CPU seconds that one result takes, on average over `times` repeats of the work.
    fn time(&mut self, times: u64) -> Result<f64>;

    /// Returns sample results, to check that the implementations do the same work.
    fn samples(&mut self) -> Result<Vec<String>>;

    /// Finds how many repeats fill a round. This also serves as the warm-up.
    fn round_size(&mut self) -> Result<u64> {
        let mut times = 1;
        while self.time(times)?.min(self.time(times)?) * (times as f64) < ROUND_SECONDS {
            times *= 2;
        }
        Ok(times)
    }
}

/// Work in this process that writes its result into a string, which is reused.
pub struct IntoBuffer<F>(pub F);

impl<F: FnMut(&mut String)> Implementation for IntoBuffer<F> {
    fn time(&mut self, times: u64) -> Result<f64> {
        let mut text = String::with_capacity(1024);
        Ok(time(times, || self.0(black_box(&mut text))))
    }

    fn samples(&mut self) -> Result<Vec<String>> {
        let mut samples = vec![String::new(); SAMPLES];
        samples.iter_mut().for_each(&mut self.0);
        Ok(samples)
    }
}

/// Work in this process that returns its result.
pub struct ReturnsValue<F>(pub F);

impl<T: Display, F: FnMut() -> T> Implementation for ReturnsValue<F> {
    fn time(&mut self, times: u64) -> Result<f64> {
        Ok(time(times, &mut self.0))
    }

    fn samples(&mut self) -> Result<Vec<String>> {
        Ok((0..SAMPLES).map(|_| self.0().to_string()).collect())
    }
}

pub fn time<T>(times: u64, mut work: impl FnMut() -> T) -> f64 {
    let start = ThreadTime::now();
    for _ in 0..times {
        black_box(work());
    }
    start.elapsed().as_secs_f64() / times as f64
}

/// The speed that Tablecast must reach, relative to a peer.
#[derive(Clone, Copy)]
pub enum Bar {
    TimesAsFast(f64),
    WithinTimes(f64),
    None,
}

/// Tablecast and its peers on one workload.
pub struct Comparison {
    work: String,
    ours: Box<dyn Implementation>,
    peers: Vec<(&'static str, Bar, Box<dyn Implementation>)>,
    rounds: u32,
    check_agreement: agreement::Check,
}

impl Comparison {
    pub fn new(work: impl Into<String>, ours: impl Implementation + 'static) -> Comparison {
        Comparison {
            work: work.into(),
            ours: Box::new(ours),
            peers: Vec::new(),
            rounds: 60,
            check_agreement: agreement::same_words,
        }
    }

    pub fn against(mut self, name: &'static str, bar: Bar, peer: impl Implementation + 'static) -> Comparison {
        self.peers.push((name, bar, Box::new(peer)));
        self
    }

    pub fn rounds(self, rounds: u32) -> Comparison {
        Comparison { rounds, ..self }
    }

    /// Requires identical results, for a workload that is not random.
    pub fn exact(self) -> Comparison {
        Comparison { check_agreement: agreement::same_text, ..self }
    }

    /// Prints a line for each peer, and returns whether every bar is met.
    pub fn run(mut self) -> Result<bool> {
        let ours = self.ours.samples()?;
        for (name, _, peer) in &mut self.peers {
            (self.check_agreement)(&ours, &peer.samples()?)
                .with_context(|| format!("{}: {name} disagrees", self.work))?;
        }
        let best = self.best_times()?;
        let mut all_met = true;
        for ((name, bar, _), &theirs) in self.peers.iter().zip(&best[1..]) {
            all_met &= report::ratio(&self.work, best[0], name, theirs, *bar);
        }
        Ok(all_met)
    }

    /// Returns the best time of each implementation, with Tablecast's first.
    fn best_times(&mut self) -> Result<Vec<f64>> {
        let mut all: Vec<_> = [&mut self.ours].into_iter().chain(self.peers.iter_mut().map(|it| &mut it.2)).collect();
        let sizes = all.iter_mut().map(|implementation| implementation.round_size()).collect::<Result<Vec<_>>>()?;
        let mut best = vec![f64::INFINITY; all.len()];
        for _ in 0..self.rounds {
            for ((implementation, &size), best) in all.iter_mut().zip(&sizes).zip(&mut best) {
                *best = best.min(implementation.time(size)?);
            }
        }
        Ok(best)
    }
}
