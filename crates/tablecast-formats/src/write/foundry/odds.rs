//! A formula and ranges that give a table's odds under Foundry's rules: ranges have two ends, every
//! result that claims a roll is drawn, and a deck deals each result once.

use tablecast::internal::model::{Range, Weight};
use tablecast::internal::{Dice, Work, quote};
use tablecast::{Code, Error, Limits, Mode};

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

/// The same dice in Foundry's notation, if it has them.
pub fn formula(dice: &Dice) -> Option<String> {
    if let Some(digits) = dice.digit_dice() {
        let places = (1..digits).rev().map(|place| format!("1d6*{}+", 10i64.pow(place)));
        return Some(places.collect::<String>() + "1d6");
    }
    let typed = dice.to_string().to_lowercase().replace(char::is_whitespace, "");
    let typed = typed.replace(['×', 'x'], "*").replace(['−', '–'], "-").replace("d%", "d100");
    // Foundry does not round a division, and an exploded die counts there as several dice.
    let is_mixed = typed.contains('!') && ["k", "dh", "dl", "r", "<", ">", "="].iter().any(|it| typed.contains(it));
    if typed.contains('/') || is_mixed || !typed.is_ascii() {
        return None;
    }
    let (mut formula, mut rest) = (String::new(), typed.as_str());
    while let Some(c) = rest.chars().next() {
        let starts_term = formula.is_empty() || formula.ends_with(['+', '-', '*', '(']);
        let (ours, foundrys) = match c {
            'd' if starts_term && rest.starts_with("d66") => return None,
            'd' if starts_term => ("d", "1d"),
            'r' if rest.starts_with("ro") => ("ro", "r"),
            'r' => ("r", "rr"),
            '!' => ("!", "x"),
            '<' | '>' | '=' if !formula.ends_with(['r', '<', '>']) => {
                formula.push_str("cs");
                (&rest[..1], &rest[..1])
            }
            _ => (&rest[..1], &rest[..1]),
        };
        formula.push_str(foundrys);
        rest = &rest[ours.len()..];
    }
    Some(formula)
}
