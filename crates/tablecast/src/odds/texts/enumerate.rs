//! Enumerates a job's results, memoising the table calls that have few results and use no state.

use std::collections::HashMap;
use std::rc::Rc;

use super::progress::Progress;
use crate::eval::TableCall;
use crate::odds::budget::{NODE, OUTCOME};
use crate::odds::choices::Choices;
use crate::odds::dry_run::DryRunner;
use crate::odds::findings::Findings;
use crate::odds::fraction::{Fraction, division_work, words};
use crate::odds::graph::EdgeTarget;
use crate::odds::relevance::Relevance;
use crate::odds::search::{RunOutcome, Search, SharedState};
use crate::odds::subproblems::{CallResolver, CallSite, Resolution, SubproblemId, Subproblems, TextDistribution};
use crate::odds::walker::StopReason;
use crate::program::{Job, Program};

/// The ceiling for solving subproblems, in percent of the budget.
const SUBPROBLEMS: u64 = 45;
/// No run starts after this percentage of the budget.
const SEARCH: u64 = 62;
/// A run in progress is stopped at this percentage of the budget.
const LAST_RUN: u64 = 72;

/// A subproblem with more results than this is run inline instead of being memoised.
const MOST_TEXTS: usize = 2_000;

/// A search, and the distinct results that it has found.
pub struct Enumeration {
    pub search: Search,
    /// For each text, its outcome number in the graph and the steps of the first path to it.
    texts: HashMap<Box<str>, (u32, u64)>,
}

/// What is known about a subproblem.
#[derive(Default)]
enum Status {
    #[default]
    Unsolved,
    InProgress,
    /// It cannot be memoised: it uses state, recurses, can fail, or is too large.
    Inline,
    Solved(Rc<TextDistribution>),
}

/// The memo table for the odds of texts.
struct Memo<'a> {
    program: &'a Program,
    subproblems: Subproblems<Status>,
    /// A stack of the subproblems to solve.
    pending: Vec<SubproblemId>,
    /// Whether the budget for subproblems is used up, so that new ones are run inline.
    is_out_of_budget: bool,
}

/// Searches until all paths are explored or it is time to stop. Returns `None` if the job must be sampled.
pub fn enumerate(job: &Job, runner: &mut DryRunner, findings: &mut Findings) -> Option<Enumeration> {
    let mut shared = SharedState::new(runner.program, Relevance::new(true), runner.budget.percent(LAST_RUN));
    let mut memo =
        Memo { program: runner.program, subproblems: Subproblems::new(), pending: Vec::new(), is_out_of_budget: false };
    let (mut enumeration, mut progress, ceiling) =
        (Enumeration::new(), Progress::default(), runner.budget.percent(SEARCH));
    while !runner.budget.has_reached(ceiling) && !progress.should_stop(&enumeration.search, enumeration.texts.len()) {
        let Some(outcome) = enumeration.search.step(runner, &mut shared, &mut memo, |eval| eval.run(job)) else {
            break;
        };
        match enumeration.record(outcome, runner) {
            RunOutcome::Stopped(StopReason::NotEnumerable) => return None,
            RunOutcome::Stopped(StopReason::OutOfWork) => break,
            RunOutcome::Stopped(StopReason::FoundSubproblems) => memo.solve_pending(runner, &mut shared, findings),
            _ => {}
        }
        if shared.relevance.needs_restart() {
            shared.relevance.restart();
            (enumeration, progress) = (Enumeration::new(), Progress::default());
        }
    }
    Some(enumeration)
}

impl Enumeration {
    fn new() -> Enumeration {
        Enumeration { search: Search::new(), texts: HashMap::new() }
    }

    /// If the run finished, gives its text an outcome number and points its last edge there.
    fn record(&mut self, outcome: RunOutcome, runner: &mut DryRunner) -> RunOutcome {
        if let RunOutcome::Finished(edge, steps) = outcome {
            let count = self.texts.len() as u32;
            let (end, _) = *self.texts.entry(runner.text.as_str().into()).or_insert((count, steps));
            runner.budget.spend(if end == count { OUTCOME + runner.text.len() as u64 } else { 0 });
            self.search.state.graph.edges[edge as usize].to = EdgeTarget::Outcome(end);
        }
        outcome
    }

    /// Returns each text with its steps and its chance, or `None` if the budget reaches the ceiling.
    pub fn into_results(
        self,
        runner: &mut DryRunner,
        ceiling: u64,
        findings: &mut Findings,
    ) -> Option<Vec<(Box<str>, u64, Fraction)>> {
        findings.absorb(self.search.findings);
        let ends = self.search.state.graph.outcome_chances(self.texts.len(), &mut runner.budget, ceiling)?;
        let mut by_number = vec![(Box::default(), 0); self.texts.len()];
        self.texts.into_iter().for_each(|(text, (end, steps))| by_number[end as usize] = (text, steps));
        let result = |(end, chance): (u32, Fraction)| {
            let (text, steps) = std::mem::take(&mut by_number[end as usize]);
            (text, steps, chance)
        };
        Some(ends.into_iter().map(result).collect())
    }

    /// Turns a subproblem's complete enumeration into one choice, with a common denominator.
    fn into_distribution(self, runner: &mut DryRunner, findings: &mut Findings) -> Option<TextDistribution> {
        let (depth, ceiling) = (self.search.state.effects.depth + 1, runner.budget.percent(SUBPROBLEMS));
        let results = self.into_results(runner, ceiling, findings)?;
        let mut sum = Fraction::ZERO;
        for (.., chance) in &results {
            runner.budget.spend(sum.add(chance) + division_work(words(&sum.denominator), words(&chance.denominator)));
            (!runner.budget.has_reached(ceiling)).then_some(())?;
        }
        let weights = (0..)
            .zip(&results)
            .map(|(at, (.., chance))| (at, &sum.denominator / &chance.denominator * &chance.numerator));
        let choices = Rc::new(Choices::listed(weights, sum.denominator.clone()).reduced());
        Some(TextDistribution {
            choices,
            texts: results.into_iter().map(|(text, steps, _)| (text, steps)).collect(),
            depth,
        })
    }
}

impl Memo<'_> {
    /// Solves the pending subproblems, each after those that it calls. An explicit stack keeps long chains of tables
    /// from overflowing the call stack.
    fn solve_pending(&mut self, runner: &mut DryRunner, shared: &mut SharedState, findings: &mut Findings) {
        let mut in_progress: Vec<(SubproblemId, Enumeration)> = Vec::new();
        while let Some(&id) = self.pending.last() {
            self.is_out_of_budget |= runner.budget.has_reached(runner.budget.percent(SUBPROBLEMS));
            let is_started = in_progress.last().is_some_and(|(last, _)| *last == id);
            match (&mut self.subproblems.all[id].1, in_progress.pop_if(|_| is_started)) {
                (_, Some((_, enumeration))) => {
                    in_progress.extend(self.continue_search(id, enumeration, runner, shared, findings))
                }
                (status @ Status::Unsolved, _) => {
                    *status = Status::InProgress;
                    runner.budget.spend(4 * NODE);
                    in_progress.push((id, Enumeration::new()));
                }
                _ => drop(self.pending.pop()),
            }
        }
    }

    /// Searches until the subproblem is solved or given up. Returns the unfinished search if it needs others first.
    fn continue_search(
        &mut self,
        id: SubproblemId,
        mut enumeration: Enumeration,
        runner: &mut DryRunner,
        shared: &mut SharedState,
        findings: &mut Findings,
    ) -> Option<(SubproblemId, Enumeration)> {
        let (subproblem, ceiling) = (self.subproblems.all[id].0.clone(), runner.budget.percent(SUBPROBLEMS));
        while matches!(self.subproblems.all[id].1, Status::InProgress) && !runner.budget.has_reached(ceiling) {
            let Some(outcome) = enumeration.search.step(runner, shared, self, |eval| subproblem.run(eval)) else {
                let texts = enumeration.into_distribution(runner, findings);
                self.subproblems.all[id].1 = texts.map_or(Status::Inline, |texts| Status::Solved(Rc::new(texts)));
                return None;
            };
            let (outcome, state) = (enumeration.record(outcome, runner), &enumeration.search.state);
            let cannot_memoise = state.effects.reads || state.effects.writes || state.recursion.was_found;
            match outcome {
                _ if cannot_memoise || enumeration.texts.len() > MOST_TEXTS => break,
                RunOutcome::Stopped(StopReason::FoundSubproblems) => return Some((id, enumeration)),
                RunOutcome::Finished(..) | RunOutcome::Stopped(StopReason::Merged) => {}
                RunOutcome::Failed | RunOutcome::Stopped(_) => break,
            }
        }
        self.subproblems.all[id].1 = Status::Inline;
        None
    }
}

impl CallResolver for Memo<'_> {
    fn resolve(&mut self, table_call: &TableCall, site: CallSite) -> Resolution {
        // A subtable that another row leads to gets a caption, so its text differs from that of a direct call.
        let starts = self.program.starting_subtables(table_call.call);
        let is_whole = starts.len() != 1 || table_call.lines.origin == Some(starts[0]);
        if table_call.lines.are_outermost || table_call.is_distinct || !site.is_at_start || !is_whole {
            return Resolution::Inline;
        }
        let id = self.subproblems.id(table_call, table_call.times, None);
        match &mut self.subproblems.all[id].1 {
            Status::Solved(texts) if texts.depth <= table_call.depth_left => Resolution::Memoised(Rc::clone(texts)),
            Status::Solved(_) => Resolution::Inline,
            Status::Unsolved if !self.is_out_of_budget => {
                self.pending.push(id);
                Resolution::Pending
            }
            // The subproblem calls itself, is already inline, or came too late for the budget.
            status => {
                *status = Status::Inline;
                Resolution::Inline
            }
        }
    }
}
