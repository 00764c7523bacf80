//! The elements of a web page whose text is not content: scripts, edit links, hidden sort keys and the like.

use html5gum::StartTag;

const ELEMENTS: [&str; 6] = ["script", "style", "title", "template", "noscript", "textarea"];
/// The classes of wikis' edit links, footnote marks and sort keys, and of Google Sheets' row and column labels.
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

/// The name of the hidden element that is open, if any, and how deeply elements of that name are nested.
#[derive(Default)]
pub struct HiddenElement(Option<(String, usize)>);

impl HiddenElement {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    pub fn is_page_title(&self) -> bool {
        self.0.as_ref().is_some_and(|(name, _)| name == "title")
    }

    pub fn start(&mut self, name: &str, tag: &StartTag<usize>) {
        // A hidden element that is never closed ends with its table cell.
        self.0.take_if(|(open, _)| matches!(name, "table" | "tr" | "td" | "th") && !ELEMENTS.contains(&open.as_str()));
        match &mut self.0 {
            _ if tag.self_closing => {}
            Some((open, depth)) => *depth += usize::from(open == name),
            None => self.0 = is_hidden_element(name, tag).then(|| (name.to_owned(), 1)),
        }
    }

    pub fn end(&mut self, name: &str) {
        self.0.take_if(|(open, depth)| {
            *depth -= usize::from(open == name);
            *depth == 0
        });
    }
}

fn is_hidden_element(name: &str, tag: &StartTag<usize>) -> bool {
    let attribute = |name: &str| tag.attributes.get(name.as_bytes()).map(|it| String::from_utf8_lossy(&it.value));
    // The class `reference` marks a footnote in wikis, but an ordinary link in pages made by Sphinx.
    let is_hidden_class = |class: &str| CLASSES.contains(&class) && (class != "reference" || name == "sup");
    let has_class = || attribute("class").is_some_and(|classes| classes.split(' ').any(is_hidden_class));
    let is_hidden = || attribute("style").is_some_and(|style| style.replace(' ', "").contains("display:none"));
    match name {
        "span" => has_class() || is_hidden(),
        "a" | "sup" | "th" => has_class(),
        _ => ELEMENTS.contains(&name),
    }
}
