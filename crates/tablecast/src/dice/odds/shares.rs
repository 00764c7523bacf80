//! The chances of the rows of a dice table.

use dashu_int::UBig;

use super::Distribution;
use super::cost::{self, pay};
use crate::diagnostic::Error;
use crate::dice::Dice;
use crate::dice::interval::Interval;
use crate::dice::tree::Node;
use crate::limits::Work;

/// How many explosions to follow, in turn, to get past the last row's start.
const FURTHER: [u32; 3] = [16, 64, 256];
/// Each of those tries is made only if this many times the work of the last is left.
const GROWTH: u64 = 64;

/// Chances over one denominator. What `weights` leave of `total` was cut off.
#[derive(Clone, Debug)]
pub struct Shares {
    pub weights: Vec<UBig>,
    pub total: UBig,
}

impl Dice {
    /// The chance of a total in each of these ranges, whose ends are included. A range that holds all
    /// that explosions leave unlisted, as `10+` does, gets that too.
    pub fn shares(&self, ranges: &[(i64, i64)], work: &mut Work) -> Result<Shares, Error> {
        let ranges = ranges.iter().map(|&(low, high)| Interval::new(low, high));
        if is_flat(&self.root) {
            pay(work, ranges.len() as u64, cost::addition(1))?;
            let weights = ranges.map(|range| range.overlap(self.bounds).map_or(0, Interval::size).into());
            return Ok(Shares { weights: weights.collect(), total: self.bounds.size().into() });
        }
        let mut before = work.left();
        let mut odds = self.distribution(work)?;
        for explosions in FURTHER {
            let is_affordable = before - work.left() < work.left() / GROWTH;
            if !is_affordable || !ranges.clone().any(|range| odds.is_unsure_of(range)) {
                break;
            }
            before = work.left();
            match self.distribution_past(explosions, work) {
                Ok(further) => odds = further,
                Err(_) => break,
            }
        }
        odds.shares(ranges, work)
    }
}

/// Whether all totals within the bounds are as likely: one die, plus or minus numbers.
fn is_flat(node: &Node) -> bool {
    match node {
        Node::Number(_) => true,
        Node::Pool(pool) => pool.is_one_plain_die(),
        Node::Negative(inner) => is_flat(inner),
        Node::Chain(chain) => {
            let mut dice = chain.terms().filter(|term| !matches!(term, Node::Number(_)));
            chain.is_sum() && dice.next().is_none_or(is_flat) && dice.next().is_none()
        }
    }
}

impl Distribution {
    /// Whether following more explosions could settle what this range gets.
    fn is_unsure_of(&self, range: Interval) -> bool {
        self.cut.as_ref().is_some_and(|cut| {
            let is_open_both_ways = cut.totals == Interval::new(i64::MIN, i64::MAX);
            !is_open_both_ways && range.overlap(cut.totals).is_some() && !range.covers(cut.totals)
        })
    }

    fn shares(mut self, ranges: impl ExactSizeIterator<Item = Interval>, work: &mut Work) -> Result<Shares, Error> {
        let count = (ranges.len() + self.outcomes.len()) as u64;
        pay(work, count, cost::storage(cost::words(&self.total)))?;
        let mut so_far = UBig::ZERO;
        for (_, weight) in &mut self.outcomes {
            so_far += &*weight;
            weight.clone_from(&so_far);
        }
        let (rest, nothing) = (&self.total - so_far, UBig::ZERO);
        let up_to = |end: usize| self.outcomes[..end].last().map_or(&nothing, |outcome| &outcome.1);
        let share = |range: Interval| {
            let end = self.outcomes.partition_point(|outcome| outcome.0 <= range.high);
            let start = self.outcomes[..end].partition_point(|outcome| outcome.0 < range.low);
            let has_rest = self.cut.as_ref().is_some_and(|cut| range.covers(cut.totals));
            up_to(end) - up_to(start) + if has_rest { &rest } else { &nothing }
        };
        Ok(Shares { weights: ranges.map(share).collect(), total: self.total })
    }
}
