//! Reads the tables in 5etools data and homebrew, wherever they stand: in `table` and `tableGroup`, among the
//! `entries` of anything else, and in `encounter` and `name`.
//!
//! They are tables as a book prints them, so each is made a grid, and only those that are rolled on are kept.

mod cells;
mod tags;

use std::sync::Arc;

use tablecast::Limits;
use tablecast::internal::Source;
use tablecast::internal::data::Node;
use tablecast::internal::model::File;

use self::cells::CellReader;
use crate::grid::{Collector, Context, Setting};

/// How many of the names above a table may be used to make its key unique.
const MAX_HEADINGS: usize = 3;

/// Returns whether there is a 5etools table anywhere in the data.
pub fn has_tables(node: &Node) -> bool {
    is_printed_table(node) || is_result_table(node) || children(node).any(has_tables)
}

fn children<'n, 'a>(node: &'n Node<'a>) -> impl Iterator<Item = &'n Node<'a>> {
    node.items().iter().chain(node.entries().iter().map(|entry| &entry.value))
}

/// Whether this is a table with `rows` of cells.
fn is_printed_table(node: &Node) -> bool {
    let Some(first) = node.get("rows").and_then(|rows| rows.items().first()) else { return false };
    let has_labels = ["colLabels", "colLabelRows", "colStyles"].iter().any(|name| node.get(name).is_some());
    (has_labels || node.text("type") == Some("table")) && (first.is_list() || first.get("row").is_some())
}

/// Whether this is a table of encounters or names, whose rows have `min`, `max` and `result`.
fn is_result_table(node: &Node) -> bool {
    let Some(first) = node.get("table").and_then(|rows| rows.items().first()) else { return false };
    let is_marked = ["diceExpression", "diceType", "minlvl", "option"].iter().any(|name| node.get(name).is_some());
    is_marked && first.get("min").is_some() && first.get("result").is_some()
}

pub fn read(source: &Arc<Source>, root: &Node, limits: &Limits) -> File {
    let mut out = Collector::new(source, limits);
    collect(root, &mut Vec::new(), source, &mut out);
    out.finish()
}

/// Adds the tables in and under `node`. `names` are those of the things that it is in, outermost first.
fn collect(node: &Node, names: &mut Vec<String>, source: &Source, out: &mut Collector) {
    let depth = names.len();
    names.extend(node.text("name").or(node.text("caption")).map(title));
    let is_printed = is_printed_table(node);
    if is_printed || is_result_table(node) {
        if !is_printed {
            name_after_group(node, names, depth);
        }
        let mut reader = CellReader { out };
        let lines = if is_printed { reader.printed_table(node) } else { reader.result_table(node) };
        let mut nearest = names.iter().rev().cloned();
        let context = Context {
            title: nearest.next(),
            headings: nearest.take(MAX_HEADINGS).collect(),
            prose: node.text("caption").map(title).into_iter().collect(),
            ..Context::new(Setting::Document, source)
        };
        out.add_grid(lines, &context);
    }
    children(node).for_each(|child| collect(child, names, source, out));
    names.truncate(depth);
}

/// Names a table of encounters or names that has no caption after its group and its levels or option: `Arctic 1-4`.
fn name_after_group(node: &Node, names: &mut Vec<String>, depth: usize) {
    let levels = node.text("minlvl").zip(node.text("maxlvl")).map(|(min, max)| format!("{min}-{max}"));
    let own = [node.text("captionPrefix"), node.text("option"), levels.as_deref(), node.text("captionSuffix")];
    if names.len() == depth && own.iter().any(Option::is_some) {
        let words: Vec<&str> = names.last().map(String::as_str).into_iter().chain(own.into_iter().flatten()).collect();
        names.push(title(&words.join(" ")));
    }
}

/// Returns a name without its tags. It is cut short, because it is copied for each table under it.
fn title(name: &str) -> String {
    tags::plain(&name[..name.floor_char_boundary(200)])
}
