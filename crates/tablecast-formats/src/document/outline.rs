//! Keeps track of the headings and paragraphs above the current place in a document.

use tablecast::internal::Source;

use crate::grid::{Context, Heading, Setting, TitleStyle};
use crate::tags::Tag;
use crate::words::one_line;

/// How many bytes of each title and paragraph are kept.
pub const MAX_TEXT_LENGTH: usize = 1000;
/// How many paragraphs above a table are searched for its dice.
const MAX_PARAGRAPHS: usize = 4;

/// The headings and the latest paragraphs that a reader has passed on its way down a document.
pub struct Outline {
    /// The file's name, without folders and extension.
    pub stem: String,
    /// The title in the front matter, or in the head of a web page.
    page_title: Option<String>,
    /// The level and text of each heading that applies here, outermost first.
    pub headings: Vec<(usize, String)>,
    /// The paragraphs since the last heading or table, nearest first.
    pub prose: Vec<String>,
    /// The style of the last heading.
    style: TitleStyle,
    /// The tag that ended the last heading. The text in `headings` is without it.
    pub tag: Option<Tag>,
}

impl Outline {
    /// The heading level of a bold line, which ranks below every real heading.
    pub const BOLD_LEVEL: usize = 7;

    pub fn new(source: &Source) -> Outline {
        Outline {
            stem: source.stem().to_owned(),
            page_title: None,
            headings: Vec::new(),
            prose: Vec::new(),
            style: TitleStyle::Heading,
            tag: None,
        }
    }

    /// Records the page's title, without the name of its site: `Owls | The Almanac`.
    pub fn page_title(&mut self, text: &str) {
        let text = one_line(&text[..text.floor_char_boundary(MAX_TEXT_LENGTH)]);
        let own = text.split(" | ").next().filter(|own| own.contains(char::is_alphabetic));
        self.page_title = self.page_title.take().or(own.map(str::to_owned));
    }

    pub fn heading(&mut self, level: usize, text: &str) {
        let text = one_line(&text[..text.floor_char_boundary(MAX_TEXT_LENGTH)]);
        let (name, tag) = Tag::split(&text);
        if !text.is_empty() {
            self.tag = tag;
            let depth = self.headings.len();
            self.headings.retain(|&(outer, _)| outer < level);
            let skips_level = self.headings.last().is_some_and(|&(outer, _)| outer + 1 < level);
            self.style = match level {
                Outline::BOLD_LEVEL => TitleStyle::BoldLine,
                _ if skips_level && self.prose.is_empty() && self.headings.len() == depth => TitleStyle::Subtitle,
                _ => TitleStyle::Heading,
            };
            self.headings.push((level, name.to_owned()));
            self.prose.clear();
        }
    }

    /// Records a bold line as a heading, unless it is an instruction such as `Roll 1d6:`.
    pub fn bold_line(&mut self, text: &str) {
        let words = text.trim_end_matches([':', '.', ' ']);
        match Heading::read(words).is_bare_dice() {
            true => self.paragraph(text),
            false => self.heading(Outline::BOLD_LEVEL, text.trim_end_matches([':', ' '])),
        }
    }

    pub fn is_titled_by_a_die(&self) -> bool {
        self.headings.last().is_some_and(|(_, title)| Heading::read(title).dice().is_some())
    }

    pub fn paragraph(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.prose.truncate(MAX_PARAGRAPHS - 1);
            self.prose
                .insert(0, text[text.ceil_char_boundary(text.len().saturating_sub(MAX_TEXT_LENGTH))..].to_owned());
        }
    }

    /// Returns the context of the next table. The paragraphs go with it, and do not apply to later tables.
    pub fn take_context(&mut self, caption: Option<String>) -> Context {
        let has_html_caption = caption.is_some();
        let title_style = if has_html_caption { TitleStyle::Heading } else { self.style };
        let mut headings: Vec<_> = self.headings.iter().rev().map(|(_, text)| text.clone()).collect();
        headings.iter_mut().zip(self.tag).for_each(|(nearest, tag)| *nearest = format!("{nearest} {tag}"));
        let mut titles = caption.into_iter().chain(headings);
        let (title, prose) = (titles.next(), std::mem::take(&mut self.prose));
        Context {
            setting: Setting::Document,
            stem: self.stem.clone(),
            page_title: self.page_title.clone(),
            title,
            has_html_caption,
            title_style,
            caption: None,
            headings: titles.collect(),
            prose,
            id: None,
        }
    }
}
