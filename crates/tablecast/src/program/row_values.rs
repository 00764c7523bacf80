//! The values of rows that are the same each time they are drawn, so that `rolls(…)` builds each only once.

use std::sync::{Arc, OnceLock};

use super::{Content, Row};
use crate::value::RowValue;

/// A table with more cells keeps no values, which bounds the memory that rolling it can come to hold.
const MAX_CELLS: usize = 10_000;

#[derive(Default)]
pub struct RowValues(OnceLock<Box<[OnceLock<KnownValue>]>>);

pub struct KnownValue {
    /// It has the roll of the first draw.
    pub value: Arc<RowValue>,
    /// The steps that building it took. Each use costs the same, so keeping it cannot change a result.
    pub steps: u64,
}

impl Content {
    #[inline]
    pub fn known_value(&self, row: usize) -> Option<&KnownValue> {
        self.row_values.0.get()?[row].get()
    }

    /// Keeps a row's value, unless it may be different next time.
    pub fn remember_value(&self, row: usize, value: &Arc<RowValue>, steps: u64) {
        if self.rows.len().saturating_mul(1 + value.cells.len()) <= MAX_CELLS && self.rows[row].is_constant() {
            let values = self.row_values.0.get_or_init(|| self.rows.iter().map(|_| OnceLock::new()).collect());
            values[row].get_or_init(|| KnownValue { value: Arc::clone(value), steps });
        }
    }
}

impl Row {
    /// Whether it has no directives, event or follow-up subtables.
    fn is_constant(&self) -> bool {
        self.texts().all(|text| text.as_plain().is_some())
            && self.details.as_ref().is_none_or(|details| details.event.is_none() && details.next.is_empty())
    }
}
