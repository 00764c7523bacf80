//! Loops with no way out.

use std::collections::HashMap;

use super::graph::{Edge, Graph, Join, NodeId};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Code, Diagnose, Diagnostic};

/// A longer path is shown by its start and its end.
const MOST_NAMES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
pub enum When {
    Always,
    /// Once the lists that stop have reached their last rows.
    InTheEnd,
}

impl When {
    fn counts(self, edge: &Edge) -> bool {
        self == When::Always || edge.lasts()
    }
}

pub fn check(graph: &Graph, components: &Components, when: When, told: &mut [bool], findings: &mut Findings) {
    let is_stuck = stuck(graph, components, when, |node| !told[node]);
    if !is_stuck.contains(&true) {
        return;
    }
    // A loop is not at fault if its way out leads into another loop.
    let loops = graph.components(|from, edge| is_stuck[from] && is_stuck[edge.to] && when.counts(edge));
    let is_trap = stuck(graph, &loops, when, |_| true);
    for &start in loops.cycles().filter_map(|nodes| nodes.iter().find(|&&node| is_trap[node])) {
        let stays = |edge: &&Edge| when.counts(edge) && is_trap[edge.to] && loops.in_same_component(start, edge.to);
        report(graph, cycle(start, |node| Some(graph.nodes[node].edges.iter().find(stays)?.to)), when, findings);
    }
    for nodes in components.cycles().filter(|nodes| nodes.iter().any(|&node| is_stuck[node])) {
        nodes.iter().for_each(|&node| told[node] = true);
    }
}

/// By node, whether it cannot finish even if everything outside its group does.
fn stuck(graph: &Graph, components: &Components, when: When, is_wanted: impl Fn(NodeId) -> bool) -> Vec<bool> {
    let mut waits_for = vec![0; graph.nodes.len()];
    let (mut finished, mut inner_edges) = (Vec::new(), Vec::new());
    for &id in components.cycles().flatten().filter(|&&id| is_wanted(id)) {
        let node = &graph.nodes[id];
        let edges = node.edges.iter().filter(|edge| when.counts(edge));
        let inner = edges.clone().filter(|edge| components.in_same_component(id, edge.to));
        let count = inner.clone().count();
        waits_for[id] = if node.join == Join::All { count } else { usize::from(count == edges.count()) };
        inner_edges.extend(inner.map(|edge| (edge.to, id)));
        finished.extend((waits_for[id] == 0).then_some(id));
    }
    inner_edges.sort_unstable();
    while let Some(node) = finished.pop() {
        let from_first = &inner_edges[inner_edges.partition_point(|edge| edge.0 < node)..];
        for &(_, parent) in from_first.iter().take_while(|edge| edge.0 == node) {
            finished.extend((waits_for[parent] == 1).then_some(parent));
            waits_for[parent] = waits_for[parent].saturating_sub(1);
        }
    }
    waits_for.into_iter().map(|count| count > 0).collect()
}

/// The cycle that going on from a node runs into.
fn cycle(start: NodeId, next: impl Fn(NodeId) -> Option<NodeId>) -> Vec<NodeId> {
    let (mut path, mut positions) = (Vec::new(), HashMap::new());
    for node in std::iter::successors(Some(start), |&node| next(node)) {
        if let Some(position) = positions.insert(node, path.len()) {
            return path.split_off(position);
        }
        path.push(node);
    }
    path
}

fn report(graph: &Graph, mut cycle: Vec<NodeId>, when: When, findings: &mut Findings) {
    let Some(first) = graph.first_named(&cycle) else { return };
    let start = cycle.iter().position(|&node| node == first).unwrap_or(0);
    cycle.rotate_left(start);
    let named = cycle.iter().filter(|&&node| graph.nodes[node].site.is_named());
    let mut names: Vec<String> = named.map(|&node| graph.name(node)).collect();
    names.dedup();
    let count = names.len();
    if count > MOST_NAMES {
        names.splice(MOST_NAMES - 2..count - 1, [format!("{} more", count - MOST_NAMES + 1)]);
    }
    let (name, path) = (&names[0], names.join(" → "));
    let finding = match when {
        When::Always => Diagnostic::error(Code::EndlessLoop, format!("{name} can never finish: {path} → {name}")),
        When::InTheEnd => {
            let message = format!("{name} cannot finish once a list has reached its last row: {path} → {name}");
            Diagnostic::warning(Code::Runaway, message).with_help("end the list with a row that does not lead back")
        }
    };
    graph.report_for(&cycle, graph.way_on(cycle.iter().copied()).unwrap_or(first), finding, findings);
}
