//! Reads the random tables that people already have, for [Tablecast](tablecast): Markdown, HTML,
//! CSV, workbooks, plain text, YAML, Foundry VTT, Datasworn, 5etools, Tracery and Inspiration Pad.
//!
//! The readers take bytes and touch no files, so they also work in a browser.

mod apostrophe;
mod data;
mod decode;
mod delimited;
mod document;
mod folder;
mod foreign_dice;
mod format;
mod grid;
mod inspiration_pad;
mod spans;
mod starter_pack;
mod tags;
mod text;
mod text_cost;
mod words;
mod workbook;
mod write;

use std::ops::Deref;

#[doc(hidden)]
pub use starter_pack::{built_in, built_in_markdown};
use tablecast::internal::model::{File, Standing};
use tablecast::internal::{self, Diagnose, Limit, Source, Span};
use tablecast::{Code, Document, Error, Limits, Severity};
pub use write::{Converted, Format, convert};

/// Reads every table in a file.
///
/// The format is detected from the content as well as from the name, which may have no extension.
/// Reading never fails: any problems with the file are in the document's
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

/// Like [`read`], but with the given limits in place of the default ones.
pub fn read_with_limits(name: &str, bytes: &[u8], limits: &Limits) -> Document {
    read_and_free(name, bytes, limits)
}

/// Like [`read_with_limits`], for the program. It drops the bytes once they are decoded, to lower the peak of memory.
#[doc(hidden)]
pub fn read_and_free(name: &str, bytes: impl Deref<Target = [u8]>, limits: &Limits) -> Document {
    let mut file = read_or_report(name, bytes, limits);
    // Whoever names a file means to roll what is in it.
    let has_error = file.problems.iter().any(|problem| problem.severity() == Severity::Error);
    if !has_error && file.tables.iter().all(|table| table.standing.is_loose()) {
        file.tables.iter_mut().for_each(|table| table.standing = Standing::ListedLoose);
    }
    internal::document(file)
}

/// Like [`read_with_limits`], for a file that was found in a folder and so may be anything. If it holds no table, as a
/// licence, prose, a program or its settings do not, the document has no diagnostics, and no tables but
/// [loose](tablecast::TableInfo::is_loose) ones.
///
/// ```
/// use tablecast::Limits;
/// use tablecast_formats::read_in_folder;
///
/// let settings = read_in_folder("notes/app.json", br#"{"theme": "dark"}"#, &Limits::default());
/// assert!(settings.is_empty() && settings.diagnostics().is_empty());
/// assert_eq!(read_in_folder("notes/names.txt", b"Ada\nBram\n", &Limits::default()).len(), 1);
/// ```
pub fn read_in_folder(name: &str, bytes: &[u8], limits: &Limits) -> Document {
    internal::document(folder::keep_real_tables(read_or_report(name, bytes, limits), bytes))
}

/// Returns the path of each file that a document includes with `Use:`, as its folders and its name in lower case.
#[doc(hidden)]
pub fn used_paths(document: &Document) -> Vec<Vec<String>> {
    inspiration_pad::used_paths(internal::file_of(document))
}

/// Reads a file that is loaded only because another one uses it. It is no table by itself.
#[doc(hidden)]
pub fn read_used(name: &str, bytes: &[u8], limits: &Limits) -> Document {
    internal::document(File { tables: Vec::new(), ..read_or_report(name, bytes, limits) })
}

fn read_or_report(name: &str, bytes: impl Deref<Target = [u8]>, limits: &Limits) -> File {
    read_file(name, bytes, limits).unwrap_or_else(|error| {
        let source = Source::new(name, "");
        File { problems: vec![error.at(&source, Span::default())], ..File::new(source) }
    })
}

fn read_file(name: &str, bytes: impl Deref<Target = [u8]>, limits: &Limits) -> Result<File, Error> {
    use format::Format::*;
    // Places in a file are 32-bit offsets, and decoding may triple its size.
    if bytes.len() > limits.file_size.min(1 << 30) {
        return Err(Limit::FileSize.exceeded(limits));
    }
    if workbook::is_archive(&bytes) {
        return workbook::read(name, &bytes, limits);
    }
    let decode::Decoded { text, guess } = decode::decode(&bytes).ok_or_else(|| decode::not_text(&bytes))?;
    let text = decode::without_fence(text);
    let format = format::Format::of_text(name, &text);
    let text = if format == Json { text.into_owned() } else { decode::with_plain_line_ends(text) };
    drop(bytes);
    let source = Source::new(name, text);
    let mut file = match format {
        Json => data::read_json(source, limits),
        Yaml => data::read_yaml(source, limits),
        Markdown => document::markdown::read(&source, limits),
        Html => document::html::read(&source, limits),
        Delimited => delimited::read(&source, limits),
        Text => text::read(&source, limits),
        InspirationPad => inspiration_pad::read(&source),
        Workbook => return Err(Error::error(Code::Syntax, "this is named as a workbook, but is none")),
    };
    if let Some(guess) = guess {
        decode::warn_of_guess(&mut file, guess);
    }
    Ok(file)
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
