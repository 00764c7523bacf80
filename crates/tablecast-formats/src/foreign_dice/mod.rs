//! Translates the dice of Foundry VTT and of Obsidian's Dice Roller plugin into our own, with the same odds, or says why
//! that cannot be done.
//!
//! `parser` reads the arithmetic that both tools share. `foundry` and `obsidian` read each tool's dice and rules into a
//! `pool`, and `formula` builds our notation.

mod formula;
pub mod foundry;
pub mod obsidian;
mod parser;
mod pool;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use formula::reader_work;
use tablecast::internal::model::Table;
use tablecast::internal::{Diagnose, Source, Span, quote};
use tablecast::{Code, Diagnostic};

/// Why a formula has no equal in our dice. It completes the sentence "This cannot be rolled: …".
#[derive(Debug, PartialEq, Eq)]
pub struct Unrollable(String);

impl<T: Into<String>> From<T> for Unrollable {
    fn from(reason: T) -> Unrollable {
        Unrollable(reason.into())
    }
}

impl Unrollable {
    /// The warning for a roll inside a row's text.
    pub fn warning(&self, written: &str) -> Diagnostic {
        Diagnostic::warning(Code::Skipped, format!("{} is shown and not rolled: {}", quote(written), self.0))
    }

    /// The error for a table's own formula.
    pub fn error(&self, written: &str) -> Diagnostic {
        Diagnostic::error(Code::BadDice, format!("{} cannot be rolled: {}", quote(written), self.0))
    }
}

/// Adds the first few warnings about a table's rolls to its file's problems, so that whoever rolls the table sees them.
pub fn report(
    warnings: Vec<(Diagnostic, Span)>,
    table: &mut Table,
    source: &Arc<Source>,
    problems: &mut Vec<Diagnostic>,
) {
    const MAX_WARNINGS: usize = 20;
    for (warning, span) in warnings.into_iter().take(MAX_WARNINGS) {
        table.warning_spans.push(span);
        if table.standing.is_loose() { &mut table.problems } else { &mut *problems }.push(warning.at(source, span));
    }
}
