//! The plain random draws that a roller, an event and a custom token all offer.

use std::fmt;
use std::str::FromStr;

use crate::diagnostic::Error;
use crate::limits::Limits;

/// Dice that are read once, to be rolled often.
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
        // The roller's own limit on dice applies when they are rolled.
        crate::dice::Dice::parse(text, &Limits { dice: u32::MAX, ..Limits::default() }).map(Dice)
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Methods and no trait, so that users need no import. The type has `fn stream(&mut self)`.
macro_rules! random_methods {
    () => {
        /// True this percentage of the time: always for 100, never for 0.
        pub fn chance(&mut self, percent: impl Into<f64>) -> bool {
            self.float() < percent.into() / 100.0
        }

        /// True `times` in `out_of`: `chance_in(1, 3)`. Never for a chance in 0.
        pub fn chance_in(&mut self, times: u64, out_of: u64) -> bool {
            out_of > 0 && self.stream().0.below(out_of) < times
        }

        /// A whole number between two others, both included.
        pub fn int(&mut self, min: i64, max: i64) -> i64 {
            self.stream().0.between(min, max)
        }

        /// A number from 0 up to but not including 1.
        pub fn float(&mut self) -> f64 {
            self.stream().0.float()
        }

        /// The total of dice such as `3d6+2`.
        pub fn dice(&mut self, dice: &str) -> Result<i64, $crate::Error> {
            let (rng, limits) = self.stream();
            Ok($crate::dice::Dice::parse(dice, limits)?.roll(rng, limits)?.total)
        }

        /// The total of dice that have been read already.
        #[inline]
        pub fn roll_dice(&mut self, dice: &$crate::Dice) -> Result<i64, $crate::Error> {
            let (rng, limits) = self.stream();
            Ok(dice.0.roll(rng, limits)?.total)
        }

        /// One of the items, each as likely; `None` if there is none.
        pub fn pick<'items, T>(&mut self, items: &'items [T]) -> Option<&'items T> {
            (!items.is_empty()).then(|| &items[self.stream().0.below(items.len() as u64) as usize])
        }

        /// One of the parts of a text between its semicolons; `None` if the text is empty.
        pub fn pick_string<'text>(&mut self, options: &'text str) -> Option<&'text str> {
            let count = options.split(';').count() as u64;
            (!options.is_empty()).then(|| options.split(';').nth(self.stream().0.below(count) as usize))?
        }
    };
}

pub(crate) use random_methods;
