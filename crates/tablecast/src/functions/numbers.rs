//! Functions on numbers.

use super::{Calculated, number, whole_number};
use crate::diagnostic::{Code, Diagnose, Error};
use crate::value::{ExprValue, Number};

/// Combines the arguments, and the items of those that are lists. A list's empty cells are skipped, as in a spreadsheet.
fn fold(
    arguments: &[ExprValue],
    mut so_far: Option<Number>,
    combine: fn(Number, Number) -> Result<Number, Error>,
) -> Calculated {
    let mut add = |value: &ExprValue| {
        let next = number(value)?;
        so_far = Some(if let Some(so_far) = so_far.take() { combine(so_far, next)? } else { next });
        Ok::<_, Error>(())
    };
    for argument in arguments {
        match argument {
            ExprValue::List(items) => items.iter().filter(|item| !item.is_blank()).try_for_each(&mut add)?,
            single => add(single)?,
        }
    }
    so_far.map(ExprValue::Number).ok_or_else(|| Error::warning(Code::Unresolved, "this list has no numbers"))
}

pub fn min(arguments: &[ExprValue]) -> Calculated {
    fold(arguments, None, |a, b| Ok(a.min(b)))
}

pub fn max(arguments: &[ExprValue]) -> Calculated {
    fold(arguments, None, |a, b| Ok(a.max(b)))
}

pub fn sum(arguments: &[ExprValue]) -> Calculated {
    fold(arguments, Some(Number::ZERO), |a, b| Ok(a.plus(&b)?))
}

pub fn abs(arguments: &[ExprValue]) -> Calculated {
    let number = number(&arguments[0])?;
    Ok(ExprValue::Number(number.negated()?.max(number)))
}

pub fn floor(arguments: &[ExprValue]) -> Calculated {
    Ok(ExprValue::Number(number(&arguments[0])?.floor()?))
}

pub fn ceil(arguments: &[ExprValue]) -> Calculated {
    Ok(ExprValue::Number(number(&arguments[0])?.negated()?.floor()?.negated()?))
}

pub fn round(arguments: &[ExprValue]) -> Calculated {
    let places = arguments.get(1).map_or(Ok(0), whole_number)?;
    Ok(ExprValue::Number(number(&arguments[0])?.rounded(places)?))
}

pub fn sign(arguments: &[ExprValue]) -> Calculated {
    Ok((number(&arguments[0])?.cmp(&Number::ZERO) as i64).into())
}

pub fn sqrt(arguments: &[ExprValue]) -> Calculated {
    approximately(number(&arguments[0])?.to_float().sqrt())
}

/// It is exact if the exponent is whole.
pub fn power(arguments: &[ExprValue]) -> Calculated {
    let (base, exponent) = (number(&arguments[0])?, number(&arguments[1])?);
    let Some(whole) = exponent.as_whole() else { return approximately(base.to_float().powf(exponent.to_float())) };
    let mut total = Number::Whole(1);
    for bit in (0..u64::BITS - whole.unsigned_abs().leading_zeros()).rev() {
        total = total.times(&total)?;
        if whole.unsigned_abs() >> bit & 1 == 1 {
            total = total.times(&base)?;
        }
    }
    Ok(ExprValue::Number(if whole < 0 { Number::Whole(1).divided_by(&total)? } else { total }))
}

/// Keeps 12 digits of a float, because its last ones differ between platforms.
fn approximately(float: f64) -> Calculated {
    let number = format!("{float:.11e}").parse().ok().and_then(Number::from_float);
    number.map(ExprValue::Number).ok_or_else(|| Error::warning(Code::Unresolved, "this gives no real number"))
}
