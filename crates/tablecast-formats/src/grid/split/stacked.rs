//! Tables that stand one below another.

use tablecast::internal::model::Range;

use crate::grid::cells::{Line, cell, filled, has_same_text, is_blank};
use crate::grid::recognise::{Heading, Key, TableStart, find_table_start};

/// Cuts a grid into sections: at a row that names new dice, or where the keys start again after a blank row or
/// a title. A header that is only repeated, while the keys carry on, starts no section.
///
/// ```text
/// d2  | Sky
/// 1-2 | rain
/// d4  | Mood      <- a new section
/// 1-4 | calm
/// ```
pub fn split_stacked(mut lines: Vec<Line>) -> Vec<Vec<Line>> {
    let mut sections = Vec::new();
    for start in section_starts(&lines).into_iter().rev() {
        sections.push(lines.split_off(start));
    }
    sections.push(lines);
    sections.reverse();
    sections
}

/// Cuts a section without keys before each new header that had settings, or before the title above it.
///
/// ```text
/// Bark     | $when
/// ow       | hurt
/// Greeting | $when      <- a new list
/// hello    |
/// ```
pub fn split_at_known_headers(lines: &[Line]) -> Vec<&[Line]> {
    let headers: Vec<usize> = (0..lines.len()).filter(|&at| lines[at].iter().any(|cell| cell.is_header)).collect();
    let start = |pair: &[usize]| {
        let (earlier, at) = (pair[0], pair[1]);
        let has_title = at > earlier + 2 && is_blank(&lines[at - 2]) && filled(&lines[at - 1]).count() == 1;
        (has_title || !has_same_text(&lines[earlier], &lines[at])).then_some(at - usize::from(has_title))
    };
    let bounds: Vec<usize> = [0].into_iter().chain(headers.windows(2).filter_map(start)).chain([lines.len()]).collect();
    bounds.windows(2).map(|pair| &lines[pair[0]..pair[1]]).collect()
}

/// Returns the first row of each section after the first.
fn section_starts(lines: &[Line]) -> Vec<usize> {
    let Some(TableStart { header, body, column }) = find_table_start(lines) else { return Vec::new() };
    let mut header = header.map(|index| &lines[index]);
    let mut starts = Vec::new();
    // The current section's first key, its latest key, and the index of the row after that one.
    let mut seen: Option<(Range, Range, usize)> = None;
    for (index, line) in lines.iter().enumerate().skip(body) {
        let key = match Key::read(cell(line, column)) {
            Key::Date(readings) => readings.first().copied(),
            key => key.ranges().first().copied(),
        };
        let Some(key) = key else { continue };
        let Some((mut first, latest, after)) = seen.replace((key, key, index + 1)) else { continue };
        let between = &lines[after..index];
        let is_text = |line: &Line| Key::read(cell(line, column)) == Key::Text;
        let new_header = between.iter().rfind(|line| Heading::read(&cell(line, column).text).is_rolled());
        let starts_again = match new_header {
            Some(new) => key.low <= latest.high || !header.is_some_and(|old| has_same_text(old, new)),
            None => {
                key.low <= first.low && latest.low > first.low && between.iter().any(|it| is_blank(it) || is_text(it))
            }
        };
        if starts_again {
            starts.push(after + between.iter().position(|line| is_blank(line) || is_text(line)).unwrap_or(0));
            (first, header) = (key, new_header);
        }
        seen = Some((first, key, index + 1));
    }
    starts
}
