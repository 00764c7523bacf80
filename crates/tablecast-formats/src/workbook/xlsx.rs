//! Reads Excel workbooks (xlsx and xlsm).

use std::collections::HashMap;

use tablecast::Error;

use super::damaged;
use super::number_format::{built_in, format_number, format_text};
use super::sheet::{Fault, MAX_COLUMNS, MAX_ROWS, Position, Sheet, SheetCell, SizeBudget};
use super::xml::{Archive, Node, PART_COST, walk};

/// The parts of a workbook that the cells of every sheet refer to.
#[derive(Default)]
struct Workbook {
    strings: Vec<String>,
    /// The id of each cell style's number format.
    styles: Vec<u32>,
    /// The codes of the workbook's own number formats, by id.
    formats: HashMap<u32, String>,
    /// The days to add to a date, which are not 0 if the workbook counts from 1904.
    epoch_offset: i64,
    /// Whether the workbook asks to be calculated when it is opened, as those that libraries write do.
    needs_calculating: bool,
}

pub fn sheets(archive: &mut Archive, budget: &mut SizeBudget) -> Result<Vec<Sheet>, Error> {
    let main = related_parts("", archive, budget)?.remove("officeDocument");
    let main = main.filter(|path| archive.has(path)).unwrap_or_else(|| "xl/workbook.xml".to_owned());
    let (mut workbook, mut sheet_ids, mut is_workbook) = (Workbook::default(), Vec::new(), false);
    walk(&archive.part(&main, budget)?, |node| {
        match node {
            Node::Open("sheet", it) => {
                budget.spend(PART_COST)?;
                sheet_ids.extend(it.get("name").zip(it.get("id")));
            }
            Node::Open("workbookPr", it) if matches!(it.get("date1904").as_deref(), Some("1" | "true")) => {
                workbook.epoch_offset = 1462
            }
            Node::Open("calcPr", it) => {
                workbook.needs_calculating = matches!(it.get("fullCalcOnLoad").as_deref(), Some("1" | "true"))
            }
            Node::Open("sheets", _) => is_workbook = true,
            _ => {}
        }
        Ok(())
    })?;
    if !is_workbook {
        return Err(damaged("it is a zip archive, but neither xlsx nor ods"));
    }
    let paths = related_parts(&main, archive, budget)?;
    let path = |key: &str| paths.get(key).map_or("", String::as_str);
    workbook.read_strings(&archive.part(path("sharedStrings"), budget)?, budget)?;
    workbook.read_styles(&archive.part(path("styles"), budget)?)?;
    let sheet = |(name, id): (String, String)| match archive.has(path(&id)) {
        true => Ok(Sheet { name, ..workbook.read_sheet(&archive.part(path(&id), budget)?, budget)? }),
        false => Err(damaged("a sheet is missing")),
    };
    sheet_ids.into_iter().map(sheet).collect()
}

/// Returns the paths of the parts that a part refers to, or that the archive does if `owner` is empty. Each path is
/// there under its id, and under its type too, which is how strings and styles are found.
fn related_parts(
    owner: &str,
    archive: &mut Archive,
    budget: &mut SizeBudget,
) -> Result<HashMap<String, String>, Error> {
    let (folder, name) = owner.rsplit_once(['/', '\\']).unwrap_or(("", owner));
    let mut paths = HashMap::new();
    walk(&archive.part(&format!("{folder}/_rels/{name}.rels"), budget)?, |node| {
        if let Node::Open("Relationship", it) = node
            && let Some(target) = it.get("Target")
        {
            budget.spend(PART_COST + folder.len())?;
            let path = if target.starts_with(['/', '\\']) { target } else { format!("{folder}/{target}") };
            let kind = it.get("Type").and_then(|kind| kind.rsplit('/').next().map(str::to_owned));
            paths.extend([it.get("Id"), kind].into_iter().flatten().map(|key| (key, path.clone())));
        }
        Ok(())
    })?;
    Ok(paths)
}

/// Collects the text of a cell or of a shared string, leaving out formulas and phonetic guides.
#[derive(Default)]
struct CellContent {
    text: String,
    is_in_text: bool,
    is_in_guide: bool,
    has_formula: bool,
    has_value: bool,
}

impl CellContent {
    fn visit(&mut self, node: &Node) {
        match node {
            Node::Open("t" | "v", _) => (self.is_in_text, self.has_value) = (true, true),
            Node::Close("t" | "v") => self.is_in_text = false,
            Node::Open("rPh", _) => self.is_in_guide = true,
            Node::Close("rPh") => self.is_in_guide = false,
            Node::Open("f", _) => self.has_formula = true,
            Node::Text(text) if self.is_in_text && !self.is_in_guide => self.text.push_str(text),
            _ => {}
        }
    }

    fn take(&mut self) -> String {
        std::mem::take(self).text.replace("_x000D_", "").replace("_x000A_", "\n").replace("_x005F_", "_")
    }
}

impl Workbook {
    fn read_strings(&mut self, xml: &str, budget: &mut SizeBudget) -> Result<(), Error> {
        let mut content = CellContent::default();
        walk(xml, |node| {
            content.visit(&node);
            if let Node::Close("si") = node {
                budget.spend(size_of::<String>())?;
                self.strings.push(content.take());
            }
            Ok(())
        })
    }

    fn read_styles(&mut self, xml: &str) -> Result<(), Error> {
        let mut is_for_cells = false;
        walk(xml, |node| {
            match node {
                Node::Open("numFmt", it) if self.styles.is_empty() => {
                    self.formats.extend(it.number("numFmtId").zip(it.get("formatCode")))
                }
                Node::Open("cellXfs", _) => is_for_cells = true,
                Node::Close("cellXfs") => is_for_cells = false,
                Node::Open("xf", it) if is_for_cells => self.styles.push(it.number("numFmtId").unwrap_or(0)),
                _ => {}
            }
            Ok(())
        })
    }

    fn read_sheet(&self, xml: &str, budget: &mut SizeBudget) -> Result<Sheet, Error> {
        let (mut sheet, mut content) = (Sheet::default(), CellContent::default());
        let (mut next_row, mut position) = (0, (0, 0));
        let (mut kind, mut style) = (None, None);
        let (mut zero_formulas, mut has_calculated_formula) = (Vec::new(), false);
        walk(xml, |node| {
            content.visit(&node);
            match node {
                Node::Open("row", it) => {
                    position = (it.number("r").map_or(next_row, |number| number.saturating_sub(1)).min(MAX_ROWS), 0);
                    next_row = position.0 + 1;
                }
                Node::Open("c", it) => {
                    position = it.get("r").and_then(|name| parse_reference(&name)).unwrap_or(position);
                    (kind, style, content) = (it.get("t"), it.number("s"), CellContent::default());
                }
                Node::Close("c") => {
                    let is_text = kind.as_deref() == Some("str") && content.has_value;
                    let is_uncalculated = content.has_formula && content.text.is_empty() && !is_text;
                    match content.text.as_str() {
                        "0" if content.has_formula => zero_formulas.push(position),
                        _ => has_calculated_formula |= content.has_formula && !is_uncalculated,
                    }
                    let cell = match is_uncalculated {
                        true => SheetCell::uncalculated(),
                        false => self.cell(content.take(), kind.as_deref(), style)?,
                    };
                    if cell.is_empty() {
                        budget.spend(cell.shown.len())?;
                    } else {
                        budget.spend_on_cells(&cell, 1)?;
                        sheet.cells.insert(position, cell);
                    }
                    position.1 = (position.1 + 1).min(MAX_COLUMNS);
                }
                Node::Open("mergeCell", it) => {
                    let corners = it.get("ref").and_then(|both| {
                        both.split_once(':').and_then(|(a, b)| parse_reference(a).zip(parse_reference(b)))
                    });
                    corners.map_or(Ok(()), |(first, last)| sheet.merge(first, last, budget))?;
                }
                _ => {}
            }
            Ok(())
        })?;
        // XlsxWriter saves 0 as the value of every formula, and leaves the calculating to whoever opens the file.
        if self.needs_calculating && !has_calculated_formula {
            sheet.cells.extend(zero_formulas.into_iter().map(|position| (position, SheetCell::uncalculated())));
        }
        Ok(sheet)
    }

    /// Returns a cell, given its stored value and its `t` (type) and `s` (style) attributes.
    fn cell(&self, value: String, kind: Option<&str>, style: Option<u32>) -> Result<SheetCell, Error> {
        let id = self.styles.get(style.unwrap_or(0) as usize).copied().unwrap_or(0);
        let code = self.formats.get(&id).map_or(built_in(id), String::as_str);
        Ok(match (kind, value.trim().parse::<f64>()) {
            (Some("s"), _) if !value.is_empty() => {
                let string = value.trim().parse().ok().and_then(|index: usize| self.strings.get(index));
                SheetCell::text(format_text(string.ok_or_else(|| damaged("a cell's text is missing"))?.clone(), code))
            }
            (Some("b"), Ok(number)) => SheetCell::text(if number == 0.0 { "FALSE" } else { "TRUE" }.to_owned()),
            (Some("e"), _) => SheetCell { fault: Some(Fault::ErrorValue), ..SheetCell::text(value) },
            (None | Some("n"), Ok(number)) if number.is_finite() => {
                let formatted = format_number(number, code, self.epoch_offset);
                SheetCell::number(formatted.shown, formatted.exact)
            }
            _ => SheetCell::text(format_text(value, code)),
        })
    }
}

/// Returns the row and column, counted from 0, of a cell reference such as `B7`.
fn parse_reference(name: &str) -> Option<Position> {
    let (letters, digits) = name.split_at(name.bytes().take(3).take_while(u8::is_ascii_uppercase).count());
    let column = letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter - b'A') + 1);
    let row: u32 = digits.parse().ok().filter(|&row| row <= MAX_ROWS)?;
    row.checked_sub(1).zip(column.checked_sub(1))
}
