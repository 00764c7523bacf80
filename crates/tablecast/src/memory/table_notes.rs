//! What the state remembers about a table, so that the table and its inline lists can be recognised after an edit.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Signature;

/// The notes on each table that has state, by its key.
pub type Notes = BTreeMap<Arc<str>, TableNotes>;

#[derive(Clone, Debug, Default)]
pub struct TableNotes {
    /// The names, other than its key, that only this table had.
    pub ids: Vec<String>,
    /// Whether another table already named this key in `$was`. If so, the state is this table's own and stays here.
    pub is_key_reused: bool,
    /// By subtable, the inline lists that have state and the other lists near them. Those others are needed so that
    /// a list that was there all along does not inherit the state of a similar one that is deleted.
    pub inline_lists: BTreeMap<Arc<str>, Vec<InlineList>>,
}

/// An inline list in a subtable.
#[derive(Clone, Copy, Debug)]
pub struct InlineList {
    /// Its `content` is the list's [`ListName::text`](super::ListName::text), its `identity` includes the text that
    /// the list is in, and its `label` is that of the first option.
    pub signature: Signature,
    pub occurrence: u32,
}

impl InlineList {
    /// Returns what tells it from the other lists of its subtable.
    pub fn name(&self) -> (u64, u32) {
        (self.signature.content, self.occurrence)
    }
}
