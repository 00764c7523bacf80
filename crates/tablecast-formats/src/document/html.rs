//! Reads HTML tables and lists, and the titles above them.

use std::ops::Range;
use std::sync::Arc;

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use tablecast::Limits;
use tablecast::internal::model::File;
use tablecast::internal::{Source, Span};

use super::dice_list::List;
use super::hidden_elements::HiddenElement;
use super::html_lists::OpenList;
use super::inline::{Inline, superscript_digits};
use super::outline::{MAX_TEXT_LENGTH, Outline};
use super::setting_columns::SettingColumns;
use crate::grid::{Cell, Collector, Line};
use crate::words::{has_prefix, is_listed, one_line};

/// Tags at which a line of text ends.
const BLOCKS: &str = "p br div li ul ol hr dt dd blockquote section article header figure body figcaption summary \
    details h1 h2 h3 h4 h5 h6 table tr caption";
/// The largest `colspan` that browsers accept.
const MAX_COLSPAN: usize = 1000;
/// A few bytes of `rowspan` or `colspan` can ask for millions of cells. They are charged this many times their
/// size, so that such a page reaches the size limit while it still takes little memory.
const MERGED_CELL_COST: usize = 16;

pub fn read(source: &Arc<Source>, limits: &Limits) -> File {
    let mut out = Collector::new(source, limits);
    read_part(&source.text, 0..source.text.len(), None, &mut Outline::new(source), &mut out);
    out.finish()
}

/// Reads this part of a text, and on to the end of any table that is open. Returns where it stopped.
/// `markdown` is given if the HTML is inside a Markdown document.
pub(super) fn read_part(
    text: &str,
    part: Range<usize>,
    markdown: Option<&Inline>,
    outline: &mut Outline,
    out: &mut Collector,
) -> usize {
    let mut reader = Reader {
        outline,
        out,
        markdown,
        tables: Vec::new(),
        run: TextRun::default(),
        items: OpenList::default(),
        hidden: HiddenElement::default(),
        is_superscript: false,
        has_body: false,
    };
    let (mut start, mut tokens) = (part.start, tokenize(&text[part.start..]));
    while let Some(token) = tokens.next() {
        let place = |span: html5gum::Span<usize>| Span::new(start + span.start, start + span.end);
        let reached = match token {
            // The text after the `<` is read again, which is charged so that it cannot take quadratic time.
            Token::StartTag(tag)
                if reader.is_in_expression()
                    && is_comparison(&text[place(tag.span).range()])
                    && reader.out.spend(tag.span.end - tag.span.start) =>
            {
                start += tag.span.start + 1;
                tokens = tokenize(&text[start..]);
                reader.text("<", Span::new(start - 1, start));
                continue;
            }
            Token::StartTag(tag) => reader.start(&tag, place(tag.span)).end as usize,
            Token::EndTag(tag) => reader.end(&String::from_utf8_lossy(&tag.name), place(tag.span)).end as usize,
            // A text token may run far past the part. The rest is left to the Markdown reader.
            Token::String(string) => {
                let span = reader.text(&String::from_utf8_lossy(&string.value), place(string.span));
                (span.end as usize).min(part.end).max(span.start as usize)
            }
            _ => continue,
        };
        if reached >= part.end && reader.tables.is_empty() && markdown.is_some() {
            return reached;
        }
    }
    while !reader.tables.is_empty() {
        reader.end_table();
    }
    reader.end_line("");
    reader.end_list();
    text.len()
}

fn tokenize(text: &str) -> impl Iterator<Item = Token<usize>> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(text, emitter).flatten()
}

/// Whether what looks like a start tag is rather a comparison, as in `a<b and c>d` or `hp<max</td>`. A tag has a plain
/// name, which its end or an attribute with a value follows.
fn is_comparison(tag: &str) -> bool {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == ':';
    let rest = tag.trim_start_matches('<').trim_start_matches(is_in_name).trim_start();
    let is_cell = ["<td ", "<th ", "<tr "].iter().any(|cell| has_prefix(tag, cell));
    !(is_cell
        || matches!(rest, ">" | "/>")
        || (rest.starts_with(is_in_name) && rest.trim_start_matches(is_in_name).starts_with('=')))
}

/// The text since the last tag that ended a line.
#[derive(Default)]
struct TextRun {
    text: String,
    span: Span,
    /// For each open `<b>`, `<strong>` and `<span>`, whether its text is bold.
    bold: Vec<bool>,
    has_plain_text: bool,
}

#[derive(Default)]
struct Table {
    lines: Vec<Line>,
    caption: Option<String>,
    /// For each column, how many more rows the cell above it covers through its `rowspan`.
    rowspans: Vec<usize>,
    open: Option<OpenCell>,
    settings: SettingColumns,
}

struct OpenCell {
    cell: Cell,
    columns: usize,
    rows: usize,
}

struct Reader<'r> {
    outline: &'r mut Outline,
    out: &'r mut Collector,
    markdown: Option<&'r Inline>,
    /// The tables that are open, the innermost last.
    tables: Vec<Table>,
    run: TextRun,
    items: OpenList,
    hidden: HiddenElement,
    is_superscript: bool,
    /// Whether anything but the head of the page has been met.
    has_body: bool,
}

impl Reader<'_> {
    fn open_cell(&mut self) -> Option<&mut Cell> {
        self.tables.last_mut()?.open.as_mut().map(|open| &mut open.cell)
    }

    /// Whether the text so far ends inside braces, or in a cell of settings.
    fn is_in_expression(&self) -> bool {
        let text = &self.run.text;
        let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(MAX_TEXT_LENGTH))..];
        let in_setting = |table: &Table| table.open.is_some() && table.settings.contains(table.next_column());
        tail.matches('{').count() > tail.matches('}').count() || self.tables.last().is_some_and(in_setting)
    }

    fn start(&mut self, tag: &StartTag<usize>, span: Span) -> Span {
        let name = String::from_utf8_lossy(&tag.name);
        let attribute =
            |name: &str| tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(&value.value));
        let number_in = |name| attribute(name).and_then(|value| value.trim().parse().ok()).unwrap_or(1usize).max(1);
        if is_listed(&name, BLOCKS) {
            self.end_line("");
        }
        self.has_body |= name == "svg" || is_listed(&name, BLOCKS);
        self.hidden.start(&name, tag);
        match &*name {
            "table" if self.out.spend(size_of::<Table>()) => {
                self.end_list();
                self.tables.push(Table::default());
            }
            "tr" => self.start_row(),
            "td" | "th" => {
                self.end_cell();
                let cell = Cell::new("", Span { start: span.end, end: span.end });
                let open =
                    OpenCell { cell, columns: number_in("colspan").min(MAX_COLSPAN), rows: number_in("rowspan") };
                self.tables.last_mut().into_iter().zip([open]).for_each(|(table, open)| table.open = Some(open));
                self.run = TextRun::default();
            }
            "b" | "strong" | "span" => {
                let inherited = name != "span" || self.run.bold.last() == Some(&true);
                self.run.bold.push(attribute("style").and_then(|style| is_bold(&style)).unwrap_or(inherited));
            }
            "sup" => self.is_superscript = true,
            "img" => drop(self.text(&attribute("alt").unwrap_or_default(), span)),
            "ol" | "ul" if self.tables.is_empty() => {
                if self.items.depth == 0 {
                    self.end_list();
                    self.items.number = (name == "ol").then(|| number_in("start"));
                } else if self.out.spend(size_of::<List>()) {
                    self.items.start_nested((name == "ol").then(|| number_in("start")));
                }
                self.items.depth += 1;
            }
            "li" if self.out.spend(size_of::<Cell>()) => {
                self.items.start_item(attribute("value").map(|_| number_in("value")))
            }
            _ => {}
        }
        span
    }

    fn end(&mut self, name: &str, span: Span) -> Span {
        if is_listed(name, BLOCKS) {
            self.end_line(name);
        }
        self.hidden.end(name);
        match name {
            "table" => self.end_table(),
            "td" | "th" | "tr" => self.end_cell(),
            "b" | "strong" | "span" => drop(self.run.bold.pop()),
            "sup" => self.is_superscript = false,
            "ol" | "ul" if self.tables.is_empty() && self.items.depth > 0 => {
                self.items.depth -= 1;
                self.items.end_nested();
                if self.items.depth == 0 {
                    self.end_list();
                }
            }
            _ => {}
        }
        span
    }

    fn text(&mut self, text: &str, span: Span) -> Span {
        // A picture may have a `<title>` too, but that comes after the page has begun.
        if self.hidden.is_page_title() && !self.has_body && self.markdown.is_none() {
            self.outline.page_title(text);
        }
        if self.hidden.is_open() {
            return span;
        }
        let text = text.replace(|c: char| c.is_ascii_whitespace(), " ");
        let text = if self.is_superscript { superscript_digits(&text) } else { text };
        self.run.span = if self.run.text.is_empty() { span } else { self.run.span.to(span) };
        self.run.text.push_str(&text);
        self.run.has_plain_text |= self.run.bold.last() != Some(&true) && text.contains(char::is_alphanumeric);
        if let Some(cell) = self.open_cell() {
            cell.text.push_str(&text);
            cell.span = cell.span.to(span);
        }
        span
    }

    /// Ends the current line of text, and passes it to the open list or the outline. `closed` is the name of the
    /// end tag that caused this, or empty.
    fn end_line(&mut self, closed: &str) {
        self.open_cell().into_iter().for_each(|cell| cell.text.push('\n'));
        let (text, is_bold) =
            (one_line(&std::mem::take(&mut self.run.text)), !std::mem::take(&mut self.run.has_plain_text));
        let is_title = is_bold && self.items.depth == 0 || matches!(closed.as_bytes(), [b'h', b'1'..=b'6']);
        let mut is_item =
            |line| if is_title { self.items.take_title(line, self.outline) } else { self.items.take(line) };
        if text.is_empty() || (self.tables.is_empty() && is_item(Cell::new(&text, self.run.span))) {
            return;
        }
        self.end_list();
        match (closed.as_bytes(), self.tables.last_mut()) {
            (b"caption", Some(table)) => table.caption = Some(text),
            // Old pages are laid out in a table, whose first row may hold their headings.
            ([b'h', level @ b'1'..=b'6'], table) if table.as_ref().is_none_or(|it| it.lines.len() < 2) => {
                self.outline.heading(usize::from(level - b'0'), &text);
            }
            (_, Some(_)) => {}
            (b"figcaption" | b"summary", _) => self.outline.bold_line(&text),
            _ if is_bold => self.outline.bold_line(&text),
            _ => self.outline.paragraph(&text),
        }
    }

    /// Reads the open list as a table, or else keeps its text as prose that may name a later table's dice.
    fn end_list(&mut self) {
        let items = std::mem::take(&mut self.items.cells);
        let is_titled = std::mem::take(&mut self.items.is_titled);
        let list = List { items, is_numbered: self.items.number.take().is_some() || is_titled, parent: None };
        let mut nested = std::mem::take(&mut self.items.nested);
        if !list.items.is_empty() && !list.read(None, self.outline, self.out) {
            // The outermost list that is a table keeps the lists inside it as text.
            nested.sort_by_key(|list| list.items.first().map(|item| item.span.start));
            let mut end = 0;
            for list in nested {
                let (Some(first), Some(last)) = (list.items.first(), list.items.last()) else { continue };
                if first.span.start >= end && list.read(None, self.outline, self.out) {
                    end = last.span.end;
                }
            }
            for item in &list.items {
                let mut lines = item.text.lines();
                lines.by_ref().take(is_titled.into()).for_each(|title| self.outline.bold_line(title));
                lines.for_each(|line| self.outline.paragraph(line));
            }
        }
    }

    fn start_row(&mut self) {
        self.end_row();
        if let Some(table) = self.tables.last_mut().filter(|_| self.out.spend(Collector::CELL_SIZE)) {
            table.lines.push(Vec::new());
        }
    }

    fn end_row(&mut self) {
        self.end_cell();
        if let Some(table) = self.tables.last_mut() {
            let reached = table.rowspans.iter().rposition(|&rows| rows > 0).map_or(0, |last| last + 1);
            table.rowspans.truncate(reached);
            while table.lines.last().is_some_and(|line| line.len() < reached) && table.fill_from_rowspan(true, self.out)
            {
            }
        }
    }

    fn end_cell(&mut self) {
        let Some(table) = self.tables.last_mut() else { return };
        let Some(OpenCell { cell, columns, rows }) = table.open.take() else { return };
        self.run.text.clear();
        let column = table.next_column();
        let markdown = self.markdown.filter(|_| !table.settings.contains(column));
        let lines = cell.text.lines().map(one_line).filter(|line| !line.is_empty());
        let lines: Vec<_> = lines
            .map(|line| match markdown {
                Some(inline) if line.contains(['*', '[', '_']) && !line.contains(['<', '&']) => inline.notation(&line),
                _ => line,
            })
            .collect();
        if table.lines.is_empty() {
            table.lines.push(Vec::new());
        }
        while table.fill_from_rowspan(false, self.out) {}
        let cost = Collector::CELL_SIZE * (1 + (columns - 1) * MERGED_CELL_COST);
        let Some(line) = table.lines.last_mut().filter(|_| self.out.spend(cost)) else {
            return;
        };
        let start = line.len();
        lines.iter().take(1).for_each(|text| table.settings.note(start, text));
        line.push(Cell::new(&lines.join("\n"), cell.span));
        line.resize(start + columns, Cell::default());
        if rows > 1 {
            table.rowspans.resize(table.rowspans.len().max(start + columns), 0);
            table.rowspans[start..start + columns].fill(rows - 1);
        }
    }

    fn end_table(&mut self) {
        self.end_row();
        if let Some(table) = self.tables.pop() {
            let caption =
                table.caption.map(|caption| caption[..caption.floor_char_boundary(MAX_TEXT_LENGTH)].to_owned());
            self.out.add_grid(table.lines, &self.outline.take_context(caption));
        }
    }
}

/// Whether a `style` attribute makes text bold, or `None` if it does not say. Word processors mark bold text this way.
fn is_bold(style: &str) -> Option<bool> {
    let weight = style.split_once("font-weight:")?.1.split(';').next()?.trim();
    Some(weight.starts_with("bold") || weight.parse().is_ok_and(|number: u32| number >= 600))
}

impl Table {
    /// Returns the column of the next cell in the last row.
    fn next_column(&self) -> usize {
        let filled = self.lines.last().map_or(0, Vec::len);
        filled + self.rowspans.iter().skip(filled).take_while(|&&rows| rows > 0).count()
    }

    /// Adds a cell to the last row if a `rowspan` from above covers that place. Otherwise it adds an empty cell if
    /// `pad` is set. Returns whether it added a cell and the file is within its size limit.
    fn fill_from_rowspan(&mut self, pad: bool, out: &mut Collector) -> bool {
        let [.., above, line] = &mut self.lines[..] else { return false };
        let cell = match self.rowspans.get_mut(line.len()).filter(|rows| **rows > 0) {
            Some(rows) => {
                *rows -= 1;
                Cell { is_continued: true, ..above.get(line.len()).cloned().unwrap_or_default() }
            }
            None if pad => Cell::default(),
            None => return false,
        };
        let cost = (Collector::CELL_SIZE + cell.text.len()).saturating_mul(MERGED_CELL_COST);
        line.push(cell);
        out.spend(cost) && out.spend_on(&line[line.len() - 1..])
    }
}
