//! A sheet's cells as the xlsx and ods readers find them, and the size limit that they are charged to.

use std::collections::BTreeMap;

use tablecast::internal::Limit;
use tablecast::{Error, Limits};

use crate::grid::Collector;
use crate::text_cost::text_cost;

/// The most rows and columns that a sheet can have in Excel and LibreOffice.
pub const MAX_ROWS: u32 = 1 << 20;
pub const MAX_COLUMNS: u32 = 1 << 14;

/// A row and a column, counted from 0.
pub type Position = (u32, u32);

#[derive(Default)]
pub struct Sheet {
    pub name: String,
    /// The cells that are not empty.
    pub cells: BTreeMap<Position, SheetCell>,
}

#[derive(Clone, Default)]
pub struct SheetCell {
    pub shown: String,
    /// The value of a number or a date, if the cell shows something else.
    pub exact: Option<Box<str>>,
    pub fault: Option<Fault>,
    /// Whether this is a lower row of a merged cell, which repeats its text.
    pub is_continued: bool,
    /// How many columns to its right are merged with it.
    pub merged_columns: u16,
}

/// What is wrong with a formula.
#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    /// The program that wrote the file did not calculate it.
    NoValue,
    /// Its value is an error, such as `#REF!`.
    ErrorValue,
}

impl SheetCell {
    pub fn text(shown: String) -> SheetCell {
        SheetCell { shown, ..SheetCell::default() }
    }

    pub fn number(shown: String, exact: String) -> SheetCell {
        SheetCell { exact: (exact != shown).then(|| exact.into()), ..SheetCell::text(shown) }
    }

    /// A formula with no saved value. It has a text so that its row and its column are not taken for empty.
    pub fn uncalculated() -> SheetCell {
        SheetCell { fault: Some(Fault::NoValue), ..SheetCell::text("?".to_owned()) }
    }

    pub fn is_empty(&self) -> bool {
        self.shown.trim().is_empty() && self.exact.is_none()
    }
}

impl Sheet {
    /// Merges the cells between two corners. The text is repeated in the rows below, but whether to repeat it to the
    /// right is decided when the grid is made.
    pub fn merge(&mut self, (row, column): Position, last: Position, budget: &mut SizeBudget) -> Result<(), Error> {
        let Some(first) = self.cells.get_mut(&(row, column)) else { return Ok(()) };
        first.merged_columns = last.1.saturating_sub(column).min(MAX_COLUMNS) as u16;
        budget.spend_on_cells(first, last.0.saturating_sub(row) as usize)?;
        if last.0 > row {
            let copy = SheetCell { is_continued: true, ..first.clone() };
            self.cells.extend((row..last.0).map(|above| ((above + 1, column), copy.clone())));
        }
        Ok(())
    }
}

/// How much of the file size limit is left. Whatever is unpacked or copied is charged to it first.
pub struct SizeBudget {
    left: usize,
    limits: Limits,
}

impl SizeBudget {
    pub fn new(limits: &Limits) -> SizeBudget {
        SizeBudget { left: limits.file_size, limits: *limits }
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.left = self.left.checked_sub(bytes).ok_or_else(|| Limit::FileSize.exceeded(&self.limits))?;
        Ok(())
    }

    /// Charges for this many copies of a cell. Call it before making them.
    pub fn spend_on_cells(&mut self, cell: &SheetCell, copies: usize) -> Result<(), Error> {
        // A single cell costs less, because its XML has been charged already. Repeated cells have no XML of their own.
        let size = if copies > 1 { 32 } else { 4 } * Collector::CELL_SIZE;
        let exact = cell.exact.as_ref().map_or(0, |exact| exact.len());
        self.spend(copies.saturating_mul(text_cost(&cell.shown) + exact + size))
    }
}
