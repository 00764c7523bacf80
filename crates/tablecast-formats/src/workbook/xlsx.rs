//! Reads Excel workbooks (xlsx and xlsm).

use std::collections::HashMap;

use tablecast::Error;

use super::xml::{Archive, Node, PART_COST, walk};
use super::{MAX_COLUMNS, MAX_ROWS, Sheet, SizeBudget, damaged, number_format};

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
}

pub fn sheets(archive: &mut Archive, budget: &mut SizeBudget) -> Result<Vec<Sheet>, Error> {
    if !archive.has("xl/workbook.xml") {
        return Err(damaged("it is a zip archive, but neither xlsx nor ods"));
    }
    let (mut workbook, mut sheet_ids, mut paths) = (Workbook::default(), Vec::new(), HashMap::new());
    walk(&archive.part("xl/workbook.xml", budget)?, |node| {
        match node {
            Node::Open("sheet", it) => {
                budget.spend(PART_COST)?;
                sheet_ids.extend(it.get("name").zip(it.get("id")));
            }
            Node::Open("workbookPr", it) if matches!(it.get("date1904").as_deref(), Some("1" | "true")) => {
                workbook.epoch_offset = 1462
            }
            _ => {}
        }
        Ok(())
    })?;
    // Record each part's path under its id, and under its type too, which is how strings and styles are found.
    walk(&archive.part("xl/_rels/workbook.xml.rels", budget)?, |node| {
        if let Node::Open("Relationship", it) = node
            && let Some(target) = it.get("Target")
        {
            budget.spend(PART_COST)?;
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            let kind = it.get("Type").and_then(|kind| kind.rsplit('/').next().map(str::to_owned));
            paths.extend([it.get("Id"), kind].into_iter().flatten().map(|key| (key, path.clone())));
        }
        Ok(())
    })?;
    let path = |key: &str| paths.get(key).map_or("", String::as_str);
    workbook.read_strings(&archive.part(path("sharedStrings"), budget)?, budget)?;
    workbook.read_styles(&archive.part(path("styles"), budget)?)?;
    let sheet = |(name, id): (String, String)| match archive.has(path(&id)) {
        true => Ok(Sheet { name, ..workbook.read_sheet(&archive.part(path(&id), budget)?, budget)? }),
        false => Err(damaged("a sheet is missing")),
    };
    sheet_ids.into_iter().map(sheet).collect()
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
                    if content.has_formula && content.text.is_empty() && !is_text {
                        return Err(
                            damaged("a formula has no saved value").with_help("open it in a spreadsheet and save it")
                        );
                    }
                    let text = self.cell_text(content.take(), kind.as_deref(), style)?;
                    if text.trim().is_empty() {
                        budget.spend(text.len())?;
                    } else {
                        budget.spend_on_cells(&text, 1)?;
                        sheet.cells.insert(position, (text, false));
                    }
                    position.1 = (position.1 + 1).min(MAX_COLUMNS);
                }
                Node::Open("mergeCell", it) => {
                    let corners = it.get("ref").and_then(|both| {
                        both.split_once(':').and_then(|(a, b)| parse_reference(a).zip(parse_reference(b)))
                    });
                    corners.map_or(Ok(()), |(first, last)| sheet.merge_down(first, last.0, budget))?;
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(sheet)
    }

    /// Returns a cell's text, given its stored value and its `t` (type) and `s` (style) attributes.
    fn cell_text(&self, value: String, kind: Option<&str>, style: Option<u32>) -> Result<String, Error> {
        Ok(match (kind, value.trim().parse::<f64>()) {
            (Some("s"), _) if !value.is_empty() => {
                let string = value.trim().parse().ok().and_then(|index: usize| self.strings.get(index));
                string.ok_or_else(|| damaged("a cell's text is missing"))?.clone()
            }
            (Some("b"), Ok(number)) => if number == 0.0 { "FALSE" } else { "TRUE" }.to_owned(),
            (None | Some("n"), Ok(number)) if number.is_finite() => {
                let id = self.styles.get(style.unwrap_or(0) as usize).copied().unwrap_or(0);
                number_format::display(
                    number,
                    self.formats.get(&id).map_or(number_format::built_in(id), String::as_str),
                    self.epoch_offset,
                )
            }
            _ => value,
        })
    }
}

/// Returns the row and column, counted from 0, of a cell reference such as `B7`.
fn parse_reference(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.bytes().take(3).take_while(u8::is_ascii_uppercase).count());
    let column = letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter - b'A') + 1);
    let row: u32 = digits.parse().ok().filter(|&row| row <= MAX_ROWS)?;
    row.checked_sub(1).zip(column.checked_sub(1))
}
