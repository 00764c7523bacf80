//! The paths explored so far, as a directed acyclic graph: a decision tree in which equivalent paths are merged.
//!
//! The chance of an outcome is the sum, over all paths to it, of the product of the chances of the path's edges. One
//! pass in topological order gives that sum without listing the paths.

use std::rc::Rc;

use super::budget::Budget;
use super::choices::Choices;
use super::fraction::{Fraction, words};

pub type NodeId = u32;
pub type EdgeId = u32;

/// The node where every path starts.
pub const START: NodeId = 0;

/// A random choice, or a point where paths merge.
pub struct Node {
    /// `None` for the start and for a merge node, which have a single outgoing edge.
    pub choices: Option<Rc<Choices>>,
    /// The edge by which it was first reached. Following these back gives a path that can be replayed.
    pub from: Option<EdgeId>,
    /// One edge for each option that has been tried, in order of rank.
    pub edges: Vec<EdgeId>,
    /// The logarithm of the chance of the first path to this node. It serves only to order the search.
    pub log_chance: f64,
    /// The same for the first path from this node to an outcome, not counting this node's own choice.
    pub log_remaining: f64,
}

/// One option of a node, and everything that the evaluator does from there to the next node.
pub struct Edge {
    pub from: NodeId,
    /// Which option of `from` it is.
    pub rank: u32,
    pub to: EdgeTarget,
}

/// Where an edge leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum EdgeTarget {
    Node(NodeId),
    /// A finished result. The caller of the search numbers the results.
    Outcome(u32),
    /// The roll fails with an error.
    Failure,
}

/// The nodes and edges, indexed by their ids, in the order in which they were found.
pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Node {
    pub fn has_untried_options(&self) -> bool {
        (self.edges.len() as u64) < self.choices.as_ref().map_or(1, |choices| choices.count())
    }

    pub fn log_option(&self, rank: u32) -> f64 {
        self.choices.as_ref().map_or(0.0, |choices| choices.log_chance(rank))
    }

    pub fn option_chance(&self, rank: u32) -> f64 {
        self.choices.as_ref().map_or(1.0, |choices| choices.chance(rank))
    }
}

/// The approximate chances of the explored paths that give a result, and of those that fail.
#[derive(Clone, Copy, Default)]
pub struct Coverage {
    pub finished: f64,
    pub failed: f64,
}

impl Coverage {
    /// Returns the chance of all the paths that have not been explored.
    pub fn unexplored(self) -> f64 {
        (1.0 - self.finished - self.failed).max(0.0)
    }
}

impl Default for Graph {
    fn default() -> Graph {
        let start = Node { choices: None, from: None, edges: Vec::new(), log_chance: 0.0, log_remaining: 0.0 };
        Graph { nodes: vec![start], edges: Vec::new() }
    }
}

impl Graph {
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id as usize]
    }

    pub fn edge(&self, id: EdgeId) -> &Edge {
        &self.edges[id as usize]
    }

    /// Adds the edge for a node's next untried option. It leads to `Failure` until its target is set.
    pub fn take_option(&mut self, from: NodeId) -> EdgeId {
        let (id, edges) = (self.edges.len() as EdgeId, &mut self.nodes[from as usize].edges);
        self.edges.push(Edge { from, rank: edges.len() as u32, to: EdgeTarget::Failure });
        edges.push(id);
        id
    }

    /// Adds a node as the target of the edge `from`.
    pub fn add_node(&mut self, from: EdgeId, choices: Option<Rc<Choices>>) -> NodeId {
        let (id, edge) = (self.nodes.len() as NodeId, &mut self.edges[from as usize]);
        edge.to = EdgeTarget::Node(id);
        let before = &self.nodes[edge.from as usize];
        let log_chance = before.log_chance + before.log_option(edge.rank);
        self.nodes.push(Node { choices, from: Some(from), edges: Vec::new(), log_chance, log_remaining: 0.0 });
        id
    }

    /// Removes a run's first edge and all later ones, and keeps only the first `nodes` nodes.
    pub fn undo_run(&mut self, edge: EdgeId, nodes: usize) {
        let from = self.edge(edge).from;
        self.nodes[from as usize].edges.pop();
        self.nodes.truncate(nodes);
        self.edges.truncate(edge as usize);
    }

    /// Returns this edge, then the edges of the first path to it, back to the start.
    pub fn path_back(&self, edge: EdgeId) -> impl Iterator<Item = EdgeId> {
        std::iter::successors(Some(edge), |&edge| self.node(self.edge(edge).from).from)
    }

    /// Returns each node after all the nodes that lead to it. Ties are broken by the rank of the options.
    pub fn topological_order(&self) -> Vec<NodeId> {
        let mut in_degree = vec![0u32; self.nodes.len()];
        let target = |edge: &Edge| if let EdgeTarget::Node(node) = edge.to { Some(node) } else { None };
        self.edges.iter().filter_map(target).for_each(|node| in_degree[node as usize] += 1);
        let (mut ready, mut order) = (vec![START], Vec::with_capacity(self.nodes.len()));
        while let Some(node) = ready.pop() {
            order.push(node);
            for next in self.node(node).edges.iter().rev().filter_map(|&edge| target(self.edge(edge))) {
                in_degree[next as usize] -= 1;
                ready.extend((in_degree[next as usize] == 0).then_some(next));
            }
        }
        order
    }

    pub fn coverage(&self) -> Coverage {
        let (mut chances, mut coverage) = (vec![0.0; self.nodes.len()], Coverage::default());
        chances[START as usize] = 1.0;
        for id in self.topological_order() {
            let (node, here) = (self.node(id), chances[id as usize]);
            for edge in node.edges.iter().map(|&edge| self.edge(edge)) {
                *match edge.to {
                    EdgeTarget::Node(next) => &mut chances[next as usize],
                    EdgeTarget::Outcome(_) => &mut coverage.finished,
                    EdgeTarget::Failure => &mut coverage.failed,
                } += here * node.option_chance(edge.rank);
            }
        }
        coverage
    }

    /// Returns the exact chance of each of the `count` outcomes, in the order in which a topological pass reaches them.
    /// Returns `None` if the budget reaches the ceiling first.
    pub fn outcome_chances(&self, count: usize, budget: &mut Budget, ceiling: u64) -> Option<Vec<(u32, Fraction)>> {
        let (mut chances, mut positions) = (vec![Fraction::ZERO; self.nodes.len()], vec![u32::MAX; count]);
        let mut ends = Vec::with_capacity(count);
        chances[START as usize] = Fraction::ONE;
        for id in self.topological_order() {
            let (node, here) = (self.node(id), std::mem::replace(&mut chances[id as usize], Fraction::ZERO));
            for edge in node.edges.iter().map(|&edge| self.edge(edge)) {
                let sum = match edge.to {
                    EdgeTarget::Node(next) => &mut chances[next as usize],
                    EdgeTarget::Outcome(end) => {
                        if positions[end as usize] == u32::MAX {
                            positions[end as usize] = ends.len() as u32;
                            ends.push((end, Fraction::ZERO));
                        }
                        &mut ends[positions[end as usize] as usize].1
                    }
                    EdgeTarget::Failure => continue,
                };
                budget.spend(match &node.choices {
                    Some(choices) => {
                        let product = 4 * words(&here.denominator) * choices.words();
                        product + sum.add(&here.times(choices.weight(edge.rank), &choices.total))
                    }
                    None => sum.add(&here),
                });
                if budget.has_reached(ceiling) {
                    return None;
                }
            }
        }
        Some(ends)
    }
}
