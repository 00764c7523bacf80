//! Turns a sheet into a grid of what its cells show. Under a header of weights or of dice, a number's exact value
//! counts instead: a weight shown as `0.3` may be 0.25.

use std::collections::BTreeSet;

use tablecast::Error;
use tablecast::internal::Span;

use super::formulas::BadFormula;
use super::sheet::{Sheet, SheetCell, SizeBudget};
use crate::grid::{Cell, Collector, Heading, Line, decide_chances, is_chance_header, is_weight_header, parse_key};

/// What a column holds, going by the nearest words above.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    /// The column has had no cell since the last blank row or header of dice.
    Nothing,
    Rolls,
    Weights,
    Results,
}

impl Holds {
    /// Returns what the column holds below a cell with this text.
    fn below(self, text: &str) -> Holds {
        let has_letters = text.contains(|c: char| c.is_alphabetic() || c == '%');
        let is_value = !has_letters || (text.starts_with(|c: char| c.is_ascii_digit()) && parse_key(text).is_some());
        if is_value && text != "%" {
            return if self == Holds::Nothing { Holds::Results } else { self };
        }
        match Heading::read(text) {
            _ if is_weight_header(text) || is_chance_header(text) => Holds::Weights,
            heading if heading.is_bare_dice() || heading == Heading::Roll => Holds::Rolls,
            _ => Holds::Results,
        }
    }
}

/// Appends a sheet to `text`, with a line for each row and tabs between the cells, and returns its grid. A workbook
/// has no source text of its own, so diagnostics quote this one. Columns that are empty throughout are left out.
pub fn to_grid(
    sheet: Sheet,
    text: &mut String,
    bad_formulas: &mut Vec<BadFormula>,
    budget: &mut SizeBudget,
) -> Result<Vec<Line>, Error> {
    let used: Vec<u32> = sheet.cells.keys().map(|&(_, column)| column).collect::<BTreeSet<_>>().into_iter().collect();
    let mut grid = Grid {
        text,
        lines: vec![Line::new()],
        holds: Vec::new(),
        shown_weights: Vec::new(),
        row: 0,
        is_rolled_row: false,
    };
    let mut covered_until = None;
    for (position @ (row, column), cell) in sheet.cells {
        // A merged cell hides whatever the cells under it hold.
        if Some(position) <= covered_until {
            continue;
        }
        let last_column = column + u32::from(cell.merged_columns);
        covered_until = Some((row, last_column));
        grid.move_to_row(row, budget)?;
        let index = used.partition_point(|&other| other < column);
        let is_shared = grid.can_share_result_at(index);
        let span = grid.push(index, &cell, budget)?;
        bad_formulas.extend(cell.fault.map(|fault| BadFormula { fault, position, span }));
        for index in (index + 1..used.partition_point(|&other| other <= last_column)).take_while(|_| is_shared) {
            budget.spend(1)?;
            if grid.holds(index) == Holds::Results {
                budget.spend_on_cells(&cell, 1)?;
                let span = grid.push(index, &cell, budget)?;
                bad_formulas.extend(cell.fault.map(|fault| BadFormula { fault, position, span }));
            }
        }
    }
    Ok(grid.finish())
}

struct Grid<'t> {
    text: &'t mut String,
    lines: Vec<Line>,
    holds: Vec<Holds>,
    /// The line, column and shown text of each weight whose exact value is in `lines`.
    shown_weights: Vec<(usize, usize, String)>,
    /// The row of the sheet that the last line is.
    row: u32,
    /// Whether the last line has a roll.
    is_rolled_row: bool,
}

impl Grid<'_> {
    fn holds(&self, column: usize) -> Holds {
        self.holds.get(column).copied().unwrap_or(Holds::Nothing)
    }

    fn move_to_row(&mut self, row: u32, budget: &mut SizeBudget) -> Result<(), Error> {
        budget.spend((row - self.row) as usize)?;
        self.text.extend((self.row..row).map(|_| '\n'));
        self.lines.extend((self.row..row).take(2).map(|_| Line::new()));
        if row > self.row + 1 {
            self.holds.iter_mut().filter(|holds| **holds == Holds::Results).for_each(|holds| *holds = Holds::Nothing);
        }
        self.is_rolled_row &= row == self.row;
        self.row = row;
        Ok(())
    }

    /// Whether a cell that is merged across from this column is a result for each column under it. A title, a header
    /// or a footnote is not: it is the first cell of its row, or its columns have no results above it.
    fn can_share_result_at(&self, column: usize) -> bool {
        self.holds(column) == Holds::Results && self.lines.last().is_some_and(|line| !line.is_empty())
    }

    /// Adds a cell to the last line, and returns its place in the text.
    fn push(&mut self, column: usize, cell: &SheetCell, budget: &mut SizeBudget) -> Result<Span, Error> {
        let (holds, line_index) = (self.holds(column), self.lines.len() - 1);
        let value = match (holds, cell.exact.as_deref()) {
            (Holds::Rolls, Some(exact)) if hides_a_roll(&cell.shown, exact) => exact,
            (Holds::Weights, Some(exact)) => {
                self.shown_weights.push((line_index, column, cell.shown.clone()));
                exact
            }
            _ => &cell.shown,
        };
        let line = &mut self.lines[line_index];
        budget.spend((column - line.len()) * Collector::CELL_SIZE)?;
        self.text.extend((line.len().max(1)..=column).map(|_| '\t'));
        let span = Span::new(self.text.len(), self.text.len() + value.len());
        self.text.push_str(&value.replace(['\n', '\r', '\t'], " "));
        line.resize(column, Cell::default());
        line.push(Cell { is_continued: cell.is_continued, ..Cell::new(value, span) });
        // A result beside its roll is no header, even if it is `1d6`.
        let is_result = holds == Holds::Results && self.is_rolled_row;
        let below = holds.below(if cell.exact.is_some() || is_result { "" } else { value.trim() });
        self.is_rolled_row |= holds == Holds::Rolls && parse_key(value).is_some();
        // Dice at the start of a row begin another table, which has other columns.
        if below == Holds::Rolls && column == 0 && Heading::read(value).is_rolled() {
            self.holds.clear();
        }
        self.holds.resize(self.holds.len().max(column + 1), Holds::Nothing);
        self.holds[column] = below;
        Ok(span)
    }

    fn finish(mut self) -> Vec<Line> {
        self.text.push('\n');
        // Beside a column of rolls, a weight is only how heavy a thing is.
        if !self.shown_weights.is_empty() && !decide_chances(&self.lines) {
            for (line, column, shown) in self.shown_weights {
                self.lines[line][column].text = shown.into();
            }
        }
        self.lines
    }
}

/// Whether a format hides the roll that a cell stands for, as in `1,000`, or in a range that was turned into a date.
/// Google Sheets shows such a date as it was typed, `1-5`, which needs no repair.
fn hides_a_roll(shown: &str, exact: &str) -> bool {
    let is_date = exact.matches('-').count() == 2;
    let is_grouped = shown.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ".,".contains(c));
    if is_date {
        !shown.contains('-') || parse_key(shown).is_none()
    } else {
        is_grouped && shown.parse::<u32>().is_err()
    }
}
