//! Every random choice of the evaluator goes through one of these.

use super::OddsHooks;
use crate::diagnostic::Error;
use crate::dice::{Dice, Roll};
use crate::limits::Limits;
use crate::program::{Ratio, Weighted};
use crate::random::{Rng, UrnChooser};

pub trait Chooser: UrnChooser {
    /// A number in `0..bound`.
    fn below(&mut self, bound: u64) -> Result<u64, Error>;
    fn chance(&mut self, chance: Ratio) -> Result<bool, Error>;
    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error>;
    /// Rolls dice, and says what each showed if `shown` asks.
    fn dice(&mut self, dice: &Dice, limits: &Limits, shown: Option<&mut String>) -> Result<Roll, Error>;
    /// The generator itself, for what has no list of outcomes: floats, invented names, hosts' code.
    fn rng(&mut self) -> Result<&mut Rng, Error>;
    /// Whoever works out odds. While there is one, the evaluator must take no short way past it.
    #[inline]
    fn odds_hooks(&mut self) -> Option<&mut dyn OddsHooks> {
        None
    }
}

impl Chooser for Rng {
    #[inline]
    fn below(&mut self, bound: u64) -> Result<u64, Error> {
        Ok(Rng::below(self, bound))
    }

    fn chance(&mut self, chance: Ratio) -> Result<bool, Error> {
        Ok(self.below_wide(chance.all) < chance.yes)
    }

    #[inline(always)]
    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error> {
        Ok(rows.sampler.pick(self))
    }

    #[inline]
    fn dice(&mut self, dice: &Dice, limits: &Limits, shown: Option<&mut String>) -> Result<Roll, Error> {
        let Some(shown) = shown else { return dice.roll(self, limits) };
        let roll;
        (roll, *shown) = dice.roll_explained(self, limits)?;
        Ok(roll)
    }

    fn rng(&mut self) -> Result<&mut Rng, Error> {
        Ok(self)
    }
}
