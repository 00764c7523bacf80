//! Reads a record's fields, given as an object from name to text or as a list in rpg-table-randomizer's NPC schema.

use super::Reader;
use crate::data::{Entry, Node};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::model::RecordField;
use crate::notation::escape;
use crate::value::Value;

impl Reader<'_> {
    pub(super) fn record_fields(&mut self, node: &Node) -> Vec<RecordField> {
        if node.is_list() {
            return node.items().iter().filter_map(|item| self.schema_field(item)).collect();
        }
        let fields = self.properties(node).filter_map(|entry| {
            if is_saved_schema_field(entry) {
                return self.schema_field(&entry.value);
            }
            let (name, value) = (entry.key.to_string(), entry.value.to_value()?);
            Some(RecordField { name, label: None, value, count: 1, is_text: false, span: entry.value.span })
        });
        fields.collect()
    }

    /// Reads a field of rpg-table-randomizer's NPC schema.
    fn schema_field(&mut self, node: &Node) -> Option<RecordField> {
        let Some(key) = node.get("key") else {
            self.expected("a field: an object with a `key`", node);
            return None;
        };
        for entry in self.properties(node) {
            self.warn_if_misspelt(node, entry, &["label", "type", "source", "count", "starting_value"]);
        }
        let source = node.get("source").and_then(|source| self.written(source)).filter(|it| !it.text.trim().is_empty());
        let (value, count) = match &source {
            Some(source) if source.text.starts_with('{') => (source.text.as_str().into(), self.count(node)),
            Some(source) => (format!("{{{{{}}}}}", source.text).into(), self.count(node)),
            None => (node.get("starting_value").and_then(Node::to_value).map_or("".into(), literal), 1),
        };
        let kind = node.get("type").and_then(Node::scalar);
        Some(RecordField {
            name: self.text(key)?,
            label: node.get("label").and_then(|label| self.text(label)).filter(|label| !label.is_empty()),
            value,
            count,
            is_text: matches!(kind, Some("string" | "text")),
            span: source.map_or(node.span, |source| source.span),
        })
    }

    fn count(&mut self, field: &Node) -> u32 {
        let Some(node) = field.get("count") else { return 1 };
        node.scalar().and_then(|count| count.trim().parse().ok()).unwrap_or_else(|| {
            let message = format!("the count {} is not a whole number", quote(self.source.slice(node.span)));
            self.report(node.span, Diagnostic::error(Code::Syntax, message));
            1
        })
    }
}

/// Whether an entry is a field of an NPC schema under its own key, which is how rpg-table-randomizer saves them.
fn is_saved_schema_field(Entry { key, value, .. }: &Entry) -> bool {
    value.text("className") == Some("NPCSchemaField")
        || (value.text("key") == Some(key) && value.get("source").is_some())
}

/// Escapes the text in a value, so that none of it is read as a directive.
fn literal(value: Value) -> Value {
    match value {
        Value::Text(text) => Value::Text(escape(&text)),
        Value::List(items) => Value::List(items.into_iter().map(literal).collect()),
        other => other,
    }
}
