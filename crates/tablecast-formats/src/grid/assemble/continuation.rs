//! Joins a row that has no key to the row above, with a warning unless it clearly belongs there.

use super::draft::Draft;
use crate::grid::cells::{Cell, span_of};
use crate::words::is_listed;

/// Words with which a result neither starts nor ends.
const JOINING_WORDS: &str = "and or but nor of with that which who whose than until unless while for to from by";
/// A cell with at least this many bytes may have run out of room.
const FULL_LINE: usize = 30;

impl Draft {
    /// Appends a row that has no key of its own to the row above. `is_merged` says that they share a merged key cell.
    pub fn continue_last(&mut self, cells: &[Cell], is_merged: bool) {
        let Some(last) = self.entries.last_mut() else { return };
        let is_same_sentence = cells.iter().all(|cell| !cell.text.starts_with(char::is_uppercase));
        let is_clear = is_same_sentence
            && last.cells.iter().zip(cells).any(|(cell, more)| reads_as_continuation(&cell.text, &more.text));
        for (cell, more) in last.cells.iter_mut().zip(cells).filter(|(_, more)| !more.is_continued) {
            cell.append(if is_same_sentence && !is_merged { " " } else { "\n" }, more);
        }
        last.span = last.span.to(span_of(cells));
        if !is_clear && !is_merged {
            let message = "this row has no range, so it is read as part of the row above";
            self.add_guess(message, "give it a range, or a dash to leave it out", span_of(cells));
        }
    }
}

/// Whether the wording shows that `more` is the rest of the text `above`, and not a result of its own.
///
/// ```text
/// Rain that lasts   all day       yes
/// a rope and        a lamp        yes
/// a rope            a lamp        no
/// ```
pub fn reads_as_continuation(above: &str, more: &str) -> bool {
    let joins = |word: Option<&str>| word.is_some_and(|word| is_listed(word, JOINING_WORDS));
    let last_word = above.rsplit(' ').next();
    let is_cut_off =
        above.ends_with([',', ';', ':', '-']) || joins(last_word) || matches!(last_word, Some("a" | "an" | "the"));
    let is_unfinished = above.len() >= FULL_LINE && !above.ends_with(['.', '!', '?', '。']);
    let loses_capital = above.starts_with(char::is_uppercase) && more.starts_with(char::is_lowercase);
    let has_end_of_sentence = more.ends_with('.') && !above.ends_with('.');
    !more.is_empty()
        && (is_cut_off
            || loses_capital
            || (is_unfinished && has_end_of_sentence)
            || more.starts_with('(')
            || joins(more.split(' ').next()))
}
