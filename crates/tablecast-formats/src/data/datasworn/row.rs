//! Reads one row of an oracle, including the follow-up rolls that its `oracle_rolls` asks for.

use tablecast::internal::data::Node;
use tablecast::internal::model::{Field, Range, Row, Weight, Written};
use tablecast::internal::notation::{Directive, Target, Text};
use tablecast::internal::{Diagnose, Span};
use tablecast::{Code, Error};

use super::{COLUMNS, Index, Oracle, text};

/// Returns the value that holds a row's `min` and `max`: `roll` in version 0.1.0, and the row itself in 0.0.10.
fn bounds<'n, 'a>(row: &'n Node<'a>) -> &'n Node<'a> {
    row.get("roll").unwrap_or(row)
}

pub fn has_min_and_max(row: &Node) -> bool {
    bounds(row).text("min").is_some() && bounds(row).text("max").is_some()
}

pub fn read(node: &Node, oracle: &Oracle, index: &Index) -> Result<Row, Error> {
    if !node.is_map() {
        return Err(Error::error(Code::Syntax, format!("expected a row, found {}", node.kind())));
    }
    let mut row = Row::new("", node.span);
    row.range = range(node)?;
    if row.range.is_none() {
        row.weight = Weight::ZERO;
    }
    let mut texts = ["text", "summary", "description"].into_iter().filter_map(|name| cell(node, name, index));
    if let Some(label) = texts.next() {
        (row.label, row.label_span) = (label.text, label.span);
    }
    if let Some(description) = texts.next_back() {
        row.details_mut().description = Some(description.into());
    }
    if node.get("template").is_none() {
        add_follow_up_rolls(&mut row, node, oracle, index)?;
    }
    for (column, header) in COLUMNS.into_iter().zip(index.headers(&oracle.key)) {
        let label = (column == "text").then(|| Written::new(&row.label, row.label_span));
        let Written { text, span } = label.or_else(|| cell(node, column, index)).unwrap_or_default();
        let span = if span == Span::default() { node.span } else { span };
        row.details_mut().fields.push(Field { name: header.as_str().into(), value: text.into(), span });
    }
    Ok(row)
}

/// Returns one of a row's texts in our notation. The row's `template` wins if it has a text of that name.
fn cell(row: &Node, name: &str, index: &Index) -> Option<Written> {
    let owner = row.get("template").filter(|template| template.text(name).is_some()).unwrap_or(row);
    Some(Written::new(text::notation(owner.text(name)?, index), owner.get(name)?.span))
}

fn range(row: &Node) -> Result<Option<Range>, Error> {
    let bounds = bounds(row);
    let range = match (bounds.scalar(), bounds.text("min"), bounds.text("max")) {
        (Some(printed), ..) => Range::parse(printed),
        (None, None, None) => return Ok(None),
        (None, min, max) => {
            min.zip(max).and_then(|(min, max)| Range::parse(&format!("{min} to {max} ").replace(".0 ", " ")))
        }
    };
    let message = "this row's `min` and `max` are not whole numbers with the lower first";
    range.map(Some).ok_or_else(|| Error::error(Code::BadDice, message))
}

/// Appends the rolls in `oracle_rolls` to the row's label. If they are automatic and the label is only links to
/// them, they replace the label instead.
fn add_follow_up_rolls(row: &mut Row, node: &Node, oracle: &Oracle, index: &Index) -> Result<(), Error> {
    let is_rollable = |follow_up: &&Node| follow_up.text("oracle").is_none_or(|id| !index.is_collection(id));
    let follow_ups: Vec<_> = node.get("oracle_rolls").map_or(&[][..], Node::items).iter().filter(is_rollable).collect();
    if follow_ups.is_empty() {
        return Ok(());
    }
    let rolls = follow_ups
        .iter()
        .map(|follow_up| follow_up_directive(follow_up, row.range, oracle, index))
        .collect::<Result<Vec<_>, _>>()?
        .join(", ");
    let text = std::mem::take(&mut row.label);
    let is_automatic = follow_ups.iter().all(|follow_up| follow_up.text("auto") == Some("true"));
    if is_automatic && node.text("text").is_none_or(text::is_only_links) {
        row.label = rolls;
        let description = Written::new(text, row.label_span);
        row.details_mut().description.get_or_insert(description.into());
    } else {
        let colon = if text.ends_with(['.', '?', '!', ':', ',']) { "" } else { ":" };
        row.label = format!("{text}{colon} {rolls}");
    }
    Ok(())
}

fn rerolls_duplicates(follow_up: &Node) -> Result<bool, Error> {
    match follow_up.text("duplicates").map(|word| word.trim().to_lowercase()).as_deref() {
        None | Some("reroll") => Ok(true),
        Some("keep" | "make_it_worse") => Ok(false),
        Some(_) => {
            Err(Error::error(Code::Syntax, "this row's `duplicates` is not `reroll`, `keep` or `make_it_worse`"))
        }
    }
}

/// Returns the directive for one entry of `oracle_rolls`.
fn follow_up_directive(
    follow_up: &Node,
    own_range: Option<Range>,
    oracle: &Oracle,
    index: &Index,
) -> Result<String, Error> {
    let other = follow_up.text("oracle").map(|id| index.key(id)).filter(|&key| key != oracle.key);
    let rerolls = rerolls_duplicates(follow_up)?;
    let others = || (rerolls && other.is_none()).then(|| die_without_last_row(own_range?, oracle.dice())).flatten();
    let dice = follow_up.text("dice").map(str::to_owned).or_else(others);
    // Outside brackets, a `*` would start the count.
    let roll = dice.map(|dice| if dice.contains('*') { format!("({dice})") } else { dice });
    let count = follow_up.text("number_of_rolls").filter(|&count| count != "1");
    let target = Target { key: other.map(Into::into), roll: roll.as_deref(), count, ..Target::default() };
    let word = if rerolls && count.is_some() { "distinct" } else { "table" };
    Ok(Directive::new(word, [Text::target(&target)]).to_string())
}

/// Returns a smaller die that cannot land on this row, if the row is the oracle's last. Landing on "Roll twice" again
/// counts as a duplicate, and the smaller die prevents that.
fn die_without_last_row(row: Range, dice: &str) -> Option<String> {
    let faces: i64 = dice.strip_prefix("1d")?.parse().ok()?;
    (row.high == faces && row.low > 1).then(|| format!("1d{}", row.low - 1))
}
