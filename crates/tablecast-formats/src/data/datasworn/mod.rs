//! Reads Datasworn 0.0.10 and 0.1.0, the data format of Ironsworn and related games.
//!
//! Datasworn calls a random table an oracle. Every oracle in a package becomes a table, however deeply it is nested.

mod index;
mod row;
mod text;

use std::sync::Arc;

use tablecast::internal::data::Node;
use tablecast::internal::model::{About, DEFAULT, Subtable, Table, Written};
use tablecast::internal::spelling::released_key_for;
use tablecast::internal::{Diagnose, Source};

use self::index::Index;

/// The properties of a row that are its columns.
const COLUMNS: [&str; 3] = ["text", "text2", "text3"];

/// Returns whether the data is a package, or one oracle, collection, move or truth copied out of a package.
pub fn is_datasworn(root: &Node) -> bool {
    let is_part = |node: &Node| {
        let has_oracles = || node.get("_id").is_some() && (is_oracle(node) || node.get("oracles").is_some());
        node.text("datasworn_version").or(node.text("oracle_type")).is_some() || has_oracles()
    };
    let first_entry = root.entries().first().map(|entry| &entry.value);
    is_part(root) || root.items().first().or(first_entry).is_some_and(is_part) || is_bare_oracle(root)
}

/// Returns whether the data is an oracle with no id or type, judging by its first row. Native rows have `label` and
/// `range` instead, and the native reader would misread `min`, `max` and `text` as columns.
fn is_bare_oracle(node: &Node) -> bool {
    let first = node.get("rows").and_then(|rows| rows.items().first());
    first.is_some_and(|row| row::has_min_and_max(row) && row.get("text").is_some() && row.get("label").is_none())
}

fn is_oracle(node: &Node) -> bool {
    let is_rolled = node.text("dice").or(node.text("oracle_type")).is_some();
    rows(node).iter().any(|row| {
        row.get("label").is_none()
            && (row::has_min_and_max(row) || (is_rolled && row.get("text").is_some() && row.get("range").is_none()))
    })
}

/// Returns an oracle's rows. In a truth (a choice about the game's setting) they are called `options`.
fn rows<'n, 'a>(node: &'n Node<'a>) -> &'n [Node<'a>] {
    node.get("rows").or(node.get("options")).map_or(&[], Node::items)
}

/// Returns the table key for an id, which is the id without its `type:` prefix.
fn key_of(id: &str) -> &str {
    id.split_once(':').map_or(id, |(_, key)| key)
}

/// Cuts a name to 100 bytes. Names are copied into every row or key, so a long one would let a small file fill memory.
fn truncated(name: &str) -> &str {
    &name[..name.floor_char_boundary(100)]
}

struct Oracle<'n> {
    key: String,
    node: &'n Node<'n>,
}

impl Oracle<'_> {
    fn dice(&self) -> &str {
        self.node.text("dice").unwrap_or("1d100")
    }

    /// Returns a header for each of the [`COLUMNS`] in use, or no headers if the rows have only `text`.
    fn headers(&self) -> Vec<String> {
        let is_used = |column: &&str| rows(self.node).iter().any(|row| row.text(column).is_some());
        let count = COLUMNS.iter().rposition(is_used).filter(|&last| last > 0).map_or(0, |last| last + 1);
        let mut headers = Vec::new();
        for (column, default_header) in COLUMNS.into_iter().zip(["Result", "Details", "Notes"]).take(count) {
            let label = self.node.get("column_labels").and_then(|labels| labels.text(column));
            let label = text::plain(truncated(label.unwrap_or(default_header)));
            headers.push(if headers.contains(&label) { column.to_owned() } else { label });
        }
        headers
    }
}

pub fn read(source: &Arc<Source>, root: &Node) -> Vec<Table> {
    let mut oracles = Vec::new();
    let package = root.text("_id").map_or_else(|| released_key_for(source.stem()), |id| key_of(id).to_owned());
    collect_oracles(root, &mut vec![truncated(&package)], &mut oracles);
    let index = Index::new(&oracles);
    oracles.iter().map(|oracle| read_oracle(source, oracle, &index)).collect()
}

/// Collects the oracles in and under `node`. The source files that packages are built from have no ids, so there an
/// oracle's key is its path in the file.
fn collect_oracles<'p, 'n: 'p>(node: &'n Node<'n>, path: &mut Vec<&'p str>, found: &mut Vec<Oracle<'n>>) {
    let has_rows = is_oracle(node);
    if has_rows {
        let key = node.text("_id").map_or_else(|| path.join("/"), |id| key_of(id).to_owned());
        found.push(Oracle { key: key.clone(), node });
        // In version 0.0.10, the table of a truth's option has no id, and is referred to by the option's position.
        for (position, option) in node.get("options").map_or(&[][..], Node::items).iter().enumerate() {
            let table = option.get("table").filter(|table| is_oracle(table) && table.text("_id").is_none());
            match table {
                Some(node) => found.push(Oracle { key: format!("{}/{position}", truncated(&key)), node }),
                None => {
                    path.push("options");
                    collect_oracles(option, path, found);
                    path.pop();
                }
            }
        }
    }
    let is_searched = |key: &str| !(key.starts_with('_') || (has_rows && key == "options"));
    for entry in node.entries().iter().filter(|entry| is_searched(&entry.key)) {
        let length = path.len();
        if !matches!(&*entry.key, "oracles" | "contents" | "collections") {
            path.push(truncated(&entry.key));
        }
        collect_oracles(&entry.value, path, found);
        path.truncate(length);
    }
    node.items().iter().for_each(|item| collect_oracles(item, path, found));
}

fn read_oracle(source: &Arc<Source>, oracle: &Oracle, index: &Index) -> Table {
    let node = oracle.node;
    let span = node.get("name").or(node.get("_id")).map_or(node.span, |name| name.span);
    let dice = Written::new(oracle.dice(), node.get("dice").map_or(span, |dice| dice.span));
    let mut subtable = Subtable { name: DEFAULT.to_owned(), span, dice: Some(dice), ..Subtable::default() };
    subtable.columns = index.headers(&oracle.key).to_vec();
    for item in rows(node) {
        match row::read(item, oracle, index) {
            Ok(row) => subtable.rows.push(row),
            Err(error) => subtable.problems.push(error.at(source, item.span)),
        }
    }
    Table { key: oracle.key.clone(), span, about: read_about(node), subtables: vec![subtable], ..Table::default() }
}

fn read_about(node: &Node) -> About {
    let book = node.get("_source");
    let authors = book.and_then(|book| book.get("authors")).map_or(&[][..], Node::items);
    let authors: Vec<_> = authors.iter().filter_map(|author| author.text("name")).collect();
    About {
        title: node.text("name").map(text::plain),
        description: node.text("summary").or(node.text("description")).map(text::plain),
        author: (!authors.is_empty()).then(|| authors.join(", ")),
        source: book.and_then(|book| book.text("title")).map(str::to_owned),
        ..About::default()
    }
}
