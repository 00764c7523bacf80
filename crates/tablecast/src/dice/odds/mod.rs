//! The exact odds of dice, as whole weights over one total.

mod combine;
mod cost;
mod keep;
mod moments;
mod pool;
mod series;
mod shares;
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
use pool::Reach;
use series::Series;
pub use shares::Shares;

/// Explosions are followed until less than one in this many rolls is cut off.
const CUT_OFF: u64 = 1_000_000;

type Outcomes = Vec<(i64, UBig)>;

/// The chance of each total. Where explosions were cut off, each chance is a lower bound.
#[derive(Clone, Debug)]
pub struct Distribution {
    /// Totals, rising, with their weights. No weight is zero, and there is at least one.
    pub outcomes: Vec<(i64, UBig)>,
    /// What the weights leave of this was cut off.
    pub total: UBig,
    /// Every prime factor of `total` divides one of these.
    bases: Vec<u64>,
    cut: Option<Box<Cut>>,
}

/// What is known of dice whose explosions were cut off.
#[derive(Clone, Debug)]
struct Cut {
    /// No roll that was cut off has a total outside these.
    totals: Interval,
    /// Those of all rolls, listed or not.
    moments: Option<RawMoments>,
}

impl Dice {
    /// Dice that can divide by zero have no odds.
    pub fn distribution(&self, work: &mut Work) -> Result<Distribution, Error> {
        self.distribution_past(0, work)
    }

    /// Follows explosions until less than one in this many rolls is cut off.
    pub fn distribution_within(&self, one_in: u64, work: &mut Work) -> Result<Distribution, Error> {
        let reach = Reach { one_in: one_in.saturating_mul(endless_pools(&self.root)), explosions: 0 };
        self.odds_of(&self.root, reach, work)
    }

    fn distribution_past(&self, explosions: u32, work: &mut Work) -> Result<Distribution, Error> {
        let reach = Reach { one_in: CUT_OFF * endless_pools(&self.root), explosions };
        self.odds_of(&self.root, reach, work)
    }

    fn odds_of(&self, node: &Node, reach: Reach, work: &mut Work) -> Result<Distribution, Error> {
        match node {
            Node::Number(number) => work.spend(100).map(|()| Distribution::certain(*number)),
            Node::Pool(pool) => pool::distribution(pool, reach, work),
            Node::Negative(inner) => self.odds_of(inner, reach, work).and_then(|odds| odds.negated(work)),
            Node::Chain(chain) => self.odds_of_chain(chain, reach, work),
        }
    }

    fn odds_of_chain(&self, chain: &Chain, reach: Reach, work: &mut Work) -> Result<Distribution, Error> {
        let mut odds = self.odds_of(&chain.first, reach, work)?;
        for (operator, term) in &chain.rest {
            odds = self.odds_of(term, reach, work).and_then(|right| self.join(odds, *operator, right, work))?;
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

fn endless_pools(node: &Node) -> u64 {
    match node {
        Node::Number(_) => 0,
        Node::Pool(pool) => pool::is_endless(pool).into(),
        Node::Negative(inner) => endless_pools(inner),
        Node::Chain(chain) => chain.terms().map(endless_pools).sum(),
    }
}

fn listed(series: Series, work: &mut Work) -> Result<Outcomes, Error> {
    cost::pay(work, series.weights.len() as u64, cost::storage(0))?;
    let mut outcomes = Vec::with_capacity(series.weights.len());
    outcomes.extend(series.into_outcomes());
    Ok(outcomes)
}

impl Distribution {
    fn certain(total: i64) -> Distribution {
        Distribution { outcomes: vec![(total, UBig::ONE)], total: UBig::ONE, bases: Vec::new(), cut: None }
    }

    /// The weight that was cut off.
    pub fn rest(&self) -> UBig {
        &self.total - self.outcomes.iter().map(|(_, weight)| weight).sum::<UBig>()
    }

    /// The bounds of the totals that were cut off, if any were.
    pub fn cut_totals(&self) -> Option<(i64, i64)> {
        self.cut.as_ref().map(|cut| (cut.totals.low, cut.totals.high))
    }

    /// Each total with the numerator and denominator of its chance, in lowest terms.
    pub fn chances(&self) -> impl ExactSizeIterator<Item = (i64, (UBig, UBig))> {
        self.outcomes.iter().map(|(total, weight)| (*total, self.chance(weight)))
    }

    /// `weight / total` in lowest terms. Only the factors of the dice's sides can cancel, so this takes a
    /// few short divisions in place of a greatest common divisor of long numbers.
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
