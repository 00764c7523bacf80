//! What only the page in `web/` calls, through `src/page.ts`. The npm package does not export these.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::json;
use tablecast::internal::file_of;
use tablecast::internal::model::Table;
use tablecast::internal::page::{self, RollChoice};
use tablecast::{Document, Error, Limits};
use tablecast_bindings as shared;
use tablecast_formats::{Format, built_in, built_in_markdown, convert, read, read_in_folder, used_paths};
use wasm_bindgen::prelude::*;

use crate::{Library, Roller, Thrown, run_call, run_in_host};

/// Files that stay read, so that an edit costs the reading of one file.
#[wasm_bindgen]
#[derive(Default)]
pub struct ReadFiles(BTreeMap<String, Document>);

#[wasm_bindgen]
impl ReadFiles {
    #[wasm_bindgen(constructor)]
    pub fn new() -> ReadFiles {
        ReadFiles::default()
    }

    /// Reads a file, or forgets it if there are no bytes. One with a folder in its name may be any kind of note.
    pub fn set(&mut self, name: String, bytes: Option<Vec<u8>>) -> Thrown<()> {
        self.0.remove(&name);
        let Some(bytes) = bytes else { return Ok(()) };
        let in_folder = || read_in_folder(&name, &bytes, &Limits::default());
        let document = run_call(|| Ok(if name.contains('/') { in_folder() } else { read(&name, &bytes) }))?;
        self.0.insert(name, document);
        Ok(())
    }

    /// Builds a library from the files that are named, or else from all.
    pub fn build(&self, only: Option<Vec<String>>) -> Thrown<Library> {
        let documents: Vec<_> = match only {
            Some(names) => names.iter().filter_map(|name| self.0.get(name)).collect(),
            None => self.0.values().collect(),
        };
        let builder = documents.into_iter().cloned().fold(tablecast::Library::builder(), |all, it| all.document(it));
        run_call(|| Ok(Library(shared::Library::new(builder.build(), run_in_host))))
    }

    /// Returns the files that a table can need. Corrections to plurals and articles hold for every table.
    #[wasm_bindgen(js_name = neededBy)]
    pub fn needed_by(&self, library: &Library, key: &str) -> Thrown<Vec<String>> {
        let reached = run_call(|| Ok(page::needed_files(library.0.tables(), key)?))?;
        let corrects = |table: &Table| !(table.plurals.is_empty() && table.articles.is_empty());
        let correcting = self.0.values().filter(|it| file_of(it).tables.iter().any(corrects)).map(Document::file);
        let (mut waiting, mut needed) = (Vec::from_iter(reached.into_iter().chain(correcting)), BTreeSet::new());
        while let Some(name) = waiting.pop() {
            let Some(document) = self.0.get(name).filter(|_| needed.insert(name.to_owned())) else { continue };
            // `Use:` chooses among the files of one name, so all of those go along.
            for used in used_paths(document).iter().filter_map(|parts| parts.last()) {
                let is_used = |other: &&str| other.to_lowercase().rsplit('/').next() == Some(used);
                waiting.extend(self.0.keys().map(String::as_str).filter(is_used));
            }
        }
        Ok(needed.into_iter().collect())
    }
}

/// Describes every table, the loose ones too.
#[wasm_bindgen(js_name = allTables)]
pub fn all_tables(library: &Library) -> Thrown<String> {
    run_call(|| Ok(page::summaries(library.0.tables())))
}

/// Returns the name and the text of a file that has a built-in table and its parts.
#[wasm_bindgen(js_name = builtInFile)]
pub fn built_in_file(key: &str) -> Thrown<Vec<String>> {
    if let Some(markdown) = built_in_markdown(key) {
        return Ok(vec![format!("{key}.md"), markdown.to_owned()]);
    }
    run_call(|| {
        let document = built_in(key).ok_or_else(|| Error::host("it is not a built-in table"))?;
        Ok(match convert([document.clone()], Format::Markdown) {
            Ok(markdown) if markdown.warnings().is_empty() => vec![format!("{key}.md"), markdown.text().to_owned()],
            _ => vec![format!("{key}.json"), convert([document], Format::Json)?.text().to_owned()],
        })
    })
}

#[wasm_bindgen(js_name = rollOverride)]
pub fn roll_override(library: &Library, target: &str, modifier: &str, rolled: &str) -> Thrown<Option<String>> {
    run_call(|| Ok(page::roll_override(library.0.tables(), target, RollChoice { modifier, rolled })?))
}

#[wasm_bindgen(js_name = cardsByRow)]
pub fn cards_by_row(roller: &Roller, target: &str) -> Thrown<String> {
    let as_floats = |cards: Vec<_>| cards.into_iter().map(|(left, all)| [left as f64, all as f64]).collect::<Vec<_>>();
    run_call(|| roller.0.with_engine(|it| Ok(json!(page::cards_by_row(it, target)?.map(as_floats)).to_string())))
}

#[wasm_bindgen(js_name = reshuffledTables)]
pub fn reshuffled_tables(roller: &Roller) -> Thrown<Vec<String>> {
    run_call(|| roller.0.with_engine(|it| Ok(page::reshuffled_tables(it).into_iter().map(str::to_owned).collect())))
}

#[wasm_bindgen(js_name = recordFields)]
pub fn record_fields(roller: &Roller, name: &str) -> Thrown<String> {
    run_call(|| roller.0.with_engine(|it| Ok(json!(page::record_fields(it, name)).to_string())))
}

#[wasm_bindgen(js_name = renameRecord)]
pub fn rename_record(roller: &Roller, old: &str, name: &str) -> Thrown<()> {
    run_call(|| roller.0.with_engine(|it| page::rename_record(it, old, name)))
}

#[wasm_bindgen(js_name = renameTable)]
pub fn rename_table(roller: &Roller, old: &str, key: &str) -> Thrown<()> {
    change(roller, |it| page::rename_table(it, old, key))
}

#[wasm_bindgen]
pub fn forget(roller: &Roller, name: &str) -> Thrown<()> {
    change(roller, |it| page::forget(it, name))
}

fn change(roller: &Roller, work: impl FnOnce(&mut tablecast::Roller)) -> Thrown<()> {
    run_call(|| {
        roller.0.with_engine(|it| {
            work(it);
            Ok(())
        })
    })
}
