//! Trying the ways that a result can go, the likeliest first.

use std::collections::{BinaryHeap, HashMap};

use super::budget::EDGE;
use super::choices::KnownChoices;
use super::graph::{EdgeId, Graph, NodeId, START, To};
use super::nesting::Nesting;
use super::probe::Probe;
use super::walker::{Place, Stop, Walker};
use crate::diagnostic::{Diagnose, Error};
use crate::eval::{Done, Eval};
use crate::limits::{Limit, Limits, Work};

/// What runs add to.
pub struct Ways {
    pub graph: Graph,
    /// The places where ways meet, by the digest of what they have in common.
    pub meetings: HashMap<u128, NodeId>,
    /// The choices that the run under way is to make, the last first.
    pub script: Vec<(EdgeId, i64)>,
    pub nesting: Nesting,
}

pub struct Search {
    pub ways: Ways,
    /// The nodes with options left, by the chance of getting to the next of those, and by the chance
    /// of the result that it should lead to. Taking from each in turn finds both the bulk of the
    /// chances and the likeliest results.
    queues: [BinaryHeap<(i64, NodeId)>; 2],
    runs: usize,
    halt: Error,
}

/// What came of one run.
pub enum Tried {
    /// It made a result, which the caller is to number.
    Ended(EdgeId),
    Failed(Error),
    Stopped(Stop),
}

impl Search {
    pub fn new(probe: &Probe) -> Search {
        let ways =
            Ways { graph: Graph::new(), meetings: HashMap::new(), script: Vec::new(), nesting: Nesting::default() };
        // With a place, it passes through the evaluator untouched.
        let halt = Limit::OddsWork.passed(&probe.program.limits);
        let halt = probe.program.tables.iter().take(1).fold(halt, |halt, table| halt.or_at(&table.place));
        Search { ways, queues: [BinaryHeap::from([(0, START)]), BinaryHeap::new()], runs: 0, halt }
    }

    /// Tries one more way, with no more work than takes the budget to `mark`. `None` if none is left.
    pub fn step(
        &mut self,
        probe: &mut Probe,
        known: &mut KnownChoices,
        mark: u64,
        make: impl FnOnce(&mut Eval<'_, Walker<'_>>) -> Done,
    ) -> Option<Tried> {
        let (queue, node) = self.next_node()?;
        let (edge, first_new) = (self.ways.graph.take_option(node), self.ways.graph.nodes.len() as NodeId);
        self.write_script(edge);
        let limits = &probe.program.limits;
        let work = &mut Work::new(&Limits { odds_work: mark.saturating_sub(probe.budget.spent()), ..*limits });
        let (ways, halt) = (&mut self.ways, &self.halt);
        let mut walker = Walker { ways, known, limits, work, halt, edge, stop: None, place: Place::default() };
        let run = probe.run(&mut walker, make);
        let tried = match (walker.stop, run.done) {
            (Some(stop), _) => Tried::Stopped(stop),
            (None, Ok(())) => Tried::Ended(walker.edge),
            (None, Err(error)) => Tried::Failed(error),
        };
        let last = walker.edge;
        probe.budget.spend(EDGE + work.spent());
        self.enqueue(queue, node);
        self.enqueue_new(first_new, last, matches!(tried, Tried::Failed(_)));
        Some(tried)
    }

    fn next_node(&mut self) -> Option<(usize, NodeId)> {
        self.runs += 1;
        [self.runs % 2, 1 - self.runs % 2].into_iter().find_map(|queue| {
            let mut nodes = std::iter::from_fn(|| self.queues[queue].pop());
            nodes.find(|&(_, node)| self.ways.graph.node(node).is_open()).map(|(_, node)| (queue, node))
        })
    }

    fn write_script(&mut self, edge: EdgeId) {
        let Ways { graph, script, nesting, .. } = &mut self.ways;
        let choice = |id: EdgeId| {
            let edge = graph.edge(id);
            Some((id, graph.node(edge.from).choices.as_ref()?.value(edge.rank)))
        };
        script.clear();
        script.extend(graph.way_back(edge).filter_map(choice));
        nesting.clear();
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
