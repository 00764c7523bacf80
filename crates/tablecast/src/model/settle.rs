//! What a dice table's header and printed keys mean together.

use std::sync::Arc;

use super::{Range, Subtable, Weight, Written};
use crate::diagnostic::{Code, Diagnose, Error};
use crate::dice::Dice;
use crate::limits::Limits;
use crate::source::Source;

pub fn settle(subtable: &mut Subtable, source: &Arc<Source>, limits: &Limits) -> Result<(), Error> {
    let has_ranges = subtable.rows.iter().any(|row| row.range.is_some());
    let named = match &subtable.dice {
        Some(dice) => Some(Dice::parse(&dice.text, limits).map_err(|error| error.at(source, dice.span))?),
        None if has_ranges => None,
        None => return Ok(()),
    };
    if let (Some(dice), false) = (&named, has_ranges) {
        return number_rows(subtable, dice).ok_or_else(|| {
            Error::error(Code::BadWeight, "with `dice`, a weight is a whole number of rolls").at(source, subtable.span)
        });
    }
    if let Some(row) = subtable.rows.iter().find(|row| row.range.is_none() && !row.weight.is_zero()) {
        let error = Error::error(Code::BadDice, "this row has no range, but others in its table have");
        return Err(error.at(source, row.span).with_help("give it a range, or a weight of 0 to leave it out"));
    }
    let faces = named.as_ref().and_then(Dice::single_die);
    read_zeros(subtable, faces);
    let keys = subtable.rows.iter().filter_map(|row| row.range).flat_map(Range::keys);
    let (low, high) = (keys.clone().min().unwrap_or(1), keys.clone().max().unwrap_or(1));
    let open_below = subtable.rows.iter().any(|row| row.range.is_some_and(|range| range.low == i64::MIN));
    let dice = match (low, high, faces) {
        (11, 66, _) if keys.clone().all(is_digit_roll) && !is_modified(&named, 66) => "d66".to_owned(),
        (111, 666, _) if keys.clone().all(is_digit_roll) && !is_modified(&named, 666) => "d666".to_owned(),
        (0, _, Some(faces @ (10 | 100 | 1000))) if high < faces && !open_below => format!("d{faces}-1"),
        _ if named.is_some() => return Ok(()),
        _ => one_die(low, high),
    };
    let span = subtable.dice.as_ref().map_or(subtable.span, |dice| dice.span);
    Dice::parse(&dice, limits).map_err(|error| error.at(source, span))?;
    subtable.dice = Some(Written::new(dice, span));
    Ok(())
}

/// Whether the header is more than a misnamed set of digit dice, as `d56+10` is.
fn is_modified(named: &Option<Dice>, top: i64) -> bool {
    named.as_ref().is_some_and(|dice| dice.bounds() == (top / 6, top) && dice.digit_dice().is_none())
}

/// `00` is 0 at the start of a table that counts up from it, and a d10's last `0` is 10.
fn read_zeros(subtable: &mut Subtable, faces: Option<i64>) {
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
fn number_rows(subtable: &mut Subtable, dice: &Dice) -> Option<()> {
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

fn one_die(low: i64, high: i64) -> String {
    let faces = high - low + 1;
    // Without its count, a die of 66 faces would be digit dice.
    let count = if faces > 6 && faces.to_string().bytes().all(|digit| digit == b'6') { "1" } else { "" };
    match low - 1 {
        0 => format!("{count}d{faces}"),
        shift => format!("{count}d{faces}{shift:+}"),
    }
}
