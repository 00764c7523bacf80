mod generated;
mod notation;
mod odds;
mod prose;
mod rolls;

use proptest::test_runner::{Config, RngSeed};

use super::Dice;
use super::odds::Distribution;
use crate::limits::{Limits, Work};

fn dice(text: &str) -> Dice {
    Dice::parse(text, &Limits::default()).unwrap()
}

fn work() -> Work {
    Work::new(&Limits::default())
}

fn distribution(text: &str) -> Distribution {
    dice(text).distribution(&mut work()).unwrap()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
