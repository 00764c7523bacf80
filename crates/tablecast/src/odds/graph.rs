//! The ways that a result can go, as far as they have been tried. It has no cycles.

use std::rc::Rc;

use super::budget::Budget;
use super::choices::Choices;
use super::fraction::{Fraction, words};

pub type NodeId = u32;
pub type EdgeId = u32;

/// The node where every way starts.
pub const START: NodeId = 0;

/// A choice, or else a place where ways meet, which has one way out.
pub struct Node {
    pub choices: Option<Rc<Choices>>,
    /// The edge by which it was first reached.
    pub from: Option<EdgeId>,
    /// One for each option that has been tried, by rank.
    pub edges: Vec<EdgeId>,
    /// The logarithm of the chance of the first way here.
    pub log_chance: f64,
    /// The same for the first way from here to an end, less its first choice.
    pub log_onward: f64,
}

pub struct Edge {
    pub from: NodeId,
    pub rank: u32,
    pub to: To,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum To {
    Node(NodeId),
    /// A result, by its number.
    End(u32),
    Failure,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

impl Node {
    pub fn is_open(&self) -> bool {
        (self.edges.len() as u64) < self.choices.as_ref().map_or(1, |choices| choices.count())
    }

    pub fn log_option(&self, rank: u32) -> f64 {
        self.choices.as_ref().map_or(0.0, |choices| choices.log_chance(rank))
    }

    pub fn option_chance(&self, rank: u32) -> f64 {
        self.choices.as_ref().map_or(1.0, |choices| choices.chance(rank))
    }
}

/// The chances that have been accounted for, roughly.
#[derive(Clone, Copy, Default)]
pub struct Settled {
    pub ended: f64,
    pub failed: f64,
}

impl Settled {
    pub fn open(self) -> f64 {
        (1.0 - self.ended - self.failed).max(0.0)
    }
}

impl Default for Graph {
    fn default() -> Graph {
        let start = Node { choices: None, from: None, edges: Vec::new(), log_chance: 0.0, log_onward: 0.0 };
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

    /// Takes a node's next option. It fails until it is said to lead somewhere.
    pub fn take_option(&mut self, from: NodeId) -> EdgeId {
        let (id, edges) = (self.edges.len() as EdgeId, &mut self.nodes[from as usize].edges);
        self.edges.push(Edge { from, rank: edges.len() as u32, to: To::Failure });
        edges.push(id);
        id
    }

    pub fn add_node(&mut self, from: EdgeId, choices: Option<Rc<Choices>>) -> NodeId {
        let (id, edge) = (self.nodes.len() as NodeId, &mut self.edges[from as usize]);
        edge.to = To::Node(id);
        let before = &self.nodes[edge.from as usize];
        let log_chance = before.log_chance + before.log_option(edge.rank);
        self.nodes.push(Node { choices, from: Some(from), edges: Vec::new(), log_chance, log_onward: 0.0 });
        id
    }

    /// Takes back the edge, and all that was added after it.
    pub fn take_back(&mut self, edge: EdgeId, nodes: usize) {
        let from = self.edge(edge).from;
        self.nodes[from as usize].edges.pop();
        self.nodes.truncate(nodes);
        self.edges.truncate(edge as usize);
    }

    /// The edges of the first way that leads to this one, backwards and starting with itself.
    pub fn way_back(&self, edge: EdgeId) -> impl Iterator<Item = EdgeId> {
        std::iter::successors(Some(edge), |&edge| self.node(self.edge(edge).from).from)
    }

    /// The nodes, each after all that lead to it, and else in the order of the options.
    pub fn in_order(&self) -> Vec<NodeId> {
        let mut waiting_for = vec![0u32; self.nodes.len()];
        let target = |edge: &Edge| if let To::Node(node) = edge.to { Some(node) } else { None };
        self.edges.iter().filter_map(target).for_each(|node| waiting_for[node as usize] += 1);
        let (mut ready, mut order) = (vec![START], Vec::with_capacity(self.nodes.len()));
        while let Some(node) = ready.pop() {
            order.push(node);
            for next in self.node(node).edges.iter().rev().filter_map(|&edge| target(self.edge(edge))) {
                waiting_for[next as usize] -= 1;
                ready.extend((waiting_for[next as usize] == 0).then_some(next));
            }
        }
        order
    }

    pub fn settled(&self) -> Settled {
        let (mut chances, mut settled) = (vec![0.0; self.nodes.len()], Settled::default());
        chances[START as usize] = 1.0;
        for id in self.in_order() {
            let (node, here) = (self.node(id), chances[id as usize]);
            for edge in node.edges.iter().map(|&edge| self.edge(edge)) {
                *match edge.to {
                    To::Node(next) => &mut chances[next as usize],
                    To::End(_) => &mut settled.ended,
                    To::Failure => &mut settled.failed,
                } += here * node.option_chance(edge.rank);
            }
        }
        settled
    }

    /// The exact chance of each end, with the ends in the order of their options. `None` if that takes
    /// the budget past the mark.
    pub fn ends(&self, count: usize, budget: &mut Budget, mark: u64) -> Option<Vec<(u32, Fraction)>> {
        let (mut chances, mut places) = (vec![Fraction::ZERO; self.nodes.len()], vec![u32::MAX; count]);
        let mut ends = Vec::with_capacity(count);
        chances[START as usize] = Fraction::ONE;
        for id in self.in_order() {
            let (node, here) = (self.node(id), std::mem::replace(&mut chances[id as usize], Fraction::ZERO));
            for edge in node.edges.iter().map(|&edge| self.edge(edge)) {
                let sum = match edge.to {
                    To::Node(next) => &mut chances[next as usize],
                    To::End(end) => {
                        if places[end as usize] == u32::MAX {
                            places[end as usize] = ends.len() as u32;
                            ends.push((end, Fraction::ZERO));
                        }
                        &mut ends[places[end as usize] as usize].1
                    }
                    To::Failure => continue,
                };
                budget.spend(match &node.choices {
                    Some(choices) => {
                        let product = 4 * words(&here.total) * choices.words();
                        product + sum.add(&here.times(choices.weight(edge.rank), &choices.total))
                    }
                    None => sum.add(&here),
                });
                if budget.is_past(mark) {
                    return None;
                }
            }
        }
        Some(ends)
    }
}
