//! Finds cycles in the call graph that have no way out.
//!
//! A sequence can finish if all of its successors can, and a choice if any can. Starting from the nodes that finish at
//! once, this is propagated backward until nothing changes, as when finding the productive symbols of a grammar. The
//! nodes that are left are stuck, and each cycle among them is reported with its path.

use std::collections::HashMap;

use super::graph::{CallGraph, Edge, NodeId, NodeKind};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Code, Diagnose, Diagnostic};

/// A longer path is shown by its start and its end only.
const MAX_NAMES_SHOWN: usize = 6;

/// Which rolls a search is about.
#[derive(Clone, Copy, PartialEq)]
pub enum Horizon {
    /// Every roll, even the first. Such a loop is an error.
    FromTheStart,
    /// The rolls after lists that stop have reached their last rows. Such a loop is a warning.
    LongRun,
}

impl Horizon {
    fn includes(self, edge: &Edge) -> bool {
        self == Horizon::FromTheStart || edge.is_permanent()
    }
}

pub fn check(
    graph: &CallGraph,
    components: &Components,
    horizon: Horizon,
    reported: &mut [bool],
    findings: &mut Findings,
) {
    let is_stuck = find_stuck(graph, components, horizon, |node| !reported[node]);
    if !is_stuck.contains(&true) {
        return;
    }
    // A loop whose way out leads into another loop is not to blame. Splitting the stuck nodes into components of their
    // own separates the two.
    let loops = graph.components(|from, edge| is_stuck[from] && is_stuck[edge.to] && horizon.includes(edge));
    let is_to_blame = find_stuck(graph, &loops, horizon, |_| true);
    for &start in loops.cycles().filter_map(|nodes| nodes.iter().find(|&&node| is_to_blame[node])) {
        let stays_in_loop =
            |edge: &&Edge| horizon.includes(edge) && is_to_blame[edge.to] && loops.in_same_component(start, edge.to);
        report(
            graph,
            find_cycle(start, |node| Some(graph.nodes[node].edges.iter().find(stays_in_loop)?.to)),
            horizon,
            findings,
        );
    }
    for nodes in components.cycles().filter(|nodes| nodes.iter().any(|&node| is_stuck[node])) {
        nodes.iter().for_each(|&node| reported[node] = true);
    }
}

/// For each node, whether it cannot finish even if everything outside its component does.
fn find_stuck(
    graph: &CallGraph,
    components: &Components,
    horizon: Horizon,
    is_candidate: impl Fn(NodeId) -> bool,
) -> Vec<bool> {
    let mut unfinished = vec![0; graph.nodes.len()];
    let (mut finished, mut inner_edges) = (Vec::new(), Vec::new());
    for &id in components.cycles().flatten().filter(|&&id| is_candidate(id)) {
        let node = &graph.nodes[id];
        let edges = node.edges.iter().filter(|edge| horizon.includes(edge));
        let inner = edges.clone().filter(|edge| components.in_same_component(id, edge.to));
        let count = inner.clone().count();
        unfinished[id] = if node.kind == NodeKind::Sequence { count } else { usize::from(count == edges.count()) };
        inner_edges.extend(inner.map(|edge| (edge.to, id)));
        finished.extend((unfinished[id] == 0).then_some(id));
    }
    inner_edges.sort_unstable();
    while let Some(node) = finished.pop() {
        let from_first = &inner_edges[inner_edges.partition_point(|edge| edge.0 < node)..];
        for &(_, parent) in from_first.iter().take_while(|edge| edge.0 == node) {
            finished.extend((unfinished[parent] == 1).then_some(parent));
            unfinished[parent] = unfinished[parent].saturating_sub(1);
        }
    }
    unfinished.into_iter().map(|count| count > 0).collect()
}

/// Follows `next` from a node until a node repeats, and returns that cycle.
fn find_cycle(start: NodeId, next: impl Fn(NodeId) -> Option<NodeId>) -> Vec<NodeId> {
    let (mut path, mut positions) = (Vec::new(), HashMap::new());
    for node in std::iter::successors(Some(start), |&node| next(node)) {
        if let Some(position) = positions.insert(node, path.len()) {
            return path.split_off(position);
        }
        path.push(node);
    }
    path
}

fn report(graph: &CallGraph, mut cycle: Vec<NodeId>, horizon: Horizon, findings: &mut Findings) {
    let Some(first) = graph.first_table_or_subtable(&cycle) else { return };
    let start = cycle.iter().position(|&node| node == first).unwrap_or(0);
    cycle.rotate_left(start);
    let named = cycle.iter().filter(|&&node| graph.nodes[node].origin.is_table_or_subtable());
    let mut names: Vec<String> = named.map(|&node| graph.name(node)).collect();
    names.dedup();
    let count = names.len();
    if count > MAX_NAMES_SHOWN {
        names.splice(MAX_NAMES_SHOWN - 2..count - 1, [format!("{} more", count - MAX_NAMES_SHOWN + 1)]);
    }
    let (name, path) = (&names[0], names.join(" → "));
    let finding = match horizon {
        Horizon::FromTheStart => {
            Diagnostic::error(Code::EndlessLoop, format!("{name} can never finish: {path} → {name}"))
        }
        Horizon::LongRun => {
            let message = format!("{name} cannot finish once a list has reached its last row: {path} → {name}");
            Diagnostic::warning(Code::Runaway, message).with_help("end the list with a row that does not lead back")
        }
    };
    graph.report_unless_allowed(&cycle, graph.first_call_on(cycle.iter().copied()).unwrap_or(first), finding, findings);
}
