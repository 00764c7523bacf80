//! Sorts the key columns of a section into groups, one for each table.

use super::key_column::KeyColumn;
use crate::grid::cells::{Cell, Line, width};
use crate::grid::recognise::{Coverage, Heading};

/// The key columns of one table. There are several if a long table is printed in parts, side by side.
pub struct KeyGroup<'g> {
    pub columns: Vec<KeyColumn<'g>>,
    pub coverage: Coverage,
}

/// Returns the groups of key columns, from left to right. Whether their keys are rolls is decided later.
pub fn find_key_groups<'g>(header: &'g [Cell], body: &[Line]) -> Vec<KeyGroup<'g>> {
    let width = width(body);
    let mut groups: Vec<KeyGroup> = Vec::new();
    let mut columns: Vec<_> = (0..width).filter_map(|index| KeyColumn::read(index, header, body)).collect();
    mark_neighbours_with_same_dice(&mut columns);
    let mut columns = columns.into_iter().peekable();
    let first = columns
        .next()
        .filter(|first| width < 3 || !columns.peek().is_some_and(|next| first.is_row_number_for(next, width)));
    for column in first.into_iter().chain(columns) {
        let has_results = column.index + 1 < width;
        let starts_table = match groups.last_mut() {
            Some(group) => match group.continued_by(&column).filter(|_| has_results || group.first().index > 0) {
                Some(coverage) => {
                    group.coverage = coverage;
                    group.columns.push(column);
                    continue;
                }
                None => starts_another_table(group, &column, has_results),
            },
            None => starts_first_table(&column),
        };
        if starts_table {
            groups.push(KeyGroup { coverage: column.coverage, columns: vec![column] });
        }
    }
    groups
}

impl<'g> KeyGroup<'g> {
    pub fn first(&self) -> &KeyColumn<'g> {
        &self.columns[0]
    }

    fn last(&self) -> &KeyColumn<'g> {
        &self.columns[self.columns.len() - 1]
    }

    /// If the column's keys continue this group's, returns the coverage of both together.
    ///
    /// ```text
    /// d4 | Tree | d4 | Tree
    /// 1  | ash  | 3  | fir
    /// 2  | elm  | 4  | oak
    /// ```
    fn continued_by(&self, column: &KeyColumn) -> Option<Coverage> {
        const MAX_COLUMNS: usize = 50;
        let first = self.first();
        let step = self.columns.get(1).map(|second| second.index - first.index);
        let distance = column.index - self.last().index;
        let is_alike =
            column.has_same_header_as(first) || (column.heading.is_rolled() && column.heading.dice().is_none());
        if !is_alike || distance < 2 || step.is_some_and(|step| step != distance) || self.columns.len() > MAX_COLUMNS {
            return None;
        }
        let all = Coverage::of(self.columns.iter().chain([column]).flat_map(|part| &part.keys));
        let continues_upwards = column.coverage.low >= self.coverage.high && column.coverage.high > self.coverage.high;
        let interleaves = all.overlaps == 0 && all.gaps <= self.coverage.gaps;
        (interleaves || (continues_upwards && (column.heading.is_rolled() || all.is_mostly_contiguous())))
            .then_some(all)
    }
}

/// Marks the columns that stand next to each other and are for the same dice. A header such as `Level` usually
/// means that its numbers are looked up. Above these columns, it says instead when each is rolled on.
///
/// ```text
/// Roll d20:
/// Level 1 | Level 2 | Beast
/// 1-15    | 1-5     | rat
/// 16-20   | 6-20    | wolf
/// ```
fn mark_neighbours_with_same_dice(columns: &mut [KeyColumn]) {
    for at in 1..columns.len() {
        if columns[at].has_same_dice_as(&columns[at - 1]) && !columns[at - 1].heading.is_bare_dice() {
            for column in &mut columns[at - 1..=at] {
                column.has_neighbour_with_same_dice = true;
                if column.heading == Heading::Measure {
                    column.heading = Heading::Other;
                }
            }
        }
    }
}

/// Whether a column holds the keys of the section's first table. The leftmost column always may. One further
/// right needs a header of dice, or keys that look like rolls.
///
/// ```text
/// Find | d6
/// rope | 1-2
/// lamp | 3-6
/// ```
fn starts_first_table(KeyColumn { index, heading, coverage, .. }: &KeyColumn) -> bool {
    let looks_like_rolls = match heading.is_rolled() {
        true => coverage.is_mostly_contiguous() || coverage.overlaps > 1,
        false => coverage.is_percentile() || (coverage.has_wide_ranges && coverage.is_contiguous()),
    };
    *index == 0 || heading.is_bare_dice() || looks_like_rolls
}

/// Whether a later column holds the keys of another table, rather than numbers among the `previous` table's
/// results. `has_results` says whether there are columns to its right.
fn starts_another_table(previous: &KeyGroup, column: &KeyColumn, has_results: bool) -> bool {
    match column.heading {
        Heading::Measure => false,
        Heading::Dice { .. } | Heading::Roll => has_own_dice(previous, column, has_results),
        Heading::Blank | Heading::Number | Heading::Other => {
            is_alternative_key_column(previous, column, has_results)
                || repeats_key_column(previous, column, has_results)
        }
    }
}

/// The column has its own header of dice, and either results of its own or regular keys.
///
/// ```text
/// d2 | Hair | d2 | Eyes
/// 1  | red  | 1  | blue
/// 2  | grey | 2  | green
/// ```
fn has_own_dice(previous: &KeyGroup, column: &KeyColumn, has_results: bool) -> bool {
    let is_regular = column.coverage.is_mostly_contiguous() || column.starts_again();
    match column.heading.is_bare_dice() {
        true => has_results || is_regular,
        false => is_regular && (has_results || is_adjacent(previous, column) || previous.first().index > 0),
    }
}

/// The column comes straight after the previous keys, and gives other chances for the same results.
///
/// ```text
/// Minor | Major | Find
/// 01-60 | 01-10 | rope
/// 61-00 | 11-00 | wand
/// ```
fn is_alternative_key_column(previous: &KeyGroup, column: &KeyColumn, has_results: bool) -> bool {
    is_adjacent(previous, column)
        && (column.coverage.is_percentile()
            || ((has_results || previous.first().index > 0) && column.has_same_dice_as(previous.first())))
        && !previous.first().heading.is_bare_dice()
}

/// The column comes after the previous table's results, has the same header or none, and starts at the same number.
///
/// ```text
/// # | Hair | # | Eyes
/// 1 | red  | 1 | blue
/// 2 | grey | 2 | green
/// ```
fn repeats_key_column(previous: &KeyGroup, column: &KeyColumn, has_results: bool) -> bool {
    has_results
        && !is_adjacent(previous, column)
        && column.has_same_header_as(previous.first())
        && column.coverage.is_mostly_contiguous()
        && column.coverage.low == previous.coverage.low
}

fn is_adjacent(previous: &KeyGroup, column: &KeyColumn) -> bool {
    column.index == previous.last().index + 1
}
