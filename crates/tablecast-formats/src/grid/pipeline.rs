//! Runs the stages on one grid.

use tablecast::internal::Diagnose;
use tablecast::{Code, Diagnostic};

use super::assemble::{Collector, Draft};
use super::cells::{Line, width};
use super::context::{Context, Setting};
use super::layout::{is_chart, read_dice_tables, read_list, split_uneven_columns};
use super::recognise::decide_chances;
use super::reshape::{
    drop_empty_columns, find_horizontal_table, join_min_max_columns, move_keys_to_own_columns, split_alternative_dice,
    transpose,
};
use super::split::{
    split_at_known_headers, split_dice_from_weights, split_side_by_side, split_stacked, split_weighted_tables,
};

impl Collector {
    /// Reads the tables in a grid, and adds them to the file. Returns whether there were any.
    pub fn add_grid(&mut self, lines: Vec<Line>, context: &Context) -> bool {
        let drafts = self.read_within_limits(lines, |lines, out| read_grid(lines, context, out));
        let has_tables = !drafts.is_empty();
        self.add(drafts, context);
        has_tables
    }

    /// Reads a document's grid that has no dice. Its first row is the header.
    pub fn read_plain_grid(&mut self, lines: Vec<Line>, context: &Context) -> Option<Draft> {
        let read = |mut lines: Vec<Line>, out: &mut Collector| {
            lines.iter_mut().take(1).flatten().for_each(|cell| cell.is_header = true);
            drop_empty_columns(&mut lines);
            let draft = read_list(&lines, &Context { setting: Setting::PlainGrid, ..context.clone() }, out);
            Vec::from_iter(draft.filter(|draft| !(draft.entries.is_empty() && draft.problems.is_empty())))
        };
        self.read_within_limits(lines, read).pop()
    }

    /// Takes the settings out of a grid, and then calls `read` on it unless it is too large.
    fn read_within_limits(
        &mut self,
        mut lines: Vec<Line>,
        read: impl FnOnce(Vec<Line>, &mut Collector) -> Vec<Draft>,
    ) -> Vec<Draft> {
        /// This is wider than any table that people read, and narrow enough to compare every pair of columns.
        const MOST_COLUMNS: usize = 2000;
        let width = width(&lines);
        if width > MOST_COLUMNS {
            let error =
                Diagnostic::error(Code::Limit, format!("this table is wider than the limit of {MOST_COLUMNS} columns"));
            let widest = lines.iter().find(|line| line.len() == width);
            self.report(error, widest.map(|line| line[0].span).unwrap_or_default());
            return Vec::new();
        }
        if !self.spend(width.saturating_mul(lines.len()).saturating_mul(Collector::CELL_SIZE)) {
            return Vec::new();
        }
        let earlier_settings = self.settings.count();
        self.settings.take_from(&mut lines);
        let drafts = read(lines, self);
        if drafts.is_empty() {
            self.settings.truncate(earlier_settings);
        }
        drafts
    }
}

/// Returns the tables in a grid.
fn read_grid(lines: Vec<Line>, context: &Context, out: &mut Collector) -> Vec<Draft> {
    let Some(stacks) = split_side_by_side(&lines, out.limits()) else { return read_stack(lines, context, out) };
    drop(lines);
    let mut drafts: Vec<Draft> = stacks.grids.into_iter().flat_map(|grid| read_stack(grid, context, out)).collect();
    if let Some(first) = drafts.first_mut() {
        first.notes.splice(..0, stacks.notes);
    }
    drafts
}

/// Returns the tables in a stack: a grid whose tables are one below another, or share their rows.
fn read_stack(lines: Vec<Line>, context: &Context, out: &mut Collector) -> Vec<Draft> {
    let parts = if context.setting == Setting::Sheet { split_dice_from_weights(lines) } else { vec![lines] };
    parts.into_iter().flat_map(|part| read_stack_of_one_kind(part, context, out)).collect()
}

fn read_stack_of_one_kind(mut lines: Vec<Line>, context: &Context, out: &mut Collector) -> Vec<Draft> {
    join_min_max_columns(&mut lines);
    split_alternative_dice(&mut lines);
    if context.setting == Setting::Sheet && decide_chances(&lines) {
        let read = |mut table: Vec<Line>| {
            drop_empty_columns(&mut table);
            read_list(&table, context, out)
        };
        return split_weighted_tables(lines).into_iter().flat_map(read).collect();
    }
    let mut drafts = Vec::new();
    for mut section in split_stacked(lines) {
        drop_empty_columns(&mut section);
        drafts.extend(read_section(&section, context, out));
    }
    drafts
}

/// Tries each way to read a section, from the most particular to the most general, until one gives a table.
fn read_section(section: &[Line], context: &Context, out: &mut Collector) -> Vec<Draft> {
    type Reading = fn(&[Line], &Context, &mut Collector) -> Vec<Draft>;
    const READINGS: [Reading; 5] =
        [read_chart, read_horizontal, read_dice_tables, read_keys_in_cells, read_without_keys];
    READINGS.iter().map(|read| read(section, context, out)).find(|drafts| !drafts.is_empty()).unwrap_or_default()
}

fn read_chart(section: &[Line], context: &Context, out: &mut Collector) -> Vec<Draft> {
    if context.setting == Setting::Sheet && is_chart(section) {
        Vec::from_iter(read_list(section, context, out))
    } else {
        Vec::new()
    }
}

fn read_horizontal(section: &[Line], context: &Context, out: &mut Collector) -> Vec<Draft> {
    let Some(top) = find_horizontal_table(section) else { return Vec::new() };
    let mut drafts = read_dice_tables(&transpose(&section[top..]), context, out);
    drafts.iter_mut().for_each(|draft| draft.take_titles(&section[..top]));
    drafts
}

fn read_keys_in_cells(section: &[Line], context: &Context, out: &mut Collector) -> Vec<Draft> {
    let Some(reshaped) = move_keys_to_own_columns(section, context.setting) else { return Vec::new() };
    read_dice_tables(&reshaped, context, out)
}

fn read_without_keys(section: &[Line], context: &Context, out: &mut Collector) -> Vec<Draft> {
    let lists = split_at_known_headers(section);
    let mut drafts: Vec<Draft> = lists.iter().filter_map(|list| read_list(list, context, out)).collect();
    for draft in drafts.iter_mut().filter(|_| lists.len() > 1) {
        draft.name = draft.headers.first().cloned();
    }
    drafts.into_iter().flat_map(split_uneven_columns).collect()
}
