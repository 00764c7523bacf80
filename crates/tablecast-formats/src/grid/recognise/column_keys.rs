//! Keys that can only be understood by looking at their whole column.

use tablecast::internal::model::Range;

use super::coverage::Coverage;
use super::dates::{civil_date, ranges_from_date};
use super::keys::{Key, follows, parse_key};
use super::named_dice::named_dice;
use crate::grid::cells::Cell;

/// Reads the keys of one column. `dice` are the dice in its header.
pub fn read_key_column<'c>(cells: impl Iterator<Item = &'c Cell> + Clone, dice: Option<&str>) -> Vec<Key> {
    let is_d66 = dice.is_some_and(|dice| dice.eq_ignore_ascii_case("d66"));
    if let Some(pairs) = cells.clone().map(digit_pair).collect::<Option<Vec<_>>>()
        && let coverage = Coverage::of(&pairs)
        && ((is_d66 && coverage.high > 16) || (coverage.count == 36 && coverage.is_contiguous()))
    {
        return pairs;
    }
    let mut keys: Vec<Key> = cells.map(read_indented_key).collect();
    mark_serial_numbers(&mut keys, dice);
    keys
}

/// Whether a header names two d6, and its first key shows a 1 on each. They are then read like d66.
///
/// ```text
/// d6, d6 | Find
/// 1, 1   | rope
/// ```
pub fn are_pairs_of_d6(header: &str, first: &Cell) -> bool {
    digit_pair(first) == Some(Key::Range(Range::new(11, 11)))
        && named_dice(header).filter(|it| matches!(it.dice.as_str(), "d6" | "1d6")).count() == 2
}

/// Reads a key, which may have a mark before it to show that it is nested under the row above.
///
/// ```text
/// 01-40   | Food
/// ↳ 01-50 | oats
/// ```
fn read_indented_key(cell: &Cell) -> Key {
    const MARKS: [char; 10] = ['-', '–', '—', '•', '·', '↳', '→', '└', '├', '─'];
    let key = Key::read(cell);
    let after_mark = || cell.text.strip_prefix(MARKS)?.trim_start_matches(MARKS).strip_prefix(' ');
    // In `- 2` the dash is a minus sign.
    let is_nested = |range: &Range| range.low != range.high || !cell.text.starts_with(['-', '–']);
    match key {
        Key::Text => after_mark().and_then(parse_key).filter(is_nested).map_or(key, Key::Range),
        _ => key,
    }
}

/// Reads a roll of d66 that is printed one die at a time, which would otherwise look like a range.
///
/// ```text
/// d66 | Find
/// 1-1 | rope
/// 3-1 | lamp
/// ```
fn digit_pair(cell: &Cell) -> Option<Key> {
    let mut digits = cell.text.chars().filter(|c| !" -–,./:".contains(*c)).map(|c| c.to_digit(7));
    match (digits.next(), digits.next(), digits.next()) {
        (None, ..) => Some(Key::Blank),
        (Some(Some(tens @ 1..)), Some(Some(ones @ 1..)), None) => {
            let roll = i64::from(tens * 10 + ones);
            Some(Key::Range(Range::new(roll, roll)))
        }
        _ => None,
    }
}

/// Marks as dates the serial numbers that a spreadsheet shows once a date's format is cleared.
///
/// ```text
/// d6    | Find
/// 45296 | rope     (5 January 2024, typed as 1-5)
/// 6     | lamp
/// ```
fn mark_serial_numbers(keys: &mut [Key], dice: Option<&str>) {
    let is_serial = |range: &Range| range.low == range.high && (36_526..60_000).contains(&range.low);
    let others = || keys.iter().flat_map(Key::ranges).filter(|range| !is_serial(range)).flat_map(|range| range.keys());
    let is_small_die = dice.is_some_and(|dice| dice.len() <= "1d100".len());
    if !others().max().map_or(is_small_die, |highest| highest <= 100) {
        return;
    }
    for key in keys {
        if let Key::Range(range) = key
            && is_serial(range)
        {
            let (year, month, day) = civil_date(range.low);
            *key = Key::Date(ranges_from_date(year, month, day));
        }
    }
}

/// Turns each date back into a range, if exactly one of its possible ranges fits between its neighbours.
/// Returns the row of the first that it turned back.
///
/// ```text
/// d6    | Find
/// 5-Jan | rope     (typed as 1-5)
/// 6     | lamp
/// ```
pub fn recover_ranges_from_dates(keys: &mut [Key]) -> Option<usize> {
    if !keys.iter().any(|key| matches!(key, Key::Date(_))) {
        return None;
    }
    let key_rows: Vec<usize> = (0..keys.len()).filter(|&index| keys[index].is_key()).collect();
    let mut first = None;
    for (nth, &index) in key_rows.iter().enumerate() {
        let Key::Date(readings) = &keys[index] else { continue };
        let meets_previous = |range: Range| match nth.checked_sub(1) {
            Some(previous) => keys[key_rows[previous]].ranges().last().is_some_and(|&it| follows(it, range)),
            None => range.low <= 4,
        };
        let meets_next = |range: Range| match key_rows.get(nth + 1).map(|&next| &keys[next]) {
            Some(Key::Date(next)) => next.iter().any(|&it| follows(range, it)),
            Some(next) => next.ranges().first().is_some_and(|&it| follows(range, it)),
            None => nth > 0,
        };
        let mut fitting = readings.iter().copied().filter(|&range| meets_previous(range) && meets_next(range));
        if let (Some(range), None) = (fitting.next(), fitting.next()) {
            keys[index] = Key::Range(range);
            first.get_or_insert(index);
        }
    }
    first
}
