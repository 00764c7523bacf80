//! A best-first search through the evaluator's random choices.
//!
//! The evaluator cannot be paused and copied, so each step of the search runs it from the start. The run replays the
//! choices that lead to a node with an untried option, and takes that option. From there it takes the likeliest option
//! of each new choice, until it finishes or merges with a known path.

use std::collections::{BinaryHeap, HashMap};

use super::budget::{self, EDGE};
use super::choices::ChoiceCache;
use super::dry_run::DryRunner;
use super::findings::Findings;
use super::graph::{EdgeId, EdgeTarget, Graph, NodeId, START};
use super::relevance::Relevance;
use super::subproblems::{CallResolver, EdgeLabel};
use super::walker::{RecursionTracker, RunState, StopReason, Walker};
use crate::diagnostic::{Diagnose, Error};
use crate::eval::{Eval, EvalResult};
use crate::limits::Limit;
use crate::program::Program;

/// What the main search and the searches of its subproblems share.
pub struct SharedState {
    pub choice_cache: ChoiceCache,
    pub relevance: Relevance,
    /// The error that a walker returns to unwind the evaluator when it stops a run early. Users never see it.
    pub halt: Error,
    /// A run is stopped when the budget reaches this.
    ceiling: u64,
}

impl SharedState {
    pub fn new(program: &Program, relevance: Relevance, ceiling: u64) -> SharedState {
        // An error that already has a place passes through the evaluator without the cost of finding one.
        let halt = Limit::OddsWork.exceeded(&program.limits);
        let halt = program.tables.listed().take(1).fold(halt, |halt, (_, table)| halt.or_at(&table.place));
        SharedState { choice_cache: ChoiceCache::default(), relevance, halt, ceiling }
    }

    pub fn is_spent(&self, runner: &DryRunner) -> bool {
        runner.budget.has_reached(self.ceiling)
    }
}

/// The part of a search that a walker reads and extends.
#[derive(Default)]
pub struct SearchState {
    pub graph: Graph,
    /// Sorted by edge.
    pub labels: Vec<(EdgeId, EdgeLabel)>,
    pub effects: Effects,
    /// The merge nodes, by a hash of the place, text and state that their paths have in common.
    pub merge_nodes: HashMap<u128, NodeId>,
    /// The keys that the current run has added to `merge_nodes`, in case it is undone.
    pub new_merge_keys: Vec<u128>,
    /// The choices that the current run has yet to replay, as a stack of edges and their values.
    pub replay: Vec<(EdgeId, i64)>,
    pub recursion: RecursionTracker,
}

/// How the explored paths depend on their surroundings. This decides whether a subproblem can be memoised.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    /// Whether any path reads a variable, kept text or an object.
    pub reads: bool,
    /// Whether any path changes state that is tracked.
    pub writes: bool,
    /// The deepest nesting on any path.
    pub depth: u32,
}

/// One search, of a whole job or of a subproblem.
pub struct Search {
    pub state: SearchState,
    pub findings: Findings,
    /// Two priority queues of the nodes with untried options. The first is ordered by the chance of reaching the next
    /// option, and finds the bulk of the probability. The second is ordered by the estimated chance of the result that
    /// the option leads to, and finds the likeliest results. Runs take from them in turn.
    queues: [BinaryHeap<(i64, NodeId)>; 2],
    runs: usize,
}

/// How one run ended.
pub enum RunOutcome {
    /// It gave a result, with this last edge and this many steps. The edge leads to outcome 0 until the caller
    /// renumbers it.
    Finished(EdgeId, u64),
    /// The roll failed, and its error is in the findings.
    Failed,
    Stopped(StopReason),
}

impl Search {
    pub fn new() -> Search {
        let queues = [BinaryHeap::from([(0, START)]), BinaryHeap::new()];
        Search { state: SearchState::default(), findings: Findings::default(), queues, runs: 0 }
    }

    /// Explores one more path by running `make`. Returns `None` if every path has been explored.
    pub fn step(
        &mut self,
        runner: &mut DryRunner,
        shared: &mut SharedState,
        resolver: &mut dyn CallResolver,
        make: impl FnOnce(&mut Eval<'_, Walker<'_>>) -> EvalResult,
    ) -> Option<RunOutcome> {
        let (queue, node) = self.next_node()?;
        let (first, nodes) = (self.state.graph.take_option(node), self.state.graph.nodes.len());
        self.prepare_replay(first);
        let (program, state) = (runner.program, &mut self.state);
        let work = &mut runner.budget.work_until(shared.ceiling, &program.limits);
        let mut walker = Walker { program, state, shared, resolver, work, edge: first, run_state: RunState::default() };
        let run = runner.run(&mut walker, &mut self.findings, make);
        let Walker { edge: last, run_state, .. } = walker;
        runner.budget.spend(budget::steps(run.steps.saturating_sub(run_state.steps_saved), run_state.light_steps));
        runner.budget.spend(EDGE + work.spent());
        let outcome = match (run_state.stop, run.done) {
            (Some(stop @ (StopReason::NeedsRestart | StopReason::OutOfWork | StopReason::NotEnumerable)), _) => {
                RunOutcome::Stopped(stop)
            }
            _ if run_state.is_only_discovering => {
                self.undo_run(first, nodes);
                RunOutcome::Stopped(StopReason::FoundSubproblems)
            }
            (Some(stop), _) => RunOutcome::Stopped(stop),
            (None, Ok(())) => {
                self.state.graph.edges[last as usize].to = EdgeTarget::Outcome(0);
                RunOutcome::Finished(last, run.steps)
            }
            (None, Err(error)) => {
                self.findings.note_failure(error);
                RunOutcome::Failed
            }
        };
        self.enqueue(queue, node);
        if self.state.graph.nodes.len() > nodes {
            self.enqueue_new(nodes as NodeId, last, matches!(outcome, RunOutcome::Failed));
        }
        Some(outcome)
    }

    /// Removes all that a run added, given its first edge and the number of nodes before it.
    fn undo_run(&mut self, edge: EdgeId, nodes: usize) {
        let SearchState { graph, labels, merge_nodes, new_merge_keys, .. } = &mut self.state;
        graph.undo_run(edge, nodes);
        labels.truncate(labels.partition_point(|(labelled, _)| *labelled < edge));
        for key in new_merge_keys {
            merge_nodes.remove(key);
        }
    }

    /// Returns the queue whose turn it is and its best node, or the other queue's if it has none.
    fn next_node(&mut self) -> Option<(usize, NodeId)> {
        self.runs += 1;
        [self.runs % 2, 1 - self.runs % 2].into_iter().find_map(|queue| {
            let mut nodes = std::iter::from_fn(|| self.queues[queue].pop());
            nodes.find(|&(_, node)| self.state.graph.node(node).has_untried_options()).map(|(_, node)| (queue, node))
        })
    }

    /// Sets up a run that replays the first path to `edge` and then takes it.
    fn prepare_replay(&mut self, edge: EdgeId) {
        let SearchState { graph, replay, recursion, new_merge_keys, .. } = &mut self.state;
        let choice = |id: EdgeId| {
            let edge = graph.edge(id);
            Some((id, graph.node(edge.from).choices.as_ref()?.value(edge.rank)))
        };
        replay.clear();
        replay.extend(graph.path_back(edge).filter_map(choice));
        recursion.clear();
        new_merge_keys.clear();
    }

    fn enqueue(&mut self, queue: usize, id: NodeId) {
        let node = self.state.graph.node(id);
        if node.has_untried_options() {
            let remaining = if queue == 0 { 0.0 } else { node.log_remaining };
            let log = node.log_chance + node.log_option(node.edges.len() as u32) + remaining;
            self.queues[queue].push(((log * 1e6) as i64, id));
        }
    }

    /// Queues the nodes that a run added, from `first` on. `last` is the run's last edge.
    fn enqueue_new(&mut self, first: NodeId, last: EdgeId, has_failed: bool) {
        let graph = &self.state.graph;
        let mut remaining = match graph.edge(last).to {
            EdgeTarget::Node(merged) if merged < first => graph.node(merged).log_remaining,
            _ if has_failed => f64::NEG_INFINITY,
            _ => 0.0,
        };
        for id in (first..graph.nodes.len() as NodeId).rev() {
            let node = &mut self.state.graph.nodes[id as usize];
            node.log_remaining = remaining;
            remaining += node.log_option(0);
            (0..2).for_each(|queue| self.enqueue(queue, id));
        }
    }
}
