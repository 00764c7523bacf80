//! Ranges whose two ends are in separate columns.

use tablecast::internal::spelling::key_for;

use crate::grid::cells::{Cell, Line, cell, filled, top_rows};
use crate::grid::recognise::{Coverage, Heading, Key};

/// Joins two columns of range ends into one column of ranges. A column of dashes between them is dropped.
pub fn join_min_max_columns(lines: &mut [Line]) {
    let find = |is_pair: fn(&[Cell]) -> bool| {
        let mut headers = top_rows(lines).take(8).filter(|(_, line)| filled(line).count() > 1);
        headers.find_map(|(index, line)| Some((index, line.windows(2).position(is_pair)?)))
    };
    let Some((header, low)) = find(is_named_pair).or_else(|| find(is_under_one_die)) else { return };
    let (is_named, body) = (is_named_pair(&lines[header][low..low + 2]), &lines[header + 1..]);
    let is_dash = |cell: &Cell| matches!(Key::read(cell), Key::Dash | Key::Blank) || cell.text == "to";
    let has_dashes =
        !is_named && cell(&lines[header], low + 2).is_empty() && body.iter().all(|line| is_dash(cell(line, low + 1)));
    let high = low + 1 + usize::from(has_dashes);
    let joined = |line: &Line| {
        let mut range = cell(line, low).clone();
        range.append("-", cell(line, high));
        range
    };
    let keys: Vec<Key> = body.iter().map(|line| Key::read(&joined(line))).collect();
    let coverage = Coverage::of(&keys);
    let are_bounds = match is_named {
        true => coverage.low <= 4 || coverage.fits_common_dice(),
        false => {
            let mut with_two_ends = body.iter().zip(&keys).filter(|(line, _)| !cell(line, high).is_empty()).peekable();
            with_two_ends.peek().is_some() && with_two_ends.all(|(_, key)| key.is_key())
        }
    };
    if !are_bounds || !coverage.is_mostly_contiguous() {
        return;
    }
    for line in lines[header..].iter_mut().filter(|line| line.len() > low + 1) {
        line[low] = joined(line);
        line.drain(low + 1..line.len().min(high + 1));
    }
    if is_named {
        lines[header][low].text = "Roll".into();
    }
}

/// Whether two headers name the ends of a range.
///
/// ```text
/// Min | Max | Find
/// 1   | 3   | rope
/// 4   |     | lamp
/// ```
fn is_named_pair(pair: &[Cell]) -> bool {
    const PAIRS: [[&str; 2]; 6] =
        [["min", "max"], ["minimum", "maximum"], ["from", "to"], ["low", "high"], ["lower", "upper"], ["start", "end"]];
    let bare = |cell: &Cell| key_for(&cell.text).replace("roll", "").replace("range", "").replace('_', "");
    pair.iter().all(|cell| cell.text.len() < 20)
        && PAIRS.contains(&[&bare(&pair[0]), &bare(&pair[1])].map(String::as_str))
}

/// Whether a header of dice spans two columns.
///
/// ```text
/// d6 |   | Find
/// 1  | 4 | rope
/// 5  | 6 | lamp
/// ```
fn is_under_one_die(pair: &[Cell]) -> bool {
    pair[1].is_empty() && Heading::read(&pair[0].text).is_rolled()
}
