//! Records and name lists, which are written as items such as `- **Keeper:** {name:cornish}`.

use std::collections::HashSet;

use tablecast::internal::model::{Names, RecordField, Table};
use tablecast::internal::notation::unescape;
use tablecast::internal::spelling::{key_for, loose};
use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic, Value};

use super::Section;
use crate::document::markdown_lists::after_bullet;
use crate::document::pipe_tables::SourceLine;
use crate::grid::leading_key;
use crate::spans::is_inside;

const EXAMPLE: &str = "write each as `- **Name:** text`";

/// An item as it is typed, without its bullet.
struct Item {
    text: String,
    /// The items that are nested in it.
    inner: Vec<String>,
    indent: usize,
    span: Span,
}

impl Section<'_> {
    pub(super) fn record_fields(&self, table: &mut Table) -> Vec<RecordField> {
        let (mut fields, mut names) = (Vec::new(), HashSet::new());
        for Item { text, inner, span, .. } in self.items(table) {
            let text = self.inline.notation(&text);
            // Obsidian's Dataview writes `Name:: value`.
            let named =
                text.split_once([':', '：']).map(|(name, value)| (name.trim(), value.trim_start_matches(':').trim()));
            let Some((name, value)) = named.filter(|(name, _)| !name.is_empty() && !name.contains('{')) else {
                self.refuse(table, Diagnostic::error(Code::Syntax, "this item has no name").with_help(EXAMPLE), span);
                continue;
            };
            if !names.insert(loose(name)) {
                self.refuse(table, Diagnostic::error(Code::DuplicateKey, format!("{} comes twice", quote(name))), span);
            }
            let inner = inner.iter().map(|item| self.inline.notation(item));
            let value = match (value, inner.len()) {
                ("", 1..) => Value::List(inner.map(Value::Text).collect()),
                _ => Value::Text(inner.fold(value.to_owned(), |text, item| format!("{text}\n- {item}"))),
            };
            fields.push(RecordField { name: name.to_owned(), label: None, value, count: 1, is_text: false, span });
        }
        if fields.is_empty() && table.problems.is_empty() {
            let error = Diagnostic::error(Code::EmptyTable, "there are no items under this heading");
            self.refuse(table, error.with_help(EXAMPLE), self.heading);
        }
        fields
    }

    pub(super) fn names(&self, table: &mut Table) -> Names {
        let mut names = Names::default();
        for RecordField { name, value, span, .. } in self.record_fields(table) {
            let list = match key_for(&name).trim_end_matches('s') {
                "male" => &mut names.male,
                "female" => &mut names.female,
                "surname" => &mut names.surname,
                _ => {
                    let error = Diagnostic::error(Code::Syntax, format!("{} is no part of a name list", quote(&name)));
                    self.refuse(table, error.with_help("the parts are `Male`, `Female` and `Surname`"), span);
                    continue;
                }
            };
            let typed = value.to_string();
            let each = typed.split([',', '\n']).map(|name| name.trim().trim_start_matches("- "));
            list.extend(each.filter(|name| !name.is_empty()).map(|name| unescape(name).into_owned()));
        }
        names
    }

    fn refuse(&self, table: &mut Table, problem: Diagnostic, span: Span) {
        const MAX_PROBLEMS: usize = 20;
        table.problems.extend((table.problems.len() < MAX_PROBLEMS).then(|| problem.at(self.source, span)));
    }

    /// Returns the section's items. The paragraphs among them become the table's description.
    fn items(&self, table: &mut Table) -> Vec<Item> {
        let (mut items, mut notes, mut follows_item) = (Vec::<Item>::new(), Vec::new(), false);
        for line in self.lines.iter().filter(|line| !is_inside(self.hidden, line.start)) {
            let span = line.span();
            let is_rule = line.text.chars().all(|c| "-*_= ".contains(c));
            let is_indented = |last: &Item| line.indent > last.indent + 1;
            match (item_text(line), items.last_mut()) {
                _ if is_rule || line.text.starts_with('^') => {
                    follows_item = false;
                    continue;
                }
                _ if line.text.starts_with('|') => {
                    let error = Diagnostic::error(Code::Syntax, "a table cannot be a part of this");
                    self.refuse(table, error.with_help(format!("{EXAMPLE}, or give the table a heading")), span);
                    break;
                }
                (Some(text), Some(last)) if is_indented(last) => last.inner.push(text.to_owned()),
                (Some(text), _) => {
                    items.push(Item { text: text.to_owned(), inner: Vec::new(), indent: line.indent, span })
                }
                (None, Some(last)) if follows_item || is_indented(last) => {
                    let text = last.inner.last_mut().unwrap_or(&mut last.text);
                    text.extend([if follows_item { " " } else { "<br>" }, line.text]);
                }
                (None, _) => {
                    notes.push(line.text);
                    continue;
                }
            }
            items.last_mut().into_iter().for_each(|last| last.span = last.span.to(span));
            follows_item = true;
        }
        table.about.description = Some(self.inline.notation(&notes.join(" "))).filter(|notes| !notes.is_empty());
        items
    }
}

/// If a line starts an item, returns its text. A line that starts with a bold name needs no bullet.
fn item_text<'t>(line: &SourceLine<'t>) -> Option<&'t str> {
    let numbered = || leading_key(line.text).filter(|key| key.is_punctuated).map(|key| key.rest);
    let after_bold = line.text.strip_prefix("**").and_then(|rest| rest.split_once("**"));
    let is_named = after_bold.is_some_and(|(name, rest)| name.ends_with(':') || rest.starts_with(':'));
    after_bullet(line.text).or_else(numbered).or(is_named.then_some(line.text))
}
