//! Unpacks the parts (files) of a zip archive within the size limit, and walks through their XML.

use std::collections::HashMap;
use std::io::{Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use tablecast::Error;

use super::damaged;
use super::sheet::SizeBudget;

/// The bytes charged for each part that is listed or opened, so that a workbook cannot have countless empty ones.
pub const PART_COST: usize = 4 << 10;

pub struct Archive<'b> {
    zip: zip::ZipArchive<Cursor<&'b [u8]>>,
    /// The index of each part, by its [`normal_path`].
    parts: HashMap<String, usize>,
}

/// Returns the one spelling of a path that all programs' spellings of it share. Letter case does not count in a
/// workbook, and some programs write `./`, `../`, backslashes or `%20`.
fn normal_path(path: &str) -> String {
    let mut steps = Vec::new();
    for step in path.split(['/', '\\']) {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            name => steps.push(name),
        }
    }
    steps.join("/").replace("%20", " ").to_lowercase()
}

impl<'b> Archive<'b> {
    pub fn open(bytes: &'b [u8]) -> Result<Archive<'b>, Error> {
        let zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        let parts = (0..zip.len()).filter_map(|index| Some((normal_path(zip.name_for_index(index)?), index))).collect();
        Ok(Archive { zip, parts })
    }

    pub fn has(&self, path: &str) -> bool {
        self.parts.contains_key(&normal_path(path))
    }

    /// Returns a part's text, which is empty if there is no such part.
    pub fn part(&mut self, path: &str, budget: &mut SizeBudget) -> Result<String, Error> {
        let Some(&index) = self.parts.get(&normal_path(path)) else { return Ok(String::new()) };
        let part = self.zip.by_index(index).map_err(damaged)?;
        let stated = part.size();
        // Charge for every read, because many sheets may name the same part. Charge the packed size if that is larger,
        // because unpacking takes time even when it yields nothing.
        budget.spend(usize::try_from(stated.max(part.compressed_size())).unwrap_or(usize::MAX))?;
        budget.spend(PART_COST + path.len())?;
        let mut bytes = Vec::new();
        part.take(stated + 1).read_to_end(&mut bytes).map_err(damaged)?;
        if bytes.len() as u64 > stated {
            return Err(damaged("a part unpacks to more than its stated size, which is the limit for it"));
        }
        String::from_utf8(bytes).map_err(|_| damaged("it is not in UTF-8, or it is locked with a password"))
    }
}

/// One XML event. Element names have no namespace prefix.
pub enum Node<'x> {
    Open(&'x str, Attributes<'x>),
    Text(&'x str),
    Close(&'x str),
}

pub struct Attributes<'x>(&'x BytesStart<'x>);

impl Attributes<'_> {
    pub fn get(&self, name: &str) -> Option<String> {
        let mut all = self.0.attributes();
        let found = all.with_checks(false).map_while(Result::ok).find(|it| it.key.local_name().as_ref() == name)?;
        quick_xml::escape::unescape(&found.value).ok().map(String::from)
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse::<u64>().ok().map(|number| u32::try_from(number).unwrap_or(u32::MAX))
    }
}

/// Calls `visit` for each start tag, run of text and end tag, in order.
pub fn walk(xml: &str, mut visit: impl FnMut(Node) -> Result<(), Error>) -> Result<(), Error> {
    let mut reader = quick_xml::Reader::from_str(xml);
    let mut depth = 0usize;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(_) if depth > 1000 => return Err(damaged("its XML nests deeper than the limit of 1000")),
            Event::Start(tag) => {
                depth += 1;
                visit(Node::Open(tag.local_name().as_ref(), Attributes(&tag)))?;
            }
            Event::Empty(tag) => {
                visit(Node::Open(tag.local_name().as_ref(), Attributes(&tag)))?;
                visit(Node::Close(tag.local_name().as_ref()))?;
            }
            Event::End(tag) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(tag.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.xml10_content());
                visit(Node::Text(&quick_xml::escape::unescape(&entity).map_err(damaged)?))?;
            }
            Event::Eof if depth > 0 => return Err(damaged("it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
