//! Lines that end in their ranges: `Goblins 1-3`.

use tablecast::Limits;
use tablecast::internal::Span;
use tablecast::internal::model::{Range, Written};

use super::keyed::LEADERS;
use super::{TextLine, take_titles};
use crate::grid::{Cell, Claim, Context, Draft, Entry, Spread, dice_that_fit};

const MOST_TITLES: usize = 3;

pub fn read(lines: &[TextLine], context: &Context, limits: &Limits) -> Option<Draft> {
    let mut entries: Vec<Entry> = lines.iter().rev().map_while(entry).collect();
    entries.reverse();
    let titles = &lines[..lines.len() - entries.len()];
    let spread = Spread::of_ranges(entries.iter().filter_map(|entry| entry.claim.range()).collect());
    // `Rooms 1-3`, `Rooms 4-6` and `Sword +1`, `Axe +2` are results as they stand.
    let differ = entries.windows(2).any(|pair| pair[0].cells[0].text != pair[1].cells[0].text);
    if titles.len() > MOST_TITLES || !differ || !spread.has_spans || !spread.is_orderly() {
        return None;
    }
    let dice = dice_that_fit(titles.iter().rev().map(|line| line.text).chain(context.hints()), &spread, limits);
    if dice.is_none() && !spread.fits_common_dice() {
        return None;
    }
    let mut draft = Draft { span: lines[0].span(), entries, ..Draft::default() };
    take_titles(&mut draft, titles);
    draft.dice = dice.map(|dice| Written::new(dice, draft.span));
    Some(draft)
}

fn entry(line: &TextLine) -> Option<Entry> {
    let (result, key) = line.text.rsplit_once([' ', '.', '…'])?;
    let range = Range::parse(key.trim_matches(['(', ')']))?;
    let result = result.trim_end_matches(LEADERS).trim_end_matches(':');
    let cell = Cell::new(result, Span::new(line.start, line.start + result.len()));
    result.contains(char::is_alphabetic).then(|| Entry::new(Claim::Range(range), vec![cell], line.span()))
}
