//! Describes each die of a roll, with its rerolls and explosions: `[5, 1→3, (1), 6!+2] + 2`.

use super::pool::Pool;
use super::roll::{ThrowObserver, ThrowResult};
use super::tree::{Chain, Node};

const MAX_THROWS_SHOWN: usize = 100;

#[derive(Default)]
pub struct Explanation {
    /// The final value of every die, in the order in which they were thrown.
    values: Vec<i64>,
    /// The throws of each die as text, such as `1→3`, until [`MAX_THROWS_SHOWN`] is reached.
    shown: Vec<String>,
    /// The throws so far of the die that is being rolled.
    unfinished: String,
    throws: usize,
}

impl ThrowObserver for Explanation {
    fn observe(&mut self, face: i64, result: ThrowResult) {
        if let ThrowResult::Final(value) = result {
            self.values.push(value);
        }
        self.throws += 1;
        if self.throws > MAX_THROWS_SHOWN {
            return;
        }
        self.unfinished += &face.to_string();
        match result {
            ThrowResult::Rerolled => self.unfinished += "→",
            ThrowResult::Exploded => self.unfinished += "!+",
            ThrowResult::Final(_) => self.shown.push(std::mem::take(&mut self.unfinished)),
        }
    }
}

impl Explanation {
    /// Returns the description. `root` must be the expression whose roll was observed.
    pub fn describe(&self, root: &Node) -> String {
        self.node(root, &mut 0)
    }

    fn node(&self, node: &Node, next_die: &mut usize) -> String {
        match node {
            Node::Number(number) => number.to_string(),
            Node::Pool(pool) => self.pool(pool, next_die),
            Node::Negative(inner) => format!("-{}", self.operand(inner, false, next_die)),
            Node::Chain(chain) => self.chain(chain, next_die),
        }
    }

    fn chain(&self, chain: &Chain, next_die: &mut usize) -> String {
        if let Some(function) = chain.function() {
            let arguments: Vec<_> = chain.terms().map(|term| self.node(term, next_die)).collect();
            return format!("{}({})", function.symbol(), arguments.join(", "));
        }
        let mut text = self.operand(&chain.first, chain.is_sum(), next_die);
        for (operator, term) in &chain.rest {
            text.extend([" ", operator.symbol(), " ", &self.operand(term, chain.is_sum(), next_die)]);
        }
        text
    }

    fn operand(&self, node: &Node, is_in_sum: bool, next_die: &mut usize) -> String {
        let text = self.node(node, next_die);
        match node {
            Node::Chain(chain) if chain.function().is_none() && (chain.is_sum() || !is_in_sum) => format!("({text})"),
            _ => text,
        }
    }

    fn pool(&self, pool: &Pool, next_die: &mut usize) -> String {
        let values = &self.values[*next_die..][..pool.count as usize];
        let shown = self.shown.get(*next_die..).unwrap_or_default();
        *next_die += values.len();
        let describe = |((throws, &value), is_kept): ((&String, &i64), bool)| match pool.success {
            _ if !is_kept => format!("({throws})"),
            Some(success) if success.contains(value) => format!("{throws}*"),
            _ => throws.clone(),
        };
        let mut dice: Vec<String> = shown.iter().zip(values).zip(kept(pool, values)).map(describe).collect();
        if dice.len() < values.len() {
            dice.push(format!("… {} more", values.len() - dice.len()));
        }
        format!("[{}]", dice.join(", "))
    }
}

/// Returns, for each die, whether the pool keeps it.
fn kept(pool: &Pool, values: &[i64]) -> Vec<bool> {
    let mut by_value: Vec<usize> = (0..values.len()).collect();
    by_value.sort_by_key(|&index| values[index]);
    let mut kept = vec![false; values.len()];
    by_value[pool.drop_lowest as usize..][..pool.kept() as usize].iter().for_each(|&index| kept[index] = true);
    kept
}
