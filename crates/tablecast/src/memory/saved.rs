//! Saving and restoring a roller's state as JSON. State saved by any release must open in every later one, so the field
//! names here must not change.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Landmarks, ListName, ListState, Memory, Progress, SavedCursor, StoredRecord};
use crate::diagnostic::{Code, Diagnose, Error};
use crate::random::{Rng, fingerprint};
use crate::value::{Json, Value};

const VERSION: u64 = 1;

/// The whole saved state. 64-bit numbers are written as hexadecimal strings, because `JSON.parse` would round them.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct State {
    version: u64,
    generator: String,
    lists: Vec<List>,
    kept: BTreeMap<String, String>,
    records: BTreeMap<String, Record>,
    /// See [`Memory::last_record_numbers`].
    made: BTreeMap<String, u64>,
}

/// A [`ListName`], its `this` and its [`SavedCursor`], flattened into one object.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct List {
    #[serde(skip_serializing_if = "is_default")]
    table: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    subtable: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    text: Option<Id>,
    #[serde(skip_serializing_if = "is_default")]
    occurrence: u32,
    #[serde(skip_serializing_if = "is_default")]
    this: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    last: Option<Id>,
    position: u32,
    #[serde(skip_serializing_if = "is_default")]
    behind: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    ahead: Vec<Id>,
    #[serde(skip_serializing_if = "is_default")]
    dealt: BTreeMap<Id, u64>,
    #[serde(skip_serializing_if = "is_default")]
    reshuffled: bool,
}

/// A saved record. Its fields are an array, because JavaScript reorders an object's keys that look like numbers.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Record {
    key: String,
    fields: Vec<Field>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Field {
    name: String,
    #[serde(serialize_with = "write_value", deserialize_with = "crate::value::read_json")]
    value: Value,
    #[serde(default, skip_serializing_if = "is_default")]
    reads: Vec<String>,
}

/// A fingerprint, written as 16 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
struct Id(u64);

impl From<Id> for String {
    fn from(id: Id) -> String {
        format!("{:016x}", id.0)
    }
}

impl TryFrom<String> for Id {
    type Error = std::num::ParseIntError;

    fn try_from(text: String) -> Result<Id, Self::Error> {
        u64::from_str_radix(&text, 16).map(Id)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn write_value<S: serde::Serializer>(value: &Value, serializer: S) -> Result<S::Ok, S::Error> {
    Json(value).serialize(serializer)
}

pub fn save(rng: &Rng, memory: &Memory) -> String {
    let mut lists: Vec<&ListState> = memory.lists.values().collect();
    lists.sort_by_key(|list| (&list.name, &list.this));
    crate::json::to_string(&State {
        version: VERSION,
        generator: rng.to_bytes().iter().map(|byte| format!("{byte:02x}")).collect(),
        lists: lists.into_iter().map(List::from).collect(),
        kept: memory.kept.clone(),
        records: memory.records.iter().map(|(name, record)| (name.clone(), record.into())).collect(),
        made: memory.last_record_numbers.clone(),
    })
}

pub fn restore(json: &str) -> Result<(Rng, Memory), Error> {
    // The version is read first, so that a later format is reported as such and not as damage.
    #[derive(Deserialize)]
    struct Versioned {
        version: u64,
    }
    let damaged = |cause: &dyn std::fmt::Display| {
        let cause = crate::diagnostic::shorten(&cause.to_string(), 200);
        Error::error(Code::BadState, format!("the saved state is damaged: {cause}"))
    };
    let json = json.trim_start_matches('\u{feff}');
    let Versioned { version } = serde_json::from_str(json).map_err(|error| damaged(&error))?;
    if version != VERSION {
        let message = format!("the saved state has format version {version}, and this release reads version {VERSION}");
        return Err(Error::error(Code::BadState, message).with_help("open it with a later release of Tablecast"));
    }
    let state: State = serde_json::from_str(json).map_err(|error| damaged(&error))?;
    let generator =
        parse_generator(&state.generator).ok_or_else(|| damaged(&"`generator` is not 64 hexadecimal digits"))?;
    let lists = state.lists.into_iter().map(ListState::from);
    let memory = Memory {
        lists: lists.map(|list| ((list.name.fingerprint(), fingerprint(list.this.as_deref())), list)).collect(),
        kept: state.kept,
        records: state.records.into_iter().map(|(name, record)| (name, record.into())).collect(),
        last_record_numbers: state.made,
        journal: Vec::new(),
    };
    Ok((generator, memory))
}

fn parse_generator(digits: &str) -> Option<Rng> {
    let bytes = (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok());
    Some(Rng::from_bytes(bytes.collect::<Option<Vec<u8>>>()?.try_into().ok()?))
}

impl From<&ListState> for List {
    fn from(ListState { name, this, progress }: &ListState) -> List {
        let cursor = progress.to_saved();
        List {
            table: name.table.as_deref().map(str::to_owned),
            subtable: name.subtable.as_deref().map(str::to_owned),
            text: name.text.map(Id),
            occurrence: name.occurrence,
            this: this.clone(),
            last: cursor.last.map(Id),
            position: cursor.next.position as u32,
            behind: cursor.next.behind.into_iter().map(Id).collect(),
            ahead: cursor.next.ahead.into_iter().map(Id).collect(),
            dealt: cursor.dealt.into_iter().map(|(id, copies)| (Id(id), copies)).collect(),
            reshuffled: cursor.reshuffled,
        }
    }
}

impl From<List> for ListState {
    fn from(list: List) -> ListState {
        let name = ListName {
            table: list.table.map(Arc::from),
            subtable: list.subtable.map(Arc::from),
            text: list.text.map(|id| id.0),
            occurrence: list.occurrence,
        };
        let numbers = |ids: Vec<Id>| ids.into_iter().map(|id| id.0).collect();
        let cursor = SavedCursor {
            last: list.last.map(|id| id.0),
            next: Landmarks {
                position: list.position as usize,
                behind: numbers(list.behind),
                ahead: numbers(list.ahead),
            },
            dealt: list.dealt.into_iter().map(|(id, copies)| (id.0, copies)).collect(),
            reshuffled: list.reshuffled,
        };
        ListState { name, this: list.this, progress: Progress::Saved(cursor) }
    }
}

impl From<&StoredRecord> for Record {
    fn from(record: &StoredRecord) -> Record {
        let field = |(name, value): &(String, Value)| Field {
            name: name.clone(),
            value: value.clone(),
            reads: record.reads.get(name).cloned().unwrap_or_default(),
        };
        Record { key: record.key.clone(), fields: record.fields.iter().map(field).collect() }
    }
}

impl From<Record> for StoredRecord {
    fn from(record: Record) -> StoredRecord {
        let mut stored = StoredRecord { key: record.key, ..StoredRecord::default() };
        for Field { name, value, reads } in record.fields {
            stored.reads.insert(name.clone(), reads);
            stored.fields.push((name, value));
        }
        stored
    }
}
