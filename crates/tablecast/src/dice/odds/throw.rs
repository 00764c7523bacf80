//! The odds of one die, with its rerolls and explosions.

use dashu_int::UBig;

use super::cost::{self, charge};
use super::series::{self, Run, Series};
use crate::diagnostic::Error;
use crate::dice::interval::Interval;
use crate::dice::pool::{Pool, Reroll};
use crate::limits::Work;

/// The distribution of one throw of a die, after its rerolls.
pub struct Throw {
    /// The faces on which the die stops (does not explode), in ascending order.
    pub stops: Vec<Run>,
    pub top: i64,
    /// The weight of the top face if it explodes, else zero.
    pub explosion: UBig,
    pub total: UBig,
    /// `total` is a power of this.
    pub base: u64,
}

impl Throw {
    pub fn new(pool: &Pool) -> Throw {
        let faces = pool.die.faces;
        let (sides, rerolled) = (faces.size(), pool.reroll.map_or(faces, |reroll| reroll.faces));
        let (inside, outside, base) = match pool.reroll {
            None => (1, 1, sides),
            Some(Reroll { once: false, .. }) => (0, 1, sides - rerolled.size()),
            Some(Reroll { once: true, .. }) => (rerolled.size(), rerolled.size() + sides, sides),
        };
        let runs = |within: Interval| -> Vec<Run> {
            let parts = rerolled.partition().into_iter().zip([outside, inside, outside]).filter(|part| part.1 > 0);
            parts
                .filter_map(|(part, weight)| Some(Run { values: part.overlap(within)?, weight: weight.into() }))
                .collect()
        };
        let stops = runs(Interval::new(faces.low, faces.high - i64::from(pool.explodes)));
        let total = series::total(&runs(faces));
        Throw { explosion: &total - series::total(&stops), stops, top: faces.high, total, base }
    }

    /// Returns the values of a die that explodes at most `depth` times. The denominator is `total.pow(depth + 1)`.
    pub fn exploded(&self, depth: u32, work: &mut Work) -> Result<Vec<Run>, Error> {
        let mut runs = Vec::new();
        for explosions in 0..=depth {
            let scale =
                cost::power(&self.explosion, explosions, work)? * cost::power(&self.total, depth - explosions, work)?;
            let shift = self.top.saturating_mul(explosions.into());
            work.spend(shift.unsigned_abs())?;
            runs.extend(self.stops.iter().map(|run| Run { weight: &run.weight * &scale, ..run.shifted(shift) }));
        }
        // The values of a Fudge die overlap from one explosion to the next.
        Ok(series::runs(Series::from_runs(&runs, work)?.into_outcomes()))
    }

    /// Returns the exact weights of a die's value being below, in and above `success`.
    pub fn around(&self, success: Interval, work: &mut Work) -> Result<[UBig; 3], Error> {
        let last_edge = if success.high == i64::MAX { success.low } else { success.high };
        let explosions = if self.explosion.is_zero() { 0 } else { (last_edge + 1).max(0) / self.top };
        let words = cost::words_of_power(&self.total, u32::try_from(explosions + 1).unwrap_or(u32::MAX));
        charge(work, explosions as u64 + 1, 8 * cost::product(words, 2))?;
        let mut weights = [UBig::ZERO, UBig::ZERO, UBig::ZERO];
        let mut still_going = UBig::ONE;
        for shift in (0..=explosions).map(|explosions| explosions * self.top) {
            for (weight, part) in weights.iter_mut().zip(success.partition()) {
                let share = |run: &Run| Some(&run.weight * run.shifted(shift).values.overlap(part)?.size());
                *weight = &*weight * &self.total + self.stops.iter().filter_map(share).sum::<UBig>() * &still_going;
            }
            still_going *= &self.explosion;
        }
        weights[if success.high == i64::MAX { 1 } else { 2 }] += still_going;
        Ok(weights)
    }
}
