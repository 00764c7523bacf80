//! Gathers the items of a list while an HTML document is read.

use tablecast::internal::Span;

use super::dice_list::List;
use super::outline::{MAX_TEXT_LENGTH, Outline};
use crate::grid::{Cell, leading_key};

/// How many nested lists get a copy of each line.
const MAX_DEPTH: usize = 3;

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
    /// The lists inside its items that have ended. They may be tables if this list is none.
    pub nested: Vec<List>,
    /// The lists inside its items that are still open, each with its next item's number. The innermost is last.
    open_nested: Vec<(List, usize)>,
    /// The latest line of text, which introduces a nested list that starts after it.
    last_line: String,
}

impl OpenList {
    /// Opens a list inside an item. `number` is that of its first item, if it is numbered.
    pub fn start_nested(&mut self, number: Option<usize>) {
        let parent = Some(std::mem::take(&mut self.last_line));
        let list = List { items: Vec::new(), is_numbered: number.is_some(), parent };
        self.open_nested.push((list, number.unwrap_or(1)));
    }

    pub fn end_nested(&mut self) {
        self.nested.extend(self.open_nested.pop().map(|(list, _)| list));
    }

    /// Starts an item. `value` is its number, if its tag gives one.
    pub fn start_item(&mut self, value: Option<usize>) {
        if let Some((list, number)) = self.open_nested.last_mut() {
            *number = value.unwrap_or(*number);
            let text = if list.is_numbered { format!("{number}.") } else { String::new() };
            list.items.push(Cell::new(&text, Span::default()));
            *number = number.saturating_add(1);
        } else if self.depth == 1 {
            self.is_at_item_start = true;
            self.number = self.number.map(|next| value.unwrap_or(next));
        }
    }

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
        line.text[line.text.ceil_char_boundary(line.text.len().saturating_sub(MAX_TEXT_LENGTH))..]
            .clone_into(&mut self.last_line);
        for (list, _) in self.open_nested.iter_mut().rev().take(MAX_DEPTH) {
            if let Some(item) = list.items.last_mut() {
                item.span = if item.span == Span::default() { line.span } else { item.span };
                item.append(" ", &line);
            }
        }
        match (self.depth, std::mem::take(&mut self.is_at_item_start), self.cells.last_mut()) {
            (0, _, Some(last)) if self.is_titled => last.append("\n", &line),
            (0, ..) if leading_key(&line.text).is_none() => return false,
            (0, ..) => self.cells.push(line),
            (_, false, Some(last)) => last.append(" ", &line),
            _ => {
                let text = self.number.map_or(line.text.to_string(), |number| format!("{number}. {}", line.text));
                self.number = self.number.map(|number| number.saturating_add(1));
                self.cells.push(Cell::new(&text, line.span));
            }
        }
        true
    }
}
