//! A row's weight, as an exact decimal.

use std::fmt;

/// The number `digits / 10^places`, with no trailing zero after the decimal point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight {
    digits: u64,
    places: u32,
}

/// The most decimal places in a weight. This leaves room to scale weights to a common denominator in 128 bits.
const MAX_PLACES: i64 = 30;

impl Default for Weight {
    fn default() -> Weight {
        Weight::whole(1)
    }
}

impl Weight {
    pub const ZERO: Weight = Weight::whole(0);

    pub const fn whole(number: u64) -> Weight {
        Weight { digits: number, places: 0 }
    }

    /// Reads `3`, `0.25` or `1e3`. The error finishes the sentence "this weight ...".
    pub fn parse(text: &str) -> Result<Weight, &'static str> {
        const NO_NUMBER: &str = "is not a number";
        const TOO_LONG: &str = "has too many digits";
        if let Ok(whole) = text.parse() {
            return Ok(Weight::whole(whole));
        }
        let text = text.trim();
        let unsigned = text.strip_prefix(['-', '+', '−']).unwrap_or(text);
        let (number, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let exponent: i32 = exponent.parse().map_err(|_| NO_NUMBER)?;
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let all = format!("{whole}{fraction}");
        if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(NO_NUMBER);
        }
        let significant = all.trim_end_matches('0');
        if significant.is_empty() {
            return Ok(Weight::ZERO);
        }
        if text.starts_with(['-', '−']) {
            return Err("is negative");
        }
        let digits: u64 = significant.parse().map_err(|_| TOO_LONG)?;
        match significant.len() as i64 - whole.len() as i64 - i64::from(exponent) {
            places @ 0..=MAX_PLACES => Ok(Weight { digits, places: places as u32 }),
            zeros @ -19..0 => digits.checked_mul(10u64.pow(-zeros as u32)).map(Weight::whole).ok_or(TOO_LONG),
            _ => Err(TOO_LONG),
        }
    }

    pub fn is_zero(self) -> bool {
        self.digits == 0
    }

    /// Multiplies the weights by the smallest integer that makes all of them integers. Returns `None` on overflow.
    pub fn make_whole(weights: impl Iterator<Item = Weight> + Clone) -> Option<Vec<u128>> {
        let places = weights.clone().map(|weight| weight.places).max().unwrap_or(0);
        let scaled = |weight: Weight| u128::from(weight.digits).checked_mul(10u128.pow(places - weight.places));
        let mut whole: Vec<u128> = weights.map(scaled).collect::<Option<_>>()?;
        whole.iter().try_fold(0u128, |sum, &weight| sum.checked_add(weight))?;
        if places > 0 {
            let common = whole.iter().fold(10u128.pow(places), |common, &weight| gcd(common, weight));
            whole.iter_mut().for_each(|weight| *weight /= common);
        }
        Some(whole)
    }
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl fmt::Display for Weight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (digits, scale, places) = (u128::from(self.digits), 10u128.pow(self.places), self.places as usize);
        match places {
            0 => write!(f, "{digits}"),
            _ => write!(f, "{}.{:0places$}", digits / scale, digits % scale),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact() {
        let shown = |text| Weight::parse(text).map(|weight| weight.to_string());
        for (text, want) in
            [(" 2 ", "2"), ("0.050", "0.05"), (".5", "0.5"), ("1.5e2", "150"), ("-0", "0"), ("100.0", "100")]
        {
            assert_eq!(shown(text).as_deref(), Ok(want));
        }
        assert_eq!(shown("-2"), Err("is negative"));
        assert_eq!(shown("1e99"), Err("has too many digits"));
        assert!(["", "lots", "1,5", "NaN", "1.2.3"].iter().all(|text| shown(text) == Err("is not a number")));
    }

    #[test]
    fn whole_weights_keep_their_size_and_decimals_are_scaled() {
        let whole = |texts: [&str; 2]| Weight::make_whole(texts.iter().map(|text| Weight::parse(text).unwrap()));
        assert_eq!(whole(["2", "4"]), Some(vec![2, 4]));
        assert_eq!(whole(["0.5", "1.5"]), Some(vec![1, 3]));
        assert_eq!(whole(["1e-30", "1e19"]), None);
    }
}
