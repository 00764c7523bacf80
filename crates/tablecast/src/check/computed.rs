//! Lists the values of a computed argument, which is one that holds directives.
//!
//! `{table:{oneof:cat|dog}}` can only roll `cat` or `dog`, each with probability 1/2, so both targets can be checked.
//! An argument that depends on a variable, the world or a table is unknown.

use super::budget::{Budget, probability};
use crate::dice::Dice;
use crate::program::{Arg, Choice, Description, Part, Text, Then, Usage};

/// An argument with more possible texts than this counts as unknown.
const MAX_POSSIBLE_TEXTS: usize = 128;
/// An argument with directives nested deeper than this counts as unknown.
const MAX_DEPTH: u32 = 8;

/// The texts that an argument can expand to, each with its probability.
pub type PossibleTexts = Vec<(String, f64)>;

/// Every text that `text` can expand to, if there are few and chance alone decides between them.
pub fn possible_texts(text: &Text, budget: &mut Budget) -> Option<PossibleTexts> {
    possible_texts_at(0, text, budget)
}

fn possible_texts_at(depth: u32, text: &Text, budget: &mut Budget) -> Option<PossibleTexts> {
    let parts = match text {
        Text::Plain(text) => return Some(vec![(text.to_string(), 1.0)]),
        Text::Parts(_) if depth == MAX_DEPTH => return None,
        Text::Parts(parts) => parts,
    };
    let mut prefixes = vec![(String::new(), 1.0)];
    for part in parts {
        let suffixes = match part {
            Part::Literal(text) => vec![(text.to_string(), 1.0)],
            Part::Directive(directive) => possible_outputs(depth + 1, &directive.action.describe(), budget)?,
        };
        let longest = |texts: &PossibleTexts| texts.iter().map(|(text, _)| text.len()).max().unwrap_or(0);
        let count = prefixes.len() * suffixes.len();
        if count > MAX_POSSIBLE_TEXTS || !budget.try_spend(count * (1 + (longest(&prefixes) + longest(&suffixes)) / 16))
        {
            return None;
        }
        let pairs = prefixes.iter().flat_map(|prefix| suffixes.iter().map(move |suffix| (prefix, suffix)));
        prefixes = pairs.map(|(prefix, suffix)| (format!("{}{}", prefix.0, suffix.0), prefix.1 * suffix.1)).collect();
    }
    Some(prefixes)
}

/// Every text that a directive can print, if chance alone decides which.
fn possible_outputs(depth: u32, description: &Description, budget: &mut Budget) -> Option<PossibleTexts> {
    if description.inputs.iter().any(|input| input.texts().1 == Usage::Printed) {
        return None;
    }
    let options: Vec<(&Text, f64)> = match description.then {
        Then::Choose(Choice::Evenly, options) => options.iter().map(|it| (it, 1.0 / options.len() as f64)).collect(),
        Then::Choose(Choice::ByChance(Arg::Fixed(ratio)), branches) => {
            let shares = [ratio.yes, ratio.all - ratio.yes].map(|part| part as f64 / ratio.all as f64);
            branches.iter().zip(shares).collect()
        }
        Then::PrintTotal(Arg::Fixed(dice)) => return possible_totals(dice, budget),
        Then::PrintBetween(&[Arg::Fixed(a), Arg::Fixed(b)]) => {
            let count = Some(a.abs_diff(b) + 1).filter(|&count| count <= MAX_POSSIBLE_TEXTS as u64)?;
            let numbers = (a.min(b)..=a.max(b)).map(|number| (number.to_string(), 1.0 / count as f64));
            return budget.try_spend(count as usize).then(|| numbers.collect());
        }
        Then::Finish
        | Then::Choose(Choice::ByChance(Arg::Computed(_) | Arg::Invalid(_)), _)
        | Then::Choose(Choice::ByCondition | Choice::ByValue(..) | Choice::ByIndex(_) | Choice::ByList(_), _)
        | Then::Choose(Choice::UnlessKept(_) | Choice::UnlessSet, _)
        | Then::PrintTotal(_)
        | Then::PrintBetween(_)
        | Then::Repeat(_)
        | Then::RollSubtable(_)
        | Then::RollTarget(..)
        | Then::Fail(_)
        | Then::PrintNearMiss(_) => return None,
    };
    let mut all = Vec::new();
    for (option, chance) in options.into_iter().filter(|(_, chance)| *chance > 0.0) {
        all.extend(possible_texts_at(depth, option, budget)?.into_iter().map(|(text, share)| (text, share * chance)));
    }
    Some(all)
}

pub fn possible_totals(dice: &Dice, budget: &mut Budget) -> Option<PossibleTexts> {
    let (low, high) = dice.bounds();
    if high.abs_diff(low) >= MAX_POSSIBLE_TEXTS as u64 || !budget.try_spend(high.abs_diff(low) as usize + 1) {
        return None;
    }
    let odds = budget.with_odds_work(0, |work| dice.distribution(work)).ok()?;
    Some(odds.outcomes.iter().map(|(total, weight)| (total.to_string(), probability(weight, &odds.total))).collect())
}

/// Whether an `@` is written in a target, or in an argument of one of its top-level directives.
pub fn has_roll_override(target: &Text) -> bool {
    let has_at_sign = |text: &Text| match text {
        Text::Plain(text) => text.contains('@'),
        Text::Parts(parts) => parts.iter().any(|part| matches!(part, Part::Literal(text) if text.contains('@'))),
    };
    has_at_sign(target)
        || target.directives().flat_map(|directive| directive.action.describe().texts()).any(has_at_sign)
}
