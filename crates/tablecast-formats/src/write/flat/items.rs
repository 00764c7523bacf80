//! A record's fields and a name list's parts, as named items.

use tablecast::Value;
use tablecast::internal::Place;
use tablecast::internal::model::{Kind, RecordField};
use tablecast::internal::notation::escape;

use super::Flattener;
use crate::tags::Tag;

/// Its texts are in the text notation.
pub struct Item {
    pub name: String,
    pub text: String,
    /// The items of a field that is a list.
    pub inner: Vec<String>,
}

impl Flattener<'_, '_> {
    /// Returns `None` unless the table is a record or a name list.
    pub(super) fn items(&mut self, place: &Place) -> Option<(Tag, Vec<Item>)> {
        match &self.table.kind {
            Kind::Record(fields) => Some((Tag::Record, fields.iter().map(|field| self.field(field)).collect())),
            Kind::Names(names) => {
                let parts = [("Male", &names.male), ("Female", &names.female), ("Surname", &names.surname)];
                if parts.iter().flat_map(|(_, names)| *names).any(|name| name.contains([',', '\n'])) {
                    self.warn(place, "a name with a comma in it becomes two");
                }
                let item = |(name, names): (&str, &Vec<String>)| Item {
                    name: name.to_owned(),
                    text: escape(&names.join(", ")),
                    inner: Vec::new(),
                };
                Some((Tag::Names, parts.into_iter().filter(|(_, names)| !names.is_empty()).map(item).collect()))
            }
            Kind::Rows | Kind::Macro(_) | Kind::Controller { .. } => None,
        }
    }

    fn field(&mut self, field: &RecordField) -> Item {
        let place = self.place(field.span);
        if field.label.is_some() {
            self.warn(&place, "the captions of its fields are left out");
        }
        let mut text = |value: &Value| self.with_new_keys(&value.to_string(), &place);
        match &field.value {
            Value::List(items) => {
                Item { name: field.name.clone(), text: String::new(), inner: items.iter().map(text).collect() }
            }
            single => Item { name: field.name.clone(), text: text(single), inner: Vec::new() },
        }
    }
}
