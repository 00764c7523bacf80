//! Finds rolls that may never finish, or that exceed a limit.
//!
//! [`build`] turns the program into a [call graph](graph), whose edges say which rolls lead to which others, and how
//! often. Recursion shows as a strongly connected component with a cycle. Four analyses then run in order, and each
//! skips the nodes that an earlier one has reported:
//!
//! 1. [`endless_loops`]: cycles with no way out.
//! 2. [`branching`]: recursion that has a way out, but whose termination probability is below 1.
//! 3. [`expected_cost`]: rolls whose expected steps, size or depth exceed a limit.
//! 4. [`trial_rolls`]: real rolls, for costs that the graph cannot show.

mod branching;
mod build;
mod directives;
mod draws;
mod endless_loops;
mod expected_cost;
mod expressions;
mod graph;
mod trial_rolls;

use super::{Budget, Findings};
use crate::Library;

pub fn check(library: &Library, budget: &mut Budget, findings: &mut Findings) {
    let graph = build::graph(&library.program, budget);
    let components = graph.components(|_, _| true);
    // For each node, whether a finding already covers it.
    let mut reported = vec![false; graph.nodes.len()];
    if components.cycles().next().is_some() {
        let long_run_components = graph.components(|_, edge| edge.is_permanent());
        endless_loops::check(&graph, &components, endless_loops::Horizon::FromTheStart, &mut reported, findings);
        endless_loops::check(&graph, &long_run_components, endless_loops::Horizon::LongRun, &mut reported, findings);
        branching::check(&graph, &long_run_components, &mut reported, findings);
    }
    expected_cost::check(&graph, &components, &mut reported, findings);
    trial_rolls::check(library, &graph, &components, &reported, findings);
}
