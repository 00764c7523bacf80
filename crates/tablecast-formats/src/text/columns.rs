//! A numbered list that was printed in several columns.

use tablecast::internal::Span;
use tablecast::internal::model::Range;
use tablecast::internal::notation::directive_spans;

use crate::grid::{Cell, ChosenBy, Entry, follows, parse_key};
use crate::spans::is_inside;

/// Moves the rows of the later columns, which were read as part of the first column's text, to rows of their own.
///
/// ```text
/// 1 Ash 4 Elm
/// 2 Fir 5 Oak
/// 3 Yew 6 Box
/// ```
pub fn split_printed_columns(entries: &mut Vec<Entry>) {
    const MAX_COLUMNS: usize = 10;
    let mut column = 0..entries.len();
    for _ in 0..MAX_COLUMNS {
        let Some(mut previous) = entries.last().and_then(|last| last.chosen_by.range()) else { return };
        let next_key = |entry: &Entry| find_key(&entry.cells[0].text, previous).inspect(|found| previous = found.0);
        let found: Vec<_> = entries[column.clone()].iter().map_while(next_key).collect();
        if found.len() < 2 || found.len() * 2 < column.len() {
            return;
        }
        let start = entries.len();
        for (index, (range, key)) in column.zip(found) {
            let cell = &mut entries[index].cells[0];
            let span =
                Span::new((cell.span.start as usize + key.start).min(cell.span.end as usize), cell.span.end as usize);
            let moved = Cell::new(&cell.text[key.end..], span);
            *cell = Cell::new(&cell.text[..key.start], Span { end: span.start, ..cell.span });
            entries.push(Entry::new(ChosenBy::Range(range), vec![moved], span));
        }
        column = start..entries.len();
    }
}

/// Finds the word inside a text that is the key after `previous`. Returns its range of rolls and its position.
fn find_key(text: &str, previous: Range) -> Option<(Range, std::ops::Range<usize>)> {
    let mut words =
        text.split_inclusive([' ', '\t']).scan(0, |at, word| Some((std::mem::replace(at, *at + word.len()), word)));
    let directives = directive_spans(text);
    words.find_map(|(at, word)| {
        let range = parse_key(word.trim_end()).filter(|&range| follows(previous, range))?;
        (at > 0 && !is_inside(&directives, at) && at + word.len() < text.len()).then_some((range, at..at + word.len()))
    })
}
