//! Writes CSV, with every cell protected so that a spreadsheet treats it as text.

use tablecast::internal::model::File;
use tablecast::internal::quote;
use tablecast::internal::spelling::{key_for, loosely_equal};
use tablecast::{Error, Mode};

use super::flat::{FlatTable, flatten};
use super::grid::{Grid, grid, heading, heading_key, mode_tag};
use super::read_back::{WrittenTable, read_back};
use super::{Losses, SizeBudget};
use crate::apostrophe::needs_guard;

/// One table is written as a plain grid, below a title if it has a mode. Several are stacked, each below its title.
pub fn write(files: &[File], losses: &mut Losses) -> Result<String, Error> {
    let flats = flatten(files, heading_key, false, losses)?;
    match &flats[..] {
        [only] => warn_of_lost_name(only, losses),
        [_, second, ..] => second.warn(losses, "CSV has no sheets, so the tables stand one under another"),
        [] => {}
    }
    let (mut blocks, mut written, mut budget) = (Vec::new(), Vec::new(), SizeBudget::new());
    for flat in &flats {
        if flat.about.is_some_and(|about| about.description.as_ref().is_some_and(|text| !text.is_empty())) {
            flat.warn(losses, "CSV has no place for its description");
        }
        let tag = mode_tag(flat);
        let title = match flats.len() {
            1 => (!tag.is_empty()).then(|| flat.title() + &tag),
            _ => Some(heading(flat, &flat.key, losses) + &tag),
        };
        let grid = grid(flat, &mut budget, losses)?;
        written.push(WrittenTable::new(flat, &grid));
        let lines = lines(title, grid);
        if lines.iter().flatten().any(|cell| cell.contains(is_unsafe)) {
            flat.warn(losses, "control characters are replaced");
        }
        let write = |line: &Vec<String>| line.iter().map(|text| cell(text)).collect::<Vec<_>>().join(",") + "\n";
        blocks.push(lines.iter().map(write).collect::<String>());
    }
    let text = blocks.join("\n");
    read_back(&text, "csv", &written, losses);
    Ok(text)
}

/// The only table of a CSV file gets its key and its title from the file's name.
fn warn_of_lost_name(flat: &FlatTable, losses: &mut Losses) {
    if !loosely_equal(&key_for(flat.place.source.stem()), &flat.key) {
        flat.warn(losses, format_args!("name the file {} to keep the key", quote(&format!("{}.csv", flat.key))));
    }
    if flat.mode == Mode::Random && !loosely_equal(&key_for(&flat.title()), &flat.key) {
        flat.warn(losses, format_args!("CSV has no place for its title {}", quote(&flat.title())));
    }
}

fn lines(title: Option<String>, grid: Grid) -> Vec<Vec<String>> {
    let mut lines = grid.into_lines();
    let title = title.map(|title| [title].into_iter().chain(vec![String::new(); lines[0].len() - 1]).collect());
    lines.splice(..0, title);
    lines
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
