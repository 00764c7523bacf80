//! The public report of the odds of rows, and its JSON.

use std::sync::Arc;

use serde::Serialize;

use super::{Frequency, RowId};
use crate::diagnostic::Diagnostic;
use crate::odds::report::warnings_json;
use crate::odds::sample::margin;
use crate::program::{Program, Row};

/// How often each row comes up in a result; see [`Roller::row_odds`](crate::Roller::row_odds).
#[derive(Clone, Debug)]
pub struct RowOdds {
    rows: Vec<RowChance>,
    samples: Option<u64>,
    warnings: Vec<Diagnostic>,
}

/// One row of a [`RowOdds`].
#[derive(Clone, Debug)]
pub struct RowChance {
    key: Arc<str>,
    table: Arc<str>,
    label: String,
    row: usize,
    seen: f64,
    expected: f64,
}

impl RowOdds {
    pub(super) fn new(
        program: &Program,
        mut rows: Vec<(RowId, Frequency)>,
        samples: Option<u64>,
        warnings: Vec<Diagnostic>,
    ) -> RowOdds {
        // The user's rows come first, then the built-in ones, then those drawn through controllers.
        rows.sort_unstable_by_key(|&((subtable, row), _)| {
            (program.table_of(subtable).controller_list.is_some(), program.subtables.listed_position(subtable), row)
        });
        let row = |((subtable, row), Frequency { seen, expected }): (RowId, Frequency)| RowChance {
            key: Arc::clone(&program.table_of(subtable).key),
            table: Arc::clone(&program.subtables[subtable].name),
            label: label(&program.content(subtable).rows[row]),
            row: row + 1,
            seen: tidy(seen.min(1.0)),
            expected: tidy(expected),
        };
        RowOdds { rows: rows.into_iter().map(row).collect(), samples, warnings }
    }

    /// Whether the numbers were calculated, to nine decimal places. If not, they are estimated from a sample.
    pub fn is_exact(&self) -> bool {
        self.samples.is_none()
    }

    /// The rows that can come up, in the order in which they are written. A sample lists only the
    /// rows that came up in it.
    pub fn rows(&self) -> &[RowChance] {
        &self.rows
    }

    /// How many results were rolled, if they were sampled.
    pub fn samples(&self) -> Option<u64> {
        self.samples
    }

    /// For a sample, the margin of error of [`seen`](RowChance::seen), at 95% confidence.
    pub fn margin(&self) -> Option<f64> {
        self.samples.map(margin)
    }

    /// The warnings that some results would give, the errors of the rolls that fail, and any infinite average.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// One JSON object: `exact`, `margin`, `samples`, `warnings` and `rows`, each with `key`, `table`,
    /// `label`, `row`, `seen` and `expected`, which is `null` where it is infinite.
    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Json<'a> {
            exact: bool,
            margin: Option<f64>,
            samples: Option<u64>,
            rows: Vec<JsonRow<'a>>,
            warnings: Vec<serde_json::Value>,
        }
        #[derive(Serialize)]
        struct JsonRow<'a> {
            key: &'a str,
            table: &'a str,
            label: &'a str,
            row: usize,
            seen: f64,
            expected: f64,
        }
        let rows = self.rows.iter().map(|RowChance { key, table, label, row, seen, expected }| JsonRow {
            key,
            table,
            label,
            row: *row,
            seen: *seen,
            expected: *expected,
        });
        crate::json::to_string(&Json {
            exact: self.is_exact(),
            margin: self.margin(),
            samples: self.samples,
            rows: rows.collect(),
            warnings: warnings_json(&self.warnings),
        })
    }
}

/// Returns a row's label, or its first column if it has no label.
fn label(row: &Row) -> String {
    match row.fields().first().filter(|_| row.label.is_empty()) {
        Some(field) => row.written(&field.cell).to_string(),
        None => row.label.as_written(),
    }
}

/// Rounds off the last digits of a float, which are noise: 0.4 and not 0.4000000000000002.
fn tidy(number: f64) -> f64 {
    let scale = 10f64.powi(13 - number.log10().floor().clamp(-300.0, 300.0) as i32);
    if (1.0..=1e22).contains(&scale) { (number * scale).round() / scale } else { number }
}

impl RowChance {
    /// The key of its table.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The name of its subtable.
    pub fn table(&self) -> &str {
        &self.table
    }

    /// Its label with any directives as typed, or else its first column.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// Its written position, from 1.
    pub fn row(&self) -> usize {
        self.row
    }

    /// The chance that it comes up at least once in a result.
    pub fn seen(&self) -> f64 {
        self.seen
    }

    /// How often it comes up in a result, on average. Recursion can make that infinite.
    pub fn expected(&self) -> f64 {
        self.expected
    }
}
