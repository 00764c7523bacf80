//! Rolls some tables a few times, to find costs that the call graph cannot show, such as a variable that doubles.
//!
//! A table is tried only if nothing calls it and it leads to such a cost. It is never tried if it could recurse or run
//! the game's code. The rolls use a roller of their own with a fixed seed, so the findings are repeatable.

use super::graph::{CallGraph, NodeId};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::Code;
use crate::notation::Target;
use crate::program::Hidden;
use crate::{Library, Roller};

/// Trial rolls in one check. They are few, because each may use all the steps that the limit allows.
const MAX_ROLLS: usize = 48;
const MAX_ROLLS_PER_TABLE: usize = 12;

pub fn check(
    library: &Library,
    graph: &CallGraph,
    components: &Components,
    reported: &[bool],
    findings: &mut Findings,
) {
    let mut hidden: Vec<Hidden> = graph.nodes.iter().map(|node| node.hidden).collect();
    components.cycles().flatten().for_each(|&node| hidden[node] = Hidden::Anything);
    let mut is_called = vec![false; hidden.len()];
    for &node in &components.order {
        for edge in &graph.nodes[node].edges {
            hidden[node] = hidden[node].max(hidden[edge.to]);
            is_called[edge.to] = true;
        }
    }
    let needs_trial = |&node: &NodeId| hidden[node] == Hidden::Cost && !is_called[node] && !reported[node];
    let roots = (0..hidden.len()).filter(needs_trial).filter(|&node| graph.nodes[node].origin.is_table_or_subtable());
    let roots: Vec<NodeId> = roots.take(MAX_ROLLS).collect();
    for &root in &roots {
        let Some(table) = graph.table(root) else { continue };
        let subtable = graph.subtable_name(root).map(Into::into);
        let target = Target { subtable, ..Target::of_table(&graph.program.tables[table].key) }.to_quoted();
        let mut roller = Roller::new(library, 0);
        let mut errors =
            (0..MAX_ROLLS_PER_TABLE.min(MAX_ROLLS / roots.len())).filter_map(|_| roller.roll(&target).err());
        if let Some(error) = errors.find(|error| error.code() == Code::Limit) {
            findings.add(table, error);
        }
    }
}
