//! How a subtable picks a row, by weight or by dice, and the probability of each row.
//!
//! A row *claims* a roll if it is the first row whose range contains that roll.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::OnceLock;

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use super::{RollOverride, Totals};
use crate::diagnostic::{Code, Diagnose, Error, Severity, quote};
use crate::dice::{Dice, RangeChances};
use crate::limits::{Limits, Work};
use crate::model::{self, Range, Weight};
use crate::random::{Rng, Sampler, Urn};
use crate::source::Place;
use crate::value::LARGEST_WHOLE;

// A tag of its own is quicker to test than one that is packed into a field.
#[repr(u8)]
pub enum Picker {
    Weighted(Weighted),
    Ranged(Box<Ranged>),
    /// A subtable that could not be compiled. Rolling it fails with this error.
    Broken(Error),
}

/// Rows that are picked by weight.
pub struct Weighted {
    pub sampler: Sampler,
    /// Each row's weight, scaled to a whole number.
    pub weights: Box<[u128]>,
    /// The equivalent dice table, built on first use. It is `None` if the weights are too large.
    as_ranges: OnceLock<Option<Box<Ranged>>>,
}

/// Rows that are picked by rolling dice and finding the range that contains the roll.
pub struct Ranged {
    pub dice: Dice,
    /// Each row's range, or `None` for a row that never comes up.
    pub ranges: Box<[Option<Range>]>,
    /// The ranges with their overlaps resolved. They are disjoint and in ascending order, and there is at least one.
    pub claims: Box<[ClaimedRange]>,
    /// Whether every row whose range contains the roll comes up, instead of only the first.
    pub overlap_all: bool,
    pub(super) totals: Option<Totals>,
}

/// A range of rolls that all select the same row.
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
            let mut ranged = Ranged::new(Dice::parse(&dice.text, limits)?, ranges, subtable.overlap_all);
            ranged.totals = Totals::new(&ranged, limits);
            return Ok(Picker::Ranged(ranged));
        }
        let too_wide = || Error::error(Code::BadWeight, "these weights differ too much in size to be taken exactly");
        let weights = Weight::make_whole(rows.iter().map(|row| row.weight)).ok_or_else(too_wide)?;
        Ok(Picker::Weighted(Weighted {
            sampler: Sampler::new(&weights),
            weights: weights.into(),
            as_ranges: OnceLock::new(),
        }))
    }

    /// Picks a row by weight or with simple dice, which cannot fail and costs no steps. It also returns their roll. For
    /// other dice it returns `None`, and leaves the generator as it is.
    #[inline(always)]
    pub fn pick(&self, rng: &mut Rng) -> Option<(usize, Option<i64>)> {
        match self {
            Picker::Weighted(weighted) => Some((weighted.sampler.pick(rng), None)),
            Picker::Ranged(ranged) => {
                let (row, roll) = ranged.totals.as_ref()?.pick(rng);
                Some((row, Some(roll)))
            }
            Picker::Broken(_) => None,
        }
    }

    /// Returns the rows as a dice table. Weights are converted to consecutive ranges on one die.
    pub fn ranged(&self, limits: &Limits) -> Result<&Ranged, Error> {
        match self {
            Picker::Weighted(weighted) => {
                (weighted.as_ranges.get_or_init(|| to_ranges(&weighted.weights, limits)).as_deref())
                    .ok_or_else(too_large_to_count)
            }
            Picker::Ranged(ranged) => Ok(ranged),
            Picker::Broken(error) => Err(error.clone()),
        }
    }

    /// Returns each row's exact probability of coming up in one roll. If overlapping rows all come up, the weights add
    /// up to more than the total.
    pub fn chances(
        &self,
        roll_override: Option<&RollOverride>,
        limits: &Limits,
        work: &mut Work,
    ) -> Result<RangeChances, Error> {
        if let (Picker::Weighted(Weighted { weights, .. }), None) = (self, roll_override) {
            let total = UBig::from(weights.iter().sum::<u128>());
            return Ok(RangeChances { weights: weights.iter().map(|&weight| weight.into()).collect(), total });
        }
        self.ranged(limits)?.chances(roll_override, limits, work)
    }

    /// Returns the probabilities as weights to draw by. They are rounded only if their total would not fit in 100 bits.
    pub fn urn(&self, roll_override: Option<&RollOverride>, limits: &Limits, work: &mut Work) -> Result<Urn, Error> {
        if let (Picker::Weighted(weighted), None) = (self, roll_override) {
            return Ok(Urn::new(weighted.weights.to_vec()));
        }
        let RangeChances { weights, total } = self.chances(roll_override, limits, work)?;
        Ok(Urn::new(scaled_to_fit(weights, &total)))
    }

    /// Returns the weights of the rows that hold, in a table made of only the `matching` rows. Both lists are in
    /// ascending order. Where ranges overlap, the roll goes to the first row that holds.
    pub fn weights_among(
        &self,
        matching: &[usize],
        holding: &[usize],
        roll_override: Option<&RollOverride>,
        limits: &Limits,
        work: &mut Work,
    ) -> Result<Vec<u128>, Error> {
        let (dice, ranges, overlap_all) = match (self, roll_override) {
            (Picker::Weighted(weighted), None) => {
                return Ok(holding.iter().map(|&row| weighted.weights[row]).collect());
            }
            (Picker::Weighted(weighted), Some(_)) => {
                let weights: Vec<u128> = matching.iter().map(|&row| weighted.weights[row]).collect();
                let ranged = to_ranges(&weights, limits).ok_or_else(too_large_to_count)?;
                (ranged.dice, ranged.ranges, false)
            }
            _ => {
                let ranged = self.ranged(limits)?;
                (ranged.dice.clone(), matching.iter().map(|&row| ranged.ranges[row]).collect(), ranged.overlap_all)
            }
        };
        let own = holding.iter().filter_map(|row| matching.binary_search(row).ok()).map(|at| ranges[at]);
        let own: Vec<Option<Range>> = own.collect();
        let whole = Ranged::new(dice, ranges, overlap_all);
        let in_full = own
            .iter()
            .enumerate()
            .filter_map(|(row, range)| range.map(|Range { low, high, .. }| ClaimedRange { low, high, row }));
        let claims = if overlap_all { in_full.collect() } else { claims(&own) };
        let reaches: Vec<_> =
            claims.iter().map(|it| whole.extend_at_ends(it.low, it.high, roll_override.is_some())).collect();
        let chances = whole.dice_for(roll_override, limits)?.range_chances(&reaches, work)?;
        let mut weights = vec![UBig::ZERO; holding.len()];
        claims.iter().zip(chances.weights).for_each(|(claim, weight)| weights[claim.row] += weight);
        Ok(scaled_to_fit(weights, &chances.total))
    }

    /// Whether a row has a weight above zero, or a range. The dice may still be unable to reach that range.
    pub fn can_come_up(&self, row: usize) -> bool {
        match self {
            Picker::Weighted(weighted) => weighted.weights[row] > 0,
            Picker::Ranged(ranged) => ranged.ranges[row].is_some(),
            Picker::Broken(_) => false,
        }
    }
}

impl Weighted {
    /// Picks among some rows as an [`Urn`] of their weights would, but uses no random number if only one can come up.
    pub fn pick_among(&self, rows: &[usize], rng: &mut Rng) -> Option<usize> {
        if let (Sampler::Even(_), 1, 2..) = (&self.sampler, self.weights[0], rows.len()) {
            return Some(rows[rng.below(rows.len() as u64) as usize]);
        }
        let mut rows = rows.iter().copied().filter(|&row| self.weights[row] > 0);
        if rows.clone().nth(1).is_none() {
            return rows.next();
        }
        let (ticket, mut sum) = (rng.below_wide(rows.clone().map(|row| self.weights[row]).sum()), 0);
        rows.find(|&row| {
            sum += self.weights[row];
            ticket < sum
        })
    }
}

/// Converts weights to consecutive ranges on one die.
fn to_ranges(weights: &[u128], limits: &Limits) -> Option<Box<Ranged>> {
    let total = Some(weights.iter().sum::<u128>()).filter(|&total| total <= LARGEST_WHOLE as u128)?;
    let mut last = 0;
    let ranges = weights.iter().map(|&weight| {
        last += weight as i64;
        (weight > 0).then(|| Range::new(last - weight as i64 + 1, last))
    });
    Some(Ranged::new(Dice::parse(&format!("1d{total}"), limits).ok()?, ranges.collect(), false))
}

fn too_large_to_count() -> Error {
    Error::error(Code::BadWeight, "these weights are too large to be counted as rolls")
}

/// Halves weights until their total fits in 100 bits. One that is not zero stays so.
pub fn scaled_to_fit(weights: Vec<UBig>, total: &UBig) -> Vec<u128> {
    let excess_bits = total.bit_len().saturating_sub(100);
    let scale_down =
        |weight: UBig| u128::try_from(&weight >> excess_bits).unwrap_or(0).max(u128::from(!weight.is_zero()));
    weights.into_iter().map(scale_down).collect()
}

impl Ranged {
    fn new(dice: Dice, ranges: Box<[Option<Range>]>, overlap_all: bool) -> Box<Ranged> {
        Box::new(Ranged { dice, claims: claims(&ranges), ranges, overlap_all, totals: None })
    }

    /// Returns the lowest and the highest roll that any row claims.
    pub fn ends(&self) -> (i64, i64) {
        (self.claims[0].low, self.claims[self.claims.len() - 1].high)
    }

    /// Moves a roll that is beyond an end of the table to that end, but only if `@ROLL` overrode it.
    pub fn clamp_roll(&self, roll: i64, is_overridden: bool) -> i64 {
        let (lowest, highest) = self.ends();
        if is_overridden { roll.clamp(lowest, highest) } else { roll }
    }

    /// Returns the claimed range that contains a roll, or `None` if the roll falls in a gap.
    pub fn claim(&self, roll: i64) -> Option<&ClaimedRange> {
        self.claims.get(self.claims.partition_point(|claim| claim.high < roll)).filter(|claim| claim.low <= roll)
    }

    /// Returns the dice that are thrown, taking `@ROLL` into account.
    pub fn dice_for<'a>(
        &'a self,
        roll_override: Option<&'a RollOverride>,
        limits: &Limits,
    ) -> Result<Cow<'a, Dice>, Error> {
        let text = match roll_override {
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

    /// Returns what a roll of `00` or `000` means on this table: 0 if the table starts at 0, and otherwise `top`.
    pub fn zeros(&self, top: i64) -> i64 {
        if self.ends().0 == 0 { 0 } else { top }
    }

    /// Returns the rolls that select the range from `low` to `high`. Overridden rolls are clamped, so for those a range
    /// at an end of the table also takes every roll beyond that end.
    pub fn extend_at_ends(&self, low: i64, high: i64, is_overridden: bool) -> (i64, i64) {
        let (lowest, highest) = self.ends();
        (
            if is_overridden && low == lowest { i64::MIN } else { low },
            if is_overridden && high == highest { i64::MAX } else { high },
        )
    }

    fn chances(
        &self,
        roll_override: Option<&RollOverride>,
        limits: &Limits,
        work: &mut Work,
    ) -> Result<RangeChances, Error> {
        let dice = self.dice_for(roll_override, limits)?;
        let extend = |low, high| self.extend_at_ends(low, high, roll_override.is_some());
        let mut queried_ranges: Vec<_> = self.claims.iter().map(|claim| extend(claim.low, claim.high)).collect();
        let mut rows: Vec<_> = self.claims.iter().map(|claim| claim.row).collect();
        // The total always comes from the claimed ranges. If overlapping rows all come up, each row's weight comes from
        // its full range instead, so those ranges are appended and only they are counted.
        let mut first_counted = 0;
        if self.overlap_all {
            first_counted = queried_ranges.len();
            for (row, range) in self.ranges.iter().enumerate() {
                queried_ranges.extend(range.map(|range| extend(range.low, range.high)));
                rows.extend(range.map(|_| row));
            }
        }
        let range_weights = dice.range_chances(&queried_ranges, work)?.weights;
        let total: UBig = range_weights[..self.claims.len()].iter().sum();
        if total.is_zero() {
            return Err(unclaimed(&dice.to_string()));
        }
        let mut weights = vec![UBig::ZERO; self.ranges.len()];
        rows.into_iter().zip(range_weights).skip(first_counted).for_each(|(row, weight)| weights[row] += weight);
        Ok(RangeChances { weights, total })
    }
}

/// Creates the error for a roll that is in no row's range.
pub fn unclaimed(roll: &str) -> Error {
    Error::error(Code::RangeGap, format!("no row claims a roll of {roll}"))
}

/// Resolves overlaps by sweeping the ranges from low to high, and giving each roll to the earliest row whose range
/// contains it.
fn claims(ranges: &[Option<Range>]) -> Box<[ClaimedRange]> {
    let claim =
        |(row, range): (usize, &Option<Range>)| range.map(|Range { low, high, .. }| ClaimedRange { low, high, row });
    let mut waiting: Vec<ClaimedRange> = ranges.iter().enumerate().filter_map(claim).collect();
    waiting.retain(|claim| claim.low <= claim.high);
    // Most tables are in order and have no overlap, and a large one should not pay for a second copy.
    if waiting.is_sorted_by(|earlier, later| earlier.high < later.low) {
        return waiting.into();
    }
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
