//! The odds of each text that a job can give.
//!
//! The paths are enumerated, and their chances summed as exact fractions. If that is impossible, or covers less than
//! half of the probability, the job may be sampled instead.

mod enumerate;
mod progress;

use std::cmp::Ordering;
use std::collections::HashMap;

use super::dry_run::DryRunner;
use super::findings::Findings;
use super::fraction::{Fraction, division_work, words};
use super::report::{Odds, Possibility};
use super::{numeric, sample};
use crate::chance::Chance;
use crate::diagnostic::Error;
use crate::program::Job;

/// The ceiling for summing the chances, in percent of the budget. The rest is kept for sampling.
const ADDING_UP: u64 = 90;

pub fn odds(job: &Job, runner: &mut DryRunner) -> Result<Odds, Error> {
    let mut findings = Findings::default();
    let mut odds = match exact_odds(job, runner, &mut findings) {
        Some((listed, unexplored)) if unexplored <= 0.5 => listed,
        // Most of the probability is unexplored, but a sample is better only if its results repeat.
        Some((listed, _)) if !listed.outcomes.is_empty() => {
            sample::repeated_texts(job, runner, &mut findings).unwrap_or(listed)
        }
        _ => sample::texts(job, runner, &mut findings),
    };
    if odds.outcomes.is_empty() {
        return Err(findings.no_result_error(&runner.program.limits));
    }
    numeric::add_statistics(&mut odds);
    odds.warnings = findings.into_warnings("the rolls that fail like this are counted in the rest");
    Ok(odds)
}

/// Returns the odds, and the chance of the unexplored paths. Returns `None` if the job must be sampled.
fn exact_odds(job: &Job, runner: &mut DryRunner, findings: &mut Findings) -> Option<(Odds, f64)> {
    let enumeration = enumerate::enumerate(job, runner, findings)?;
    let (unexplored, ceiling) =
        (enumeration.search.state.graph.coverage().unexplored(), runner.budget.percent(ADDING_UP));
    let results = enumeration.into_results(runner, ceiling, findings)?;
    Some((report(results.into_iter().map(|(text, _, chance)| (text, chance)), runner, ceiling)?, unexplored))
}

/// Reduces the chances and sorts them, the likeliest first. Returns `None` if the budget reaches the ceiling.
fn report(chances: impl Iterator<Item = (Box<str>, Fraction)>, runner: &mut DryRunner, ceiling: u64) -> Option<Odds> {
    let (mut listed, mut outcomes) = (Fraction::ZERO, Vec::new());
    // Reducing is slow, and many results have the same chance.
    let mut reduced: HashMap<Fraction, (f64, Chance)> = HashMap::new();
    for (text, chance) in chances {
        let words = words(&chance.denominator);
        runner.budget.spend(listed.add(&chance) + 30 * (words - 1) + words * words);
        let (size, chance) = reduced.entry(chance).or_insert_with_key(|chance| {
            runner.budget.spend(division_work(words, words));
            let chance = chance.clone().reduced();
            (chance.to_f64(), chance)
        });
        outcomes.push((*size, text, chance.clone()));
        if runner.budget.has_reached(ceiling) {
            return None;
        }
    }
    // Exact fractions are compared only where the floats are too close to tell.
    outcomes.sort_by(|(size, _, chance), (other_size, _, other)| match other_size - size {
        difference if difference.abs() > size * 1e-12 + 1e-300 => difference.total_cmp(&0.0),
        _ if chance == other => Ordering::Equal,
        _ => other.cmp(chance),
    });
    let outcomes = outcomes
        .into_iter()
        .map(|(_, text, chance)| Possibility { text, chance, total: None, at_least: None })
        .collect();
    Some(Odds { outcomes, rest: listed.complement().reduced(), average: None, samples: None, warnings: Vec::new() })
}
