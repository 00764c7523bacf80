//! Warns of text that YAML has cut at a comma, a colon or a `#` because it has no quotes. The result is valid YAML, so
//! only its shape shows the mistake.

use std::collections::HashMap;

use super::Reader;
use super::rows::ROW_PROPERTIES;
use crate::data::{Data, Entry, Node};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::notation::Word;
use crate::source::Span;
use crate::spelling::within_one_typo;

impl Reader<'_> {
    fn text_after(&self, span: Span) -> &str {
        self.source.text.get(span.end as usize..).unwrap_or_default()
    }

    /// Returns a value's text if it is written without quotes.
    fn unquoted<'n>(&self, node: &'n Node) -> Option<&'n str> {
        node.scalar().filter(|text| self.source.slice(node.span) == *text)
    }

    fn warn_of_cut(&mut self, span: Span, message: String) {
        self.report(span, Diagnostic::warning(Code::Guessed, message).with_help("put quotes around the whole text"));
    }

    /// Warns of `{label: Well, well}`, whose second `well` is a property with neither a colon nor a value.
    pub(super) fn warn_of_cut_properties(&mut self, entries: &[Entry]) {
        let has_no_colon = |entry: &&Entry| {
            entry.value.is_null() && self.text_after(entry.key_span).trim_start().starts_with([',', '}'])
        };
        if let Some(rest) = entries.iter().skip(1).find(has_no_colon) {
            let message = format!("YAML ends the text at the comma, and leaves out {}", quote(&rest.key));
            self.warn_of_cut(rest.key_span, message);
        }
        entries.iter().for_each(|entry| self.warn_of_cut_at_hash(&entry.value));
    }

    /// Warns of `Room #3`, whose `#3` is a comment.
    fn warn_of_cut_at_hash(&mut self, node: &Node) {
        let comment = self.text_after(node.span).strip_prefix(" #");
        if comment.is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit())) && self.unquoted(node).is_some() {
            self.warn_of_cut(node.span, "YAML ends the text at the `#`, and takes the rest for a comment".to_owned());
        }
    }

    pub(super) fn warn_of_cut_rows(&mut self, rows: &[Node]) {
        rows.iter().for_each(|row| self.warn_of_cut_at_hash(row));
        self.warn_of_rows_cut_at_commas(rows);
        self.warn_of_rows_cut_at_colons(rows);
    }

    /// Warns of `[rope, a sword (old, bent), 1,000 coins, Well, it rains.]`, where a comma is in brackets, in a
    /// number or in a sentence.
    fn warn_of_rows_cut_at_commas(&mut self, rows: &[Node]) {
        let has_spaces = || rows.iter().any(|row| self.text_after(row.span).starts_with(", "));
        let is_spaced =
            rows.iter().any(|row| matches!(row.data, Data::Text(_)) && self.unquoted(row).is_some()) && has_spaces();
        for (at, row) in rows.iter().enumerate() {
            let (Some(after), Some(text)) = (self.text_after(row.span).strip_prefix(','), self.unquoted(row)) else {
                continue;
            };
            let is_in_number = text.ends_with(|c: char| c.is_ascii_digit())
                && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3;
            let later = rows[at + 1..].iter().map_while(|row| self.unquoted(row));
            if (is_in_number && is_spaced) || text.rfind('(') > text.rfind(')') || is_cut_sentence(text, later) {
                self.warn_of_cut(row.span, "YAML ends this row at the comma, and makes another of the rest".to_owned());
            }
        }
    }

    /// Warns of `- Beware: wolves`, which is a row with no label and a column named `Beware`. A column that is meant
    /// is also in other rows, and those are not plain text.
    fn warn_of_rows_cut_at_colons(&mut self, rows: &[Node]) {
        let suspects: Vec<&Entry> = rows.iter().filter_map(|row| self.sole_column(row)).collect();
        if suspects.is_empty() {
            return;
        }
        // For each name, how many rows have it, and whether any has it beside other properties.
        let mut uses: HashMap<&str, (usize, bool)> = HashMap::new();
        for entries in rows.iter().map(Node::entries) {
            for entry in entries {
                let (count, has_company) = uses.entry(&entry.key).or_default();
                (*count, *has_company) = (*count + 1, *has_company || entries.len() > 1);
            }
        }
        let has_text_rows = rows.iter().any(|row| row.scalar().is_some() || row.get("label").is_some());
        for Entry { key, key_span, .. } in suspects {
            let (count, has_company) = uses[&**key];
            let is_lone_field = rows.len() == 1 && key.chars().all(|c| c.is_lowercase() || c == '_');
            if key.contains('{') || !(has_company || is_lone_field) && (has_text_rows || count == 1) {
                let message = format!("YAML cuts this row at the colon, and takes {} for a column's name", quote(key));
                self.warn_of_cut(*key_span, message);
            }
        }
    }

    /// Returns a row's only property, if it is a column that could have been meant as a sentence or a directive.
    fn sole_column<'n, 'd>(&self, row: &'n Node<'d>) -> Option<&'n Entry<'d>> {
        let [entry] = row.entries() else { return None };
        let is_property = entry.key == "id" || ROW_PROPERTIES.iter().any(|name| within_one_typo(&entry.key, name));
        let is_in_braces = self.text_after(entry.value.span).trim_start().starts_with(['}', ',']);
        // JSON may leave its names unquoted too, but not its texts.
        let is_directive = || {
            let first_word = entry.key.split([' ', ':']).next().unwrap_or_default();
            first_word != "name" && Word::find(first_word).is_some() && self.unquoted(&entry.value).is_some()
        };
        let is_text = !entry.value.is_map() && !entry.value.is_list();
        let is_unquoted = self.source.slice(entry.key_span) == entry.key;
        (is_text && is_unquoted && !is_property && (!is_in_braces || is_directive())).then_some(entry)
    }
}

/// Whether a row starts a sentence that one of the next few rows ends.
fn is_cut_sentence<'t>(row: &str, later: impl Iterator<Item = &'t str>) -> bool {
    let ends_sentence = |text: &str| text.ends_with(['.', '!', '?']);
    let mut rest = later.take(4).take_while(|text| text.starts_with(char::is_lowercase));
    row.starts_with(char::is_uppercase) && !ends_sentence(row) && rest.any(ends_sentence)
}
