//! The trait through which the evaluator makes every random choice.

use super::OddsHooks;
use crate::diagnostic::Error;
use crate::dice::{Dice, Roll};
use crate::limits::Limits;
use crate::program::{Ratio, Weighted};
use crate::random::{Rng, UrnChooser};

/// Makes the evaluator's random choices. A real roll uses the generator, and `odds` uses a search that tries each
/// option in turn.
pub trait Chooser: UrnChooser {
    /// Returns a number in `0..bound`, all equally likely.
    fn below(&mut self, bound: u64) -> Result<u64, Error>;
    /// Returns `true` with this chance.
    fn chance(&mut self, chance: Ratio) -> Result<bool, Error>;
    /// Returns the index of a row, chosen by weight.
    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error>;
    /// Rolls dice. If `shown` is given, it is set to an account of what each die showed.
    fn dice(&mut self, dice: &Dice, limits: &Limits, shown: Option<&mut String>) -> Result<Roll, Error>;
    /// Returns the generator itself, for choices whose options cannot be listed: floats, invented names and custom
    /// tokens. A search fails here, and `odds` falls back on sampling.
    fn rng(&mut self) -> Result<&mut Rng, Error>;
    /// Returns the generator if this is a real roll, whose choices nothing has to follow.
    #[inline]
    fn unobserved(&mut self) -> Option<&mut Rng> {
        None
    }
    /// Makes all choices come from this generator, or with `None` from the chooser itself, and returns what to pass to
    /// go back.
    fn switch_stream(&mut self, stream: Option<Rng>) -> Option<Rng>;
    /// Returns the hooks if `odds` is running the evaluator. The evaluator must then take no fast path that bypasses
    /// them.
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

    #[inline]
    fn unobserved(&mut self) -> Option<&mut Rng> {
        Some(self)
    }

    fn switch_stream(&mut self, stream: Option<Rng>) -> Option<Rng> {
        stream.map(|stream| std::mem::replace(self, stream))
    }
}
