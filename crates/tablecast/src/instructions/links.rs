//! Links in a row: `[[#Gems]]`, `[[Loot#Gems|stones]]` and `[Gems](loot.md#gems)`.
//!
//! The readers of Markdown keep only a link's text, so links are looked for in the row as its file has it.

use std::ops::Range;

use super::{Instruction, MAX_TRIES, Reader, Repeats, Tables, Task, add, sentences};

/// Some books put this before a link that is to be rolled on.
const ARROW: char = '▶';

pub struct Link {
    /// The whole link, which is what a row has if its format knows nothing of links.
    typed: String,
    shown: String,
    /// The name of the file, without folders and extension. It is empty for the link's own file.
    pub note: String,
    /// A heading, or `^` and a block id. It is empty for a whole note.
    pub part: String,
}

pub fn find_links(row: &str) -> Vec<Link> {
    let (mut links, mut from) = (Vec::new(), 0);
    while let Some(start) = row[from..].find('[').map(|at| from + at).filter(|_| links.len() < MAX_TRIES) {
        let link = wiki_link(&row[start..]).or_else(|| markdown_link(&row[start..]));
        from = start + link.as_ref().map_or(1, |link| link.typed.len());
        let is_picture = row[..start].ends_with('!');
        links.extend(link.filter(|link| !is_picture && !link.shown.is_empty()));
    }
    links
}

fn wiki_link(text: &str) -> Option<Link> {
    let inside = text.strip_prefix("[[")?;
    let inside = &inside[..inside.find(['[', ']']).filter(|&end| inside[end..].starts_with("]]"))?];
    let (address, shown) = inside.split_once('|').unwrap_or((inside, inside.trim_start_matches('#')));
    Some(Link::new(&text[..inside.len() + 4], shown, address.trim_end_matches('\\')))
}

fn markdown_link(text: &str) -> Option<Link> {
    let end = text[1..].find(['[', ']'])? + 1;
    let address = text[end..].strip_prefix("](")?;
    let address = &address[..address.find([')', '[']).filter(|&end| address[end..].starts_with(')'))?];
    let typed = &text[..end + address.len() + 3];
    let address = address.trim_matches(['<', '>']).replace("%20", " ");
    (!address.contains(':')).then(|| Link::new(typed, &text[1..end], &address))
}

impl Link {
    fn new(typed: &str, shown: &str, address: &str) -> Link {
        let (path, part) = address.split_at(address.find(['#', '^']).unwrap_or(address.len()));
        let note = path.trim_end_matches('/').rsplit('/').next().unwrap_or(path).trim_end_matches(".md");
        let part = part.rsplit('#').next().unwrap_or(part);
        let shown = shown.trim_matches(['*', '_', ' ']);
        Link { typed: typed.to_owned(), shown: shown.to_owned(), note: note.to_owned(), part: part.to_owned() }
    }
}

/// Returns the place in one of a row's texts of each link that is in it. If a link's words come there more often than
/// the row has such links, it is unclear which are linked, and none has a place.
pub fn place<'l>(links: &'l [Link], text: &str) -> Vec<(Range<usize>, &'l Link)> {
    let mut placed = Vec::new();
    for (position, link) in links.iter().enumerate() {
        let words = if text.contains(&link.typed) { &link.typed } else { &link.shown };
        let is_whole = |place: &Range<usize>| {
            !text[..place.start].ends_with(char::is_alphanumeric)
                && !text[place.end..].starts_with(char::is_alphanumeric)
        };
        let places: Vec<_> = text.match_indices(words).map(|(at, _)| at..at + words.len()).filter(is_whole).collect();
        let count_alike = |links: &[Link]| links.iter().filter(|other| other.shown == link.shown).count();
        let own = places.get(count_alike(&links[..position])).filter(|_| places.len() <= count_alike(links));
        placed.extend(own.map(|place| (place.clone(), link)));
    }
    placed
}

impl<T: Tables> Reader<'_, T> {
    pub(super) fn add_links(&self, found: &mut Vec<Instruction<T::Table>>) {
        for (place, link) in &self.links {
            let before = self.text[..place.start].trim_end_matches(['\u{fe0e}', '\u{fe0f}', ' ']);
            let start = before.strip_suffix(ARROW).map_or(place.start, str::len);
            let has_arrow = link.shown.starts_with(ARROW) || sentences::before(self.text, place.start).contains(ARROW);
            let task = match self.tables.linked(link, has_arrow) {
                _ if sentences::is_mention(self.text, place) => continue,
                Some(table) => Task::Table(table, Repeats::default(), None),
                None if has_arrow => Task::Missing(link.shown.trim_start_matches([ARROW, ' ']).to_owned()),
                None => continue,
            };
            add(found, Instruction { span: start..place.end, task });
        }
    }
}
