//! How a subtable's rows come up: by weight or by dice.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::RollOverride;
use crate::diagnostic::{Code, Diagnose, Error, Severity, quote};
use crate::dice::{Dice, RangeChances};
use crate::limits::{Limits, Work};
use crate::model::{self, Range, Weight};
use crate::random::{Sampler, Urn};
use crate::source::Place;
use crate::value::LARGEST_WHOLE;

pub enum Picker {
    Weighted(Weighted),
    Ranged(Box<Ranged>),
    /// Rolling it gives this error.
    Broken(Error),
}

pub struct Weighted {
    pub sampler: Sampler,
    pub weights: Box<[u128]>,
    as_ranges: OnceLock<Option<Box<Ranged>>>,
}

pub struct Ranged {
    pub dice: Dice,
    /// By row; `None` for a row that never comes up.
    pub ranges: Box<[Option<Range>]>,
    /// In rising order and apart from each other; there is at least one.
    pub claims: Box<[ClaimedRange]>,
    pub overlap_all: bool,
}

/// Rolls that go to one row: the first that claims them.
#[derive(Clone, Copy, Debug)]
pub struct ClaimedRange {
    pub low: i64,
    pub high: i64,
    pub row: usize,
}

impl Picker {
    pub fn new(subtable: &model::Subtable, name: &str, place: &Place, limits: &Limits) -> Picker {
        Picker::build(subtable, name, limits).unwrap_or_else(|error| Picker::Broken(error.or_at(place)))
    }

    fn build(subtable: &model::Subtable, name: &str, limits: &Limits) -> Result<Picker, Error> {
        let rows = &subtable.rows;
        if let Some(error) = subtable.problems.iter().find(|problem| problem.severity() == Severity::Error) {
            return Err(error.clone());
        }
        if rows.iter().all(|row| row.weight.is_zero()) {
            let cause = if rows.is_empty() { "has no rows" } else { "has only rows of weight 0" };
            return Err(Error::error(Code::EmptyTable, format!("{} {cause}", quote(name))));
        }
        if let Some(dice) = &subtable.dice {
            let ranges = rows.iter().map(|row| row.range.filter(|_| !row.weight.is_zero())).collect();
            return Ok(Picker::Ranged(Ranged::new(Dice::parse(&dice.text, limits)?, ranges, subtable.overlap_all)));
        }
        let too_wide = || Error::error(Code::BadWeight, "these weights differ too much in size to be taken exactly");
        let weights = Weight::make_whole(rows.iter().map(|row| row.weight)).ok_or_else(too_wide)?;
        Ok(Picker::Weighted(Weighted {
            sampler: Sampler::new(&weights),
            weights: weights.into(),
            as_ranges: OnceLock::new(),
        }))
    }

    /// The rows as a dice table, for which weights count as consecutive ranges.
    pub fn ranged(&self, limits: &Limits) -> Result<&Ranged, Error> {
        match self {
            Picker::Weighted(weighted) => (weighted.as_ranges.get_or_init(|| weighted.to_ranges(limits)).as_deref())
                .ok_or_else(|| Error::error(Code::BadWeight, "these weights are too large to be counted as rolls")),
            Picker::Ranged(ranged) => Ok(ranged),
            Picker::Broken(error) => Err(error.clone()),
        }
    }

    /// Each row's exact chance of coming up in one roll. Where all overlapping rows come up, they add
    /// up to more than the total.
    pub fn chances(
        &self,
        replaced: Option<&RollOverride>,
        limits: &Limits,
        work: &mut Work,
    ) -> Result<RangeChances, Error> {
        if let (Picker::Weighted(Weighted { weights, .. }), None) = (self, replaced) {
            let total = UBig::from(weights.iter().sum::<u128>());
            return Ok(RangeChances { weights: weights.iter().map(|&weight| weight.into()).collect(), total });
        }
        self.ranged(limits)?.chances(replaced, limits, work)
    }

    /// The chances as weights to draw by. They are rounded only where they would not fit 100 bits.
    pub fn urn(&self, replaced: Option<&RollOverride>, limits: &Limits, work: &mut Work) -> Result<Urn, Error> {
        if let (Picker::Weighted(weighted), None) = (self, replaced) {
            return Ok(Urn::new(weighted.weights.to_vec()));
        }
        let RangeChances { weights, total } = self.chances(replaced, limits, work)?;
        let excess = total.bit_len().saturating_sub(100);
        let fit = |weight: UBig| u128::try_from(&weight >> excess).unwrap_or(0).max(u128::from(!weight.is_zero()));
        Ok(Urn::new(weights.into_iter().map(fit).collect()))
    }

    /// Whether a row has a weight or a range at all.
    pub fn can_come_up(&self, row: usize) -> bool {
        match self {
            Picker::Weighted(weighted) => weighted.weights[row] > 0,
            Picker::Ranged(ranged) => ranged.ranges[row].is_some(),
            Picker::Broken(_) => false,
        }
    }
}

impl Weighted {
    fn to_ranges(&self, limits: &Limits) -> Option<Box<Ranged>> {
        let total = Some(self.weights.iter().sum::<u128>()).filter(|&total| total <= LARGEST_WHOLE as u128)?;
        let mut last = 0;
        let ranges = self.weights.iter().map(|&weight| {
            last += weight as i64;
            (weight > 0).then(|| Range::new(last - weight as i64 + 1, last))
        });
        Some(Ranged::new(Dice::parse(&format!("1d{total}"), limits).ok()?, ranges.collect(), false))
    }
}

impl Ranged {
    fn new(dice: Dice, ranges: Box<[Option<Range>]>, overlap_all: bool) -> Box<Ranged> {
        Box::new(Ranged { dice, claims: claims(&ranges), ranges, overlap_all })
    }

    /// The lowest and the highest roll that a row claims.
    pub fn ends(&self) -> (i64, i64) {
        (self.claims[0].low, self.claims[self.claims.len() - 1].high)
    }

    /// Where a roll lands: a replaced one that is past an end of the table lands on that end.
    pub fn clamp_roll(&self, roll: i64, is_replaced: bool) -> i64 {
        let (lowest, highest) = self.ends();
        if is_replaced { roll.clamp(lowest, highest) } else { roll }
    }

    pub fn claim(&self, roll: i64) -> Option<&ClaimedRange> {
        self.claims.get(self.claims.partition_point(|claim| claim.high < roll)).filter(|claim| claim.low <= roll)
    }

    /// The dice that are thrown under `@ROLL`.
    pub fn dice_for<'a>(&'a self, replaced: Option<&'a RollOverride>, limits: &Limits) -> Result<Cow<'a, Dice>, Error> {
        let text = match replaced {
            None => return Ok(Cow::Borrowed(&self.dice)),
            Some(RollOverride::Dice(dice)) => return Ok(Cow::Borrowed(dice)),
            Some(RollOverride::Modifier(modifier)) => {
                let plain =
                    modifier.constant().and_then(|by| Dice::parse(&format!("{}{by:+}", self.dice), limits).ok());
                return plain
                    .map_or_else(|| Dice::parse(&format!("({})+({modifier})", self.dice), limits), Ok)
                    .map(Cow::Owned);
            }
            Some(RollOverride::Number(number)) => number.to_string(),
            Some(&RollOverride::Zeros(top)) => self.zeros(top).to_string(),
        };
        Dice::parse(&text, limits).map(Cow::Owned)
    }

    pub fn zeros(&self, top: i64) -> i64 {
        if self.ends().0 == 0 { 0 } else { top }
    }

    /// The rolls that give a range, which at an end of the table takes all the replaced rolls past it.
    pub fn extend_at_ends(&self, low: i64, high: i64, is_replaced: bool) -> (i64, i64) {
        let (lowest, highest) = self.ends();
        (
            if is_replaced && low == lowest { i64::MIN } else { low },
            if is_replaced && high == highest { i64::MAX } else { high },
        )
    }

    fn chances(
        &self,
        replaced: Option<&RollOverride>,
        limits: &Limits,
        work: &mut Work,
    ) -> Result<RangeChances, Error> {
        let dice = self.dice_for(replaced, limits)?;
        let reach = |low, high| self.extend_at_ends(low, high, replaced.is_some());
        let mut asked: Vec<_> = self.claims.iter().map(|claim| reach(claim.low, claim.high)).collect();
        let mut rows: Vec<_> = self.claims.iter().map(|claim| claim.row).collect();
        let mut first_counted = 0;
        if self.overlap_all {
            first_counted = asked.len();
            for (row, range) in self.ranges.iter().enumerate() {
                asked.extend(range.map(|range| reach(range.low, range.high)));
                rows.extend(range.map(|_| row));
            }
        }
        let shares = dice.range_chances(&asked, work)?.weights;
        let total: UBig = shares[..self.claims.len()].iter().sum();
        if total.is_zero() {
            return Err(unclaimed(&dice.to_string()));
        }
        let mut weights = vec![UBig::ZERO; self.ranges.len()];
        rows.into_iter().zip(shares).skip(first_counted).for_each(|(row, share)| weights[row] += share);
        Ok(RangeChances { weights, total })
    }
}

pub fn unclaimed(roll: &str) -> Error {
    Error::error(Code::RangeGap, format!("no row claims a roll of {roll}"))
}

/// Sweeps the ranges from low to high, giving each roll to the first row that is open at it.
fn claims(ranges: &[Option<Range>]) -> Box<[ClaimedRange]> {
    let claim =
        |(row, range): (usize, &Option<Range>)| range.map(|Range { low, high, .. }| ClaimedRange { low, high, row });
    let mut waiting: Vec<ClaimedRange> = ranges.iter().enumerate().filter_map(claim).collect();
    waiting.sort_by_key(|claim| Reverse(claim.low));
    let (mut claims, mut open) = (Vec::<ClaimedRange>::new(), BinaryHeap::new());
    let mut low = i64::MIN;
    loop {
        while let Some(next) = waiting.pop_if(|next| next.low <= low) {
            open.push((Reverse(next.row), next.high));
        }
        while open.peek().is_some_and(|&(_, high)| high < low) {
            open.pop();
        }
        let before_next = waiting.last().map_or(i64::MAX, |next| next.low - 1);
        let high = open.peek().map_or(before_next, |&(_, high)| high.min(before_next));
        match (open.peek(), claims.last_mut()) {
            (Some(&(Reverse(row), _)), Some(last)) if last.row == row && last.high + 1 == low => last.high = high,
            (Some(&(Reverse(row), _)), _) => claims.push(ClaimedRange { low, high, row }),
            (None, _) => {}
        }
        match high.checked_add(1) {
            Some(next) => low = next,
            None => return claims.into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn each_roll_goes_to_the_first_row_that_claims_it() {
        let mut rng = Rng::from_seed("claims");
        let dice = Dice::parse("d20", &Limits::default()).unwrap();
        for _ in 0..300 {
            let mut range = || {
                let low = rng.between(0, 18);
                let high = low + rng.between(0, 5);
                Some(Range::new(if low == 0 { i64::MIN } else { low }, if high > 21 { i64::MAX } else { high }))
            };
            let ranges: Box<[_]> = (0..5).map(|_| range()).collect();
            let ranged = Ranged::new(dice.clone(), ranges.clone(), false);
            for roll in -2..25 {
                let first = ranges.iter().position(|range| range.unwrap().contains(roll));
                assert_eq!(ranged.claim(roll).map(|claim| claim.row), first);
            }
        }
    }
}
