//! The items of Markdown's lists. A Markdown parser knows none that starts with `2-3.`

use std::ops::Range;

use tablecast::internal::model;

use super::markdown::bold_title;
use super::pipes::SourceLine;
use crate::braces::is_inside;
use crate::grid::{Heading, follows};
use crate::text::leading_key;

pub fn after_bullet(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '+', '•'])?.strip_prefix([' ', '\t'])
}

/// The lines of each item of the list that starts at the first line, if one does.
pub fn find(lines: &[SourceLine], hidden: &[Range<usize>]) -> Vec<Range<usize>> {
    let (margin, is_numbered) = (lines[0].indent + 1, after_bullet(lines[0].text).is_none());
    let (mut items, mut previous) = (Vec::<Range<usize>>::new(), None);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let key = key(line.text).filter(|_| is_numbered);
        let is_next = previous.zip(key).is_some_and(|(previous, (range, _))| follows(previous, range));
        let is_item = match key {
            Some((_, is_marked)) => is_marked || is_next || index == 0,
            None => !is_numbered && after_bullet(line.text).is_some(),
        };
        match items.last_mut() {
            _ if line.text.starts_with(['|', '#', '<', '^']) || is_inside(hidden, line.start) => break,
            Some(last) if line.indent > margin && (!is_next || line.indent > lines[last.start].indent + 1) => {
                last.end = index + 1;
            }
            _ if is_item => {
                items.push(index..index + 1);
                previous = key.map(|(range, _)| range);
            }
            Some(last) if last.end == index && may_run_on(line.text) => last.end = index + 1,
            _ => break,
        }
    }
    items
}

/// The key that a line starts with, bold or not, and whether it is punctuated.
fn key(line: &str) -> Option<(model::Range, bool)> {
    let head = line[..line.floor_char_boundary(40)].replace("**", "").replace('\\', "");
    leading_key(&head).filter(|_| after_bullet(&head).is_none()).map(|key| (key.range, key.is_marked))
}

/// Whether a line that is not indented can be the rest of the item above.
fn may_run_on(line: &str) -> bool {
    let is_title = matches!(Heading::read(line), Heading::Dice { name, .. } if name.starts_with(char::is_uppercase));
    let is_markup = line.starts_with(['{', '}', '\\', '-', '=']) || bold_title(line).is_some();
    !(is_markup || (is_title && line.starts_with(['d', 'D'])))
}
