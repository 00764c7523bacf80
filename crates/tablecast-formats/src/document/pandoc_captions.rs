//! Pandoc's table captions: a paragraph that starts with `Table:` or `:`, just above or below its table.

use super::outline::MAX_TEXT_LENGTH;
use super::pipe_tables::SourceLine;

struct Caption {
    text: String,
    /// The offsets of the nearest lines above and below it that are not blank.
    above: Option<usize>,
    below: Option<usize>,
    is_above_table: bool,
    is_taken: bool,
}

/// The captions of a document, in order.
#[derive(Default)]
pub struct Captions(Vec<Caption>);

impl Captions {
    pub fn find(text: &str, lines: &[SourceLine]) -> Captions {
        let mut paragraphs =
            lines.split(|line| line.text.is_empty()).filter(|paragraph| !paragraph.is_empty()).peekable();
        let (mut captions, mut above) = (Vec::new(), None);
        while let Some(paragraph) = paragraphs.next() {
            let start = ["Table: ", "table: ", ": "].iter().find_map(|mark| paragraph[0].text.strip_prefix(mark));
            if let Some(start) = start {
                let length = 1 + paragraph[1..].iter().take_while(|line| !line.text.contains('|')).count();
                let whole = paragraph[1..length].iter().fold(start.to_owned(), |text, line| text + " " + line.text);
                let whole = whole.split_once(" {#").map_or(&*whole, |(text, _)| text);
                let below = paragraph.get(length).or(paragraphs.peek().map(|next| &next[0]));
                captions.push(Caption {
                    text: whole[..whole.floor_char_boundary(MAX_TEXT_LENGTH)].trim().to_owned(),
                    above,
                    below: below.map(|line| line.start),
                    is_above_table: below.is_some_and(|line| starts_table(text, line)),
                    is_taken: false,
                });
            }
            above = paragraph.last().map(|line| line.start);
        }
        Captions(captions)
    }

    /// Returns the caption of the table with these lines. One between two tables goes with the table below it, unless
    /// the document's last caption shows that the author puts them under their tables.
    pub fn take(&mut self, table: &[SourceLine]) -> Option<&str> {
        let (first, last) = (Some(table.first()?.start), table.iter().rfind(|line| !line.text.is_empty())?.start);
        let are_under_tables = !self.0.last()?.is_above_table;
        let next = self.0.partition_point(|caption| caption.above < first);
        let over = next.checked_sub(1).filter(|&at| self.0[at].below == first && !self.0[at].is_taken);
        let is_under = |it: &Caption| it.above == Some(last) && (are_under_tables || !it.is_above_table);
        let at = over.or(self.0.get(next).is_some_and(is_under).then_some(next))?;
        self.0[at].is_taken = true;
        Some(&self.0[at].text)
    }
}

/// Whether a line has a bar, or is the header of an aligned table, which has dashes under it.
fn starts_table(text: &str, line: &SourceLine) -> bool {
    line.text.contains('|') || text[line.start..].lines().nth(1).is_some_and(|next| next.contains("-- -"))
}
