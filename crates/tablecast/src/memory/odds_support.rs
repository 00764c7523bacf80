//! What `odds` needs of a memory, of which it has a copy that it takes back after each way tried.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::{Cursor, List, ListKey, ListRows, ListState, Memory, Progress, Undo};
use crate::random::fingerprint;

impl Memory {
    /// Feeds what the result under way has changed. The order in which cards were dealt is no part of it.
    pub fn digest_changes(&self, digest: &mut impl Hasher) {
        let mut moves = Vec::new();
        for undo in self.journal.iter().rev() {
            match undo {
                Undo::Started(_) => {}
                Undo::Kept(name) => (name, self.kept.get(name)).hash(digest),
                Undo::Moved(key, undo) => moves.push((key, undo)),
            }
        }
        moves.sort_by_key(|(key, _)| *key);
        for latest_first in moves.chunk_by(|one, other| one.0 == other.0) {
            let (key, refill) = (latest_first[0].0, latest_first.iter().position(|(_, undo)| undo.refilled));
            let pass = &latest_first[..refill.map_or(latest_first.len(), |at| at + 1)];
            let mut dealt: Vec<usize> = pass.iter().filter_map(|(_, undo)| Some(undo.dealt?.0)).collect();
            dealt.sort_unstable();
            (key, self.cursor(key).map(Cursor::state_key), refill.is_some(), dealt).hash(digest);
        }
    }

    /// Takes back the changes, but keeps the lists that were started, which is slow for long ones.
    /// Returns how many rows were put back into passes.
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

    /// See [`Cursor::random_pass`].
    pub fn random_pass(&self, list: &List, shape: &Arc<ListRows>) -> Option<Vec<u128>> {
        let mark = self.lists.get(&(list.key, fingerprint(None))).map(|position| position.progress.to_saved());
        Cursor::new(shape, list.mode, &mark.unwrap_or_default()).random_pass().map(<[u128]>::to_vec)
    }

    pub fn has_kept_more(&self) -> bool {
        self.journal.iter().any(|undo| matches!(undo, Undo::Kept(_)))
    }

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
