//! The options of one choice, the most likely first.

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

/// One roll in this many may be cut off where numbers are to be right to nine places.
const FINE: u64 = 100_000_000_000_000;

pub struct Choices {
    options: Options,
    /// What the weights leave of it is cut off.
    pub total: UBig,
    log_total: f64,
}

enum Options {
    Even { first: i64, count: u64 },
    Listed(Vec<(i64, UBig)>),
}

fn log(number: &UBig) -> f64 {
    let (leading, shift) = leading_bits(number);
    leading.log2() + shift as f64
}

impl Choices {
    pub fn even(first: i64, count: u64) -> Choices {
        Choices { options: Options::Even { first, count }, total: count.into(), log_total: (count as f64).log2() }
    }

    pub fn listed(options: impl Iterator<Item = (i64, UBig)>, total: UBig) -> Choices {
        let mut options: Vec<_> = options.filter(|(_, weight)| !weight.is_zero()).collect();
        options.sort_by(|one, other| other.1.cmp(&one.1));
        Choices { options: Options::Listed(options), log_total: log(&total), total }
    }

    pub fn weights(weights: &[u128], except: &[usize], work: &mut Work) -> Result<Choices, Error> {
        if except.is_empty() && weights.iter().all(|&weight| weight == weights[0]) {
            return work.spend(weights.len() as u64).map(|()| Choices::even(0, weights.len() as u64));
        }
        work.spend(weights.len() as u64 * OPTION)?;
        let left = weights.iter().enumerate().filter(|(index, _)| except.binary_search(index).is_err());
        let total: u128 = left.clone().map(|(_, weight)| weight).sum();
        Ok(Choices::listed(left.map(|(index, &weight)| (index as i64, weight.into())), total.into()))
    }

    fn totals(dice: &Dice, is_fine: bool, work: &mut Work) -> Result<Choices, Error> {
        if let Some(faces) = dice.single_die() {
            return Ok(Choices::even(1, faces as u64));
        }
        let distribution = if is_fine { dice.distribution_within(FINE, work) } else { dice.distribution(work) }?;
        work.spend(distribution.outcomes.len() as u64 * OPTION)?;
        Ok(Choices::listed(distribution.outcomes.into_iter(), distribution.total))
    }

    /// With no factor that all the weights and their total share.
    pub fn reduced(mut self) -> Choices {
        if let Options::Listed(options) = &mut self.options {
            let common = options.iter().fold(self.total.clone(), |common, (_, weight)| common.gcd(weight));
            options.iter_mut().for_each(|(_, weight)| *weight /= &common);
            self.total /= common;
            self.log_total = log(&self.total);
        }
        self
    }

    pub fn count(&self) -> u64 {
        match &self.options {
            Options::Even { count, .. } => *count,
            Options::Listed(options) => options.len() as u64,
        }
    }

    pub fn value(&self, rank: u32) -> i64 {
        match &self.options {
            Options::Even { first, .. } => first + i64::from(rank),
            Options::Listed(options) => options[rank as usize].0,
        }
    }

    pub fn weight(&self, rank: u32) -> &UBig {
        static ONE: UBig = UBig::ONE;
        match &self.options {
            Options::Even { .. } => &ONE,
            Options::Listed(options) => &options[rank as usize].1,
        }
    }

    /// To base 2, as chances of whole ways get too small for a float.
    pub fn log_chance(&self, rank: u32) -> f64 {
        match &self.options {
            Options::Even { .. } => -self.log_total,
            Options::Listed(_) => log(self.weight(rank)) - self.log_total,
        }
    }

    pub fn chance(&self, rank: u32) -> f64 {
        crate::chance::quotient(self.weight(rank), &self.total)
    }

    pub fn words(&self) -> u64 {
        words(&self.total)
    }
}

/// A roll on a dice table, which is made again until a row claims it.
#[derive(Clone, Copy)]
pub struct TableRoll<'a> {
    pub ranged: &'a Ranged,
    pub replaced: Option<&'a RollOverride>,
    /// If not, one roll stands for all that give the same rows.
    pub is_read: bool,
}

impl TableRoll<'_> {
    fn choices(self, limits: &Limits, work: &mut Work) -> Result<Choices, Error> {
        let TableRoll { ranged, replaced, is_read } = self;
        let dice = ranged.dice_for(replaced, limits)?;
        let mut starts = vec![i64::MIN];
        let (low, high) = dice.bounds();
        if is_read && low > i64::MIN && high < i64::MAX && dice.single_die().is_some() {
            work.spend(high.abs_diff(low).saturating_mul(2 * OPTION))?;
            starts.extend(low..=high);
        } else if is_read {
            starts.extend(dice.distribution(work)?.outcomes.iter().flat_map(|(total, _)| [*total, total + 1]));
        }
        work.spend((ranged.ranges.len() + starts.len()) as u64 * OPTION)?;
        starts.extend(self.borders());
        starts.sort();
        starts.dedup();
        let ends = starts[1..].iter().map(|start| start - 1).chain([i64::MAX]);
        let stretches: Vec<_> = starts.iter().copied().zip(ends).collect();
        let shares = dice.range_chances(&stretches, work)?;
        let (mut total, mut options) = (shares.total, Vec::new());
        for ((low, high), weight) in stretches.into_iter().zip(shares.weights) {
            let roll = if low == i64::MIN { high } else { low };
            match ranged.claim(ranged.clamp_roll(roll, replaced.is_some())) {
                Some(_) => options.push((roll, weight)),
                None => total -= weight,
            }
        }
        let choices = Choices::listed(options.into_iter(), total);
        if choices.count() == 0 { Err(unclaimed(&dice.to_string())) } else { Ok(choices) }
    }

    /// The rolls at which other rows start to come up.
    fn borders(self) -> impl Iterator<Item = i64> {
        let TableRoll { ranged, replaced, .. } = self;
        let overlapping = ranged.ranges.iter().flatten().filter(|_| ranged.overlap_all).map(|it| (it.low, it.high));
        let ranges = ranged.claims.iter().map(|claim| (claim.low, claim.high)).chain(overlapping);
        let reaches = ranges.map(move |(low, high)| ranged.extend_at_ends(low, high, replaced.is_some()));
        reaches.flat_map(|(low, high)| [Some(low), high.checked_add(1)]).flatten()
    }
}

/// Choices that come up again and again. Tables are known by their addresses.
#[derive(Default)]
pub struct KnownChoices(HashMap<(usize, String, bool), Known>);

pub type Known = Result<Rc<Choices>, Error>;

impl KnownChoices {
    pub fn rows(&mut self, rows: &Weighted, work: &mut Work) -> Known {
        self.get((address(rows), String::new(), false), || Choices::weights(&rows.weights, &[], work))
    }

    /// Explosions are followed further for what `is_fine`.
    pub fn totals(&mut self, dice: &Dice, is_fine: bool, work: &mut Work) -> Known {
        self.get((0, dice.to_string(), is_fine), || Choices::totals(dice, is_fine, work))
    }

    pub fn rolls(&mut self, roll: TableRoll, limits: &Limits, work: &mut Work) -> Known {
        let key = (address(roll.ranged), roll_key(roll.replaced), roll.is_read);
        self.get(key, || roll.choices(limits, work))
    }

    fn get(&mut self, key: (usize, String, bool), make: impl FnOnce() -> Result<Choices, Error>) -> Known {
        self.0.entry(key).or_insert_with(|| make().map(Rc::new)).clone()
    }
}

/// Tells one `@ROLL` from another.
pub fn roll_key(replaced: Option<&RollOverride>) -> String {
    match replaced {
        None => String::new(),
        Some(RollOverride::Dice(dice)) => format!("={dice}"),
        Some(RollOverride::Number(number)) => format!("={number}"),
        Some(RollOverride::Modifier(modifier)) => format!("+{modifier}"),
        Some(RollOverride::Zeros(top)) => format!("0{top}"),
    }
}

pub fn address<T>(thing: &T) -> usize {
    std::ptr::from_ref(thing).addr()
}
