//! Bounds the state that *loose texts* leave behind. Those are the texts that are in no table, such as the ones given
//! to `say`. A game can build any number of them, and nothing else tells when one will not be used again.

use std::collections::{BTreeMap, BTreeSet};

/// When more loose texts than this have inline lists, those that were used longest ago are forgotten.
const MAX_TEXTS: usize = 10_000;
/// Forgetting many at once spreads the cost of finding them.
const FORGOTTEN_AT_ONCE: usize = 1_000;

/// The order in which the loose texts were last used. A text is known by its fingerprint.
#[derive(Clone, Debug, Default)]
pub struct LooseTexts {
    last_used: BTreeMap<u64, u64>,
    clock: u64,
    /// The texts that the current result has used. They count only if it succeeds.
    pub pending: Vec<u64>,
}

impl LooseTexts {
    pub fn mark_used(&mut self, text: u64) {
        self.clock += 1;
        self.last_used.insert(text, self.clock);
    }

    /// Returns a number that is higher the more recently a text was used.
    pub fn last_used(&self, text: u64) -> u64 {
        self.last_used.get(&text).copied().unwrap_or(0)
    }

    /// Marks the pending texts as used, and returns the texts whose lists are to be forgotten.
    pub fn commit(&mut self) -> BTreeSet<u64> {
        let count_before = self.last_used.len();
        for at in 0..self.pending.len() {
            self.mark_used(self.pending[at]);
        }
        self.pending.clear();
        if self.last_used.len() <= MAX_TEXTS.max(count_before) {
            return BTreeSet::new();
        }
        let mut oldest_first: Vec<u64> = self.last_used.keys().copied().collect();
        oldest_first.sort_by_cached_key(|&text| self.last_used(text));
        let forgotten: BTreeSet<u64> = oldest_first.into_iter().take(FORGOTTEN_AT_ONCE).collect();
        self.retain(|text| !forgotten.contains(&text));
        forgotten
    }

    pub fn retain(&mut self, keep: impl Fn(u64) -> bool) {
        self.last_used.retain(|&text, _| keep(text));
    }
}
