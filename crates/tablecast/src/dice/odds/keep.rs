//! The distribution of the sum of the dice that a pool keeps, as in `4d6kh3`.
//!
//! A die is given as runs of scores, ordered from its lowest face to its highest. Rolls are grouped by the lowest
//! kept face and by how many dice are above that face. Within a group, every other kept die shows exactly that
//! face, so only the dice above it still have to be summed.

use dashu_int::UBig;

use super::cost::{self, charge};
use super::series::{Run, Series, hull, total};
use crate::diagnostic::Error;
use crate::dice::interval::Interval;
use crate::limits::Work;

/// How many dice are dropped at the low end, kept (at least one), and dropped at the high end.
#[derive(Clone, Copy)]
pub struct Split {
    pub below: u32,
    pub kept: u32,
    pub above: u32,
}

pub fn sum(die: &[Run], split: Split, work: &mut Work) -> Result<Series, Error> {
    let Split { below, kept, above } = split;
    if below == 0 && above > 0 {
        let negate = |run: &Run| Run { values: run.values.negated(), weight: run.weight.clone() };
        let mirrored: Vec<Run> = die.iter().rev().map(negate).collect();
        return Ok(sum(&mirrored, Split { below: above, kept, above: below }, work)?.negated());
    }
    let (scores, kept) = (hull(die), i64::from(kept));
    let words = cost::words_of_power(&total(die), below + split.kept + above);
    let mut sums = Series::zeros(Interval::new(scores.low * kept, scores.high * kept), words, work)?;
    let mut lower = UBig::ZERO;
    for (index, run) in die.iter().enumerate() {
        for score in run.values.low..=run.values.high {
            charge(work, (die.len() - index) as u64, cost::storage(cost::words(&run.weight)))?;
            let rest_of_run = Interval::at_least(score + 1).overlap(run.values);
            let rest_of_run = rest_of_run.map(|values| Run { values, weight: run.weight.clone() });
            let higher: Vec<Run> = rest_of_run.iter().chain(&die[index + 1..]).map(|it| it.shifted(-score)).collect();
            let ways = ways_by_dice_above(&run.weight, &lower, split, words, work)?;
            let gains =
                if above == 0 { gains(&higher, ways, work)? } else { trimmed_gains(&higher, ways, split, work)? };
            charge(work, gains.weights.len() as u64, cost::addition(words))?;
            gains.into_outcomes().for_each(|(gain, weight)| *sums.at(score * kept + gain) += weight);
            lower += &run.weight;
        }
    }
    Ok(sums)
}

/// Returns a weight for each number of dice above a face: the ways to choose those dice, times the weight of the other
/// dice falling so that the lowest kept die shows this face. `face` is the face's weight, and `lower` is the total
/// weight of the faces below it.
fn ways_by_dice_above(
    face: &UBig,
    lower: &UBig,
    split: Split,
    words: u64,
    work: &mut Work,
) -> Result<Vec<UBig>, Error> {
    let (dropped, count) = (split.below, split.below + split.kept + split.above);
    let choice_words = u64::from(count.min(count.ilog2().saturating_add(1).saturating_mul(count - dropped))) / 64 + 1;
    let step = 4 * cost::product(words, cost::words(face)) + cost::product(words, choice_words) + cost::storage(words);
    charge(work, (count - dropped).into(), step)?;
    let at_most_face = face + lower;
    // `weight` is for `dice` dice that are all at or below the face, with at most `dropped` of them below it.
    // `too_many_low` is for the rolls in which adding one more die would put too many below it.
    let mut weight = cost::power(&at_most_face, dropped, work)?;
    let mut too_many_low = cost::power(lower, dropped + 1, work)?;
    let mut ways = Vec::new();
    for dice in dropped + 1..=count {
        weight = weight * &at_most_face - &too_many_low;
        too_many_low = too_many_low * face * dice / (dice - dropped);
        ways.push(weight.clone());
    }
    ways.reverse();
    let mut choices = UBig::ONE;
    for (dice_above, weight) in (0..).zip(&mut ways) {
        *weight *= &choices;
        choices = choices * (count - dice_above) / (dice_above + 1u32);
    }
    Ok(ways)
}

/// Returns the distribution of the total amount by which the higher dice exceed the face, by Horner's rule.
fn gains(higher: &[Run], mut ways: Vec<UBig>, work: &mut Work) -> Result<Series, Error> {
    if higher.is_empty() {
        ways.truncate(1);
    }
    let mut gains = Series::only(0, ways.pop().unwrap_or_default());
    while let Some(weight) = ways.pop() {
        gains = gains.plus(higher, work)?;
        gains.extend_to(0);
        *gains.at(0) += weight;
    }
    Ok(gains)
}

/// Like [`gains`], for a pool that also drops its highest dice.
fn trimmed_gains(higher: &[Run], ways: Vec<UBig>, split: Split, work: &mut Work) -> Result<Series, Error> {
    let (bounds, most) = (hull(higher).hull(Interval::only(0)), i64::from(split.kept));
    let mut gains = Series::zeros(Interval::new(bounds.low * most, bounds.high * most), 1, work)?;
    let cases = if higher.is_empty() { 1 } else { ways.len() };
    for (dice, weight) in (0u32..).zip(ways).take(cases) {
        let part = match dice.saturating_sub(split.above) {
            0 => Series::only(0, cost::power(&total(higher), dice, work)?),
            kept => sum(higher, Split { below: 0, kept, ..split }, work)?,
        };
        for (gain, part) in part.into_outcomes() {
            *gains.at(gain) += cost::multiply(&part, &weight, work)?;
        }
    }
    Ok(gains)
}
