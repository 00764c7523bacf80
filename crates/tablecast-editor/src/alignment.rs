//! Carries offsets between a file's text as an editor has it and as the engine read it.
//!
//! The readers drop a byte order mark and a code fence around the whole file, and make all line ends alike. None of
//! that changes what is in a line, so an offset keeps its line and its distance from that line's start.

use std::ops::Range;

use tablecast::Library;
use tablecast::internal::Scope;

pub struct Alignment {
    read: Lines,
    edited: Lines,
}

/// The bytes of each line, without its end. There is at least one.
struct Lines(Vec<Range<usize>>);

impl Alignment {
    pub fn new(read: &str, edited: &str) -> Alignment {
        let is_fenced = |text: &str| text.trim_start_matches('\u{feff}').trim_start().starts_with("```");
        let fence = edited.find("```").filter(|_| is_fenced(edited) && !is_fenced(read));
        Alignment { read: Lines::new(read, 0), edited: Lines::new(edited, fence.unwrap_or(0)) }
    }

    fn to_read(&self, offset: usize) -> usize {
        self.edited.carry(offset, &self.read)
    }

    pub fn to_edited(&self, range: Range<usize>) -> Range<usize> {
        self.read.carry(range.start, &self.edited)..self.read.carry(range.end, &self.edited)
    }
}

/// Carries an offset from the editor's text to the library's. Returns `None` if the file has no tables.
pub fn offset_as_read(library: &Library, file: &str, text: &str, offset: usize) -> Option<usize> {
    Some(Alignment::new(&Scope::source(library, file)?.text, text).to_read(offset))
}

impl Lines {
    fn new(text: &str, from: usize) -> Lines {
        // Longer ends come before those that they start with.
        const ENDS: [&str; 7] = ["\r\r\n", "\r\n", "\r", "\n", "\u{85}", "\u{2028}", "\u{2029}"];
        let mut start = text.len() - text[from..].trim_start_matches('\u{feff}').len();
        let mut lines = Vec::new();
        while let Some(length) = text[start..].find(['\r', '\n', '\u{85}', '\u{2028}', '\u{2029}']) {
            lines.push(start..start + length);
            start += length;
            start += ENDS.iter().find(|end| text[start..].starts_with(**end)).map_or(1, |end| end.len());
        }
        lines.push(start..text.len());
        Lines(lines)
    }

    fn carry(&self, offset: usize, to: &Lines) -> usize {
        let line = self.0.partition_point(|line| line.start <= offset).saturating_sub(1);
        let other = &to.0[line.min(to.0.len() - 1)];
        (other.start + offset.saturating_sub(self.0[line].start)).min(other.end)
    }
}
