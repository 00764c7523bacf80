//! Dice notation: reading it, rolling it and its exact odds.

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
use interval::Interval;
pub use odds::{Moments, Shares};
pub use roll::Roll;
use tree::{LARGEST, Node};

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
    /// The error (`bad-dice` or `limit`) has no place, and quotes the text.
    pub fn parse(text: &str, limits: &Limits) -> Result<Dice, Error> {
        parse::dice(text, limits)
    }

    /// Whether text is made of nothing but dice notation with a die in it, be it valid or not.
    pub fn looks_like(text: &str) -> bool {
        token::is_notation(text)
    }

    /// The first dice in prose (`2d6 rats`, `d6 x 10p`).
    pub fn find(prose: &str) -> Option<Range<usize>> {
        prose::find(prose)
    }

    /// No total is outside these. An end that explosions leave open is `i64::MIN` or `i64::MAX`.
    pub fn bounds(&self) -> (i64, i64) {
        (self.bounds.low, self.bounds.high)
    }

    /// Whether it is plain that every number within the bounds is a total.
    pub fn skips_no_total(&self) -> bool {
        self.root.skips_no_total()
    }

    /// It has no more numbers and pools than this, beside the first.
    pub fn most_terms(&self) -> usize {
        self.text.len() / 2
    }

    /// The total, if there is no die in it.
    pub fn constant(&self) -> Option<i64> {
        match self.root {
            Node::Number(number) => Some(number),
            _ => None,
        }
    }

    /// The faces, if it is one plain die and nothing else.
    pub fn single_die(&self) -> Option<i64> {
        match &self.root {
            Node::Pool(pool) if pool.is_one_plain_die() && pool.die.faces.low == 1 => Some(pool.die.faces.high),
            _ => None,
        }
    }

    /// The number of digits, if it is digit dice and nothing else.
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
            Fault::TooManyDice => past_limit(text, Limit::Dice, limits),
        }
    }
}

#[cold]
fn bad_dice(text: &str, cause: &str) -> Error {
    Error::error(Code::BadDice, format!("{} {cause}", quote(text)))
}

#[cold]
fn past_limit(text: &str, limit: Limit, limits: &Limits) -> Error {
    Error::error(Code::Limit, format!("{}: {}", quote(text), limit.passed(limits).message()))
}
