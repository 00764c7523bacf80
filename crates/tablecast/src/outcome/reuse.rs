//! Using an [`Outcome`] again, for the npm package, where allocating and sending one is much of a roll's time.

use super::{Outcome, RolledRow};

/// An outcome starts with this much room for its text.
const TEXT_CAPACITY: usize = 128;

/// Returns an outcome for a roll to replace.
pub fn blank_outcome() -> Outcome {
    let text = String::with_capacity(TEXT_CAPACITY);
    Outcome { text, total: None, rows: None, events: Vec::new(), warnings: Vec::new(), steps: Vec::new() }
}

impl Outcome {
    /// An outcome that is kept must not hold on to the room that its roll needed along the way.
    pub(crate) fn free_spare_room(&mut self) {
        self.text.shrink_to(TEXT_CAPACITY);
    }
}

/// Whether a result has no warnings and no steps. Those keep the files that they point into.
pub fn is_plain(outcome: &Outcome) -> bool {
    outcome.warnings.is_empty() && outcome.steps.is_empty()
}

/// Whether two results are [plain](is_plain) and equal.
pub fn are_alike(one: &Outcome, other: &Outcome) -> bool {
    let (rows, other_rows) = (one.rows(), other.rows());
    are_same_text(&one.text, &other.text)
        && (one.total, one.rows.is_some(), rows.len()) == (other.total, other.rows.is_some(), other_rows.len())
        && rows.iter().zip(other_rows).all(|(row, other)| are_same_row(row, other))
        && one.events == other.events
        && is_plain(one)
        && is_plain(other)
}

/// The same as `==`, which compares all of each inline text's buffer, and in WebAssembly does so byte by byte.
fn are_same_row(row: &RolledRow, other: &RolledRow) -> bool {
    let RolledRow { key, table, label, description, number, roll, id, event, fields } = row;
    (number, roll, id, event) == (&other.number, &other.roll, &other.id, &other.event)
        && are_same_text(key, &other.key)
        && are_same_text(table, &other.table)
        && are_same_text(label, &other.label)
        && are_same_text(description, &other.description)
        && *fields == other.fields
}

/// For short texts, this is quicker in WebAssembly than a call to `memcmp`.
#[inline]
fn are_same_text(one: &str, other: &str) -> bool {
    one.len() == other.len() && one.bytes().zip(other.bytes()).all(|(byte, other)| byte == other)
}
