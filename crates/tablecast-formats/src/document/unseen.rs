//! The parts of a web page that are no part of what it says.

use html5gum::StartTag;

const ELEMENTS: [&str; 6] = ["script", "style", "title", "template", "noscript", "textarea"];
/// Wikis' edit links, footnote marks and sort keys, and the row and column names of Google Sheets.
const CLASSES: [&str; 8] = [
    "mw-editsection",
    "editsection",
    "headerlink",
    "reference",
    "sortkey",
    "row-header",
    "row-headers-background",
    "column-headers-background",
];

/// The unseen element that is open, and how deep elements of its name are nested.
#[derive(Default)]
pub struct Unseen(Option<(String, usize)>);

impl Unseen {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn start(&mut self, name: &str, tag: &StartTag<usize>) {
        // One that is never closed ends with its cell.
        self.0.take_if(|(open, _)| matches!(name, "table" | "tr" | "td" | "th") && !ELEMENTS.contains(&open.as_str()));
        match &mut self.0 {
            _ if tag.self_closing => {}
            Some((open, depth)) => *depth += usize::from(open == name),
            None => self.0 = is_unseen(name, tag).then(|| (name.to_owned(), 1)),
        }
    }

    pub fn end(&mut self, name: &str) {
        self.0.take_if(|(open, depth)| {
            *depth -= usize::from(open == name);
            *depth == 0
        });
    }
}

fn is_unseen(name: &str, tag: &StartTag<usize>) -> bool {
    let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|it| String::from_utf8_lossy(&it.value));
    // A link of the class `reference` is an ordinary one in Sphinx's pages.
    let is_listed = |class: &str| CLASSES.contains(&class) && (class != "reference" || name == "sup");
    let has_class = || attribute("class").is_some_and(|classes| classes.split(' ').any(is_listed));
    let is_hidden = || attribute("style").is_some_and(|style| style.replace(' ', "").contains("display:none"));
    match name {
        "span" => has_class() || is_hidden(),
        "a" | "sup" | "th" => has_class(),
        _ => ELEMENTS.contains(&name),
    }
}
