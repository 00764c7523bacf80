//! Comma-separated values, in which a spreadsheet takes every cell for text.

use tablecast::Error;
use tablecast::internal::model::File;
use tablecast::internal::quote;
use tablecast::internal::spelling::{key_for, loosely_equal};

use super::flat::{Flat, flatten};
use super::grid::{Grid, grid, heading, heading_key};
use super::proof::{Proof, read_back};
use super::{Losses, Room};
use crate::apostrophe::needs_guard;

/// One table is a plain grid. Several stand one under another, each below its title.
pub fn write(files: &[File], losses: &mut Losses) -> Result<String, Error> {
    let flats = flatten(files, heading_key, losses)?;
    match &flats[..] {
        [only] => note_name(only, losses),
        [_, second, ..] => second.warn(losses, "CSV has no sheets, so the tables stand one under another"),
        [] => {}
    }
    let (mut blocks, mut proofs, mut room) = (Vec::new(), Vec::new(), Room::new());
    for flat in &flats {
        if flat.about.is_some_and(|about| about.description.as_ref().is_some_and(|text| !text.is_empty())) {
            flat.warn(losses, "CSV has no place for its description");
        }
        let title = (flats.len() > 1).then(|| heading(flat, &flat.key, losses));
        let grid = grid(flat, &mut room, losses)?;
        proofs.push(Proof::new(flat, &grid));
        let lines = lines(title, grid);
        if lines.iter().flatten().any(|cell| cell.contains(is_unsafe)) {
            flat.warn(losses, "control characters are replaced");
        }
        let write = |line: &Vec<String>| line.iter().map(|text| cell(text)).collect::<Vec<_>>().join(",") + "\n";
        blocks.push(lines.iter().map(write).collect::<String>());
    }
    let text = blocks.join("\n");
    read_back(&text, "csv", &proofs, losses);
    Ok(text)
}

/// A table that is alone in its file is called as the file is.
fn note_name(flat: &Flat, losses: &mut Losses) {
    if !loosely_equal(&key_for(flat.place.source.stem()), &flat.key) {
        flat.warn(losses, format_args!("name the file {} to keep the key", quote(&format!("{}.csv", flat.key))));
    }
    if !loosely_equal(&key_for(&flat.title()), &flat.key) {
        flat.warn(losses, format_args!("CSV has no place for its title {}", quote(&flat.title())));
    }
}

fn lines(title: Option<String>, grid: Grid) -> Vec<Vec<String>> {
    let line = |first: String, rest: Vec<String>| [first].into_iter().chain(rest).collect();
    let title = title.map(|title| line(title, vec![String::new(); grid.headers.len()]));
    let rows = grid.rows.into_iter().map(|(range, cells)| line(range.to_string(), cells));
    title.into_iter().chain([line(grid.dice, grid.headers)]).chain(rows).collect()
}

fn is_unsafe(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
}

fn cell(text: &str) -> String {
    let guard = if needs_guard(text) { "'" } else { "" };
    let text = format!("{guard}{}", text.replace("\r\n", "\n").replace(is_unsafe, "\u{fffd}"));
    match text.contains([',', ';', '|', '\t', '\n', '"']) || text != text.trim() {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}
