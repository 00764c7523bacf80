//! OpenDocument's format, which keeps each cell's text as it was shown.

use tablecast::Error;

use super::xml::{Archive, Attributes, Node, walk};
use super::{COLUMNS, ROWS, Room, Sheet, shown};
use crate::grid::parse_key;

#[derive(Default)]
struct OpenCell {
    text: String,
    /// Its value, for where the text is missing or is a date in some language.
    value: Option<String>,
    date: Option<String>,
    repeats: u32,
    rows_merged: u32,
}

#[derive(Default)]
struct Reader {
    sheets: Vec<Sheet>,
    row: u32,
    row_repeats: u32,
    column: u32,
    cell: Option<OpenCell>,
    paragraphs: u32,
    is_in_comment: bool,
}

pub fn sheets(archive: &mut Archive, room: &mut Room) -> Result<Vec<Sheet>, Error> {
    let mut reader = Reader::default();
    walk(&archive.part("content.xml", room)?, |node| reader.visit(node, room))?;
    Ok(reader.sheets)
}

fn count(attributes: &Attributes, name: &str, most: u32) -> u32 {
    attributes.number(name).unwrap_or(1).clamp(1, most)
}

/// A plain number's whole value, of which its format may show only a part. `00` and `07` stay.
fn unrounded(text: &str, value: &str) -> Option<String> {
    let value = value.parse::<f64>().ok().filter(|value| value.is_finite())?;
    let is_plain = text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ".,%".contains(c));
    let is_whole = text.parse::<u32>().is_ok_and(|number| f64::from(number) == value);
    (is_plain && !is_whole).then(|| shown::number(value, if text.ends_with('%') { "0%" } else { "" }, 0))
}

impl Reader {
    fn visit(&mut self, node: Node, room: &mut Room) -> Result<(), Error> {
        match node {
            Node::Open("annotation", _) => self.is_in_comment = true,
            Node::Close("annotation") => self.is_in_comment = false,
            _ if self.is_in_comment => {}
            Node::Open("table", it) => {
                room.spend(size_of::<Sheet>())?;
                self.sheets.push(Sheet { name: it.get("name").unwrap_or_default(), ..Sheet::default() });
                self.row = 0;
            }
            Node::Open("table-row", it) => {
                (self.row_repeats, self.column) = (count(&it, "number-rows-repeated", ROWS), 0)
            }
            Node::Close("table-row") => self.row = (self.row + self.row_repeats).min(ROWS),
            Node::Open("table-cell" | "covered-table-cell", it) => {
                let (repeats, rows_merged) =
                    (count(&it, "number-columns-repeated", COLUMNS), count(&it, "number-rows-spanned", ROWS));
                self.cell = Some(OpenCell {
                    text: String::new(),
                    value: it.get("value"),
                    date: it.get("date-value"),
                    repeats,
                    rows_merged,
                });
            }
            Node::Close("table-cell" | "covered-table-cell") => self.end_cell(room)?,
            Node::Open("p", _) => self.paragraphs += 1,
            Node::Close("p") => {
                self.add("\n");
                self.paragraphs = self.paragraphs.saturating_sub(1);
            }
            Node::Open("line-break", _) => self.add("\n"),
            Node::Open("s" | "tab", _) => self.add(" "),
            Node::Text(text) => self.add(text),
            _ => {}
        }
        Ok(())
    }

    fn add(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|_| self.paragraphs > 0) {
            cell.text.push_str(text);
        }
    }

    fn end_cell(&mut self, room: &mut Room) -> Result<(), Error> {
        let (Some(cell), Some(sheet)) = (self.cell.take(), self.sheets.last_mut()) else { return Ok(()) };
        let columns = self.column..(self.column + cell.repeats).min(COLUMNS);
        self.column = columns.end;
        let shown = cell.text.trim();
        let exact = cell.value.as_deref().and_then(|value| unrounded(shown, value));
        let shown = exact.as_deref().unwrap_or(shown);
        let text = match (&cell.date, &cell.value) {
            (Some(date), _) if parse_key(shown).is_none() => date.as_str(),
            (_, Some(value)) if shown.is_empty() => value,
            _ => shown,
        };
        if text.is_empty() || columns.is_empty() {
            return Ok(());
        }
        room.spend_on_cells(text, columns.len().saturating_mul(self.row_repeats as usize))?;
        for row in self.row..self.row + self.row_repeats {
            sheet.cells.extend(columns.clone().map(|column| ((row, column), (text.to_owned(), false))));
        }
        sheet.merge_down((self.row, columns.start), self.row + cell.rows_merged - 1, room)
    }
}
