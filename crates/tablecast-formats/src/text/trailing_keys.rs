//! Lines that end with their keys: `Goblins 1-3`.

use tablecast::Limits;
use tablecast::internal::Span;
use tablecast::internal::model::{Range, Written};
use tablecast::internal::notation::take_settings;

use super::lines::TextLine;
use super::titles::take_titles;
use crate::grid::{Cell, ChosenBy, Context, Coverage, DOT_LEADERS, Draft, Entry, dice_that_fit};

const MAX_TITLES: usize = 3;

/// Reads the lines as one table, if all but a few titles end with keys that fit some dice.
pub fn read_trailing_keys(lines: &[TextLine], context: &Context, limits: &Limits) -> Option<Draft> {
    let mut entries: Vec<Entry> = lines.iter().rev().map_while(read_row).collect();
    entries.reverse();
    let titles = &lines[..lines.len() - entries.len()];
    let coverage = Coverage::of_ranges(entries.iter().filter_map(|entry| entry.chosen_by.range()).collect());
    // In `Rooms 1-3`, `Rooms 4-6` and in `Sword +1`, `Axe +2`, the numbers are part of the results.
    let results_differ = entries.windows(2).any(|pair| pair[0].cells[0].text != pair[1].cells[0].text);
    if titles.len() > MAX_TITLES || !results_differ || !coverage.has_wide_ranges || !coverage.is_mostly_contiguous() {
        return None;
    }
    let dice = dice_that_fit(titles.iter().rev().map(|line| line.text).chain(context.hints()), &coverage, limits);
    if dice.is_none() && !coverage.fits_common_dice() {
        return None;
    }
    let mut draft = Draft { span: lines[0].span(), entries, ..Draft::default() };
    take_titles(&mut draft, titles);
    draft.dice = dice.map(|dice| Written::new(dice, draft.span));
    Some(draft)
}

fn read_row(line: &TextLine) -> Option<Entry> {
    let (text, settings) = split_last_settings(line.text);
    let (result, key) = text.rsplit_once([' ', '.', '…'])?;
    let range = Range::parse(key.trim_matches(['(', ')']))?;
    let result = result.trim_end_matches(DOT_LEADERS).trim_end_matches(':');
    let cell = Cell::new(&format!("{result}{settings}"), Span::new(line.start, line.start + result.len()));
    result.contains(char::is_alphabetic).then(|| Entry::new(ChosenBy::Range(range), vec![cell], line.span()))
}

/// Splits off the settings that end a line, as in `Goblins 1-3 {{$once}}`.
fn split_last_settings(line: &str) -> (&str, &str) {
    let (text, settings) = line.split_at(line.find(" {{$").unwrap_or(line.len()));
    let mut rest = settings.to_owned();
    take_settings(&mut rest);
    if rest.is_empty() { (text.trim_end(), settings) } else { (line, "") }
}
