//! The exact odds of dice, from the notation to each total's chance in lowest terms.

use std::process::Command;

use anyhow::Result;
use tablecast::{Library, Odds, Roller};

use crate::files;
use crate::race::{self, Bar, Contestant, Race};
use crate::worker::Worker;

struct Calculating {
    roller: Roller,
    dice: String,
}

impl Calculating {
    fn odds(&mut self) -> Odds {
        let target = self.roller.library().target(&self.dice).unwrap();
        self.roller.odds(&target).unwrap()
    }
}

impl Contestant for Calculating {
    fn time(&mut self, times: u64) -> Result<f64> {
        Ok(race::time(times, || self.odds()))
    }

    fn samples(&mut self) -> Result<Vec<String>> {
        Ok(self.odds().outcomes().iter().map(|outcome| format!("{} {}", outcome.text(), outcome.chance())).collect())
    }
}

pub fn races() -> Result<Vec<Race>> {
    [[100, 6, 100], [20, 20, 10], [50, 10, 25]].into_iter().map(race).collect()
}

fn race(pool @ [count, sides, kept]: [u32; 3]) -> Result<Race> {
    let dice = if kept == count { format!("{count}d{sides}") } else { format!("{count}d{sides}kh{kept}") };
    let mut python = Command::new(files::path(".venv/bin/python"));
    let icepool = Worker::start(python.arg(files::path("python/odds.py")).args(pool.map(|number| number.to_string())))?;
    let race =
        Race::new(format!("exact odds of `{dice}`"), Calculating { roller: Roller::new(&Library::new(), 1), dice });
    Ok(race.against("icepool", Bar::TimesAsFast(20.0), icepool).exact().rounds(12))
}
