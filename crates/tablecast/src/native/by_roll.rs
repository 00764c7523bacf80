//! Reads rows that are written as an object from roll to result: `{"1-3": "rope", "4": "a lamp"}`.

use super::Reader;
use super::table::{CONTENT, PROPERTIES};
use crate::data::{Entry, Node};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::dice::Dice;
use crate::limits::Limits;
use crate::model::{DEFAULT, Range, Row, Subtable, Table, Written};

/// The properties that may name the dice of such rows.
const DICE_NAMES: [&str; 4] = ["dice", "die", "roll", "formula"];
/// The properties that may hold the text of a result that is an object.
const LABEL_NAMES: [&str; 7] = ["label", "response", "result", "text", "name", "title", "description"];

/// Returns the entries that are meant as rows, which are all but the table's own properties.
fn row_entries<'n, 'd>(node: &'n Node<'d>) -> impl Iterator<Item = &'n Entry<'d>> + Clone {
    node.entries().iter().filter(|entry| is_row_key(&entry.key))
}

pub(super) fn is_row_key(key: &str) -> bool {
    !(key.starts_with('$') || key == "name" || PROPERTIES.contains(&key) || DICE_NAMES.contains(&key))
}

fn is_result(value: &Node) -> bool {
    let is_row = || LABEL_NAMES.iter().any(|name| value.text(name).is_some());
    !value.is_list() && (!value.is_map() || (is_row() && CONTENT.iter().all(|name| value.get(name).is_none())))
}

/// Whether most of an object's keys are rolls, and its values are results.
pub(super) fn has_roll_keys(node: &Node) -> bool {
    let rolls = || row_entries(node).filter(|entry| Range::parse(&entry.key).is_some()).count();
    node.is_map()
        && CONTENT.iter().all(|name| node.get(name).is_none())
        && row_entries(node).all(|entry| is_result(&entry.value))
        && rolls() * 2 > row_entries(node).count()
}

/// Whether an object is rows by roll even though nothing around it says that it is rows.
pub fn is_keyed_by_roll(node: &Node) -> bool {
    has_roll_keys(node) && are_rolls(row_entries(node))
}

/// Whether the keys start low and leave few gaps, as rolls do. Years, error codes and the sizes of icons do not.
fn are_rolls<'n>(entries: impl Iterator<Item = &'n Entry<'n>>) -> bool {
    /// The lowest roll of d666.
    const HIGHEST_START: i64 = 111;
    let ranges: Vec<Range> = entries.filter_map(|entry| Range::parse(&entry.key)).collect();
    let ends = || ranges.iter().flat_map(|range| range.keys());
    let (Some(low), Some(high)) = (ends().min(), ends().max()) else { return false };
    let width = |range: &Range| i128::from(range.high.min(high)) - i128::from(range.low.max(low)) + 1;
    low < high && low <= HIGHEST_START && ranges.iter().map(width).sum::<i128>() * 3 > i128::from(high - low)
}

/// Whether a list's items are each one roll and its result, as YAML's `- 1-3: rope` is.
pub fn is_list_by_roll(items: &[Node]) -> bool {
    items.iter().all(|item| item.entries().len() == 1 && has_roll_keys(item))
        && are_rolls(items.iter().flat_map(Node::entries))
}

/// Returns the properties of an object that hold rows by roll.
pub fn parts_keyed_by_roll<'n, 'd>(node: &'n Node<'d>) -> impl Iterator<Item = &'n Entry<'d>> {
    let is_part = |entry: &&Entry| is_keyed_by_roll(&entry.value) || is_list_by_roll(entry.value.items());
    node.entries().iter().filter(|entry| !entry.key.starts_with('$')).filter(is_part)
}

/// Returns the dice that an object names beside its rows. `"die": 6` is a d6.
fn dice_in(node: &Node) -> Option<Written> {
    let value = DICE_NAMES.iter().find_map(|name| node.text(name).and(node.get(name)))?;
    let text = value.scalar()?;
    Some(Written::new(if text.parse::<u32>().is_ok() { format!("1d{text}") } else { text.to_owned() }, value.span))
}

impl Reader<'_> {
    /// Gives a subtable the rows of an object, and the dice that are named in it.
    pub(super) fn rows_by_roll(&mut self, subtable: &mut Subtable, node: &Node) {
        // This reports repeated keys. Its entries would lack the rolls that give nothing.
        self.properties(node).for_each(drop);
        subtable.rows = row_entries(node).filter_map(|entry| self.row_by_roll(entry)).collect();
        subtable.dice = dice_in(node);
    }

    pub(super) fn row_by_roll(&mut self, entry: &Entry) -> Option<Row> {
        let Some(range) = Range::parse(&entry.key) else {
            let error = Diagnostic::error(Code::BadDice, format!("{} is not a range", quote(&entry.key)));
            self.report(entry.key_span, error.with_help("a range is like 7, 3-5 or 10+, the lower number first"));
            return None;
        };
        let value = &entry.value;
        let mut row = if value.is_null() { Row::new("", entry.key_span) } else { self.row(value) };
        (row.range, row.span) = (Some(range), entry.key_span.to(row.span));
        if let Some((name, label)) = LABEL_NAMES.iter().find_map(|&name| Some((name, value.get(name)?)))
            && row.label.is_empty()
        {
            (row.label, row.label_span) = (label.scalar().unwrap_or_default().to_owned(), label.span);
            let details = row.details_mut();
            details.fields.sort_by_key(|field| &*field.name != name);
            details.description.take_if(|_| name == "description");
        }
        Some(row)
    }

    /// Gives a table that has no other content the rows by roll in its properties, whatever their names.
    pub(super) fn subtables_by_roll(&mut self, table: &mut Table, node: &Node) {
        let parts: Vec<_> = parts_keyed_by_roll(node).collect();
        for part in &parts {
            let name = if parts.len() == 1 { DEFAULT } else { &part.key };
            let mut subtable = self.subtable(name, part.key_span, &part.value);
            subtable.dice = subtable.dice.or_else(|| dice_named_by(part)).or_else(|| dice_in(node));
            table.subtables.push(subtable);
        }
    }
}

/// Returns the dice that a key such as `2d6` is.
pub(super) fn dice_named_by(entry: &Entry) -> Option<Written> {
    let is_dice = entry.key.contains(['d', 'D']) && Dice::parse(&entry.key, &Limits::default()).is_ok();
    is_dice.then(|| Written::new(&*entry.key, entry.key_span))
}
