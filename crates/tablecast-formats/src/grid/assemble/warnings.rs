//! Warnings that can only be given once all of a table's rows are known.

use tablecast::internal::quote;

use super::draft::Draft;
use crate::grid::cells::is_blank;

const FORMULA_ERRORS: [&str; 7] = ["#REF!", "#N/A", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#ERROR!"];

impl Draft {
    /// Warns of dice that had to be guessed, of a table whose rows are all empty, and of failed spreadsheet formulas.
    pub fn add_final_warnings(&mut self) {
        if let Some(message) = self.guessed_dice_message() {
            self.add_guess(message, "put its dice in the header above its ranges, or in its title", self.span);
        }
        if !self.entries.is_empty() && self.entries.iter().all(|it| it.inner.is_none() && is_blank(&it.cells)) {
            self.add_guess("every row of this table is empty, so it gives nothing", "fill in its results", self.span);
        }
        let mut cells = self.entries.iter().flat_map(|entry| &entry.cells);
        if let Some(cell) = cells.find(|cell| FORMULA_ERRORS.contains(&cell.text.as_str())) {
            let message = format!("{} is read as text, but is probably a formula that failed", quote(&cell.text));
            self.add_guess(message, "mend the formula, and save the sheet again", cell.span);
        }
    }

    /// Returns a warning if the table names no dice, and its keys suggest that one flat die is wrong for it.
    fn guessed_dice_message(&self) -> Option<String> {
        const BELL_CURVES: [(&str, i64, i64); 5] =
            [("2d4", 2, 8), ("2d6", 2, 12), ("2d8", 2, 16), ("2d10", 2, 20), ("3d6", 3, 18)];
        let coverage = self.dice.is_none().then(|| self.coverage())?;
        match BELL_CURVES.iter().find(|&&(_, low, high)| (low, high) == (coverage.low, coverage.high)) {
            Some((dice, low, high)) => Some(format!(
                "this table names no dice, so every roll from {low} to {high} is as likely; `{dice}` was probably meant"
            )),
            None => {
                coverage.open_below.then(|| "this table has an open end and names no dice, so they are a guess".into())
            }
        }
    }
}
