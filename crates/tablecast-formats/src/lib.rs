//! Reads the random tables that people already have, for [Tablecast](tablecast): Markdown, HTML,
//! CSV, workbooks, plain text, YAML, Foundry VTT, Datasworn and Tracery.
//!
//! The readers take bytes and touch no files, so they also work in a browser.

mod data;
mod format;

mod write;

use tablecast::internal::{self, Source};
use tablecast::{Document, Limits};
pub use write::{Converted, Format, convert};

/// Reads every table in a file.
///
/// The format is told from the content as well as the name, which may have no extension. Reading
/// never fails: what is wrong with the file is in the document's
/// [`diagnostics`](Document::diagnostics).
///
/// ```
/// let notes = "## Weather\n\n| d6 | Sky |\n|---|---|\n| 1-4 | rain |\n| 5-6 | sun |\n";
/// let document = tablecast_formats::read("notes.md", notes.as_bytes());
/// assert!(document.diagnostics().is_empty());
/// ```
pub fn read(name: &str, bytes: &[u8]) -> Document {
    read_with_limits(name, bytes, &Limits::default())
}

/// [`read`], with other limits than the default ones.
pub fn read_with_limits(name: &str, bytes: &[u8], limits: &Limits) -> Document {
    internal::document(internal::native::read_json(Source::new(name, String::from_utf8_lossy(bytes)), limits))
}

/// Whether a file's extension, in any letter case, marks it as one to read when a folder is loaded.
///
/// ```
/// assert!(tablecast_formats::is_table_file("notes/Swamp.MD"));
/// assert!(!tablecast_formats::is_table_file("notes/map.png"));
/// ```
pub fn is_table_file(name: &str) -> bool {
    format::Format::from_name(name).is_some()
}
