//! The options of one random choice with their exact weights, and a cache of the choices that recur.

use std::collections::HashMap;
use std::rc::Rc;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::budget::OPTION;
use super::fraction::words;
use crate::chance::leading_bits;
use crate::diagnostic::Error;
use crate::dice::Dice;
use crate::limits::{Limits, Work};
use crate::program::{Ranged, RollOverride, Weighted, unclaimed};

/// The odds of rows are right to nine places, so they may cut off only one roll of exploding dice in this many.
const PRECISE_TAIL_ONE_IN: u64 = 100_000_000_000_000;

/// The options of one choice, such as the rows of a table or the totals of dice. They are sorted with the most likely
/// first, and an option's position in that order is its *rank*.
pub struct Choices {
    options: Options,
    /// The denominator of the weights. It exceeds their sum where exploding dice were cut off.
    pub total: UBig,
    log_total: f64,
}

enum Options {
    /// `count` consecutive values that are equally likely. They are not stored, because there can be billions.
    Uniform { first: i64, count: u64 },
    /// Each value with its weight.
    Listed(Vec<(i64, UBig)>),
}

fn log2(number: &UBig) -> f64 {
    let (leading, shift) = leading_bits(number);
    leading.log2() + shift as f64
}

impl Choices {
    pub fn uniform(first: i64, count: u64) -> Choices {
        Choices { options: Options::Uniform { first, count }, total: count.into(), log_total: (count as f64).log2() }
    }

    pub fn listed(options: impl Iterator<Item = (i64, UBig)>, total: UBig) -> Choices {
        let mut options: Vec<_> = options.filter(|(_, weight)| !weight.is_zero()).collect();
        options.sort_by(|one, other| other.1.cmp(&one.1));
        Choices { options: Options::Listed(options), log_total: log2(&total), total }
    }

    /// A choice of an index into `weights`, leaving out the indices in `except`, which is sorted.
    pub fn weights(weights: &[u128], except: &[usize], work: &mut Work) -> Result<Choices, Error> {
        if except.is_empty() && weights.iter().all(|&weight| weight == weights[0]) {
            return work.spend(weights.len() as u64).map(|()| Choices::uniform(0, weights.len() as u64));
        }
        work.spend(weights.len() as u64 * OPTION)?;
        let left = weights.iter().enumerate().filter(|(index, _)| except.binary_search(index).is_err());
        let total: u128 = left.clone().map(|(_, weight)| weight).sum();
        Ok(Choices::listed(left.map(|(index, &weight)| (index as i64, weight.into())), total.into()))
    }

    /// A choice of the total of dice.
    fn totals(dice: &Dice, is_precise: bool, work: &mut Work) -> Result<Choices, Error> {
        if let Some(faces) = dice.single_die() {
            return Ok(Choices::uniform(1, faces as u64));
        }
        let distribution =
            if is_precise { dice.distribution_within(PRECISE_TAIL_ONE_IN, work) } else { dice.distribution(work) }?;
        work.spend(distribution.outcomes.len() as u64 * OPTION)?;
        Ok(Choices::listed(distribution.outcomes.into_iter(), distribution.total))
    }

    /// Divides the weights and their total by their greatest common divisor.
    pub fn reduced(mut self) -> Choices {
        if let Options::Listed(options) = &mut self.options {
            let common = options.iter().fold(self.total.clone(), |common, (_, weight)| common.gcd(weight));
            options.iter_mut().for_each(|(_, weight)| *weight /= &common);
            self.total /= common;
            self.log_total = log2(&self.total);
        }
        self
    }

    pub fn count(&self) -> u64 {
        match &self.options {
            Options::Uniform { count, .. } => *count,
            Options::Listed(options) => options.len() as u64,
        }
    }

    pub fn value(&self, rank: u32) -> i64 {
        match &self.options {
            Options::Uniform { first, .. } => first + i64::from(rank),
            Options::Listed(options) => options[rank as usize].0,
        }
    }

    pub fn weight(&self, rank: u32) -> &UBig {
        static ONE: UBig = UBig::ONE;
        match &self.options {
            Options::Uniform { .. } => &ONE,
            Options::Listed(options) => &options[rank as usize].1,
        }
    }

    /// Returns the base-2 logarithm of an option's chance. The chance of a long path would underflow a float.
    pub fn log_chance(&self, rank: u32) -> f64 {
        match &self.options {
            Options::Uniform { .. } => -self.log_total,
            Options::Listed(_) => log2(self.weight(rank)) - self.log_total,
        }
    }

    pub fn chance(&self, rank: u32) -> f64 {
        crate::chance::quotient(self.weight(rank), &self.total)
    }

    /// Returns the size of the denominator in 64-bit words, for estimating the cost of arithmetic.
    pub fn words(&self) -> u64 {
        words(&self.total)
    }
}

/// A roll on a dice table. Rolls that no row claims are rolled again, so they are left out of its options.
#[derive(Clone, Copy)]
pub struct TableRoll<'a> {
    pub ranged: &'a Ranged,
    /// The target's `@ROLL`, if it has one.
    pub roll_override: Option<&'a RollOverride>,
    /// Whether the text can read the number rolled. If not, all numbers that give the same rows are one option.
    pub is_number_needed: bool,
}

impl TableRoll<'_> {
    fn choices(self, limits: &Limits, work: &mut Work) -> Result<Choices, Error> {
        let TableRoll { ranged, roll_override, is_number_needed } = self;
        let dice = ranged.dice_for(roll_override, limits)?;
        let mut starts = vec![i64::MIN];
        let (low, high) = dice.bounds();
        if is_number_needed && low > i64::MIN && high < i64::MAX && dice.single_die().is_some() {
            work.spend(high.abs_diff(low).saturating_mul(2 * OPTION))?;
            starts.extend(low..=high);
        } else if is_number_needed {
            starts.extend(dice.distribution(work)?.outcomes.iter().flat_map(|(total, _)| [*total, total + 1]));
        }
        work.spend((ranged.ranges.len() + starts.len()) as u64 * OPTION)?;
        starts.extend(self.boundaries());
        starts.sort();
        starts.dedup();
        let ends = starts[1..].iter().map(|start| start - 1).chain([i64::MAX]);
        let intervals: Vec<_> = starts.iter().copied().zip(ends).collect();
        let chances = dice.range_chances(&intervals, work)?;
        let (mut total, mut options) = (chances.total, Vec::new());
        for ((low, high), weight) in intervals.into_iter().zip(chances.weights) {
            let roll = if low == i64::MIN { high } else { low };
            match ranged.claim(ranged.clamp_roll(roll, roll_override.is_some())) {
                Some(_) => options.push((roll, weight)),
                None => total -= weight,
            }
        }
        let choices = Choices::listed(options.into_iter(), total);
        if choices.count() == 0 { Err(unclaimed(&dice.to_string())) } else { Ok(choices) }
    }

    /// Returns the rolls at which the set of matching rows changes.
    fn boundaries(self) -> impl Iterator<Item = i64> {
        let TableRoll { ranged, roll_override, .. } = self;
        let overlapping = ranged.ranges.iter().flatten().filter(|_| ranged.overlap_all).map(|it| (it.low, it.high));
        let ranges = ranged.claims.iter().map(|claim| (claim.low, claim.high)).chain(overlapping);
        let reaches = ranges.map(move |(low, high)| ranged.extend_at_ends(low, high, roll_override.is_some()));
        reaches.flat_map(|(low, high)| [Some(low), high.checked_add(1)]).flatten()
    }
}

/// Memoises the options of tables and dice. The key is a table's address (or 0), the dice or `@ROLL` as text, and a
/// flag for the more detailed variant of the options.
#[derive(Default)]
pub struct ChoiceCache(HashMap<(usize, String, bool), CachedChoices>);

pub type CachedChoices = Result<Rc<Choices>, Error>;

impl ChoiceCache {
    pub fn rows(&mut self, rows: &Weighted, work: &mut Work) -> CachedChoices {
        self.get((address(rows), String::new(), false), || Choices::weights(&rows.weights, &[], work))
    }

    /// With `is_precise`, explosions are followed far enough for the odds of rows.
    pub fn totals(&mut self, dice: &Dice, is_precise: bool, work: &mut Work) -> CachedChoices {
        self.get((0, dice.to_string(), is_precise), || Choices::totals(dice, is_precise, work))
    }

    pub fn rolls(&mut self, roll: TableRoll, limits: &Limits, work: &mut Work) -> CachedChoices {
        let key = (address(roll.ranged), roll_key(roll.roll_override), roll.is_number_needed);
        self.get(key, || roll.choices(limits, work))
    }

    fn get(&mut self, key: (usize, String, bool), make: impl FnOnce() -> Result<Choices, Error>) -> CachedChoices {
        self.0.entry(key).or_insert_with(|| make().map(Rc::new)).clone()
    }
}

/// Returns a text that identifies a target's `@ROLL`, for use in a cache key.
pub fn roll_key(roll_override: Option<&RollOverride>) -> String {
    match roll_override {
        None => String::new(),
        Some(RollOverride::Dice(dice)) => format!("={dice}"),
        Some(RollOverride::Number(number)) => format!("={number}"),
        Some(RollOverride::Modifier(modifier)) => format!("+{modifier}"),
        Some(RollOverride::Zeros(top)) => format!("0{top}"),
    }
}

/// Identifies a piece of the compiled program, which does not move during a calculation.
pub fn address<T>(thing: &T) -> usize {
    std::ptr::from_ref(thing).addr()
}
