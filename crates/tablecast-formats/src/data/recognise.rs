//! Telling the native format from data that holds no table: settings, manifests, states and worlds.

use tablecast::internal::data::{Data, Node};
use tablecast::internal::native::CONTENT;
use tablecast::internal::spelling::one_slip_apart;

/// Whether data is meant as tables, though they may have mistakes for the native reader to report.
pub fn is_native(root: &Node) -> bool {
    if root.is_list() {
        return is_rows(root) || root.items().iter().any(is_meant_as_table);
    }
    if is_world(root) || (root.text("version").is_some() && !has_content(root) && !holds_named_table(root)) {
        return false;
    }
    is_meant_as_table(root) || root.entries().iter().any(|entry| has_content(&entry.value)) || is_lists_by_key(root)
}

fn holds_named_table(root: &Node) -> bool {
    root.entries().iter().any(|entry| entry.value.text("key").is_some() && has_content(&entry.value))
}

fn is_meant_as_table(node: &Node) -> bool {
    let is_slip = |typed: &str| CONTENT.iter().any(|name| one_slip_apart(&typed.to_lowercase(), name));
    let has_rows = node.entries().iter().any(|entry| entry.value.scalar().is_none() && is_slip(&entry.key));
    let is_titled = node.text("title").or(node.text("id")).is_some();
    has_content(node) || node.text("key").is_some() || (is_titled && has_rows)
}

fn has_content(node: &Node) -> bool {
    let holds =
        |name: &&str| node.get(name).is_some_and(|value| !matches!(value.data, Data::Number(_) | Data::Bool(_)));
    CONTENT.iter().any(holds) || node.text("list").is_some()
}

fn is_rows(node: &Node) -> bool {
    let is_row = |item: &Node| {
        item.scalar().is_some() || ["label", "response", "event"].iter().any(|name| item.text(name).is_some())
    };
    node.items().iter().any(is_row)
}

/// `{"colors": [...], "moods": [...]}`, but not a manifest that has a list or two among its settings.
fn is_lists_by_key(root: &Node) -> bool {
    let values = || root.entries().iter().filter(|entry| !entry.key.starts_with('$')).map(|entry| &entry.value);
    let lists = values().filter(|value| is_rows(value)).count();
    lists > 0 && values().filter(|value| !value.is_list()).count() <= lists && !values().any(Node::is_map)
}

/// A world may well have an object or a type named `table`.
fn is_world(root: &Node) -> bool {
    let is_object = |node: &Node| node.is_map() && node.get("rows").is_none() && node.get("default").is_none();
    let objects = root.get("objects").filter(|objects| objects.is_map() && objects.get("tables").is_none());
    root.entries().iter().all(|entry| entry.key == "objects" || entry.key == "types" || entry.key.starts_with('$'))
        && objects.is_some_and(|objects| objects.entries().iter().all(|entry| is_object(&entry.value)))
}
