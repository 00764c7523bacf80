//! Parses YAML into the same tree of values that JSON is parsed into.

mod aliases;
mod events;

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use events::{Events, NO_BREAK_SPACE_HELP};
use saphyr_parser::{Event, ScalarStyle};
use tablecast::internal::data::{DEEPEST, Data, Entry, Node};
use tablecast::internal::notation::Setting;
use tablecast::internal::{Diagnose, Limit, Source, Span};
use tablecast::{Code, Error, Limits};

/// Parses the file and returns its documents, without the empty ones.
pub fn parse<'a>(source: &'a Arc<Source>, limits: &Limits) -> Result<Vec<Node<'a>>, Error> {
    let mut limits = *limits;
    limits.depth = DEEPEST;
    let used_anchors = aliases::used_anchors(source, &limits)?;
    let mut builder = Builder { source, limits, events: Events::new(source), used_anchors, anchors: HashMap::new() };
    let mut documents = Vec::new();
    loop {
        match builder.events.next()? {
            (Event::StreamEnd, _) => return Ok(documents),
            (Event::DocumentStart(_), _) => documents.extend(builder.node(0)?.filter(|node| !node.is_null())),
            _ => {}
        }
    }
}

struct Builder<'a> {
    source: &'a Arc<Source>,
    limits: Limits,
    events: Events<'a>,
    /// The anchors that some alias refers to. Only their values are copied into `anchors`.
    used_anchors: HashSet<usize>,
    anchors: HashMap<usize, Node<'a>>,
}

impl<'a> Builder<'a> {
    /// Reads the next value, or returns `None` at the end of a list or a map.
    fn node(&mut self, depth: u32) -> Result<Option<Node<'a>>, Error> {
        let (event, span) = self.events.next()?;
        let (node, anchor) = match event {
            Event::SequenceStart(..) | Event::MappingStart(..) if depth + 1 >= DEEPEST => {
                return Err(Limit::Depth.exceeded(&self.limits).at(self.source, span));
            }
            Event::SequenceStart(anchor, _) => (self.list(span, depth)?, anchor),
            Event::MappingStart(anchor, _) => (self.map(span, depth)?, anchor),
            // Nobody means a tag of their own on no value. They mean a text such as the condition `!lit`.
            Event::Scalar(text, _, anchor, Some(tag)) if tag.handle == "!" && text.is_empty() => {
                (self.scalar(format!("!{}", tag.suffix).into(), false, span)?, anchor)
            }
            Event::Scalar(text, style, anchor, tag) => {
                let is_plain = style == ScalarStyle::Plain && tag.is_none_or(|tag| tag.suffix != "str");
                (self.scalar(text, is_plain, span)?, anchor)
            }
            Event::Alias(anchor) => {
                let unfinished = || self.error(span, "this alias stands inside the value that it names");
                (self.anchors.get(&anchor).cloned().ok_or_else(unfinished)?, 0)
            }
            _ => return Ok(None),
        };
        if self.used_anchors.contains(&anchor) {
            self.anchors.insert(anchor, node.clone());
        }
        Ok(Some(node))
    }

    fn scalar(&self, text: Cow<'a, str>, is_plain: bool, span: Span) -> Result<Node<'a>, Error> {
        if is_plain && self.is_followed_by_tracery_tag(span) {
            let error = self.error(span, "YAML takes the `#symbol#` after this for a comment");
            return Err(error.with_help("put the whole text in quotes"));
        }
        if is_plain && has_misplaced_no_break_space(&text) {
            return Err(self
                .error(span, "YAML does not take a no-break space for a space")
                .with_help(NO_BREAK_SPACE_HELP));
        }
        let text = match self.source.slice(span) {
            written if written == text => Cow::Borrowed(written),
            _ => text,
        };
        // `Null`, `True` and `007` stay text: in a table they are words, and must keep their spelling.
        let data = match &*text {
            _ if !is_plain => Data::Text(text),
            "" | "~" | "null" => Data::Null,
            "true" | "false" => Data::Bool(text == "true"),
            number if is_number(number) => Data::Number(text),
            _ => Data::Text(text),
        };
        Ok(Node { span, data })
    }

    /// Returns whether a Tracery `#symbol#` follows the scalar, which YAML would drop as a comment.
    fn is_followed_by_tracery_tag(&self, span: Span) -> bool {
        let after = self.source.text.get(span.end as usize..).unwrap_or_default();
        let Some(comment) = after.strip_prefix(" #") else { return false };
        let rest = comment.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_' || c == '.');
        rest.len() < comment.len() && rest.starts_with('#')
    }

    fn list(&mut self, open: Span, depth: u32) -> Result<Node<'a>, Error> {
        let mut items = Vec::new();
        while let Some(item) = self.node(depth + 1)? {
            items.push(item);
        }
        items.shrink_to_fit();
        Ok(Node { span: open.to(self.events.last_span()), data: Data::List(items) })
    }

    fn map(&mut self, open: Span, depth: u32) -> Result<Node<'a>, Error> {
        let mut pairs = Vec::new();
        while let Some(key) = self.node(depth + 1)? {
            pairs.extend(self.node(depth + 1)?.map(|value| (key, value)));
        }
        let span = open.to(self.events.last_span());
        let written = self.source.slice(span);
        if is_directive(written, &pairs) {
            return Ok(Node { span, data: Data::Text(Cow::Borrowed(written)) });
        }
        let (mut entries, mut merged) = (Vec::with_capacity(pairs.len()), Vec::new());
        for (key, value) in pairs {
            match self.source.slice(key.span) {
                "<<" => merged.push(value),
                _ => entries.push(Entry { key_span: key.span, key: self.key(key, &value)?, value }),
            }
        }
        if !merged.is_empty() {
            entries = self.merge(merged, entries)?;
        }
        Ok(Node { span, data: Data::Map(entries) })
    }

    fn key(&self, key: Node<'a>, value: &Node) -> Result<Cow<'a, str>, Error> {
        match key.data {
            Data::Text(name) if value.is_null() && (lacks_space_after_colon(&name) || is_run_on_setting(&name)) => {
                Err(self.error(key.span, "YAML needs a space after the `:` here"))
            }
            Data::Text(name) | Data::Number(name) => Ok(name),
            Data::Null | Data::Bool(_) => Ok(Cow::Borrowed(self.source.slice(key.span))),
            _ => Err(self.error(key.span, "a property's name must be text").with_help("put text in quotes")),
        }
    }

    /// Applies YAML's `<<` merge key. A map's own entries win over merged ones, and the first merged map wins over
    /// later ones.
    fn merge(&self, merged: Vec<Node<'a>>, own: Vec<Entry<'a>>) -> Result<Vec<Entry<'a>>, Error> {
        let mut taken: HashSet<_> = own.iter().map(|entry| entry.key.clone()).collect();
        let mut entries = Vec::new();
        let maps =
            merged.into_iter().flat_map(|node| if let Data::List(items) = node.data { items } else { vec![node] });
        for map in maps {
            let Data::Map(more) = map.data else { return Err(self.error(map.span, "`<<` can merge only objects")) };
            entries.extend(more.into_iter().filter(|entry| taken.insert(entry.key.clone())));
        }
        entries.extend(own);
        Ok(entries)
    }

    fn error(&self, span: Span, message: &str) -> Error {
        Error::error(Code::Syntax, message).at(self.source, span)
    }
}

/// Returns whether a no-break space stands where YAML needs a plain one: in indentation, after a list's dash or
/// after a property's colon. YAML then reads the whole line as text.
fn has_misplaced_no_break_space(text: &str) -> bool {
    let is_name = |name: &str| name.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'_');
    text.split_once('\u{a0}')
        .is_some_and(|(before, _)| matches!(before, "" | "-") || before.strip_suffix(':').is_some_and(is_name))
}

fn is_number(text: &str) -> bool {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, "0"));
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    is_digits(whole) && is_digits(fraction) && (whole == "0" || !whole.starts_with('0'))
}

/// Returns whether a map is really an unquoted directive. YAML parses `{{table:x}}` or `{roll:2d6}` as a map with
/// odd keys and no values.
fn is_directive(written: &str, pairs: &[(Node, Node)]) -> bool {
    let Some(first) = pairs.first().and_then(|(key, _)| key.scalar()) else { return written.starts_with("{{") };
    written.starts_with('{')
        && written.ends_with('}')
        && pairs.iter().all(|(_, value)| value.is_null())
        && !written.contains(": ")
        && !lacks_space_after_colon(first)
}

/// Returns whether a key is like `$once:true`. By itself in double braces, that is a directive.
fn is_run_on_setting(key: &str) -> bool {
    key.split_once(':').is_some_and(|(name, _)| Setting::from_name(name).is_some())
}

/// Returns whether a key is really a property with no space after its colon: YAML gives `{label: rope, weight:3}`
/// the key `weight:3`.
fn lacks_space_after_colon(key: &str) -> bool {
    const PROPERTIES: &[&str] =
        &["label", "response", "weight", "range", "subtable", "description", "print", "event", "id", "mode"];
    key.split_once(':').is_some_and(|(name, _)| PROPERTIES.contains(&name))
}
