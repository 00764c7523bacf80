//! Functions on lists.

use std::collections::HashMap;

use smol_str::{SmolStr, format_smolstr};

use super::{Calculated, items, not_a};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::value::ExprValue;

/// A separator is repeated for each item, so a long one could fill the memory before any limit is checked.
const MAX_SEPARATOR_BYTES: usize = 200;

pub fn count(arguments: &[ExprValue]) -> Calculated {
    Ok((items(&arguments[0])?.len() as i64).into())
}

/// Numbers come first, by value, and then texts, ignoring letter case. Rows and records can be sorted by a column.
pub fn sort(arguments: &[ExprValue]) -> Calculated {
    let column = arguments.get(1).map(ExprValue::to_text);
    let keyed = |item: &ExprValue| {
        let key = match (&column, item) {
            (None, _) => Some(item.clone()),
            (Some(column), ExprValue::Row(row)) => row.get(column),
            (Some(column), ExprValue::Record(it)) => it.position(column).map(|at| it.fields[at].value.clone()),
            (Some(_), _) => return Err(not_a("a row or a record", item)),
        };
        let no_column = || format!("an item has no column {}", quote(column.as_deref().unwrap_or_default()));
        let key = key.ok_or_else(|| Error::warning(Code::Unresolved, no_column()))?;
        Ok((key.as_number().ok_or_else(|| key.folded_key()), item.clone()))
    };
    let mut sorted = items(&arguments[0])?.iter().map(keyed).collect::<Result<Vec<_>, _>>()?;
    sorted.sort_by(|(one, _), (other, _)| one.cmp(other));
    Ok(ExprValue::List(sorted.into_iter().map(|(_, item)| item).collect()))
}

pub fn unique(arguments: &[ExprValue]) -> Calculated {
    Ok(ExprValue::List(counted(items(&arguments[0])?).into_iter().map(|(item, _)| item.clone()).collect()))
}

pub fn tally(arguments: &[ExprValue]) -> Calculated {
    let line = |(item, count): (&ExprValue, usize)| match count {
        1 => item.clone(),
        _ => ExprValue::Text(format_smolstr!("{count} × {item}")),
    };
    let counts = counted(items(&arguments[0])?).into_iter().filter(|(item, _)| !item.is_blank());
    Ok(ExprValue::List(counts.map(line).collect()))
}

/// Returns the first of each set of items that print alike, with their number, in the order first seen.
fn counted(items: &[ExprValue]) -> Vec<(&ExprValue, usize)> {
    let (mut counts, mut positions) = (Vec::new(), HashMap::<SmolStr, usize>::new());
    for item in items {
        let position = *positions.entry(item.to_text()).or_insert(counts.len());
        counts.extend((position == counts.len()).then_some((item, 0)));
        counts[position].1 += 1;
    }
    counts
}

pub fn join(arguments: &[ExprValue]) -> Calculated {
    let separator = arguments.get(1).map_or(", ".into(), ExprValue::to_text);
    if separator.len() > MAX_SEPARATOR_BYTES {
        return Err(Error::warning(Code::Unresolved, format!("a separator has at most {MAX_SEPARATOR_BYTES} bytes")));
    }
    Ok(joined(items(&arguments[0])?, &separator, &separator))
}

pub fn list(arguments: &[ExprValue]) -> Calculated {
    let last = arguments.get(1).map_or(" and ".into(), |word| format_smolstr!(" {} ", word.to_text().trim()));
    Ok(joined(items(&arguments[0])?, ", ", &last))
}

/// Empty items are left out, as `{join:…}` leaves them out.
fn joined(items: &[ExprValue], separator: &str, before_last: &str) -> ExprValue {
    let mut texts = items.iter().map(ExprValue::to_text).filter(|text| !text.is_empty()).peekable();
    let mut out = texts.next().unwrap_or_default().to_string();
    while let Some(text) = texts.next() {
        out.extend([if texts.peek().is_some() { separator } else { before_last }, &text]);
    }
    ExprValue::Text(out.into())
}
