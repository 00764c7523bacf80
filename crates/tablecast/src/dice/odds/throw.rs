//! The odds of one die, with its rerolls and explosions.

use dashu_int::UBig;

use super::cost::{self, charge};
use super::series::{self, Run, Series};
use crate::diagnostic::Error;
use crate::dice::interval::Interval;
use crate::dice::pool::{Pool, Repeat};
use crate::limits::Work;

/// The distribution of one throw of a die, after its rerolls.
pub struct Throw {
    /// The faces on which the die stops (does not explode), in ascending order.
    pub stops: Vec<Run>,
    exploding: Vec<Run>,
    max_explosions: Option<u32>,
    /// The lowest face that explodes.
    pub step: i64,
    /// The weight of all the faces that explode.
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
            None => (UBig::ONE, UBig::ONE, sides),
            Some(Repeat { times: None, .. }) => (UBig::ZERO, UBig::ONE, sides - rerolled.size()),
            Some(Repeat { times: Some(times), .. }) => {
                let (mut inside, mut outside) = (UBig::ONE, UBig::ONE);
                for _ in 0..times {
                    inside *= rerolled.size();
                    outside = outside * sides + &inside;
                }
                (inside, outside, sides)
            }
        };
        let runs = |within: Interval| -> Vec<Run> {
            let parts = rerolled.partition().into_iter().zip([&outside, &inside, &outside]);
            let run = |(part, weight): (Interval, &UBig)| {
                Some(Run { values: part.overlap(within)?.overlap(faces)?, weight: weight.clone() })
            };
            parts.filter(|part| !part.1.is_zero()).filter_map(run).collect()
        };
        let explodes_on = pool.explosion.map_or(Interval::only(faces.high + 1), |explosion| explosion.faces);
        let [below, exploding, above] = explodes_on.partition().map(runs);
        Throw {
            stops: [below, above].concat(),
            step: explodes_on.low,
            explosion: series::total(&exploding),
            exploding,
            max_explosions: pool.explosion.and_then(|explosion| explosion.times),
            total: series::total(&runs(faces)),
            base,
        }
    }

    /// Whether every explosion adds the same number and there is no limit to them, which makes the odds far simpler.
    pub fn has_even_steps(&self) -> bool {
        self.max_explosions.is_none() && self.exploding.iter().all(|run| run.values == Interval::only(self.step))
    }

    /// Returns the values of a die that explodes at most `depth` times. The denominator is `total.pow(depth + 1)`.
    pub fn exploded(&self, depth: u32, work: &mut Work) -> Result<Vec<Run>, Error> {
        if !self.has_even_steps() {
            return self.convolved(depth, work);
        }
        let mut runs = Vec::new();
        for explosions in 0..=depth {
            let scale =
                cost::power(&self.explosion, explosions, work)? * cost::power(&self.total, depth - explosions, work)?;
            let shift = self.step.saturating_mul(explosions.into());
            work.spend(shift.unsigned_abs())?;
            runs.extend(self.stops.iter().map(|run| Run { weight: &run.weight * &scale, ..run.shifted(shift) }));
        }
        // The values of a Fudge die overlap from one explosion to the next.
        Ok(series::runs(Series::from_runs(&runs, work)?.into_outcomes()))
    }

    /// Does the work of [`Throw::exploded`] for any rule, from the last throw back to the first.
    fn convolved(&self, depth: u32, work: &mut Work) -> Result<Vec<Run>, Error> {
        let mut runs = self.stops.clone();
        if self.max_explosions == Some(depth) {
            runs.extend(self.exploding.iter().cloned());
        }
        let mut scale = UBig::ONE;
        for _ in 0..depth {
            scale = cost::multiply(&scale, &self.total, work)?;
            runs = series::runs(Series::from_runs(&runs, work)?.plus(&self.exploding, work)?.into_outcomes());
            runs.extend(self.stops.iter().map(|run| Run { values: run.values, weight: &run.weight * &scale }));
        }
        Ok(series::runs(Series::from_runs(&runs, work)?.into_outcomes()))
    }

    /// Returns the exact weights of a die's value being below, in and above `success`.
    pub fn around(&self, success: Interval, work: &mut Work) -> Result<[UBig; 3], Error> {
        let last_edge = if success.high == i64::MAX { success.low } else { success.high };
        let explosions = if self.explosion.is_zero() { 0 } else { (last_edge + 1).max(0) / self.step };
        let beyond = if success.high == i64::MAX { 1 } else { 2 };
        if !self.has_even_steps() {
            let depth = self.max_explosions.unwrap_or(u32::try_from(explosions).unwrap_or(u32::MAX - 1));
            let die = self.convolved(depth, work)?;
            let share = |run: &Run, part| Some(&run.weight * run.values.overlap(part)?.size());
            let mut weights: [UBig; 3] =
                success.partition().map(|part| die.iter().filter_map(|run| share(run, part)).sum());
            weights[beyond] += cost::power(&self.total, depth + 1, work)? - series::total(&die);
            return Ok(weights);
        }
        let words = cost::words_of_power(&self.total, u32::try_from(explosions + 1).unwrap_or(u32::MAX));
        charge(work, explosions as u64 + 1, 8 * cost::product(words, 2))?;
        let mut weights = [UBig::ZERO, UBig::ZERO, UBig::ZERO];
        let mut still_going = UBig::ONE;
        for shift in (0..=explosions).map(|explosions| explosions * self.step) {
            for (weight, part) in weights.iter_mut().zip(success.partition()) {
                let share = |run: &Run| Some(&run.weight * run.shifted(shift).values.overlap(part)?.size());
                *weight = &*weight * &self.total + self.stops.iter().filter_map(share).sum::<UBig>() * &still_going;
            }
            still_going *= &self.explosion;
        }
        weights[beyond] += still_going;
        Ok(weights)
    }
}
