//! Weighted sampling where the weights can change, or some indexes are excluded.

use super::Rng;

/// Weights in a Fenwick tree, so that a pick and a change both take logarithmic time.
#[derive(Clone, Debug)]
pub struct Urn {
    weights: Vec<u128>,
    tree: Vec<u128>,
    total: u128,
}

impl Urn {
    /// Builds an urn. The sum of the weights must fit a `u128`.
    pub fn new(weights: Vec<u128>) -> Urn {
        let mut tree = weights.clone();
        for index in 0..tree.len() {
            let (parent, sum) = (index | (index + 1), tree[index]);
            if let Some(parent) = tree.get_mut(parent) {
                *parent += sum;
            }
        }
        Urn { total: weights.iter().sum(), weights, tree }
    }

    pub fn weights(&self) -> &[u128] {
        &self.weights
    }

    pub fn total(&self) -> u128 {
        self.total
    }

    /// Returns the total weight of all indexes but these.
    pub fn total_except(&self, except: &[usize]) -> u128 {
        self.total - except.iter().map(|&index| self.weights[index]).sum::<u128>()
    }

    pub fn set(&mut self, mut index: usize, weight: u128) {
        let change = weight.wrapping_sub(std::mem::replace(&mut self.weights[index], weight));
        self.total = self.total.wrapping_add(change);
        while let Some(sum) = self.tree.get_mut(index) {
            *sum = sum.wrapping_add(change);
            index |= index + 1;
        }
    }

    /// Copies the weights of an urn of the same length, without allocating.
    pub fn refill(&mut self, full: &Urn) {
        self.weights.copy_from_slice(&full.weights);
        self.tree.copy_from_slice(&full.tree);
        self.total = full.total;
    }

    pub fn empty(&mut self) {
        self.weights.fill(0);
        self.tree.fill(0);
        self.total = 0;
    }

    /// Picks an index by weight. `except` must be in ascending order, and must not exclude all the weight.
    pub fn pick(&self, rng: &mut Rng, except: &[usize]) -> usize {
        let mut ticket = rng.below_wide(self.total_except(except));
        for &skipped in except {
            if ticket >= self.weight_before(skipped) {
                ticket += self.weights[skipped];
            }
        }
        self.index_at(ticket)
    }

    /// Returns the sum of the weights of all lower indexes.
    pub fn weight_before(&self, mut index: usize) -> u128 {
        let mut sum = 0;
        while index > 0 {
            sum += self.tree[index - 1];
            index &= index - 1;
        }
        sum
    }

    /// Returns the index that owns a ticket in `0..total`. Each index in turn owns as many tickets as its weight.
    pub fn index_at(&self, mut ticket: u128) -> usize {
        let mut index = 0;
        let mut step = self.tree.len().next_power_of_two();
        while step > 0 {
            if let Some(&sum) = self.tree.get(index + step - 1).filter(|&&sum| sum <= ticket) {
                ticket -= sum;
                index += step;
            }
            step /= 2;
        }
        index
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::assert_shares;

    #[test]
    fn picks_follow_changes_and_exceptions() {
        let mut urn = Urn::new(vec![3, 0, 1, 4, 2, 5, 1]);
        assert_shares(&[3, 0, 1, 4, 2, 5, 1], |rng| urn.pick(rng, &[]));
        assert_shares(&[0, 0, 1, 0, 2, 5, 0], |rng| urn.pick(rng, &[0, 3, 6]));
        urn.set(5, 0);
        urn.set(1, 6);
        assert_shares(&[3, 6, 1, 4, 0, 0, 1], |rng| urn.pick(rng, &[4]));
    }
}
