//! Reads subtables and their rows.

use super::Reader;
use super::by_roll::{has_roll_keys, is_list_by_roll};
use crate::data::{Data, Entry, Node};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::model::{Field, Mode, Range, Row, Subtable, Weight};
use crate::notation::Setting;
use crate::source::Span;
use crate::spelling::loosely_equal;
use crate::value::{LARGEST_WHOLE, Value};

/// The properties that a subtable may have besides `rows`.
pub const OPTIONS: &[&str] = &["dice", "mode", "overlap", "columns"];

pub const ROW_PROPERTIES: &[&str] =
    &["label", "response", "weight", "range", "subtable", "description", "print", "event", "fields"];

/// Whether a value has a property such as `$when`, which only a row has. Other data has an `$id` too.
pub fn has_setting(node: &Node) -> bool {
    node.entries().iter().any(|entry| Setting::from_name(&entry.key).is_some_and(|setting| setting != Setting::Id))
}

impl Reader<'_> {
    pub(super) fn subtable(&mut self, name: &str, span: Span, node: &Node) -> Subtable {
        let outer_problems = std::mem::take(&mut self.problems);
        let mut subtable = Subtable { name: name.to_owned(), span, ..Subtable::default() };
        match (node.get("rows"), node.is_map()) {
            (Some(rows), _) => {
                match has_roll_keys(rows) {
                    true => self.rows_by_roll(&mut subtable, rows),
                    false => subtable.rows = self.rows(rows),
                }
                for entry in self.properties(node).filter(|entry| entry.key != "rows") {
                    match OPTIONS.contains(&&*entry.key) {
                        true => self.option(&mut subtable, entry),
                        false => self.warn_if_misspelt(node, entry, OPTIONS),
                    }
                }
            }
            (None, true) if has_roll_keys(node) => self.rows_by_roll(&mut subtable, node),
            (None, true) => {
                let error = Diagnostic::error(Code::Syntax, format!("the subtable {} has no `rows`", quote(name)));
                self.report(span, error.with_help("a subtable is a list of rows, or an object with `rows`"));
            }
            (None, false) => subtable.rows = self.rows(node),
        }
        subtable.problems = std::mem::replace(&mut self.problems, outer_problems);
        subtable
    }

    pub(super) fn option(&mut self, subtable: &mut Subtable, entry: &Entry) {
        let value = &entry.value;
        match &*entry.key {
            "dice" => subtable.dice = self.written(value).filter(|dice| !dice.text.trim().is_empty()),
            "mode" => subtable.mode = self.mode(value).unwrap_or_default(),
            "columns" => subtable.columns = self.texts(value),
            _ => subtable.overlap_all = self.choice(value, "`overlap`", &["first", "all"]) == Some(1),
        }
    }

    pub(super) fn mode(&mut self, node: &Node) -> Option<Mode> {
        Some(Mode::ALL[self.choice(node, "`mode`", &Mode::ALL.map(Mode::name))?])
    }

    fn choice(&mut self, node: &Node, what: &str, names: &[&str]) -> Option<usize> {
        let typed = self.text(node)?;
        let found = names.iter().position(|name| loosely_equal(name, &typed));
        if found.is_none() {
            let error = Diagnostic::error(Code::Syntax, format!("{what} cannot be {}", quote(&typed)));
            let error = error.with_help(format!("it is one of {}", names.join(", ")));
            self.report(node.span, error.suggesting(&typed, names.iter().copied()));
        }
        found
    }

    fn rows(&mut self, node: &Node) -> Vec<Row> {
        match &node.data {
            Data::List(items) if is_list_by_roll(items) => {
                items.iter().flat_map(Node::entries).filter_map(|entry| self.row_by_roll(entry)).collect()
            }
            Data::List(items) => {
                self.warn_of_cut_rows(items);
                let mut rows = Vec::with_capacity(items.len());
                rows.extend(items.iter().filter_map(|item| self.row_unless_null(item)));
                rows
            }
            Data::Text(_) => vec![self.row(node)],
            _ => {
                self.expected("a list of rows", node);
                Vec::new()
            }
        }
    }

    /// Reads a row, or skips a `null` as rpg-table-randomizer does.
    fn row_unless_null(&mut self, node: &Node) -> Option<Row> {
        if node.is_null() && self.source.slice(node.span) != "null" {
            let warning = Diagnostic::warning(Code::Skipped, "this row is empty, so it is left out");
            self.report(
                node.span,
                warning.with_help("put quotes around a text that starts with `#`; `\"\"` is nothing on purpose"),
            );
        }
        (!node.is_null()).then(|| self.row(node))
    }

    pub(super) fn row(&mut self, node: &Node) -> Row {
        let mut row = Row::new(node.scalar().unwrap_or_default(), node.span);
        if node.is_map() {
            self.properties(node).for_each(|entry| self.row_property(&mut row, node, entry));
            let gives_something = |entry: &Entry| !matches!(&*entry.key, "weight" | "range" | "id");
            if row.label.is_empty()
                && row.weight != Weight::ZERO
                && !node.entries().iter().any(|it| gives_something(it) && !it.value.is_null())
            {
                let warning = Diagnostic::warning(Code::Guessed, "this row has no label, so it gives nothing");
                self.report(node.span, warning.with_help("give it one; `\"label\": \"\"` is nothing on purpose"));
            }
        } else if node.scalar().is_none() {
            self.expected("a row: text or an object", node);
        }
        row
    }

    fn row_property(&mut self, row: &mut Row, owner: &Node, entry: &Entry) {
        let value = &entry.value;
        match &*entry.key {
            "label" => (row.label, row.label_span) = (self.text(value).unwrap_or_default(), value.span),
            "response" if owner.get("label").is_none() => {
                (row.label, row.label_span) = (self.text(value).unwrap_or_default(), value.span);
            }
            "weight" => row.weight = self.weight(value),
            "range" => row.range = self.range(value),
            "id" => row.details_mut().id = self.text(value),
            "description" => {
                row.details_mut().description = self.written(value).filter(|it| !it.text.is_empty()).map(Box::new)
            }
            "event" => row.details_mut().event = self.text(value).filter(|event| !event.is_empty()),
            "subtable" => row.details_mut().subtables = self.all_written(value),
            "print" => row.details_mut().hidden = self.flag(value) == Some(false),
            "fields" => row.details_mut().fields.extend(self.properties(value).map(field)),
            // rpg-table-randomizer adds this to each row that it saves.
            "className" if value.scalar() == Some("RandomTableEntry") => {}
            setting if Setting::from_name(setting).is_some() => match value.scalar() {
                Some(text) => row.details_mut().fields.push(Field { value: text.into(), ..field(entry) }),
                None => self.expected("text", value),
            },
            reserved if reserved.starts_with('$') => {
                self.warn_if_misspelt(owner, entry, &Setting::ALL.map(Setting::name))
            }
            _ => {
                self.warn_if_misspelt(owner, entry, ROW_PROPERTIES);
                row.details_mut().fields.push(field(entry));
            }
        }
    }

    fn weight(&mut self, node: &Node) -> Weight {
        let typed = node.scalar().unwrap_or_else(|| self.source.slice(node.span));
        Weight::parse(typed).unwrap_or_else(|fault| {
            let error = Diagnostic::error(Code::BadWeight, format!("the weight {} {fault}", quote(typed)));
            self.report(node.span, error.with_help("a weight is a number such as 3 or 0.5; 0 means never"));
            Weight::default()
        })
    }

    fn range(&mut self, node: &Node) -> Option<Range> {
        let end = |end: &Node, open: i64| match end.scalar() {
            Some(number) => {
                strip_decimal_zero(number).parse().ok().filter(|it: &i64| it.unsigned_abs() <= LARGEST_WHOLE as u64)
            }
            None => end.is_null().then_some(open),
        };
        let range = match node.items() {
            [low, high] if !(low.is_null() && high.is_null()) => (end(low, i64::MIN).zip(end(high, i64::MAX)))
                .filter(|(low, high)| low <= high)
                .map(|(low, high)| Range::new(low, high)),
            [only] => only.scalar().map(strip_decimal_zero).and_then(Range::parse),
            _ => node.scalar().map(strip_decimal_zero).and_then(Range::parse),
        };
        if range.is_none() {
            let message = format!("{} is not a range", quote(node.scalar().unwrap_or(self.source.slice(node.span))));
            let help = "a range is like 7, [3, 5], \"01-05\" or \"10+\", the lower number first";
            self.report(node.span, Diagnostic::error(Code::BadDice, message).with_help(help));
        }
        range
    }
}

/// Removes the `.0` of `7.0`, which programs write if they store every number as a float.
fn strip_decimal_zero(number: &str) -> &str {
    number.trim().trim_end_matches(".0")
}

fn field(entry: &Entry) -> Field {
    let value = entry.value.to_value().unwrap_or(Value::Text(String::new()));
    Field { name: entry.key.as_ref().into(), value, span: entry.value.span }
}
