//! Dice notation: reading it, rolling it and its exact odds.
#![allow(unused_variables, dead_code)]

use std::ops::Range;

use dashu_int::UBig;

use crate::diagnostic::Error;
use crate::limits::{Limits, Work};
use crate::random::Rng;

/// Parsed dice. It displays as it was typed.
#[derive(Clone, Debug)]
pub struct Dice(String);

impl std::fmt::Display for Dice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

pub struct Roll {
    pub total: i64,
    /// How many dice were thrown, rerolls and explosions included.
    pub thrown: u32,
}

/// Chances over one denominator. What `weights` leave of `total` was cut off.
pub struct Shares {
    pub weights: Vec<UBig>,
    pub total: UBig,
}

impl Dice {
    /// The error (`bad-dice` or `limit`) has no place, and quotes the text.
    pub fn parse(text: &str, limits: &Limits) -> Result<Dice, Error> {
        Ok(Dice(text.to_owned()))
    }
    /// Whether text is made of nothing but dice notation with a die in it, be it valid or not.
    pub fn looks_like(text: &str) -> bool {
        false
    }
    /// The first dice in prose (`2d6 rats`, `d6 x 10p`).
    pub fn find(prose: &str) -> Option<Range<usize>> {
        None
    }
    pub fn roll(&self, rng: &mut Rng, limits: &Limits) -> Result<Roll, Error> {
        unimplemented!()
    }
    /// The same roll from the same draws, with what each die showed: `[5, 3, (1), 6] + 2`.
    pub fn roll_explained(&self, rng: &mut Rng, limits: &Limits) -> Result<(Roll, String), Error> {
        unimplemented!()
    }
    /// No total is outside these. An end that explosions leave open is `i64::MIN` or `i64::MAX`.
    pub fn bounds(&self) -> (i64, i64) {
        (1, 1)
    }
    /// The total, if there is no die in it.
    pub fn constant(&self) -> Option<i64> {
        None
    }
    /// The faces, if it is one plain die and nothing else.
    pub fn single_die(&self) -> Option<i64> {
        None
    }
    /// The number of digits, if it is digit dice and nothing else.
    pub fn digit_dice(&self) -> Option<u32> {
        None
    }
    /// The chance of a total in each of these ranges, whose ends are included.
    pub fn shares(&self, ranges: &[(i64, i64)], work: &mut Work) -> Result<Shares, Error> {
        unimplemented!()
    }
}
