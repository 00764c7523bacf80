//! The row for each total of a table's dice, so that a roll needs no search of its ranges.

use super::Ranged;
use crate::dice::{Die, Node, Operator};
use crate::limits::Limits;
use crate::random::Rng;

/// More totals get a list only if their table has as many rows, which keeps the memory in proportion to the file.
const MAX_TOTALS: usize = 100;
/// More dice or terms than this can cost steps to roll.
const MAX_FREE: usize = 7;

pub struct Totals {
    die: Die,
    count: u32,
    modifier: i64,
    lowest: i64,
    rows: Box<[u32]>,
}

impl Totals {
    /// Returns `None` unless the dice are like `d20`, `2d6` or `d10-1`, and a row claims each of their totals.
    pub fn new(ranged: &Ranged, limits: &Limits) -> Option<Totals> {
        let (pool, modifier) = match ranged.dice.tree() {
            Node::Pool(pool) => (pool, 0),
            Node::Chain(chain) => match (&chain.first, &chain.rest[..]) {
                (Node::Pool(pool), &[(Operator::Add, Node::Number(added))]) => (pool, added),
                (Node::Pool(pool), &[(Operator::Subtract, Node::Number(taken))]) => (pool, -taken),
                _ => return None,
            },
            _ => return None,
        };
        let (lowest, highest) = ranged.dice.bounds();
        let is_small = highest.abs_diff(lowest) < MAX_TOTALS.max(ranged.ranges.len()) as u64;
        let takes_one_draw = pool.is_plain() && (1..=pool.die.per_draw.min(limits.dice)).contains(&pool.count);
        if !(is_small && takes_one_draw && ranged.dice.max_terms().max(pool.count as usize) <= MAX_FREE) {
            return None;
        }
        let rows = (lowest..=highest).map(|total| u32::try_from(ranged.claim(total)?.row).ok());
        Some(Totals { die: pool.die, count: pool.count, modifier, lowest, rows: rows.collect::<Option<_>>()? })
    }

    /// If there is one die, whose faces give the rows in order, returns it and the lowest total.
    pub fn die_with_a_row_for_each_face(&self) -> Option<(Die, i64)> {
        (self.count == 1 && self.rows.iter().copied().eq(0..self.rows.len() as u32)).then_some((self.die, self.lowest))
    }

    /// Returns a row and its roll. It uses the generator exactly as rolling the dice does.
    #[inline(always)]
    pub fn pick(&self, rng: &mut Rng) -> (usize, i64) {
        let mut fraction = self.die.draw(rng);
        let mut total = self.modifier + self.die.take_face(&mut fraction);
        for _ in 1..self.count {
            total += self.die.take_face(&mut fraction);
        }
        (self.rows[(total - self.lowest) as usize] as usize, total)
    }
}
