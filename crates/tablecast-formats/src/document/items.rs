//! The items of Markdown's lists. A Markdown parser knows none that starts with `2-3.`

use std::ops::Range;

use tablecast::internal::model;

use super::markdown::bold_title;
use super::pipes::SourceLine;
use crate::braces::is_inside;
use crate::grid::{Heading, follows};
use crate::text::leading_key;

const ENDS_LIST: [char; 4] = ['|', '#', '<', '^'];

pub fn after_bullet(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '+', '•'])?.strip_prefix([' ', '\t'])
}

/// The lines of each item of the list that starts at the first line, if one does.
pub fn find(lines: &[SourceLine], hidden: &[Range<usize>]) -> Vec<Range<usize>> {
    let (margin, is_numbered) = (lines[0].indent + 1, after_bullet(lines[0].text).is_none());
    let (mut items, mut previous, mut interrupted) = (Vec::<Range<usize>>::new(), None, 0);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let key = key(line.text).filter(|_| is_numbered);
        let is_next = previous.zip(key).is_some_and(|(previous, (range, _))| follows(previous, range));
        let is_item = match key {
            Some((_, is_marked)) => is_marked || is_next || index == 0,
            None => !is_numbered && after_bullet(line.text).is_some(),
        };
        let count = items.len();
        match items.last_mut() {
            _ if line.text.starts_with(ENDS_LIST) || is_inside(hidden, line.start) => break,
            Some(last) if line.indent > margin && (!is_next || line.indent > lines[last.start].indent + 1) => {
                last.end = index + 1;
            }
            _ if is_item => {
                items.push(index..index + 1);
                previous = key.map(|(range, _)| range);
            }
            Some(last) if last.end == index && may_run_on(line.text) => last.end = index + 1,
            Some(last) if previous.is_some_and(|previous| goes_on(previous, &lines[index..])) => {
                last.end = index + 1;
                let mut above = lines[last.start + 1..index].iter().rev();
                interrupted += usize::from(!is_picture(line) && above.all(|line| line.text.is_empty()));
            }
            // Where every item has a paragraph under it, so has the last.
            Some(last) if count > 1 && interrupted + 1 == count && last.len() == 1 => last.end = index + 1,
            _ => break,
        }
    }
    items
}

/// Whether the next item comes after a few lines of prose.
fn goes_on(previous: model::Range, lines: &[SourceLine]) -> bool {
    const REACH: usize = 12;
    let mut prose = lines.iter().take(REACH).take_while(|line| !line.text.starts_with(ENDS_LIST));
    let next = prose.find_map(|line| key(line.text).filter(|&(_, is_marked)| is_marked));
    next.is_some_and(|(range, _)| follows(previous, range))
}

/// The lines of each item, where the items are headings such as `### 1. Rot` with only prose under them.
pub fn find_headed(lines: &[SourceLine], hidden: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut items, mut previous) = (Vec::<Range<usize>>::new(), None);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let is_next = |range: model::Range| previous.map_or(range.low <= 3, |previous| follows(previous, range));
        let key = key(after_hashes(line.text)).filter(|&(range, is_marked)| is_marked && is_next(range));
        match items.last_mut() {
            _ if is_inside(hidden, line.start) => {}
            _ if key.is_some() && hashes(line.text) == hashes(lines[0].text) => {
                items.push(index..index + 1);
                previous = key.map(|(range, _)| range);
            }
            _ if line.text.starts_with(['|', '<']) => return Vec::new(),
            Some(last) if hashes(line.text) == 0 => last.end = index + 1,
            _ => break,
        }
    }
    items
}

pub fn is_picture(line: &SourceLine) -> bool {
    line.text.starts_with("![")
}

pub fn hashes(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b'#').count()
}

pub fn after_hashes(line: &str) -> &str {
    line[hashes(line)..].trim_start()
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
