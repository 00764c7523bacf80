//! How rolls lead to other rolls, and whether they end within the limits.

mod build;
mod conditions;
mod cost;
mod directives;
mod draws;
mod graph;
mod growth;
mod loops;
mod trial;

use super::{Budget, Findings};
use crate::Library;

pub fn check(library: &Library, budget: &mut Budget, findings: &mut Findings) {
    let graph = build::graph(&library.program, budget);
    let components = graph.components(|_, _| true);
    // The nodes that a finding accounts for already.
    let mut told = vec![false; graph.nodes.len()];
    if components.cycles().next().is_some() {
        let lasting = graph.components(|_, edge| edge.lasts());
        loops::check(&graph, &components, loops::When::Always, &mut told, findings);
        loops::check(&graph, &lasting, loops::When::InTheEnd, &mut told, findings);
        growth::check(&graph, &lasting, &mut told, findings);
    }
    cost::check(&graph, &components, &mut told, findings);
    trial::check(library, &graph, &components, &told, findings);
}
