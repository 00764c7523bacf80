//! Reads OpenDocument spreadsheets (ods). These store each cell's text as it was displayed, as well as its value.

use tablecast::Error;

use super::xml::{Archive, Attributes, Node, walk};
use super::{MAX_COLUMNS, MAX_ROWS, Sheet, SizeBudget, number_format};
use crate::grid::parse_key;

/// The cell that is being read.
#[derive(Default)]
struct CurrentCell {
    text: String,
    /// The stored number, which is used if the text is missing or rounded.
    value: Option<String>,
    /// The stored ISO date, which is used because the text of a date may be in any language.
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
    cell: Option<CurrentCell>,
    /// How many `<text:p>` elements are open. Text outside them is not part of a cell.
    paragraphs: u32,
    is_in_comment: bool,
}

pub fn sheets(archive: &mut Archive, budget: &mut SizeBudget) -> Result<Vec<Sheet>, Error> {
    let mut reader = Reader::default();
    walk(&archive.part("content.xml", budget)?, |node| reader.visit(node, budget))?;
    Ok(reader.sheets)
}

/// Returns an attribute that counts rows or columns, which is 1 if it is missing.
fn count(attributes: &Attributes, name: &str, max: u32) -> u32 {
    attributes.number(name).unwrap_or(1).clamp(1, max)
}

/// Returns the full value of a number whose text may be rounded, so that a weight displayed as `0.3` counts as 0.25.
/// Returns `None` if the text should be kept: it is more than a number, or is an exact one such as `00` or `07`.
fn unrounded(text: &str, value: &str) -> Option<String> {
    let value = value.parse::<f64>().ok().filter(|value| value.is_finite())?;
    let is_plain = text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || ".,%".contains(c));
    let is_whole = text.parse::<u32>().is_ok_and(|number| f64::from(number) == value);
    (is_plain && !is_whole).then(|| number_format::display(value, if text.ends_with('%') { "0%" } else { "" }, 0))
}

impl Reader {
    fn visit(&mut self, node: Node, budget: &mut SizeBudget) -> Result<(), Error> {
        match node {
            Node::Open("annotation", _) => self.is_in_comment = true,
            Node::Close("annotation") => self.is_in_comment = false,
            _ if self.is_in_comment => {}
            Node::Open("table", it) => {
                budget.spend(size_of::<Sheet>())?;
                self.sheets.push(Sheet { name: it.get("name").unwrap_or_default(), ..Sheet::default() });
                self.row = 0;
            }
            Node::Open("table-row", it) => {
                (self.row_repeats, self.column) = (count(&it, "number-rows-repeated", MAX_ROWS), 0)
            }
            Node::Close("table-row") => self.row = (self.row + self.row_repeats).min(MAX_ROWS),
            Node::Open("table-cell" | "covered-table-cell", it) => {
                let (repeats, rows_merged) =
                    (count(&it, "number-columns-repeated", MAX_COLUMNS), count(&it, "number-rows-spanned", MAX_ROWS));
                self.cell = Some(CurrentCell {
                    text: String::new(),
                    value: it.get("value"),
                    date: it.get("date-value"),
                    repeats,
                    rows_merged,
                });
            }
            Node::Close("table-cell" | "covered-table-cell") => self.end_cell(budget)?,
            Node::Open("p", _) => self.paragraphs += 1,
            Node::Close("p") => {
                self.add_text("\n");
                self.paragraphs = self.paragraphs.saturating_sub(1);
            }
            Node::Open("line-break", _) => self.add_text("\n"),
            Node::Open("s" | "tab", _) => self.add_text(" "),
            Node::Text(text) => self.add_text(text),
            _ => {}
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str) {
        if let Some(cell) = self.cell.as_mut().filter(|_| self.paragraphs > 0) {
            cell.text.push_str(text);
        }
    }

    fn end_cell(&mut self, budget: &mut SizeBudget) -> Result<(), Error> {
        let (Some(cell), Some(sheet)) = (self.cell.take(), self.sheets.last_mut()) else { return Ok(()) };
        let columns = self.column..(self.column + cell.repeats).min(MAX_COLUMNS);
        self.column = columns.end;
        let displayed = cell.text.trim();
        let exact = cell.value.as_deref().and_then(|value| unrounded(displayed, value));
        let displayed = exact.as_deref().unwrap_or(displayed);
        let text = match (&cell.date, &cell.value) {
            (Some(date), _) if parse_key(displayed).is_none() => date.as_str(),
            (_, Some(value)) if displayed.is_empty() => value,
            _ => displayed,
        };
        if text.is_empty() || columns.is_empty() {
            return Ok(());
        }
        budget.spend_on_cells(text, columns.len().saturating_mul(self.row_repeats as usize))?;
        for row in self.row..self.row + self.row_repeats {
            sheet.cells.extend(columns.clone().map(|column| ((row, column), (text.to_owned(), false))));
        }
        sheet.merge_down((self.row, columns.start), self.row + cell.rows_merged - 1, budget)
    }
}
