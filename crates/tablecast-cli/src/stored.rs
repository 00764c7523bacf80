//! How the records and values in a state are named and printed.

use std::io;

use tablecast::internal::json;
use tablecast::internal::spelling::loosely_equal;
use tablecast::{Record, Roller, Value};

use crate::output::{BOLD, DIM, Output};

/// Splits `oakwick.shops.2` into the record's name and the path inside it, which may be empty.
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_once('.').unwrap_or((path, ""))
}

/// Writes a record's name and fields, without a last line end.
pub fn write_record(out: &mut Output, record: &Record) -> io::Result<()> {
    out.styled(BOLD, record.name())?;
    out.text(&format!("\n{record}").replace('\n', "\n  "))?;
    let locked = record.locked();
    if locked.is_empty() { Ok(()) } else { out.styled(DIM, &format!("\n  (locked: {})", locked.join(", "))) }
}

/// What a state holds under one name.
pub enum Stored {
    Record(Box<Record>),
    Value(String, Value),
}

impl Stored {
    /// Finds what has a name, or is at the end of a path such as `oakwick.shops.2.keeper`.
    pub fn find(roller: &Roller, path: &str) -> Option<Stored> {
        if let Some(record) = roller.record(path) {
            return Some(Stored::Record(record.into()));
        }
        let inner = || {
            let (name, rest) = split_path(path);
            let whole =
                roller.record(name).map(|it| Value::Map(it.fields().to_vec())).or_else(|| roller.stored(name))?;
            rest.split(['.', '[', ']']).filter(|part| !part.is_empty()).try_fold(whole, part_of)
        };
        // A result prints six decimals at most.
        let rounded = |value| match value {
            Value::Number(number) if number.fract() != 0.0 => Value::Number((number * 1e6).round() / 1e6),
            other => other,
        };
        Some(Stored::Value(path.to_owned(), rounded(roller.stored(path).or_else(inner)?)))
    }

    pub fn to_json(&self) -> String {
        match self {
            Stored::Record(record) => record.to_json(),
            Stored::Value(name, value) => {
                let [name, text] = [name, &value.to_string()].map(json::to_string);
                format!(r#"{{"name":{name},"value":{},"text":{text}}}"#, value.to_json())
            }
        }
    }

    pub fn print(&self, out: &mut Output, as_json: bool) -> io::Result<()> {
        match self {
            _ if as_json => out.raw(&self.to_json()),
            Stored::Record(record) => write_record(out, record),
            Stored::Value(name, value) => out.text(&format!("{name} = {value}")),
        }?;
        out.raw("\n")
    }
}

fn part_of(whole: Value, name: &str) -> Option<Value> {
    match whole {
        Value::List(items) => items.into_iter().nth(name.parse::<usize>().ok()?.checked_sub(1)?),
        Value::Map(entries) => entries.into_iter().find(|(key, _)| loosely_equal(key, name)).map(|(_, value)| value),
        _ => None,
    }
}
