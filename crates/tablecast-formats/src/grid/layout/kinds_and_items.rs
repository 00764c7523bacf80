//! The layout in which a first die chooses a kind, and a second die an item of that kind.

use std::ops::Range;

use super::key_groups::KeyGroup;
use super::nested::runs_of_keys;
use super::rows::add_rows;
use super::section::Section;
use crate::grid::assemble::{Collector, Draft};
use crate::grid::cells::{cell, span_of, width};
use crate::grid::recognise::{Coverage, Key};

/// Whether each die has results of its own, and the keys of the second start again for each row of the first.
///
/// ```text
/// d2 | Kind  | d2 | Item
/// 1  | Food  | 1  | oats
///    |       | 2  | cod
/// 2  | Tools | 1  | saw
///    |       | 2  | awl
/// ```
pub fn has_kinds_and_items(section: &Section, kinds: &KeyGroup, items: &KeyGroup) -> bool {
    let (first, second) = (kinds.first(), items.first());
    let has_one_kind = |run: &Range<usize>| {
        let (top, below) = (&section.body[run.start], &section.body[run.start + 1..run.end]);
        let repeats = |column| {
            below.iter().map(|line| cell(line, column)).all(|it| it.is_empty() || it.text == cell(top, column).text)
        };
        first.keys[run.start].ranges().len() == 1 && (1..second.index).all(repeats)
    };
    let is_whole = |run: &Range<usize>| {
        let keys = Coverage::of(&second.keys[run.clone()]);
        (keys.count == 0 && run.len() == 1) || (keys.low == items.coverage.low && keys.is_contiguous())
    };
    kinds.columns.len() + items.columns.len() == 2
        && first.index == 0
        && (2..width(section.body) - 1).contains(&second.index)
        && second.heading.is_rolled()
        && items.coverage.overlaps > 0
        && runs_of_keys(first).iter().any(|run| run.len() > 1)
        && runs_of_keys(first).iter().all(|run| has_one_kind(run) && is_whole(run))
}

/// Returns a table that gives a kind with its item, and one that gives only the item. Release 0.1 read a table for
/// each die, and both of their names must still find one.
pub fn read_kinds_and_items(section: &Section, kinds: &KeyGroup, items: &KeyGroup, out: &mut Collector) -> Vec<Draft> {
    let kind_columns: Vec<usize> = (1..items.first().index).collect();
    let mut both = read_two_rolls(section, kinds, items, &kind_columns, out);
    both.released_name = Some(both.name.take().unwrap_or_default());
    vec![both, read_two_rolls(section, kinds, items, &[], out)]
}

/// Returns a table for the first die, whose rows show the `kind_columns` and then roll the second.
fn read_two_rolls(
    section: &Section,
    kinds: &KeyGroup,
    items: &KeyGroup,
    kind_columns: &[usize],
    out: &mut Collector,
) -> Draft {
    let (first, second) = (kinds.first(), items.first());
    let item_columns: Vec<usize> = (second.index + 1..width(section.body)).collect();
    let all_columns = [kind_columns, &item_columns].concat();
    let mut draft = section.empty_draft(kinds, &all_columns, out);
    for run in runs_of_keys(first) {
        if !section.spend_on_header(out) {
            break;
        }
        let has_items = second.keys[run.clone()].iter().any(Key::is_key);
        let is_text =
            |&column: &usize| !matches!(Key::read(cell(&section.body[run.start], column)), Key::Blank | Key::Dash);
        let has_fixed_item = !has_items && item_columns.iter().any(is_text);
        let columns = if has_fixed_item { &all_columns } else { kind_columns };
        add_rows(section, &mut draft, first, columns, run.start..run.start + 1, |_| true, out);
        if let Some(entry) = draft.entries.last_mut().filter(|_| has_items) {
            let mut inner = section.empty_draft(items, &item_columns, out);
            inner.span = span_of(&section.body[run.start]);
            add_rows(section, &mut inner, second, &item_columns, run, |_| true, out);
            entry.inner = Some(Box::new(inner));
        }
    }
    draft
}
