//! Reads Foundry VTT's RollTables, from version 0.7 to 13.

mod odds;
mod options;
mod result;
mod text;

use std::collections::HashMap;
use std::sync::Arc;

use tablecast::internal::data::Node;
use tablecast::internal::model::{About, DEFAULT, Derived, Released, Subtable, Table};
use tablecast::internal::spelling::{key_for, released_key_for};
use tablecast::internal::{Diagnose, Source, native};
use tablecast::{Diagnostic, Limits, Mode};

use crate::foreign_dice;

/// Returns whether the value is a Foundry document of any kind, such as a table, an item or an actor.
pub fn is_document(node: &Node) -> bool {
    node.text("_id").is_some()
}

/// Returns whether the value is a RollTable, and not a native table that happens to have `results`.
pub fn is_table(node: &Node) -> bool {
    let Some(results) = node.get("results").filter(|results| results.is_list()) else { return false };
    let is_ranged = |result: &Node| result.get("range").or(result.get("rangeL")).is_some();
    let is_named = node.text("name").is_some();
    let has_formula = node.get("formula").is_some_and(|formula| formula.scalar().is_some());
    let is_native = node.get("label").is_some() || native::CONTENT.iter().any(|name| node.get(name).is_some());
    !is_native && (has_formula || (is_named && (is_document(node) || results.items().iter().any(is_ranged))))
}

/// Returns the root if it is a RollTable, and otherwise the RollTables directly inside it, as in an Adventure or an
/// exported compendium.
pub fn tables_in<'n, 'a>(root: &'n Node<'a>) -> Vec<&'n Node<'a>> {
    if is_table(root) {
        return vec![root];
    }
    let values = root.entries().iter().map(|entry| &entry.value);
    let held = values.flat_map(|value| if value.is_list() { value.items() } else { std::slice::from_ref(value) });
    held.filter(|node| is_table(node)).collect()
}

/// Returns the current documents of a `.db` file. The file is an append-only log, in which a later line replaces or
/// deletes the earlier one with the same `_id`.
pub fn replay_database_log(lines: Vec<Node>) -> Vec<Node> {
    let mut kept = Vec::new();
    let mut index_by_id = HashMap::new();
    for line in lines.into_iter().filter(|line| line.get("$$indexCreated").is_none()) {
        let index = line.text("_id").map_or(kept.len(), |id| *index_by_id.entry(id.to_owned()).or_insert(kept.len()));
        if index == kept.len() {
            kept.push(None);
        }
        kept[index] = line.get("$$deleted").is_none().then_some(line);
    }
    kept.into_iter().flatten().collect()
}

pub fn read(source: &Arc<Source>, node: &Node, limits: &Limits, file_problems: &mut Vec<Diagnostic>) -> Table {
    let name = node.text("name").map(str::trim);
    let span = node.get("name").map_or(node.span, |name| name.span);
    let exported_key = node.get("flags").and_then(|flags| flags.get("tablecast")?.text("key"));
    let key = name.map(key_for).filter(|key| !key.is_empty()).unwrap_or_else(|| key_for(source.stem()));
    let about = About {
        id: node.text("_id").map(str::to_owned),
        title: name.map(str::to_owned),
        description: node.text("description").map(text::plain).filter(|text| !text.is_empty()),
        ..About::default()
    };
    let mut subtable = Subtable { name: DEFAULT.to_owned(), span, ..Subtable::default() };
    if node.text("replacement").is_some_and(|flag| flag.eq_ignore_ascii_case("false")) {
        subtable.mode = Mode::Deck;
    }
    let mut warnings = Vec::new();
    for result in node.get("results").map_or(&[][..], Node::items) {
        match result::read(result, subtable.mode, limits, &mut warnings) {
            Ok(row) => subtable.rows.push(row),
            Err(error) => subtable.problems.push(error.at(source, result.span)),
        }
    }
    odds::set_dice(&mut subtable, source, node, limits);
    let mut table = Table {
        released: match exported_key {
            Some(_) => Released::Same,
            None => Released::Named(released_key_for(&key), Derived::default()),
        },
        key: exported_key.map_or(key, str::to_owned),
        derived: exported_key.is_none().then(Derived::default),
        span,
        about,
        subtables: vec![subtable],
        ..Table::default()
    };
    foreign_dice::report(warnings, &mut table, source, file_problems);
    table
}
