//! The exact odds of dice, as integer weights over a common denominator.
//!
//! Exploding dice have infinitely many totals, so their distribution is truncated. The rolls that are left out, or
//! "cut off", are its tail.

mod combine;
mod cost;
mod keep;
mod moments;
mod pool;
mod range_chances;
mod series;
mod throw;

use dashu_int::UBig;
use dashu_int::ops::Gcd;

use super::interval::Interval;
use super::tree::{Chain, Node, Operator};
use super::{Dice, Fault};
use crate::diagnostic::Error;
use crate::limits::{Limits, Work};
pub use moments::Moments;
use moments::RawMoments;
use pool::Truncation;
pub use range_chances::RangeChances;
use series::Series;

/// Explosions are followed until the tail holds less than one roll in this many.
const TAIL_ONE_IN: u64 = 1_000_000;

type Outcomes = Vec<(i64, UBig)>;

/// The chance of each total. Where explosions were cut off, each chance is a lower bound.
#[derive(Clone, Debug)]
pub struct Distribution {
    /// The totals in ascending order, with their weights. No weight is zero, and there is at least one.
    pub outcomes: Vec<(i64, UBig)>,
    /// The denominator. If the weights add up to less, the difference is the weight of the tail.
    pub total: UBig,
    /// Every prime factor of `total` divides one of these.
    bases: Vec<u64>,
    tail: Option<Box<Tail>>,
}

/// What is known about the rolls that a truncated distribution leaves out.
#[derive(Clone, Debug)]
struct Tail {
    /// Bounds on the totals of those rolls.
    totals: Interval,
    /// The exact moments of the whole distribution, tail included, if they are known.
    moments: Option<RawMoments>,
}

impl Dice {
    /// Returns the chance of each total. It fails if the dice can divide by zero or the work exceeds its limit.
    pub fn distribution(&self, work: &mut Work) -> Result<Distribution, Error> {
        self.distribution_to_depth(0, work)
    }

    /// Like [`Dice::distribution`], but follows explosions until less than one roll in `one_in` is cut off.
    pub fn distribution_within(&self, one_in: u64, work: &mut Work) -> Result<Distribution, Error> {
        let truncation = Truncation { one_in: one_in.saturating_mul(unbounded_pools(&self.root)), explosions: 0 };
        self.odds_of(&self.root, truncation, work)
    }

    /// Like [`Dice::distribution`], but follows at least this many explosions.
    fn distribution_to_depth(&self, explosions: u32, work: &mut Work) -> Result<Distribution, Error> {
        let truncation = Truncation { one_in: TAIL_ONE_IN * unbounded_pools(&self.root), explosions };
        self.odds_of(&self.root, truncation, work)
    }

    fn odds_of(&self, node: &Node, truncation: Truncation, work: &mut Work) -> Result<Distribution, Error> {
        match node {
            Node::Number(number) => work.spend(100).map(|()| Distribution::certain(*number)),
            Node::Pool(pool) => pool::distribution(pool, truncation, work),
            Node::Negative(inner) => self.odds_of(inner, truncation, work).and_then(|odds| odds.negated(work)),
            Node::Chain(chain) => self.odds_of_chain(chain, truncation, work),
        }
    }

    fn odds_of_chain(&self, chain: &Chain, truncation: Truncation, work: &mut Work) -> Result<Distribution, Error> {
        let mut odds = self.odds_of(&chain.first, truncation, work)?;
        for (operator, term) in &chain.rest {
            odds = self.odds_of(term, truncation, work).and_then(|right| self.join(odds, *operator, right, work))?;
        }
        Ok(odds)
    }

    fn join(
        &self,
        left: Distribution,
        operator: Operator,
        right: Distribution,
        work: &mut Work,
    ) -> Result<Distribution, Error> {
        let fault = match left.listed_totals().apply(operator, right.listed_totals()) {
            _ if operator.divides() && right.can_be_zero() => Fault::DivisionByZero,
            Some(totals) if totals.is_within_limit() => return left.apply(operator, right, work),
            _ => Fault::TooLarge,
        };
        Err(fault.error(&self.text, &Limits::default()))
    }
}

fn unbounded_pools(node: &Node) -> u64 {
    match node {
        Node::Number(_) => 0,
        Node::Pool(pool) => pool::is_unbounded(pool).into(),
        Node::Negative(inner) => unbounded_pools(inner),
        Node::Chain(chain) => chain.terms().map(unbounded_pools).sum(),
    }
}

fn to_outcomes(series: Series, work: &mut Work) -> Result<Outcomes, Error> {
    cost::charge(work, series.weights.len() as u64, cost::storage(0))?;
    let mut outcomes = Vec::with_capacity(series.weights.len());
    outcomes.extend(series.into_outcomes());
    Ok(outcomes)
}

impl Distribution {
    fn certain(total: i64) -> Distribution {
        Distribution { outcomes: vec![(total, UBig::ONE)], total: UBig::ONE, bases: Vec::new(), tail: None }
    }

    /// Returns the weight of the rolls that were cut off.
    pub fn tail_weight(&self) -> UBig {
        &self.total - self.outcomes.iter().map(|(_, weight)| weight).sum::<UBig>()
    }

    /// Returns the bounds of the totals that were cut off, if any were.
    pub fn tail_bounds(&self) -> Option<(i64, i64)> {
        self.tail.as_ref().map(|tail| (tail.totals.low, tail.totals.high))
    }

    /// Returns each total with the numerator and denominator of its chance, in lowest terms.
    pub fn chances(&self) -> impl ExactSizeIterator<Item = (i64, (UBig, UBig))> {
        self.outcomes.iter().map(|(total, weight)| (*total, self.chance(weight)))
    }

    /// Returns `weight / total` in lowest terms. Only factors of `bases` can cancel, so this takes a few divisions
    /// by small numbers instead of a greatest common divisor of big integers.
    pub fn chance(&self, weight: &UBig) -> (UBig, UBig) {
        let Some(twos) = weight.trailing_zeros() else { return (UBig::ZERO, UBig::ONE) };
        let twos = twos.min(self.total.trailing_zeros().unwrap_or(0));
        let (mut numerator, mut denominator) = (weight >> twos, &self.total >> twos);
        for odd in self.bases.iter().map(|base| base >> base.trailing_zeros()).filter(|&odd| odd > 1) {
            let power = odd.pow(u64::BITS / (odd.ilog2() + 1));
            while let common @ 2.. = common_factor(&denominator, common_factor(&numerator, power)) {
                numerator /= common;
                denominator /= common;
            }
        }
        (numerator, denominator)
    }
}

fn common_factor(number: &UBig, small: u64) -> u64 {
    if small == 1 { 1 } else { (number % small).gcd(small) }
}
