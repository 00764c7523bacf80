//! The groups of nodes that all lead to each other, by Tarjan's method with a stack of its own.

use std::ops::Range;

type NodeId = usize;

const UNSEEN: usize = usize::MAX;

pub struct Components {
    /// By node, the number of its group.
    pub group: Vec<usize>,
    /// The nodes by group, each after those that it leads to, but for the edges that close a cycle.
    pub order: Vec<NodeId>,
    /// The stretches of `order` that hold a cycle.
    cycles: Vec<Range<usize>>,
}

impl Components {
    /// `next` gives the nodes that one leads to.
    pub fn new<I: Iterator<Item = NodeId>>(size: usize, next: impl Fn(NodeId) -> I) -> Components {
        let mut found = Components { group: vec![UNSEEN; size], order: Vec::with_capacity(size), cycles: Vec::new() };
        // When each node was first met, and the earliest open node that it is known to lead to.
        let (mut met, mut earliest, mut clock) = (vec![UNSEEN; size], vec![UNSEEN; size], 0);
        let (mut path, mut finished) = (Vec::new(), Vec::new());
        for root in 0..size {
            let mut entering = Some(root).filter(|&root| met[root] == UNSEEN);
            loop {
                if let Some(node) = entering.take() {
                    (met[node], clock) = (clock, clock + 1);
                    path.push((node, next(node), finished.len()));
                }
                let Some(&mut (node, ref mut edges, first_below)) = path.last_mut() else { break };
                match edges.find(|&to| found.group[to] == UNSEEN) {
                    Some(to) if met[to] == UNSEEN => entering = Some(to),
                    Some(to) => earliest[node] = earliest[node].min(met[to]),
                    None => {
                        path.pop();
                        finished.push(node);
                        match path.last().filter(|_| earliest[node] < met[node]) {
                            Some(&(parent, ..)) => earliest[parent] = earliest[parent].min(earliest[node]),
                            None => found.close(finished.drain(first_below..), earliest[node] != UNSEEN),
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

    /// The groups that hold a cycle.
    pub fn cycles(&self) -> impl Iterator<Item = &[NodeId]> {
        self.cycles.iter().map(|stretch| &self.order[stretch.clone()])
    }

    pub fn are_together(&self, a: NodeId, b: NodeId) -> bool {
        self.group[a] == self.group[b]
    }
}
