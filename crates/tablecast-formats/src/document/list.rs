//! Lists, and runs of numbered lines, that are dice tables because of what stands above them.

use std::borrow::Cow;

use tablecast::internal::model::{Range, Written};
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, Dice, quote};
use tablecast::{Code, Diagnostic, Limits};

use super::Outline;
use crate::grid::{Cell, Claim, Collector, Context, Draft, Entry, Heading, Spread, dice_that_fit, parse_key};
use crate::text::leading_key;

/// The items of a list. A bullet is no part of an item's text, and a number is.
pub struct List {
    pub items: Vec<Cell>,
    pub is_numbered: bool,
}

impl List {
    /// Adds it as a table if its title, or the line above it, names dice that fit it.
    pub fn read(&self, id: Option<String>, outline: &mut Outline, out: &mut Collector) -> bool {
        let title = outline.headings.last().map(|(_, title)| title);
        let order = outline.prose.first().filter(|text| is_order(text));
        let near = order.into_iter().chain(title.filter(|_| outline.prose.len() < 2));
        let near: Vec<&str> = near.map(String::as_str).collect();
        // Numbers that fit the dice are sign enough for them to stand further up.
        let far = outline.prose.get(1).filter(|text| is_order(text)).into_iter().chain(title);
        let far = far.filter(|_| self.is_numbered).map(String::as_str);
        let hints: Vec<&str> = near.iter().copied().chain(far).collect();
        if self.items.len() < 2 || !hints.iter().any(|hint| hint.contains(|c: char| c.is_ascii_digit() || c == '%')) {
            return false;
        }
        let mut readings = [self.as_written(), self.counted()].into_iter().flatten();
        let Some((dice, entries)) = readings.find_map(|rows| Some((fitting(&hints, &rows, out.limits())?, rows)))
        else {
            self.warn_if_titled_by_a_die(&near, out);
            return false;
        };
        let span = entries[0].span;
        let name = order.and_then(|text| leading_die(text)).map(|(_, name)| name);
        let draft = Draft { span, name, dice: Some(Written::new(dice, span)), entries, ..Draft::default() };
        out.add(vec![draft], &Context { id, ..outline.context(None) });
        true
    }

    /// Rows by the keys that the items start with, if those rise.
    fn as_written(&self) -> Option<Vec<Entry>> {
        let texts: Vec<_> = self.items.iter().map(|item| key_first(&item.text)).collect();
        let keys: Vec<_> = texts.iter().map(|text| leading_key(text)).collect::<Option<_>>()?;
        let rises = keys[1..].is_sorted_by(|a, b| a.range.low < b.range.low) && keys[0].range != keys[1].range;
        rises.then(|| keys.iter().zip(&self.items).map(|(key, item)| entry(key.range, key.rest, item)).collect())
    }

    /// Rows by their places, as Markdown numbers a list whatever was typed.
    fn counted(&self) -> Option<Vec<Entry>> {
        let row = |(item, number): (&Cell, i64)| {
            let text = match self.is_numbered {
                true => leading_key(&item.text).filter(|key| key.range.low == key.range.high)?.rest,
                false => &item.text,
            };
            Some(entry(Range::new(number, number), text, item))
        };
        self.items.iter().zip(1..).map(row).collect()
    }

    fn warn_if_titled_by_a_die(&self, hints: &[&str], out: &mut Collector) {
        if let Some(die) = hints.iter().find_map(|hint| die_in_title(hint)).filter(|_| self.is_numbered) {
            let message = format!("this list was skipped: its {} items do not fit {}", self.items.len(), quote(&die));
            let help = "to roll on it, give every roll an item, or change the die in its title";
            out.report(Diagnostic::warning(Code::Skipped, message).with_help(help), self.items[0].span);
        }
    }
}

/// The items of an HTML list, or numbered lines, that have not yet come to their end.
#[derive(Default)]
pub struct Items {
    pub cells: Vec<Cell>,
    /// How many lists are open.
    pub depth: usize,
    /// The next item's number, in a list that has them.
    pub number: Option<usize>,
    /// An item has started, and has no text yet.
    pub is_between: bool,
    /// Each item is a numbered title and the paragraphs under it.
    pub is_titled: bool,
}

impl Items {
    /// Whether a title such as `1. Rot` starts an item.
    pub fn take_title(&mut self, line: Cell, outline: &Outline) -> bool {
        let is_wanted = self.is_titled || (self.cells.is_empty() && outline.is_titled_by_a_die());
        let is_item = self.depth == 0 && is_wanted && leading_key(&line.text).is_some_and(|key| key.is_marked);
        if is_item {
            self.is_titled = true;
            self.cells.push(line);
        }
        is_item
    }

    /// Whether the line belongs to an item.
    pub fn take(&mut self, line: Cell) -> bool {
        match (self.depth, std::mem::take(&mut self.is_between), self.cells.last_mut()) {
            (0, _, Some(last)) if self.is_titled => last.append("\n", &line),
            (0, ..) if leading_key(&line.text).is_none() => return false,
            (0, ..) => self.cells.push(line),
            (_, false, Some(last)) => last.append(" ", &line),
            _ => {
                let text = self.number.map_or(line.text.clone(), |number| format!("{number}. {}", line.text));
                self.number = self.number.map(|number| number.saturating_add(1));
                self.cells.push(Cell::new(&text, line.span));
            }
        }
        true
    }
}

/// `On a 1-2, they flee` as `1-2: they flee`.
fn key_first(text: &str) -> Cow<'_, str> {
    match ["On a ", "On an ", "On "].iter().find_map(|lead| text.strip_prefix(lead)) {
        Some(rest) => match rest.split_once(", ").filter(|(key, _)| parse_key(key).is_some()) {
            Some((key, result)) => format!("{key}: {result}").into(),
            None => rest.into(),
        },
        None => text.into(),
    }
}

fn entry(range: Range, text: &str, item: &Cell) -> Entry {
    Entry::new(Claim::Range(range), vec![Cell::new(text, item.span)], item.span)
}

fn fitting(hints: &[&str], rows: &[Entry], limits: &Limits) -> Option<String> {
    let spread = Spread::of_ranges(rows.iter().filter_map(|row| row.claim.range()).collect());
    let dice = dice_that_fit(hints.iter().copied(), &spread, limits)?;
    let (low, high) = Dice::parse(&dice, limits).ok()?.bounds();
    (spread.is_filled_by(low, high) || spread.has_spans).then_some(dice)
}

/// Whether a paragraph leads into the list below it: `Roll 1d6 for a rumour.`
fn is_order(text: &str) -> bool {
    text.ends_with(':')
        || Heading::read(text).is_bare_dice()
        || leading_die(text).is_some()
        || key_for(text).split('_').any(|word| word == "roll")
}

/// The die in `d8 Weather` or `Weather (d8)`.
fn die_in_title(title: &str) -> Option<String> {
    leading_die(title).map(|(die, _)| die).or_else(|| {
        let die = title.strip_suffix(')')?.rsplit_once('(')?.1;
        (die.trim_start_matches('1').starts_with('d') && Dice::looks_like(die)).then(|| die.to_owned())
    })
}

/// The die and the name in a title such as `d8 Weather`.
fn leading_die(text: &str) -> Option<(String, String)> {
    let starts = text.strip_prefix('1').unwrap_or(text).starts_with(['d', 'D']);
    match Heading::read(text) {
        Heading::Dice { dice, name } if starts && name.starts_with(char::is_uppercase) => {
            Dice::find(text).filter(|place| place.start == 0).map(|_| (dice, name))
        }
        _ => None,
    }
}
