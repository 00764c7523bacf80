//! A list's current position among its rows, and how each mode draws the next row.
//!
//! A *pass* is one trip through a deck or a shuffled list. When a pass has no rows left, the list is refilled.

mod among;
mod saving;

use std::sync::Arc;

pub use among::{Candidate, Pick};

use super::Signature;
use super::saved_cursor::SavedRow;
use crate::diagnostic::Error;
use crate::model::Mode;
use crate::random::{Urn, UrnChooser};

/// The facts about a list's rows that a [`Cursor`] needs. All cursors over the same rows share them.
#[derive(Debug)]
pub struct ListRows {
    /// How saved state recognises each row. It is empty for a list in a text that is in no table, which is never edited.
    pub signatures: Box<[Signature]>,
    /// Each row's weight at the start of a pass.
    pub full: Urn,
    /// Whether a weight is a number of copies of the row. Otherwise it is a probability, and each row is dealt once in
    /// a pass.
    pub has_copies: bool,
    /// Whether the rows have conditions, or columns for a filter to test, so that a pass can end with rows left in it.
    pub may_end_early: bool,
}

impl ListRows {
    /// Creates `count` rows of weight 1, for an inline list.
    pub fn even(count: usize, signatures: Box<[Signature]>) -> ListRows {
        ListRows { signatures, full: Urn::new(vec![1; count]), has_copies: true, may_end_early: false }
    }

    pub fn len(&self) -> usize {
        self.full.weights().len()
    }
}

/// A list's position among the rows of a loaded table.
#[derive(Clone, Debug)]
pub struct Cursor {
    rows: Arc<ListRows>,
    mode: Mode,
    /// The row that was drawn last.
    last: Option<usize>,
    /// The index at which an ordered list continues.
    next: usize,
    /// The rows that remain in the current pass. Only `deck` and `shuffled` have passes, and `once`, which has one.
    remaining: Option<Urn>,
    /// Whether the first pass is over. A `shuffled` list deals its first pass in written order.
    reshuffled: bool,
    /// The dealt rows that had been taken out of the table when this cursor was created. They are remembered until the
    /// pass ends, so that a card that is put back is still dealt.
    missing: Vec<SavedRow>,
    /// How many passes have started since this cursor was created.
    refills: u64,
    /// In the mode `best`, the time at which each row was last drawn, or 0 if it never was.
    heard: Vec<u64>,
    /// The latest of those times.
    clock: u64,
}

/// What is needed to undo one draw: the cursor's earlier fields, and how the draw changed the pass.
#[derive(Clone, Debug)]
pub struct DrawUndo {
    last: Option<usize>,
    next: usize,
    reshuffled: bool,
    /// Whether the draw started a new pass.
    pub refilled: bool,
    /// The row that was dealt, and the weight that it had before. In the mode `best`, that is the time it had.
    pub dealt: Option<(usize, u128)>,
    /// What was left of a pass that ended early.
    left_over: Option<Box<Urn>>,
    /// The rows that started a new pass for a filter, with the weights that they had before.
    pub put_back: Vec<(usize, u128)>,
}

impl Cursor {
    /// Returns how many draws remain in the current pass, and how many a full pass has. It is `None` in the modes that
    /// have no passes.
    pub fn cards(&self) -> Option<(u128, u128)> {
        let count = |urn: &Urn| match self.rows.has_copies {
            true => urn.total(),
            false => urn.weights().iter().filter(|&&weight| weight > 0).count() as u128,
        };
        Some((count(self.remaining.as_ref().filter(|_| self.mode != Mode::Once)?), count(&self.rows.full)))
    }

    /// Like [`cards`](Cursor::cards), for each row. A `once` list has these too.
    pub fn cards_by_row(&self) -> Option<Vec<(u128, u128)>> {
        let count = |&weight: &u128| if self.rows.has_copies { weight } else { weight.min(1) };
        let left = self.remaining.as_ref()?.weights().iter().map(count);
        Some(left.zip(self.rows.full.weights().iter().map(count)).collect())
    }

    /// Whether it has started a new pass since it was created.
    pub fn has_refilled(&self) -> bool {
        self.refills > 0
    }

    /// Returns the state that later draws depend on, apart from the rows that remain in the pass. Fields that cannot
    /// affect a draw in this mode are given fixed values, so that equivalent cursors compare equal.
    pub fn state_key(&self) -> (Option<usize>, usize, bool) {
        let is_pass_over = self.remaining.as_ref().is_some_and(|remaining| remaining.total() == 0);
        match self.mode {
            Mode::Deck => (self.last.filter(|_| is_pass_over || self.rows.may_end_early), 0, false),
            Mode::Shuffled if self.reshuffled => (None, 0, true),
            Mode::Random | Mode::NoRepeat => (self.last, 0, false),
            Mode::Best => (None, 0, false),
            _ => (None, self.next, false),
        }
    }

    /// Returns the weights of the rows that remain in the current pass, if that pass is dealt in random order.
    pub fn random_pass(&self) -> Option<&[u128]> {
        self.remaining.as_ref().filter(|_| self.mode == Mode::Deck || self.reshuffled).map(Urn::weights)
    }

    /// Whether the order of its draws affects later ones.
    pub fn remembers_order(&self) -> bool {
        self.mode == Mode::Best
    }

    /// Whether a list in the mode `best` has ever given a row.
    pub fn has_given(&self, row: usize) -> bool {
        self.heard[row] > 0
    }

    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// Starts the undo record for a draw. [`draw`](Cursor::draw) completes it.
    pub fn start_undo(&self) -> DrawUndo {
        DrawUndo {
            last: self.last,
            next: self.next,
            reshuffled: self.reshuffled,
            refilled: false,
            dealt: None,
            left_over: None,
            put_back: Vec::new(),
        }
    }

    /// Undoes the latest draw.
    pub fn undo_draw(&mut self, undo: DrawUndo) {
        (self.last, self.next, self.reshuffled) = (undo.last, undo.next, undo.reshuffled);
        self.refills -= u64::from(undo.refilled);
        match (&mut self.remaining, undo.dealt) {
            (Some(remaining), _) if let Some(left_over) = undo.left_over => *remaining = *left_over,
            (None, Some((row, time))) => (self.heard[row], self.clock) = (time as u64, self.clock - 1),
            (Some(remaining), _) if undo.refilled => remaining.empty(),
            (Some(remaining), Some((row, weight))) => remaining.set(row, weight),
            _ => {}
        }
        if let Some(remaining) = &mut self.remaining {
            undo.put_back.into_iter().for_each(|(row, weight)| remaining.set(row, weight));
        }
    }

    /// Draws the next row, or returns `None` if there is none to draw. `except` lists rows that must not be drawn, in
    /// ascending order.
    pub fn draw(
        &mut self,
        except: &[usize],
        chooser: &mut impl UrnChooser,
        undo: &mut DrawUndo,
    ) -> Result<Option<usize>, Error> {
        let full = &self.rows.full;
        let row = match self.mode {
            Mode::Deck | Mode::Shuffled | Mode::Once => self.deal(except, chooser, undo)?,
            // The mode `best` is always drawn by `draw_among`.
            Mode::Random | Mode::NoRepeat | Mode::Best => pick_avoiding(full, except, self.last, chooser)?,
            Mode::Cyclic => first_row_from(full, self.next).or_else(|| first_row_from(full, 0)),
            Mode::Stopping => first_row_from(full, self.next).or_else(|| Some(full.index_at(full.total() - 1))),
        };
        let row = row.filter(|row| except.binary_search(row).is_err());
        if let Some(row) = row {
            (self.last, self.next) = (Some(row), row + 1);
        }
        Ok(row)
    }

    /// Takes a row out of the current pass, after starting a new pass if this one is empty. A deck avoids starting a
    /// pass with the row that ended the previous one.
    fn deal(
        &mut self,
        except: &[usize],
        chooser: &mut impl UrnChooser,
        undo: &mut DrawUndo,
    ) -> Result<Option<usize>, Error> {
        let Some(remaining) = &mut self.remaining else { return Ok(None) };
        if remaining.total() == 0 {
            if self.mode == Mode::Once || self.rows.full.total_except(except) == 0 {
                return Ok(None);
            }
            remaining.refill(&self.rows.full);
            (self.reshuffled, undo.refilled) = (true, true);
            self.refills += 1;
        }
        let next_in_order = || first_row_from(remaining, self.next).or_else(|| first_row_from(remaining, 0));
        let row = match self.mode {
            Mode::Shuffled if !self.reshuffled => next_in_order(),
            Mode::Once => next_in_order().filter(|row| except.binary_search(row).is_err()),
            mode => {
                pick_avoiding(remaining, except, self.last.filter(|_| undo.refilled && mode == Mode::Deck), chooser)?
            }
        };
        if let Some(row) = row {
            let weight = remaining.weights()[row];
            undo.dealt = Some((row, weight));
            remaining.set(row, if self.rows.has_copies { weight - 1 } else { 0 });
        }
        Ok(row)
    }
}

/// Returns the first row at or after `position` whose weight is not zero.
fn first_row_from(urn: &Urn, position: usize) -> Option<usize> {
    Some(urn.weight_before(position)).filter(|&ticket| ticket < urn.total()).map(|ticket| urn.index_at(ticket))
}

/// Picks a row by weight, never one in `except`. It picks `avoid` only if no other row is possible.
fn pick_avoiding(
    urn: &Urn,
    except: &[usize],
    avoid: Option<usize>,
    chooser: &mut impl UrnChooser,
) -> Result<Option<usize>, Error> {
    let remaining = urn.total_except(except);
    match avoid.filter(|&row| urn.weights()[row] < remaining).map(|row| (row, except.binary_search(&row))) {
        _ if remaining == 0 => Ok(None),
        Some((row, Err(_))) if except.is_empty() => chooser.urn(urn, &[row]).map(Some),
        Some((row, Err(at))) => chooser.urn(urn, &[&except[..at], &[row], &except[at..]].concat()).map(Some),
        _ => chooser.urn(urn, except).map(Some),
    }
}
