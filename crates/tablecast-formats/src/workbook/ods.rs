//! Reads OpenDocument spreadsheets (ods). These store each cell's text as it was displayed, as well as its value.

use tablecast::Error;

use super::number_format::exact_number;
use super::sheet::{Fault, MAX_COLUMNS, MAX_ROWS, Sheet, SheetCell, SizeBudget};
use super::xml::{Archive, Attributes, Node, walk};

/// The elements whose text and tables are no part of any cell, wherever they stand.
const ASIDES: [&str; 8] =
    ["annotation", "frame", "custom-shape", "shapes", "note", "ruby-text", "tracked-changes", "dde-links"];

/// The cell that is being read.
#[derive(Default)]
struct CurrentCell {
    text: String,
    /// The stored value: a number, an ISO date or a text. It is shown if the cell has no paragraph.
    value: Option<String>,
    is_text: bool,
    has_formula: bool,
    /// Whether a merged cell hides it.
    is_covered: bool,
    repeats: u32,
    rows_merged: u32,
    columns_merged: u32,
}

impl CurrentCell {
    fn new(attributes: &Attributes, is_covered: bool) -> CurrentCell {
        let number = attributes.get("value").and_then(|value| value.parse().ok()).filter(|it: &f64| it.is_finite());
        let kind = attributes.get("value-type");
        let number = number.map(|number| exact_number(number, kind.as_deref() == Some("percentage")));
        let others = ["date-value", "time-value", "boolean-value", "string-value"];
        CurrentCell {
            text: String::new(),
            value: number.or_else(|| others.iter().find_map(|name| attributes.get(name))),
            is_text: kind.as_deref() == Some("string"),
            has_formula: attributes.get("formula").is_some(),
            is_covered,
            repeats: count(attributes, "number-columns-repeated", MAX_COLUMNS),
            rows_merged: count(attributes, "number-rows-spanned", MAX_ROWS),
            columns_merged: count(attributes, "number-columns-spanned", MAX_COLUMNS),
        }
    }

    fn content(&self) -> SheetCell {
        let shown = self.text.trim().to_owned();
        match self.value.clone() {
            _ if self.has_formula && (shown.starts_with("Err:") || is_error_value(&shown)) => {
                SheetCell { fault: Some(Fault::ErrorValue), ..SheetCell::text(shown) }
            }
            Some(value) if self.text.is_empty() => SheetCell::text(value),
            Some(value) if !self.is_text => SheetCell::number(shown, value),
            None if self.has_formula && self.text.is_empty() && !self.is_text => SheetCell::uncalculated(),
            _ => SheetCell::text(shown),
        }
    }
}

fn is_error_value(text: &str) -> bool {
    text == "#N/A" || (text.starts_with('#') && text.ends_with(['!', '?']) && !text.contains(char::is_lowercase))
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
    /// How many elements are open inside the comment or shape that is being skipped, counting itself.
    skipped_depth: u32,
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

impl Reader {
    fn visit(&mut self, node: Node, budget: &mut SizeBudget) -> Result<(), Error> {
        match node {
            Node::Open(name, _) if self.skipped_depth > 0 || self.is_aside(name) => self.skipped_depth += 1,
            Node::Close(_) if self.skipped_depth > 0 => self.skipped_depth -= 1,
            _ if self.skipped_depth > 0 => {}
            Node::Open("table", it) => {
                budget.spend(size_of::<Sheet>())?;
                self.sheets.push(Sheet { name: it.get("name").unwrap_or_default(), ..Sheet::default() });
                self.row = 0;
            }
            Node::Open("table-row", it) => {
                (self.row_repeats, self.column) = (count(&it, "number-rows-repeated", MAX_ROWS), 0)
            }
            Node::Close("table-row") => self.row = (self.row + self.row_repeats).min(MAX_ROWS),
            Node::Open("table-cell", it) => self.cell = Some(CurrentCell::new(&it, false)),
            Node::Open("covered-table-cell", it) => self.cell = Some(CurrentCell::new(&it, true)),
            Node::Close("table-cell" | "covered-table-cell") => self.end_cell(budget)?,
            Node::Open("p" | "h", _) => self.paragraphs += 1,
            Node::Close("p" | "h") => {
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

    /// Whether an element is a comment, a shape or the like. Directly in a cell, all but its text is.
    fn is_aside(&self, name: &str) -> bool {
        let is_directly_in_cell = self.cell.is_some() && self.paragraphs == 0;
        ASIDES.contains(&name) || (is_directly_in_cell && !matches!(name, "p" | "h" | "list" | "list-item"))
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
        let content = cell.content();
        if content.is_empty() || cell.is_covered || columns.is_empty() {
            return Ok(());
        }
        budget.spend_on_cells(&content, columns.len().saturating_mul(self.row_repeats as usize))?;
        for row in self.row..self.row + self.row_repeats {
            sheet.cells.extend(columns.clone().map(|column| ((row, column), content.clone())));
        }
        let last = (self.row + cell.rows_merged - 1, columns.start + cell.columns_merged - 1);
        sheet.merge((self.row, columns.start), last, budget)
    }
}
