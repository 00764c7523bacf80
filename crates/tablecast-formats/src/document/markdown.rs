//! Reads Markdown: pipe tables, HTML tables, and lists whose title names dice.

use std::ops::Range;
use std::sync::Arc;

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag};
use tablecast::Limits;
use tablecast::internal::model::File;
use tablecast::internal::{Source, Span};

use super::dice_list::List;
use super::inline::Inline;
use super::markdown_lists::{after_bullet, find_heading_items, find_items, is_picture};
use super::markdown_titles::{after_hashes, bold_title, unparsed_heading_level};
use super::outline::{MAX_TEXT_LENGTH, Outline};
use super::pipe_tables::{self, SourceLine};
use super::{html, obsidian};
use crate::decode;
use crate::grid::{Cell, Collector, Context};
use crate::spans::is_inside;
use crate::words::has_prefix;

/// What the Markdown parser reports about a document's blocks. Each list is in document order.
#[derive(Default)]
struct Blocks {
    /// The byte ranges of code, comments and front matter, which hold no tables.
    hidden: Vec<Range<usize>>,
    /// The start of each heading, and its level.
    headings: Vec<(usize, usize)>,
    inline: Inline,
}

fn parse_blocks(text: &str) -> Blocks {
    let options = Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES;
    let front =
        text.strip_prefix("---\n").and_then(|rest| rest.find("\n---")).map(|length| length + "---\n\n---".len());
    let front = front.filter(|&end| !text[..end].lines().any(pipe_tables::is_rule)).unwrap_or(0);
    let parser = Parser::new_ext(&text[front..], options).into_offset_iter();
    let mut blocks = Blocks::default();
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
    blocks
}

struct Reader<'t> {
    text: &'t str,
    blocks: Blocks,
    /// The offset of the last `</table>`.
    last_table_end: usize,
    /// The lines before this offset have already been tried as a list.
    last_list_end: usize,
    outline: Outline,
    out: Collector,
}

pub fn read(source: &Arc<Source>, limits: &Limits) -> File {
    let text = source.text.as_str();
    let mut out = Collector::new(source, limits);
    if !out.spend(text.bytes().filter(|byte| b"\n|".contains(byte)).count().saturating_mul(Collector::CELL_SIZE)) {
        return out.finish();
    }
    let last_table_end = text.rfind("</table").max(text.rfind("</TABLE")).unwrap_or(0);
    let mut reader = Reader {
        text,
        blocks: parse_blocks(text),
        last_table_end,
        last_list_end: 0,
        outline: Outline::new(source),
        out,
    };
    source.stem().clone_into(&mut reader.blocks.inline.note);
    let lines: Vec<SourceLine> = decode::lines(text).map(SourceLine::new).filter(|line| !line.is_layout()).collect();
    let mut at = 0;
    while at < lines.len() {
        let starts_paragraph = at == 0 || lines[at - 1].text.is_empty();
        at += reader.read_block(&lines[at..], starts_paragraph).max(1);
    }
    // Building the rows needs the most memory, so free the lines first.
    drop(lines);
    reader.out.finish()
}

impl Reader<'_> {
    /// Reads the block that starts at the first of these lines, and returns how many lines it has.
    fn read_block(&mut self, lines: &[SourceLine], starts_paragraph: bool) -> usize {
        let line = lines[0];
        let until = |end: usize| lines.partition_point(|line| line.start < end);
        if line.text.is_empty() || is_inside(&self.blocks.hidden, line.start) {
            return 1;
        }
        if let Some(length) = pipe_tables::table_length(lines) {
            let context = Context { id: self.block_id(&lines[length..]), ..self.outline.take_context(None) };
            self.out.add_grid(pipe_tables::rows(&lines[..length], &self.blocks.inline), &context);
            return length;
        }
        if let Some(start) = find_html_table(&self.text[line.start..], line.text.len()) {
            let part = line.start + if line.text.starts_with('<') { 0 } else { start }..line.start + line.text.len();
            // A table that is never closed ends with its paragraph, and does not swallow the notes after it.
            let end = match line.start < self.last_table_end {
                true => self.text.len(),
                false => lines.iter().find(|line| line.text.is_empty()).map_or(self.text.len(), |blank| blank.start),
            };
            let inline = Some(&self.blocks.inline);
            return until(html::read_part(&self.text[..end], part, inline, &mut self.outline, &mut self.out));
        }
        if let Some(length) = self.read_list(lines) {
            return length;
        }
        let is_above_table = || lines[1..].iter().take(2).any(|next| next.text.starts_with('|'));
        if let Some(caption) = line.text.strip_prefix("Table: ").filter(|_| is_above_table()) {
            self.outline.bold_line(&self.blocks.inline.notation(caption));
            return 1;
        }
        self.read_prose(
            &line,
            starts_paragraph,
            lines.get(1).is_none_or(|next| !next.text.starts_with(char::is_lowercase)),
        );
        1
    }

    /// Records a line in the outline, as a heading, a bold title or a paragraph.
    fn read_prose(&mut self, line: &SourceLine, starts_paragraph: bool, ends_sentence: bool) {
        let headings = &self.blocks.headings;
        let heading = headings.get(headings.partition_point(|&(start, _)| start < line.start));
        let level = heading.filter(|&&(start, _)| start < line.start + line.text.len()).map(|&(_, level)| level);
        let plain = |text: &str| self.blocks.inline.notation(&text[..text.floor_char_boundary(2 * MAX_TEXT_LENGTH)]);
        if let Some(level) = level.or_else(|| unparsed_heading_level(line.text)) {
            let text = after_hashes(line.text);
            let text = text.trim_end_matches('#').strip_suffix(' ').unwrap_or(text);
            let without_id =
                text.strip_suffix('}').and_then(|text| text.rsplit_once(" {#")).map_or(text, |(text, _)| text);
            self.outline.heading(level, &plain(without_id));
        } else if let Some(title) = bold_title(line.text).filter(|_| starts_paragraph || ends_sentence) {
            self.outline.bold_line(&plain(title));
        } else {
            self.outline.paragraph(line.text);
        }
    }

    /// If a list starts at the first of these lines and is a dice table, reads it and returns how many lines it has.
    fn read_list(&mut self, lines: &[SourceLine]) -> Option<usize> {
        let is_headed = lines[0].text.starts_with('#') && self.outline.is_titled_by_a_die();
        let find = if is_headed { find_heading_items } else { find_items };
        let items = (lines[0].start >= self.last_list_end).then(|| find(lines, &self.blocks.hidden))?;
        let is_numbered = after_bullet(lines[0].text).is_none();
        let length = items.last()?.end;
        self.last_list_end = lines[if is_headed { 0 } else { length - 1 }].start + 1;
        let items = items.into_iter().map(|item| self.item(&lines[item], is_headed)).collect();
        let list = List { items, is_numbered };
        list.read(self.block_id(&lines[length..]), &mut self.outline, &mut self.out).then_some(length)
    }

    /// Returns a list item as a cell, with one line for its heading and one for each paragraph.
    fn item(&self, lines: &[SourceLine], is_headed: bool) -> Cell {
        let is_shown = |line: &&SourceLine| !is_inside(&self.blocks.hidden, line.start) && !is_picture(line);
        let paragraph =
            |lines: &[SourceLine]| lines.iter().filter(is_shown).map(|line| line.text).collect::<Vec<_>>().join(" ");
        let (title, rest) = lines.split_at(is_headed.into());
        let paragraphs = [title].into_iter().chain(rest.split(|line| line.text.is_empty())).map(paragraph);
        let words = paragraphs.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("<br>");
        let words = if is_headed { after_hashes(&words) } else { after_bullet(&words).unwrap_or(&words) };
        let (first, last) = (lines[0], lines[lines.len() - 1]);
        Cell::new(&self.blocks.inline.notation(words), Span::new(first.start, last.start + last.text.len()))
    }

    /// Returns the id that an Obsidian `^block` line gives to the table or list above these lines.
    fn block_id(&self, after: &[SourceLine]) -> Option<String> {
        let block = after.iter().take(2).find_map(|line| line.text.strip_prefix('^'))?;
        Some(obsidian::table_id(&self.outline.stem, block))
    }
}

/// Returns where an HTML table starts in the first `length` bytes. A `<table>` that is followed by words rather
/// than by a tag is only a mention of the element.
fn find_html_table(text: &str, length: usize) -> Option<usize> {
    let start = text[..length].match_indices('<').map(|(at, _)| at).find(|&at| has_prefix(&text[at..], "<table"))?;
    let tag = &text[start..text.floor_char_boundary(start + 2000)];
    (tag.split_once('>')?.1.trim_start().starts_with('<') && !text[..start].contains('`')).then_some(start)
}
