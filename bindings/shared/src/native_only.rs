//! What `tablecast/runtime` has in place of the parts that it leaves out.

use tablecast::internal::{self, Source, native};
use tablecast::{Code, Document, Error, Limits};

use crate::Failure;

/// Reads the native format, as JSON.
pub fn read_with_limits(name: &str, bytes: &[u8], limits: &Limits) -> Document {
    let is_named_json = name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case("json"));
    let text = str::from_utf8(bytes).map(|text| text.trim_start_matches('\u{feff}'));
    match text {
        Ok(text) if is_named_json || text.trim_start().starts_with(['{', '[']) => {
            internal::document(native::read_json(Source::new(name, text), limits))
        }
        _ => {
            let error = Error::new(Code::Syntax, "tablecast/runtime reads only the native format, as JSON in UTF-8");
            Document::from_error(name, error.with_help("convert the file with `tablecast convert --to json`"))
        }
    }
}

pub fn left_out(what: &str) -> Failure {
    Failure::Argument(format!("tablecast/runtime leaves out {what}: import `tablecast` for that"))
}
