//! Timing contestants against each other: in turns, by CPU time, and by each one's best round.

use std::fmt::Display;
use std::hint::black_box;

use anyhow::{Context, Result};
use cpu_time::ThreadTime;

use crate::{agree, report};

/// A round is short, so that some rounds escape whatever else the machine does.
const ROUND_SECONDS: f64 = 0.01;
pub const SAMPLES: usize = 20_000;

pub trait Contestant {
    /// The CPU seconds that one result takes, on average over `times` repeats of the work.
    fn time(&mut self, times: u64) -> Result<f64>;

    /// Results, to compare with the others'.
    fn samples(&mut self) -> Result<Vec<String>>;

    /// How many repeats make a round. Finding out is the warm-up too.
    fn round_size(&mut self) -> Result<u64> {
        let mut times = 1;
        while self.time(times)?.min(self.time(times)?) * (times as f64) < ROUND_SECONDS {
            times *= 2;
        }
        Ok(times)
    }
}

/// Work in this process that writes its result into a string, which is reused.
pub struct Writes<F>(pub F);

impl<F: FnMut(&mut String)> Contestant for Writes<F> {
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
pub struct Returns<F>(pub F);

impl<T: Display, F: FnMut() -> T> Contestant for Returns<F> {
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

/// What Tablecast must reach against a rival.
#[derive(Clone, Copy)]
pub enum Bar {
    TimesAsFast(f64),
    WithinTimes(f64),
    None,
}

/// Tablecast and its rivals on one work.
pub struct Race {
    work: String,
    ours: Box<dyn Contestant>,
    rivals: Vec<(&'static str, Bar, Box<dyn Contestant>)>,
    rounds: u32,
    agree: agree::Check,
}

impl Race {
    pub fn new(work: impl Into<String>, ours: impl Contestant + 'static) -> Race {
        Race { work: work.into(), ours: Box::new(ours), rivals: Vec::new(), rounds: 60, agree: agree::same_words }
    }

    pub fn against(mut self, name: &'static str, bar: Bar, rival: impl Contestant + 'static) -> Race {
        self.rivals.push((name, bar, Box::new(rival)));
        self
    }

    pub fn rounds(self, rounds: u32) -> Race {
        Race { rounds, ..self }
    }

    /// For work whose result is not random.
    pub fn exact(self) -> Race {
        Race { agree: agree::same_text, ..self }
    }

    /// Prints a line for each rival, and returns whether every bar is met.
    pub fn run(mut self) -> Result<bool> {
        let ours = self.ours.samples()?;
        for (name, _, rival) in &mut self.rivals {
            (self.agree)(&ours, &rival.samples()?).with_context(|| format!("{}: {name} disagrees", self.work))?;
        }
        let best = self.best_times()?;
        let mut all_met = true;
        for ((name, bar, _), &theirs) in self.rivals.iter().zip(&best[1..]) {
            all_met &= report::ratio(&self.work, best[0], name, theirs, *bar);
        }
        Ok(all_met)
    }

    /// Ours, then the rivals'.
    fn best_times(&mut self) -> Result<Vec<f64>> {
        let mut all: Vec<_> = [&mut self.ours].into_iter().chain(self.rivals.iter_mut().map(|it| &mut it.2)).collect();
        let sizes = all.iter_mut().map(|contestant| contestant.round_size()).collect::<Result<Vec<_>>>()?;
        let mut best = vec![f64::INFINITY; all.len()];
        for _ in 0..self.rounds {
            for ((contestant, &size), best) in all.iter_mut().zip(&sizes).zip(&mut best) {
                *best = best.min(contestant.time(size)?);
            }
        }
        Ok(best)
    }
}
