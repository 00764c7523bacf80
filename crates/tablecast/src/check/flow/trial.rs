//! Trial rolls, for costs that depend on the text itself, such as that of a variable that doubles.
//!
//! They have a state of their own, and are never made where a roll could recur or run the host's code.

use super::graph::{Graph, NodeId};
use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::Code;
use crate::notation::Target;
use crate::program::Hidden;
use crate::{Library, Roller};

/// Each may take all the steps that the limit allows.
const MOST_ROLLS: usize = 48;
const MOST_ROLLS_EACH: usize = 12;

pub fn check(library: &Library, graph: &Graph, components: &Components, told: &[bool], findings: &mut Findings) {
    let mut hides: Vec<Hidden> = graph.nodes.iter().map(|node| node.hides).collect();
    components.cycles().flatten().for_each(|&node| hides[node] = Hidden::Anything);
    let mut is_called = vec![false; hides.len()];
    for &node in &components.order {
        for edge in &graph.nodes[node].edges {
            hides[node] = hides[node].max(hides[edge.to]);
            is_called[edge.to] = true;
        }
    }
    let is_worth_it = |&node: &NodeId| hides[node] == Hidden::Cost && !is_called[node] && !told[node];
    let roots = (0..hides.len()).filter(is_worth_it).filter(|&node| graph.nodes[node].site.is_named());
    let roots: Vec<NodeId> = roots.take(MOST_ROLLS).collect();
    for &root in &roots {
        let Some(table) = graph.table(root) else { continue };
        let subtable = graph.subtable_name(root).map(Into::into);
        let target = Target { subtable, ..Target::of_table(&graph.program.tables[table].key) }.to_quoted();
        let mut roller = Roller::new(library, 0);
        let mut errors = (0..MOST_ROLLS_EACH.min(MOST_ROLLS / roots.len())).filter_map(|_| roller.roll(&target).err());
        if let Some(error) = errors.find(|error| error.code() == Code::Limit) {
            findings.add(table, error);
        }
    }
}
