//! The native table format, read from JSON or YAML data.

mod by_roll;
mod cut_text;
mod record;
mod rows;
mod table;

use std::collections::HashSet;
use std::sync::Arc;

use crate::data::{Data, Entry, Node, parse_json};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::limits::Limits;
use crate::model::{File, Range, Weight, Written};
use crate::source::{Source, Span};
use crate::spelling::within_one_typo;
pub use by_roll::{is_keyed_by_roll, is_list_by_roll, parts_keyed_by_roll};
pub use rows::has_setting;
pub use table::CONTENT;

/// Reads the tables in a JSON file, with the lenient parser.
pub fn read_json(source: Arc<Source>, limits: &Limits) -> File {
    match parse_json(&source, limits) {
        Ok(root) => read_data(&source, &root),
        Err(error) => File { problems: vec![error], ..File::new(Arc::clone(&source)) },
    }
}

/// Reads one table, a list of tables, an object from key to table, or just a list of rows.
pub fn read_data(source: &Arc<Source>, root: &Node) -> File {
    let mut file = File::new(Arc::clone(source));
    let mut reader = Reader { source, problems: Vec::new() };
    if is_table(root) || is_rows(root) {
        file.tables.push(reader.table(root, None));
    } else if root.is_list() {
        for item in root.items() {
            match item.is_map() {
                true => file.tables.push(reader.table(item, None)),
                false => reader.expected("a table", item),
            }
        }
    } else {
        for entry in root.entries().iter().filter(|entry| !entry.key.starts_with('$')) {
            match entry.value.is_map() || entry.value.is_list() {
                true => file.tables.push(reader.table(&entry.value, Some(entry))),
                false => reader.expected("a table", &entry.value),
            }
        }
    }
    file.problems = reader.problems;
    if file.tables.is_empty() {
        file.problems = vec![no_table(source, root.span)];
    }
    file
}

pub fn no_table(source: &Arc<Source>, span: Span) -> Diagnostic {
    let error = Diagnostic::error(Code::Syntax, "there is no table in this file").at(source, span);
    error.with_help("a table is like {\"key\": \"finds\", \"table\": [\"rope\", \"a coin\"]}")
}

/// Whether data is one table, and not an object of tables that happen to have such keys as `title`.
pub fn is_table(node: &Node) -> bool {
    let is_scalar = |name| node.get(name).is_some_and(|value| value.scalar().is_some());
    let holds_content = |name| node.get(name).is_some_and(|value| !has_key_or_tables(value));
    let has_own_property = || node.entries().iter().any(|it| !it.key.starts_with('$') && it.value.scalar().is_some());
    let wraps_rows = || has_own_property() && parts_keyed_by_roll(node).next().is_some();
    ["key", "id", "title", "list"].into_iter().any(is_scalar)
        || table::CONTENT.iter().copied().any(holds_content)
        || is_keyed_by_roll(node)
        || wraps_rows()
}

fn has_key_or_tables(node: &Node) -> bool {
    node.get("key").is_some_and(|key| key.scalar().is_some()) || node.get("tables").is_some_and(Node::is_map)
}

fn is_rows(node: &Node) -> bool {
    let has_text_rows = node.items().iter().any(|item| item.scalar().is_some());
    let has_settings = node.items().iter().any(has_setting);
    let is_row = |item: &Node| {
        let has_content = table::CONTENT.iter().any(|&name| name != "fields" && item.get(name).is_some());
        let has_label = ["label", "response", "event"].iter().any(|name| item.get(name).is_some()) || has_settings;
        // In YAML, a text with a colon in it is an object with one property.
        let is_cut_text =
            has_text_rows && matches!(item.entries(), [only] if !only.value.is_map() && !only.value.is_list());
        !item.is_map() || ((has_label || is_cut_text) && !has_content && item.get("key").is_none())
    };
    (!node.items().is_empty() && node.items().iter().all(is_row)) || is_list_by_roll(node.items())
}

/// Reads values, and collects the problems of the table or subtable that is being read.
struct Reader<'a> {
    source: &'a Arc<Source>,
    problems: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn report(&mut self, span: Span, problem: Diagnostic) {
        self.problems.push(problem.at(self.source, span));
    }

    fn expected(&mut self, what: &str, found: &Node) {
        self.report(found.span, Diagnostic::error(Code::Syntax, format!("expected {what}, found {}", found.kind())));
    }

    fn text(&mut self, node: &Node) -> Option<String> {
        if node.scalar().is_none() {
            self.expected("text", node);
        }
        node.scalar().map(str::to_owned)
    }

    fn written(&mut self, node: &Node) -> Option<Written> {
        Some(Written::new(self.text(node)?, node.span))
    }

    /// Reads a string or a list of strings, with their spans. Empty strings are skipped.
    fn all_written(&mut self, node: &Node) -> Vec<Written> {
        let nodes = if node.is_list() { node.items() } else { std::slice::from_ref(node) };
        nodes.iter().filter_map(|item| self.written(item)).filter(|it| !it.text.is_empty()).collect()
    }

    fn texts(&mut self, node: &Node) -> Vec<String> {
        self.all_written(node).into_iter().map(|written| written.text).collect()
    }

    fn flag(&mut self, node: &Node) -> Option<bool> {
        match node.scalar().map(str::to_lowercase).as_deref() {
            Some("true" | "1" | "yes" | "on") => Some(true),
            Some("false" | "0" | "no" | "off" | "") => Some(false),
            _ => {
                self.expected("true or false", node);
                None
            }
        }
    }

    /// Returns an object's properties that are not null. A repeated key is an error, since one value would be lost.
    fn properties<'n, 'd>(&mut self, node: &'n Node<'d>) -> impl Iterator<Item = &'n Entry<'d>> + use<'n, 'd> {
        const MAX_LINEAR_SEARCH: usize = 12;
        let entries = node.entries();
        if !matches!(node.data, Data::Map(_)) {
            self.expected("an object", node);
        }
        self.warn_of_cut_properties(entries);
        let mut seen = HashSet::new();
        for (index, entry) in entries.iter().enumerate() {
            let repeated = match entries.len() <= MAX_LINEAR_SEARCH {
                true => entries[..index].iter().any(|earlier| earlier.key == entry.key),
                false => !seen.insert(&entry.key),
            };
            if repeated {
                let message = format!("{} is given twice", quote(&entry.key));
                self.report(entry.key_span, Diagnostic::error(Code::DuplicateKey, message));
            }
        }
        entries.iter().filter(|entry| !entry.value.is_null())
    }

    /// Warns if an unknown property is one typo away from a `known` property that `owner` does not have.
    fn warn_if_misspelt(&mut self, owner: &Node, entry: &Entry, known: &[&str]) {
        // These are real words that an author may well use as a column's name.
        const NOT_TYPOS: &[&str] = &[
            "height", "eight", "weights", "rank", "rage", "ranged", "ranger", "orange", "point", "paint", "pint",
            "sprint", "even", "vent", "lapel", "yields", "field", "tablet", "stable", "fable", "cable", "mood",
            "model", "code", "move", "ice", "vice", "rice", "tale", "tales", "tile", "titles", "last", "lost", "tag",
            "sources", "tiles", "node", "more", "made", "mile", "mage", "dive",
        ];
        let typed = entry.key.to_lowercase();
        if typed.len() < 4 || NOT_TYPOS.contains(&typed.as_str()) {
            return;
        }
        // The value must suit the property too: `"Weight": "3 lb"` and `"Range": "touch"` are columns.
        let suits = |name: &str| match (name, entry.value.scalar()) {
            ("weight", Some(value)) => Weight::parse(value).is_ok(),
            ("range", Some(value)) => Range::parse(value).is_some(),
            _ => true,
        };
        let is_meant = |name: &&&str| within_one_typo(&typed, name) && owner.get(name).is_none() && suits(name);
        if let Some(name) = known.iter().find(is_meant) {
            let warning = Diagnostic::warning(Code::MisspeltField, format!("{} is no property", quote(&entry.key)));
            self.report(entry.key_span, warning.with_help(format!("did you mean `{name}`?")));
        }
    }
}
