//! Saving and restoring a roller's state as JSON. State saved by any release must open in every later one, so the field
//! names here must not change.

mod hashes;
mod lists;
mod values;
mod version_1;

use std::collections::BTreeMap;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{ListState, Memory, Notes};
use crate::diagnostic::{Code, Diagnose, Error};
use crate::random::Rng;
use crate::value::ExprValue;

const VERSION: u64 = 2;

/// The whole saved state. The versions differ in how a list is saved.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct State<List> {
    version: u64,
    generator: String,
    /// The lists of tables, and then those of loose texts, from the one that was used longest ago.
    lists: Vec<List>,
    #[serde(default, skip_serializing_if = "is_default")]
    tables: BTreeMap<String, lists::Table>,
    /// The stored values that are text, and then the others.
    kept: BTreeMap<String, String>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    stored: BTreeMap<String, values::Typed>,
    records: BTreeMap<String, values::Record>,
    /// See [`Memory::last_record_numbers`].
    made: BTreeMap<String, u64>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

pub fn save(rng: &Rng, memory: &Memory, notes: &Notes) -> String {
    let mut lists: Vec<&ListState> = memory.lists.values().collect();
    let last_used = |list: &ListState| list.name.loose_text().map(|text| memory.loose_texts.last_used(text));
    lists.sort_by_key(|list| (last_used(list), &list.name, &list.this));
    let tables = notes.iter().map(|(key, notes)| (key.to_string(), lists::Table::from(notes)));
    let (texts, others): (Vec<_>, Vec<_>) =
        memory.kept.iter().partition(|(_, value)| matches!(value, ExprValue::Text(_)));
    crate::json::to_string(&State {
        version: VERSION,
        generator: rng.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect(),
        lists: lists.into_iter().map(lists::List::from).collect(),
        tables: tables.filter(|(_, table)| !is_default(table)).collect(),
        kept: texts.into_iter().map(|(name, text)| (name.clone(), text.to_string())).collect(),
        stored: others.into_iter().map(|(name, value)| (name.clone(), value.into())).collect(),
        records: memory.records.iter().map(|(name, record)| (name.clone(), record.into())).collect(),
        made: memory.last_record_numbers.clone(),
    })
}

pub fn restore(json: &str) -> Result<(Rng, Memory), Error> {
    // The version is read first, so that a later format is reported as such and not as damage.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
        /// Only the page's full export has this.
        format: Option<String>,
    }
    let json = json.trim_start_matches('\u{feff}');
    let Versioned { version, format } = serde_json::from_str(json).map_err(damaged)?;
    if format.as_deref() == Some("tablecast-page") {
        let message = "this is a full export from the page, with tables and a log, and not only a state of play";
        let help = "keep it; for the state alone, choose Files and then Export state on the page";
        return Err(Error::error(Code::BadState, message).with_help(help));
    }
    match version {
        1 => read::<version_1::List>(json),
        VERSION => read::<lists::List>(json),
        version => {
            let message = format!(
                "the saved state has format version {version}, and this release reads versions up to {VERSION}"
            );
            Err(Error::error(Code::BadState, message).with_help("open it with a later release of Tablecast"))
        }
    }
}

fn read<List: DeserializeOwned + Into<lists::List>>(json: &str) -> Result<(Rng, Memory), Error> {
    let state: State<List> = serde_json::from_str(json).map_err(damaged)?;
    let generator =
        parse_generator(&state.generator).ok_or_else(|| damaged("`generator` is not 64 hexadecimal digits"))?;
    let texts = state.kept.into_iter().map(|(name, text)| (name, text.as_str().into()));
    let mut memory = Memory {
        notes: state.tables.into_iter().map(|(key, table)| (key.into(), table.into())).collect(),
        kept: texts.chain(state.stored.into_iter().map(|(name, value)| (name, value.into()))).collect(),
        records: state.records.into_iter().map(|(name, record)| (name, record.into())).collect(),
        last_record_numbers: state.made,
        ..Memory::default()
    };
    for list in state.lists {
        let list = ListState::from(list.into());
        if let Some(text) = list.name.loose_text() {
            memory.loose_texts.mark_used(text);
        }
        memory.lists.insert(list.key(), list);
    }
    Ok((generator, memory))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = crate::diagnostic::shorten(&cause.to_string(), 200);
    Error::error(Code::BadState, format!("the saved state is damaged: {cause}"))
}

fn parse_generator(digits: &str) -> Option<Rng> {
    let bytes = (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok());
    Some(Rng::from_bytes(bytes.collect::<Option<Vec<u8>>>()?.try_into().ok()?))
}
