//! The random number generator, and sampling by weight.
//!
//! Every sampler here uses only integer arithmetic, so that a seed gives the same results on every platform. Users are
//! promised those results, so they must not change.

mod sampler;
mod urn;

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng as _, SeedableRng};

pub use sampler::Sampler;
pub use urn::Urn;

use crate::diagnostic::Error;

/// Chooses an item from an [`Urn`]. In a roll this is the generator, and in `odds` it is a search that tries every
/// possible choice.
pub trait UrnChooser {
    /// Picks an index by weight, never one in `except`. That list must be in ascending order, and the other indexes
    /// must not all have weight zero.
    fn urn(&mut self, urn: &Urn, except: &[usize]) -> Result<usize, Error>;
}

impl UrnChooser for Rng {
    fn urn(&mut self, urn: &Urn, except: &[usize]) -> Result<usize, Error> {
        Ok(urn.pick(self, except))
    }
}

/// The seeded random number generator.
#[derive(Clone, Debug)]
pub struct Rng(Xoshiro256PlusPlus);

impl Rng {
    pub fn from_seed(seed: &str) -> Rng {
        Rng(Xoshiro256PlusPlus::seed_from_u64(fingerprint([seed])))
    }

    pub fn from_bytes(state: [u8; 32]) -> Rng {
        Rng(Xoshiro256PlusPlus::from_seed(state))
    }

    pub fn to_bytes(&self) -> [u8; 32] {
        self.0.state()
    }

    #[inline(always)]
    pub fn next_u64(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Returns a number in `0..bound` without bias, using Lemire's method. `bound` must be at least 1.
    #[inline(always)]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let (number, low_bits) = wide_product(self.next_u64(), bound);
            if is_fair(low_bits, bound) {
                return number;
            }
        }
    }

    /// Returns two independent numbers, in `0..first` and `0..second`, from one output of the generator. The product of
    /// the bounds must fit in a `u64`.
    #[inline(always)]
    pub fn two_below(&mut self, first: u64, second: u64) -> (u64, u64) {
        loop {
            let (a, low_bits) = wide_product(self.next_u64(), first);
            let (b, low_bits) = wide_product(low_bits, second);
            if is_fair(low_bits, first * second) {
                return (a, b);
            }
        }
    }

    /// Like [`below`](Rng::below), for a 128-bit bound.
    pub fn below_wide(&mut self, bound: u128) -> u128 {
        if let Ok(bound) = u64::try_from(bound) {
            return self.below(bound).into();
        }
        loop {
            let bits = u128::from(self.next_u64()) << 64 | u128::from(self.next_u64());
            let number = bits >> (bound - 1).leading_zeros();
            if number < bound {
                return number;
            }
        }
    }

    /// Returns a whole number from `low` to `high`, both included. The bounds may be given in either order.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        let count = u128::from(low.abs_diff(high)) + 1;
        low.min(high).wrapping_add(self.below_wide(count) as i64)
    }

    /// Returns a number from 0 up to but not including 1.
    pub fn float(&mut self) -> f64 {
        (self.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }
}

/// Returns the high and low 64 bits of a 128-bit product.
#[inline]
pub fn wide_product(a: u64, b: u64) -> (u64, u64) {
    let product = u128::from(a) * u128::from(b);
    ((product >> 64) as u64, product as u64)
}

/// The acceptance test of Lemire's method. `low_bits` is the low half of the product of a random number and `bound`.
/// The few values that would bias the result are rejected.
#[inline]
pub fn is_fair(low_bits: u64, bound: u64) -> bool {
    low_bits >= bound || low_bits >= biased_values(bound)
}

/// It is kept out of line, so that the common case prepares for no division.
#[cold]
#[inline(never)]
fn biased_values(bound: u64) -> u64 {
    bound.wrapping_neg() % bound
}

/// Hashes strings with FNV-1a. Each is followed by a byte that UTF-8 never uses, so that the boundaries count. Seeds
/// and saved state depend on these values, so they must not change.
pub fn fingerprint<'a>(parts: impl IntoIterator<Item = &'a str>) -> u64 {
    let bytes = parts.into_iter().flat_map(|part| part.bytes().chain([0xFF]));
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// Asserts that `draw` returns each index about as often as its weight says, within five standard deviations.
#[cfg(test)]
pub fn assert_shares(weights: &[u128], mut draw: impl FnMut(&mut Rng) -> usize) {
    const DRAWS: f64 = 40_000.0;
    let mut rng = Rng::from_seed("shares");
    let mut counts = vec![0.0; weights.len()];
    (0..DRAWS as u32).for_each(|_| counts[draw(&mut rng)] += 1.0);
    let total: f64 = weights.iter().map(|&weight| weight as f64).sum();
    for (index, (&weight, count)) in weights.iter().zip(counts).enumerate() {
        let chance = weight as f64 / total;
        let tolerance = 5.0 * (DRAWS * chance * (1.0 - chance)).sqrt();
        assert!((count - chance * DRAWS).abs() <= tolerance, "{index} came up {count} times in {weights:?}");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_uniform_even_near_the_word_size() {
        assert_shares(&[1; 7], |rng| rng.below(7) as usize);
        assert_shares(&[1; 3], |rng| (rng.below(3 << 62) >> 62) as usize);
        assert_shares(&[1; 3], |rng| (rng.below(3 << 62) % 3) as usize);
        assert_shares(&[1; 3], |rng| (rng.below_wide(3 << 100) >> 100) as usize);
        assert_shares(&[1; 5], |rng| (rng.between(2, -2) + 2) as usize);
        assert_shares(&[1; 2], |rng| usize::from(rng.between(i64::MIN, i64::MAX) < 0));
        assert_shares(&[1; 8], |rng| (rng.float() * 8.0) as usize);
    }

    #[test]
    fn two_numbers_from_one_draw_are_independent() {
        assert_shares(&[1; 15], |rng| {
            let (a, b) = rng.two_below(3, 5);
            (a * 5 + b) as usize
        });
    }

    #[test]
    fn a_generator_restored_from_bytes_continues_the_stream() {
        let mut rng = Rng::from_seed("moon");
        rng.next_u64();
        assert_eq!(Rng::from_bytes(rng.to_bytes()).next_u64(), rng.next_u64());
    }
}
