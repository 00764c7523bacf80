//! Detects a file's format from its extension and its content.

use crate::words::has_prefix;
use crate::{delimited, document};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
    Markdown,
    Html,
    Delimited,
    Text,
    Workbook,
    InspirationPad,
}

/// How many bytes at the start of a file are examined to detect its format.
const SAMPLE_BYTES: usize = 64 << 10;

impl Format {
    /// Returns the format that the name's extension stands for, if we know it.
    pub fn from_name(name: &str) -> Option<Format> {
        let (_, extension) = name.rsplit_once('.')?;
        Some(match extension.to_ascii_lowercase().as_str() {
            "json" | "jsonc" | "json5" | "js" | "mjs" | "db" => Format::Json,
            "yaml" | "yml" => Format::Yaml,
            "md" | "markdown" | "mdx" => Format::Markdown,
            "html" | "htm" | "xhtml" => Format::Html,
            "csv" | "tsv" | "tab" => Format::Delimited,
            "txt" | "text" => Format::Text,
            "xlsx" | "xlsm" | "ods" => Format::Workbook,
            "ipt" => Format::InspirationPad,
            _ => return None,
        })
    }

    /// Returns the format of a text file. The extension decides unless the text is clearly something else, so that
    /// a broken file gets the error messages of the format that it was meant to be in.
    pub fn of_text(name: &str, text: &str) -> Format {
        let (named, start) = (Format::from_name(name), text[..text.floor_char_boundary(SAMPLE_BYTES)].trim_start());
        if named == Some(Format::Json) && start.starts_with(['{', '[', '/']) {
            return Format::Json;
        }
        let start = &crate::decode::with_plain_line_ends(start.into());
        match named {
            Some(Format::InspirationPad) => Format::InspirationPad,
            Some(named @ (Format::Json | Format::Yaml)) => match from_content(start) {
                Some(Format::Json) if named == Format::Yaml => named,
                Some(Format::Yaml) if named == Format::Json && start.contains(['{', '[']) => named,
                Some(found) => found,
                None if delimited::has_table_header(start) => Format::Delimited,
                None => named,
            },
            Some(Format::Markdown) if is_html_document(start) => Format::Html,
            Some(Format::Markdown) if start.starts_with(['{', '[']) && is_json(start) => Format::Json,
            Some(Format::Markdown) => Format::Markdown,
            Some(Format::Html) if start.contains('<') && !has_pipe_table(start) => Format::Html,
            Some(Format::Html) => from_content(start).unwrap_or(Format::Html),
            Some(Format::Delimited) => from_content(start).unwrap_or(Format::Delimited),
            Some(Format::Workbook) if from_content(start).is_none() && !delimited::looks_delimited(start) => {
                Format::Workbook
            }
            _ => from_content(start).unwrap_or(if delimited::looks_delimited(start) {
                Format::Delimited
            } else {
                Format::Text
            }),
        }
    }
}

/// Returns the format that the start of a text clearly is. Delimited and plain text are never that clear.
fn from_content(start: &str) -> Option<Format> {
    if is_json(start) {
        Some(Format::Json)
    } else if is_html_document(start) {
        Some(Format::Html)
    } else if is_yaml(start) {
        Some(Format::Yaml)
    } else if has_pipe_table(start) {
        Some(Format::Markdown)
    } else if start.lines().any(|line| has_prefix(line.trim_start(), "<table")) {
        Some(if start.starts_with('<') { Format::Html } else { Format::Markdown })
    } else {
        (start.starts_with('<') && start.to_ascii_lowercase().contains("<table")).then_some(Format::Html)
    }
}

fn is_html_document(start: &str) -> bool {
    ["<!doctype html", "<html", "<?xml"].iter().any(|prefix| has_prefix(start, prefix))
}

fn has_pipe_table(start: &str) -> bool {
    let is_grid_border = |line: &str| line.starts_with("+-") && line.chars().all(|c| "+-:".contains(c));
    let mut pairs = start.lines().map(str::trim).zip(start.lines().skip(1).map(str::trim));
    pairs.any(|(above, line)| document::is_rule(line) || (is_grid_border(above) && line.starts_with('|')))
}

/// Property names that hold a table's content. A file in any of the JSON or YAML formats has at least one, which is
/// how YAML, and JSON without its outer braces, are told from plain text.
const CONTENT_PROPERTIES: [&str; 11] =
    ["table", "tables", "macro", "results", "rows", "origin", "fields", "list", "oracles", "surname", "male"];

/// Returns whether the text starts like JSON or a JavaScript module. An opening bracket is not enough, because a row
/// of plain text may start with one too: `{oneof:a|b} ale`, `[1] Rats`.
fn is_json(start: &str) -> bool {
    let mut rest = start;
    while let Some(end) =
        [("//", "\n"), ("/*", "*/")].iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = end.1.trim_start();
    }
    if ["export default", "module.exports"].iter().any(|prefix| rest.starts_with(prefix)) {
        return true;
    }
    let inside = rest.trim_start_matches(|c: char| c == '[' || c.is_whitespace());
    let first_line = rest.lines().next().unwrap_or_default().trim_end();
    if inside.len() < rest.len() && inside.starts_with(['"', '\'']) {
        return first_line.ends_with(['[', ']', ',', '"', '\'']) || first_line.len() > SAMPLE_BYTES / 2;
    }
    let is_content_property = |line: &str| {
        property(line).is_some_and(|(name, value)| {
            CONTENT_PROPERTIES.contains(&name) && value.trim_start().starts_with(['{', '['])
        })
    };
    match inside.strip_prefix('{').map(str::trim_start) {
        Some(object) if object.starts_with(['"', '\'', '/', '}']) => true,
        Some(object) => property(object).is_some() && (first_line.ends_with(['{', '[']) || has_json_value(object)),
        None => {
            is_content_property(first_line)
                || (has_json_value(first_line) && first_line.ends_with(',') && rest.lines().any(is_content_property))
        }
    }
}

/// Returns whether the text is a property whose value is a list, an object or a quoted string. A directive also
/// looks like `name:value`, but has bare words after the colon.
fn has_json_value(text: &str) -> bool {
    let is_data = |value: &str| value.trim_start().starts_with(['"', '\'', '[']) || value.starts_with(" {");
    property(text).is_some_and(|(name, value)| !["oneof", "random"].contains(&name) && is_data(value))
}

/// Splits `name: value` at the colon. The name may be in quotes.
fn property(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.split_once(':')?;
    let name = name.trim().trim_matches(['"', '\'']);
    name.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c)).then_some((name, value))
}

/// Returns whether the text starts with a property and has one that holds a table's content. Front matter above a
/// Markdown table does not count.
fn is_yaml(start: &str) -> bool {
    let mut lines =
        start.lines().filter(|line| !line.trim().is_empty() && !line.starts_with('#') && line.trim() != "---");
    fn entry(line: &str) -> Option<(&str, &str)> {
        property(line.trim_start().trim_start_matches("- "))
    }
    let is_content_property = |(name, value): (&str, &str)| {
        CONTENT_PROPERTIES.contains(&name) && (value.trim().is_empty() || value.starts_with(" ["))
    };
    let is_front_matter = start.starts_with("---") && has_pipe_table(start);
    !is_front_matter
        && lines.clone().next().and_then(entry).is_some_and(|(name, _)| !name.starts_with(|c: char| c.is_ascii_digit()))
        && lines.any(|line| entry(line).is_some_and(is_content_property))
}
