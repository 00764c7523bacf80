//! Dice tables that stand side by side, and have their own titles or start at different rows.

use tablecast::Limits;
use tablecast::internal::Dice;

use crate::grid::cells::{Line, TOP_ROWS, cell, filled, is_blank, text_of, top_rows, width};
use crate::grid::recognise::{Coverage, Heading, Key};

/// A grid that was cut into stacks of tables, from left to right.
pub struct Stacks {
    /// The text above all of the stacks.
    pub notes: Vec<String>,
    pub grids: Vec<Vec<Line>>,
}

/// The position of the first header in a stack.
#[derive(Clone, Copy)]
struct Corner {
    row: usize,
    column: usize,
}

/// Cuts a grid between tables that stand side by side.
///
/// Returns `None` if their headers are in the same rows and some have no title. They may then be parts of one
/// table, which the layout stage decides.
///
/// ```text
/// Sky |      | Mood |
/// d2  | Look | d2   | Feel
/// 1   | rain | 1    | calm
/// 2   | sun  | 2    | wary
/// ```
pub fn split_side_by_side(lines: &[Line], limits: &Limits) -> Option<Stacks> {
    let width = width(lines);
    let top: Vec<usize> = top_rows(lines).map(|(row, _)| row).collect();
    let corners: Vec<Corner> = (0..width).filter_map(|column| find_corner(lines, &top, column, limits)).collect();
    let [first, .., last] = corners[..] else { return None };
    let is_unused = |column: usize| lines.iter().all(|line| cell(line, column).is_empty());
    let stand_apart = |pair: &[Corner]| {
        pair[1].column > pair[0].column + 1 && (pair[1].row == pair[0].row || is_unused(pair[1].column - 1))
    };
    if !(0..first.column).all(is_unused) || !corners.windows(2).all(stand_apart) || last.column + 1 == width {
        return None;
    }
    let is_titled = |at: &Corner| lines[..at.row].iter().any(|line| !cell(line, at.column).is_empty());
    let headers = |at: Corner| lines.iter().map(move |line| is_dice_header(line, at.column));
    if !corners.iter().all(is_titled) && corners[1..].iter().all(|&other| headers(other).eq(headers(first))) {
        return None;
    }
    let reaches_second_stack = |line: &Line| filled(line).any(|(column, _)| column >= corners[1].column);
    let top = lines.iter().position(reaches_second_stack)?.min(first.row.saturating_sub(1));
    let bounds: Vec<usize> = corners.iter().map(|corner| corner.column).chain([width]).collect();
    let part = |line: &Line, pair: &[usize]| line[pair[0].min(line.len())..pair[1].min(line.len())].to_vec();
    Some(Stacks {
        notes: lines[..top].iter().filter(|line| !is_blank(line)).map(|line| text_of(line)).collect(),
        grids: bounds.windows(2).map(|pair| lines[top..].iter().map(|line| part(line, pair)).collect()).collect(),
    })
}

fn is_dice_header(line: &Line, column: usize) -> bool {
    let cell = cell(line, column);
    Key::read(cell) == Key::Text && Heading::read(&cell.text).is_rolled()
}

/// Finds a header in this column whose keys start at the lowest roll. The second half of a table does not.
fn find_corner(lines: &[Line], top: &[usize], column: usize, limits: &Limits) -> Option<Corner> {
    let below = *top.iter().find(|&&row| Key::read(cell(&lines[row], column)).is_key())?;
    let row = below.checked_sub(1).filter(|&row| is_dice_header(&lines[row], column))?;
    let keys = lines[below..].iter().map(|line| Key::read(cell(line, column))).take_while(Key::is_key);
    let coverage = Coverage::of(&keys.take(TOP_ROWS).collect::<Vec<_>>());
    let dice = Heading::read(&lines[row][column].text).dice().and_then(|dice| Dice::parse(dice, limits).ok());
    let lowest = dice.map_or(1, |dice| dice.bounds().0);
    (coverage.count > 1 && coverage.is_mostly_contiguous() && coverage.low <= lowest).then_some(Corner { row, column })
}
