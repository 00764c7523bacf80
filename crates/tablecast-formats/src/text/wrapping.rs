//! Joins wrapped lines, and decides whether a hyphen at the end of a line belongs to the word.

use super::lines::TextLine;
use crate::grid::Entry;
use crate::words::is_listed;

/// Words that usually keep a hyphen after them, as in `half-blind`.
const COMPOUND_STARTS: &str = "half self well ill non semi anti quasi pseudo ex all one two three four five six seven \
    eight nine ten twenty thirty forty fifty many long short high low hard soft ice blood red blue green black white \
    grey gray yellow pitch razor rock would ever";
/// Words that usually keep a hyphen before them, as in `frog-like`.
const COMPOUND_ENDS: &str = "like foot feet inch mile pound year level sized shaped colored coloured handed headed \
    eyed haired legged armed faced skinned winged covered filled infested ridden stained soaked eaten looking \
    smelling free up in off of to the elf orc";

/// Appends a wrapped line to the row that it belongs to.
pub fn append_wrapped_line(entry: &mut Entry, line: &TextLine) {
    let cell = &mut entry.cells[0];
    let (kept, between) = line_join(&cell.text, line.text);
    cell.text.truncate(kept.len());
    cell.append(between, &line.cell(line.text));
    entry.span = entry.span.to(line.span());
}

/// Returns what to keep of the text `before` a line break, and what to put between it and the text `after`.
///
/// ```text
/// fire-  ball     ->  fireball
/// half-  blind    ->  half-blind
/// sea-   and sky  ->  sea- and sky
/// ```
fn line_join<'t>(before: &'t str, after: &str) -> (&'t str, &'static str) {
    if let Some(start) = before.strip_suffix('\u{ad}') {
        return (start, "");
    }
    let Some(start) = before.strip_suffix(['-', '‐']).filter(|it| it.ends_with(char::is_alphanumeric)) else {
        return (before, " ");
    };
    let is_outside_word = |c: char| !c.is_alphanumeric() && c != '-';
    let tail = &start[start.ceil_char_boundary(start.len().saturating_sub(40))..];
    let first = tail.rsplit(is_outside_word).next().unwrap_or_default().to_lowercase();
    let second = after.split(is_outside_word).next().unwrap_or_default();
    let is_plain = |part: &str| part.chars().count() > 1 && part.chars().all(char::is_lowercase);
    match second {
        "and" | "or" => (before, " "),
        _ if is_listed(&first, COMPOUND_STARTS) || is_listed(second, COMPOUND_ENDS) => (before, ""),
        _ => (if is_plain(&first) && is_plain(second) { start } else { before }, ""),
    }
}
