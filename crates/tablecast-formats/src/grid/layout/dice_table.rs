//! Reads a section that has a column of keys, by choosing the layout that fits it.

use super::categories::find_categories;
use super::key_groups::find_key_groups;
use super::kinds_and_items::{has_kinds_and_items, read_kinds_and_items};
use super::nested::{is_matrix, is_second_die, read_matrix, read_with_second_die};
use super::result_columns::ResultColumns;
use super::roll_rules::{AcceptedBy, accept_as_rolls};
use super::section::Section;
use crate::grid::assemble::{Collector, Draft};
use crate::grid::cells::{Cell, Line, cell, filled, text_of, width};
use crate::grid::context::Context;
use crate::grid::recognise::{Key, find_table_start};

/// Returns the dice tables in a section, or nothing if it has no column of rolls.
pub fn read_dice_tables(lines: &[Line], context: &Context, out: &mut Collector) -> Vec<Draft> {
    let Some(start) = find_table_start(lines).filter(|_| width(lines) > 1) else { return Vec::new() };
    let header = start.header.map_or(&[][..], |index| &lines[index]);
    let joined = lines.get(start.body).and_then(|lower| join_header_rows(header, lower));
    let (header, body) = match &joined {
        Some((header, _)) => (&header[..], &lines[start.body + 1..]),
        None => (header, &lines[start.body..]),
    };
    let section = Section { above: &lines[..start.header.unwrap_or(start.body)], header, body, context };
    let mut groups = find_key_groups(header, body);
    let has_second_die = matches!(&groups[..], [outer, inner] if is_second_die(outer, inner));
    let accept =
        |(nth, group)| Some((nth, section.spend_on_header(out).then(|| accept_as_rolls(&section, group, out))??));
    let Some((accepted, rules)) = groups.iter().enumerate().find_map(accept) else { return Vec::new() };
    groups.drain(..accepted);
    let mut drafts = match &groups[..] {
        [outer, inner] if has_second_die => vec![read_with_second_die(&section, outer, inner, out)],
        [kinds, items] if has_kinds_and_items(&section, kinds, items) => {
            read_kinds_and_items(&section, kinds, items, out)
        }
        [group] if is_matrix(&section, group) => vec![read_matrix(&section, group, out)],
        _ => match find_categories(&section, &groups) {
            Some(categories) => categories.read(&section, &groups, out),
            None => ResultColumns::find(&section, &groups, 0..0).read(&section, &groups, 0..body.len(), out),
        },
    };
    if rules == AcceptedBy::LaterRules {
        // Release 0.1 took a first row that starts with a dash for the header, and read the table under that.
        let was_read = body.first().is_some_and(|line| Key::read(cell(line, start.column)) == Key::Dash);
        for draft in &mut drafts {
            (draft.released_name, draft.is_unreleased) = (Some(String::new()), !was_read);
        }
    }
    drafts.iter_mut().for_each(|draft| draft.take_titles(section.above));
    if let (Some(first), Some((_, covered))) = (drafts.first_mut(), &joined) {
        first.notes.push(text_of(covered));
    }
    drafts
}

/// Joins a header of two rows, in which an upper cell spans columns that the lower row names. Returns the joined
/// header, and the upper cells that it leaves out.
///
/// ```text
/// d2 | Land |
///    | Wood | Hill
/// 1  | owl  | goat
/// ```
fn join_header_rows(upper: &[Cell], lower: &[Cell]) -> Option<(Line, Line)> {
    let is_name = |column: usize| Key::read(cell(lower, column)) != Key::Blank;
    let (keys, _) = filled(upper).next()?;
    let is_spanned = |column: usize| is_name(column) && is_name(column - 1) && cell(upper, column).is_empty();
    let is_header = !is_name(keys) && (keys + 1..lower.len()).any(is_spanned);
    if !is_header || lower.iter().any(|cell| Key::read(cell).is_key()) {
        return None;
    }
    let named = |column| cell(if is_name(column) { lower } else { upper }, column).clone();
    let covered = filled(upper).filter(|&(column, _)| is_name(column)).map(|(_, cell)| cell.clone());
    Some(((0..upper.len().max(lower.len())).map(named).collect(), covered.collect()))
}
