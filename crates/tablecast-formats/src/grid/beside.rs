//! Dice tables that stand side by side, but have titles or start at rows of their own.

use tablecast::Limits;
use tablecast::internal::Dice;

use super::keys::{Key, Spread};
use super::sections::{TOP_ROWS, top_rows};
use super::{Heading, Line, cell, filled, is_blank, text_of, width};

/// A grid for each stack of tables, and the text above them all.
pub struct Stacks {
    pub notes: Vec<String>,
    pub grids: Vec<Vec<Line>>,
}

/// The row and the column of the first header in a stack.
#[derive(Clone, Copy)]
struct Corner {
    row: usize,
    column: usize,
}

/// Nothing where the tables share their rows, as those may be parts of one.
pub fn split(lines: &[Line], limits: &Limits) -> Option<Stacks> {
    let width = width(lines);
    let top: Vec<usize> = top_rows(lines).map(|(row, _)| row).collect();
    let corners: Vec<Corner> = (0..width).filter_map(|column| corner(lines, &top, column, limits)).collect();
    let [first, .., last] = corners[..] else { return None };
    let is_unused = |column: usize| lines.iter().all(|line| cell(line, column).is_empty());
    let stand_apart = |pair: &[Corner]| {
        pair[1].column > pair[0].column + 1 && (pair[1].row == pair[0].row || is_unused(pair[1].column - 1))
    };
    if !(0..first.column).all(is_unused) || !corners.windows(2).all(stand_apart) || last.column + 1 == width {
        return None;
    }
    let is_titled = |at: &Corner| lines[..at.row].iter().any(|line| !cell(line, at.column).is_empty());
    let headers = |at: Corner| lines.iter().map(move |line| is_header(line, at.column));
    if !corners.iter().all(is_titled) && corners[1..].iter().all(|&other| headers(other).eq(headers(first))) {
        return None;
    }
    let is_wide = |line: &Line| filled(line).any(|(column, _)| column >= corners[1].column);
    let top = lines.iter().position(is_wide)?.min(first.row.saturating_sub(1));
    let bounds: Vec<usize> = corners.iter().map(|corner| corner.column).chain([width]).collect();
    let part = |line: &Line, pair: &[usize]| line[pair[0].min(line.len())..pair[1].min(line.len())].to_vec();
    Some(Stacks {
        notes: lines[..top].iter().filter(|line| !is_blank(line)).map(|line| text_of(line)).collect(),
        grids: bounds.windows(2).map(|pair| lines[top..].iter().map(|line| part(line, pair)).collect()).collect(),
    })
}

fn is_header(line: &Line, column: usize) -> bool {
    let cell = cell(line, column);
    Key::read(cell) == Key::Text && Heading::read(&cell.text).is_rolled()
}

/// A header whose keys start at the lowest roll, as those of a table's second half do not.
fn corner(lines: &[Line], top: &[usize], column: usize, limits: &Limits) -> Option<Corner> {
    let below = *top.iter().find(|&&row| Key::read(cell(&lines[row], column)).is_key())?;
    let row = below.checked_sub(1).filter(|&row| is_header(&lines[row], column))?;
    let keys = lines[below..].iter().map(|line| Key::read(cell(line, column))).take_while(Key::is_key);
    let spread = Spread::of(&keys.take(TOP_ROWS).collect::<Vec<_>>());
    let dice = Heading::read(&lines[row][column].text).dice().and_then(|dice| Dice::parse(dice, limits).ok());
    let lowest = dice.map_or(1, |dice| dice.bounds().0);
    (spread.count > 1 && spread.is_orderly() && spread.low <= lowest).then_some(Corner { row, column })
}
