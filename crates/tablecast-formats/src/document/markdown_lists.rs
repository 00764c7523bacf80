//! Finds the items of Markdown lists. A Markdown parser cannot do this, as it accepts no item numbered `2-3.`

use std::ops::Range;

use tablecast::internal::model;

use super::markdown_titles::{after_hashes, bold_title, count_hashes};
use super::pipe_tables::SourceLine;
use crate::grid::leading_key;
use crate::grid::{Heading, follows};
use crate::spans::is_inside;

/// A line that starts with one of these is a table, a heading, HTML or a block id, and so ends a list.
const ENDS_LIST: [char; 4] = ['|', '#', '<', '^'];

pub fn after_bullet(line: &str) -> Option<&str> {
    line.strip_prefix(['-', '*', '+', '•'])?.strip_prefix([' ', '\t'])
}

/// Returns the lines of each item of the list that starts at the first line, or nothing if no list starts there.
/// `hidden` holds the byte ranges of code and comments. A list that `is_nested` ends at the next outer item.
pub fn find_items(lines: &[SourceLine], hidden: &[Range<usize>], is_nested: bool) -> Vec<Range<usize>> {
    let (margin, is_numbered) = (lines[0].indent + 1, after_bullet(lines[0].text).is_none());
    let (mut items, mut previous, mut items_with_paragraph) = (Vec::<Range<usize>>::new(), None, 0);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let key = item_key(line.text).filter(|_| is_numbered);
        let is_next = previous.zip(key).is_some_and(|(previous, (range, _))| follows(previous, range));
        let is_item = match key {
            Some((_, is_punctuated)) => {
                is_punctuated || is_next || index == 0 || is_after_gap(previous, &lines[0], &lines[index..])
            }
            None => !is_numbered && after_bullet(line.text).is_some(),
        };
        // If every earlier item has a paragraph under it, the last item gets one too.
        let others_have_paragraphs = items.len() > 1 && items_with_paragraph + 1 == items.len();
        let is_indented_under =
            |item: &Range<usize>| line.indent > margin && (!is_next || line.indent > lines[item.start].indent + 1);
        let is_outer = line.indent + 1 < lines[0].indent
            || (is_numbered && line.indent <= lines[0].indent && after_bullet(line.text).is_some());
        match items.last_mut() {
            _ if line.text.starts_with(ENDS_LIST) || is_inside(hidden, line.start) || (is_nested && is_outer) => break,
            Some(last) if is_indented_under(last) => last.end = index + 1,
            _ if is_item => {
                items.push(index..index + 1);
                previous = key.map(|(range, _)| range);
            }
            Some(last) if last.end == index && may_continue_item(line.text) => last.end = index + 1,
            Some(last) if previous.is_some_and(|previous| resumes_after_prose(previous, &lines[index..])) => {
                last.end = index + 1;
                let mut above = lines[last.start + 1..index].iter().rev();
                items_with_paragraph += usize::from(!is_picture(line) && above.all(|line| line.text.is_empty()));
            }
            Some(last) if others_have_paragraphs && last.len() == 1 => last.end = index + 1,
            _ => break,
        }
    }
    items
}

/// Whether a line with a bare number is an item although a number or two were skipped before it.
///
/// ```text
/// 1 Ash
/// 2 Elm
/// 4 Fir
/// ```
fn is_after_gap(previous: Option<model::Range>, first: &SourceLine, lines: &[SourceLine]) -> bool {
    const MAX_STEP: i64 = 3;
    const MAX_WRAPPED_LINES: usize = 12;
    let mut keys = lines.iter().take(MAX_WRAPPED_LINES).filter_map(|line| item_key(line.text));
    let (Some(previous), Some((own, _))) = (previous, keys.next()) else { return false };
    let is_in_order = |(next, _): (model::Range, bool)| next.low > own.high || next.low <= previous.low;
    (2..=MAX_STEP).contains(&own.low.saturating_sub(previous.high))
        && item_key(first.text).is_some_and(|(_, is_punctuated)| !is_punctuated)
        && keys.next().is_none_or(is_in_order)
}

/// Whether the list continues with its next number after a few lines of prose.
fn resumes_after_prose(previous: model::Range, lines: &[SourceLine]) -> bool {
    const MAX_PROSE_LINES: usize = 12;
    let mut prose = lines.iter().take(MAX_PROSE_LINES).take_while(|line| !line.text.starts_with(ENDS_LIST));
    let next = prose.find_map(|line| item_key(line.text).filter(|&(_, is_punctuated)| is_punctuated));
    next.is_some_and(|(range, _)| follows(previous, range))
}

/// Like [`find_items`], for a list whose items are headings such as `### 1. Rot` with only prose under them.
pub fn find_heading_items(lines: &[SourceLine], hidden: &[Range<usize>]) -> Vec<Range<usize>> {
    let (mut items, mut previous) = (Vec::<Range<usize>>::new(), None);
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| !line.text.is_empty()) {
        let is_next = |range: model::Range| previous.map_or(range.low <= 3, |previous| follows(previous, range));
        let key = item_key(after_hashes(line.text)).filter(|&(range, is_punctuated)| is_punctuated && is_next(range));
        match items.last_mut() {
            _ if is_inside(hidden, line.start) => {}
            _ if key.is_some() && count_hashes(line.text) == count_hashes(lines[0].text) => {
                items.push(index..index + 1);
                previous = key.map(|(range, _)| range);
            }
            _ if line.text.starts_with(['|', '<']) => return Vec::new(),
            Some(last) if count_hashes(line.text) == 0 => last.end = index + 1,
            _ => break,
        }
    }
    items
}

pub fn is_picture(line: &SourceLine) -> bool {
    line.text.starts_with("![")
}

/// Returns the key that a line starts with, bold or not, and whether punctuation follows it.
fn item_key(line: &str) -> Option<(model::Range, bool)> {
    let head = line[..line.floor_char_boundary(40)].replace("**", "").replace('\\', "");
    leading_key(&head).filter(|_| after_bullet(&head).is_none()).map(|key| (key.range, key.is_punctuated))
}

/// Whether a line that is not indented can be the rest of the item above.
fn may_continue_item(line: &str) -> bool {
    let is_title = matches!(Heading::read(line), Heading::Dice { name, .. } if name.starts_with(char::is_uppercase));
    let is_markup = line.starts_with(['{', '}', '\\', '-', '=']) || bold_title(line).is_some();
    !(is_markup || (is_title && line.starts_with(['d', 'D'])))
}
