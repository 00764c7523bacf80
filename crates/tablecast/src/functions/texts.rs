//! Functions on the characters of a text. Positions count from 1.

use super::{Calculated, number, whole_number};
use crate::diagnostic::{Code, Error};
use crate::value::ExprValue;

/// A part takes far more memory as a value than as text, so a long text could fill it before any limit is checked.
const MAX_PARTS: usize = 500_000;

pub fn length(arguments: &[ExprValue]) -> Calculated {
    Ok((arguments[0].to_text().chars().count() as i64).into())
}

pub fn trim(arguments: &[ExprValue]) -> Calculated {
    Ok(arguments[0].to_text().trim().into())
}

pub fn trim_start(arguments: &[ExprValue]) -> Calculated {
    Ok(arguments[0].to_text().trim_start().into())
}

pub fn trim_end(arguments: &[ExprValue]) -> Calculated {
    Ok(arguments[0].to_text().trim_end().into())
}

pub fn substring(arguments: &[ExprValue]) -> Calculated {
    let at_least_zero = |number: i64| usize::try_from(number.max(0)).unwrap_or(usize::MAX);
    let skipped = at_least_zero(whole_number(&arguments[1])?.saturating_sub(1));
    let count = at_least_zero(arguments.get(2).map_or(Ok(i64::MAX), whole_number)?);
    Ok(ExprValue::Text(arguments[0].to_text().chars().skip(skipped).take(count).collect()))
}

/// Returns where a part first starts in a text, or 0 if it is not there.
pub fn position(arguments: &[ExprValue]) -> Calculated {
    let (text, part) = (arguments[0].to_text(), arguments[1].to_text());
    let start = text.find(&*part).filter(|_| !part.is_empty());
    Ok(start.map_or(0, |start| text[..start].chars().count() as i64 + 1).into())
}

pub fn reverse(arguments: &[ExprValue]) -> Calculated {
    Ok(match &arguments[0] {
        ExprValue::List(items) => ExprValue::List(items.iter().rev().cloned().collect()),
        text => ExprValue::Text(text.to_text().chars().rev().collect()),
    })
}

/// An empty separator splits a text into its characters.
pub fn split(arguments: &[ExprValue]) -> Calculated {
    let (text, separator) = (arguments[0].to_text(), arguments[1].to_text());
    let parts = text.split(&*separator).filter(|part| !(separator.is_empty() && part.is_empty()));
    if parts.clone().nth(MAX_PARTS).is_some() {
        return Err(Error::new(Code::Limit, format!("this text has more parts than the limit of {MAX_PARTS}")));
    }
    Ok(ExprValue::List(parts.map(ExprValue::from).collect()))
}

/// Adds two numbers, and joins any other two values as text.
pub fn plus(arguments: &[ExprValue]) -> Calculated {
    Ok(match (number(&arguments[0]), number(&arguments[1])) {
        (Ok(first), Ok(second)) => ExprValue::Number(first.plus(&second)?),
        _ => ExprValue::Text(smol_str::format_smolstr!("{}{}", arguments[0], arguments[1])),
    })
}
