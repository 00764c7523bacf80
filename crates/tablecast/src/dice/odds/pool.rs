//! The odds of one pool.

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::cost::{self, charge};
use super::keep::{self, Split};
use super::moments::RawMoments;
use super::series::{self, Run, Series};
use super::throw::Throw;
use super::{Distribution, Tail};
use crate::diagnostic::Error;
use crate::dice::interval::Interval;
use crate::dice::pool::Pool;
use crate::limits::Work;

/// How far to follow explosions.
#[derive(Clone, Copy)]
pub struct Truncation {
    /// Follow them until less than one in this many of a pool's rolls is cut off.
    pub one_in: u64,
    /// Follow at least this many.
    pub explosions: u32,
}

impl Truncation {
    fn is_met(self, explosions: u32, rest: &UBig, total: &UBig) -> bool {
        explosions >= self.explosions && rest * self.one_in < *total
    }
}

/// Whether the pool's total has no upper bound, so that its distribution must be truncated.
pub fn is_unbounded(pool: &Pool) -> bool {
    pool.explosion.is_some_and(|it| it.times.is_none()) && pool.success.is_none() && pool.kept() > 0
}

pub fn distribution(pool: &Pool, truncation: Truncation, work: &mut Work) -> Result<Distribution, Error> {
    work.spend(400)?;
    if pool.kept() == 0 {
        return Ok(Distribution::certain(0));
    }
    let throw = Throw::new(pool);
    let (sums, total, tail) = match pool.success {
        Some(success) => finite_sum(pool, &success_die(&throw, success, work)?, work)?,
        None if pool.explosion.is_none() => finite_sum(pool, &throw.stops, work)?,
        None if let Some(times) = pool.explosion.and_then(|it| it.times) => {
            finite_sum(pool, &throw.exploded(times, work)?, work)?
        }
        None if pool.kept() == pool.count && throw.has_even_steps() => exploding_sum(pool, &throw, truncation, work)?,
        None => truncated_sum(pool, &throw, truncation, work)?,
    };
    Ok(Distribution {
        outcomes: super::to_outcomes(sums, work)?,
        total,
        bases: vec![throw.base],
        tail: tail.map(Box::new),
    })
}

/// The weight of each total, their denominator, and the tail if one was cut off.
type Weights = (Series, UBig, Option<Tail>);

/// Returns the weights of a pool of dice that each have the finite distribution `die`.
fn finite_sum(pool: &Pool, die: &[Run], work: &mut Work) -> Result<Weights, Error> {
    let sums = if pool.kept() < pool.count {
        keep::sum(die, split(pool), work)?
    } else if pool.count == 1 {
        Series::from_runs(die, work)?
    } else if pool.success.is_some() {
        Series::sum_of(pool.count, &series::runs(Series::from_runs(die, work)?.into_outcomes()), work)?
    } else {
        Series::sum_of(pool.count, die, work)?
    };
    Ok((sums, cost::power(&series::total(die), pool.count, work)?, None))
}

fn split(pool: &Pool) -> Split {
    Split { below: pool.drop_lowest, kept: pool.kept(), above: pool.drop_highest }
}

/// Returns the die of a pool that counts successes. In effect it has three faces: too low, a success, and too high.
fn success_die(throw: &Throw, success: Interval, work: &mut Work) -> Result<Vec<Run>, Error> {
    let faces = [0, 1, 0].into_iter().zip(throw.around(success, work)?).filter(|(_, weight)| !weight.is_zero());
    let mut die: Vec<Run> = faces.map(|(score, weight)| Run { values: Interval::only(score), weight }).collect();
    let total = series::total(&die);
    charge(work, cost::words(&total), 8 * cost::words(&total))?;
    let common = die.iter().fold(total, |common, run| common.gcd(&run.weight));
    die.iter_mut().for_each(|run| run.weight /= &common);
    Ok(die)
}

/// Returns the weights of exploding dice that are all kept. The faces on which the dice stop are independent of the
/// pool's total number of explosions, which has a negative binomial distribution.
fn exploding_sum(pool: &Pool, throw: &Throw, truncation: Truncation, work: &mut Work) -> Result<Weights, Error> {
    let (stops, stop_total, _) = finite_sum(pool, &throw.stops, work)?;
    let mut total = cost::power(&throw.total, pool.count, work)?;
    let mut rest = &total - &stop_total;
    let (mut ways, mut explosions) = (vec![UBig::ONE], 0);
    while !truncation.is_met(explosions, &rest, &total) {
        charge(work, 8, cost::storage(cost::words(&total)))?;
        let next = &ways[explosions as usize] * &throw.explosion * (u64::from(pool.count) + u64::from(explosions));
        explosions += 1;
        let next = next / explosions;
        rest = rest * &throw.total - cost::multiply(&next, &stop_total, work)?;
        total *= &throw.total;
        ways.push(next);
    }
    let mut bonuses = Vec::new();
    for (times, ways) in (0..).zip(ways) {
        let weight = cost::multiply(&ways, &cost::power(&throw.total, explosions - times, work)?, work)?;
        bonuses.push(Run { values: Interval::only(throw.step * i64::from(times)), weight });
    }
    let totals = Interval::at_least(stops.low + throw.step * (i64::from(explosions) + 1));
    let tail = Tail { totals, moments: Some(RawMoments::of_exploding(pool.count, throw)) };
    Ok((stops.plus(&bonuses, work)?, total, Some(tail)))
}

/// Returns the weights of any exploding dice, by truncating each die at a number of explosions.
fn truncated_sum(pool: &Pool, throw: &Throw, truncation: Truncation, work: &mut Work) -> Result<Weights, Error> {
    let (mut depth, mut beyond, mut die_total) = (0, throw.explosion.clone(), throw.total.clone());
    while !truncation.is_met(depth, &(&beyond * pool.count), &die_total) {
        charge(work, 4, cost::product(cost::words(&die_total), 2))?;
        (depth, beyond, die_total) = (depth + 1, beyond * &throw.explosion, die_total * &throw.total);
    }
    let mut die = throw.exploded(depth, work)?;
    let values = series::hull(&die);
    let (mut sums, ..) = finite_sum(pool, &die, work)?;
    let least_beyond = values.low + throw.step * (i64::from(depth) + 1);
    // In a roll with a total below this, no kept die exploded more than `depth` times.
    let exact_below = least_beyond + values.low * i64::from(pool.kept() - 1);
    if pool.drop_highest > 0 {
        // A die that did may have been dropped, so such dice are modelled as one extra face above all the others.
        die.push(Run { values: Interval::only(least_beyond.max(values.high + 1)), weight: beyond });
        let exact = keep::sum(&die, split(pool), work)?.into_outcomes().take_while(|(total, _)| *total < exact_below);
        exact.for_each(|(total, weight)| *sums.at(total) = weight);
    }
    let tail = Tail { totals: Interval::at_least(exact_below), moments: None };
    Ok((sums, cost::power(&die_total, pool.count, work)?, Some(tail)))
}
