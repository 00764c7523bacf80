//! Excel's format.

use std::collections::HashMap;

use tablecast::Error;

use super::xml::{Archive, Node, PART_SIZE, walk};
use super::{COLUMNS, ROWS, Room, Sheet, damaged, shown};

/// What the cells of every sheet refer to.
#[derive(Default)]
struct Shared {
    strings: Vec<String>,
    /// Each style's number format.
    styles: Vec<u32>,
    formats: HashMap<u32, String>,
    days_ahead: i64,
}

pub fn sheets(archive: &mut Archive, room: &mut Room) -> Result<Vec<Sheet>, Error> {
    if !archive.has("xl/workbook.xml") {
        return Err(damaged("it is a zip archive, but neither xlsx nor ods"));
    }
    let (mut shared, mut listed, mut paths) = (Shared::default(), Vec::new(), HashMap::new());
    walk(&archive.part("xl/workbook.xml", room)?, |node| {
        match node {
            Node::Open("sheet", it) => {
                room.spend(PART_SIZE)?;
                listed.extend(it.get("name").zip(it.get("id")));
            }
            Node::Open("workbookPr", it) if matches!(it.get("date1904").as_deref(), Some("1" | "true")) => {
                shared.days_ahead = 1462
            }
            _ => {}
        }
        Ok(())
    })?;
    // By id, and by kind for the parts that there is one of.
    walk(&archive.part("xl/_rels/workbook.xml.rels", room)?, |node| {
        if let Node::Open("Relationship", it) = node
            && let Some(target) = it.get("Target")
        {
            room.spend(PART_SIZE)?;
            let path = target.strip_prefix('/').map_or_else(|| format!("xl/{target}"), str::to_owned);
            let kind = it.get("Type").and_then(|kind| kind.rsplit('/').next().map(str::to_owned));
            paths.extend([it.get("Id"), kind].into_iter().flatten().map(|key| (key, path.clone())));
        }
        Ok(())
    })?;
    let path = |key: &str| paths.get(key).map_or("", String::as_str);
    shared.read_strings(&archive.part(path("sharedStrings"), room)?, room)?;
    shared.read_styles(&archive.part(path("styles"), room)?)?;
    let sheet = |(name, id): (String, String)| match archive.has(path(&id)) {
        true => Ok(Sheet { name, ..shared.read_sheet(&archive.part(path(&id), room)?, room)? }),
        false => Err(damaged("a sheet is missing")),
    };
    listed.into_iter().map(sheet).collect()
}

/// Gathers the text of a cell or of a shared string, less formulas and phonetic guides.
#[derive(Default)]
struct Content {
    text: String,
    is_in_text: bool,
    is_in_guide: bool,
    has_formula: bool,
    has_value: bool,
}

impl Content {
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

impl Shared {
    fn read_strings(&mut self, xml: &str, room: &mut Room) -> Result<(), Error> {
        let mut content = Content::default();
        walk(xml, |node| {
            content.visit(&node);
            if let Node::Close("si") = node {
                room.spend(size_of::<String>())?;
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

    fn read_sheet(&self, xml: &str, room: &mut Room) -> Result<Sheet, Error> {
        let (mut sheet, mut content) = (Sheet::default(), Content::default());
        let (mut next_row, mut place) = (0, (0, 0));
        let (mut kind, mut style) = (None, None);
        walk(xml, |node| {
            content.visit(&node);
            match node {
                Node::Open("row", it) => {
                    place = (it.number("r").map_or(next_row, |number| number.saturating_sub(1)).min(ROWS), 0);
                    next_row = place.0 + 1;
                }
                Node::Open("c", it) => {
                    place = it.get("r").and_then(|name| position(&name)).unwrap_or(place);
                    (kind, style, content) = (it.get("t"), it.number("s"), Content::default());
                }
                Node::Close("c") => {
                    let is_text = kind.as_deref() == Some("str") && content.has_value;
                    if content.has_formula && content.text.is_empty() && !is_text {
                        return Err(
                            damaged("a formula has no saved value").with_help("open it in a spreadsheet and save it")
                        );
                    }
                    let text = self.shown(content.take(), kind.as_deref(), style)?;
                    if text.trim().is_empty() {
                        room.spend(text.len())?;
                    } else {
                        room.spend_on_cells(&text, 1)?;
                        sheet.cells.insert(place, (text, false));
                    }
                    place.1 = (place.1 + 1).min(COLUMNS);
                }
                Node::Open("mergeCell", it) => {
                    let corners = it
                        .get("ref")
                        .and_then(|both| both.split_once(':').and_then(|(a, b)| position(a).zip(position(b))));
                    corners.map_or(Ok(()), |(first, last)| sheet.merge_down(first, last.0, room))?;
                }
                _ => {}
            }
            Ok(())
        })?;
        Ok(sheet)
    }

    fn shown(&self, value: String, kind: Option<&str>, style: Option<u32>) -> Result<String, Error> {
        Ok(match (kind, value.trim().parse::<f64>()) {
            (Some("s"), _) if !value.is_empty() => {
                let string = value.trim().parse().ok().and_then(|index: usize| self.strings.get(index));
                string.ok_or_else(|| damaged("a cell's text is missing"))?.clone()
            }
            (Some("b"), Ok(number)) => if number == 0.0 { "FALSE" } else { "TRUE" }.to_owned(),
            (None | Some("n"), Ok(number)) if number.is_finite() => {
                let id = self.styles.get(style.unwrap_or(0) as usize).copied().unwrap_or(0);
                shown::number(
                    number,
                    self.formats.get(&id).map_or(shown::built_in(id), String::as_str),
                    self.days_ahead,
                )
            }
            _ => value,
        })
    }
}

/// The row and column of a name such as `B7`, from 0.
fn position(name: &str) -> Option<(u32, u32)> {
    let (letters, digits) = name.split_at(name.bytes().take(3).take_while(u8::is_ascii_uppercase).count());
    let column = letters.bytes().fold(0, |column, letter| column * 26 + u32::from(letter - b'A') + 1);
    let row: u32 = digits.parse().ok().filter(|&row| row <= ROWS)?;
    row.checked_sub(1).zip(column.checked_sub(1))
}
