//! Layouts in which one roll is not enough to choose a result: a second die, or a matrix.

use tablecast::internal::model::Written;

use super::key_column::KeyColumn;
use super::key_groups::KeyGroup;
use super::rows::add_rows;
use super::section::Section;
use crate::grid::assemble::{ChosenBy, Collector, Draft, Entry};
use crate::grid::cells::{cell, span_of, width};
use crate::grid::recognise::{Coverage, Heading, Key, dice_that_fit};

/// Whether `inner` is a second die, whose keys start again for each roll of the first.
///
/// ```text
/// d2 | d2 | Beast
/// 1  | 1  | deer
///    | 2  | boar
/// 2  | 1  | wolf
///    | 2  | bear
/// ```
pub fn is_second_die(outer: &KeyGroup, inner: &KeyGroup) -> bool {
    let is_next = inner.first().index == outer.first().index + 1;
    let has_runs = outer.coverage.overlaps > 0 || outer.first().keys.contains(&Key::Blank);
    is_next && has_runs && outer.columns.len() + inner.columns.len() == 2 && inner.coverage.overlaps > 0
}

/// Returns a table for the first die, whose rows each hold a table for the second.
pub fn read_with_second_die(section: &Section, outer: &KeyGroup, inner: &KeyGroup, out: &mut Collector) -> Draft {
    let (first, second) = (outer.first(), inner.first());
    let results: Vec<usize> = (second.index + 1..width(section.body)).chain(0..first.index).collect();
    let mut draft = section.empty_draft(outer, &results, out);
    for run in runs_of_keys(first) {
        if !section.spend_on_header(out) {
            break;
        }
        if !second.keys[run.clone()].iter().any(Key::is_key) || first.keys[run.start].ranges().len() != 1 {
            add_rows(section, &mut draft, first, &results, run, |_| true, out);
            continue;
        }
        let mut second_roll = section.empty_draft(inner, &results, out);
        second_roll.span = span_of(&section.body[run.start]);
        add_rows(section, &mut second_roll, second, &results, run.clone(), |_| true, out);
        draft.entries.push(Entry::with_second_roll(first.keys[run.start].ranges()[0], second_roll));
    }
    draft
}

/// Whether one die chooses the row and another the column. Numbers across the top could also be levels, so they
/// must be those of a d6, or the corner must name two dice.
///
/// ```text
/// d6  | 1-3  | 4-6
/// 1-2 | rope | lamp
/// 3-6 | map  | coin
/// ```
pub fn is_matrix(section: &Section, group: &KeyGroup) -> bool {
    let keys = keys_across(section);
    let coverage = Coverage::of(&keys);
    let has_key_for_each_column =
        keys.len() + 1 == width(section.body) && keys.iter().all(|key| matches!(key, Key::Range(_)));
    let names_two_dice =
        cell(section.header, 0).text.split(['/', '\\', '×', ',']).filter(|it| Heading::read(it).is_rolled()).count()
            > 1;
    let is_d6 = (coverage.low, coverage.high) == (1, 6) && !coverage.open_above;
    group.columns.len() == 1
        && group.first().index == 0
        && has_key_for_each_column
        && coverage.count > 1
        && coverage.is_contiguous()
        && (is_d6 || names_two_dice)
}

/// Returns a table for the rows of a matrix, whose rows each hold a table for the columns.
pub fn read_matrix(section: &Section, group: &KeyGroup, out: &mut Collector) -> Draft {
    let keys = keys_across(section);
    let results: Vec<usize> = (1..=keys.len()).collect();
    let mut draft = section.empty_draft(group, &results, out);
    let corner = cell(section.header, 0);
    let named = |coverage: &Coverage| {
        let dice = dice_that_fit(corner.text.split(['/', '\\', '×', ',']), coverage, out.limits());
        dice.map(|dice| Written::new(dice, corner.span))
    };
    let across = named(&Coverage::of(&keys));
    (draft.dice, draft.name) = (named(&group.coverage), None);
    draft.headers.clear();
    add_rows(section, &mut draft, group.first(), &results, 0..section.body.len(), |_| true, out);
    for entry in &mut draft.entries {
        let ChosenBy::Range(range) = entry.chosen_by else { continue };
        let cells = std::mem::take(&mut entry.cells).into_iter().zip(keys.iter().flat_map(Key::ranges));
        let entries = cells.map(|(cell, &range)| Entry::new(ChosenBy::Range(range), vec![cell], entry.span)).collect();
        *entry = Entry::with_second_roll(
            range,
            Draft { span: entry.span, dice: across.clone(), entries, ..Draft::default() },
        );
    }
    draft
}

/// Returns the keys in the header of a matrix, without its corner.
fn keys_across(section: &Section) -> Vec<Key> {
    section.header.iter().skip(1).map(Key::read).collect()
}

/// Returns the rows of each key. A key may be repeated in its later rows, or left out.
pub fn runs_of_keys(KeyColumn { keys, .. }: &KeyColumn) -> Vec<std::ops::Range<usize>> {
    let mut current = &Key::Blank;
    runs(keys.len(), |row| keys[row] != Key::Blank && std::mem::replace(&mut current, &keys[row]) != current)
}

/// Divides `count` rows into runs. A new run begins at each row for which `starts` is true.
pub fn runs(count: usize, mut starts: impl FnMut(usize) -> bool) -> Vec<std::ops::Range<usize>> {
    let mut bounds: Vec<usize> = (0..count).filter(|&row| starts(row) | (row == 0)).collect();
    bounds.push(count);
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}
