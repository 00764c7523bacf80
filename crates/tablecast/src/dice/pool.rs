//! A pool: a group of identical dice with its rules, such as `4d6r1kh3`.

use super::interval::Interval;
use super::tree::Operator;
use crate::random::{Rng, is_fair, wide_product};

/// One draw (a 64-bit number from the generator) gives several throws, which use at most this many of its bits. The
/// spare bits make it rare that a draw must be rejected as biased.
const BITS_FOR_DICE: u32 = 56;

#[derive(Clone, Copy, Debug)]
pub struct Die {
    pub faces: Interval,
    /// How many throws one draw gives.
    pub per_draw: u32,
    /// The number of possible outcomes of that many throws.
    pub outcomes_per_draw: u64,
}

impl Die {
    pub fn new(faces: Interval) -> Die {
        let bits = faces.size().next_power_of_two().ilog2().max(1);
        let per_draw = BITS_FOR_DICE / bits;
        Die { faces, per_draw, outcomes_per_draw: faces.size().pow(per_draw) }
    }

    /// Draws a number by rejection sampling. Read as a fraction of 2⁶⁴ and written in base `faces.size()`, its first
    /// `per_draw` digits are fair throws.
    #[inline(always)]
    pub fn draw(&self, rng: &mut Rng) -> u64 {
        loop {
            let fraction = rng.next_u64();
            if is_fair(fraction.wrapping_mul(self.outcomes_per_draw), self.outcomes_per_draw) {
                return fraction;
            }
        }
    }

    /// Removes the first digit from a drawn fraction, and returns it as a face.
    #[inline]
    pub fn take_face(&self, fraction: &mut u64) -> i64 {
        let (index, rest) = wide_product(*fraction, self.faces.size());
        *fraction = rest;
        self.faces.low + index as i64
    }
}

/// A rule that throws a die again on some faces: a reroll or an explosion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repeat {
    pub faces: Interval,
    /// How many times in a row it may apply, or `None` for no limit.
    pub times: Option<u32>,
}

impl Repeat {
    /// The highest limit that a rule may have. The exact odds grow with each repetition.
    pub const MAX_TIMES: u32 = 10;

    #[inline]
    pub fn applies(self, face: i64, times_so_far: u32) -> bool {
        self.faces.contains(face) && self.times.is_none_or(|times| times_so_far < times)
    }
}

/// Identical dice and their rules. The rules apply in this order: reroll, explode, drop, and then either add up the
/// kept dice or count the successes among them.
#[derive(Clone, Debug)]
pub struct Pool {
    pub count: u32,
    pub die: Die,
    pub reroll: Option<Repeat>,
    pub explosion: Option<Repeat>,
    pub drop_lowest: u32,
    pub drop_highest: u32,
    pub success: Option<Interval>,
}

impl Pool {
    pub fn new(count: u32, faces: Interval) -> Pool {
        let die = Die::new(faces);
        Pool { count, die, reroll: None, explosion: None, drop_lowest: 0, drop_highest: 0, success: None }
    }

    #[inline]
    pub fn kept(&self) -> u32 {
        self.count - self.drop_lowest - self.drop_highest
    }

    #[inline]
    pub fn throws_once(&self) -> bool {
        self.reroll.is_none() && self.explosion.is_none()
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        self.throws_once() && self.kept() == self.count && self.success.is_none()
    }

    pub fn is_one_plain_die(&self) -> bool {
        self.count == 1 && self.is_plain()
    }

    /// Returns what a kept die adds to the total: its value, or 1 or 0 if the pool counts successes.
    #[inline]
    pub fn score(&self, value: i64) -> i64 {
        self.success.map_or(value, |success| success.contains(value).into())
    }

    /// Returns the bounds of the faces that can remain after rerolls, or `None` if every face is rerolled.
    pub fn faces_after_rerolls(&self) -> Option<Interval> {
        let Some(Repeat { faces: rerolled, times: None }) = self.reroll else { return Some(self.die.faces) };
        let [below, _, above] = rerolled.partition();
        [below, above].into_iter().filter_map(|side| side.overlap(self.die.faces)).reduce(Interval::hull)
    }

    /// Returns the bounds of one die's value, after rerolls and explosions.
    pub fn die_bounds(&self) -> Interval {
        let faces = self.faces_after_rerolls().unwrap_or(self.die.faces);
        match self.explosion {
            None => faces,
            Some(Repeat { times: None, .. }) => Interval::at_least(faces.low),
            Some(Repeat { faces: exploding, times: Some(times) }) => {
                Interval::new(faces.low, faces.high + exploding.high * i64::from(times))
            }
        }
    }

    pub fn bounds(&self) -> Interval {
        self.times_kept(match self.success {
            Some(success) => Interval::new(success.covers(self.die_bounds()).into(), 1),
            None => self.die_bounds(),
        })
    }

    pub fn times_kept(&self, each: Interval) -> Interval {
        each.apply(Operator::Multiply, Interval::only(self.kept().into())).unwrap_or(each)
    }
}
