//! Documents with tables among their prose: Markdown and HTML.

pub mod html;
mod inline;
mod items;
mod list;
pub mod markdown;
mod obsidian;
mod pipes;
mod unseen;

pub use pipes::is_rule;
use tablecast::internal::Source;

use crate::grid::{Context, Heading, Setting, one_line};

/// Of each title and paragraph, this many bytes are kept.
const LONGEST: usize = 1000;
/// The paragraphs above a table that may name its dice.
const MOST_PARAGRAPHS: usize = 4;

/// The titles and the prose that a reader has passed on its way down a document.
struct Outline {
    stem: String,
    /// Levels and texts, outermost first.
    headings: Vec<(usize, String)>,
    prose: Vec<String>,
}

impl Outline {
    /// Below every heading: a bold line.
    const BOLD: usize = 7;

    fn new(source: &Source) -> Outline {
        Outline { stem: source.stem().to_owned(), headings: Vec::new(), prose: Vec::new() }
    }

    fn heading(&mut self, level: usize, text: &str) {
        let text = one_line(&text[..text.floor_char_boundary(LONGEST)]);
        if !text.is_empty() {
            self.headings.retain(|&(outer, _)| outer < level);
            self.headings.push((level, text));
            self.prose.clear();
        }
    }

    /// A bold sentence such as `Roll 1d6:` is an order, and no title.
    fn bold_line(&mut self, text: &str) {
        let words = text.trim_end_matches([':', '.', ' ']);
        match Heading::read(words).is_bare_dice() {
            true => self.paragraph(text),
            false => self.heading(Outline::BOLD, text.trim_end_matches([':', ' '])),
        }
    }

    fn is_titled_by_a_die(&self) -> bool {
        self.headings.last().is_some_and(|(_, title)| Heading::read(title).dice().is_some())
    }

    fn paragraph(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.prose.truncate(MOST_PARAGRAPHS - 1);
            self.prose.insert(0, text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST))..].to_owned());
        }
    }

    /// What stands around the next table, which uses up the prose.
    fn context(&mut self, caption: Option<String>) -> Context {
        let mut titles = caption.into_iter().chain(self.headings.iter().rev().map(|(_, text)| text.clone()));
        let (title, prose) = (titles.next(), std::mem::take(&mut self.prose));
        Context {
            setting: Setting::Document,
            stem: self.stem.clone(),
            title,
            headings: titles.collect(),
            prose,
            id: None,
        }
    }
}

/// A note's number in raised digits, so that it does not run into the number before it.
fn raised(text: &str) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    text.chars().map(|c| c.to_digit(10).map_or(c, |digit| DIGITS[digit as usize])).collect()
}
