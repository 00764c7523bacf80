//! Turns byte offsets into the protocol's lines and UTF-16 columns, and back.

use std::ops::Range;

use lsp_types::Position;

pub struct Positions<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
}

impl<'a> Positions<'a> {
    pub fn new(text: &'a str) -> Positions<'a> {
        let ends = text.match_indices(['\r', '\n']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Positions { text, line_starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect() }
    }

    /// A position beyond the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        let is_past = |c: char| {
            units += c.len_utf16();
            units > position.character as usize || matches!(c, '\r' | '\n')
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |length| start + length)
    }

    pub fn range(&self, bytes: Range<usize>) -> lsp_types::Range {
        lsp_types::Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        Position::new(line as u32, self.text[self.line_starts[line]..offset].encode_utf16().count() as u32)
    }
}

#[test]
fn columns_count_utf16_units_and_lines_end_in_any_style() {
    let text = "é🐉a\r\nb\rc\nd";
    let positions = Positions::new(text);
    for (letter, line, column) in [('a', 0, 3), ('b', 1, 0), ('c', 2, 0), ('d', 3, 0)] {
        let (offset, position) = (text.find(letter).unwrap(), Position::new(line, column));
        assert_eq!((positions.position(offset), positions.offset(position)), (position, offset));
    }
    let odd = [(0, 2), (0, 99), (99, 0)].map(|(line, column)| positions.offset(Position::new(line, column)));
    assert_eq!(odd, [2, 7, text.len()], "inside a character, after the line, after the text");
}
