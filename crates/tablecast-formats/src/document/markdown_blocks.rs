//! Finds the headings of a Markdown document, and the parts that hold no tables.

use std::borrow::Cow;
use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};

use super::inline::Inline;
use super::markdown_titles::{after_hashes, unparsed_heading_level};
use super::obsidian;
use super::outline::MAX_TEXT_LENGTH;
use super::pipe_tables::{self, SourceLine};
use crate::spans::is_inside;

/// What the Markdown parser reports about a document's blocks. Each list is in document order.
#[derive(Default)]
pub struct Blocks {
    /// The byte ranges of code, comments and front matter, which hold no tables.
    pub hidden: Vec<Range<usize>>,
    /// The start of each heading, and its level.
    headings: Vec<(usize, usize)>,
    pub front_matter_end: usize,
    pub inline: Inline,
}

pub fn parse_blocks(text: &str) -> Blocks {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let front =
        text.strip_prefix("---\n").and_then(|rest| rest.find("\n---")).map(|length| length + "---\n\n---".len());
    let front = front.filter(|&end| !text[..end].lines().any(pipe_tables::is_rule)).unwrap_or(0);
    let body = without_long_tables(&text[front..]);
    let parser = Parser::new_ext(&body, options).into_offset_iter();
    let mut blocks = Blocks { front_matter_end: front, ..Blocks::default() };
    blocks.hidden.push(0..front);
    blocks.inline.links.extend(parser.reference_definitions().iter().map(|(label, _)| label.to_lowercase()));
    for (event, range) in parser {
        let range = range.start + front..range.end + front;
        match event {
            // Obsidian's admonitions are fenced, but shown as Markdown.
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) if !kind.starts_with("ad-") => {
                blocks.hidden.push(range)
            }
            Event::Start(Tag::HtmlBlock) if text[range.clone()].trim_start().starts_with("<!--") => {
                blocks.hidden.push(range)
            }
            Event::Start(Tag::Heading { level, .. }) => blocks.headings.push((range.start, level as usize)),
            _ => {}
        }
    }
    obsidian::hide_comment_blocks(text, &mut blocks.hidden);
    blocks
}

/// Turns most rows of a very long table into spaces at the end of an earlier row, because the parser's tree of them
/// would take more memory than anything else in reading. They start and end no block, and all offsets stay the same.
fn without_long_tables(text: &str) -> Cow<'_, str> {
    const ROWS_KEPT: usize = 1000;
    // A `>` may end a block of HTML, and a rule makes a header of the line above it.
    let is_row = |line: &str| line.starts_with('|') && !line.contains('>') && !pipe_tables::is_rule(line);
    let (mut shorter, mut start, mut rows_above, mut above) = (String::new(), 0, 0, "");
    let mut lines = text.split('\n').peekable();
    while let Some(line) = lines.next() {
        if rows_above >= ROWS_KEPT && lines.peek().is_some_and(|below| [above, line, below].into_iter().all(is_row)) {
            shorter.push_str(&text[shorter.len()..start - 1]);
            shorter.extend(std::iter::repeat_n(' ', 1 + line.len()));
        }
        rows_above = if line.starts_with('|') { rows_above + 1 } else { 0 };
        (start, above) = (start + line.len() + 1, line);
    }
    if shorter.is_empty() {
        return Cow::Borrowed(text);
    }
    shorter.push_str(&text[shorter.len()..]);
    Cow::Owned(shorter)
}

impl Blocks {
    /// If a line is a heading, returns its level.
    pub fn heading_level(&self, line: &SourceLine) -> Option<usize> {
        let heading = self.headings.get(self.headings.partition_point(|&(start, _)| start < line.start));
        let level = heading.filter(|&&(start, _)| start < line.start + line.text.len()).map(|&(_, level)| level);
        level.or_else(|| unparsed_heading_level(line.text)).filter(|_| !is_inside(&self.hidden, line.start))
    }

    /// Returns the words of a line that is a heading.
    pub fn heading_text(&self, line: &SourceLine) -> String {
        let text = after_hashes(line.text);
        let text = text.trim_end_matches('#').strip_suffix(' ').unwrap_or(text);
        self.title_text(text.strip_suffix('}').and_then(|text| text.rsplit_once(" {#")).map_or(text, |(text, _)| text))
    }

    pub fn title_text(&self, markdown: &str) -> String {
        self.inline.notation(&markdown[..markdown.floor_char_boundary(2 * MAX_TEXT_LENGTH)])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_around_a_long_table_keep_their_places() {
        let rows = "| 1 | é |\n".repeat(1500);
        let text = format!("# A\n| d | B |\n|-|-|\n{rows}# C\n<!--\n{rows}| --> |\n{rows}# D\n```\n{rows}```\n# E");
        assert!(without_long_tables(&text).lines().count() < 4000);
        let (blocks, at) = (parse_blocks(&text), |part: &str| text.find(part).unwrap());
        assert_eq!(blocks.headings, ["# A", "# C", "# D", "# E"].map(|heading| (at(heading), 1)));
        assert_eq!(blocks.hidden, [0..0, at("<!--")..at("--> |\n") + 6, at("```")..at("\n# E")]);
    }
}
