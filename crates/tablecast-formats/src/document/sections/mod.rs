//! Reads what is under a Markdown heading that ends in `($template)`, `($record)` or `($names)`.

mod items;
mod template;

use std::ops::Range;

use tablecast::internal::model::{About, Derived, Kind, Released, Table};
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Source, Span};

use super::inline::Inline;
use super::outline::Outline;
use super::pipe_tables::SourceLine;
use crate::tags::Tag;

/// What is under a heading.
pub struct Section<'s> {
    pub source: &'s std::sync::Arc<Source>,
    /// The heading's own line.
    pub heading: Span,
    pub bytes: Range<usize>,
    pub lines: &'s [SourceLine<'s>],
    /// The byte ranges of the file's code and comments.
    pub hidden: &'s [Range<usize>],
    pub inline: &'s Inline,
}

impl Section<'_> {
    /// Reads it as the tag of the outline's last heading says.
    pub fn read(&self, tag: Tag, outline: &Outline) -> Table {
        let titles = || outline.headings.iter().rev().map(|(_, title)| title);
        let mut keys = titles().chain([&outline.stem]).map(|title| key_for(title)).filter(|key| !key.is_empty());
        let mut table = Table {
            key: keys.next().unwrap_or_else(|| "table".to_owned()),
            derived: Some(Derived { headings: keys.collect(), ..Derived::default() }),
            released: Released::Unread,
            span: self.heading,
            about: About { title: titles().next().filter(|title| !title.is_empty()).cloned(), ..About::default() },
            ..Table::default()
        };
        match tag {
            Tag::Record => table.kind = Kind::Record(self.record_fields(&mut table)),
            Tag::Names => table.kind = Kind::Names(self.names(&mut table)),
            Tag::Template | Tag::Rows(_) => self.fill_template(&mut table),
        }
        table
    }
}
