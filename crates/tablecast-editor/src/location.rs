//! A place in one of a library's files.

use std::ops::Range;

use tablecast::internal::Place;

use crate::alignment::Alignment;

/// A range of text in a file. [`ranges_in`] says where that is in an editor.
#[derive(Clone, Debug)]
pub struct Location(pub(crate) Place);

impl Location {
    /// Returns the name under which the library has the file.
    pub fn file(&self) -> &str {
        &self.0.source.name
    }

    /// Returns the file's text as it was read. It stands in for the editor's while the file is not open.
    pub fn file_text(&self) -> &str {
        &self.0.source.text
    }
}

/// Returns the bytes that each of one file's locations covers in `text`, which is that file as an editor has it.
pub fn ranges_in<'a>(text: &str, locations: impl IntoIterator<Item = &'a Location>) -> Vec<Range<usize>> {
    let mut alignment = None;
    let range = |location: &Location| {
        let alignment = alignment.get_or_insert_with(|| Alignment::new(location.file_text(), text));
        let Range { start, end } = alignment.to_edited(location.0.span.range());
        text.floor_char_boundary(start)..text.floor_char_boundary(end.max(start))
    };
    locations.into_iter().map(range).collect()
}
