//! Gives results that are all numbers what dice have: the mean, the spread and the chance of each number or more.

use dashu_ratio::RBig;

use super::fraction::words;
use super::report::{Average, Odds};
use crate::value::Number;

/// Adding fractions costs about the square of their length in words. Beyond this total there is no mean.
const MOST_WORK: u64 = 2_000_000;

pub fn add_statistics(odds: &mut Odds) {
    let numbers: Option<Vec<_>> = odds.outcomes.iter().map(|outcome| Number::parse(&outcome.text)).collect();
    let Some(numbers) = numbers.filter(|numbers| numbers.len() > 1) else { return };
    let chances: Vec<RBig> = odds.outcomes.iter().map(|outcome| outcome.chance.exact()).collect();
    if chances.iter().map(|chance| words(chance.denominator()).pow(2)).sum::<u64>() > MOST_WORK {
        return;
    }
    let mut highest_first = Vec::from_iter(0..numbers.len());
    highest_first.sort_by(|&one, &other| numbers[other].cmp(&numbers[one]));
    let (mut listed, mut sum) = (RBig::ZERO, RBig::ZERO);
    // `1000` and `1,000` are two results, but one number.
    for equal in highest_first.chunk_by(|&one, &other| numbers[one] == numbers[other]) {
        for &at in equal {
            listed += &chances[at];
            sum += &chances[at] * numbers[at].exact();
        }
        for &at in equal {
            (odds.outcomes[at].total, odds.outcomes[at].at_least) =
                (numbers[at].as_whole(), Some(listed.to_f64().value()));
        }
    }
    let mean = sum / &listed;
    let square = |(number, chance): (&Number, &RBig)| {
        (number.exact() - &mean).to_f64().value().powi(2) * chance.to_f64().value()
    };
    let variance = numbers.iter().zip(&chances).map(square).sum::<f64>() / listed.to_f64().value();
    odds.average = Some(Average { mean, spread: variance.sqrt(), is_exact: odds.rest.is_zero() });
}
