//! Reads the lists of version 1 of the saved state. The rest of that version has not changed.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::hashes::{Hash, SavedSignature};
use super::lists::{self, Row};
use crate::memory::Signature;

/// Version 1 knows a table's row by one hash, and an inline list's option by its number, from 1.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct List {
    table: Option<String>,
    subtable: Option<String>,
    text: Option<Hash>,
    occurrence: u32,
    this: Option<String>,
    last: Option<Hash>,
    position: u32,
    /// The rows before the position and after it, nearest first.
    behind: Vec<Hash>,
    ahead: Vec<Hash>,
    dealt: BTreeMap<Hash, u64>,
    reshuffled: bool,
}

impl From<List> for lists::List {
    fn from(list: List) -> lists::List {
        let List { table, subtable, text, occurrence, this, last, position, behind, ahead, dealt, reshuffled } = list;
        let by_hash = |hash: Hash| Row { is: Some(SavedSignature(Signature::of_hash(hash.0))), ..Row::default() };
        let by_number = |number: Hash| Row { at: number.0.wrapping_sub(1).try_into().ok(), ..Row::default() };
        let drawn = |id: Hash| if text.is_some() { by_number(id) } else { by_hash(id) };
        let count = position.saturating_add(ahead.len() as u32);
        let neighbours = (0..position).rev().zip(behind).chain((position..count).zip(ahead));
        let mut rows: Vec<Row> = neighbours.map(|(at, hash)| Row { at: Some(at), ..by_hash(hash) }).collect();
        rows.extend(dealt.into_iter().map(|(id, dealt)| Row { dealt, ..drawn(id) }));
        rows.extend(last.map(|id| Row { last: true, ..drawn(id) }));
        lists::List { table, subtable, text, occurrence, this, position, count, rows, reshuffled }
    }
}
