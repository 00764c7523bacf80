//! Changing one field of a record, which may be in a record inside it: `shops.2.keeper`.

use std::sync::Arc;

use super::records::Reroll;
use super::scope::no_item;
use super::{Chooser, Eval, unresolved};
use crate::diagnostic::{Error, quote};
use crate::program::Context;
use crate::spelling::caption;
use crate::value::{ExprValue, StoredField, StoredRecord};

pub enum Edit {
    Reroll,
    /// It locks the field too.
    Set(ExprValue),
    Lock(bool),
}

impl<C: Chooser> Eval<'_, C> {
    /// Returns a copy of a record with an edit made at `path`, and with the fields that read the change rolled again.
    /// An empty path means all its fields.
    pub fn edit_record(
        &mut self,
        name: &str,
        old: &StoredRecord,
        path: &str,
        edit: &Edit,
    ) -> Result<StoredRecord, Error> {
        let mut record = old.clone();
        let table = Context::outside(self.program).find_record(&old.key);
        if path.is_empty() {
            return match edit {
                Edit::Reroll => self.fill(name, table?.1, old, Reroll::All),
                Edit::Set(_) => Err(unresolved(format!("this is a whole {}; name one of its fields", quote(&old.key)))),
                Edit::Lock(is_locked) => {
                    record.set_all_locks(*is_locked);
                    Ok(record)
                }
            };
        }
        let declared = table.as_ref().ok().map(|(_, table)| &table.names);
        let find = |field: &str| {
            let declared = declared.and_then(|names| Some(Arc::clone(&names[names.find(field)?])));
            declared.or_else(|| Some(Arc::clone(&old.fields[old.position(field)?].name)))
        };
        // A field's own name may have a dot in it.
        let (first, rest) = path.split_once('.').filter(|_| find(path).is_none()).unwrap_or((path, ""));
        let field = find(first).ok_or_else(|| {
            let error = unresolved(format!("{} has no field {}", quote(&old.key), quote(first)));
            Context::outside(self.program).with_known_names(error, first, old.fields.iter().map(|field| &*field.name))
        })?;
        let is_new = !old.fields.iter().any(|stored| stored.name == field);
        let at = record.fields.iter().position(|stored| stored.name == field).unwrap_or_else(|| {
            let (name, caption) = (Arc::clone(&field), caption(&field).into());
            record.fields.push(StoredField {
                name,
                caption,
                value: ExprValue::EMPTY,
                reads: Vec::new(),
                is_locked: false,
            });
            record.fields.len() - 1
        });
        let stored = &mut record.fields[at];
        match edit {
            Edit::Reroll if stored.is_locked => {
                return Err(unresolved(format!("{} is locked", quote(&field))).with_help("unlock it to roll it again"));
            }
            Edit::Lock(_) if is_new => return Err(unresolved(format!("{} has not been rolled yet", quote(&field)))),
            _ if !rest.is_empty() => stored.value = self.edit_inside(&stored.value, &field, rest, edit)?,
            Edit::Reroll if declared.is_some_and(|names| names.find(&field).is_none()) => {
                return Err(unresolved(format!("{} has no field {} any more", quote(&old.key), quote(&field))));
            }
            Edit::Reroll => return self.fill(name, table?.1, old, Reroll::Field(&field)),
            Edit::Set(_) if stored.value.records().next().is_some() => {
                return Err(unresolved(format!("{} holds records, so name a field inside it", quote(&field))));
            }
            Edit::Set(value) => (stored.value, stored.is_locked) = (value.clone(), true),
            Edit::Lock(is_locked) => stored.is_locked = *is_locked,
        }
        if let Edit::Lock(_) = edit {
            Ok(record)
        } else {
            self.fill(name, table?.1, &record, Reroll::ReadersOf(&field))
        }
    }

    /// Makes an edit in the record, or in one of the list of records, that a field holds.
    fn edit_inside(&mut self, value: &ExprValue, field: &str, path: &str, edit: &Edit) -> Result<ExprValue, Error> {
        match value {
            ExprValue::Record(inner) => {
                let mut edited = StoredRecord::default();
                self.nested(|eval| eval.edit_record(&inner.key, inner, path, edit).map(|record| edited = record))?;
                Ok(ExprValue::Record(Arc::new(edited)))
            }
            ExprValue::List(items) if value.records().next().is_some() => {
                let (number, rest) = path.split_once('.').unwrap_or((path, ""));
                let not_a_number =
                    |_| unresolved(format!("{} is a list, so a number comes next, as in `{field}.1`", quote(field)));
                let number: i64 = number.parse().map_err(not_a_number)?;
                let at = usize::try_from(number.saturating_sub(1)).ok().filter(|&at| at < items.len());
                let (at, mut items) = (at.ok_or_else(|| no_item(number, items.len()))?, items.to_vec());
                items[at] = self.edit_inside(&items[at], field, rest, edit)?;
                Ok(ExprValue::List(items.into()))
            }
            _ => Err(unresolved(format!("{} holds no records, so it can be changed only as a whole", quote(field)))),
        }
    }
}
