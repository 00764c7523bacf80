//! Records as an editor shows them, and changes to the names in a state.

use serde_json::{Value as Json, json};

use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::roller::{Roller, check_name, move_state};
use crate::value::{ExprValue, StoredField, StoredRecord};

/// Returns a record's fields, each with its `name`, `caption`, `text`, `path` and `isLocked`. A field that holds only
/// records also has `records`: a list with the fields of each.
pub fn record_fields(roller: &Roller, name: &str) -> Option<Json> {
    Some(fields_under("", roller.record(name)?.stored()))
}

fn fields_under(prefix: &str, record: &StoredRecord) -> Json {
    let describe = |field: &StoredField| {
        let (path, mut text) = (format!("{prefix}{}", field.name), String::new());
        field.value.write_as_field(0, &mut text);
        let mut described = json!({
            "name": &*field.name, "caption": &*field.caption, "text": text, "path": path, "isLocked": field.is_locked
        });
        let records = field.value.records_under(&path);
        if !records.is_empty() && !matches!(&field.value, ExprValue::List(items) if items.len() > records.len()) {
            described["records"] = records.iter().map(|(path, it)| fields_under(&format!("{path}."), it)).collect();
        }
        described
    };
    record.fields.iter().map(describe).collect()
}

/// Gives a record another name. The lists that it has its own place in keep that place.
pub fn rename_record(roller: &mut Roller, old: &str, new: &str) -> Result<(), Error> {
    check_name(new)?;
    let memory = &mut roller.memory;
    if old != new && (memory.records.contains_key(new) || memory.kept.contains_key(new)) {
        return Err(Error::error(Code::DuplicateKey, format!("the name {} is in use", quote(new))));
    }
    let missing = || Error::error(Code::Unresolved, format!("no record is named {}", quote(old)));
    let record = memory.records.remove(old).ok_or_else(missing)?;
    memory.records.insert(new.to_owned(), record);
    memory.rename_this(old, new);
    Ok(())
}

/// Forgets a stored value or a record. Unlike [`Roller::reset`], it leaves alone a table of the same name.
pub fn forget(roller: &mut Roller, name: &str) {
    roller.memory.kept.remove(name);
    roller.memory.records.remove(name);
    roller.memory.retain_lists(|_, this| this != Some(name));
}

/// Moves a table's state to its new key, for a table that cannot name its old one, because its file was renamed.
pub fn rename_table(roller: &mut Roller, old: &str, new: &str) {
    let taken = roller.memory.list_names().filter_map(|list| list.table.clone()).collect();
    move_state(&mut roller.memory, [(old.into(), new.into())].into(), taken);
}
