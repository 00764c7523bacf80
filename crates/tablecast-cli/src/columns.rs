//! Rows of text lined up in columns.

use std::io;

use clap::builder::styling::Style;
use unicode_width::UnicodeWidthStr;

use crate::output::Output;

/// A wider cell sticks out, and does not push the whole column out with it.
const WIDEST: usize = 44;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Prints rows of cells. A column with no text is left out.
pub fn print<const N: usize>(out: &mut Output, layout: [(Align, Style); N], rows: &[[String; N]]) -> io::Result<()> {
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0).min(WIDEST);
    let widths: [usize; N] = std::array::from_fn(widest);
    for row in rows {
        // Spaces wait for the next text, so that no line ends in them.
        let mut spaces = 0;
        for ((cell, width), (align, style)) in row.iter().zip(widths).zip(layout).filter(|((_, width), _)| *width > 0) {
            let padding = width.saturating_sub(cell.width());
            let (before, after) = if matches!(align, Align::Right) { (padding, 0) } else { (0, padding) };
            spaces += before;
            if !cell.is_empty() {
                out.own(&" ".repeat(std::mem::take(&mut spaces)))?;
                out.styled(style, &cell.replace('\n', " ⏎ "))?;
            }
            spaces += after + 2;
        }
        out.own("\n")?;
    }
    Ok(())
}

/// A chance as a percentage that is 0 or 100 only when the chance is.
pub fn percent(chance: f64) -> String {
    match chance * 100.0 {
        percent if percent == 0.0 || percent == 100.0 => format!("{percent}%"),
        percent if percent < 0.005 => "<0.01%".to_owned(),
        percent if (99.995..100.0).contains(&percent) => ">99.99%".to_owned(),
        percent => format!("{percent:.2}%"),
    }
}
