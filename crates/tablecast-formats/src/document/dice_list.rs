//! Reads a list, or a run of numbered lines, as a dice table if the text above it names dice that fit, and
//! otherwise as a plain list.

use std::borrow::Cow;

use tablecast::internal::Diagnose;
use tablecast::internal::model::{Range, Weight, Written};
use tablecast::{Code, Diagnostic};

use super::list_dice::{Fit, Hints};
use super::outline::Outline;
use crate::grid::{Cell, ChosenBy, Collector, Context, Coverage, Draft, Entry, leading_key, own_text_below, parse_key};

/// The items of a list. An item's text includes its number, but not its bullet.
pub struct List {
    pub items: Vec<Cell>,
    pub is_numbered: bool,
    /// The text of the item that this list is nested in, if it is.
    pub parent: Option<String>,
}

impl List {
    /// Adds the list as a table if the text above it names dice that fit it, or its title has a tag. Returns whether it
    /// did.
    pub fn read(&self, id: Option<String>, outline: &mut Outline, out: &mut Collector) -> bool {
        let below = self.items.last().map_or("", |last| own_text_below(out.text_after(last.span.end)));
        let hints = Hints::new(outline, self.is_numbered, self.parent.as_deref(), below);
        let has_wide_key =
            |item: &Cell| leading_key(&key_first(&item.text)).is_some_and(|it| it.range.low != it.range.high);
        if outline.tag.is_none() && !hints.may_name_dice() && !self.items.iter().any(has_wide_key) {
            return false;
        }
        let falling = self.rows_by_falling_keys();
        let is_falling = falling.is_some();
        let mut readings: Vec<_> = falling.into_iter().chain(self.readings()).collect();
        let keys: Vec<Coverage> = readings.iter().map(|rows| coverage(rows)).collect();
        let Some(Fit { reading, dice, is_unreleased }) = hints.find_dice(&keys, out.limits()) else {
            let misfit = keys.first().and_then(|keys| hints.why_skipped(keys, out.limits()));
            if let Some(mut draft) = self.plain_draft().filter(|_| outline.tag.is_some() && self.parent.is_none()) {
                if let Some((cause, _)) = misfit.filter(|_| draft.ranges().next().is_none()) {
                    let help = "give every roll an item, or take the dice out of the title";
                    draft.add_guess(format!("each item of this list is as likely: {cause}"), help, draft.span);
                }
                out.add(vec![draft], &Context { id, ..outline.take_context(None) });
                return true;
            }
            if let Some((cause, help)) = misfit {
                let warning = Diagnostic::warning(Code::Skipped, format!("this list was skipped: {cause}"));
                out.report(warning.with_help(help), self.items[0].span);
            }
            return false;
        };
        let is_unreleased = is_unreleased || (is_falling && !self.was_released(outline, out));
        let are_steps = hints.announce_steps() && !keys[reading].has_wide_ranges;
        // What release 0.1 read must stay a table, so it only gets a warning.
        if are_steps && is_unreleased {
            return false;
        }
        let entries = readings.swap_remove(reading);
        let span = entries[0].span;
        let dice = dice.map(|dice| Written::new(dice, span));
        let mut draft = Draft { span, name: hints.name(), dice, entries, is_unreleased, ..Draft::default() };
        if are_steps {
            let message = "this list is read as a table, but its items may be steps to follow";
            draft.add_guess(message, "if it is a table, put only its dice in the line above it", span);
        }
        out.add(vec![draft], &Context { id, ..outline.take_context(None) });
        true
    }

    /// Returns the list as a table without dice. Its items are equally likely, unless they start with ranges. Returns
    /// `None` for lines that only happen to start with numbers.
    pub fn plain_draft(&self) -> Option<Draft> {
        let is_wide =
            |item: &Cell| leading_key(&item.text).is_some_and(|it| it.is_punctuated && it.range.low != it.range.high);
        let has_ranges = self.items.len() > 1 && self.items.iter().any(is_wide);
        let by_ranges = has_ranges.then(|| self.rows_by_written_keys()).flatten();
        let plain_entry = |item: &Cell| {
            let text = match self.is_numbered {
                true => leading_key(&item.text).filter(|key| key.is_punctuated)?.rest,
                false => &item.text,
            };
            let text = ["[ ]", "[x]", "[X]"].iter().find_map(|tick| text.strip_prefix(tick)).unwrap_or(text);
            Some(Entry::new(ChosenBy::Weight(Weight::default()), vec![Cell::new(text, item.span)], item.span))
        };
        let entries: Vec<Entry> = by_ranges.or_else(|| self.items.iter().map(plain_entry).collect())?;
        Some(Draft { span: entries.first()?.span, entries, is_unreleased: true, ..Draft::default() })
    }

    /// Whether release 0.1 read this list as a table.
    pub fn was_released(&self, outline: &Outline, out: &Collector) -> bool {
        let keys: Vec<Coverage> = self.readings().iter().map(|rows| coverage(rows)).collect();
        let fit = Hints::new(outline, self.is_numbered, None, "").find_dice(&keys, out.limits());
        fit.is_some_and(|fit| !fit.is_unreleased)
    }

    /// Returns the ways to give the items rising keys, the likeliest first.
    fn readings(&self) -> Vec<Vec<Entry>> {
        if self.items.len() < 2 {
            return Vec::new();
        }
        [self.rows_by_written_keys(), self.rows_by_position()].into_iter().flatten().collect()
    }

    /// Returns rows with the keys that the items start with, if those keys rise.
    fn rows_by_written_keys(&self) -> Option<Vec<Entry>> {
        let texts: Vec<_> = self.items.iter().map(|item| key_first(&item.text)).collect();
        let keys: Vec<_> = texts.iter().map(|text| leading_key(text)).collect::<Option<_>>()?;
        let rises = keys[1..].is_sorted_by(|a, b| a.range.low < b.range.low) && keys[0].range != keys[1].range;
        rises.then(|| keys.iter().zip(&self.items).map(|(key, item)| entry(key.range, key.rest, item)).collect())
    }

    /// Returns rows with the keys that the items start with, if the best result comes first. Bare numbers that fall
    /// are more often amounts.
    ///
    /// ```text
    /// - 10+: a hit
    /// - 7-9: a graze
    /// - 6-: a miss
    /// ```
    fn rows_by_falling_keys(&self) -> Option<Vec<Entry>> {
        let texts: Vec<_> = self.items.iter().map(|item| key_first(&item.text)).collect();
        let keys: Vec<_> = texts.iter().map(|text| leading_key(text)).collect::<Option<_>>()?;
        let falls =
            keys.len() > 1 && keys.is_sorted_by(|a, b| a.range.low > b.range.low && a.range.high >= b.range.high);
        let are_keys = keys.iter().any(|key| key.is_punctuated || key.range.low != key.range.high);
        (falls && are_keys)
            .then(|| keys.iter().zip(&self.items).map(|(key, item)| entry(key.range, key.rest, item)).collect())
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

fn coverage(rows: &[Entry]) -> Coverage {
    Coverage::of_ranges(rows.iter().filter_map(|row| row.chosen_by.range()).collect())
}
