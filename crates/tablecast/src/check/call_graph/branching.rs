//! Finds recursion that has a way out, but may still never finish.
//!
//! Each strongly connected component is a multi-type branching process: a roll causes a random number of further rolls.
//! It is certain to finish unless it is supercritical, which means that in the long run one roll causes more than one
//! other on average. `["leaf", "{table:t*3}"]` causes 1.5, and its termination probability is 0.618.
//!
//! One sweep over a component is a map `T` from the values at its loop heads to new values there. Power iteration looks
//! for values `x`, not all zero, with `T(x) ≥ x · (1 + margin)`. They prove that the process is supercritical, and the
//! margin is too large for rounding to explain. Fixed-point iteration then gives the probability for the message.

use super::graph::{CallGraph, Node, NodeId, NodeKind};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Code, Diagnose, Diagnostic};

/// Edge visits for all components together. When they are used up, each component gets only [`MIN_SWEEPS`].
const MAX_EDGE_VISITS: usize = 40_000_000;
const MIN_SWEEPS: usize = 24;
const MAX_SWEEPS: usize = 200_000;
const MAX_ITERATIONS: usize = 2000;
/// How many times values that do not grow are set to zero, in search of a part of the component that does grow.
const MAX_TRIMS: usize = 3;
/// Values are capped at this to avoid overflow. The cap can hide growth, but cannot cause a false alarm.
const MAX_VALUE: f64 = 1e100;

pub fn check(graph: &CallGraph, components: &Components, reported: &mut [bool], findings: &mut Findings) {
    let (mut values, mut work) = (vec![0.0; graph.nodes.len()], MAX_EDGE_VISITS);
    let mut position = vec![0; graph.nodes.len()];
    components.order.iter().enumerate().for_each(|(at, &node)| position[node] = at);
    for nodes in components.cycles() {
        if reported[nodes[0]] {
            continue;
        }
        let edges = nodes.iter().flat_map(|&node| graph.nodes[node].edges.iter().map(move |edge| (node, edge)));
        let back_edges =
            edges.clone().filter(|(from, edge)| edge.is_permanent() && position[edge.to] >= position[*from]);
        let mut loop_heads: Vec<NodeId> = back_edges.map(|(_, edge)| edge.to).collect();
        loop_heads.sort_unstable();
        loop_heads.dedup();
        let edge_count = edges.count();
        let sweeps = (work / 2 / edge_count).clamp(MIN_SWEEPS, MAX_SWEEPS);
        let mut component =
            Component { graph, nodes, loop_heads, edge_count, values: &mut values, sweeps_left: sweeps };
        if component.is_supercritical() {
            component.sweeps_left += MIN_SWEEPS;
            component.report(findings);
            nodes.iter().for_each(|&node| reported[node] = true);
        }
        work = work.saturating_sub(sweeps.saturating_sub(component.sweeps_left) * edge_count);
        nodes.iter().for_each(|&node| values[node] = 0.0);
    }
}

/// A strongly connected component with a cycle, and the state of the iteration over it.
struct Component<'a> {
    graph: &'a CallGraph<'a>,
    nodes: &'a [NodeId],
    /// The targets of back edges: the nodes that a sweep reads before it has calculated them.
    loop_heads: Vec<NodeId>,
    edge_count: usize,
    /// A value for each node of the graph. It is zero outside the component.
    values: &'a mut [f64],
    sweeps_left: usize,
}

impl Component<'_> {
    /// Sets the values at the loop heads, recalculates every node in order, and returns the new values at the heads.
    fn sweep(&mut self, head_values: &[f64], value: fn(&Node, &[f64]) -> f64) -> Vec<f64> {
        self.sweeps_left = self.sweeps_left.saturating_sub(1);
        self.loop_heads.iter().zip(head_values).for_each(|(&head, &start)| self.values[head] = start);
        self.nodes.iter().for_each(|&node| self.values[node] = value(&self.graph.nodes[node], self.values));
        self.loop_heads.iter().map(|&head| self.values[head]).collect()
    }

    /// The kinds of the nodes that have more than one edge to choose from.
    fn choice_kinds(&self) -> impl Iterator<Item = NodeKind> {
        let nodes = self.nodes.iter().map(|&node| &self.graph.nodes[node]);
        let chooses = |node: &&Node| {
            node.kind != NodeKind::Sequence && node.edges.iter().filter(|it| it.is_permanent()).count() > 1
        };
        nodes.filter(chooses).map(|node| node.kind)
    }

    /// Whether growth can be proved within the sweeps that are left.
    fn is_supercritical(&mut self) -> bool {
        let margin = (self.edge_count + 1000) as f64 * 8.0 * f64::EPSILON;
        // With a mean of exactly 1, only a lucky run ends the recursion. Lists with fixed shares never have one.
        let factor =
            if self.choice_kinds().all(|kind| kind == NodeKind::FixedShares) { 1.0 - margin } else { 1.0 + margin };
        let mut before = vec![1.0; self.loop_heads.len()];
        for _ in 0..MAX_ITERATIONS {
            let after = self.sweep(&before, expected_calls);
            if self.sweeps_left == 0 || after.iter().zip(&before).all(|(after, before)| *after <= before * factor) {
                return false;
            }
            if self.proves_growth(before.clone(), after.clone(), factor) {
                return true;
            }
            let max = |values: &[f64]| values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            let (max_before, max_after) = (max(&before), max(&after));
            before = before.iter().zip(after).map(|(before, after)| before / max_before + after / max_after).collect();
        }
        false
    }

    /// Whether every value that is not zero grows by `factor` in a sweep, after trimming those that do not.
    fn proves_growth(&mut self, mut before: Vec<f64>, mut after: Vec<f64>, factor: f64) -> bool {
        for trims in 0..=MAX_TRIMS {
            let lagging = before.iter_mut().zip(&after).filter(|(before, after)| **after < **before * factor);
            let trimmed = lagging.map(|(before, _)| *before = 0.0).count();
            let any_left = before.iter().any(|&value| value > 1.0 / MAX_VALUE);
            if trimmed == 0 || !any_left || trims == MAX_TRIMS {
                return trimmed == 0 && any_left;
            }
            after = self.sweep(&before, expected_calls);
        }
        false
    }

    /// Leaves each node's probability of never finishing in `values`. Returns whether the iteration converged.
    fn solve_non_termination(&mut self) -> bool {
        let mut before = vec![1.0; self.loop_heads.len()];
        while self.sweeps_left > 0 {
            let after = self.sweep(&before, non_termination_chance);
            if after.iter().zip(&before).all(|(after, before)| before - after <= after * 1e-7 + 1e-15) {
                return true;
            }
            before = after;
        }
        false
    }

    fn report(&mut self, findings: &mut Findings) {
        let graph = self.graph;
        let Some(first) = graph.first_table_or_subtable(self.nodes) else { return };
        let is_exact = self.solve_non_termination() && self.choice_kinds().all(|kind| kind == NodeKind::Chance);
        let name = graph.name(first);
        let message = match is_exact {
            true => format!("{name} runs away: {} of its rolls never finish", percent(self.values[first])),
            false => format!("{name} may run away: some of its rolls never finish"),
        };
        let least_likely_to_finish = |&node: &NodeId| {
            let next = graph.nodes[node].edges.iter().filter(|edge| edge.is_permanent()).rev().map(|edge| edge.to);
            next.max_by(|&a, &b| self.values[a].total_cmp(&self.values[b]))
        };
        let place = graph
            .first_call_on(std::iter::successors(Some(first), least_likely_to_finish).take(self.nodes.len()))
            .unwrap_or(first);
        let help = "make the rows that lead back rarer, or let them roll fewer times";
        graph.report_unless_allowed(
            self.nodes,
            place,
            Diagnostic::warning(Code::Runaway, message).with_help(help),
            findings,
        );
    }
}

fn expected_calls(node: &Node, values: &[f64]) -> f64 {
    node.combine(|next| values[next]).min(MAX_VALUE)
}

fn non_termination_chance(node: &Node, values: &[f64]) -> f64 {
    match node.kind {
        NodeKind::Sequence => -node.combine(|next| (-values[next]).ln_1p()).exp_m1(),
        NodeKind::Chance | NodeKind::FixedShares | NodeKind::Approximate | NodeKind::Unknown => {
            node.combine(|next| values[next]).min(1.0)
        }
    }
}

fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..0.001 => "under 0.001%".to_owned(),
        percent @ ..1.0 => format!("{percent:.3}%"),
        99.95.. => "over 99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}
