//! Reads one result (a row) of a RollTable. Foundry renamed its fields in versions 10, 12 and 13, so most have
//! several names here.

use tablecast::internal::data::Node;
use tablecast::internal::model::{Link, Range, Row, Weight, Written};
use tablecast::internal::notation::escape;
use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic, Error, Limits, Mode};

use super::text;

/// Reads a result, and adds a warning for each roll in its text that cannot be rolled.
pub fn read(node: &Node, mode: Mode, limits: &Limits, warnings: &mut Vec<(Diagnostic, Span)>) -> Result<Row, Error> {
    if !node.is_map() {
        let error = Error::error(Code::Syntax, format!("expected one of Foundry's results, found {}", node.kind()));
        return Err(error.with_help("in Foundry, right-click the table and choose Export Data"));
    }
    let written = |name| node.text(name).zip(node.get(name).map(|value| value.span));
    let html = written("description").or_else(|| written("text")).map(|(html, span)| {
        let (notation, unrolled) = text::notation(html, limits);
        warnings.extend(unrolled.into_iter().map(|warning| (warning, span)));
        Written::new(notation, span)
    });
    let name = written("name").map(|(name, span)| Written::new(escape(name.trim()), span));
    let mut texts = [name, html].into_iter().flatten();
    let mut row = Row::new("", node.span);
    if let Some(label) = texts.next() {
        (row.label, row.label_span) = (label.text, label.span);
    }
    if let Some(description) = texts.next().filter(|it| !it.text.is_empty() && it.text != row.label) {
        row.details_mut().description = Some(description.into());
    }
    if let Some(link) = link(node) {
        if row.label.is_empty() {
            row.label = escape(link.id.as_deref().unwrap_or_default());
        }
        row.details_mut().link = Some(Box::new(link));
    }
    if row.label.is_empty() {
        row.label = escape(image_path(node).unwrap_or_default());
    }
    if mode == Mode::Deck {
        row.details_mut().id = node.text("_id").map(str::to_owned);
    }
    row.range = range(node)?;
    row.weight = match node.text("weight").map(Weight::parse) {
        Some(Err(fault)) if row.range.is_none() => {
            return Err(Error::error(Code::BadWeight, format!("this result's weight {fault}")));
        }
        weight => weight.and_then(Result::ok).unwrap_or_default(),
    };
    Ok(row)
}

/// Returns the path of a result's image, for results such as cards that have no text. Foundry's default dice icon is
/// ignored, because it does not tell results apart.
fn image_path<'n>(node: &'n Node) -> Option<&'n str> {
    node.text("img").filter(|path| !path.starts_with("icons/svg/d20"))
}

fn range(node: &Node) -> Result<Option<Range>, Error> {
    let ends: Vec<_> = match node.get("range") {
        Some(range) if range.is_list() && range.items().iter().all(Node::is_null) => Vec::new(),
        Some(range) if range.is_list() => range.items().iter().map(|end| end.scalar().unwrap_or(end.kind())).collect(),
        Some(range) => vec![range.scalar().unwrap_or(range.kind())],
        None => ["rangeL", "rangeH"].iter().filter_map(|end| node.text(end)).collect(),
    };
    let number = |end: &str| Range::parse(end.trim_end_matches(".0")).filter(|it| it.low == it.high).map(|it| it.low);
    let range = match ends[..] {
        [] => return Ok(None),
        [printed] => Range::parse(printed),
        [low, high] => number(low).zip(number(high)).map(|(low, high)| Range::new(low, high)),
        _ => None,
    };
    let error = || Error::error(Code::BadDice, format!("{} is not a range", quote(&ends.join(" to "))));
    let help = "a range is two whole numbers, the lower first";
    range.filter(|range| range.low <= range.high).map(Some).ok_or_else(|| error().with_help(help))
}

/// Returns the result's link to another document, which may be a table. A link that is clearly to something else,
/// such as an item, gets no title, so that it cannot match a table of the same name.
fn link(node: &Node) -> Option<Link> {
    let first = |names: &[&str]| names.iter().find_map(|name| node.text(name));
    if matches!(node.text("type"), Some("0" | "text")) {
        return None;
    }
    let (collection, id) = match node.text("documentUuid") {
        Some(uuid) => uuid.rsplit_once('.').map_or(("", None), |(collection, id)| (collection, Some(id))),
        None => (first(&["documentCollection", "collection"])?, first(&["documentId", "resultId"])),
    };
    let title = first(&["name", "text"]).filter(|_| may_hold_tables(collection));
    Some(Link { id: id.map(str::to_owned), title: title.map(str::to_owned) })
}

/// Guesses from a collection's name whether it may hold tables. Before version 13, a link into a compendium gives
/// only the compendium's name, and not the type of the document.
fn may_hold_tables(collection: &str) -> bool {
    const OTHER_KINDS: &[&str] = &[
        "actor",
        "item",
        "journal",
        "scene",
        "macro",
        "playlist",
        "cards",
        "monster",
        "bestiary",
        "spell",
        "equipment",
    ];
    let kind = collection.rsplit('.').next().unwrap_or_default().to_lowercase();
    kind.contains("table") || !OTHER_KINDS.iter().any(|other| kind.contains(other))
}
