//! The exact odds of dice, from the notation to each total's chance in lowest terms.

use anyhow::Result;
use tablecast::{Library, Odds, Roller};

use crate::comparison::{self, Bar, Comparison, Implementation};
use crate::process::python;
use crate::worker::Worker;

struct DiceOdds {
    roller: Roller,
    dice: String,
}

impl DiceOdds {
    fn odds(&mut self) -> Odds {
        let target = self.roller.library().target(&self.dice).unwrap();
        self.roller.odds(&target).unwrap()
    }
}

impl Implementation for DiceOdds {
    fn time(&mut self, times: u64) -> Result<f64> {
        Ok(comparison::time(times, || self.odds()))
    }

    fn samples(&mut self) -> Result<Vec<String>> {
        Ok(self.odds().outcomes().iter().map(|outcome| format!("{} {}", outcome.text(), outcome.chance())).collect())
    }
}

pub fn comparisons() -> Result<Vec<Comparison>> {
    [[100, 6, 100], [20, 20, 10], [50, 10, 25]].into_iter().map(comparison).collect()
}

fn comparison(pool @ [count, sides, kept]: [u32; 3]) -> Result<Comparison> {
    let dice = if kept == count { format!("{count}d{sides}") } else { format!("{count}d{sides}kh{kept}") };
    let icepool = Worker::start(python("odds.py").args(pool.map(|number| number.to_string())))?;
    let comparison =
        Comparison::new(format!("exact odds of `{dice}`"), DiceOdds { roller: Roller::new(&Library::new(), 1), dice });
    Ok(comparison.against("icepool", Bar::TimesAsFast(20.0), icepool).exact().rounds(12))
}
