//! The methods for random numbers, dice and picks that a roller, an event and a custom token all offer.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::Error;
use crate::limits::Limits;

/// A parsed dice expression. Parse it once to roll it many times.
///
/// ```
/// use tablecast::{Dice, Library, Roller};
///
/// let damage: Dice = "3d6+2".parse()?;
/// let total = Roller::new(&Library::new(), 1).roll_dice(&damage)?;
/// assert!((5..=20).contains(&total));
/// # Ok::<(), tablecast::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dice(pub(crate) crate::dice::Dice);

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Dice, Error> {
        // The number of dice is not limited here. The roller's own limit applies when they are rolled.
        crate::dice::Dice::parse(text, &Limits { dice: u32::MAX, ..Limits::default() }).map(Dice)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Defines the random methods inside an `impl` block. They are inherent methods and not a trait, so that users need no
/// import. The type must have `fn stream(&mut self) -> (&mut Rng, &Limits)`.
macro_rules! random_methods {
    () => {
        /// Returns true with a probability of `percent` in 100: always for 100, and never for 0.
        pub fn chance(&mut self, percent: impl Into<f64>) -> bool {
            self.float() < percent.into() / 100.0
        }

        /// Returns true with a probability of `times` in `out_of`, as in `chance_in(1, 3)`. Returns false if `out_of`
        /// is 0.
        pub fn chance_in(&mut self, times: u64, out_of: u64) -> bool {
            out_of > 0 && self.stream().0.below(out_of) < times
        }

        /// Returns a random whole number from `min` to `max`, both included.
        pub fn int(&mut self, min: i64, max: i64) -> i64 {
            self.stream().0.between(min, max)
        }

        /// Returns a random number from 0 up to but not including 1.
        pub fn float(&mut self) -> f64 {
            self.stream().0.float()
        }

        /// Rolls a dice expression such as `3d6+2`, and returns its total.
        pub fn dice(&mut self, dice: &str) -> Result<i64, $crate::Error> {
            let (rng, limits) = self.stream();
            Ok($crate::dice::Dice::parse(dice, limits)?.roll(rng, limits)?.total)
        }

        /// Rolls dice that have already been parsed, and returns their total.
        #[inline]
        pub fn roll_dice(&mut self, dice: &$crate::Dice) -> Result<i64, $crate::Error> {
            let (rng, limits) = self.stream();
            Ok(dice.0.roll(rng, limits)?.total)
        }

        /// Picks one of the items with equal probability. Returns `None` if the slice is empty.
        pub fn pick<'items, T>(&mut self, items: &'items [T]) -> Option<&'items T> {
            (!items.is_empty()).then(|| &items[self.stream().0.below(items.len() as u64) as usize])
        }

        /// Splits a text at its semicolons and picks one of the parts. Returns `None` if the text is empty.
        pub fn pick_string<'text>(&mut self, options: &'text str) -> Option<&'text str> {
            let count = options.split(';').count() as u64;
            (!options.is_empty()).then(|| options.split(';').nth(self.stream().0.below(count) as usize))?
        }
    };
}

pub(crate) use random_methods;
