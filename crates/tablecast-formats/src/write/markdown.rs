//! Writes Markdown: a heading and a pipe table for each table.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use tablecast::Error;
use tablecast::internal::model::File;
use tablecast::internal::spelling::{caption, key_for};

use super::flat::flatten;
use super::grid::{Grid, grid, heading, heading_key};
use super::read_back::{WrittenTable, read_back};

use super::{Losses, SizeBudget};

/// Cells are padded so that columns line up, but only to this width.
const MAX_COLUMN_WIDTH: usize = 60;

pub fn write(files: &[File], losses: &mut Losses) -> Result<String, Error> {
    let nested = nested_keys(files);
    let fit_key = |key: &str| if nested.contains(key) { key.to_owned() } else { heading_key(key) };
    let (mut blocks, mut written, mut budget) = (Vec::new(), Vec::new(), SizeBudget::new());
    for flat in flatten(files, fit_key, losses)? {
        let (parent, key) = flat.key.split_once('/').unwrap_or(("", &flat.key));
        blocks.extend((!parent.is_empty()).then(|| format!("# {}\n", caption(parent))));
        blocks.push(format!("## {}\n", escape_markdown(&heading(&flat, key, losses))));
        let description = flat.about.and_then(|about| about.description.as_deref()).map(str::trim);
        blocks.extend(description.filter(|text| !text.is_empty()).map(|text| format!("> {}\n", paragraph(text))));
        let grid = grid(&flat, &mut budget, losses)?;
        written.push(WrittenTable::new(&flat, &grid));
        blocks.push(table(grid));
    }
    let text = blocks.join("\n");
    read_back(&text, "md", &written, losses);
    Ok(text)
}

/// Returns the keys that two levels of headings can express. A reader derives `summer/weather` and `winter/weather`
/// from two "Weather" headings under "Summer" and "Winter", but only because the two would otherwise collide.
fn nested_keys(files: &[File]) -> HashSet<&str> {
    let mut by_end: HashMap<String, Vec<&str>> = HashMap::new();
    for table in files.iter().flat_map(|file| &file.tables) {
        by_end.entry(key_for(table.key.rsplit('/').next().unwrap_or_default())).or_default().push(&table.key);
    }
    let is_plain = |part: &str| !part.is_empty() && key_for(part) == part;
    let is_nested = |key: &&str| key.split_once('/').is_some_and(|(parent, end)| is_plain(parent) && is_plain(end));
    by_end.into_values().filter(|keys| keys.len() > 1 && keys.iter().all(is_nested)).flatten().collect()
}

fn table(grid: Grid) -> String {
    let mut lines =
        vec![[&grid.dice].into_iter().chain(&grid.headers).map(|text| escape_markdown(text)).collect::<Vec<_>>()];
    for (range, cells) in grid.rows {
        lines.push([range.to_string()].into_iter().chain(cells.iter().map(|text| cell(text))).collect());
    }
    let width = |column: usize| lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..lines[0].len()).map(|column| width(column).clamp(3, MAX_COLUMN_WIDTH)).collect();
    lines.insert(1, widths.iter().map(|&width| "-".repeat(width)).collect());
    let mut text = String::new();
    for line in lines {
        text.extend(line.iter().zip(&widths).map(|(cell, &width)| format!("| {cell:width$} ")));
        text.push_str("|\n");
    }
    text
}

/// Escapes a text in the notation for a cell. `\{`, `\}` and `\:` mean the same in Markdown and stay as they are. In a
/// cell `\|` is read as the bar between options, so the notation's escaped bar becomes an entity.
fn cell(notation: &str) -> String {
    let (mut out, mut done) = (String::new(), 0);
    let mut bytes = notation.bytes().enumerate();
    while let Some((at, _)) = bytes.find(|&(_, byte)| byte == b'\\') {
        let escape = match bytes.next() {
            Some((_, b'|')) => "&#124;",
            Some((_, b'{' | b'}' | b':')) => &notation[at..at + 2],
            _ => continue,
        };
        out.extend([&escape_markdown(&notation[done..at]), escape]);
        done = at + 2;
    }
    out + &escape_markdown(&notation[done..])
}

/// Escapes text for the start of a block, where a list marker would be markup too.
fn paragraph(text: &str) -> String {
    let mut text = escape_markdown(text);
    let after_number = text.bytes().take_while(u8::is_ascii_digit).count();
    if text[after_number..].starts_with(if after_number == 0 { &['-', '+', '='][..] } else { &['.', ')'] }) {
        text.insert(after_number, '\\');
    }
    text
}

/// Returns one line of Markdown that shows exactly this text.
fn escape_markdown(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '$' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '&' => after.starts_with(|next: char| next.is_ascii_alphabetic() || next == '#'),
            '#' => !before.ends_with(char::is_alphanumeric),
            '=' | '%' => after.starts_with(c) || before.ends_with(c),
            _ => false,
        };
        match c {
            // Several `<br>` in a row are read as one, so further line breaks become entities.
            '\n' if !before.ends_with('\n') => out.push_str("<br>"),
            _ if c.is_control() || tablecast::internal::json::overrides_direction(c) => {
                let _ = write!(out, "&#{};", c as u32);
            }
            _ => out.extend(is_markup.then_some('\\').into_iter().chain([c])),
        }
    }
    out
}
