//! What a reader knows about the surroundings of a grid.

use tablecast::internal::Source;

/// The kind of file that a grid is in, which decides how readily the grid is taken for a random table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The grid is among prose and other kinds of table, so it is read only if it is a dice table.
    Document,
    /// The grid is the whole file or worksheet, so it must be a random table of some kind.
    Sheet,
}

/// The titles and prose around a grid. They name its tables, and may name their dice.
#[derive(Clone, Debug)]
pub struct Context {
    pub setting: Setting,
    /// The file's name, without folders and extension.
    pub stem: String,
    /// The nearest title above the grid, or the name of its worksheet.
    pub title: Option<String>,
    /// The headings above that title, nearest first.
    pub headings: Vec<String>,
    /// The paragraphs between the title and the grid, nearest first.
    pub prose: Vec<String>,
    /// The id by which links refer to the table.
    pub id: Option<String>,
}

impl Context {
    pub fn new(setting: Setting, source: &Source) -> Context {
        Context {
            setting,
            stem: source.stem().to_owned(),
            title: None,
            headings: Vec::new(),
            prose: Vec::new(),
            id: None,
        }
    }

    /// Returns the texts that may name a table's dice, the likeliest first.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        self.title.iter().chain(&self.prose).chain(&self.headings).chain([&self.stem]).map(String::as_str)
    }
}
