//! The usual layout: each group of key columns is one table, and the columns beside it are its results.

use std::ops::Range;

use tablecast::internal::model::Written;

use super::key_column::KeyColumn;
use super::key_groups::KeyGroup;
use super::rows::add_rows;
use super::section::Section;
use crate::grid::assemble::{ChosenBy, Collector, Draft};
use crate::grid::cells::{Line, cell, width};
use crate::grid::recognise::Key;
use crate::words::one_line;

/// Which columns give the results of each key column.
pub struct ResultColumns {
    /// The result columns for each key column, from left to right.
    results: Vec<Vec<usize>>,
    /// For each key column, whether another has the same result columns.
    is_shared: Vec<bool>,
    /// For each row, whether it has a key in one of the key columns that share their results.
    has_shared_key: Vec<bool>,
    /// The columns that belong to no table.
    left_over: Vec<usize>,
}

impl ResultColumns {
    /// Finds the result columns of these groups. The `categories` columns are not results.
    pub fn find(section: &Section, groups: &[KeyGroup], categories: Range<usize>) -> ResultColumns {
        let columns: Vec<&KeyColumn> = groups.iter().flat_map(|group| &group.columns).collect();
        let keys: Vec<usize> = columns.iter().map(|column| column.index).collect();
        let keys_come_last = keys[keys.len() - 1] + 1 >= width(section.body);
        let mut results = find_result_columns(section.body, &keys, keys_come_last);
        let has_unnamed_index = keys[0] > 0 && has_index(section, |column| column.is_unnamed());
        let is_result = |index: &usize| !categories.contains(index) && (*index > 0 || !has_unnamed_index);
        results.iter_mut().for_each(|columns| columns.retain(is_result));
        if keys_come_last
            && results[0].len() > 1
            && results[0][0] == 0
            && has_index(section, |column| column.heading.is_neutral())
        {
            results.iter_mut().filter(|columns| columns.first() == Some(&0)).for_each(|columns| columns.rotate_left(1));
        }
        let shares = |nth: usize| results.iter().filter(|&other| *other == results[nth]).count() > 1;
        let is_shared: Vec<bool> = (0..keys.len()).map(shares).collect();
        let has_key = |row: usize| columns.iter().zip(&is_shared).any(|(it, &shares)| shares && it.keys[row].is_key());
        let has_shared_key = (0..section.body.len()).map(has_key).collect();
        let mut left_over: Vec<usize> = (0..if keys_come_last { 0 } else { keys[0] }).filter(is_result).collect();
        if results.iter().all(|columns| *columns == results[0]) {
            let left = std::mem::take(&mut left_over);
            results.iter_mut().for_each(|columns| *columns = order_result_columns(section, &left, columns));
        }
        ResultColumns { results, is_shared, has_shared_key, left_over }
    }

    /// Returns one table for each group, from these rows. Tables that share their result columns are named after
    /// their key columns.
    pub fn read(&self, section: &Section, groups: &[KeyGroup], rows: Range<usize>, out: &mut Collector) -> Vec<Draft> {
        let ResultColumns { results, is_shared, .. } = self;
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
                draft.dice = draft.dice.or_else(|| Some(Written::new(die_of_neighbours(group, groups)?, draft.span)));
            }
            for column in &group.columns {
                let is_own = |row: usize| !(is_shared[nth] && self.is_for_other_dice(section, column, row));
                add_rows(section, &mut draft, column, &results[nth], rows.clone(), is_own, out);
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
        if let (Some(draft), 0) = (drafts.first_mut(), rows.start) {
            draft.notes.extend(self.left_over.iter().map(|&index| column_as_note(section, index)));
        }
        drafts
    }

    /// Whether a row has no key in this column because only other dice reach it.
    ///
    /// ```text
    /// d2 | d3 | Find
    /// 1  | 1  | rope
    /// 2  | 2  | lamp
    ///    | 3  | map      <- not the rest of `lamp`
    /// ```
    fn is_for_other_dice(&self, section: &Section, column: &KeyColumn, row: usize) -> bool {
        self.has_shared_key[row] && cell(&section.body[row], column.index).is_empty()
    }
}

/// Returns the die of the columns beside a group whose own keys fit none, because one end is mistyped.
///
/// ```text
/// Day   | Night | Beast
/// 01-60 | 01-20 | deer
/// 61-00 | 21-99 | wolf
/// ```
fn die_of_neighbours(group: &KeyGroup, groups: &[KeyGroup]) -> Option<String> {
    let own = group.first();
    let is_neighbour = |it: &&KeyGroup| own.has_same_dice_as(it.first()) || it.first().has_same_dice_as(own);
    let keys = groups.iter().filter(|_| !group.coverage.fits_common_dice()).find(is_neighbour)?.coverage;
    (keys.low == 1).then(|| format!("d{}", keys.high))
}

/// Whether the first column has the wanted header and only numbers the rows, as in an export from pandas or R.
///
/// ```text
///   | d6  | Find
/// 0 | 1-4 | rope
/// 1 | 5-6 | lamp
/// ```
fn has_index(section: &Section, has_header: fn(&KeyColumn) -> bool) -> bool {
    let column = KeyColumn::read(0, section.header, section.body).filter(|_| !section.header.is_empty());
    column.is_some_and(|it| {
        has_header(&it) && !it.coverage.has_wide_ranges && it.coverage.overlaps == 0 && !it.keys.contains(&Key::Text)
    })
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
