//! One table as comma-separated values, in which a spreadsheet takes every cell for text.

use tablecast::internal::model::File;
use tablecast::internal::spelling::{key_for, loosely_equal};
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Error};

use super::flat::{Flat, flatten};
use super::grid::grid;
use super::{Losses, Room};

pub fn write(files: &[File], losses: &mut Losses) -> Result<String, Error> {
    let flats = flatten(files, key_for, losses)?;
    if let [_, second, ..] = &flats[..] {
        let why = format!("CSV holds one table, and this is the second of {} tables and subtables", flats.len());
        return Err(second.refuse(Code::NotConverted, &why).with_help("Markdown and JSON hold any number"));
    }
    let mut text = String::new();
    for flat in &flats {
        table(flat, &mut text, losses)?;
    }
    Ok(text)
}

fn table(flat: &Flat, out: &mut String, losses: &mut Losses) -> Result<(), Error> {
    let grid = grid(flat, &mut Room::new(), losses)?;
    if !loosely_equal(flat.place.source.stem(), &flat.key) {
        flat.lose(losses, format_args!("name the file {} to keep the key", quote(&format!("{}.csv", flat.key))));
    }
    let header = (flat.dice.clone(), grid.headers);
    for (first, cells) in
        [header].into_iter().chain(grid.rows.into_iter().map(|(range, cells)| (range.to_string(), cells)))
    {
        if cells.iter().any(|cell| cell.contains(is_unsafe)) {
            flat.lose(losses, "control characters are replaced");
        }
        let cells: Vec<_> = [&first].into_iter().chain(&cells).map(|text| cell(text)).collect();
        out.extend([&cells.join(","), "\n"]);
    }
    Ok(())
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

/// Whether a spreadsheet would run the cell, or turn it into a date, a time or another number.
pub fn needs_guard(text: &str) -> bool {
    const MONTHS: &[&str] = &[
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let text = text.trim_start();
    if text.starts_with(['=', '+', '-', '@', '\'', '＝', '＋', '－', '＠']) {
        return true;
    }
    let is_digit = |c: char| c.is_ascii_digit();
    if !text.contains(is_digit) || (text.chars().all(is_digit) && text.len() < 12 && !text.starts_with('0')) {
        return text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
    }
    let is_of_a_date = |word: &str| {
        matches!(word, "" | "e" | "am" | "pm") || (word.len() > 2 && MONTHS.iter().any(|month| month.starts_with(word)))
    };
    text != "0" && text.to_lowercase().split(|c: char| !c.is_alphabetic()).all(is_of_a_date)
}
