//! Datasworn's text: Markdown, with `{{text:ID}}` or `{{text>ID}}` for another oracle's result.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use tablecast::internal::model::{escape, target_part};

use super::{COLUMNS, Headers, key_of};

/// The text without its markup.
pub fn plain(markdown: &str) -> String {
    let lines = markdown.lines().map(|line| words(line, true)).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// Whether a text such as `[Action](...) + [Theme](...)` has no words outside its links.
pub fn is_only_links(markdown: &str) -> bool {
    !words(markdown, false).contains(char::is_alphanumeric)
}

fn words(line: &str, with_links: bool) -> String {
    if !line.contains(['*', '_', '[', '\\', '&', '`']) {
        return line.trim().to_owned();
    }
    // After a word, a leading `1.`, `-` or `#` is text.
    let line = format!("x {line}");
    let (mut text, mut in_link) = (String::new(), false);
    for event in Parser::new(&line) {
        match event {
            Event::Start(Tag::Link { .. }) => in_link = true,
            Event::End(TagEnd::Link) => in_link = false,
            Event::Text(run) | Event::Code(run) | Event::InlineHtml(run) if with_links || !in_link => text += &run,
            _ => {}
        }
    }
    text.strip_prefix('x').unwrap_or(&text).trim().to_owned()
}

/// The text in our notation.
pub fn notation(markdown: &str, headers: &Headers) -> String {
    let text = plain(markdown);
    let mut pieces = text.split("{{");
    let mut out = escape(pieces.next().unwrap_or_default());
    for piece in pieces {
        match piece.split_once("}}").and_then(|(inside, after)| Some((roll(inside, headers)?, after))) {
            Some((roll, after)) => out.extend([roll, escape(after)]),
            None => out.extend([escape("{{"), escape(piece)]),
        }
    }
    out
}

fn roll(placeholder: &str, headers: &Headers) -> Option<String> {
    let (part, id) = placeholder.split_once([':', '>'])?;
    let key = key_of(id.trim());
    let column = match part {
        "table" | "result" => None,
        _ => Some(COLUMNS.iter().position(|column| *column == part)?),
    };
    let header = column.and_then(|column| headers.get(key)?.get(column));
    let column = header.map(|header| format!("#{}", target_part(header))).unwrap_or_default();
    Some(format!("{{{{table:{}{column}}}}}", target_part(key)))
}
