//! Recursion that has a way out, and still may never end.
//!
//! It ends for certain exactly when one roll leads, on average and in the long run, to no more than
//! one further roll. A sweep through a group of nodes is a map `T` on the values at the nodes that
//! close its cycles. A finding needs a proof that rounding cannot undo: values `x`, not all zero,
//! with `T(x) ≥ x · (1 + margin)`.

use super::graph::{Graph, Join, Node, NodeId};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Code, Diagnose, Diagnostic};

/// Edges visited for all groups together, after which each gets only the least number of sweeps.
const WORK: usize = 40_000_000;
const LEAST_SWEEPS: usize = 24;
const MOST_SWEEPS: usize = 200_000;
const MOST_ROUNDS: usize = 2000;
/// How often values that do not grow are left out, in search of a part of a group that does.
const TRIMS: usize = 3;
/// Values are cut down to this, which can only hide growth.
const HUGE: f64 = 1e100;

pub fn check(graph: &Graph, components: &Components, told: &mut [bool], findings: &mut Findings) {
    let (mut values, mut work) = (vec![0.0; graph.nodes.len()], WORK);
    let mut position = vec![0; graph.nodes.len()];
    components.order.iter().enumerate().for_each(|(at, &node)| position[node] = at);
    for nodes in components.cycles() {
        if told[nodes[0]] {
            continue;
        }
        let edges = nodes.iter().flat_map(|&node| graph.nodes[node].edges.iter().map(move |edge| (node, edge)));
        let closing = edges.clone().filter(|(from, edge)| edge.lasts() && position[edge.to] >= position[*from]);
        let mut heads: Vec<NodeId> = closing.map(|(_, edge)| edge.to).collect();
        heads.sort_unstable();
        heads.dedup();
        let size = edges.count();
        let sweeps = (work / 2 / size).clamp(LEAST_SWEEPS, MOST_SWEEPS);
        let mut group = Group { graph, nodes, heads, size, values: &mut values, sweeps_left: sweeps };
        if group.grows() {
            group.sweeps_left += LEAST_SWEEPS;
            group.report(findings);
            nodes.iter().for_each(|&node| told[node] = true);
        }
        work = work.saturating_sub(sweeps.saturating_sub(group.sweeps_left) * size);
        nodes.iter().for_each(|&node| values[node] = 0.0);
    }
}

struct Group<'a> {
    graph: &'a Graph<'a>,
    nodes: &'a [NodeId],
    /// The nodes that a sweep reads before it has worked them out.
    heads: Vec<NodeId>,
    size: usize,
    /// By node, and zero outside the group.
    values: &'a mut [f64],
    sweeps_left: usize,
}

impl Group<'_> {
    fn sweep(&mut self, at_heads: &[f64], value: fn(&Node, &[f64]) -> f64) -> Vec<f64> {
        self.sweeps_left = self.sweeps_left.saturating_sub(1);
        self.heads.iter().zip(at_heads).for_each(|(&head, &start)| self.values[head] = start);
        self.nodes.iter().for_each(|&node| self.values[node] = value(&self.graph.nodes[node], self.values));
        self.heads.iter().map(|&head| self.values[head]).collect()
    }

    /// The ways in which the group's nodes choose, where they have a choice.
    fn joins(&self) -> impl Iterator<Item = Join> {
        let nodes = self.nodes.iter().map(|&node| &self.graph.nodes[node]);
        let chooses = |node: &&Node| node.join != Join::All && node.edges.iter().filter(|it| it.lasts()).count() > 1;
        nodes.filter(chooses).map(|node| node.join)
    }

    fn grows(&mut self) -> bool {
        let margin = (self.size + 1000) as f64 * 8.0 * f64::EPSILON;
        // Lists alone never have the run of luck that ends recursion which just holds its own.
        let factor = if self.joins().all(|join| join == Join::Dealt) { 1.0 - margin } else { 1.0 + margin };
        let mut before = vec![1.0; self.heads.len()];
        for _ in 0..MOST_ROUNDS {
            let after = self.sweep(&before, mean);
            if self.sweeps_left == 0 || after.iter().zip(&before).all(|(after, before)| *after <= before * factor) {
                return false;
            }
            if self.proves_growth(before.clone(), after.clone(), factor) {
                return true;
            }
            let top = |values: &[f64]| values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
            let (top_before, top_after) = (top(&before), top(&after));
            before = before.iter().zip(after).map(|(before, after)| before / top_before + after / top_after).collect();
        }
        false
    }

    fn proves_growth(&mut self, mut before: Vec<f64>, mut after: Vec<f64>, factor: f64) -> bool {
        for trims in 0..=TRIMS {
            let lagging = before.iter_mut().zip(&after).filter(|(before, after)| **after < **before * factor);
            let left_out = lagging.map(|(before, _)| *before = 0.0).count();
            let any_left = before.iter().any(|&value| value > 1.0 / HUGE);
            if left_out == 0 || !any_left || trims == TRIMS {
                return left_out == 0 && any_left;
            }
            after = self.sweep(&before, mean);
        }
        false
    }

    /// Leaves in `values` each node's chance of never finishing. Returns whether those have settled.
    fn settle_chances(&mut self) -> bool {
        let mut before = vec![1.0; self.heads.len()];
        while self.sweeps_left > 0 {
            let after = self.sweep(&before, chance_of_no_end);
            if after.iter().zip(&before).all(|(after, before)| before - after <= after * 1e-7 + 1e-15) {
                return true;
            }
            before = after;
        }
        false
    }

    fn report(&mut self, findings: &mut Findings) {
        let graph = self.graph;
        let Some(first) = graph.first_named(self.nodes) else { return };
        let is_exact = self.settle_chances() && self.joins().all(|join| join == Join::Chance);
        let name = graph.name(first);
        let message = match is_exact {
            true => format!("{name} runs away: {} of its rolls never finish", percent(self.values[first])),
            false => format!("{name} may run away: some of its rolls never finish"),
        };
        let worst = |&node: &NodeId| {
            let next = graph.nodes[node].edges.iter().filter(|edge| edge.lasts()).rev().map(|edge| edge.to);
            next.max_by(|&a, &b| self.values[a].total_cmp(&self.values[b]))
        };
        let place = graph.way_on(std::iter::successors(Some(first), worst).take(self.nodes.len())).unwrap_or(first);
        let help = "make the rows that lead back rarer, or let them roll fewer times";
        graph.report_for(self.nodes, place, Diagnostic::warning(Code::Runaway, message).with_help(help), findings);
    }
}

fn mean(node: &Node, values: &[f64]) -> f64 {
    node.joined(|next| values[next]).min(HUGE)
}

fn chance_of_no_end(node: &Node, values: &[f64]) -> f64 {
    match node.join {
        Join::All => -node.joined(|next| (-values[next]).ln_1p()).exp_m1(),
        _ => node.joined(|next| values[next]).min(1.0),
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
