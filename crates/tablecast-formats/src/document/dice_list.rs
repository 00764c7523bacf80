//! Reads a list, or a run of numbered lines, as a dice table if the text above it names dice that fit.

use std::borrow::Cow;

use tablecast::internal::model::{Range, Written};
use tablecast::internal::spelling::key_for;
use tablecast::internal::{Diagnose, Dice, quote};
use tablecast::{Code, Diagnostic, Limits};

use super::outline::Outline;
use crate::grid::leading_key;
use crate::grid::{Cell, ChosenBy, Collector, Context, Coverage, Draft, Entry, Heading, dice_that_fit, parse_key};

/// The items of a list. An item's text includes its number, but not its bullet.
pub struct List {
    pub items: Vec<Cell>,
    pub is_numbered: bool,
}

impl List {
    /// Adds the list as a table if its title, or the line above it, names dice that fit it. Returns whether it did.
    pub fn read(&self, id: Option<String>, outline: &mut Outline, out: &mut Collector) -> bool {
        let title = outline.headings.last().map(|(_, title)| title);
        let introduction = outline.prose.first().filter(|text| is_introduction(text));
        let near = introduction.into_iter().chain(title.filter(|_| outline.prose.len() < 2));
        let near: Vec<&str> = near.map(String::as_str).collect();
        // A numbered list is more likely a table, so its dice may be named further above it.
        let far = outline.prose.get(1).filter(|text| is_introduction(text)).into_iter().chain(title);
        let far = far.filter(|_| self.is_numbered).map(String::as_str);
        let hints: Vec<&str> = near.iter().copied().chain(far).collect();
        if self.items.len() < 2 || !hints.iter().any(|hint| hint.contains(|c: char| c.is_ascii_digit() || c == '%')) {
            return false;
        }
        let mut readings = [self.rows_by_written_keys(), self.rows_by_position()].into_iter().flatten();
        let Some((dice, entries)) = readings.find_map(|rows| Some((dice_for_rows(&hints, &rows, out.limits())?, rows)))
        else {
            self.warn_if_titled_by_a_die(&near, out);
            return false;
        };
        let span = entries[0].span;
        let name = introduction.and_then(|text| leading_die(text)).map(|(_, name)| name);
        let draft = Draft { span, name, dice: Some(Written::new(dice, span)), entries, ..Draft::default() };
        out.add(vec![draft], &Context { id, ..outline.take_context(None) });
        true
    }

    /// Returns rows with the keys that the items start with, if those keys rise.
    fn rows_by_written_keys(&self) -> Option<Vec<Entry>> {
        let texts: Vec<_> = self.items.iter().map(|item| key_first(&item.text)).collect();
        let keys: Vec<_> = texts.iter().map(|text| leading_key(text)).collect::<Option<_>>()?;
        let rises = keys[1..].is_sorted_by(|a, b| a.range.low < b.range.low) && keys[0].range != keys[1].range;
        rises.then(|| keys.iter().zip(&self.items).map(|(key, item)| entry(key.range, key.rest, item)).collect())
    }

    /// Returns rows numbered by position, as Markdown numbers a list whatever numbers were typed.
    fn rows_by_position(&self) -> Option<Vec<Entry>> {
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

/// Rewrites `On a 1-2, they flee` as `1-2: they flee`.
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
    Entry::new(ChosenBy::Range(range), vec![Cell::new(text, item.span)], item.span)
}

/// Returns dice from the hints that fit these rows. Rows of single numbers must fit exactly.
fn dice_for_rows(hints: &[&str], rows: &[Entry], limits: &Limits) -> Option<String> {
    let coverage = Coverage::of_ranges(rows.iter().filter_map(|row| row.chosen_by.range()).collect());
    let dice = dice_that_fit(hints.iter().copied(), &coverage, limits)?;
    let (low, high) = Dice::parse(&dice, limits).ok()?.bounds();
    (coverage.matches_totals(low, high) || coverage.has_wide_ranges).then_some(dice)
}

/// Whether a paragraph introduces the list below it: `Roll 1d6 for a rumour.`
fn is_introduction(text: &str) -> bool {
    text.ends_with(':')
        || Heading::read(text).is_bare_dice()
        || leading_die(text).is_some()
        || key_for(text).split('_').any(|word| word == "roll")
}

/// Returns the die in `d8 Weather` or `Weather (d8)`.
fn die_in_title(title: &str) -> Option<String> {
    leading_die(title).map(|(die, _)| die).or_else(|| {
        let die = title.strip_suffix(')')?.rsplit_once('(')?.1;
        (die.trim_start_matches('1').starts_with('d') && Dice::looks_like(die)).then(|| die.to_owned())
    })
}

/// Returns the die and the name in a title such as `d8 Weather`.
fn leading_die(text: &str) -> Option<(String, String)> {
    let starts = text.strip_prefix('1').unwrap_or(text).starts_with(['d', 'D']);
    match Heading::read(text) {
        Heading::Dice { dice, name } if starts && name.starts_with(char::is_uppercase) => {
            Dice::find(text).filter(|place| place.start == 0).map(|_| (dice, name))
        }
        _ => None,
    }
}
