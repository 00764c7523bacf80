//! The mean and the variance of dice.

use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::Distribution;
use super::series::{self, Run};
use super::throw::Throw;
use crate::dice::tree::Operator;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moments {
    pub mean: RBig,
    pub variance: RBig,
    /// Whether the figures are exact. For exploding dice that are then kept, dropped or divided, they are
    /// calculated from the listed outcomes only.
    pub exact: bool,
}

impl Distribution {
    pub fn moments(&self) -> Moments {
        let (raw, exact) = match self.exact_moments() {
            Some(raw) => (raw, true),
            None => (RawMoments::of_outcomes(&self.outcomes), false),
        };
        Moments { variance: raw.square - raw.mean.sqr(), mean: raw.mean, exact }
    }

    pub(super) fn exact_moments(&self) -> Option<RawMoments> {
        match &self.tail {
            Some(tail) => tail.moments.clone(),
            None => Some(RawMoments::of_outcomes(&self.outcomes)),
        }
    }
}

/// The expected values of a total and of its square.
#[derive(Clone, Debug)]
pub struct RawMoments {
    mean: RBig,
    square: RBig,
}

impl RawMoments {
    fn of_outcomes(outcomes: &[(i64, UBig)]) -> RawMoments {
        let (mut total, mut sum, mut squares) = (UBig::ZERO, IBig::ZERO, IBig::ZERO);
        for (value, weight) in outcomes {
            let weighted = IBig::from(*value) * weight;
            squares += &weighted * value;
            sum += weighted;
            total += weight;
        }
        RawMoments { mean: RBig::from_parts(sum, total.clone()), square: RBig::from_parts(squares, total) }
    }

    /// Returns the moments of a sum of exploding dice. A die's value is the face on which it stops, plus the face that
    /// explodes times its number of explosions, which has a geometric distribution.
    pub fn of_exploding(count: u32, throw: &Throw) -> RawMoments {
        let faces = |run: &Run| {
            let weight = run.weight.clone();
            (run.values.low..=run.values.high).map(move |face| (face, weight.clone()))
        };
        let stop = RawMoments::of_outcomes(&throw.stops.iter().flat_map(faces).collect::<Vec<_>>());
        let explosions = RBig::from_parts(throw.explosion.clone().into(), series::total(&throw.stops));
        let (step, count) = (RBig::from(throw.step), RBig::from(count));
        let mean = (&stop.mean + &step * &explosions) * &count;
        let variance = (stop.square - stop.mean.sqr() + step.sqr() * (explosions.sqr() + explosions)) * count;
        RawMoments { square: variance + mean.sqr(), mean }
    }

    pub fn negate(&mut self) {
        self.mean = -&self.mean;
    }

    /// Returns the moments of `self operator right`, for independent totals. There is no formula for a rounded division,
    /// `max` or `min`, so for those the result is `None`.
    pub fn apply(self, operator: Operator, mut right: RawMoments) -> Option<RawMoments> {
        if operator == Operator::Subtract {
            right.negate();
        }
        let product = &self.mean * &right.mean;
        match operator {
            Operator::Add | Operator::Subtract => Some(RawMoments {
                mean: self.mean + right.mean,
                square: self.square + right.square + &product + &product,
            }),
            Operator::Multiply => Some(RawMoments { mean: product, square: self.square * right.square }),
            Operator::DivideToNearest | Operator::DivideDown | Operator::Highest | Operator::Lowest => None,
        }
    }
}
