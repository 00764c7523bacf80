//! Exact arithmetic on chances, which puts off reducing them.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use crate::chance::Chance;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    pub share: UBig,
    pub total: UBig,
}

impl Fraction {
    pub const ZERO: Fraction = Fraction { share: UBig::ZERO, total: UBig::ONE };
    pub const ONE: Fraction = Fraction { share: UBig::ONE, total: UBig::ONE };

    pub fn times(&self, share: &UBig, total: &UBig) -> Fraction {
        Fraction { share: &self.share * share, total: &self.total * total }
    }

    /// Returns the work that it took.
    pub fn add(&mut self, other: &Fraction) -> u64 {
        let (words, other_words) = (words(&self.total), words(&other.total));
        if self.share.is_zero() {
            self.clone_from(other);
        } else if self.total == other.total {
            self.share += &other.share;
        } else {
            let common = (&self.total).gcd(&other.total);
            let (scale, other_scale) = (&other.total / &common, &self.total / &common);
            self.share = &self.share * &scale + &other.share * other_scale;
            self.total *= scale;
            return division_work(words, other_words);
        }
        4 + 8 * other_words
    }

    /// What it leaves of 1.
    pub fn complement(self) -> Fraction {
        Fraction { share: &self.total - self.share, total: self.total }
    }

    pub fn reduced(self) -> Chance {
        Chance::new(self.share, self.total)
    }
}

pub fn words(number: &UBig) -> u64 {
    number.bit_len() as u64 / 64 + 1
}

/// For a greatest common divisor, or for writing a number's digits.
pub fn division_work(words: u64, other_words: u64) -> u64 {
    let (short, long) = (words.min(other_words), words.max(other_words));
    if long <= 2 { 30 * long } else { 200 * short + 40 * long + 5 * short * long }
}
