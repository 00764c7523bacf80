//! Grids in which a key and its result share a cell.

use crate::grid::cells::{Cell, Line, filled, is_blank};
use crate::grid::context::Setting;
use crate::grid::recognise::{Heading, leading_key};

/// Splits each column into a column of keys and a column of results. Returns `None` unless every cell under the
/// header is empty or starts with a key.
///
/// ```text
/// d4 Trees
/// 1. Ash
/// 2-4. Elm
/// ```
pub fn move_keys_to_own_columns(lines: &[Line], setting: Setting) -> Option<Vec<Line>> {
    let top = lines.iter().position(|line| !is_blank(line))?;
    let has_header = filled(&lines[top]).all(|(_, cell)| leading_key(&cell.text).is_none());
    let names_dice = |cell: &Cell| Heading::read(&cell.text).dice().is_some();
    let is_rolled = has_header && lines[top].iter().any(names_dice);
    let split_header = |cell: &Cell| match names_dice(cell) {
        true => [cell.clone(), Cell::default()],
        false if setting == Setting::Sheet => [Cell::default(), cell.clone()],
        // In a document the keys keep a header such as `Steps`, so that they are not taken for rolls too readily.
        false => [cell.clone(), cell.clone()],
    };
    let split_cell = |cell: &Cell| match leading_key(&cell.text) {
        Some(key) if (key.is_punctuated || is_rolled) && !key.rest.is_empty() => {
            let written = cell.text[..cell.text.len() - key.rest.len()].trim_end_matches([' ', '-', '–', '—', '=']);
            Some([written, key.rest].map(|text| Cell { settings: cell.settings, ..Cell::new(text, cell.span) }))
        }
        _ => cell.is_empty().then(Default::default),
    };
    let body = &lines[top + usize::from(has_header)..];
    let header = has_header.then(|| Some(lines[top].iter().flat_map(split_header).collect()));
    let rows = body.iter().map(|line| Some(line.iter().map(split_cell).collect::<Option<Vec<_>>>()?.concat()));
    header.into_iter().chain(rows).collect()
}
