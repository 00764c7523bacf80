//! Asks what an editor would ask. In a file's text, `‸` marks the cursor.

mod complete;
mod half_typed;
mod help;
mod hover;
mod navigate;

use tablecast::{Library, Limits};

/// Loads files as a folder does, without their cursor marks.
fn library(files: &[(&str, &str)]) -> Library {
    let read = |(name, text): &(&str, &str)| {
        tablecast_formats::read_in_folder(name, text.replace('‸', "").as_bytes(), &Limits::default())
    };
    files.iter().map(read).fold(Library::builder(), |builder, document| builder.document(document)).build()
}

/// Returns the text without its mark, and the mark's offset.
fn cursor(marked: &str) -> (String, usize) {
    (marked.replace('‸', ""), marked.find('‸').expect("the text has a cursor"))
}
