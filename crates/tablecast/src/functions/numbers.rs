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
