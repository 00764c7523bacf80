//! Exact chances.

use std::fmt;
use std::sync::Arc;

use dashu_int::UBig;
use dashu_ratio::RBig;

/// An exact chance. It displays as a fraction in lowest terms: `1/6`, `1`, `0`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chance(pub(crate) Arc<RBig>);

impl Chance {
    pub(crate) fn new(share: UBig, total: UBig) -> Chance {
        Chance(Arc::new(RBig::from_parts(share.into(), total)))
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }
}

impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}
