//! Converts a [`Cursor`] to and from the form that is saved.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Cursor, ListRows};
use crate::memory::saved_cursor::{Located, RowFinder, SavedCursor, SavedRow};
use crate::model::Mode;
use crate::random::Urn;

/// How many rows are saved on each side of the position, and on each side of a dealt card. They are the neighbours by
/// which a reworded row is recognised.
const AROUND_POSITION: usize = 8;
const AROUND_DEALT: usize = 2;
/// A `once` list of up to this many rows is saved whole, so that a row that was moved can be told from a new one.
const MAX_SAVED_WHOLE: usize = 500;

impl Cursor {
    /// Finds a saved position among these rows, which may have been edited since it was saved.
    pub fn new(rows: &Arc<ListRows>, mode: Mode, saved: &SavedCursor) -> Cursor {
        let located = saved.locate(&rows.signatures, rows.len());
        let mut cursor = Cursor {
            rows: Arc::clone(rows),
            mode,
            last: None,
            next: located.position,
            remaining: matches!(mode, Mode::Deck | Mode::Shuffled | Mode::Once).then(|| rows.full.clone()),
            reshuffled: saved.reshuffled && mode != Mode::Once,
            missing: Vec::new(),
            refills: 0,
            heard: vec![0; if mode == Mode::Best { rows.len() } else { 0 }],
            clock: saved.rows.iter().map(|row| row.heard).fold(1, u64::max),
        };
        cursor.restore_drawn_rows(saved, &located);
        if mode == Mode::Once {
            cursor.skip_passed_rows(saved, &located);
        }
        cursor
    }

    /// Takes the rows that had been dealt out of the pass again, and finds the row that was drawn last.
    fn restore_drawn_rows(&mut self, saved: &SavedCursor, located: &Located) {
        let mut not_found = Vec::new();
        for (&(mut row), &index) in saved.rows.iter().zip(&located.indexes) {
            if let Some(index) = index {
                self.restore_row(&mut row, index);
            }
            if row.dealt > 0 || row.is_last {
                not_found.push(SavedRow { index: None, ..row });
            }
        }
        let rows = Arc::clone(&self.rows);
        let finder = RowFinder::new(not_found.iter().filter_map(|row| row.signature), &rows.signatures);
        for mut row in not_found {
            for index in row.signature.into_iter().flat_map(|signature| finder.find(signature)) {
                self.restore_row(&mut row, index);
                if row.dealt == 0 {
                    break;
                }
            }
            if row.dealt > 0 && row.signature.is_some() {
                self.missing.push(SavedRow { is_last: false, ..row });
            }
        }
    }

    /// Applies what was saved about a row to the row at `index`, and leaves in `row` whatever could not be applied.
    fn restore_row(&mut self, row: &mut SavedRow, index: usize) {
        if std::mem::take(&mut row.is_last) {
            self.last = Some(index);
        }
        if let Some(heard) = self.heard.get_mut(index).filter(|_| row.dealt > 0) {
            *heard = row.heard.max(1);
        }
        let Some(remaining) = &mut self.remaining else { return row.dealt = 0 };
        let weight = remaining.weights()[index];
        if row.dealt > 0 && weight > 0 {
            let copies = if self.rows.has_copies { weight.min(row.dealt.into()) } else { weight };
            remaining.set(index, weight - copies);
            row.dealt = if self.rows.has_copies { row.dealt - copies as u64 } else { 0 };
        }
    }

    /// A `once` list continues after the row last shown, so a new row before that is skipped. An old row that was moved
    /// there is still given, after the others.
    fn skip_passed_rows(&mut self, saved: &SavedCursor, located: &Located) {
        // A list that was saved in another mode, or in version 1 of the format, has only its position.
        let has_only_position = saved.rows.iter().all(|row| row.dealt == 0);
        let is_whole = saved.rows.iter().filter(|row| row.index.is_some()).count() == saved.count;
        let Some(remaining) = &mut self.remaining else { return };
        let mut is_passed: Vec<bool> =
            (0..self.rows.len()).map(|index| index < located.position && (is_whole || has_only_position)).collect();
        for (row, index) in saved.rows.iter().zip(&located.indexes) {
            if let (Some(old), Some(new)) = (row.index, *index) {
                is_passed[new] = has_only_position && old < saved.position;
            }
        }
        let weights = remaining.weights().iter().zip(is_passed);
        *remaining = Urn::new(weights.map(|(&weight, is_passed)| if is_passed { 0 } else { weight }).collect());
    }

    pub fn to_saved(&self) -> SavedCursor {
        let (rows, count) = (&*self.rows, self.rows.len());
        let heard = |index: usize| self.heard.get(index).copied().unwrap_or(0);
        let dealt = |index: usize| {
            let taken = self
                .remaining
                .as_ref()
                .map_or(heard(index).min(1).into(), |left| rows.full.weights()[index] - left.weights()[index]);
            if rows.has_copies { taken as u64 } else { u64::from(taken > 0) }
        };
        // Neighbours are of no use without signatures.
        let around = |index: usize, distance: usize| {
            let distance = if rows.signatures.is_empty() { 0 } else { distance };
            index.saturating_sub(distance)..count.min(index + distance + 1)
        };
        let is_saved_whole = self.mode == Mode::Once && count <= MAX_SAVED_WHOLE;
        let distance = if is_saved_whole { count } else { AROUND_POSITION };
        let mut indexes: BTreeSet<usize> = around(self.next.saturating_sub(1), distance).chain(self.last).collect();
        if self.remaining.is_some() || self.mode == Mode::Best {
            indexes.extend((0..count).filter(|&index| dealt(index) > 0).flat_map(|index| around(index, AROUND_DEALT)));
        }
        let row = |index: usize| SavedRow {
            index: Some(index),
            signature: rows.signatures.get(index).copied(),
            dealt: dealt(index),
            heard: heard(index),
            is_last: self.last == Some(index),
        };
        let rows = indexes.into_iter().map(row).chain(self.missing_rows().iter().copied()).collect();
        SavedCursor { position: self.next, count, rows, reshuffled: self.reshuffled }
    }

    /// Returns the rows that the current pass has dealt and that are no longer in the list.
    pub fn missing_rows(&self) -> &[SavedRow] {
        if self.refills == 0 { &self.missing } else { &[] }
    }
}
