//! Reading and converting files.

use tablecast::Document;
use tablecast::internal::{self, model};
use tablecast_formats::{Format, convert, read, read_with_limits};

use crate::{limits, or_rendered, renders};

/// Reads a file and converts it to JSON, which must read back as itself.
pub fn reads(name: &str, bytes: &[u8]) -> Document {
    let document = read_with_limits(name, bytes, &limits());
    problems(&internal::file(document.clone())).for_each(renders);
    if let Some(json) = converts(&document, Format::Json) {
        let again = convert([read("converted.json", json.as_bytes())], Format::Json).expect(&json);
        assert_eq!(again.text(), json);
    }
    document
}

pub fn converts(document: &Document, format: Format) -> Option<String> {
    let converted = or_rendered(convert([document.clone()], format))?;
    converted.warnings().iter().for_each(renders);
    Some(converted.text().to_owned())
}

fn problems(file: &model::File) -> impl Iterator<Item = &tablecast::Diagnostic> {
    let of_subtables = file.tables.iter().flat_map(|table| &table.subtables).flat_map(|subtable| &subtable.problems);
    file.problems.iter().chain(file.tables.iter().flat_map(|table| &table.problems)).chain(of_subtables)
}
