//! The exact numbers of expressions.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use dashu_int::ops::{BitTest, UnsignedAbs};
use dashu_int::{IBig, UBig};
use dashu_ratio::RBig;

use super::LARGEST_WHOLE;

/// A number prints with at most this many decimals.
const PRINTED_DECIMALS: usize = 6;
/// The most bits in a numerator or a denominator. This bounds the time that one operation takes.
const MAX_BITS: usize = 512;
/// A fraction that outgrows [`MAX_BITS`], as years of compound interest do, is rounded to this many decimals.
const DECIMALS_AFTER_OVERFLOW: usize = 40;
/// Every decimal of up to this many digits is the shortest form of some float.
const FLOAT_DIGITS: usize = 15;
const MAX_TYPED_BYTES: usize = 150;

/// A rational number. Only a fraction allocates.
#[derive(Clone, Debug)]
pub enum Number {
    Whole(i64),
    /// The decimal that this finite float prints as: `0.1` is exactly a tenth.
    Decimal(f64),
    Fraction(Arc<RBig>),
}

/// Why arithmetic has no result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NumberFault {
    DivisionByZero,
    TooLarge,
}

type Calculated = Result<Number, NumberFault>;

impl Number {
    pub const ZERO: Number = Number::Whole(0);

    pub fn from_float(float: f64) -> Option<Number> {
        let is_whole = float.fract() == 0.0 && float.abs() <= LARGEST_WHOLE as f64;
        float.is_finite().then(|| if is_whole { Number::Whole(float as i64) } else { Number::Decimal(float) })
    }

    /// Reads `12`, `-0.5` or `1,000`.
    pub fn parse(text: &str) -> Option<Number> {
        if text.len() <= FLOAT_DIGITS
            && let Ok(whole) = text.parse()
        {
            return Some(Number::Whole(whole));
        }
        let text = text.trim();
        if text.len() > MAX_TYPED_BYTES || !text.starts_with(|c: char| c.is_ascii_digit() || "+-−.".contains(c)) {
            return None;
        }
        if let Ok(whole) = text.parse() {
            return Some(Number::Whole(whole));
        }
        if text.contains([',', '−']) {
            return Number::parse(&without_thousands_separators(text)?.replace('−', "-"));
        }
        let float = super::parse_number(text)?;
        if text.len() <= FLOAT_DIGITS {
            Number::from_float(float)
        } else {
            Number::from_exact(parse_decimal(text)?).ok()
        }
    }

    /// Reads what [`to_fraction`](Number::to_fraction) wrote.
    pub fn from_fraction(text: &str) -> Option<Number> {
        let text = Some(text).filter(|text| text.len() <= 2 * MAX_BITS)?;
        let (above, below) = text.split_once('/').unwrap_or((text, "1"));
        let below = below.parse::<UBig>().ok().filter(|below| !below.is_zero())?;
        Number::from_exact(RBig::from_parts(above.parse().ok()?, below)).ok()
    }

    /// Returns the number exactly, as `7` or `1/3`.
    pub fn to_fraction(&self) -> String {
        self.exact().to_string()
    }

    fn from_exact(mut exact: RBig) -> Calculated {
        if exact.denominator().bit_len() > MAX_BITS / 2 {
            exact = round_half_up(&exact, DECIMALS_AFTER_OVERFLOW as i32);
        }
        match i64::try_from(exact.numerator()) {
            Ok(whole) if exact.is_int() => Ok(Number::Whole(whole)),
            _ if exact.numerator().bit_len() > MAX_BITS => Err(NumberFault::TooLarge),
            _ => Ok(Number::Fraction(Arc::new(exact))),
        }
    }

    pub fn exact(&self) -> RBig {
        match self {
            Number::Whole(whole) => (*whole).into(),
            Number::Decimal(float) => parse_decimal(&float.to_string()).unwrap_or_default(),
            Number::Fraction(fraction) => (**fraction).clone(),
        }
    }

    pub fn to_float(&self) -> f64 {
        match self {
            Number::Whole(whole) => *whole as f64,
            Number::Decimal(float) => *float,
            Number::Fraction(fraction) => fraction.to_f64().value(),
        }
    }

    /// Returns the number as a float, if that stands for it exactly.
    pub fn as_exact_float(&self) -> Option<f64> {
        match self {
            Number::Whole(whole) => (whole.unsigned_abs() <= LARGEST_WHOLE as u64).then_some(*whole as f64),
            Number::Decimal(float) => Some(*float),
            Number::Fraction(_) => None,
        }
    }

    pub fn as_whole(&self) -> Option<i64> {
        if let Number::Whole(whole) = self { Some(*whole) } else { None }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Number::Whole(0))
    }

    /// Tries `quick` on two whole numbers, and otherwise calculates with fractions.
    #[inline]
    fn combine(&self, other: &Number, quick: fn(i64, i64) -> Option<i64>, exact: fn(RBig, RBig) -> RBig) -> Calculated {
        match self.as_whole().zip(other.as_whole()).and_then(|(a, b)| quick(a, b)) {
            Some(whole) => Ok(Number::Whole(whole)),
            None => Number::from_exact(exact(self.exact(), other.exact())),
        }
    }

    pub fn plus(&self, other: &Number) -> Calculated {
        self.combine(other, i64::checked_add, |a, b| a + b)
    }

    pub fn minus(&self, other: &Number) -> Calculated {
        self.combine(other, i64::checked_sub, |a, b| a - b)
    }

    pub fn times(&self, other: &Number) -> Calculated {
        self.combine(other, i64::checked_mul, |a, b| a * b)
    }

    pub fn divided_by(&self, other: &Number) -> Calculated {
        self.combine(other.as_divisor()?, |a, b| (a.checked_rem(b)? == 0).then(|| a / b), |a, b| a / b)
    }

    /// Divides, and rounds down.
    pub fn quotient(&self, other: &Number) -> Calculated {
        self.combine(other.as_divisor()?, |a, b| (b > 0).then(|| a.div_euclid(b)), |a, b| (a / b).floor().into())
    }

    /// Returns what [`quotient`](Number::quotient) leaves over, which has the sign of `other`.
    pub fn remainder(&self, other: &Number) -> Calculated {
        self.minus(&self.quotient(other)?.times(other)?)
    }

    fn as_divisor(&self) -> Result<&Number, NumberFault> {
        if self.is_zero() { Err(NumberFault::DivisionByZero) } else { Ok(self) }
    }

    pub fn floor(&self) -> Calculated {
        self.quotient(&Number::Whole(1))
    }

    pub fn negated(&self) -> Calculated {
        Number::ZERO.minus(self)
    }

    /// Rounds halves up. With negative `places` it rounds to tens, hundreds and so on.
    pub fn rounded(&self, places: i64) -> Calculated {
        let most = DECIMALS_AFTER_OVERFLOW as i64;
        match self {
            Number::Whole(_) if places >= 0 => Ok(self.clone()),
            _ => Number::from_exact(round_half_up(&self.exact(), places.clamp(-most, most) as i32)),
        }
    }
}

fn round_half_up(number: &RBig, places: i32) -> RBig {
    let power = RBig::from(UBig::from(10u8).pow(places.unsigned_abs() as usize));
    let scale = if places < 0 { RBig::ONE / power } else { power };
    RBig::from((number * &scale + RBig::from_parts(IBig::ONE, 2u8.into())).floor()) / scale
}

/// Reads digits that may have a sign and a decimal point.
fn parse_decimal(text: &str) -> Option<RBig> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    Some(RBig::from_parts([whole, decimals].concat().parse().ok()?, UBig::from(10u8).pow(decimals.len())))
}

/// Returns `None` unless each comma is followed by exactly three digits, so that `1,2` stays text.
fn without_thousands_separators(text: &str) -> Option<String> {
    let (whole, decimals) = text.split_once('.').unwrap_or((text, ""));
    let mut groups = whole.trim_start_matches(['+', '-', '−']).split(',');
    let first = groups.next()?;
    let starts_well = (1..=3).contains(&first.len()) && !first.starts_with('0');
    let is_grouped = starts_well && groups.all(|group| group.len() == 3) && !decimals.contains(',');
    (is_grouped || !text.contains(',')).then(|| text.replace(',', ""))
}

impl Ord for Number {
    #[inline]
    fn cmp(&self, other: &Number) -> Ordering {
        if let (Number::Whole(a), Number::Whole(b)) = (self, other) {
            return a.cmp(b);
        }
        let as_floats = self.as_exact_float().zip(other.as_exact_float()).and_then(|(a, b)| a.partial_cmp(&b));
        as_floats.unwrap_or_else(|| self.exact().cmp(&other.exact()))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Number) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Number) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Number {}

/// With `{:#}`, a decimal that came from a file or from the game keeps all its digits.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Number::Whole(whole) => return f.write_str(itoa::Buffer::new().format(*whole)),
            Number::Decimal(float) if f.alternate() => return write!(f, "{float}"),
            Number::Decimal(_) | Number::Fraction(_) => {}
        }
        let millionths = (self.exact() * RBig::from(10u32.pow(PRINTED_DECIMALS as u32))).round();
        let sign = if millionths < IBig::ZERO { "-" } else { "" };
        let digits = format!("{:0>width$}", millionths.unsigned_abs().to_string(), width = PRINTED_DECIMALS + 1);
        let (whole, decimals) = digits.split_at(digits.len() - PRINTED_DECIMALS);
        match decimals.trim_end_matches('0') {
            "" => write!(f, "{sign}{whole}"),
            decimals => write!(f, "{sign}{whole}.{decimals}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        Number::parse(text).unwrap()
    }

    #[test]
    fn text_is_a_number_as_people_write_one() {
        for (text, want) in [(" +5 ", "5"), ("−1,200.50", "-1200.5"), (".5", "0.5"), ("-0.0000001", "0"), ("3.0", "3")]
        {
            assert_eq!(number(text).to_string(), want);
        }
        assert_eq!(number("123456789012345678901.25").to_string(), "123456789012345678901.25");
        for text in ["", "1,2", "0,500", "1,000,00", "1e5", "inf", "1-2", "5 gp", "1.5,000"] {
            assert!(Number::parse(text).is_none(), "{text}");
        }
    }

    #[test]
    fn a_fraction_that_keeps_growing_is_rounded_and_a_whole_number_is_refused() {
        let grown = (0..2000).try_fold(number("100"), |gold, _| gold.times(&number("1.001"))).unwrap();
        assert_eq!(grown.to_string(), "738.167565");
        assert_eq!(Number::from_fraction(&grown.to_fraction()), Some(grown));
        let squared = (0..10).try_fold(number("7"), |n, _| n.times(&n));
        assert_eq!(squared, Err(NumberFault::TooLarge));
    }
}
