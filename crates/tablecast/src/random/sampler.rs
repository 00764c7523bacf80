//! Picking by weight in constant time.

use super::{Rng, Urn};

#[derive(Debug)]
// A tag of its own is quicker to test than one that is packed into a field.
#[repr(u8)]
pub enum Sampler {
    /// This many rows, all equally likely.
    Even(u64),
    /// Vose's alias table: pick a column, then a height in `0..total`.
    Alias { total: u64, columns: Box<[Column]> },
    /// For weights too large for an alias table in 64 bits.
    Wide(Box<Urn>),
}

#[derive(Clone, Copy, Debug)]
pub struct Column {
    /// Heights below this give the column's own index, and the rest give `other`, its alias.
    own: u64,
    other: u32,
}

impl Sampler {
    /// Builds a sampler. At least one weight must be above zero, and their sum must fit a `u128`.
    pub fn new(weights: &[u128]) -> Sampler {
        let count = weights.len() as u64;
        if weights.iter().all(|&weight| weight == weights[0]) {
            return Sampler::Even(count);
        }
        match u64::try_from(weights.iter().sum::<u128>()) {
            Ok(total) if total.checked_mul(count).is_some() => {
                Sampler::Alias { total, columns: alias_columns(weights, total) }
            }
            _ => Sampler::Wide(Box::new(Urn::new(weights.to_vec()))),
        }
    }

    #[inline(always)]
    pub fn pick(&self, rng: &mut Rng) -> usize {
        match self {
            Sampler::Even(count) => rng.below(*count) as usize,
            Sampler::Alias { total, columns } => {
                let (index, height) = rng.two_below(columns.len() as u64, *total);
                let column = columns[index as usize];
                std::hint::select_unpredictable(height < column.own, index as usize, column.other as usize)
            }
            Sampler::Wide(urn) => urn.pick(rng, &[]),
        }
    }
}

fn alias_columns(weights: &[u128], total: u64) -> Box<[Column]> {
    let count = weights.len() as u64;
    let column = |(other, &weight)| Column { own: weight as u64 * count, other };
    let mut columns: Box<[Column]> = (0..).zip(weights).map(column).collect();
    let (mut short, mut tall): (Vec<u32>, Vec<u32>) =
        (0..count as u32).partition(|&index| columns[index as usize].own < total);
    while let (Some(filled), Some(&donor)) = (short.pop(), tall.last()) {
        columns[filled as usize].other = donor;
        columns[donor as usize].own -= total - columns[filled as usize].own;
        if columns[donor as usize].own < total {
            short.extend(tall.pop());
        }
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::assert_shares;

    #[test]
    fn every_kind_of_sampler_follows_its_weights() {
        for weights in [&[2, 2, 2][..], &[1, 0, 2, 6], &[0, 5], &[1 << 90, 0, 3 << 90]] {
            let sampler = Sampler::new(weights);
            assert_shares(weights, |rng| sampler.pick(rng));
        }
    }

    #[test]
    fn alias_tables_hold_the_weights_exactly() {
        let mut rng = Rng::from_seed("alias");
        for count in 1..60 {
            let weights: Vec<u128> = (0..count).map(|index| rng.below_wide(9) + u128::from(index == 0)).collect();
            let total = weights.iter().sum::<u128>() as u64;
            let mut heights = vec![0; count];
            for (index, column) in alias_columns(&weights, total).iter().enumerate() {
                heights[index] += u128::from(column.own);
                heights[column.other as usize] += u128::from(total - column.own);
            }
            assert!(heights.iter().zip(&weights).all(|(&height, weight)| height == weight * count as u128));
        }
    }
}
