//! Tables in which the dice start again for each category, such as each terrain or level.

use std::ops::Range;

use super::key_groups::KeyGroup;
use super::nested::runs;
use super::result_columns::ResultColumns;
use super::section::Section;
use crate::grid::assemble::{Collector, Draft};
use crate::grid::cells::{cell, width};
use crate::grid::recognise::Coverage;
use crate::words::one_line;

/// How many columns may name a category together.
const MAX_COLUMNS: usize = 3;

pub struct Categories {
    /// The columns that name them.
    columns: Range<usize>,
    /// The rows of each.
    runs: Vec<Range<usize>>,
}

/// Finds the first columns, or the last column, that name categories for which the keys start again.
///
/// ```text
/// Land | d2 | Beast | d2 | Sky
/// Wood | 1  | deer  | 1  | fog
///      | 2  | boar  | 2  | rain
/// Sea  | 1  | seal  | 1  | gale
///      | 2  | crab  | 2  | calm
/// ```
pub fn find_categories(section: &Section, groups: &[KeyGroup]) -> Option<Categories> {
    let (first, width) = (groups.first()?, width(section.body));
    if width <= 2 || groups.iter().any(|group| group.coverage.overlaps == 0) {
        return None;
    }
    let is_last_free = groups.iter().flat_map(|group| &group.columns).all(|column| column.index + 1 < width);
    let leading = (1..=first.first().index.min(MAX_COLUMNS)).map(|count| 0..count);
    let candidates = leading.chain(is_last_free.then_some(width - 1..width));
    let mut found = candidates.map(|columns| Categories { runs: category_runs(section, columns.clone()), columns });
    // A column with a new text in nearly every row holds results.
    let most_keys = groups.iter().map(|group| group.coverage.count).max()?;
    let are_few = |runs: usize| runs > 1 && runs * 3 <= most_keys * 2;
    found.find(|categories| are_few(categories.runs.len()) && groups.iter().all(|group| categories.divide(group)))
}

impl Categories {
    /// Whether each category has its own run of the group's keys. A run may have a mistyped key if it starts at the
    /// lowest one. It may start higher if its category stands right before the keys.
    fn divide(&self, group: &KeyGroup) -> bool {
        let is_one_table = |run: &Range<usize>| {
            let keys = Coverage::of(group.columns.iter().flat_map(|column| &column.keys[run.clone()]));
            let starts_lowest = keys.count == 0 || keys.low == group.coverage.low;
            let has_long_runs = self.runs.len() * 2 <= group.coverage.count;
            (keys.overlaps == 0 && (starts_lowest || (has_long_runs && self.columns.end == group.first().index)))
                || (starts_lowest && keys.is_mostly_contiguous())
        };
        self.runs.iter().all(is_one_table)
    }

    /// Returns one table for each category and group, named after the category.
    pub fn read(&self, section: &Section, groups: &[KeyGroup], out: &mut Collector) -> Vec<Draft> {
        let results = ResultColumns::find(section, groups, self.columns.clone());
        // Release 0.1 knew only categories in the first column, with one column of keys after it.
        let was_divided =
            self.columns == (0..1) && matches!(groups, [it] if it.columns.len() == 1 && it.first().index == 1);
        let mut names = vec![""; self.columns.len()];
        let mut drafts: Vec<Draft> = Vec::new();
        for run in &self.runs {
            for (name, column) in names.iter_mut().zip(self.columns.clone()) {
                let text = cell(&section.body[run.start], column).text.as_str();
                *name = if text.is_empty() { name } else { text };
            }
            let is_first = drafts.is_empty();
            let tables = results.read(section, groups, run.clone(), out);
            for mut draft in tables.into_iter().filter(|draft| !draft.entries.is_empty()) {
                let own = draft.name.take();
                let categories =
                    self.columns.clone().zip(&names).map(|(column, name)| category_name(section, column, name));
                let name = categories.chain(own.clone().filter(|_| groups.len() > 1));
                let name = one_line(&name.collect::<Vec<_>>().join(" "));
                if !out.spend(name.len()) {
                    return drafts;
                }
                draft.name = Some(name);
                if was_divided {
                    draft.released_name = Some(one_line(names[0]));
                } else {
                    (draft.released_name, draft.is_unreleased) = (Some(own.unwrap_or_default()), !is_first);
                }
                drafts.push(draft);
            }
        }
        drafts
    }
}

/// Returns a category's name. A bare number gets its column's header: `Level 2`.
fn category_name(section: &Section, column: usize, text: &str) -> String {
    match text.is_empty() || text.contains(char::is_alphabetic) {
        true => text.to_owned(),
        false => format!("{} {text}", cell(section.header, column).text),
    }
}

/// Returns the rows of each category. A category's name may be repeated in its later rows, or left out.
fn category_runs(section: &Section, columns: Range<usize>) -> Vec<Range<usize>> {
    let mut current = vec![""; columns.len()];
    runs(section.body.len(), |row| {
        let mut is_new = false;
        for (current, column) in current.iter_mut().zip(columns.clone()) {
            let name = cell(&section.body[row], column).text.as_str();
            is_new |= !name.is_empty() && std::mem::replace(current, name) != name;
        }
        is_new
    })
}
