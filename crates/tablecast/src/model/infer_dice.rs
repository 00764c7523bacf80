//! Reconciles a dice table's declared dice with its rows' ranges.

use std::sync::Arc;

use super::{Range, Subtable, Weight, Written};
use crate::diagnostic::{Code, Diagnose, Error};
use crate::dice::Dice;
use crate::limits::Limits;
use crate::source::Source;

/// Fills in what the author left implicit: ranges from weights, dice from ranges, digit dice and the meaning of `00`.
/// A subtable with neither dice nor ranges is left as it is.
pub fn infer_dice(subtable: &mut Subtable, source: &Arc<Source>, limits: &Limits) -> Result<(), Error> {
    let has_ranges = subtable.rows.iter().any(|row| row.range.is_some());
    let declared = match &subtable.dice {
        Some(dice) => Some(Dice::parse(&dice.text, limits).map_err(|error| error.at(source, dice.span))?),
        None if has_ranges => None,
        None => return Ok(()),
    };
    if let (Some(dice), false) = (&declared, has_ranges) {
        return weights_to_ranges(subtable, dice).ok_or_else(|| {
            Error::error(Code::BadWeight, "with `dice`, a weight is a whole number of rolls").at(source, subtable.span)
        });
    }
    if let Some(row) = subtable.rows.iter().find(|row| row.range.is_none() && !row.weight.is_zero()) {
        let error = Error::error(Code::BadDice, "this row has no range, but others in its table have");
        return Err(error.at(source, row.span).with_help("give it a range, or a weight of 0 to leave it out"));
    }
    let faces = declared.as_ref().and_then(Dice::single_die);
    resolve_zeros(subtable, faces);
    let keys = subtable.rows.iter().filter_map(|row| row.range).flat_map(Range::keys);
    let (low, high) = (keys.clone().min().unwrap_or(1), keys.clone().max().unwrap_or(1));
    let open_below = subtable.rows.iter().any(|row| row.range.is_some_and(|range| range.low == i64::MIN));
    let dice = match (low, high, faces) {
        (11, 66, _) if keys.clone().all(is_digit_roll) && !is_offset_die(&declared, 66) => "d66".to_owned(),
        (111, 666, _) if keys.clone().all(is_digit_roll) && !is_offset_die(&declared, 666) => "d666".to_owned(),
        (0, _, Some(faces @ (10 | 100 | 1000))) if high < faces && !open_below => format!("d{faces}-1"),
        _ if declared.is_some() => return Ok(()),
        _ => one_die(low, high),
    };
    let span = subtable.dice.as_ref().map_or(subtable.span, |dice| dice.span);
    Dice::parse(&dice, limits).map_err(|error| error.at(source, span))?;
    subtable.dice = Some(Written::new(dice, span));
    Ok(())
}

/// Whether the declared dice really cover 11 to 66 (or 111 to 666) without being digit dice, as `d56+10` does.
fn is_offset_die(declared: &Option<Dice>, top: i64) -> bool {
    declared.as_ref().is_some_and(|dice| dice.bounds() == (top / 6, top) && dice.digit_dice().is_none())
}

/// Resolves zeros by their position: a first `00` is 0 if the table counts up from it, and a d10's last `0` is 10.
fn resolve_zeros(subtable: &mut Subtable, faces: Option<i64>) {
    let mut ranges: Vec<&mut Range> = subtable.rows.iter_mut().filter_map(|row| row.range.as_mut()).collect();
    if let [first, second, ..] = &mut ranges[..]
        && first.all_zeros
        && second.low < first.low / 2
    {
        **first = Range::new(0, 0);
    }
    if let [first, .., before, last] = &mut ranges[..]
        && (first.low, before.high, last.low, last.high) == (1, 9, 0, 0)
        && faces.is_none_or(|faces| faces == 10)
    {
        **last = Range::new(10, 10);
    }
    ranges.into_iter().for_each(|range| range.all_zeros = false);
}

/// Gives weighted rows consecutive ranges, from the dice's lowest roll up.
fn weights_to_ranges(subtable: &mut Subtable, dice: &Dice) -> Option<()> {
    let lowest = dice.bounds().0;
    let nth_roll = |index: i64| match dice.digit_dice() {
        Some(digits) if index < 6i64.pow(digits) => {
            Some((0..digits).map(|place| (index / 6i64.pow(place) % 6 + 1) * 10i64.pow(place)).sum())
        }
        Some(_) => dice.bounds().1.checked_add(index),
        None => lowest.checked_add(index),
    };
    let mut next = 0i64;
    for row in subtable.rows.iter_mut().filter(|row| !row.weight.is_zero()) {
        let after = next.checked_add(row.weight.to_string().parse().ok()?)?;
        row.range = Some(Range::new(nth_roll(next)?, nth_roll(after - 1)?));
        row.weight = Weight::default();
        next = after;
    }
    Some(())
}

fn is_digit_roll(key: i64) -> bool {
    key.to_string().bytes().all(|digit| (b'1'..=b'6').contains(&digit))
}

/// Returns the notation for a single die that gives `low..=high`, such as `d11+1`.
fn one_die(low: i64, high: i64) -> String {
    let faces = high - low + 1;
    // Without its count, a die of 66 faces would be digit dice.
    let count = if faces > 6 && faces.to_string().bytes().all(|digit| digit == b'6') { "1" } else { "" };
    match low - 1 {
        0 => format!("{count}d{faces}"),
        shift => format!("{count}d{faces}{shift:+}"),
    }
}
