//! A row as a value in an expression.

use std::sync::Arc;

use smol_str::SmolStr;

use super::ExprValue;
use crate::spelling::position;

/// A row that was drawn, with its directives expanded. It does not refer to its table, so it can be saved.
#[derive(Clone, Debug)]
pub struct RowValue {
    pub label: SmolStr,
    pub description: SmolStr,
    pub id: SmolStr,
    /// Its position in its subtable, from 1.
    pub number: i64,
    pub roll: Option<i64>,
    /// Every column of its subtable. A cell that the row lacks is empty text.
    pub cells: Cells,
    /// The [size](ExprValue::size) of its texts and cells, which is needed each time that it is used.
    pub(super) size: usize,
}

type Cells = Arc<[(Arc<str>, ExprValue)]>;

impl RowValue {
    /// The columns that every row has.
    pub const OWN_COLUMNS: [&str; 6] = ["label", "response", "description", "id", "roll", "row"];

    pub fn new([label, description, id]: [SmolStr; 3], number: i64, roll: Option<i64>, cells: Cells) -> RowValue {
        let size = label.len() + description.len() + id.len() + cells.iter().map(|(_, it)| it.size()).sum::<usize>();
        RowValue { label, description, id, number, roll, cells, size }
    }

    /// Returns a copy that came up on another roll.
    pub fn with_roll(&self, roll: Option<i64>) -> RowValue {
        RowValue { roll, ..self.clone() }
    }

    /// Returns the cell in one of its table's columns.
    #[inline]
    pub fn cell(&self, column: &str) -> Option<&ExprValue> {
        position(column, self.cells.iter().map(|(name, _)| &**name)).map(|at| &self.cells[at].1)
    }

    /// Like [`cell`](RowValue::cell), and it also knows the columns that every row has.
    pub fn get(&self, column: &str) -> Option<ExprValue> {
        if let Some(cell) = self.cell(column) {
            return Some(cell.clone());
        }
        Some(match RowValue::OWN_COLUMNS[position(column, RowValue::OWN_COLUMNS.into_iter())?] {
            "description" => ExprValue::Text(self.description.clone()),
            "id" => ExprValue::Text(self.id.clone()),
            "roll" => self.roll.unwrap_or(self.number).into(),
            "row" => self.number.into(),
            _ => ExprValue::Text(self.label.clone()),
        })
    }
}
