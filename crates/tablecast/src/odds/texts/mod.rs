//! The odds of a table's or a text's results.

mod listing;
mod progress;

use std::cmp::Ordering;
use std::collections::HashMap;

use super::dry_run::Probe;
use super::findings::Findings;
use super::fraction::{Fraction, division_work, words};
use super::report::{Odds, Possibility};
use super::sample;
use crate::chance::Chance;
use crate::diagnostic::Error;
use crate::program::Job;

/// The share of the budget, in percent, within which the chances are added up. The rest is for samples.
const ADDING_UP: u64 = 90;

pub fn odds(job: &Job, probe: &mut Probe) -> Result<Odds, Error> {
    let mut findings = Findings::default();
    let mut odds = match list(job, probe, &mut findings) {
        Some((listed, open)) if open <= 0.5 => listed,
        // A sample says more only where results come up again and again.
        Some((listed, _)) if !listed.outcomes.is_empty() => {
            sample::repeated_texts(job, probe, &mut findings).unwrap_or(listed)
        }
        _ => sample::texts(job, probe, &mut findings),
    };
    if odds.outcomes.is_empty() {
        return Err(findings.refusal(&probe.program.limits));
    }
    odds.warnings = findings.into_warnings("the rolls that fail like this are counted in the rest");
    Ok(odds)
}

/// The odds, and the chance of the ways that were not tried. `None` if it must be sampled.
fn list(job: &Job, probe: &mut Probe, findings: &mut Findings) -> Option<(Odds, f64)> {
    let listing = listing::list(job, probe, findings)?;
    let (open, mark) = (listing.search.ways.graph.settled().open(), probe.budget.percent(ADDING_UP));
    let results = listing.into_results(probe, mark, findings)?;
    Some((report(results.into_iter().map(|(text, _, chance)| (text, chance)), probe, mark)?, open))
}

fn report(chances: impl Iterator<Item = (Box<str>, Fraction)>, probe: &mut Probe, mark: u64) -> Option<Odds> {
    let (mut listed, mut outcomes) = (Fraction::ZERO, Vec::new());
    // Reducing is slow, and many results share their chance.
    let mut reduced: HashMap<Fraction, (f64, Chance)> = HashMap::new();
    for (text, chance) in chances {
        let words = words(&chance.total);
        probe.budget.spend(listed.add(&chance) + 30 * (words - 1) + words * words);
        let (size, chance) = reduced.entry(chance).or_insert_with_key(|chance| {
            probe.budget.spend(division_work(words, words));
            let chance = chance.clone().reduced();
            (chance.to_f64(), chance)
        });
        outcomes.push((*size, text, chance.clone()));
        if probe.budget.is_past(mark) {
            return None;
        }
    }
    outcomes.sort_by(|(size, _, chance), (other_size, _, other)| match other_size - size {
        difference if difference.abs() > size * 1e-12 + 1e-300 => difference.total_cmp(&0.0),
        _ if chance == other => Ordering::Equal,
        _ => other.cmp(chance),
    });
    let outcomes = outcomes.into_iter().map(|(_, text, chance)| Possibility { text, chance, total: None }).collect();
    Some(Odds { outcomes, rest: listed.complement().reduced(), average: None, samples: None, warnings: Vec::new() })
}
