//! Exact chances.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;
use dashu_int::ops::{BitTest, Gcd};
use dashu_ratio::RBig;

/// An exact chance. It displays as a fraction in lowest terms: `1/6`, `1`, `0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chance(Arc<(UBig, UBig)>);

impl Chance {
    pub(crate) fn new(share: UBig, total: UBig) -> Chance {
        let common = (&share).gcd(&total);
        Chance::in_lowest_terms((share / &common, total / &common))
    }

    pub(crate) fn in_lowest_terms(fraction: (UBig, UBig)) -> Chance {
        Chance(Arc::new(fraction))
    }

    pub(crate) fn exact(&self) -> RBig {
        RBig::from_parts(self.0.0.clone().into(), self.0.1.clone())
    }

    /// Whether it is 0. [`to_f64`](Chance::to_f64) gives 0 for the very smallest chances too.
    pub fn is_zero(&self) -> bool {
        self.0.0.is_zero()
    }

    /// The chance as a floating-point number.
    pub fn to_f64(&self) -> f64 {
        quotient(&self.0.0, &self.0.1)
    }
}

/// Formats a probability as a percentage, without ever rounding it to 0% or 100%.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent == 0.0 || percent == 100.0 => format!("{percent}%"),
        percent if percent < 0.005 => "<0.01%".to_owned(),
        percent if (99.995..100.0).contains(&percent) => ">99.99%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}

/// Returns `share / total` as a float, even if the numbers themselves are too large for one.
pub fn quotient(share: &UBig, total: &UBig) -> f64 {
    let ((share, up), (total, down)) = (leading_bits(share), leading_bits(total));
    // The power of two is applied in two halves, as it may be out of a float's range even when the quotient is not.
    let exponent = (up - down).clamp(-2000, 2000) as i32;
    share / total * 2f64.powi(exponent / 2) * 2f64.powi(exponent - exponent / 2)
}

/// Returns `(mantissa, exponent)` such that the number is about `mantissa * 2^exponent`.
pub fn leading_bits(number: &UBig) -> (f64, i64) {
    let excess = number.bit_len().saturating_sub(64);
    (u64::try_from(number >> excess).unwrap_or(u64::MAX) as f64, excess as i64)
}

impl Ord for Chance {
    fn cmp(&self, other: &Chance) -> Ordering {
        let ((share, total), (other_share, other_total)) = (&*self.0, &*other.0);
        if total == other_total { share.cmp(other_share) } else { (share * other_total).cmp(&(other_share * total)) }
    }
}

impl PartialOrd for Chance {
    fn partial_cmp(&self, other: &Chance) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (share, total) = &*self.0;
        if total.is_one() { write!(f, "{share}") } else { write!(f, "{share}/{total}") }
    }
}
