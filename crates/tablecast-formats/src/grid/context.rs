//! What a reader knows about the surroundings of a grid.

use tablecast::Mode;
use tablecast::internal::Source;

use crate::tags::Tag;

/// The kind of file that a grid is in, which decides how readily the grid is taken for a random table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// The grid is among prose and other kinds of table, so it is read only if it is a dice table.
    Document,
    /// The grid is the whole file or worksheet, so it must be a random table of some kind.
    Sheet,
    /// The grid is in a document and has no dice, and is read as a list of its rows.
    PlainGrid,
}

/// How a title is set, which tells how likely it is to be the table's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TitleStyle {
    /// The name of a worksheet, which always names its table.
    SheetName,
    Heading,
    /// A heading that is right under another, and more than one level below it.
    Subtitle,
    /// A bold line, which may only be a sentence that the author stresses.
    BoldLine,
}

/// The titles and prose around a grid. They name its tables, and may name their dice.
#[derive(Clone, Debug)]
pub struct Context {
    pub setting: Setting,
    /// The file's name, without folders and extension.
    pub stem: String,
    /// The title in the front matter, or in the head of a web page.
    pub page_title: Option<String>,
    /// The nearest title above the grid, or the name of its worksheet.
    pub title: Option<String>,
    pub title_style: TitleStyle,
    /// Whether `title` is the table's own `<caption>`.
    pub has_html_caption: bool,
    /// The table's own Pandoc caption, which is a better name than `title`.
    pub caption: Option<String>,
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
            page_title: None,
            title: None,
            has_html_caption: false,
            title_style: TitleStyle::SheetName,
            caption: None,
            headings: Vec::new(),
            prose: Vec::new(),
            id: None,
        }
    }

    /// Returns a copy without the tag in its titles or its file's name, and the mode that the tag gives. Returns `None`
    /// if there is no tag.
    pub fn without_tag(&self) -> Option<(Context, Mode)> {
        let stem = Some(&self.stem).filter(|_| self.setting == Setting::Sheet);
        let mode = self.caption.iter().chain(&self.title).chain(stem).find_map(|title| Tag::split(title).1?.mode())?;
        let mut context = self.clone();
        let titles = context.caption.iter_mut().chain(&mut context.title).chain([&mut context.stem]);
        titles.for_each(|title| _ = Tag::take_mode(title));
        Some((context, mode))
    }

    /// Returns the texts that may name a table's dice, the likeliest first.
    pub fn hints(&self) -> impl Iterator<Item = &str> {
        let titles = self.caption.iter().chain(&self.title);
        titles.chain(&self.prose).chain(&self.headings).chain([&self.stem]).map(String::as_str)
    }
}
