//! How each mode draws when only some rows can come up, because of their conditions or a target's filter.

use super::{Cursor, DrawUndo};
use crate::diagnostic::Error;
use crate::model::Mode;

/// A row that can come up now.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub row: usize,
    /// How many tests its condition has.
    pub specificity: u32,
}

/// Picks at random among candidates, each given by its position and its number of copies, and returns a position.
pub type Pick<'p> = dyn FnMut(&[(usize, u128)]) -> Result<usize, Error> + 'p;

impl Cursor {
    /// Draws one of the candidates, which are in written order. Returns `None` if a `once` list has given them all.
    pub fn draw_among(
        &mut self,
        candidates: &[Candidate],
        pick: &mut Pick,
        undo: &mut DrawUndo,
    ) -> Result<Option<usize>, Error> {
        let from_next = candidates.partition_point(|candidate| candidate.row < self.next);
        let chosen = match self.mode {
            _ if candidates.is_empty() => None,
            Mode::Random | Mode::NoRepeat => {
                Some(pick(&without(one_each(0..candidates.len()), self.last, candidates))?)
            }
            Mode::Cyclic => Some(from_next % candidates.len()),
            Mode::Stopping => Some(from_next.min(candidates.len() - 1)),
            Mode::Deck | Mode::Shuffled | Mode::Once => self.deal_among(candidates, from_next, pick, undo)?,
            Mode::Best => Some(self.best_among(candidates, pick, undo)?),
        };
        let Some(row) = chosen.map(|at| candidates[at].row) else { return Ok(None) };
        // A list that stops does not go back when its last row no longer holds.
        self.next = if self.mode == Mode::Stopping { self.next.max(row + 1) } else { row + 1 };
        self.last = Some(row);
        Ok(Some(row))
    }

    /// Deals from what is left of the pass. If none of that is a candidate, a new pass starts.
    fn deal_among(
        &mut self,
        candidates: &[Candidate],
        from_next: usize,
        pick: &mut Pick,
        undo: &mut DrawUndo,
    ) -> Result<Option<usize>, Error> {
        let Some(remaining) = &mut self.remaining else { return Ok(None) };
        let has_copies = self.rows.has_copies;
        let cards_in = |weights: &[u128]| -> Vec<(usize, u128)> {
            let weights = candidates.iter().map(|candidate| weights[candidate.row]).enumerate();
            weights
                .filter(|(_, weight)| *weight > 0)
                .map(|(at, weight)| (at, if has_copies { weight } else { 1 }))
                .collect()
        };
        let mut cards = cards_in(remaining.weights());
        if cards.is_empty() {
            cards = cards_in(self.rows.full.weights());
            if self.mode == Mode::Once || cards.is_empty() {
                return Ok(None);
            }
            if self.mode == Mode::Deck && (remaining.total() == 0 || self.rows.has_conditions) {
                cards = without(cards, self.last, candidates);
            }
            undo.left_over = Some(Box::new(std::mem::replace(remaining, self.rows.full.clone())));
            (self.reshuffled, undo.refilled) = (true, true);
            self.refills += 1;
        }
        let chosen = match self.mode == Mode::Deck || self.reshuffled {
            true => pick(&cards)?,
            false => cards.iter().find(|(at, _)| *at >= from_next).unwrap_or(&cards[0]).0,
        };
        let row = candidates[chosen].row;
        let weight = remaining.weights()[row];
        undo.dealt = Some((row, weight));
        remaining.set(row, if has_copies { weight - 1 } else { 0 });
        Ok(Some(chosen))
    }

    /// Takes the most specific of the rows that were never heard, or else the one that was heard longest ago.
    fn best_among(&mut self, candidates: &[Candidate], pick: &mut Pick, undo: &mut DrawUndo) -> Result<usize, Error> {
        let rank = |candidate: &Candidate| match self.heard[candidate.row] {
            0 => (0, u32::MAX - candidate.specificity),
            time => (time, 0),
        };
        let best = candidates.iter().map(rank).min();
        let chosen = pick(&one_each((0..candidates.len()).filter(|&at| Some(rank(&candidates[at])) == best)))?;
        let row = candidates[chosen].row;
        self.clock += 1;
        undo.dealt = Some((row, std::mem::replace(&mut self.heard[row], self.clock).into()));
        Ok(chosen)
    }
}

fn one_each(positions: impl Iterator<Item = usize>) -> Vec<(usize, u128)> {
    positions.map(|at| (at, 1)).collect()
}

/// Leaves out the row that came up last, unless it is the only one.
fn without(mut options: Vec<(usize, u128)>, last: Option<usize>, candidates: &[Candidate]) -> Vec<(usize, u128)> {
    if options.len() > 1 {
        options.retain(|(at, _)| Some(candidates[*at].row) != last);
    }
    options
}
