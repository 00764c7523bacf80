//! Finds rolls that finish, but exceed the limit on steps, result size or depth.
//!
//! A node is reported when its *expected* cost exceeds a limit. Each row has a node, so a rare row that always exceeds
//! a limit is found. A table that would exceed one only by very bad luck is not.

use super::graph::{CallGraph, Cost, Node, NodeKind};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Code, Diagnose, Diagnostic};
use crate::limits::{Limit, Limits};

pub fn check(graph: &CallGraph, components: &Components, reported: &mut [bool], findings: &mut Findings) {
    let limits = &graph.program.limits;
    // Successors come first in this order. A back edge reads a cost of zero, which can only underestimate.
    let mut costs = vec![Cost::default(); graph.nodes.len()];
    for &id in &components.order {
        let node = &graph.nodes[id];
        reported[id] |= node.edges.iter().any(|edge| reported[edge.to]);
        if reported[id] {
            continue;
        }
        let cost = expected_cost(node, &costs);
        costs[id] = Cost { size: if node.is_silent { 0.0 } else { cost.size }, ..cost };
        // A built-in table can exceed only a lowered limit. That is reported in the user's table that calls it.
        let is_user_table = graph.table(id).is_some_and(|table| !graph.program.tables[table].is_built_in());
        if let Some((limit, help)) = exceeded_limit(cost, limits).filter(|_| is_user_table) {
            let warning = Diagnostic::warning(Code::Runaway, limit.exceeded(limits).message()).with_help(help);
            graph.report(id, warning, findings);
            reported[id] = true;
        }
    }
}

fn expected_cost(node: &Node, costs: &[Cost]) -> Cost {
    let depth = match node.kind {
        NodeKind::Sequence => node.edges.iter().map(|edge| costs[edge.to].depth).fold(0.0, f64::max),
        NodeKind::Chance | NodeKind::FixedShares | NodeKind::Approximate | NodeKind::Unknown => {
            node.combine(|next| costs[next].depth)
        }
    };
    Cost {
        steps: node.cost.steps + node.combine(|next| costs[next].steps),
        size: node.cost.size + node.combine(|next| costs[next].size),
        depth: node.cost.depth + depth,
    }
}

/// The first limit that a cost exceeds, with the help for its finding.
fn exceeded_limit(cost: Cost, limits: &Limits) -> Option<(Limit, &'static str)> {
    let each = [
        (cost.steps, limits.steps as f64, Limit::Steps, "the rolls under this one multiply; make fewer of them"),
        (cost.size, limits.result_size as f64, Limit::ResultSize, "repeat less text, or raise the limit"),
        (cost.depth, limits.depth.into(), Limit::Depth, "shorten the chain of tables that starts here"),
    ];
    each.into_iter().find(|(cost, max, ..)| *cost > max + 0.5).map(|(_, _, limit, help)| (limit, help))
}
