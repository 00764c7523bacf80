//! Whether a hyphen at the end of a line is the word's own, or the printer's.

use crate::grid::is_listed;

const FIRST_PARTS: &str = "half self well ill non semi anti quasi pseudo ex all one two three four five six seven \
    eight nine ten twenty thirty forty fifty many long short high low hard soft ice blood red blue green black white \
    grey gray yellow pitch razor rock would ever";
const SECOND_PARTS: &str = "like foot feet inch mile pound year level sized shaped colored coloured handed headed \
    eyed haired legged armed faced skinned winged covered filled infested ridden stained soaked eaten looking \
    smelling free up in off of to the elf orc";

/// The text before a line end that is joined to the next line, with what must stand between them.
pub fn joint<'t>(before: &'t str, after: &str) -> (&'t str, &'static str) {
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
        _ if is_listed(&first, FIRST_PARTS) || is_listed(second, SECOND_PARTS) => (before, ""),
        _ => (if is_plain(&first) && is_plain(second) { start } else { before }, ""),
    }
}
