//! What can be said of a table only when all its rows are there.

use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::{Draft, Spread, is_blank};

const FORMULA_ERRORS: [&str; 7] = ["#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#ERROR!"];

impl Draft {
    pub fn note_doubts(&mut self) {
        if let Some(message) = self.doubt_about_dice() {
            let warning = Diagnostic::warning(Code::Guessed, message);
            self.note(warning.with_help("put its dice in the header above its ranges, or in its title"), self.span);
        }
        if !self.entries.is_empty() && self.entries.iter().all(|it| it.inner.is_none() && is_blank(&it.cells)) {
            self.guess("every row of this table is empty, so it gives nothing", "fill in its results", self.span);
        }
        let mut cells = self.entries.iter().flat_map(|entry| &entry.cells);
        if let Some(cell) = cells.find(|cell| FORMULA_ERRORS.contains(&cell.text.as_str())) {
            let message = format!("{} is read as text, but is probably a formula that failed", quote(&cell.text));
            self.guess(message, "mend the formula, and save the sheet again", cell.span);
        }
    }

    fn doubt_about_dice(&self) -> Option<String> {
        const BELL_CURVES: [(&str, i64, i64); 5] =
            [("2d4", 2, 8), ("2d6", 2, 12), ("2d8", 2, 16), ("2d10", 2, 20), ("3d6", 3, 18)];
        let spread = self.dice.is_none().then(|| Spread::of_ranges(self.ranges().collect()))?;
        match BELL_CURVES.iter().find(|&&(_, low, high)| (low, high) == (spread.low, spread.high)) {
            Some((dice, low, high)) => Some(format!(
                "this table names no dice, so every roll from {low} to {high} is as likely; `{dice}` was probably meant"
            )),
            None => {
                spread.open_below.then(|| "this table has an open end and names no dice, so they are a guess".into())
            }
        }
    }
}
