//! Detects that a table is being rolled inside itself.

use crate::program::SubtableId;

/// Only this many enclosing subtables are compared. A longer cycle soon ends at the depth limit.
const LOOK_BACK: usize = 32;

/// The stack of subtables that the current run is inside.
#[derive(Default)]
pub struct RecursionTracker {
    /// For each subtable: its id, the levels of nesting that were left, and whether it is inside a recursion.
    open: Vec<(SubtableId, u32, bool)>,
    /// Whether any run of this search has recursed.
    pub was_found: bool,
}

impl RecursionTracker {
    pub fn clear(&mut self) {
        self.open.clear();
    }

    /// Records a draw from a subtable. Those that were at the same depth or deeper must have ended, and are popped.
    pub fn enter(&mut self, subtable: SubtableId, depth_left: u32) {
        while self.open.pop_if(|(_, left, _)| *left <= depth_left).is_some() {}
        let recurs = self.is_recursive() || self.open.iter().rev().take(LOOK_BACK).any(|open| open.0 == subtable);
        self.open.push((subtable, depth_left, recurs));
        self.was_found |= recurs;
    }

    pub fn is_recursive(&self) -> bool {
        self.open.last().is_some_and(|(_, _, recurs)| *recurs)
    }
}
