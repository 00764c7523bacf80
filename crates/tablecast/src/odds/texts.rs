//! The odds of a table's or a text's results.

use std::cmp::Ordering;
use std::collections::HashMap;

use super::budget::OUTCOME;
use super::choices::KnownChoices;
use super::fraction::{Fraction, division_work, words};
use super::graph::{Settled, To};
use super::probe::Probe;
use super::report::{Odds, Possibility};
use super::sample;
use super::search::{Search, Tried};
use super::walker::Stop;
use crate::chance::Chance;
use crate::diagnostic::Error;
use crate::library::Job;
use crate::limits::Limit;

/// Shares of the budget, in percent: no run starts after the first, none goes on past the second,
/// and the chances are added up before the third. The rest is for samples.
const SEARCH: u64 = 62;
const LAST_RUN: u64 = 72;
const ADDING_UP: u64 = 90;

/// A search goes on at least until it has this many results,
const ENOUGH: usize = 5_000;
/// and then stops if there seem to be more than this.
const TOO_MANY: f64 = 1.5e6;
/// Recursion is followed until less than this is left open.
const NEGLIGIBLE: f64 = 1e-9;

const IN_REST: &str = "the rolls that fail like this are counted in the rest";

pub fn odds(job: &Job, probe: &mut Probe) -> Result<Odds, Error> {
    let listed = list(job, probe);
    let is_poor = |(_, settled): &(Odds, Settled)| settled.open() > 0.5;
    let mut odds = match listed {
        Some(listed) if !is_poor(&listed) => listed.0,
        // A sample says more only where results come up again and again.
        Some((listed, _)) if !listed.outcomes.is_empty() => sample::repeated_texts(job, probe).unwrap_or(listed),
        _ => sample::texts(job, probe),
    };
    if odds.outcomes.is_empty() {
        return Err(probe.first_failure().cloned().unwrap_or_else(|| Limit::OddsWork.passed(&probe.program.limits)));
    }
    odds.warnings = probe.warnings(IN_REST);
    Ok(odds)
}

/// `None` if it must be sampled.
fn list(job: &Job, probe: &mut Probe) -> Option<(Odds, Settled)> {
    let (mut search, mut known, mut progress) = (Search::new(probe), KnownChoices::default(), Progress::default());
    let mut texts: HashMap<Box<str>, u32> = HashMap::new();
    let (last_start, mark) = (probe.budget.percent(SEARCH), probe.budget.percent(LAST_RUN));
    while !probe.budget.is_past(last_start) && !progress.is_enough(&search, texts.len()) {
        match search.step(probe, &mut known, mark, |eval| eval.run(job)) {
            Some(Tried::Ended(edge)) => {
                let count = texts.len() as u32;
                let end = *texts.entry(probe.text.as_str().into()).or_insert(count);
                probe.budget.spend(if end == count { OUTCOME + 3 * probe.text.len() as u64 } else { 0 });
                search.ways.graph.edges[edge as usize].to = To::End(end);
            }
            Some(Tried::Failed(error)) => probe.note_failure(error),
            Some(Tried::Stopped(Stop::Unlistable)) => return None,
            Some(Tried::Stopped(Stop::Met | Stop::PutAside)) => {}
            Some(Tried::Stopped(Stop::OutOfWork)) | None => break,
        }
    }
    let mark = probe.budget.percent(ADDING_UP);
    let ends = search.ways.graph.ends(texts.len(), &mut probe.budget, mark)?;
    let mut by_number = vec![Box::default(); texts.len()];
    texts.into_iter().for_each(|(text, end)| by_number[end as usize] = text);
    let outcomes = ends.into_iter().map(|(end, chance)| (std::mem::take(&mut by_number[end as usize]), chance));
    Some((report(outcomes, probe, mark)?, search.ways.graph.settled()))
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
        difference if difference.abs() > size * 1e-12 => difference.total_cmp(&0.0),
        _ if chance == other => Ordering::Equal,
        _ => other.cmp(chance),
    });
    let outcomes = outcomes.into_iter().map(|(_, text, chance)| Possibility { text, chance, total: None }).collect();
    Some(Odds { outcomes, rest: listed.complement().reduced(), average: None, samples: None, warnings: Vec::new() })
}

/// How far a search had come when it was last looked at.
#[derive(Default)]
struct Progress {
    edges: usize,
    results: usize,
    ended: f64,
    /// The chance that each result had added since the look before.
    gain: f64,
}

impl Progress {
    /// Looks whenever the graph has doubled.
    fn is_enough(&mut self, search: &Search, results: usize) -> bool {
        let graph = &search.ways.graph;
        if graph.edges.len() < 2 * self.edges.max(64) {
            return false;
        }
        let settled = graph.settled();
        let gain = (settled.ended - self.ended) / (results - self.results).max(1) as f64;
        let is_tail = search.ways.nesting.has_recurred && gain < 0.75 * self.gain;
        *self = Progress { edges: graph.edges.len(), results, ended: settled.ended, gain };
        (search.ways.nesting.has_recurred && settled.open() < NEGLIGIBLE)
            || (results >= ENOUGH && (is_tail || settled.open() > gain * TOO_MANY + NEGLIGIBLE))
    }
}
