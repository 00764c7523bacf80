//! Arithmetic on the odds of independent terms.

use std::collections::HashMap;

use dashu_int::UBig;

use super::cost::{self, charge};
use super::series::{self, Series};
use super::{Distribution, Outcomes, Tail};
use crate::diagnostic::Error;
use crate::dice::interval::Interval;
use crate::dice::tree::Operator;
use crate::limits::Work;

/// The work of finding a total in a large map.
const LOOKUP_COST: u64 = 30;

impl Distribution {
    pub(super) fn negated(mut self, work: &mut Work) -> Result<Distribution, Error> {
        charge(work, self.outcomes.len() as u64, 2)?;
        self.outcomes.reverse();
        self.outcomes.iter_mut().for_each(|(total, _)| *total = -*total);
        if let Some(tail) = &mut self.tail {
            tail.totals = tail.totals.negated();
            tail.moments.iter_mut().for_each(|moments| moments.negate());
        }
        Ok(self)
    }

    /// Returns the interval from the lowest listed total to the highest.
    pub(super) fn listed_totals(&self) -> Interval {
        Interval::new(self.outcomes[0].0, self.outcomes[self.outcomes.len() - 1].0)
    }

    pub(super) fn can_be_zero(&self) -> bool {
        self.outcomes.binary_search_by_key(&0, |outcome| outcome.0).is_ok()
    }

    fn all_totals(&self) -> Interval {
        self.tail.iter().fold(self.listed_totals(), |totals, tail| totals.hull(tail.totals))
    }

    fn is_dense(&self) -> bool {
        self.listed_totals().size() / 4 <= self.outcomes.len() as u64
    }

    /// Returns the distribution of `self operator right`. The caller has ruled out overflow and division by zero.
    pub(super) fn apply(self, operator: Operator, right: Distribution, work: &mut Work) -> Result<Distribution, Error> {
        if operator == Operator::Subtract {
            return self.apply(Operator::Add, right.negated(work)?, work);
        }
        let tail = combined_tail(&self, operator, &right, work)?.map(Box::new);
        let total = cost::multiply(&self.total, &right.total, work)?;
        let mut bases = [&self.bases[..], &right.bases].concat();
        bases.sort_unstable();
        bases.dedup();
        let outcomes = match &right.outcomes[..] {
            [(number, weight)] if weight.is_one() => with_number(self.outcomes, operator, *number, &total, work)?,
            _ if operator == Operator::Add && self.is_dense() && right.is_dense() => dense_sum(self, right, work)?,
            _ => pair_by_pair(&self, operator, &right, work)?,
        };
        Ok(Distribution { outcomes, total, bases, tail })
    }
}

fn combined_tail(
    left: &Distribution,
    operator: Operator,
    right: &Distribution,
    work: &mut Work,
) -> Result<Option<Tail>, Error> {
    let from_left = left.tail.as_ref().and_then(|tail| tail.totals.apply(operator, right.all_totals()));
    let from_right = right.tail.as_ref().and_then(|tail| left.all_totals().apply(operator, tail.totals));
    let Some(totals) = from_left.into_iter().chain(from_right).reduce(Interval::hull) else { return Ok(None) };
    let words = cost::words(&left.total) + cost::words(&right.total);
    charge(work, 8, words.saturating_mul(words) + 100)?;
    let moments = left.exact_moments().zip(right.exact_moments());
    Ok(Some(Tail { totals, moments: moments.and_then(|(left, right)| left.apply(operator, right)) }))
}

fn with_number(
    mut outcomes: Outcomes,
    operator: Operator,
    number: i64,
    total: &UBig,
    work: &mut Work,
) -> Result<Outcomes, Error> {
    charge(work, outcomes.len() as u64, cost::addition(cost::words(total)))?;
    outcomes.iter_mut().for_each(|(value, _)| *value = operator.apply_unchecked(*value, number));
    if number < 0 && !operator.is_additive() && !operator.is_function() {
        outcomes.reverse();
    }
    outcomes.dedup_by(|later, earlier| {
        let is_same = later.0 == earlier.0;
        if is_same {
            earlier.1 += &later.1;
        }
        is_same
    });
    Ok(outcomes)
}

fn dense_sum(left: Distribution, right: Distribution, work: &mut Work) -> Result<Outcomes, Error> {
    let run_count = |it: &Distribution| it.outcomes.chunk_by(|a, b| a.0 + 1 == b.0 && a.1 == b.1).count() as u64;
    let steps = |whole: &Distribution, in_runs| whole.listed_totals().size().saturating_mul(run_count(in_runs));
    let (whole, in_runs) = if steps(&left, &right) <= steps(&right, &left) { (left, right) } else { (right, left) };
    let mut series = Series::zeros(whole.listed_totals(), 0, work)?;
    whole.outcomes.into_iter().for_each(|(total, weight)| *series.at(total) = weight);
    super::to_outcomes(series.plus(&series::runs(in_runs.outcomes), work)?, work)
}

fn pair_by_pair(
    left: &Distribution,
    operator: Operator,
    right: &Distribution,
    work: &mut Work,
) -> Result<Outcomes, Error> {
    let (left_words, right_words) = (cost::words(&left.total), cost::words(&right.total));
    let pairs = left.outcomes.len() as u64 * right.outcomes.len() as u64;
    charge(work, pairs, LOOKUP_COST + cost::product(left_words, right_words))?;
    let mut weights: HashMap<i64, UBig> = HashMap::new();
    for (a, a_weight) in &left.outcomes {
        for (b, b_weight) in &right.outcomes {
            let weight = weights.entry(operator.apply_unchecked(*a, *b)).or_default();
            if weight.is_zero() {
                work.spend(4 * LOOKUP_COST + cost::storage(left_words + right_words))?;
            }
            *weight += a_weight * b_weight;
        }
    }
    let mut outcomes: Outcomes = weights.into_iter().collect();
    outcomes.sort_unstable_by_key(|outcome| outcome.0);
    Ok(outcomes)
}
