//! What can be told before play of an argument that holds directives.

use super::budget::{Budget, fraction};
use crate::dice::Dice;
use crate::text::{Action, Arg, Part, Text};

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
            Part::Directive(directive) => results(depth + 1, &directive.action, budget)?,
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

fn results(depth: u32, action: &Action, budget: &mut Budget) -> Option<Spellings> {
    let options: Vec<(&Text, f64)> = match action {
        Action::OneOf(options) => options.iter().map(|option| (option, 1.0 / options.len() as f64)).collect(),
        Action::Chance { chance, yes, no } if let Arg::Fixed(ratio) = **chance => {
            let share = |part: u128| part as f64 / ratio.all as f64;
            vec![(yes, share(ratio.yes)), (no, share(ratio.all - ratio.yes))]
        }
        Action::Roll(dice) if let Arg::Fixed(dice) = &**dice => return totals(dice, budget),
        Action::Int(ends) if let [Arg::Fixed(a), Arg::Fixed(b)] = **ends => {
            let count = Some(a.abs_diff(b) + 1).filter(|&count| count <= MOST_SPELLINGS as u64)?;
            let numbers = (a.min(b)..=a.max(b)).map(|number| (number.to_string(), 1.0 / count as f64));
            return budget.affords(count as usize).then(|| numbers.collect());
        }
        _ => return None,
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

/// The start of a target as far as it is written out, in whole parts.
pub enum Known<'t> {
    Nothing,
    Key(&'t str),
    /// All before its `@ROLL` or `*COUNT`.
    Names(&'t str),
}

pub fn known(target: &Text) -> Known<'_> {
    let Text::Parts(parts) = target else { return Known::Nothing };
    let Some(Part::Literal(start)) = parts.first() else { return Known::Nothing };
    match (start.find(['@', '*']), start.find([':', '#'])) {
        _ if start.trim_start().starts_with(['"', '\'']) => quoted(start),
        (Some(end), _) => Known::Names(&start[..end]),
        (None, Some(end)) => Known::Key(&start[..end]),
        (None, None) => Known::Nothing,
    }
}

/// A key in quotes may hold the marks that end a key.
fn quoted(start: &str) -> Known<'_> {
    let start = start.trim_start();
    start[1..].rfind(&start[..1]).map_or(Known::Nothing, |close| Known::Key(&start[..close + 2]))
}

/// Whether an `@` is written in a target, or in an option of a directive in it.
pub fn replaces_roll(target: &Text) -> bool {
    let holds_one = |text: &Text| match text {
        Text::Plain(text) => text.contains('@'),
        Text::Parts(parts) => parts.iter().any(|part| matches!(part, Part::Literal(text) if text.contains('@'))),
    };
    holds_one(target) || target.directives().flat_map(|directive| directive.action.texts()).any(holds_one)
}
