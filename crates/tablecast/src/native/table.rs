//! Reads a table's own properties.

use super::Reader;
use super::by_roll::{dice_named_by, is_keyed_by_roll, is_row_key};
use super::rows::OPTIONS;
use crate::data::{Entry, Node};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::model::{DEFAULT, Derived, Display, Kind, Names, Released, Table, Written};
use crate::spelling::{key_for, released_key_for};

/// The properties that give a table something to roll, or words to correct.
pub const CONTENT: &[&str] = &["table", "tables", "rows", "macro", "fields", "male", "female", "surname", "words"];

pub const PROPERTIES: &[&str] = &[
    "key",
    "id",
    "title",
    "author",
    "description",
    "source",
    "tags",
    "sequence",
    "table",
    "tables",
    "macro",
    "display_opt",
    "dependencies",
    "dice",
    "mode",
    "overlap",
    "columns",
    "list",
    "fields",
    "words",
    "male",
    "female",
    "surname",
];

impl Reader<'_> {
    /// Reads a table. If the file is an object from key to table, `listed_as` is the table's entry in it.
    pub(super) fn table(&mut self, node: &Node, listed_as: Option<&Entry>) -> Table {
        let outer_problems = std::mem::take(&mut self.problems);
        let mut table = Table { span: listed_as.map_or(node.span, |entry| entry.key_span), ..Table::default() };
        if node.is_list() {
            table.subtables.push(self.subtable(DEFAULT, node.span, node));
        } else if is_keyed_by_roll(node) {
            let own = node.entries().iter().filter(|entry| !is_row_key(&entry.key) && !entry.value.is_null());
            own.for_each(|entry| self.table_property(&mut table, node, entry));
            let mut subtable = self.subtable(DEFAULT, node.span, node);
            subtable.dice = subtable.dice.or_else(|| dice_named_by(listed_as?));
            table.subtables.push(subtable);
            self.apply_sequence_and_options(&mut table, node);
        } else {
            self.properties(node).for_each(|entry| self.table_property(&mut table, node, entry));
            self.kind(&mut table, node);
        }
        if table.key.is_empty() {
            table.key = listed_as.map(|entry| entry.key.to_string()).or(table.about.id.clone()).unwrap_or_default();
        }
        if table.key.is_empty() {
            table.key = self.source.stem().to_owned();
            let derived = |spell: fn(&str) -> String| Derived {
                column: table.about.title.as_deref().map(spell),
                ..Derived::default()
            };
            table.released = Released::Named(table.key.clone(), derived(released_key_for));
            table.derived = Some(derived(key_for));
        }
        table.problems = std::mem::replace(&mut self.problems, outer_problems);
        table
    }

    fn table_property(&mut self, table: &mut Table, owner: &Node, entry: &Entry) {
        let value = &entry.value;
        match &*entry.key {
            // rpg-table-randomizer saves 0 for a table that has no key or no id.
            "key" | "id" if value.scalar() == Some("0") && owner.text("className") == Some("RandomTable") => {}
            "key" => (table.key, table.span) = (self.text(value).unwrap_or_default(), value.span),
            "id" => table.about.id = self.text(value).filter(|id| !id.is_empty()),
            "title" => table.about.title = self.text(value).filter(|title| !title.is_empty()),
            "label" | "name" if owner.get("title").is_none() => table.about.title = value.scalar().map(str::to_owned),
            "author" => table.about.author = Some(self.texts(value).join(", ")),
            "description" => table.about.description = self.text(value),
            "source" => table.about.source = self.text(value),
            "tags" => table.about.tags = self.texts(value),
            "dependencies" => table.dependencies = self.all_written(value),
            "sequence" => table.sequence = self.all_written(value),
            "table" | "rows" if is_placeholder(value, owner) => {}
            "table" | "rows" => table.subtables.push(self.subtable(DEFAULT, entry.key_span, value)),
            "tables" if value.is_list() && value.items().is_empty() => {}
            "tables" => {
                let entries = self.properties(value);
                table.subtables.extend(entries.map(|entry| self.subtable(&entry.key, entry.key_span, &entry.value)));
            }
            // rpg-table-randomizer's earlier name for `display_opt`.
            "print" if value.is_map() && owner.get("display_opt").is_none() => {
                table.display = self.display_options(value)
            }
            "display_opt" => table.display = self.display_options(value),
            "words" => self.words(table, value),
            "$was" => table.former_keys = self.texts(value),
            "$allow" => table.allowed = self.all_written(value).iter().filter_map(|name| self.code(name)).collect(),
            name if PROPERTIES.contains(&name) => {}
            _ => self.warn_if_misspelt(owner, entry, PROPERTIES),
        }
    }

    fn kind(&mut self, table: &mut Table, node: &Node) {
        let items = node.get("macro").map(|items| self.all_written(items)).unwrap_or_default();
        if !items.is_empty() {
            (table.kind, table.subtables, table.sequence) = (Kind::Macro(items), Vec::new(), Vec::new());
        } else if !table.subtables.is_empty() {
            self.apply_sequence_and_options(table, node);
        } else if let Some(list) = node.get("list").and_then(|list| self.written(list)) {
            table.kind = Kind::Controller { list, mode: node.get("mode").and_then(|mode| self.mode(mode)) };
        } else if let Some(fields) = node.get("fields") {
            table.kind = Kind::Record(self.record_fields(fields));
        } else if ["male", "female", "surname"].iter().any(|part| node.get(part).is_some()) {
            let mut part = |name| node.get(name).map(|names| self.texts(names)).unwrap_or_default();
            table.kind = Kind::Names(Names { male: part("male"), female: part("female"), surname: part("surname") });
        } else {
            self.subtables_by_roll(table, node);
            self.apply_sequence_and_options(table, node);
        }
    }

    /// Expands `rollall` in the sequence, and applies the table's [`OPTIONS`] to the first subtable rolled.
    fn apply_sequence_and_options(&mut self, table: &mut Table, node: &Node) {
        if let Some(second) = table.subtables.iter().filter(|subtable| subtable.name == DEFAULT).nth(1)
            && node.get("table").or(node.get("rows")).is_some()
        {
            let error =
                Diagnostic::error(Code::DuplicateKey, "both `table` and `tables.default` hold the default rows");
            self.report(second.span, error);
        }
        if let Some(all) = table.sequence.iter().position(|name| name.text == "rollall")
            && table.subtables.iter().all(|subtable| subtable.name != "rollall")
        {
            let names = table.subtables.iter().map(|subtable| Written::new(&subtable.name, subtable.span));
            table.sequence.splice(all..=all, names);
        }
        if let Some(first) = table.first_rolled() {
            let options =
                node.entries().iter().filter(|entry| OPTIONS.contains(&&*entry.key) && !entry.value.is_null());
            options.for_each(|entry| self.option(&mut table.subtables[first], entry));
        }
    }

    fn display_options(&mut self, node: &Node) -> Vec<Display> {
        if !node.is_list() {
            let entries = self.properties(node);
            return entries
                .map(|entry| self.display(Written::new(&*entry.key, entry.key_span), &entry.value))
                .collect();
        }
        node.items().iter().map(|item| self.display(Written::new(DEFAULT, item.span), item)).collect()
    }

    fn display(&mut self, subtable: Written, node: &Node) -> Display {
        let mut display = Display { subtable, ..Display::default() };
        for entry in self.properties(node) {
            match &*entry.key {
                "table" => display.subtable = self.written(&entry.value).unwrap_or_default(),
                "hide_table" => display.hide_table = self.flag(&entry.value) == Some(true),
                "hide_result" => display.hide_result = self.flag(&entry.value) == Some(true),
                "hide_desc" => display.hide_desc = self.flag(&entry.value) == Some(true),
                _ => self.warn_if_misspelt(node, entry, &["table", "hide_table", "hide_result", "hide_desc"]),
            }
        }
        display
    }

    fn words(&mut self, table: &mut Table, node: &Node) {
        for entry in self.properties(node) {
            let corrections = match &*entry.key {
                "plurals" => &mut table.plurals,
                "articles" => &mut table.articles,
                _ => {
                    self.warn_if_misspelt(node, entry, &["plurals", "articles"]);
                    continue;
                }
            };
            for word in self.properties(&entry.value) {
                corrections.extend(self.text(&word.value).map(|right| (word.key.to_string(), right)));
            }
        }
    }

    fn code(&mut self, name: &Written) -> Option<Code> {
        let code = Code::from_name(&name.text);
        if code.is_none() {
            let warning = Diagnostic::warning(Code::MisspeltField, format!("no code is named {}", quote(&name.text)));
            self.report(name.span, warning.suggesting(&name.text, Code::ALL.iter().map(|code| code.name())));
        }
        code
    }
}

/// Whether `rows` is the empty `table` that exported files have beside their `tables`.
fn is_placeholder(rows: &Node, owner: &Node) -> bool {
    rows.is_list() && rows.items().is_empty() && owner.get("tables").is_some_and(|tables| !tables.entries().is_empty())
}
