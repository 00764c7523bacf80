//! The cost of big-integer arithmetic in units of [`Work`]. A unit stands for at most a couple of nanoseconds and
//! about a byte. Sizes are counted in 64-bit words everywhere, so that every platform hits the limit on the same input.

use dashu_int::UBig;
use dashu_int::ops::BitTest;

use crate::diagnostic::Error;
use crate::limits::Work;

pub fn words(number: &UBig) -> u64 {
    number.bit_len() as u64 / 64 + 1
}

pub fn words_of_power(base: &UBig, exponent: u32) -> u64 {
    let bits = if base.is_zero() { 0 } else { (base - 1u8).bit_len() as u64 };
    bits.saturating_mul(exponent.into()) / 64 + 1
}

pub fn addition(words: u64) -> u64 {
    4 + words
}

/// Returns the cost of a multiplication or a division.
pub fn product(left_words: u64, right_words: u64) -> u64 {
    // Long numbers are multiplied in less than quadratic time.
    let (short, long) = (left_words.min(right_words), left_words.max(right_words));
    let passes = short.min(6 * short.isqrt());
    long.saturating_mul(passes).saturating_add(if short + long > 2 { 16 } else { 4 })
}

pub fn storage(words: u64) -> u64 {
    words.saturating_mul(7).saturating_add(28)
}

pub fn charge(work: &mut Work, times: u64, each: u64) -> Result<(), Error> {
    work.spend(times.saturating_mul(each))
}

pub fn power(base: &UBig, exponent: u32, work: &mut Work) -> Result<UBig, Error> {
    let words = words_of_power(base, exponent);
    work.spend(product(words, words))?;
    Ok(base.pow(exponent as usize))
}

pub fn multiply(left: &UBig, right: &UBig, work: &mut Work) -> Result<UBig, Error> {
    work.spend(product(words(left), words(right)))?;
    Ok(left * right)
}
