//! Tells the native format from data that holds no table, such as settings, manifests, saved states and worlds.

use tablecast::internal::data::{Data, Node};
use tablecast::internal::native::{CONTENT, has_setting, is_keyed_by_roll, is_list_by_roll, parts_keyed_by_roll};
use tablecast::internal::spelling::within_one_typo;

/// Returns whether the data is meant to be native tables. They may still have mistakes, which the native reader
/// reports.
pub fn is_native(root: &Node) -> bool {
    if is_saved_outcome(root.items().first().unwrap_or(root)) {
        return false;
    }
    if root.is_list() {
        return is_list_of_rows(root) || is_list_by_roll(root.items()) || root.items().iter().any(is_meant_as_table);
    }
    if is_world(root) || (root.text("version").is_some() && !has_content(root) && !holds_named_table(root)) {
        return false;
    }
    is_meant_as_table(root)
        || root.entries().iter().any(|entry| has_content(&entry.value) || has_rows_by_roll(&entry.value))
        || is_map_of_lists(root)
}

/// Returns whether the value is something that rpg-table-randomizer rolled and saved.
fn is_saved_outcome(node: &Node) -> bool {
    matches!(node.text("className"), Some("NPC" | "RandomTableResult" | "RandomTableResultSet" | "TableErrorResult"))
}

fn has_rows_by_roll(node: &Node) -> bool {
    is_keyed_by_roll(node) || parts_keyed_by_roll(node).next().is_some()
}

fn holds_named_table(root: &Node) -> bool {
    root.entries().iter().any(|entry| entry.value.text("key").is_some() && has_content(&entry.value))
}

/// Returns whether the value has content or a key, or has a title and a misspelt content property.
fn is_meant_as_table(node: &Node) -> bool {
    let is_misspelt_content = |typed: &str| CONTENT.iter().any(|name| within_one_typo(&typed.to_lowercase(), name));
    let has_rows = node.entries().iter().any(|entry| entry.value.scalar().is_none() && is_misspelt_content(&entry.key));
    let is_titled = node.text("title").or(node.text("id")).is_some();
    has_content(node) || node.text("key").is_some() || (is_titled && has_rows) || has_rows_by_roll(node)
}

/// Returns whether the value has a property that holds a table's content, such as `table` or `tables`.
fn has_content(node: &Node) -> bool {
    let holds =
        |name: &&str| node.get(name).is_some_and(|value| !matches!(value.data, Data::Number(_) | Data::Bool(_)));
    CONTENT.iter().any(holds) || node.text("list").is_some()
}

fn is_list_of_rows(node: &Node) -> bool {
    let is_row = |item: &Node| {
        item.scalar().is_some()
            || ["label", "response", "event"].iter().any(|name| item.text(name).is_some())
            || has_setting(item)
    };
    node.items().iter().any(is_row)
}

/// Returns whether the data maps keys to lists of rows, like `{"colors": [...], "moods": [...]}`. A manifest that
/// has a list or two among its settings does not count.
fn is_map_of_lists(root: &Node) -> bool {
    let values = || root.entries().iter().filter(|entry| !entry.key.starts_with('$')).map(|entry| &entry.value);
    let lists = values().filter(|value| is_list_of_rows(value)).count();
    lists > 0 && values().filter(|value| !value.is_list()).count() <= lists && !values().any(Node::is_map)
}

/// Returns whether the data is a world file. This needs its own test, because a world may have an object or a type
/// named `table`.
fn is_world(root: &Node) -> bool {
    let is_object = |node: &Node| node.is_map() && node.get("rows").is_none() && node.get("default").is_none();
    let objects = root.get("objects").filter(|objects| objects.is_map() && objects.get("tables").is_none());
    root.entries().iter().all(|entry| entry.key == "objects" || entry.key == "types" || entry.key.starts_with('$'))
        && objects.is_some_and(|objects| objects.entries().iter().all(|entry| is_object(&entry.value)))
}
