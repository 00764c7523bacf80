//! The notation's parser and printer, for the page in `web/`. The npm package does not export these.

use serde_json::{Value, json};
use tablecast::Limits;
use tablecast::internal::notation::{self, Argument, Directive, Form, Node, Role, Target, Text};
use wasm_bindgen::prelude::*;

/// Directives nested deeper than this are given as they were typed.
const DEEPEST: u32 = 12;

/// Prints a target with its names in quotes, because a key may hold any character or look like dice.
#[wasm_bindgen(js_name = printTarget)]
pub fn print_target(key: &str, subtable: Option<String>, column: Option<String>, roll: Option<String>) -> String {
    let (subtable, column) = (subtable.map(Into::into), column.map(Into::into));
    Target { subtable, column, roll: roll.as_deref(), ..Target::of_table(key) }.to_quoted()
}

/// Parses a text into a JSON list of literal strings and directives, as `web/src/worker/notation.ts` describes.
#[wasm_bindgen(js_name = parseText)]
pub fn parse_text(typed: &str) -> String {
    let mut limits = Limits::default();
    limits.depth = DEEPEST;
    Value::from(nodes(&notation::parse(typed, &limits))).to_string()
}

fn nodes(text: &Text) -> Vec<Value> {
    let node = |node: &Node| match node {
        Node::Literal(literal) => literal.value().into(),
        Node::Directive(it) => directive(it),
    };
    text.nodes.iter().map(node).collect()
}

fn directive(directive: &Directive) -> Value {
    let word = match &directive.form {
        Form::BuiltIn { word, .. } => word.name.to_owned(),
        Form::Custom { name, .. } => name.to_string(),
        Form::Path(path) => path.to_string(),
        Form::Invalid { typed, .. } | Form::NearMiss { typed, .. } => return (*typed).into(),
    };
    // A condition, and the expression of `{{=…}}`, follow the word without a colon.
    let (condition, arguments) = match directive.arguments() {
        [first, rest @ ..] if first.role == Role::Condition || word == "=" => (Some(first.text.to_string()), rest),
        all => (None, all),
    };
    let arguments: Vec<_> = arguments.iter().map(argument).collect();
    json!({"word": word, "condition": condition, "arguments": arguments})
}

fn argument(argument: &Argument) -> Value {
    let mut nodes = nodes(&argument.text);
    let is_target = argument.role == Role::Target;
    if let Some(Value::String(start)) = nodes.first_mut().filter(|_| is_target)
        && let Ok(Target { key: None, ends, .. }) = Target::parse(start)
        && ends.subtable > ends.key
    {
        // The reader of a row knows which table it is in, so `this:` is left out.
        start.drain(..=ends.key);
    }
    json!({"separator": argument.separator, "isTarget": is_target, "nodes": nodes})
}
