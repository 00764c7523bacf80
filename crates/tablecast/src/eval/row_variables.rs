//! Reading a row that `{row:...}` has stored in a variable.

use std::borrow::Cow;
use std::sync::Arc;

use super::draw::Drawn;
use super::scope::{Found, LookupCost};
use super::unresolved;
use super::variables::Variable;
use crate::diagnostic::{Diagnose, Error, quote};
use crate::limits::BYTES_PER_STEP;
use crate::program::{Cell, Column, Program};
use crate::spelling::comparing_cost;
use crate::value::{ExprValue, RowValue};

/// Converts the row to a value.
pub fn row_value(variable: &Variable, drawn: Drawn, program: &Program, cost: &LookupCost) -> ExprValue {
    let (columns, row) = (&program.subtables[drawn.subtable].columns, &program.content(drawn.subtable).rows[drawn.row]);
    let cell = |at: usize| {
        let found = row_column(variable, &columns[at], program, cost).ok().flatten();
        (Arc::clone(&columns[at]), found.map_or(ExprValue::EMPTY, |found| found.into_value(cost)))
    };
    cost.add(BYTES_PER_STEP * columns.len() / 4 + variable.piece(0).len() + variable.piece(1).len());
    let texts = [variable.piece(0), variable.piece(1), row.id().unwrap_or_default()].map(Into::into);
    let cells = (0..columns.len()).map(cell).collect();
    ExprValue::Row(Arc::new(RowValue::new(texts, drawn.row as i64 + 1, drawn.roll, cells)))
}

/// Returns one of the row's columns.
pub fn row_column<'s>(
    variable: &'s Variable,
    name: &str,
    program: &'s Program,
    cost: &LookupCost,
) -> Result<Option<Found<'s>>, Error> {
    let Some(drawn) = variable.row else { return Ok(None) };
    let (columns, row) = (&program.subtables[drawn.subtable].columns, &program.content(drawn.subtable).rows[drawn.row]);
    let number = |number: i64| Found::Value(Cow::Owned(number.into()));
    Ok(match (columns.find(name), Column::own(name)) {
        (Some(column), _) => row.fields().binary_search_by_key(&column, |field| field.column).ok().map(|at| match &row
            .fields()[at]
            .cell
        {
            Cell::Label => Found::Text(variable.piece(0)),
            Cell::Text(_) => Found::Text(variable.piece(2 + at)),
            Cell::Data(value) => Found::Value(Cow::Borrowed(value)),
        }),
        (None, Some(own)) => Some(Found::Text(variable.piece(usize::from(own == Column::Description)))),
        (None, None) if name == "roll" => Some(number(drawn.roll.unwrap_or(drawn.row as i64 + 1))),
        (None, None) if name == "id" => Some(Found::Text(row.id().unwrap_or_default())),
        (None, None) if name == "row" => Some(number(drawn.row as i64 + 1)),
        (None, None) => {
            cost.add(columns.len().min(16) * comparing_cost(name));
            let warning =
                unresolved(format!("{} has no column {}", quote(&program.table_of(drawn.subtable).key), quote(name)));
            return Err(warning.suggesting(name, columns.iter().take(16)));
        }
    })
}
