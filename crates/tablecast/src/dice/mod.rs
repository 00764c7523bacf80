//! Dice notation: parsing it, rolling it and calculating its exact odds.

mod explain;
mod interval;
mod odds;
mod parse;
mod pool;
mod prose;
mod roll;
#[cfg(test)]
mod tests;
mod token;
mod tree;

use std::fmt;
use std::ops::Range;

use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::limits::{Limit, Limits};
pub use interval::Interval;
pub use odds::{Moments, RangeChances};
pub use pool::{Die, Pool, Repeat};
pub use roll::Roll;
use tree::LARGEST;
pub use tree::{Chain, Node, Operator};

/// Parsed dice. It displays as it was typed.
#[derive(Clone, Debug)]
pub struct Dice {
    text: Box<str>,
    root: Node,
    bounds: Interval,
    digits: Option<u32>,
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Dice {
    /// Parses dice notation. An error (`bad-dice` or `limit`) quotes the text, and has no source position.
    pub fn parse(text: &str, limits: &Limits) -> Result<Dice, Error> {
        parse::dice(text, limits)
    }

    /// Whether the text has only tokens of dice notation, with at least one die. It need not be valid: `d0` counts.
    pub fn looks_like(text: &str) -> bool {
        token::is_notation(text)
    }

    /// Returns the byte range of the first dice in ordinary text, such as `2d6 rats` or `d6 x 10p`.
    pub fn find(prose: &str) -> Option<Range<usize>> {
        prose::find(prose)
    }

    /// Returns a lower and an upper bound on the total. Where exploding dice have no bound, it is `i64::MIN` or
    /// `i64::MAX`.
    pub fn bounds(&self) -> (i64, i64) {
        (self.bounds.low, self.bounds.high)
    }

    /// Returns the syntax tree, for writing the dice in another notation.
    pub fn tree(&self) -> &Node {
        &self.root
    }

    /// Whether every number within the bounds can be rolled. This is a quick test that may wrongly answer no.
    pub fn has_contiguous_totals(&self) -> bool {
        self.root.has_contiguous_totals()
    }

    /// Returns an upper bound on how many numbers and pools the expression has after its first.
    pub fn max_terms(&self) -> usize {
        self.text.len() / 2
    }

    /// Returns the total if the expression has no die.
    pub fn constant(&self) -> Option<i64> {
        match self.root {
            Node::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Returns the number of sides if the expression is one plain die and nothing else.
    pub fn single_die(&self) -> Option<i64> {
        match &self.root {
            Node::Pool(pool) if pool.is_one_plain_die() && pool.die.faces.low == 1 => Some(pool.die.faces.high),
            _ => None,
        }
    }

    /// Returns the number of digits if the expression is `d66` or `d666` and nothing else.
    pub fn digit_dice(&self) -> Option<u32> {
        self.digits
    }
}

/// What can go wrong in working out a total.
#[derive(Clone, Copy, Debug)]
enum Fault {
    DivisionByZero,
    TooLarge,
    TooManyDice,
}

impl Fault {
    #[cold]
    fn error(self, text: &str, limits: &Limits) -> Error {
        match self {
            Fault::DivisionByZero => bad_dice(text, "can divide by zero"),
            Fault::TooLarge => bad_dice(text, &format!("can give a number beyond the limit of ±{LARGEST}")),
            Fault::TooManyDice => limit_error(text, Limit::Dice, limits),
        }
    }
}

#[cold]
fn bad_dice(text: &str, cause: &str) -> Error {
    Error::error(Code::BadDice, format!("{} {cause}", quote(text)))
}

#[cold]
fn limit_error(text: &str, limit: Limit, limits: &Limits) -> Error {
    Error::error(Code::Limit, format!("{}: {}", quote(text), limit.exceeded(limits).message()))
}
