//! The operations that `odds` needs on its copy of a memory, which it rolls back after every run.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Cursor, List, ListKey, ListRows, ListState, Memory, Progress, Undo};

impl Memory {
    /// Hashes what the current result has changed, so that paths with the same state can be merged. The order in which
    /// cards were dealt is left out, where it does not affect later draws.
    pub fn digest_changes(&self, digest: &mut impl Hasher) {
        let (mut moves, mut stored) = (Vec::new(), BTreeSet::new());
        for undo in self.journal.iter().rev() {
            match undo {
                Undo::Started(_) => {}
                Undo::Kept(name, _) => drop(stored.insert(name)),
                Undo::Moved(key, undo) => moves.push((key, undo)),
            }
        }
        stored.into_iter().for_each(|name| (name, self.kept.get(name)).hash(digest));
        moves.sort_by_key(|(key, _)| *key);
        for latest_first in moves.chunk_by(|one, other| one.0 == other.0) {
            let (key, refill) = (latest_first[0].0, latest_first.iter().position(|(_, undo)| undo.refilled));
            // Only the cards dealt since the last reshuffle are missing from the deck.
            let pass = &latest_first[..refill.map_or(latest_first.len(), |at| at + 1)];
            let mut dealt: Vec<usize> = pass.iter().filter_map(|(_, undo)| Some(undo.dealt?.0)).collect();
            if pass.iter().any(|(_, undo)| !undo.put_back.is_empty()) {
                pass.iter().for_each(|(_, undo)| undo.put_back.hash(digest));
            } else if !self.cursor(key).is_some_and(Cursor::remembers_order) {
                dealt.sort_unstable();
            }
            (key, self.cursor(key).map(Cursor::state_key), refill.is_some(), dealt).hash(digest);
        }
    }

    /// Undoes the changes, but keeps the cursors that were created, because creating one for a long list is slow.
    /// Returns the total number of rows in the reshuffles that were undone, as a measure of the work.
    pub fn rewind(&mut self) -> usize {
        self.journal.retain(|undo| !matches!(undo, Undo::Started(_)));
        let refilled = |undo: &Undo| match undo {
            Undo::Moved(key, undo) if undo.refilled => self.cursor(key).map(Cursor::row_count),
            _ => None,
        };
        let rows = self.journal.iter().filter_map(refilled).sum();
        self.roll_back();
        rows
    }

    /// Returns the weights of the rows left in a list's current pass, or `None` unless they are dealt in random order.
    pub fn random_pass(&self, list: &List, rows: &Arc<ListRows>) -> Option<Vec<u128>> {
        self.cursor_of(list, rows).random_pass().map(<[u128]>::to_vec)
    }

    /// Whether the current result has stored any value.
    pub fn has_kept_more(&self) -> bool {
        self.journal.iter().any(|undo| matches!(undo, Undo::Kept(..)))
    }

    /// Returns the number of changes that the current result has made.
    pub fn changes(&self) -> usize {
        self.journal.len()
    }

    fn cursor(&self, key: &ListKey) -> Option<&Cursor> {
        match self.lists.get(key)? {
            ListState { progress: Progress::Live(cursor), .. } => Some(cursor),
            _ => None,
        }
    }
}
