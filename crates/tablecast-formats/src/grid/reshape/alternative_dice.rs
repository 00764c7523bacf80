//! A column that holds the keys of several dice.

use crate::grid::cells::{Cell, Line, cell, filled, top_rows};
use crate::grid::recognise::{Heading, Key};

/// Gives each of the dice a column of its own, if every row has a key or a dash for each of them.
///
/// ```text
/// d2/d6 | Find
/// 1/1-4 | rope
/// 2/5   | lamp
/// -/6   | map
/// ```
pub fn split_alternative_dice(lines: &mut [Line]) {
    let names_different_dice = |header: &Cell| {
        let dice: Vec<_> = parts(header).iter().map(|part| Heading::read(&part.text)).collect();
        dice.len() > 1 && dice.iter().all(|it| it.dice().is_some()) && dice[0].dice() != dice[1].dice()
    };
    let find = |(row, line): (usize, &Line)| Some((row, filled(line).find(|(_, it)| names_different_dice(it))?.0));
    let Some((header, column)) = top_rows(lines).take(4).find_map(find) else { return };
    let count = parts(&lines[header][column]).len();
    let has_key_for_each = |line: &Line| {
        let keys = parts(cell(line, column));
        cell(line, column).is_empty() || (keys.len() == count && keys.iter().all(|key| Key::read(key) != Key::Text))
    };
    if !lines[header + 1..].iter().all(has_key_for_each) {
        return;
    }
    for line in lines[header..].iter_mut().filter(|line| line.len() > column) {
        let mut cells = parts(&line[column]);
        cells.resize(count, Cell::default());
        line.splice(column..=column, cells);
    }
}

fn parts(cell: &Cell) -> Vec<Cell> {
    const MAX_DICE: usize = 6;
    cell.text.splitn(MAX_DICE, '/').map(|part| Cell::new(part, cell.span)).collect()
}
