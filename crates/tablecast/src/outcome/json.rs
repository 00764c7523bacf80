//! A result as JSON.
//!
//! The npm package writes this for most rolls, and serde would take longer than the roll itself. So the parts that
//! every result has are written by hand, and only the rare ones go through serde.

use serde::Serialize;

use super::{Outcome, RolledRow, StepJson};
use crate::value::JsonFields;

/// Adds the properties that follow `text` in [`Outcome::to_json`], with no braces around them.
pub fn push_outcome_details(json: &mut String, outcome: &Outcome) {
    if let Some(total) = outcome.total {
        json.push_str(r#""total":"#);
        push_number(json, total);
        json.push(',');
    }
    if let Some(rows) = &outcome.rows {
        json.push_str(r#""results":["#);
        push_each(json, rows, push_row);
        json.push_str("],");
    }
    json.push_str(r#""events":["#);
    push_each(json, &outcome.events, |json, event| push_text(json, event));
    json.push_str(r#"],"warnings":["#);
    push_each(json, &outcome.warnings, |json, warning| push_serialized(json, &warning.json()));
    json.push(']');
    if !outcome.steps.is_empty() {
        json.push_str(r#","steps":["#);
        push_each(json, &outcome.steps, |json, step| push_serialized(json, &StepJson(step)));
        json.push(']');
    }
}

pub(super) fn push_row(json: &mut String, row: &RolledRow) {
    json.push_str(r#"{"key":"#);
    push_text(json, row.key());
    json.push_str(r#","table":"#);
    push_text(json, row.table());
    json.push_str(r#","result":"#);
    push_text(json, row.label());
    json.push_str(r#","desc":"#);
    push_text(json, row.description());
    json.push_str(r#","row":"#);
    push_number(json, row.number as i64);
    if let Some(roll) = row.roll {
        json.push_str(r#","roll":"#);
        push_number(json, roll);
    }
    if let Some(id) = row.id() {
        json.push_str(r#","id":"#);
        push_text(json, id);
    }
    if let Some(event) = row.event() {
        json.push_str(r#","event":"#);
        push_text(json, event);
    }
    if !row.fields.is_empty() {
        json.push_str(r#","fields":"#);
        push_serialized(json, &JsonFields(&row.fields));
    }
    json.push('}');
}

fn push_each<T>(json: &mut String, items: &[T], push: impl Fn(&mut String, &T)) {
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            json.push(',');
        }
        push(json, item);
    }
}

pub(super) fn push_text(json: &mut String, text: &str) {
    if text.bytes().any(|byte| !matches!(byte, b' '..=b'~') || matches!(byte, b'"' | b'\\')) {
        return push_serialized(json, &text);
    }
    json.push('"');
    push_ascii(json, text);
    json.push('"');
}

fn push_number(json: &mut String, number: i64) {
    push_ascii(json, itoa::Buffer::new().format(number));
}

/// In WebAssembly, copying a slice is a call out to the runtime, which costs more than a few bytes one by one.
#[inline]
fn push_ascii(json: &mut String, text: &str) {
    if text.len() > 12 {
        json.push_str(text);
    } else {
        text.bytes().for_each(|byte| json.push(char::from(byte & 0x7f)));
    }
}

#[inline(never)]
fn push_serialized(json: &mut String, value: &impl Serialize) {
    json.push_str(&crate::json::to_string(value));
}
