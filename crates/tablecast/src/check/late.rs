//! What can be told before play of an argument that holds directives.

use super::budget::{Budget, fraction};
use crate::dice::Dice;
use crate::program::{Arg, Choice, Description, Part, Text, Then, Usage};

/// A text that can turn out in more ways than this counts as unknown.
const MOST_SPELLINGS: usize = 128;
/// So does one with directives nested deeper than this.
const DEEPEST: u32 = 8;

/// Ways in which a text can turn out, with their chances.
pub type Spellings = Vec<(String, f64)>;

/// Every way in which a text can turn out, if they are few and depend on chance alone.
pub fn spellings(text: &Text, budget: &mut Budget) -> Option<Spellings> {
    spellings_at(0, text, budget)
}

fn spellings_at(depth: u32, text: &Text, budget: &mut Budget) -> Option<Spellings> {
    let parts = match text {
        Text::Plain(text) => return Some(vec![(text.to_string(), 1.0)]),
        Text::Parts(_) if depth == DEEPEST => return None,
        Text::Parts(parts) => parts,
    };
    let mut starts = vec![(String::new(), 1.0)];
    for part in parts {
        let ends = match part {
            Part::Literal(text) => vec![(text.to_string(), 1.0)],
            Part::Directive(directive) => results(depth + 1, &directive.action.describe(), budget)?,
        };
        let longest = |ways: &Spellings| ways.iter().map(|(text, _)| text.len()).max().unwrap_or(0);
        let count = starts.len() * ends.len();
        if count > MOST_SPELLINGS || !budget.affords(count * (1 + (longest(&starts) + longest(&ends)) / 16)) {
            return None;
        }
        let pairs = starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end)));
        starts = pairs.map(|(start, end)| (format!("{}{}", start.0, end.0), start.1 * end.1)).collect();
    }
    Some(starts)
}

/// Every text that a directive can print, if chance alone decides which.
fn results(depth: u32, description: &Description, budget: &mut Budget) -> Option<Spellings> {
    if description.inputs.iter().any(|input| input.texts().1 == Usage::Printed) {
        return None;
    }
    let options: Vec<(&Text, f64)> = match description.then {
        Then::Choose(Choice::Evenly, options) => options.iter().map(|it| (it, 1.0 / options.len() as f64)).collect(),
        Then::Choose(Choice::ByChance(Arg::Fixed(ratio)), branches) => {
            let shares = [ratio.yes, ratio.all - ratio.yes].map(|part| part as f64 / ratio.all as f64);
            branches.iter().zip(shares).collect()
        }
        Then::PrintTotal(Arg::Fixed(dice)) => return totals(dice, budget),
        Then::PrintBetween(&[Arg::Fixed(a), Arg::Fixed(b)]) => {
            let count = Some(a.abs_diff(b) + 1).filter(|&count| count <= MOST_SPELLINGS as u64)?;
            let numbers = (a.min(b)..=a.max(b)).map(|number| (number.to_string(), 1.0 / count as f64));
            return budget.affords(count as usize).then(|| numbers.collect());
        }
        Then::Finish
        | Then::Choose(..)
        | Then::PrintTotal(_)
        | Then::PrintBetween(_)
        | Then::RollSubtable(_)
        | Then::RollTarget(..)
        | Then::Fail(_)
        | Then::PrintNearMiss(_) => return None,
    };
    let mut all = Vec::new();
    for (option, chance) in options.into_iter().filter(|(_, chance)| *chance > 0.0) {
        all.extend(spellings_at(depth, option, budget)?.into_iter().map(|(text, share)| (text, share * chance)));
    }
    Some(all)
}

fn totals(dice: &Dice, budget: &mut Budget) -> Option<Spellings> {
    let (low, high) = dice.bounds();
    if high.abs_diff(low) >= MOST_SPELLINGS as u64 || !budget.affords(high.abs_diff(low) as usize + 1) {
        return None;
    }
    let odds = budget.calculate(0, |work| dice.distribution(work)).ok()?;
    Some(odds.outcomes.iter().map(|(total, weight)| (total.to_string(), fraction(weight, &odds.total))).collect())
}

/// Whether an `@` is written in a target, or in an option of a directive in it.
pub fn replaces_roll(target: &Text) -> bool {
    let holds_one = |text: &Text| match text {
        Text::Plain(text) => text.contains('@'),
        Text::Parts(parts) => parts.iter().any(|part| matches!(part, Part::Literal(text) if text.contains('@'))),
    };
    holds_one(target) || target.directives().flat_map(|directive| directive.action.describe().texts()).any(holds_one)
}
