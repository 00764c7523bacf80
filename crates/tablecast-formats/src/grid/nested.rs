//! Grids in which a roll alone does not give the row.

use tablecast::internal::model::Written;

use super::columns::Group;
use super::keys::{Key, Spread};
use super::ranged::Parts;
use super::{Claim, Collector, Draft, Entry, Heading, cell, dice_that_fit, one_line, span_of, width};

/// `d6 | d8 | Detail`, where the d8 starts again for each roll of the d6.
pub fn is_nested(outer: &Group, inner: &Group) -> bool {
    let is_next = inner.first().index == outer.first().index + 1;
    let has_runs = outer.spread.overlaps > 0 || outer.first().keys.contains(&Key::Blank);
    is_next && has_runs && outer.parts.len() + inner.parts.len() == 2 && inner.spread.overlaps > 0
}

/// The runs of rows that start wherever `starts` holds.
fn runs(count: usize, mut starts: impl FnMut(usize) -> bool) -> Vec<std::ops::Range<usize>> {
    let mut bounds: Vec<usize> = (0..count).filter(|&row| starts(row) | (row == 0)).collect();
    bounds.push(count);
    bounds.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

pub fn two_columns(parts: &Parts, outer: &Group, inner: &Group, out: &mut Collector) -> Draft {
    let (first, second) = (outer.first(), inner.first());
    let results: Vec<usize> = (second.index + 1..width(parts.body)).chain(0..first.index).collect();
    let mut draft = parts.start(outer, &results, out);
    let mut current = &Key::Blank;
    let starts =
        |row: usize| first.keys[row] != Key::Blank && std::mem::replace(&mut current, &first.keys[row]) != current;
    for run in runs(parts.body.len(), starts) {
        if !parts.spend_on_top(out) {
            break;
        }
        if !second.keys[run.clone()].iter().any(Key::is_key) || first.keys[run.start].ranges().len() != 1 {
            parts.add_rows(&mut draft, first, &results, run, out);
            continue;
        }
        let mut part = parts.start(inner, &results, out);
        part.span = span_of(&parts.body[run.start]);
        parts.add_rows(&mut part, second, &results, run.clone(), out);
        draft.entries.push(Entry::leading_to(first.keys[run.start].ranges()[0], part));
    }
    draft
}

fn keys_across(parts: &Parts) -> Vec<Key> {
    parts.header.iter().skip(1).map(Key::read).collect()
}

/// One die for the row and another for the column. Numbers across the top may also be levels, so
/// they must be those of a d6, or of a second die named in the corner.
pub fn is_square(parts: &Parts, group: &Group) -> bool {
    let keys = keys_across(parts);
    let spread = Spread::of(&keys);
    let is_whole = keys.len() + 1 == width(parts.body) && keys.iter().all(|key| matches!(key, Key::Range(_)));
    let names_two =
        cell(parts.header, 0).text.split(['/', '\\', '×', ',']).filter(|it| Heading::read(it).is_rolled()).count() > 1;
    let is_d6 = (spread.low, spread.high) == (1, 6) && !spread.open_above;
    group.parts.len() == 1
        && group.first().index == 0
        && is_whole
        && spread.count > 1
        && spread.is_seamless()
        && (is_d6 || names_two)
}

pub fn square(parts: &Parts, group: &Group, out: &mut Collector) -> Draft {
    let keys = keys_across(parts);
    let results: Vec<usize> = (1..=keys.len()).collect();
    let mut draft = parts.start(group, &results, out);
    let corner = cell(parts.header, 0);
    let named = |spread: &Spread| {
        let dice = dice_that_fit(corner.text.split(['/', '\\', '×', ',']), spread, out.limits());
        dice.map(|dice| Written::new(dice, corner.span))
    };
    let across = named(&Spread::of(&keys));
    (draft.dice, draft.name) = (named(&group.spread), None);
    draft.headers.clear();
    parts.add_rows(&mut draft, group.first(), &results, 0..parts.body.len(), out);
    for entry in &mut draft.entries {
        let Claim::Range(range) = entry.claim else { continue };
        let cells = std::mem::take(&mut entry.cells).into_iter().zip(keys.iter().flat_map(Key::ranges));
        let entries = cells.map(|(cell, &range)| Entry::new(Claim::Range(range), vec![cell], entry.span)).collect();
        *entry =
            Entry::leading_to(range, Draft { span: entry.span, dice: across.clone(), entries, ..Draft::default() });
    }
    draft
}

/// `Terrain | d6 | Encounter`, where the d6 starts again for each terrain.
pub fn has_categories(parts: &Parts, group: &Group) -> bool {
    let column = group.first();
    let is_sound = |run: &std::ops::Range<usize>| Spread::of(&column.keys[run.clone()]).overlaps == 0;
    column.index == 1 && group.parts.len() == 1 && group.spread.overlaps > 0 && width(parts.body) > 2 && {
        let runs = categories(parts);
        runs.len() * 2 <= group.spread.count && runs.iter().all(is_sound)
    }
}

fn categories(parts: &Parts) -> Vec<std::ops::Range<usize>> {
    let mut current = "";
    runs(parts.body.len(), |row| {
        let name = cell(&parts.body[row], 0).text.as_str();
        !name.is_empty() && std::mem::replace(&mut current, name) != name
    })
}

pub fn by_category(parts: &Parts, group: &Group, out: &mut Collector) -> Vec<Draft> {
    let results: Vec<usize> = (2..width(parts.body)).collect();
    let table = |run: std::ops::Range<usize>| {
        let mut draft = parts.spend_on_top(out).then(|| parts.start(group, &results, out))?;
        draft.name = Some(one_line(&cell(&parts.body[run.start], 0).text));
        parts.add_rows(&mut draft, group.first(), &results, run, out);
        Some(draft)
    };
    categories(parts).into_iter().map_while(table).filter(|draft| !draft.entries.is_empty()).collect()
}
