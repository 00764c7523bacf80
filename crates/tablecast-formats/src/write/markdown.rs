//! Writes Markdown: a heading for each table, and under it a pipe table, a template or items.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use tablecast::Error;
use tablecast::internal::model::File;
use tablecast::internal::spelling::{caption, key_for};

use super::flat::{FlatTable, Item, flatten};
use super::grid::{Grid, WEIGHT, grid, heading, heading_key, mode_tag};
use super::read_back::{WrittenTable, read_back};
use super::{Losses, SizeBudget};
use crate::grid::{is_chance_header, is_weight_header};
use crate::tags::Tag;

/// Cells are padded so that columns line up, but only to this width.
const MAX_COLUMN_WIDTH: usize = 60;

pub fn write(files: &[File], losses: &mut Losses) -> Result<String, Error> {
    let nested = nested_keys(files);
    let fit_key = |key: &str| if nested.contains(key) { key.to_owned() } else { heading_key(key) };
    let (mut blocks, mut written, mut budget) = (Vec::new(), Vec::new(), SizeBudget::new());
    for flat in flatten(files, fit_key, true, losses)? {
        let (parent, key) = flat.key.split_once('/').unwrap_or(("", &flat.key));
        blocks.extend((!parent.is_empty()).then(|| format!("# {}\n", caption(parent))));
        let heading = format!("## {}", escape_markdown(&heading(&flat, key, losses)));
        if let Some(text) = template_text(&flat) {
            written.push(WrittenTable::template(&flat));
            blocks.extend([format!("{heading} {}\n", Tag::Template), format!("{text}\n")]);
            continue;
        }
        blocks.push(
            flat.items
                .as_ref()
                .map_or_else(|| format!("{heading}{}\n", mode_tag(&flat)), |(tag, _)| format!("{heading} {tag}\n")),
        );
        let description = flat.about.and_then(|about| about.description.as_deref()).map(str::trim);
        blocks.extend(description.filter(|text| !text.is_empty()).map(|text| format!("> {}\n", paragraph(text))));
        if let Some((_, items)) = &flat.items {
            written.push(WrittenTable::items(&flat));
            blocks.push(items.iter().map(item).collect());
        } else {
            let mut grid = grid(&flat, &mut budget, losses)?;
            written.push(WrittenTable::new(&flat, &grid));
            drop_even_weights(&mut grid);
            blocks.push(table(grid));
        }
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

/// Returns the text of a table that was read as a template, unless a heading in it would end the section. Any other
/// text is not Markdown, and has to be escaped in a cell.
fn template_text<'f>(flat: &'f FlatTable) -> Option<&'f str> {
    let row = flat.rows.first().filter(|row| flat.is_template && row.settings.is_empty())?;
    (!row.label.lines().any(|line| line.starts_with("## ") || line.starts_with("# "))).then_some(&row.label)
}

fn item(Item { name, text, inner }: &Item) -> String {
    let inner: String = inner.iter().map(|item| format!("  - {}\n", cell(item))).collect();
    format!("{}\n{inner}", format!("- **{}:** {}", escape_markdown(name), cell(text)).trim_end())
}

/// Takes out a column of weights that are all 1. A Markdown table always has a header, so it needs none.
fn drop_even_weights(grid: &mut Grid) {
    let is_weight = |header: &&String| is_weight_header(header) || is_chance_header(header);
    let Some(column) = grid.headers.iter().rposition(|header| header == WEIGHT && grid.dice.is_none()) else { return };
    if grid.headers.iter().filter(is_weight).count() == 1
        && grid.rows.iter().all(|(_, cells)| cells[column] == "1" && !cells[0].is_empty())
    {
        grid.headers.remove(column);
        grid.rows.iter_mut().for_each(|(_, cells)| drop(cells.remove(column)));
    }
}

fn table(grid: Grid) -> String {
    let mut lines = grid.into_lines();
    lines[0].iter_mut().for_each(|text| *text = escape_markdown(text));
    lines[1..].iter_mut().flatten().for_each(|text| *text = cell(text));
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
