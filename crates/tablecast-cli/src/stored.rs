//! How the records and values in a state are named and printed.

use std::io;

use tablecast::internal::json;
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
    pub fn find(roller: &Roller, name: &str) -> Option<Stored> {
        let record = roller.record(name).map(|record| Stored::Record(record.into()));
        record.or_else(|| Some(Stored::Value(name.to_owned(), roller.stored(name)?)))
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
