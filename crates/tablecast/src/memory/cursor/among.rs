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
    /// `filtered` has the rows that meet the target's filter, if it has one.
    pub fn draw_among(
        &mut self,
        candidates: &[Candidate],
        filtered: Option<&[usize]>,
        pick: &mut Pick,
        undo: &mut DrawUndo,
    ) -> Result<Option<usize>, Error> {
        let chosen = match self.mode {
            _ if candidates.is_empty() => None,
            Mode::Random | Mode::NoRepeat => {
                Some(pick(&without(one_each(0..candidates.len()), self.last, candidates))?)
            }
            Mode::Cyclic | Mode::Stopping => Some(next_in_order(self.mode, self.next, candidates)),
            Mode::Deck | Mode::Shuffled | Mode::Once => self.deal_among(candidates, filtered, pick, undo)?,
            Mode::Best => Some(self.best_among(candidates, pick, undo)?),
        };
        let Some(row) = chosen.map(|at| candidates[at].row) else { return Ok(None) };
        // A list that stops does not go back when its last row no longer holds.
        self.next = if self.mode == Mode::Stopping { self.next.max(row + 1) } else { row + 1 };
        self.last = Some(row);
        Ok(Some(row))
    }

    /// For a [history](crate::memory::List::history), returns the candidate that comes next in a `cyclic` or `stopping`
    /// order, after the latest that it has of the `filtered` rows.
    pub fn next_after_latest(&self, mode: Mode, filtered: &[usize], candidates: &[Candidate]) -> Candidate {
        let latest = filtered.iter().filter(|&&row| self.has_given(row)).max_by_key(|&&row| self.heard[row]);
        candidates[next_in_order(mode, latest.map_or(0, |row| row + 1), candidates)]
    }

    /// Deals from what is left of the pass. If none of that is a candidate, a new pass starts, but with a filter only
    /// for the rows that meet it.
    fn deal_among(
        &mut self,
        candidates: &[Candidate],
        filtered: Option<&[usize]>,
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
            if self.mode == Mode::Deck && (remaining.total() == 0 || self.rows.may_end_early) {
                cards = without(cards, self.last, candidates);
            }
            self.reshuffled = true;
            for &row in filtered.unwrap_or_default() {
                undo.put_back.push((row, remaining.weights()[row]));
                remaining.set(row, self.rows.full.weights()[row]);
            }
            if filtered.is_none() {
                undo.left_over = Some(Box::new(std::mem::replace(remaining, self.rows.full.clone())));
                (undo.refilled, self.refills) = (true, self.refills + 1);
            }
        }
        let next = if filtered.is_some() { 0 } else { self.next };
        let chosen = match self.mode == Mode::Deck || self.reshuffled {
            true => pick(&cards)?,
            false => cards.iter().find(|(at, _)| candidates[*at].row >= next).unwrap_or(&cards[0]).0,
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

/// Returns the position among the candidates at which a `cyclic` or `stopping` list goes on from the row `next`.
fn next_in_order(mode: Mode, next: usize, candidates: &[Candidate]) -> usize {
    let from_next = candidates.partition_point(|candidate| candidate.row < next);
    if mode == Mode::Cyclic { from_next % candidates.len() } else { from_next.min(candidates.len() - 1) }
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
