//! Explores a job and its subproblems, and gives a graph for each, labelled with the rows drawn and the calls made.
//!
//! While a subproblem is explored, the calls in it are assumed to be independent, which lets recursion end. Afterwards
//! their effects are propagated to their callers. The job runs inline any call for which the assumption was wrong.

use std::collections::HashMap;

use super::without_replacement::MultiDraw;
use crate::eval::TableCall;
use crate::odds::budget::{NODE, OPTION};
use crate::odds::dry_run::DryRunner;
use crate::odds::findings::Findings;
use crate::odds::graph::{EdgeId, Graph};
use crate::odds::search::{Effects, RunOutcome, Search, SharedState};
use crate::odds::subproblems::{CallResolver, CallSite, EdgeLabel, Resolution, SubproblemId, Subproblems};
use crate::odds::walker::StopReason;
use crate::program::{Job, Program};

/// A graph counts as complete if its unexplored paths have a chance below this, which does not show in nine places.
const NEGLIGIBLE: f64 = 2e-10;
/// A recursion that is explored inline is followed until its unexplored paths have a chance below this.
const DEEP_ENOUGH: f64 = 1e-13;

/// The finished search of a job or a subproblem.
#[derive(Default)]
pub struct LabelledGraph {
    pub graph: Graph,
    /// Sorted by edge.
    pub labels: Vec<(EdgeId, EdgeLabel)>,
    pub findings: Findings,
}

/// What is known about a subproblem.
#[derive(Default)]
pub struct SubproblemInfo {
    /// `None` if it has not been explored, or cannot be explored by itself.
    pub labelled: Option<Box<LabelledGraph>>,
    /// These include the effects of the subproblems that it calls. `writes` is also set if exploring it failed.
    effects: Effects,
    /// The subproblems that call it.
    callers: Vec<SubproblemId>,
}

/// The graphs of a job and of all the subproblems that it reaches.
pub struct Exploration<'a> {
    /// The graph of the job itself.
    pub whole: LabelledGraph,
    pub subproblems: Subproblems<SubproblemInfo>,
    /// The draws without replacement. An entry is `None` if its rows have to be drawn inline, one by one.
    pub multi_draws: Vec<Option<MultiDraw>>,
    /// Indices into `multi_draws`, by the subproblem for a single draw, the number of rows and whether it is
    /// `distinct`.
    multi_draw_ids: HashMap<(SubproblemId, u64, bool), usize>,
    program: &'a Program,
    /// The subproblems with ids below this have been explored.
    explored: usize,
    /// The subproblem that is being explored, or `None` while the job itself is.
    caller: Option<SubproblemId>,
}

impl<'a> Exploration<'a> {
    /// Returns `None` if the job cannot be explored exactly, or if the search needs a restart.
    pub fn run(job: &Job, runner: &mut DryRunner<'a>, shared: &mut SharedState) -> Option<Exploration<'a>> {
        let (whole, multi_draws, multi_draw_ids) = Default::default();
        let mut exploration = Exploration {
            whole,
            subproblems: Subproblems::new(),
            multi_draws,
            multi_draw_ids,
            program: runner.program,
            explored: 0,
            caller: None,
        };
        let (mut search, mut next_check) = (Search::new(), 64);
        while let Some(outcome) = search.step(runner, shared, &mut exploration, |eval| eval.run(job)) {
            match outcome {
                RunOutcome::Stopped(StopReason::FoundSubproblems) => {
                    exploration.explore_new_subproblems(runner, shared)?
                }
                RunOutcome::Stopped(StopReason::NeedsRestart | StopReason::NotEnumerable | StopReason::OutOfWork) => {
                    return None;
                }
                _ if shared.is_spent(runner) || is_deep_enough(&search, &mut next_check) => break,
                _ => {}
            }
        }
        exploration.whole = finished_graph(search)?;
        Some(exploration)
    }

    /// Explores the subproblems found so far, and those that they call. Returns `None` if the exploration must stop.
    fn explore_new_subproblems(&mut self, runner: &mut DryRunner, shared: &mut SharedState) -> Option<()> {
        let first = self.explored;
        while self.explored < self.subproblems.all.len() {
            self.caller = Some(self.explored);
            self.explore_subproblem(self.explored, runner, shared);
            (!shared.relevance.needs_restart() && !shared.is_spent(runner)).then_some(())?;
            self.explored += 1;
        }
        self.caller = None;
        self.propagate_effects((first..self.explored).collect());
        Some(())
    }

    fn explore_subproblem(&mut self, id: SubproblemId, runner: &mut DryRunner, shared: &mut SharedState) {
        let (subproblem, mut search, mut next_check) = (self.subproblems.all[id].0.clone(), Search::new(), 64);
        runner.budget.spend(2 * NODE);
        while let Some(outcome) = search.step(runner, shared, self, |eval| subproblem.run(eval)) {
            let must_give_up = matches!(
                outcome,
                RunOutcome::Stopped(StopReason::NeedsRestart | StopReason::NotEnumerable | StopReason::OutOfWork)
            );
            if must_give_up || search.state.effects.writes || shared.is_spent(runner) {
                self.subproblems.all[id].1.effects.writes = true;
                return;
            }
            if is_deep_enough(&search, &mut next_check) {
                break;
            }
        }
        let info = &mut self.subproblems.all[id].1;
        info.effects.reads |= search.state.effects.reads;
        info.labelled = finished_graph(search).map(Box::new);
        info.effects.writes |= info.labelled.is_none();
    }

    /// Passes the effects of these subproblems to their callers, until nothing changes.
    fn propagate_effects(&mut self, mut changed: Vec<SubproblemId>) {
        while let Some(id) = changed.pop() {
            for at in 0..self.subproblems.all[id].1.callers.len() {
                let caller = self.subproblems.all[id].1.callers[at];
                changed.extend(self.inherit_effects(caller, id).then_some(caller));
            }
        }
    }

    /// Adds the effects of `called` to those of `caller`, and returns whether they changed.
    fn inherit_effects(&mut self, caller: SubproblemId, called: SubproblemId) -> bool {
        let Effects { reads, writes, .. } = self.subproblems.all[called].1.effects;
        let effects = &mut self.subproblems.all[caller].1.effects;
        let has_changed = (reads && !effects.reads) || (writes && !effects.writes);
        (effects.reads, effects.writes) = (effects.reads || reads, effects.writes || writes);
        has_changed
    }

    /// Returns whether a subproblem can be treated as independent here, or `None` if it has not been explored yet.
    fn is_independent(&mut self, id: SubproblemId, is_state_unchanged: bool) -> Option<bool> {
        if let Some(caller) = self.caller {
            let callers = &mut self.subproblems.all[id].1.callers;
            callers.extend((callers.last() != Some(&caller)).then_some(caller));
            self.inherit_effects(caller, id);
            return Some(true);
        }
        let Effects { reads, writes, .. } = self.subproblems.all[id].1.effects;
        (id < self.explored).then_some(!writes && (is_state_unchanged || !reads))
    }

    /// Returns the index of the call's draw without replacement, or `None` if it has to run inline.
    fn multi_draw(&mut self, table_call: &TableCall, once: SubproblemId, site: &mut CallSite) -> Option<usize> {
        let key = (once, table_call.times, table_call.is_distinct);
        if !self.multi_draw_ids.contains_key(&key) {
            let multi_draw = MultiDraw::new(self.program, table_call, site, &mut self.subproblems);
            self.multi_draw_ids.insert(key, self.multi_draws.len());
            self.multi_draws.push(multi_draw);
        }
        Some(self.multi_draw_ids[&key]).filter(|&id| self.multi_draws[id].is_some())
    }
}

impl CallResolver for Exploration<'_> {
    fn resolve(&mut self, table_call: &TableCall, mut site: CallSite) -> Resolution {
        let first =
            self.program.starting_subtables(table_call.call).first().map(|&first| &self.program.subtables[first]);
        let is_list = first.is_some_and(|first| first.list.is_some()) && table_call.call.roll.is_none();
        if site.is_text_needed || table_call.times == 0 || (is_list && site.is_relevant_list) {
            return Resolution::Inline;
        }
        let is_multi_draw = if table_call.is_distinct { first.is_some() } else { is_list && table_call.times > 1 };
        let id = self.subproblems.id(table_call, 1, None);
        let (label, subproblems) = if !is_multi_draw {
            (EdgeLabel::Subproblem { id, times: table_call.times }, vec![id])
        } else {
            let Some(multi_draw) = self.multi_draw(table_call, id, &mut site) else { return Resolution::Inline };
            (
                EdgeLabel::MultiDraw(multi_draw),
                self.multi_draws[multi_draw].iter().flat_map(MultiDraw::subproblems).collect(),
            )
        };
        // If this uses up the work, the walker's next step fails and ends the exploration.
        let _ = site.work.spend((subproblems.len() as u64 * OPTION / 8).min(site.work.left()));
        let verdicts: Vec<_> =
            subproblems.into_iter().map(|id| self.is_independent(id, site.is_state_unchanged)).collect();
        match verdicts.into_iter().collect::<Option<Vec<bool>>>() {
            None => Resolution::Pending,
            Some(each) if each.contains(&false) => Resolution::Inline,
            Some(_) => Resolution::Labelled(label),
        }
    }
}

/// Whether a recursion has been followed far enough. That takes a pass over the graph, so it is checked only when the
/// graph has doubled in size.
fn is_deep_enough(search: &Search, next_check: &mut usize) -> bool {
    let state = &search.state;
    if !state.recursion.was_found || state.graph.edges.len() < *next_check {
        return false;
    }
    *next_check = 2 * state.graph.edges.len();
    state.graph.coverage().unexplored() < DEEP_ENOUGH
}

/// Returns `None` if too much of the probability is unexplored.
fn finished_graph(search: Search) -> Option<LabelledGraph> {
    let labelled = LabelledGraph { graph: search.state.graph, labels: search.state.labels, findings: search.findings };
    (labelled.graph.coverage().unexplored() < NEGLIGIBLE).then_some(labelled)
}
