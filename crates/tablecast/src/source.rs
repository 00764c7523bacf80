//! The text of a loaded file, spans in it, and the conversion of byte offsets to lines and columns.

use std::fmt;
use std::sync::{Arc, OnceLock};

/// The index stores a running count of characters every this many bytes, so that finding a column is cheap even in a
/// file that is one long line.
const STRIDE: usize = 1024;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Span {
        let saturate = |offset| u32::try_from(offset).unwrap_or(u32::MAX);
        Span { start: saturate(start), end: saturate(end.max(start)) }
    }

    /// Returns the span from the start of this one to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.start) }
    }

    pub fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<std::ops::Range<usize>> for Span {
    fn from(range: std::ops::Range<usize>) -> Span {
        Span::new(range.start, range.end)
    }
}

/// A file's name and decoded text.
pub struct Source {
    pub name: String,
    pub text: String,
    index: OnceLock<LineIndex>,
}

/// Turns byte offsets into lines and columns. It is built on first use, because most files cause no message.
struct LineIndex {
    line_starts: Vec<u32>,
    /// The number of characters before each multiple of [`STRIDE`] bytes.
    chars_before_stride: Vec<u32>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Arc<Source> {
        Arc::new(Source { name: name.into(), text: text.into(), index: OnceLock::new() })
    }

    /// The file's name without its folders and extension.
    pub fn stem(&self) -> &str {
        let file = self.name.rsplit(['/', '\\']).next().unwrap_or_default();
        match file.rsplit_once('.') {
            Some((stem, _)) if !stem.is_empty() => stem,
            _ => file,
        }
    }

    /// Returns the text of a span. An offset past the end, or inside a character, is moved back to a character boundary.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.floor(span.start as usize)..self.floor(span.end.max(span.start) as usize)]
    }

    /// Returns the span of the first occurrence of `part` inside `span`, or all of `span` if there is none.
    pub fn narrow(&self, span: Span, part: &str) -> Span {
        let start = self.floor(span.start as usize);
        let find = |part: &str| self.slice(span).find(part).map(|at| Span::new(start + at, start + at + part.len()));
        // JSON, CSV, YAML and Markdown each escape a character that expressions and directives often have.
        let escapes = [('"', "\\\""), ('"', "\"\""), ('\'', "''"), ('|', "\\|")].into_iter();
        let mut escaped = escapes.filter(|(plain, _)| part.contains(*plain)).map(|(plain, it)| part.replace(plain, it));
        find(part).or_else(|| escaped.find_map(|part| find(&part))).filter(|_| !part.is_empty()).unwrap_or(span)
    }

    /// Returns the line of a byte offset, counted from 1.
    pub fn line(&self, offset: u32) -> usize {
        self.index().line_starts.partition_point(|&start| start <= offset)
    }

    /// Returns the column of a byte offset, counted in characters from 1.
    pub fn column(&self, offset: u32) -> usize {
        let line_start = self.line_span(offset).start as usize;
        self.chars_before(self.floor(offset as usize)) - self.chars_before(line_start) + 1
    }

    /// Returns the span of the line that contains a byte offset, without its line ending.
    pub fn line_span(&self, offset: u32) -> Span {
        let starts = &self.index().line_starts;
        let line = self.line(offset);
        let start = starts[line - 1] as usize;
        let end = starts.get(line).map_or(self.text.len(), |&next| next as usize);
        Span::new(start, start + self.text[start..end].trim_end_matches(['\r', '\n']).len())
    }

    /// Moves a byte offset back to the nearest character boundary inside the text.
    pub(crate) fn floor(&self, offset: usize) -> usize {
        self.text.floor_char_boundary(offset)
    }

    fn chars_before(&self, offset: usize) -> usize {
        let stride = offset / STRIDE;
        let rest = count_chars(&self.text.as_bytes()[stride * STRIDE..offset]);
        self.index().chars_before_stride[stride] as usize + rest
    }

    fn index(&self) -> &LineIndex {
        self.index.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |at: usize| match bytes[at] {
                b'\r' => bytes.get(at + 1) != Some(&b'\n'),
                byte => byte == b'\n',
            };
            let mut line_starts = vec![0];
            line_starts.extend((0..bytes.len()).filter(|&at| ends_line(at)).map(|at| at as u32 + 1));
            let mut chars_before_stride = vec![0];
            let mut chars = 0;
            for chunk in bytes.chunks(STRIDE) {
                chars += count_chars(chunk) as u32;
                chars_before_stride.push(chars);
            }
            LineIndex { line_starts, chars_before_stride }
        })
    }
}

/// Counts the bytes that start a UTF-8 character, so the slice may begin or end in the middle of one.
fn count_chars(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0xC0 != 0x80).count()
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({:?})", self.name)
    }
}

/// A span and the file that it is in.
#[derive(Clone, Debug)]
pub struct Place {
    pub source: Arc<Source>,
    pub span: Span,
}

impl Place {
    pub fn new(source: &Arc<Source>, span: Span) -> Place {
        Place { source: Arc::clone(source), span }
    }

    pub fn narrow(&self, part: &str) -> Place {
        Place::new(&self.source, self.source.narrow(self.span, part))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.source.name, self.source.line(self.span.start))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_any_style_and_columns_count_characters() {
        let source = Source::new("t", format!("a\r\nb\rc\n{}x", "é".repeat(3000)));
        let place = |part| source.narrow(Span::new(0, 9999), part).start;
        assert_eq!(["a", "b", "c", "x"].map(|part| source.line(place(part))), [1, 2, 3, 4]);
        assert_eq!(source.column(place("x")), 3001);
        assert_eq!(source.slice(source.line_span(0)), "a");
    }
}
