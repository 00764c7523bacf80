//! Turns HTML into plain text. A tag and its end may be in different tables, so each is converted by itself.

use html5gum::{Token, Tokenizer};

use crate::words::{has_prefix, is_listed};

/// Looking no further than this for a tag's end keeps the scan linear in time.
const MAX_TAG_BYTES: usize = 2000;
const MAX_ENTITY_BYTES: usize = 12;

/// These give nothing. Any word that is not listed here or below is text, as in `<your name>`.
const INLINE: &str = "a abbr b basefont big blink body button cite code col colgroup del dfn em font head html i img input \
    ins kbd label link mark marquee meta nobr q s samp small span strike strong sub sup tbody tfoot thead tt u wbr";
/// These are no words, so they are tags whatever follows them.
const NEVER_PROSE: &str = "br div font hr img td th tr";
/// These start and end a line.
const BLOCKS: &str = "article aside blockquote caption center details div fieldset figcaption figure footer h1 h2 h3 h4 \
    h5 h6 h7 header hr legend p pre section summary textarea";
/// Only their end does, because each of their items starts a line.
const LISTS: &str = "dl ol table ul";

/// If a text starts with a tag or an entity, returns its length and the text that it stands for.
pub fn markup_at(text: &str) -> Option<(usize, String)> {
    if text.starts_with('&') { entity(text) } else { tag(text).map(|(length, plain)| (length, plain.to_owned())) }
}

fn entity(text: &str) -> Option<(usize, String)> {
    // Browsers take this one without its semicolon, and so authors often leave that out.
    if let Some(rest) = text.strip_prefix("&nbsp") {
        return Some((text.len() - rest.strip_prefix(';').unwrap_or(rest).len(), "\u{a0}".to_owned()));
    }
    let length = text.bytes().take(MAX_ENTITY_BYTES).position(|byte| byte == b';')? + 1;
    let typed =
        Some(&text[..length]).filter(|it| it[1..length - 1].chars().all(|c| c.is_alphanumeric() || c == '#'))?;
    let Some(Ok(Token::String(plain))) = Tokenizer::new(typed).find(|it| matches!(it, Ok(Token::String(_)))) else {
        return None;
    };
    Some((length, String::from_utf8_lossy(&plain).into_owned())).filter(|(_, plain)| plain != typed)
}

fn tag(text: &str) -> Option<(usize, &'static str)> {
    let near = &text[..text.floor_char_boundary(MAX_TAG_BYTES)];
    if near.starts_with("<!--") {
        return Some((near.find("-->")? + 3, ""));
    }
    if has_prefix(near, "<!doctype") {
        return Some((near.find('>')? + 1, ""));
    }
    let (is_end, rest) = near[1..].strip_prefix('/').map_or((false, &near[1..]), |rest| (true, rest.trim_start()));
    let (name, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_alphanumeric())?);
    let name = name.to_ascii_lowercase();
    let plain = match (name.as_str(), is_end) {
        ("br", _) | ("tr" | "dt" | "dd", false) => "\n",
        ("li", false) => "\n• ",
        ("td" | "th", true) => "\t",
        // A cell's end tag may be left out.
        ("td" | "th", false) if is_open_cell(rest) => " ",
        ("tr" | "td" | "th" | "li" | "dt" | "dd" | "style" | "script" | "svg", _) => "",
        (name, _) if is_listed(name, BLOCKS) || (is_end && is_listed(name, LISTS)) => "\n",
        (name, _) if is_listed(name, INLINE) || is_listed(name, LISTS) => "",
        _ => return None,
    };
    let attributes = &rest[..end_of_tag(rest)?];
    // `<a friend>` is prose.
    let is_tag = attributes.trim_matches([' ', '/']).is_empty()
        || (attributes.starts_with(' ') && (is_listed(&name, NEVER_PROSE) || is_attribute(attributes)));
    if !is_tag {
        return None;
    }
    let length = near.len() - rest.len() + attributes.len() + 1;
    match name.as_str() {
        "style" | "script" | "svg" if !is_end => Some((length + start_of_end_tag(&text[length..], &name), "")),
        _ => Some((length, plain)),
    }
}

/// Whether the cell that starts here has no end tag in this text.
fn is_open_cell(rest: &str) -> bool {
    !rest.match_indices("</").any(|(at, _)| ["td", "th"].iter().any(|name| has_prefix(&rest[at + 2..], name)))
}

fn is_attribute(text: &str) -> bool {
    text.contains(['=', '[', '{']) || is_listed(text.trim(), "border noshade nowrap open")
}

/// An attribute may hold a call, whose `>>` does not end the tag.
fn end_of_tag(rest: &str) -> Option<usize> {
    let mut depth = 0;
    rest.bytes().position(|byte| {
        depth += i32::from(matches!(byte, b'[' | b'{')) - i32::from(matches!(byte, b']' | b'}'));
        byte == b'>' && depth == 0
    })
}

fn start_of_end_tag(text: &str, name: &str) -> usize {
    text.match_indices("</").map(|(at, _)| at).find(|at| has_prefix(&text[at + 2..], name)).unwrap_or(text.len())
}
