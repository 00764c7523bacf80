//! A formula and ranges that give a table's odds under Foundry's rules: ranges have two ends, every
//! result that claims a roll is drawn, and a deck deals each result once.

use tablecast::internal::model::{Range, Weight};
use tablecast::internal::{Dice, Work, quote};
use tablecast::{Code, Error, Limits, Mode};

use super::formula::formula;
use crate::write::Losses;
use crate::write::flat::FlatTable;
use crate::write::ranges::{LARGEST, first_claims, from_weights};

/// Up to this many cards, each copy of a row becomes a result of its own. A larger deck keeps its weights as ranges.
const MOST_CARDS: i64 = 10_000;

/// The formula, and for each row the ranges of its results.
pub fn formula_and_ranges(flat: &FlatTable, losses: &mut Losses) -> Result<(String, Vec<Vec<Range>>), Error> {
    let limits = Limits::default();
    let dice = Dice::parse(&flat.dice, &limits)?;
    let (lowest, highest) = dice.bounds();
    let ranges = flat.rows.iter().map(|row| row.range);
    let mut claims = if flat.overlap_all { ranges.map(Vec::from_iter).collect() } else { first_claims(ranges) };
    if flat.mode == Mode::Deck && flat.is_weighted {
        if highest <= MOST_CARDS {
            let cards = |range: &Range| (range.low..=range.high).map(|roll| Range::new(roll, roll));
            claims = claims.iter().map(|ranges| ranges.iter().flat_map(cards).collect()).collect();
        } else {
            flat.warn(losses, "Foundry deals each row of this deck once, whatever its number of copies");
        }
    }
    let Some(formula) = formula(&dice) else {
        flat.warn(losses, format_args!("Foundry has no {}, so one die gives the same odds", quote(&flat.dice)));
        let refusal = || flat.error(Code::NotConverted, "no formula of Foundry's gives exactly the odds of its dice");
        return (!flat.overlap_all).then(|| one_die(&dice, &claims, &limits)).flatten().ok_or_else(refusal);
    };
    for range in claims.iter_mut().flatten() {
        let low = if range.low == i64::MIN { lowest.max(-LARGEST).min(range.high) } else { range.low };
        let high = if range.high == i64::MAX { highest.min(LARGEST).max(low) } else { range.high };
        *range = Range::new(low, high);
    }
    Ok((formula, claims))
}

fn one_die(dice: &Dice, claims: &[Vec<Range>], limits: &Limits) -> Option<(String, Vec<Vec<Range>>)> {
    let ends: Vec<_> = claims.iter().flatten().map(|range| (range.low, range.high)).collect();
    let everything = [(i64::MIN, i64::MAX)];
    let mut shares = dice.range_chances(&[&ends[..], &everything].concat(), &mut Work::new(limits)).ok()?;
    shares.weights.pop().filter(|all| *all == shares.total)?;
    let weights = shares.weights.iter().map(|share| share.try_into().ok().map(Weight::whole));
    let (die, ranges) = from_weights(weights.collect::<Option<Vec<_>>>()?.into_iter())?;
    let mut ranges = ranges.into_iter();
    let die = if die.starts_with('d') { format!("1{die}") } else { die };
    Some((die, claims.iter().map(|runs| ranges.by_ref().take(runs.len()).flatten().collect()).collect()))
}
