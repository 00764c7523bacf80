//! A tree of parsed JSON or YAML whose values keep their source positions.

mod json;

use std::borrow::Cow;

pub use json::{parse_json, parse_json_lines};

use crate::source::Span;
use crate::value::Value;

/// Lists and maps may nest this deep, whatever the limits say: a tree is dropped by recursion, and a
/// record's fields must fit in saved state, which serde reads to a depth of 128.
pub const DEEPEST: u32 = 100;

/// Returns the byte range of a file's data, without any byte order mark or surrounding Markdown code fence.
pub fn content(text: &str) -> std::ops::Range<usize> {
    let unmarked = text.trim_start_matches('\u{feff}');
    let fenced = || {
        let (_, rest) = unmarked.trim_start().strip_prefix("```")?.split_once(['\n', '\r'])?;
        let start = text.len() - rest.len();
        Some(start..start + rest.trim_end().strip_suffix("```")?.len())
    };
    fenced().unwrap_or(text.len() - unmarked.len()..text.len())
}

#[derive(Clone, Debug)]
pub struct Node<'a> {
    pub span: Span,
    pub data: Data<'a>,
}

#[derive(Clone, Debug)]
pub enum Data<'a> {
    Null,
    Bool(bool),
    /// The number as written, so that a decimal weight stays exact.
    Number(Cow<'a, str>),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    /// The entries in written order, repeated keys included.
    Map(Vec<Entry<'a>>),
}

#[derive(Clone, Debug)]
pub struct Entry<'a> {
    pub key: Cow<'a, str>,
    pub key_span: Span,
    pub value: Node<'a>,
}

impl<'a> Node<'a> {
    /// Returns the value under a key of a map, unless it is null.
    pub fn get(&self, key: &str) -> Option<&Node<'a>> {
        let found = self.entries().iter().find(|entry| entry.key == key);
        found.map(|entry| &entry.value).filter(|value| !value.is_null())
    }

    /// Returns the text under a key of a map, unless it is blank.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.get(key)?.scalar().filter(|text| !text.trim().is_empty())
    }

    /// Returns a map's entries, or an empty slice for anything else.
    pub fn entries(&self) -> &[Entry<'a>] {
        if let Data::Map(entries) = &self.data { entries } else { &[] }
    }

    /// Returns a list's items, or an empty slice for anything else.
    pub fn items(&self) -> &[Node<'a>] {
        if let Data::List(items) = &self.data { items } else { &[] }
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn is_map(&self) -> bool {
        matches!(self.data, Data::Map(_))
    }

    pub fn is_list(&self) -> bool {
        matches!(self.data, Data::List(_))
    }

    /// Returns a string, a number or a boolean as text, and `None` for anything else.
    pub fn scalar(&self) -> Option<&str> {
        match &self.data {
            Data::Text(text) | Data::Number(text) => Some(text),
            Data::Bool(truth) => Some(if *truth { "true" } else { "false" }),
            _ => None,
        }
    }

    /// Returns the name of the value's type, for use in a message.
    pub fn kind(&self) -> &'static str {
        match self.data {
            Data::Null => "nothing",
            Data::Bool(_) => "true or false",
            Data::Number(_) => "a number",
            Data::Text(_) => "text",
            Data::List(_) => "a list",
            Data::Map(_) => "an object",
        }
    }

    /// Converts the node to a value, or to `None` if it is null.
    pub fn to_value(&self) -> Option<Value> {
        Some(match &self.data {
            Data::Null => return None,
            Data::Bool(truth) => Value::Bool(*truth),
            Data::Number(text) => match text.parse::<f64>() {
                Ok(number) if number.is_finite() => Value::Number(number),
                _ => Value::from(&**text),
            },
            Data::Text(text) => Value::from(&**text),
            Data::List(items) => Value::List(items.iter().filter_map(Node::to_value).collect()),
            Data::Map(_) => Value::Map(self.to_fields()),
        })
    }

    /// Returns a map's values by name, without the nulls.
    pub fn to_fields(&self) -> Vec<(String, Value)> {
        let field = |entry: &Entry| Some((entry.key.to_string(), entry.value.to_value()?));
        self.entries().iter().filter_map(field).collect()
    }
}
