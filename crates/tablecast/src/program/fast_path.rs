//! Classifying subtables by the fast path that the evaluator can take through them.

use super::{Content, Details, Picker, Program, Row};

/// Which fast path a subtable allows. Each variant is simpler than the one before it, and also allows that one's fast
/// path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FastPath {
    /// The subtable needs the general path: it has dice, a mode, columns, descriptions, events, settings or something hidden.
    None,
    /// Its rows are drawn by weight, and have only labels and follow-up subtables.
    Lines,
    /// Its rows have only labels.
    Labels,
    /// In addition, no label has a directive or exceeds the limit on a result's size.
    Literals,
}

impl Program {
    /// Sets each subtable's fast path to the best one that all its rows allow.
    pub(super) fn choose_fast_paths(&mut self) {
        let fast_path = |content: &Content| match content.picker {
            Picker::Weighted(_) => content.rows.iter().map(|row| row.fast_path(self.limits.result_size)).min(),
            _ => None,
        };
        let contents: Vec<_> = (0..self.contents.len()).map(|id| fast_path(&self.contents[id])).collect();
        // Only the general path reports a table's problems from loading.
        let has_problems: Vec<_> = (0..self.tables.len()).map(|id| self.load_problems(id).next().is_some()).collect();
        let own = self.subtables.own_mut().iter_mut();
        for subtable in own.filter(|subtable| subtable.list.is_none() && !subtable.hide_result) {
            let allowed = contents[subtable.content].filter(|_| !has_problems[subtable.table]);
            subtable.fast_path = allowed.unwrap_or(FastPath::None);
        }
    }
}

impl Row {
    fn fast_path(&self, max_bytes: usize) -> FastPath {
        let Some(Details { id: _, next_fingerprint: _, description, event, next, hidden, fields, settings }) =
            self.details.as_deref()
        else {
            let is_literal = self.label.as_plain().is_some_and(|label| label.len() <= max_bytes);
            return if is_literal { FastPath::Literals } else { FastPath::Labels };
        };
        match description.is_empty() && event.is_none() && !hidden && fields.is_empty() && settings.is_none() {
            true if next.is_empty() => FastPath::Labels,
            true => FastPath::Lines,
            false => FastPath::None,
        }
    }
}
