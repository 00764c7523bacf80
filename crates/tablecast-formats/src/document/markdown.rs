//! Reads Markdown: pipe tables, Pandoc's tables, HTML tables, lists, and the sections under tagged headings.

use std::ops::Range;
use std::sync::Arc;

use tablecast::Limits;
use tablecast::internal::model::File;
use tablecast::internal::{Source, Span};

use super::dice_list::List;
use super::drawn_tables::{self, DrawnTable};
use super::list_introductions::dice_to_roll;
use super::markdown_blocks::{Blocks, parse_blocks};
use super::markdown_lists::{after_bullet, find_heading_items, find_items, is_picture};
use super::markdown_titles::{after_hashes, bold_title, front_matter_title};
use super::outline::{MAX_TEXT_LENGTH, Outline};
use super::pandoc_captions::Captions;
use super::pipe_tables::{self, SourceLine};
use super::sections::Section;
use super::tag_mistakes::TagMistakes;
use super::{html, loose_tables, obsidian};
use crate::decode;
use crate::grid::{Cell, Collector, Context, Draft, Line, decide_chances, leading_key};
use crate::spans::is_inside;
use crate::tags::Tag;
use crate::words::has_prefix;

/// The lines of a shorter table take too little memory to be worth freeing.
const MANY_LINES: usize = 1000;

struct FoundTable {
    /// How many lines it has.
    length: usize,
    /// `None` for a pipe table.
    drawn: Option<DrawnTable>,
    /// How many of the dice tables in it release 0.1 read, at most.
    released: usize,
}

struct OpenList {
    /// The offset just after the start of its last line.
    end: usize,
    indent: usize,
    is_numbered: bool,
}

struct Reader<'t> {
    text: &'t str,
    blocks: Blocks,
    /// The offset of the last `</table>`.
    last_table_end: usize,
    /// The tables that are drawn with dashes, each with its byte range. The next one is last.
    drawn_tables: Vec<(Range<usize>, DrawnTable)>,
    /// The lists around this line that turned out to be no tables, the innermost last.
    open_lists: Vec<OpenList>,
    outline: Outline,
    captions: Captions,
    tags: TagMistakes,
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
        drawn_tables: Vec::new(),
        open_lists: Vec::new(),
        outline: Outline::new(source),
        captions: Captions::default(),
        tags: TagMistakes::default(),
        out,
    };
    source.stem().clone_into(&mut reader.blocks.inline.note);
    if let Some(title) = front_matter_title(&text[..reader.blocks.front_matter_end]) {
        reader.outline.page_title(title);
    }
    let mut lines: Vec<SourceLine> = source_lines(text).collect();
    reader.drawn_tables = drawn_tables::find_all(text, &lines, &mut reader.out);
    reader.drawn_tables.reverse();
    lines.retain(|line| !line.is_layout());
    reader.captions = Captions::find(text, &lines);
    let mut at = 0;
    while at < lines.len() {
        if lines[at].text.is_empty() || is_inside(&reader.blocks.hidden, lines[at].start) {
            at += 1;
        } else if let Some(table) = reader.find_table(&lines[at..]) {
            at = reader.read_table(&table, &mut lines, at);
        } else {
            let starts_paragraph = at == 0 || lines[at - 1].text.is_empty();
            at += reader.read_block(&lines[at..], starts_paragraph).max(1);
        }
    }
    reader.tags.finish(&mut reader.out);
    // Building the rows needs the most memory, so free the lines first.
    drop(lines);
    obsidian::report_unrolled(reader.out.finish())
}

fn source_lines(text: &str) -> impl Iterator<Item = SourceLine<'_>> {
    decode::lines(text).map(SourceLine::new)
}

impl Reader<'_> {
    /// Reads the block other than a table that starts at the first of these lines, and returns how many lines it has.
    fn read_block(&mut self, lines: &[SourceLine], starts_paragraph: bool) -> usize {
        let line = lines[0];
        let until = |end: usize| lines.partition_point(|line| line.start < end);
        if let Some(start) = find_html_table(&self.text[line.start..], line.text.len()) {
            let part = line.start + if line.text.starts_with('<') { 0 } else { start }..line.start + line.text.len();
            // A table that is never closed ends with its paragraph, and does not swallow the notes after it.
            let end = match line.start < self.last_table_end {
                true => self.text.len(),
                false => lines.iter().find(|line| line.text.is_empty()).map_or(self.text.len(), |blank| blank.start),
            };
            let (inline, before) = (Some(&self.blocks.inline), self.out.count());
            let end = html::read_part(&self.text[..end], part, inline, &mut self.outline, &mut self.out);
            if self.out.count() > before {
                self.tags.note_table();
            }
            return until(end);
        }
        if let Some(length) = self.read_list(lines) {
            return length;
        }
        let is_above_table = || lines[1..].iter().take(2).any(|next| next.text.starts_with('|'));
        if let Some(caption) = line.text.strip_prefix("Table: ").filter(|_| is_above_table()) {
            self.read_bold_title(caption, &line);
            return 1;
        }
        if let Some(level) = self.blocks.heading_level(&line) {
            return self.read_heading(level, lines);
        }
        let ends_sentence = lines.get(1).is_none_or(|next| !next.text.starts_with(char::is_lowercase));
        match bold_title(line.text).filter(|_| starts_paragraph || ends_sentence) {
            Some(title) => self.read_bold_title(title, &line),
            None => self.outline.paragraph(line.text),
        }
        1
    }

    /// Reads the table that starts at a line, and returns the index of the line after it. It may remove earlier lines.
    fn read_table(&mut self, table: &FoundTable, lines: &mut Vec<SourceLine>, at: usize) -> usize {
        let mut end = at + table.length;
        let (own, after) = (&lines[at..end], &lines[end..]);
        let caption = self.captions.take(own).map(|text| self.blocks.inline.notation(text));
        let context = Context { caption, id: self.block_id(after), ..self.outline.take_context(None) };
        let grid = self.cells(table, own);
        // Most of a large file may be one table, whose lines must not be held while its rows are built.
        if table.length > MANY_LINES.max(lines.len() / 2) {
            let starts = own[0].start..=own[own.len() - 1].start;
            lines.drain(..end - 1);
            lines.shrink_to_fit();
            end = 1;
            self.read_grid(table, grid, &context, |reader| {
                let own = source_lines(reader.text).filter(|line| starts.contains(&line.start) && !line.is_layout());
                reader.cells(table, &own.collect::<Vec<_>>())
            });
        } else {
            self.read_grid(table, grid, &context, |reader| reader.cells(table, own));
        }
        end
    }

    fn cells(&self, table: &FoundTable, lines: &[SourceLine]) -> Vec<Line> {
        let inline = &self.blocks.inline;
        table.drawn.as_ref().map_or_else(|| pipe_tables::rows(lines, inline), |it| it.cells(self.text, inline))
    }

    /// Reads a grid as dice tables if it has any, and otherwise as a list of its rows.
    fn read_grid(&mut self, table: &FoundTable, grid: Vec<Line>, context: &Context, rows: impl Fn(&Self) -> Vec<Line>) {
        let (tables_before, problems_before) = (self.out.count(), self.out.problem_count());
        let is_tagged = context.without_tag().is_some();
        if !(is_tagged && decide_chances(&grid)) && self.out.add_grid(grid, context) {
            self.out.mark_unreleased_after(tables_before.saturating_add(table.released));
            return self.tags.note_table();
        }
        // A dice table that could not be read must not be rolled as if its rows were equally likely.
        if self.out.problem_count() > problems_before {
            return self.tags.note_table();
        }
        // The cells are made again, because a copy would double the memory that a large dice table needs.
        if is_tagged {
            let rows = rows(self);
            let draft = self.out.read_plain_grid(rows, context);
            draft.iter().for_each(|_| self.tags.note_table());
            self.out.add(Vec::from_iter(draft.map(|draft| Draft { is_unreleased: true, ..draft })), context);
        } else if let Some(loose) = loose_tables::named_table(&self.outline, &context.prose, context.id.clone())
            && let rows = rows(self)
            && let Some(draft) = self.out.read_plain_grid(rows, context)
        {
            self.out.add_loose(loose, draft);
        }
    }

    /// Returns the pipe table or the drawn table that starts at the first of these lines.
    fn find_table(&mut self, lines: &[SourceLine]) -> Option<FoundTable> {
        while self.drawn_tables.pop_if(|(place, _)| place.end <= lines[0].start).is_some() {}
        let (length, has_bars, drawn) = match self.drawn_tables.pop_if(|(place, _)| place.start <= lines[0].start) {
            Some((place, table)) => (lines.partition_point(|line| line.start < place.end), table.is_grid, Some(table)),
            None => {
                let length = pipe_tables::table_length(lines)?;
                (length, lines[1].text.starts_with('|') || pipe_tables::is_rule(lines[1].text), None)
            }
        };
        let released = if has_bars { usize::MAX } else { self.was_released_as_list(&lines[..length]).into() };
        Some(FoundTable { length, drawn, released })
    }

    /// Whether release 0.1 read the rows of a table without outer bars as a numbered list.
    fn was_released_as_list(&mut self, lines: &[SourceLine]) -> bool {
        let first_row = lines.iter().position(|line| leading_key(line.text).is_some()).unwrap_or(0);
        let items = find_items(&lines[first_row..], &self.blocks.hidden, false);
        let items = items.into_iter().map(|item| self.item(&lines[first_row..][item], false)).collect();
        let prose = self.outline.prose.clone();
        lines[..first_row].iter().for_each(|header| self.outline.paragraph(header.text));
        let was_released = List { items, is_numbered: true, parent: None }.was_released(&self.outline, &self.out);
        self.outline.prose = prose;
        was_released
    }

    /// Reads a heading, and its section if that is a template, a record or a name list. Returns how many lines it read.
    fn read_heading(&mut self, level: usize, lines: &[SourceLine]) -> usize {
        let title = self.blocks.heading_text(&lines[0]);
        self.outline.heading(level, &title);
        self.tags.note_title(&title, lines[0].span(), &mut self.out);
        let Some(tag) = Tag::split(&title).1.filter(|tag| tag.mode().is_none()) else { return 1 };
        self.tags.note_table();
        self.outline.tag = None;
        // A heading without `#` has a line under it.
        let first = if lines[0].text.starts_with(['#', '<']) { 1 } else { 2.min(lines.len()) };
        let line_start = |line: &SourceLine| self.text[..line.start].rfind('\n').map_or(0, |end| end + 1);
        let ends_section = |line: &SourceLine| {
            let Some(other) = self.blocks.heading_level(line) else { return false };
            let is_quoted = self.text[line_start(line)..line.start].contains('>');
            if tag == Tag::Template && other > level {
                TagMistakes::note_title_in_template(&self.blocks.heading_text(line), line.span(), &mut self.out);
            }
            tag != Tag::Template || (other <= level && !is_quoted)
        };
        let length = lines[first..].iter().position(ends_section).map_or(lines.len(), |inside| first + inside);
        let section = Section {
            source: self.out.source(),
            heading: lines[0].span(),
            bytes: lines[first - 1].span().end as usize..lines.get(length).map_or(self.text.len(), line_start),
            lines: &lines[first..length],
            hidden: &self.blocks.hidden,
            inline: &self.blocks.inline,
        };
        let table = section.read(tag, &self.outline);
        self.out.add_table(table);
        length
    }

    fn read_bold_title(&mut self, markdown: &str, line: &SourceLine) {
        let title = self.blocks.title_text(markdown);
        // A tag is for the next list or table, whatever remarks come between.
        if self.tags.is_waiting() && Tag::split(&title).1.is_none() {
            return self.outline.paragraph(&title);
        }
        self.outline.bold_line(&title);
        self.tags.note_title(title.trim_end_matches(':'), line.span(), &mut self.out);
        self.outline.tag.take_if(|tag| tag.mode().is_none());
    }

    /// If a list starts at the first of these lines and is a full table, reads it and returns how many lines it has.
    /// Any other list becomes a loose table, and its lines are still to be read as prose.
    fn read_list(&mut self, lines: &[SourceLine]) -> Option<usize> {
        const MAX_DEPTH: usize = 6;
        let (first, hidden) = (lines[0], &self.blocks.hidden);
        let is_numbered = after_bullet(first.text).is_none();
        while self.open_lists.pop_if(|list| list.end <= first.start).is_some() {}
        let is_within = |outer: &OpenList| first.indent > outer.indent + 1 || (is_numbered && !outer.is_numbered);
        if self.open_lists.len() > MAX_DEPTH || !self.open_lists.last().is_none_or(is_within) {
            return None;
        }
        let is_nested = !self.open_lists.is_empty();
        let is_titled = first.text.starts_with('#') && self.outline.is_titled_by_a_die();
        let is_told_to_roll = || self.outline.prose.first().and_then(|text| dice_to_roll(text)).is_some();
        let is_headed = is_titled || (first.text.starts_with("##") && is_told_to_roll());
        let items = if is_headed { find_heading_items(lines, hidden) } else { find_items(lines, hidden, is_nested) };
        let length = items.last()?.end;
        let items = items.into_iter().map(|item| self.item(&lines[item], is_headed)).collect();
        let list = List { items, is_numbered, parent: is_nested.then(|| self.line_above(first.start)) };
        let (before, problems_before) = (self.out.count(), self.out.problem_count());
        let id = self.block_id(&lines[length..]);
        if list.read(id.clone(), &mut self.outline, &mut self.out) {
            if is_headed && !is_titled {
                self.out.mark_unreleased_after(before);
            }
            self.tags.note_table();
            return Some(length);
        }
        if !(is_headed || is_nested || self.out.problem_count() > problems_before)
            && let Some(loose) = loose_tables::named_table(&self.outline, &self.outline.prose, id)
            && let Some(draft) = list.plain_draft()
        {
            self.out.add_loose(loose, draft);
        }
        if !is_headed {
            self.open_lists.push(OpenList { end: lines[length - 1].start + 1, indent: first.indent, is_numbered });
        }
        None
    }

    /// Returns the last line of text before this offset, without its bullet or number and its markup.
    fn line_above(&self, start: usize) -> String {
        let before = self.text[..start].trim_end_matches(|c: char| c.is_whitespace() || c == '>');
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(MAX_TEXT_LENGTH))..];
        let line = SourceLine::new((0, before.rsplit('\n').next().unwrap_or_default())).text;
        let line = self.blocks.inline.notation(after_bullet(line).unwrap_or(line));
        leading_key(&line).filter(|key| key.is_punctuated).map_or(line.as_str(), |key| key.rest).to_owned()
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
