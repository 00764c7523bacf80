//! The report for a target that is only dice. The distribution itself comes from `crate::dice`.

use dashu_int::ops::UnsignedAbs;

use super::fraction::words;
use super::report::{Average, Odds, Possibility};
use crate::chance::{Chance, quotient};
use crate::diagnostic::Error;
use crate::dice::{Dice, Moments};
use crate::limits::Work;

pub fn odds(dice: &Dice, work: &mut Work) -> Result<Odds, Error> {
    let distribution = dice.distribution(work)?;
    let (whole, words) = (&distribution.total, words(&distribution.total));
    // This pays for reducing each chance, storing it and printing it.
    work.spend((distribution.outcomes.len() as u64).saturating_mul(240 + 60 * words + words * words))?;
    let mut from_here = whole.clone();
    let possibility = |(total, weight): &(i64, _)| {
        let at_least = quotient(&from_here, whole);
        from_here -= weight;
        let chance = Chance::in_lowest_terms(distribution.chance(weight));
        Possibility {
            text: itoa::Buffer::new().format(*total).into(),
            chance,
            total: Some(*total),
            at_least: Some(at_least),
        }
    };
    let outcomes = distribution.outcomes.iter().map(possibility).collect();
    let Moments { mean, variance, exact } = distribution.moments();
    let spread = quotient(&variance.numerator().unsigned_abs(), variance.denominator()).sqrt();
    Ok(Odds {
        outcomes,
        rest: Chance::in_lowest_terms(distribution.chance(&from_here)),
        average: Some(Average { mean, spread, is_exact: exact }),
        samples: None,
        warnings: Vec::new(),
    })
}
