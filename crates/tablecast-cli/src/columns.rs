//! Rows of text lined up in columns.

use std::io;

use clap::builder::styling::Style;
use unicode_width::UnicodeWidthStr;

use crate::output::{Output, printable};

/// A wider cell overflows its column, so that one long text does not widen every row.
const MAX_COLUMN_WIDTH: usize = 44;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Prints rows of cells. A column with no text is left out.
pub fn print<const N: usize>(out: &mut Output, layout: [(Align, Style); N], rows: &[[String; N]]) -> io::Result<()> {
    let widest =
        |column: usize| rows.iter().map(|row| printable(&row[column]).width()).max().unwrap_or(0).min(MAX_COLUMN_WIDTH);
    let widths: [usize; N] = std::array::from_fn(widest);
    for row in rows {
        // Padding is written only before the next text, so that no line has trailing spaces.
        let mut spaces = 0;
        for ((cell, width), (align, style)) in row.iter().zip(widths).zip(layout).filter(|((_, width), _)| *width > 0) {
            let padding = width.saturating_sub(printable(cell).width());
            let (before, after) = if matches!(align, Align::Right) { (padding, 0) } else { (0, padding) };
            spaces += before;
            if !cell.is_empty() {
                out.raw(&" ".repeat(std::mem::take(&mut spaces)))?;
                out.styled(style, &cell.replace('\n', " ⏎ "))?;
            }
            spaces += after + 2;
        }
        out.raw("\n")?;
    }
    Ok(())
}
