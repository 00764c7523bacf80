//! The chances of the rows of a dice table.

use dashu_int::UBig;

use super::Distribution;
use super::cost::{self, charge};
use crate::diagnostic::Error;
use crate::dice::Dice;
use crate::dice::interval::Interval;
use crate::dice::tree::Node;
use crate::limits::Work;

/// The numbers of explosions to try in turn, until no range covers only a part of the tail.
const EXPLOSION_DEPTHS: [u32; 3] = [16, 64, 256];
/// The next attempt is made only if the work left is over this many times what the previous attempt took.
const GROWTH: u64 = 64;

/// The chance of each range, as `weights[i] / total`. Rolls that were cut off may be in none of the weights.
#[derive(Clone, Debug)]
pub struct RangeChances {
    pub weights: Vec<UBig>,
    pub total: UBig,
}

impl Dice {
    /// Returns the chance of a total in each of these inclusive ranges. A range that covers all the totals that were
    /// cut off from exploding dice, as `10+` does, gets their chance too.
    pub fn range_chances(&self, ranges: &[(i64, i64)], work: &mut Work) -> Result<RangeChances, Error> {
        let ranges = ranges.iter().map(|&(low, high)| Interval::new(low, high));
        if is_uniform(&self.root) {
            charge(work, ranges.len() as u64, cost::addition(1))?;
            let weights = ranges.map(|range| range.overlap(self.bounds).map_or(0, Interval::size).into());
            return Ok(RangeChances { weights: weights.collect(), total: self.bounds.size().into() });
        }
        let mut before = work.left();
        let mut odds = self.distribution(work)?;
        for explosions in EXPLOSION_DEPTHS {
            let is_affordable = before - work.left() < work.left() / GROWTH;
            if !is_affordable || !ranges.clone().any(|range| odds.splits_tail(range)) {
                break;
            }
            before = work.left();
            match self.distribution_to_depth(explosions, work) {
                Ok(further) => odds = further,
                Err(_) => break,
            }
        }
        odds.range_chances(ranges, work)
    }
}

/// Whether all totals within the bounds are equally likely: one die, plus or minus numbers.
fn is_uniform(node: &Node) -> bool {
    match node {
        Node::Number(_) => true,
        Node::Pool(pool) => pool.is_one_plain_die(),
        Node::Negative(inner) => is_uniform(inner),
        Node::Chain(chain) => {
            let mut dice = chain.terms().filter(|term| !matches!(term, Node::Number(_)));
            chain.is_sum() && dice.next().is_none_or(is_uniform) && dice.next().is_none()
        }
    }
}

impl Distribution {
    /// Whether the range covers only a part of the tail, so that following more explosions could make its chance exact.
    fn splits_tail(&self, range: Interval) -> bool {
        self.tail.as_ref().is_some_and(|tail| {
            let is_open_both_ways = tail.totals == Interval::new(i64::MIN, i64::MAX);
            !is_open_both_ways && range.overlap(tail.totals).is_some() && !range.covers(tail.totals)
        })
    }

    fn range_chances(
        mut self,
        ranges: impl ExactSizeIterator<Item = Interval>,
        work: &mut Work,
    ) -> Result<RangeChances, Error> {
        let count = (ranges.len() + self.outcomes.len()) as u64;
        charge(work, count, cost::storage(cost::words(&self.total)))?;
        let mut so_far = UBig::ZERO;
        for (_, weight) in &mut self.outcomes {
            so_far += &*weight;
            weight.clone_from(&so_far);
        }
        let (tail_weight, nothing) = (&self.total - so_far, UBig::ZERO);
        let up_to = |end: usize| self.outcomes[..end].last().map_or(&nothing, |outcome| &outcome.1);
        let weight_in = |range: Interval| {
            let end = self.outcomes.partition_point(|outcome| outcome.0 <= range.high);
            let start = self.outcomes[..end].partition_point(|outcome| outcome.0 < range.low);
            let covers_tail = self.tail.as_ref().is_some_and(|tail| range.covers(tail.totals));
            up_to(end) - up_to(start) + if covers_tail { &tail_weight } else { &nothing }
        };
        Ok(RangeChances { weights: ranges.map(weight_in).collect(), total: self.total })
    }
}
