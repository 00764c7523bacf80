//! Gives a RollTable's rows the odds that they have in Foundry, from its formula, ranges and weights.

use std::sync::Arc;

use tablecast::internal::data::Node;
use tablecast::internal::model::{Range, Row, Subtable, Weight, Written};
use tablecast::internal::{Diagnose, Dice, Source, quote};
use tablecast::{Code, Diagnostic, Limits};

use crate::foreign_dice::{foundry, reader_work};

/// Sets the subtable's dice and decides whether ranges or weights give the odds. Ranges do, except where Foundry
/// itself would recompute them from the weights: when they are missing, or the table has no formula.
pub fn set_dice(subtable: &mut Subtable, source: &Arc<Source>, node: &Node, limits: &Limits) {
    let formula = node.text("formula").filter(|formula| !formula.trim().is_empty());
    let formula = formula.zip(node.get("formula").map(|formula| formula.span));
    let rows = &mut subtable.rows;
    let is_unweighted = rows.iter().all(|row| row.weight == Weight::default());
    if rows.iter().all(|row| row.range.is_none()) || (formula.is_none() && !ranges_match_weights(rows)) {
        let wide = rows.iter().find(|row| row.range.is_some_and(|range| range.low < range.high));
        if let Some(row) = wide.filter(|_| is_unweighted) {
            let message = "this table has no formula, so its ranges are ignored and its rows are equally likely";
            let warning = Diagnostic::warning(Code::Guessed, message).with_help("give it a `formula`");
            subtable.problems.push(warning.at(source, row.span));
        }
        rows.iter_mut().for_each(|row| row.range = None);
        if !is_unweighted {
            return;
        }
    } else {
        rows.sort_by_key(|row| row.range.map_or(i64::MAX, |range| range.low));
        for row in rows.iter_mut() {
            row.weight = if row.range.is_some() { Weight::default() } else { Weight::ZERO };
        }
        subtable.overlap_all = sorted_ranges(rows).windows(2).any(|pair| pair[1].low <= pair[0].high);
    }
    let Some((written, span)) = formula else { return };
    if written.contains('@') {
        let message = format!("{} reads a character's data, which counts as 0 here", quote(written));
        let warning = Diagnostic::warning(Code::Skipped, message).with_help("give a modifier with `KEY@+2`");
        subtable.problems.push(warning.at(source, span));
    }
    let (dice, denominator) = match foundry::formula(written).and_then(|formula| formula.into_fraction(limits)) {
        Ok(fraction) => fraction,
        Err(reason) => return subtable.problems.push(reason.error(written).at(source, span)),
    };
    if denominator > 1 {
        scale_ranges(&mut subtable.rows, dice.bounds().0, denominator);
        let message = format!(
            "Foundry does not round {}, so the table is rolled with {} and its ranges are multiplied by {denominator}",
            quote(written),
            quote(&dice.to_string())
        );
        let warning = Diagnostic::warning(Code::Guessed, message).with_help("round it with `floor`, `ceil` or `round`");
        subtable.problems.push(warning.at(source, span));
    }
    if let Some(reading) = reading_as_in_a_book(&subtable.rows, &dice) {
        let message =
            format!("{} is rolled {reading}, as its ranges suggest, and has other odds in Foundry", quote(written));
        subtable.problems.push(Diagnostic::warning(Code::Guessed, message).at(source, span));
    }
    open_last_range(&mut subtable.rows, &dice, limits);
    subtable.dice = Some(Written::new(dice.to_string(), span));
}

/// Says how the engine will read a die whose ranges were copied from a book, if that changes the odds. Foundry's `1d66`
/// has 66 sides, and its `1d100` never gives 0.
fn reading_as_in_a_book(rows: &[Row], dice: &Dice) -> Option<&'static str> {
    let (ranges, faces) = (sorted_ranges(rows), dice.single_die()?);
    let spans_tens = || ranges.iter().any(|range| range.low / 10 != range.high / 10);
    match (ranges.first()?.low, ranges.iter().map(|range| range.high).max()?, faces) {
        (11, 66, 66) | (111, 666, 666) if spans_tens() => Some("with a d6 for each digit"),
        (0, high, 10 | 100 | 1000) if high < faces => Some("from 0"),
        _ => None,
    }
}

fn sorted_ranges(rows: &[Row]) -> Vec<Range> {
    let mut ranges: Vec<_> = rows.iter().filter_map(|row| row.range).collect();
    ranges.sort_by_key(|range| range.low);
    ranges
}

/// Whether the ranges follow one another and are as wide as the weights, so that both give the same odds.
fn ranges_match_weights(rows: &[Row]) -> bool {
    let width = |range: Range| Weight::whole(range.high.abs_diff(range.low).saturating_add(1));
    rows.iter().all(|row| row.range.map_or(Weight::ZERO, width) == row.weight)
        && sorted_ranges(rows).windows(2).all(|pair| pair[0].high.checked_add(1) == Some(pair[1].low))
}

/// Changes the ranges from the formula's totals to those of its numerator. A total between two rows is then in no
/// range, and is rolled again as it is in Foundry. Rows without ranges get the whole numbers from the lowest total up.
fn scale_ranges(rows: &mut [Row], lowest: i64, denominator: i64) {
    if rows.iter().all(|row| row.range.is_none()) {
        let first = lowest.saturating_add(denominator - 1).div_euclid(denominator);
        rows.iter_mut().zip(first..).for_each(|(row, total)| row.range = Some(Range::new(total, total)));
    }
    for range in rows.iter_mut().filter_map(|row| row.range.as_mut()) {
        *range = Range::new(range.low.saturating_mul(denominator), range.high.saturating_mul(denominator));
    }
}

/// Foundry has no open ranges, so under exploding dice the last row ends at some large number. If less than one roll in
/// a million passes that, the row is taken to have no end.
fn open_last_range(rows: &mut [Row], dice: &Dice, limits: &Limits) {
    const MAX_WORK: u64 = 1_000_000;
    let end = rows.iter().filter_map(|row| row.range).map(|range| range.high).max();
    let Some(end) = end.filter(|_| dice.bounds().1 == i64::MAX) else { return };
    let Ok(odds) = dice.distribution_within(10_000_000, &mut reader_work(MAX_WORK, limits)) else { return };
    let above = odds.outcomes.iter().filter(|(total, _)| *total > end);
    if above.fold(odds.tail_weight(), |sum, (_, weight)| sum + weight) * 1_000_000u32 < odds.total {
        let ranges = rows.iter_mut().filter_map(|row| row.range.as_mut());
        ranges.filter(|range| range.high == end).for_each(|range| range.high = i64::MAX);
    }
}
