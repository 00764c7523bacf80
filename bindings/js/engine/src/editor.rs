//! Completion and help for the editor in the page in `web/`. The npm package does not export these.

use serde_json::{Value, json};
use tablecast_editor::{Completion, Completions, HelpEntry};
use wasm_bindgen::prelude::*;

use crate::{Library, Thrown, run_call};

/// Takes the text on each side of the cursor, and returns the text to replace, so that no offset needs converting.
#[wasm_bindgen]
pub fn complete(library: &Library, file: &str, before: &str, after: &str) -> Thrown<String> {
    let item = |it: &Completion| json!({"label": it.label, "insert": it.insert, "detail": it.detail});
    let describe = |Completions { start, items }| json!({"replaced": before.get(start..), "items": items.iter().map(item).collect::<Value>()});
    let text = [before, after].concat();
    run_call(|| {
        Ok(json!(tablecast_editor::complete(library.0.tables(), file, &text, before.len()).map(describe)).to_string())
    })
}

#[wasm_bindgen(js_name = syntaxHelp)]
pub fn syntax_help() -> String {
    let entry = |it: HelpEntry| json!({"group": it.group, "example": it.example, "meaning": it.meaning});
    tablecast_editor::syntax_help().into_iter().map(entry).collect::<Value>().to_string()
}
