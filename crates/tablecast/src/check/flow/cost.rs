//! Rolls that end, but not within the limits.
//!
//! A node is at fault when its *average* cost passes a limit. So a rare row that is sure to pass one is
//! found, and a table that would need a freak run of rolls to pass one is not.

use super::graph::{Cost, Graph, Join, Node};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Code, Diagnose, Diagnostic};
use crate::limits::{Limit, Limits};

pub fn check(graph: &Graph, components: &Components, told: &mut [bool], findings: &mut Findings) {
    let limits = &graph.program.limits;
    // An edge that closes a cycle finds nothing here yet, which only makes the cost too low.
    let mut costs = vec![Cost::default(); graph.nodes.len()];
    for &id in &components.order {
        let node = &graph.nodes[id];
        told[id] |= node.edges.iter().any(|edge| told[edge.to]);
        if told[id] {
            continue;
        }
        let cost = average(node, &costs);
        costs[id] = Cost { size: if node.is_silent { 0.0 } else { cost.size }, ..cost };
        // A built-in table passes only a limit that was lowered, which is told where it is called.
        let is_users = graph.table(id).is_some_and(|table| !graph.program.tables[table].built_in);
        if let Some((limit, help)) = passed(cost, limits).filter(|_| is_users) {
            let warning = Diagnostic::warning(Code::Runaway, limit.exceeded(limits).message()).with_help(help);
            graph.report(id, warning, findings);
            told[id] = true;
        }
    }
}

fn average(node: &Node, costs: &[Cost]) -> Cost {
    let depth = match node.join {
        Join::All => node.edges.iter().map(|edge| costs[edge.to].depth).fold(0.0, f64::max),
        _ => node.joined(|next| costs[next].depth),
    };
    Cost {
        steps: node.cost.steps + node.joined(|next| costs[next].steps),
        size: node.cost.size + node.joined(|next| costs[next].size),
        depth: node.cost.depth + depth,
    }
}

fn passed(cost: Cost, limits: &Limits) -> Option<(Limit, &'static str)> {
    let each = [
        (cost.steps, limits.steps as f64, Limit::Steps, "the rolls under this one multiply; make fewer of them"),
        (cost.size, limits.result_size as f64, Limit::ResultSize, "repeat less text, or raise the limit"),
        (cost.depth, limits.depth.into(), Limit::Depth, "shorten the chain of tables that starts here"),
    ];
    each.into_iter().find(|(cost, most, ..)| *cost > most + 0.5).map(|(_, _, limit, help)| (limit, help))
}
