//! Converts Datasworn's text, which is Markdown with `{{text:ID}}` or `{{text>ID}}` for another oracle's result.

use pulldown_cmark::{Event, Parser, Tag, TagEnd};
use tablecast::internal::notation::{Directive, Target, Text};

use super::{COLUMNS, Index};

/// Returns the text without its Markdown markup.
pub fn plain(markdown: &str) -> String {
    let lines = markdown.lines().map(|line| strip_markup(line, true)).filter(|line| !line.is_empty());
    lines.collect::<Vec<_>>().join("\n")
}

/// Returns whether a text such as `[Action](...) + [Theme](...)` has no words outside its links.
pub fn is_only_links(markdown: &str) -> bool {
    !strip_markup(markdown, false).contains(char::is_alphanumeric)
}

fn strip_markup(line: &str, keep_link_text: bool) -> String {
    if !line.contains(['*', '_', '[', '\\', '&', '`']) {
        return line.trim().to_owned();
    }
    // Put a dummy word first, so that Markdown does not take a leading `1.`, `-` or `#` for a list or a heading.
    let line = format!("x {line}");
    let (mut text, mut in_link) = (String::new(), false);
    for event in Parser::new(&line) {
        match event {
            Event::Start(Tag::Link { .. }) => in_link = true,
            Event::End(TagEnd::Link) => in_link = false,
            Event::Text(run) | Event::Code(run) | Event::InlineHtml(run) if keep_link_text || !in_link => text += &run,
            _ => {}
        }
    }
    text.strip_prefix('x').unwrap_or(&text).trim().to_owned()
}

/// Returns the text in Tablecast's notation, with each placeholder turned into a roll on its oracle.
pub fn notation(markdown: &str, index: &Index) -> String {
    let text = plain(markdown);
    let mut pieces = text.split("{{");
    let mut out = Text::literal(pieces.next().unwrap_or_default());
    for piece in pieces {
        let placeholder = piece.split_once("}}").and_then(|(inside, after)| Some((roll(inside, index)?.into(), after)));
        let (start, after) = placeholder.unwrap_or((Text::literal("{{"), piece));
        out.push(start);
        out.push(Text::literal(after));
    }
    out.to_string()
}

/// Returns the directive for the inside of a placeholder such as `text:ID`, or `None` if it is not one.
fn roll(placeholder: &str, index: &Index) -> Option<Directive<'static>> {
    let (part, id) = placeholder.split_once([':', '>'])?;
    let key = index.key(id.trim());
    let column = match part {
        "table" | "result" => None,
        _ => Some(COLUMNS.iter().position(|column| *column == part)?),
    };
    let header = column.and_then(|column| index.headers(key).get(column));
    Some(Directive::table(&Target { column: header.map(Into::into), ..Target::of_table(key) }))
}
