//! Gathers the items of a list while an HTML document is read.

use super::outline::Outline;
use crate::grid::{Cell, leading_key};

/// The list that is being read: the items of an `<ol>` or `<ul>`, or a run of numbered lines.
#[derive(Default)]
pub struct OpenList {
    pub cells: Vec<Cell>,
    /// How many lists are open.
    pub depth: usize,
    /// The next item's number, if the list is numbered.
    pub number: Option<usize>,
    /// Whether an item has started and has no text yet.
    pub is_at_item_start: bool,
    /// Whether each item is a numbered title with paragraphs under it.
    pub is_titled: bool,
}

impl OpenList {
    /// Starts an item with a title such as `1. Rot`. Returns `false` if the title is not an item.
    pub fn take_title(&mut self, line: Cell, outline: &Outline) -> bool {
        let is_wanted = self.is_titled || (self.cells.is_empty() && outline.is_titled_by_a_die());
        let is_item = self.depth == 0 && is_wanted && leading_key(&line.text).is_some_and(|key| key.is_punctuated);
        if is_item {
            self.is_titled = true;
            self.cells.push(line);
        }
        is_item
    }

    /// Adds a line to the current item, or starts an item with it. Returns `false` if it is not part of the list.
    pub fn take(&mut self, line: Cell) -> bool {
        match (self.depth, std::mem::take(&mut self.is_at_item_start), self.cells.last_mut()) {
            (0, _, Some(last)) if self.is_titled => last.append("\n", &line),
            (0, ..) if leading_key(&line.text).is_none() => return false,
            (0, ..) => self.cells.push(line),
            (_, false, Some(last)) => last.append(" ", &line),
            _ => {
                let text = self.number.map_or(line.text.clone(), |number| format!("{number}. {}", line.text));
                self.number = self.number.map(|number| number.saturating_add(1));
                self.cells.push(Cell::new(&text, line.span));
            }
        }
        true
    }
}
