//! Reads tables whose lines start with keys, such as text that was copied from a PDF.

use tablecast::internal::Diagnose;
use tablecast::internal::model::{Range, Weight, Written};
use tablecast::{Code, Diagnostic, Limits};

use super::columns::split_printed_columns;
use super::lines::TextLine;
use super::page::{KeyedLine, Page};
use super::titles::take_titles;
use super::wrapping::append_wrapped_line;
use crate::grid::{
    ChosenBy, Context, Coverage, Draft, Entry, dice_that_fit, follows, reads_as_continuation, title_without_continued,
};

pub fn is_numbered(lines: &[TextLine]) -> bool {
    let page = Page::new(lines);
    page.are_keys(&page.rows())
}

/// Returns the tables in these lines, or `None` if the lines are not numbered.
pub fn read_numbered(lines: &[TextLine], context: &Context, limits: &Limits) -> Option<Vec<Draft>> {
    let page = Page::new(lines);
    let rows = page.rows();
    if !page.are_keys(&rows) {
        return None;
    }
    let is_same_table = |a: &KeyedLine, b: &KeyedLine| {
        b.range.low > a.range.low || a.range.all_zeros || a.range == b.range || !page.starts_table(b)
    };
    let tables: Vec<&[KeyedLine]> = rows.chunk_by(is_same_table).collect();
    let mut bounds = vec![0];
    let between = |pair: &[&[KeyedLine]]| pair[0][pair[0].len() - 1].index + 1..pair[1][0].index;
    bounds.extend(tables.windows(2).map(|pair| title_start(&page, between(pair), rows[0].index > 1)));
    bounds.push(lines.len());
    let read =
        |(rows, bounds): (&&[KeyedLine], &[usize])| read_table(&page, rows, bounds[0]..bounds[1], context, limits);
    Some(tables.iter().zip(bounds.windows(2)).map(read).collect())
}

/// Returns the line at which the next table's titles start, among the lines `between` two tables' rows.
/// `has_titles` says that the first table has a title above its header, so that the others may too.
fn title_start(page: &Page, between: std::ops::Range<usize>, has_titles: bool) -> usize {
    let after_blank = (between.start..=between.end).find(|&index| page.lines[index].follows_blank);
    let title = || between.clone().find(|&index| has_titles && page.looks_like_title(index));
    after_blank.or_else(title).unwrap_or(between.end.saturating_sub(1).max(between.start))
}

/// Reads one table from the lines within `bounds`, of which `rows` are those that start its rows.
fn read_table(
    page: &Page,
    rows: &[KeyedLine],
    bounds: std::ops::Range<usize>,
    context: &Context,
    limits: &Limits,
) -> Draft {
    let lines = page.lines;
    let titles = &lines[bounds.start..rows[0].index];
    let mut draft = Draft { span: lines[bounds.start].span(), ..Draft::default() };
    take_titles(&mut draft, titles);
    // Markdown lets every item of a list be `1.`
    let is_unnumbered = rows.len() > 1 && rows.iter().all(|row| row.range == rows[0].range);
    for (nth, row) in rows.iter().enumerate() {
        let line = &lines[row.index];
        let chosen_by = if is_unnumbered { ChosenBy::Weight(Weight::default()) } else { ChosenBy::Range(row.range) };
        let mut entry = Entry::new(chosen_by, vec![line.cell(row.rest)], line.span());
        let (end, is_last) = rows.get(nth + 1).map_or((bounds.end, true), |next| (next.index, false));
        let mut has_ended = false;
        for (index, more) in (row.index + 1..end).zip(&lines[row.index + 1..end]) {
            let is_page_number_or_title = (!entry.cells[0].is_empty() && more.text.parse::<u16>().is_ok())
                || more.text.starts_with("# ")
                || titles.iter().take(4).any(|it| it.text == more.text || repeats_title(it, more));
            has_ended |= is_last && more.follows_blank && !entry.cells[0].is_empty();
            match is_page_number_or_title || has_ended {
                true => skip_line(&mut draft, more),
                false => {
                    if may_have_lost_its_key(&entry, more, rows.get(nth + 1)) && !page.may_be_wrapped(index) {
                        let message = "this line has no number, so it is read as part of the row above";
                        draft.add_guess(message, "give it a number, or join it to its row", more.span());
                    }
                    append_wrapped_line(&mut entry, more)
                }
            }
        }
        draft.entries.push(entry);
    }
    split_printed_columns(&mut draft.entries);
    if draft.dice.is_none() && !is_unnumbered {
        let ranges = draft.ranges().collect();
        let hints = titles.iter().rev().map(|line| line.text).chain(context.hints());
        draft.dice =
            dice_that_fit(hints, &Coverage::of_ranges(ranges), limits).map(|dice| Written::new(dice, draft.span));
    }
    draft
}

/// Whether a line without a key stands where a roll is missing, and does not read as the rest of the row above.
///
/// ```text
/// 1. Ash
/// Elm
/// 3. Fir
/// ```
fn may_have_lost_its_key(above: &Entry, line: &TextLine, next: Option<&KeyedLine>) -> bool {
    let is_gap = |(range, next): (Range, &KeyedLine)| next.range.low > range.high && !follows(range, next.range);
    above.chosen_by.range().zip(next).is_some_and(is_gap)
        && !above.cells[0].is_empty()
        && !reads_as_continuation(&above.cells[0].text, line.text)
}

/// Whether a line repeats a title after a page break, as `Omens (continued)` does.
fn repeats_title(title: &TextLine, line: &TextLine) -> bool {
    line.text.len() < 100
        && title.text.len() < line.text.len()
        && title_without_continued(line.text) == title_without_continued(title.text)
}

/// Keeps a line that belongs to no row as a note, with a warning: a page number, a repeated header, or text after
/// the table.
fn skip_line(draft: &mut Draft, line: &TextLine) {
    let warning = Diagnostic::warning(Code::Skipped, "this line is not read as part of any row");
    draft.add_problem(warning.with_help("give it a number, or join it to its row"), line.span());
    draft.notes.push(line.text.to_owned());
}
