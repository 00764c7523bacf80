//! Pandoc's grid tables, which have a border between their rows.

use super::drawn_tables::{DrawnTable, LineCells};
use super::pipe_tables::{SourceLine, split_cells};
use crate::grid::parse_key;

/// Reads the table whose top border is the line `at`.
///
/// ```text
/// +-----+-----------+
/// | d2  | Sky       |
/// +=====+===========+
/// | 1-2 | Rain that |
/// |     | lasts     |
/// +-----+-----------+
/// ```
pub fn read(text: &str, lines: &[SourceLine], at: usize) -> Option<DrawnTable> {
    let is_row = |line: &SourceLine| line.text.starts_with('|');
    if !lines[at].text.starts_with('+') || !is_border(&lines[at]) || !is_row(lines.get(at + 1)?) {
        return None;
    }
    let end = at + lines[at..].iter().take_while(|line| is_border(line) || is_row(line)).count();
    let cells = |line: &SourceLine| -> LineCells {
        split_cells(line.text).into_iter().map(|part| line.start + part.start..line.start + part.end).collect()
    };
    let bands: Vec<_> = lines[at..end].split(is_border).filter(|band| !band.is_empty()).collect();
    let mut rows = Vec::new();
    for (nth, band) in bands.iter().enumerate() {
        let band: Vec<LineCells> = band.iter().map(cells).collect();
        let is_whole_body = bands.len() <= 2 && nth + 1 == bands.len();
        if has_row_on_each_line(&band, is_whole_body, text) {
            rows.extend(band.into_iter().map(|line| vec![line]));
        } else {
            rows.push(band);
        }
    }
    Some(DrawnTable { lines: at..end, rows, is_grid: true })
}

/// Whether a line is a border. One that passes a merged cell has a gap: `|   +----+`.
fn is_border(line: &SourceLine) -> bool {
    line.text.contains(['+', '|'])
        && line.text.contains(['-', '='])
        && line.text.chars().all(|c| "+-=:| ".contains(c))
        && (line.text.contains('+') || !line.text.contains(' '))
}

/// Whether the lines between two borders are separate rows, as database programs print them.
///
/// ```text
/// +---+------+
/// | 1 | rain |
/// | 2 | sun  |
/// +---+------+
/// ```
pub fn has_row_on_each_line(band: &[LineCells], is_whole_body: bool, text: &str) -> bool {
    let first_cells = || band.iter().filter_map(|line| Some(text[line.first()?.clone()].trim_matches([' ', '*'])));
    first_cells().filter(|cell| parse_key(cell).is_some()).count() > 1
        || (is_whole_body && first_cells().all(|cell| !cell.is_empty()))
}
