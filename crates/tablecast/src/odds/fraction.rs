//! Exact arithmetic on chances. Reducing a fraction is slow, so it is done only at the end.

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};

use crate::chance::Chance;

/// A chance that need not be in lowest terms.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    pub numerator: UBig,
    pub denominator: UBig,
}

impl Fraction {
    pub const ZERO: Fraction = Fraction { numerator: UBig::ZERO, denominator: UBig::ONE };
    pub const ONE: Fraction = Fraction { numerator: UBig::ONE, denominator: UBig::ONE };

    pub fn times(&self, numerator: &UBig, denominator: &UBig) -> Fraction {
        Fraction { numerator: &self.numerator * numerator, denominator: &self.denominator * denominator }
    }

    /// Adds `other`, and returns the cost in units of work.
    pub fn add(&mut self, other: &Fraction) -> u64 {
        let (words, other_words) = (words(&self.denominator), words(&other.denominator));
        if self.numerator.is_zero() {
            self.clone_from(other);
        } else if self.denominator == other.denominator {
            self.numerator += &other.numerator;
        } else {
            let common = (&self.denominator).gcd(&other.denominator);
            let (scale, other_scale) = (&other.denominator / &common, &self.denominator / &common);
            self.numerator = &self.numerator * &scale + &other.numerator * other_scale;
            self.denominator *= scale;
            return division_work(words, other_words);
        }
        4 + 8 * other_words
    }

    /// Returns `1 - self`.
    pub fn complement(self) -> Fraction {
        Fraction { numerator: &self.denominator - self.numerator, denominator: self.denominator }
    }

    pub fn reduced(self) -> Chance {
        Chance::new(self.numerator, self.denominator)
    }
}

/// Returns the size of a number in 64-bit words.
pub fn words(number: &UBig) -> u64 {
    number.bit_len() as u64 / 64 + 1
}

/// Returns the cost of a greatest common divisor, or of printing a number, for operands of these sizes.
pub fn division_work(words: u64, other_words: u64) -> u64 {
    let (short, long) = (words.min(other_words), words.max(other_words));
    if long <= 2 { 30 * long } else { 200 * short + 40 * long + 5 * short * long }
}
