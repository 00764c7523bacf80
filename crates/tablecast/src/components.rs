//! The strongly connected components of a graph, by Tarjan's algorithm. It uses an explicit stack instead of
//! recursion, so a long chain of nodes cannot overflow the call stack.

use std::ops::Range;

type NodeId = usize;

const UNSET: usize = usize::MAX;

pub struct Components {
    /// For each node, the id of its component.
    pub group: Vec<usize>,
    /// The nodes, grouped by component. Each comes after its successors, except along edges that close a cycle.
    pub order: Vec<NodeId>,
    /// The ranges of `order` whose component has a cycle.
    cycles: Vec<Range<usize>>,
}

impl Components {
    /// Finds the components among the nodes `0..size`. `next` returns a node's successors.
    pub fn new<I: Iterator<Item = NodeId>>(size: usize, next: impl Fn(NodeId) -> I) -> Components {
        let mut found = Components { group: vec![UNSET; size], order: Vec::with_capacity(size), cycles: Vec::new() };
        // For each node, when it was discovered, and the earliest discovery time that it is known to reach among the
        // nodes that have no component yet.
        let (mut discovered, mut low_link, mut clock) = (vec![UNSET; size], vec![UNSET; size], 0);
        let (mut path, mut finished) = (Vec::new(), Vec::new());
        for root in 0..size {
            let mut entering = Some(root).filter(|&root| discovered[root] == UNSET);
            loop {
                if let Some(node) = entering.take() {
                    (discovered[node], clock) = (clock, clock + 1);
                    path.push((node, next(node), finished.len()));
                }
                let Some(&mut (node, ref mut edges, first_below)) = path.last_mut() else { break };
                match edges.find(|&to| found.group[to] == UNSET) {
                    Some(to) if discovered[to] == UNSET => entering = Some(to),
                    Some(to) => low_link[node] = low_link[node].min(discovered[to]),
                    None => {
                        path.pop();
                        finished.push(node);
                        match path.last().filter(|_| low_link[node] < discovered[node]) {
                            Some(&(parent, ..)) => low_link[parent] = low_link[parent].min(low_link[node]),
                            None => found.close(finished.drain(first_below..), low_link[node] != UNSET),
                        }
                    }
                }
            }
        }
        found
    }

    fn close(&mut self, nodes: impl Iterator<Item = NodeId>, has_cycle: bool) {
        let start = self.order.len();
        self.order.extend(nodes.inspect(|&node| self.group[node] = start));
        self.cycles.extend(has_cycle.then_some(start..self.order.len()));
    }

    /// Returns the nodes of each component that has a cycle.
    pub fn cycles(&self) -> impl Iterator<Item = &[NodeId]> {
        self.cycles.iter().map(|range| &self.order[range.clone()])
    }

    /// Whether two nodes are in the same component.
    pub fn in_same_component(&self, a: NodeId, b: NodeId) -> bool {
        self.group[a] == self.group[b]
    }
}
