//! Trying the ways that a result can go, the likeliest first.

use std::collections::{BinaryHeap, HashMap};

use super::budget::{self, EDGE};
use super::choices::KnownChoices;
use super::dry_run::Probe;
use super::findings::Findings;
use super::graph::{EdgeId, Graph, NodeId, START, To};
use super::parts::{Guide, Mark};
use super::relevance::Steering;
use super::walker::{Nesting, Stop, Walk, Walker};
use crate::diagnostic::{Diagnose, Error};
use crate::eval::{Eval, EvalResult};
use crate::limits::Limit;
use crate::program::Program;

/// What the searches of one calculation share.
pub struct Kit {
    pub known: KnownChoices,
    pub steering: Steering,
    /// The error that breaks a run off.
    pub halt: Error,
    /// No run takes the budget past this.
    mark: u64,
}

impl Kit {
    pub fn new(program: &Program, steering: Steering, mark: u64) -> Kit {
        // With a place, it passes through the evaluator untouched.
        let halt = Limit::OddsWork.exceeded(&program.limits);
        let halt = program.tables.iter().take(1).fold(halt, |halt, table| halt.or_at(&table.place));
        Kit { known: KnownChoices::default(), steering, halt, mark }
    }

    pub fn is_spent(&self, probe: &Probe) -> bool {
        probe.budget.is_past(self.mark)
    }
}

/// What runs add to.
#[derive(Default)]
pub struct Ways {
    pub graph: Graph,
    /// In the order of the edges.
    pub marks: Vec<(EdgeId, Mark)>,
    pub effects: Effects,
    /// The places where ways meet, by the digest of what they have in common.
    pub meetings: HashMap<u128, NodeId>,
    /// Those that the run under way has added.
    pub new_meetings: Vec<u128>,
    /// The choices that it is to make, the last first.
    pub script: Vec<(EdgeId, i64)>,
    pub nesting: Nesting,
}

/// What some way has to do with its surroundings.
#[derive(Clone, Copy, Default)]
pub struct Effects {
    pub reads: bool,
    pub writes: bool,
    pub depth: u32,
}

pub struct Search {
    pub ways: Ways,
    pub findings: Findings,
    /// The nodes with options left, by the chance of getting to the next of those, and by the chance
    /// of the result that it should lead to. Taking from each in turn finds both the bulk of the
    /// chances and the likeliest results.
    queues: [BinaryHeap<(i64, NodeId)>; 2],
    runs: usize,
}

/// What came of one run.
pub enum Tried {
    /// It made a result in so many steps, which the caller may give a number other than 0.
    Ended(EdgeId, u64),
    Failed,
    Stopped(Stop),
}

impl Search {
    pub fn new() -> Search {
        let queues = [BinaryHeap::from([(0, START)]), BinaryHeap::new()];
        Search { ways: Ways::default(), findings: Findings::default(), queues, runs: 0 }
    }

    /// Tries one more way. `None` if none is left.
    pub fn step(
        &mut self,
        probe: &mut Probe,
        kit: &mut Kit,
        guide: &mut dyn Guide,
        make: impl FnOnce(&mut Eval<'_, Walker<'_>>) -> EvalResult,
    ) -> Option<Tried> {
        let (queue, node) = self.next_node()?;
        let (first, nodes) = (self.ways.graph.take_option(node), self.ways.graph.nodes.len());
        self.write_script(first);
        let (program, ways) = (probe.program, &mut self.ways);
        let work = &mut probe.budget.up_to(kit.mark, &program.limits);
        let mut walker = Walker { program, ways, kit, guide, work, edge: first, walk: Walk::default() };
        let run = probe.run(&mut walker, &mut self.findings, make);
        let Walker { edge: last, walk, .. } = walker;
        probe.budget.spend(budget::steps(run.steps.saturating_sub(walk.steps_saved), walk.light_steps));
        probe.budget.spend(EDGE + work.spent());
        let tried = match (walk.stop, run.done) {
            (Some(stop @ (Stop::Misled | Stop::OutOfWork | Stop::Unlistable)), _) => Tried::Stopped(stop),
            _ if walk.is_scouting => {
                self.take_back(first, nodes);
                Tried::Stopped(Stop::Scouted)
            }
            (Some(stop), _) => Tried::Stopped(stop),
            (None, Ok(())) => {
                self.ways.graph.edges[last as usize].to = To::End(0);
                Tried::Ended(last, run.steps)
            }
            (None, Err(error)) => {
                self.findings.note_failure(error);
                Tried::Failed
            }
        };
        self.enqueue(queue, node);
        if self.ways.graph.nodes.len() > nodes {
            self.enqueue_new(nodes as NodeId, last, matches!(tried, Tried::Failed));
        }
        Some(tried)
    }

    fn take_back(&mut self, edge: EdgeId, nodes: usize) {
        let Ways { graph, marks, meetings, new_meetings, .. } = &mut self.ways;
        graph.take_back(edge, nodes);
        marks.truncate(marks.partition_point(|(marked, _)| *marked < edge));
        for key in new_meetings {
            meetings.remove(key);
        }
    }

    fn next_node(&mut self) -> Option<(usize, NodeId)> {
        self.runs += 1;
        [self.runs % 2, 1 - self.runs % 2].into_iter().find_map(|queue| {
            let mut nodes = std::iter::from_fn(|| self.queues[queue].pop());
            nodes.find(|&(_, node)| self.ways.graph.node(node).is_open()).map(|(_, node)| (queue, node))
        })
    }

    fn write_script(&mut self, edge: EdgeId) {
        let Ways { graph, script, nesting, new_meetings, .. } = &mut self.ways;
        let choice = |id: EdgeId| {
            let edge = graph.edge(id);
            Some((id, graph.node(edge.from).choices.as_ref()?.value(edge.rank)))
        };
        script.clear();
        script.extend(graph.way_back(edge).filter_map(choice));
        nesting.clear();
        new_meetings.clear();
    }

    fn enqueue(&mut self, queue: usize, id: NodeId) {
        let node = self.ways.graph.node(id);
        if node.is_open() {
            let onward = if queue == 0 { 0.0 } else { node.log_onward };
            let log = node.log_chance + node.log_option(node.edges.len() as u32) + onward;
            self.queues[queue].push(((log * 1e6) as i64, id));
        }
    }

    fn enqueue_new(&mut self, first: NodeId, last: EdgeId, has_failed: bool) {
        let graph = &self.ways.graph;
        let mut onward = match graph.edge(last).to {
            To::Node(met) if met < first => graph.node(met).log_onward,
            _ if has_failed => f64::NEG_INFINITY,
            _ => 0.0,
        };
        for id in (first..graph.nodes.len() as NodeId).rev() {
            let node = &mut self.ways.graph.nodes[id as usize];
            node.log_onward = onward;
            onward += node.log_option(0);
            (0..2).for_each(|queue| self.enqueue(queue, id));
        }
    }
}
