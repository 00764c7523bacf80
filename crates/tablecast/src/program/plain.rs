//! Which subtables the evaluator can roll by a short way.

use super::{Content, Details, Picker, Program, Row};

/// How little there is to a subtable, from the most to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Plain {
    /// It has dice, a mode, columns, descriptions, events or something hidden.
    No,
    /// Its rows come up by weight, and are labels with subtables to roll next.
    Lines,
    /// They are labels alone.
    Labels,
    /// No label has a directive, or passes the limit on size.
    Literals,
}

impl Program {
    pub(super) fn mark_plain(&mut self) {
        let plain = |content: &Content| match content.picker {
            Picker::Weighted(_) => content.rows.iter().map(|row| row.plain(self.limits.result_size)).min(),
            _ => None,
        };
        let contents: Vec<_> = self.contents.iter().map(plain).collect();
        for subtable in self.subtables.iter_mut().filter(|it| it.list.is_none() && !it.hide_result) {
            subtable.plain = contents[subtable.content].unwrap_or(Plain::No);
        }
    }
}

impl Row {
    fn plain(&self, most_bytes: usize) -> Plain {
        let Some(Details { id: _, leads_to: _, description, event, next, hidden, fields }) = self.details.as_deref()
        else {
            let is_literal = self.label.as_plain().is_some_and(|label| label.len() <= most_bytes);
            return if is_literal { Plain::Literals } else { Plain::Labels };
        };
        match description.is_empty() && event.is_none() && !hidden && fields.is_empty() {
            true if next.is_empty() => Plain::Labels,
            true => Plain::Lines,
            false => Plain::No,
        }
    }
}
