//! Noticing that a table is being rolled inside itself.

use crate::program::SubtableId;

/// Recursion shows within this many tables, or else soon ends at the depth limit.
const LOOK_BACK: usize = 32;

#[derive(Default)]
pub struct Nesting {
    /// The subtables under way: the levels that each had left, and whether it is inside a recursion.
    open: Vec<(SubtableId, u32, bool)>,
    pub has_recurred: bool,
}

impl Nesting {
    pub fn clear(&mut self) {
        self.open.clear();
    }

    pub fn enter(&mut self, subtable: SubtableId, depth_left: u32) {
        while self.open.pop_if(|(_, left, _)| *left <= depth_left).is_some() {}
        let recurs = self.is_recursive() || self.open.iter().rev().take(LOOK_BACK).any(|open| open.0 == subtable);
        self.open.push((subtable, depth_left, recurs));
        self.has_recurred |= recurs;
    }

    pub fn is_recursive(&self) -> bool {
        self.open.last().is_some_and(|(_, _, recurs)| *recurs)
    }
}
