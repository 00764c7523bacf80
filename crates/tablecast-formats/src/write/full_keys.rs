//! Keeps references working in JSON output.
//!
//! A reference may use a short form of a key, which depends on the file that each table is in and on how its key was
//! derived. JSON output is one file of explicit keys, so such references get the full key.

use std::sync::Arc;

use tablecast::Value;
use tablecast::internal::model::{File, Kind, Subtable, Table, Written};
use tablecast::internal::{Lookup, Place, Source, Span};

use super::Losses;
use super::references::{COMPUTED_KEY, Reference, Rename, rename_in_expression, rename_references};

pub fn use_full_keys(files: &mut [File], losses: &mut Losses) {
    let tables = || files.iter().flat_map(|file| &file.tables);
    if files.len() == 1 && tables().all(|table| table.derived.is_none()) {
        return;
    }
    let new_file = File { tables: tables().map(as_written).collect(), ..File::new(Source::new("", "")) };
    let has_short_forms = tables().any(|table| table.key.contains('/'));
    let (before, after) = (&Lookup::new(files), &Lookup::new(&[new_file]));
    let mut position = 0;
    for File { source, tables, .. } in files {
        for table in tables {
            let key = table.key.clone();
            Rewriter { before, after, has_short_forms, source, key, position, losses }.table(table);
            position += 1;
        }
    }
}

/// The names that a table has in the new file.
fn as_written(table: &Table) -> Table {
    let subtable = |subtable: &Subtable| Subtable { name: subtable.name.clone(), ..Subtable::default() };
    let subtables = table.subtables.iter().map(subtable).collect();
    Table { key: table.key.clone(), about: table.about.clone(), subtables, ..Table::default() }
}

/// Rewrites the references of one table.
struct Rewriter<'r> {
    before: &'r Lookup,
    after: &'r Lookup,
    has_short_forms: bool,
    source: &'r Arc<Source>,
    key: String,
    position: usize,
    losses: &'r mut Losses,
}

impl Rewriter<'_> {
    fn table(&mut self, table: &mut Table) {
        table.dependencies.iter_mut().for_each(|key| self.target(key));
        match &mut table.kind {
            Kind::Macro(items) => items.iter_mut().for_each(|item| self.target(item)),
            Kind::Controller { list, .. } => self.target(list),
            Kind::Record(fields) => fields.iter_mut().for_each(|field| self.record_value(&mut field.value, field.span)),
            Kind::Rows | Kind::Names(_) => {}
        }
        for row in table.subtables.iter_mut().flat_map(|subtable| &mut subtable.rows) {
            self.text(&mut row.label, row.span);
            let details = row.details();
            if details.description.is_none() && details.fields.is_empty() && details.settings.is_none() {
                continue;
            }
            let details = row.details_mut();
            if let Some(description) = &mut details.description {
                self.text(&mut description.text, description.span);
            }
            for Written { text, span } in
                details.settings.iter_mut().flat_map(|it| it.when.iter_mut().chain(&mut it.weight))
            {
                *text = rename_in_expression(text, |reference| self.rename(reference, *span));
            }
            for field in &mut details.fields {
                if let Value::Text(text) = &mut field.value {
                    self.text(text, field.span);
                }
            }
        }
    }

    fn record_value(&mut self, value: &mut Value, span: Span) {
        if let Value::Text(text) = value {
            self.text(text, span);
        } else if let Value::List(items) = value {
            items.iter_mut().for_each(|item| self.record_value(item, span));
        }
    }

    fn text(&mut self, text: &mut String, span: Span) {
        *text = rename_references(text, |reference| self.rename(reference, span));
    }

    fn target(&mut self, target: &mut Written) {
        let reference = Reference::complete(&target.text);
        if let Some(rename) = self.rename(reference, target.span) {
            target.text = reference.renamed(&rename);
        }
    }

    fn rename(&mut self, reference: Reference, span: Span) -> Option<Rename> {
        let mut warn = |warning: &str| self.losses.warn(&self.key, &Place::new(self.source, span), warning);
        if self.has_short_forms && reference.has_computed_key(self.before, self.position) {
            warn(COMPUTED_KEY);
        }
        let (target, _) = reference.parse(self.before)?;
        let table = self.before.table(&target, self.position);
        let moved = table.filter(|_| self.after.table(&target, self.position) != table);
        let rename = moved.map(|table| Rename {
            key: Some(table.key.to_owned()),
            length: target.ends.key,
            replaces_subtable: false,
        });
        let expected = reference.resolve(self.before, self.position).map(|table| (table.key, table.is_built_in));
        if let Some(warning) = reference.verify(rename.as_ref(), self.after, self.position, expected) {
            warn(&warning);
        }
        rename
    }
}
