//! The usual layout: each group of key columns is one table, and the columns beside it are its results.

use super::key_groups::KeyGroup;
use super::rows::add_rows;
use super::section::Section;
use crate::grid::assemble::{ChosenBy, Collector, Draft};
use crate::grid::cells::{Line, cell, width};
use crate::grid::recognise::Key;
use crate::words::one_line;

/// Returns one table for each group. Tables that share their result columns are named after their key columns.
pub fn read_table_per_group(section: &Section, groups: &[KeyGroup], out: &mut Collector) -> Vec<Draft> {
    let keys: Vec<usize> = groups.iter().flat_map(|group| &group.columns).map(|column| column.index).collect();
    let keys_come_last = keys[keys.len() - 1] + 1 >= width(section.body);
    let mut results = find_result_columns(section.body, &keys, keys_come_last);
    let shares = |nth: usize| results.iter().filter(|&other| *other == results[nth]).count() > 1;
    let is_shared: Vec<bool> = (0..keys.len()).map(shares).collect();
    let left_of_keys: Vec<usize> = if keys_come_last { Vec::new() } else { (0..keys[0]).collect() };
    let all_share_results = results.iter().all(|columns| *columns == results[0]);
    if all_share_results {
        results.iter_mut().for_each(|columns| *columns = order_result_columns(section, &left_of_keys, columns));
    }
    let mut drafts = Vec::new();
    let mut nth = 0;
    for group in groups.iter().filter(|_| !results[0].is_empty()) {
        if !section.spend_on_header(out) {
            break;
        }
        let widest = results[nth..nth + group.columns.len()].iter().rev().max_by_key(|columns| columns.len());
        let mut draft = section.empty_draft(group, widest.unwrap_or(&results[nth]), out);
        if is_shared[nth] {
            draft.name = Some(one_line(&group.first().header.text)).filter(|name| !name.is_empty());
        }
        for column in &group.columns {
            add_rows(section, &mut draft, column, &results[nth], 0..section.body.len(), out);
            nth += 1;
        }
        if is_shared[nth - 1] {
            draft.entries.retain(|entry| !matches!(entry.chosen_by, ChosenBy::Never));
        }
        if group.columns.len() > 1 {
            draft.sort();
        }
        drafts.push(draft);
    }
    if let (Some(draft), false) = (drafts.first_mut(), all_share_results) {
        draft.notes.extend(left_of_keys.iter().map(|&index| column_as_note(section, index)));
    }
    drafts
}

/// Returns the result columns for each of the key columns. They are the columns up to the next key column, or
/// back to the previous one if the keys come last. A key column that has none shares those of its neighbour.
///
/// ```text
/// Day   | Night | Beast | Mood
/// 01-60 | 01-20 | deer  | shy
/// 61-00 | 21-00 | wolf  | bold
/// ```
fn find_result_columns(body: &[Line], keys: &[usize], keys_come_last: bool) -> Vec<Vec<usize>> {
    let end = width(body);
    let after = |nth: usize| keys[nth] + 1..keys.get(nth + 1).copied().unwrap_or(end);
    let before = |nth: usize| nth.checked_sub(1).map_or(0, |previous| keys[previous] + 1)..keys[nth];
    let is_used = |&index: &usize| body.iter().any(|line| !cell(line, index).is_empty());
    let results = |nth: usize| {
        let found = match keys_come_last {
            true => (0..=nth).rev().map(before).find(|columns| !columns.is_empty()),
            false => (nth..keys.len()).map(after).find(|columns| !columns.is_empty()),
        };
        found.unwrap_or_default().filter(is_used).collect()
    };
    (0..keys.len()).map(results).collect()
}

/// Orders the result columns on both sides of the keys. The first gives a row its text. Those on the left come
/// first, unless they have fewer filled cells or only number the rows.
///
/// ```text
/// Beast | d6  | Mood
/// deer  | 1-4 | shy
/// wolf  | 5-6 | bold
/// ```
fn order_result_columns(section: &Section, left: &[usize], right: &[usize]) -> Vec<usize> {
    let count = |columns: &[usize]| {
        section.body.iter().filter(|line| columns.first().is_some_and(|&it| !cell(line, it).is_empty())).count()
    };
    let is_numbers = |&index: &usize| section.body.iter().all(|line| Key::read(cell(line, index)) != Key::Text);
    if count(left) >= count(right) && !left.first().is_some_and(is_numbers) {
        [left, right].concat()
    } else {
        [right, left].concat()
    }
}

/// Returns the text of a column that belongs to no table, for a table's description.
fn column_as_note(section: &Section, index: usize) -> String {
    let cells = [cell(section.header, index)].into_iter().chain(section.body.iter().map(|line| cell(line, index)));
    cells.filter(|cell| !cell.is_empty()).map(|cell| cell.text.as_str()).collect::<Vec<_>>().join("; ")
}
