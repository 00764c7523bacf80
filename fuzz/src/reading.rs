//! Reading and converting files.

use tablecast::Document;
use tablecast::internal::{self, model};
use tablecast_formats::{Format, convert, read, read_with_limits};

use crate::{assert_renders, limits, ok_or_render};

/// Reads a file and converts it to JSON, which must read back as itself.
pub fn check_read(name: &str, bytes: &[u8]) -> Document {
    let document = read_with_limits(name, bytes, &limits());
    problems(&internal::file(document.clone())).for_each(assert_renders);
    if let Some(json) = check_convert(&document, Format::Json) {
        let again = convert([read("converted.json", json.as_bytes())], Format::Json).expect(&json);
        assert_eq!(again.text(), json);
    }
    document
}

pub fn check_convert(document: &Document, format: Format) -> Option<String> {
    let converted = ok_or_render(convert([document.clone()], format))?;
    converted.warnings().iter().for_each(assert_renders);
    Some(converted.text().to_owned())
}

fn problems(file: &model::File) -> impl Iterator<Item = &tablecast::Diagnostic> {
    let of_subtables = file.tables.iter().flat_map(|table| &table.subtables).flat_map(|subtable| &subtable.problems);
    file.problems.iter().chain(file.tables.iter().flat_map(|table| &table.problems)).chain(of_subtables)
}
