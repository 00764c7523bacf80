//! Pointing references at the tables that the old tables and subtables have become.

use tablecast::internal::model::{DEFAULT, Written};
use tablecast::internal::notation::{Directive, Target, TargetPart, Text};
use tablecast::internal::spelling::caption;
use tablecast::internal::{FoundTable, Place};

use super::{Flattener, NextRoll};
use crate::write::references::{COMPUTED_KEY, Reference, Rename, rename_references};

impl<'f> Flattener<'f, '_> {
    /// A roll on one of the table's own subtables.
    pub(super) fn subtable_roll(&mut self, name: &Written) -> NextRoll {
        let is_bare = name.text == DEFAULT || self.display(&name.text).is_some_and(|display| display.hide_table);
        let directive = Directive::table(&Target { subtable: Some(name.text.as_str().into()), ..Target::default() });
        NextRoll {
            caption: if is_bare { String::new() } else { caption(&name.text) },
            directive: self.with_new_keys(&directive.to_string(), &self.place(name.span)),
        }
    }

    pub(super) fn macro_roll(&mut self, item: &Written) -> NextRoll {
        let keys = self.keys;
        let target = keys.before.parse_target(&item.text);
        let table = target.as_ref().and_then(|target| keys.before.table(target, self.position));
        let title = table.and_then(|found| keys.tables.get(found.position)?.table.about.title.clone());
        let key = target.as_ref().map_or(&*item.text, |target| target.key.as_deref().unwrap_or(&self.table.key));
        let argument = target.as_ref().map_or_else(|| Text::literal(&item.text), Text::target);
        let directive = Directive::new("table", [argument]).to_string();
        NextRoll {
            caption: title.unwrap_or_else(|| caption(key)),
            directive: self.with_new_keys(&directive, &self.place(item.span)),
        }
    }

    /// Rewrites the references in a text, and warns of each one that will not reach the same table.
    pub(super) fn with_new_keys(&mut self, text: &str, place: &Place) -> String {
        rename_references(text, |reference| self.rename(reference, place))
    }

    pub(super) fn rename(&mut self, reference: Reference, place: &Place) -> Option<Rename> {
        let keys = self.keys;
        if keys.loses_names && reference.has_computed_key(&keys.before, self.position) {
            self.warn(place, COMPUTED_KEY);
        }
        let (target, settled) = reference.parse(&keys.before)?;
        let (rename, expected) = match keys.before.table(&target, self.position) {
            Some(table) if !table.is_built_in => {
                self.warn_of_lost_parts(&target, settled, table, place);
                self.follow(&target, table)
            }
            _ => (None, reference.resolve(&keys.before, self.position).map(|table| (table.key, true))),
        };
        let from = keys.tables[self.position].new_position?;
        if let Some(warning) = reference.verify(rename.as_ref(), &keys.after, from, expected) {
            self.warn(place, warning);
        }
        rename
    }

    fn warn_of_lost_parts(&mut self, target: &Target, settled: TargetPart, table: FoundTable, place: &Place) {
        let keys = &self.keys.tables[table.position];
        if settled == TargetPart::Key && keys.has_named_subtables() {
            self.warn(place, "a subtable whose name is worked out during the roll will not be found");
        }
        let is_sequence = keys.table.sequence.len() > 1 && target.subtable.is_none();
        if is_sequence && (target.column.is_some() || target.roll.is_some()) {
            self.warn(place, "`#` and `@` will not reach the subtables of a sequence");
        }
        if is_sequence && target.filter.is_some() {
            self.warn(place, "a filter will not reach the subtables of a sequence");
        }
    }

    /// For a target that names a table of the old files: how it must change, and what it should then reach.
    fn follow(&self, target: &Target, table: FoundTable) -> (Option<Rename>, Option<(&'f str, bool)>) {
        let keys = &self.keys.tables[table.position];
        let subtable = target.subtable.as_ref().map(|name| self.keys.before.subtable(table.position, name));
        let (key, length) = match subtable {
            Some(Some(position)) => (&keys.subtable_keys[position], target.ends.subtable),
            // The name of a subtable that does not exist stays, so that the roll still fails.
            Some(None) | None => (&keys.key, target.ends.key),
        };
        let exists = keys.new_position.is_some() && subtable != Some(None);
        // `this` holds whatever the new file is called, which gives a lone CSV table its key.
        let is_this = table.position == self.position && keys.subtable_keys.len() == 1 && keys.main_subtable.is_some();
        let new = if is_this { Target::default() } else { Target::of_table(key) };
        let replaces_subtable = subtable.flatten().is_some();
        let is_unchanged =
            new.key == target.key && !replaces_subtable && length == target.ends.key && !needs_quotes(key);
        let rename = (!is_unchanged).then(|| Rename { key: new.key.map(String::from), length, replaces_subtable });
        (rename, exists.then_some((key, false)))
    }
}

/// Whether a key would be split into parts if it were not known as a whole key.
fn needs_quotes(key: &str) -> bool {
    Target::parse(key).map_or(true, |target| target.key.as_deref() != Some(key))
}
