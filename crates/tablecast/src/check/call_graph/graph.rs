//! The call graph: a model of rolling that leaves out the text.
//!
//! A node stands for a table, a draw from a subtable, a row, a text or a directive. Its edges lead to what it expands.
//! For the table `["leaf", "{table:t*3}"]`, the draw is a `Chance` node with two edges of weight 1/2. One leads to
//! [`EMPTY`]. The other leads, through the directive's node, to an edge of weight 3 back to the draw.

use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Diagnose, Diagnostic, quote};
use crate::model::DEFAULT;
use crate::program::{Directive, Hidden, MacroItem, Program, SubtableId, TableId};
use crate::source::Place;

/// An index into [`CallGraph::nodes`].
pub type NodeId = usize;

/// The shared node that does nothing and costs nothing.
pub const EMPTY: NodeId = 0;
/// The shared node for every directive that expands nothing else.
pub const ONE_STEP: NodeId = 1;

/// The graph of a whole program.
pub struct CallGraph<'a> {
    pub program: &'a Program,
    pub nodes: Vec<Node<'a>>,
}

/// One unit of work in a roll.
pub struct Node<'a> {
    pub kind: NodeKind,
    pub edges: Vec<Edge>,
    pub origin: Origin<'a>,
    /// Its own cost, without that of its edges. It never exceeds what the evaluator would charge.
    pub cost: Cost,
    /// Whether its text is left out of the result, and so adds nothing to the size.
    pub is_silent: bool,
    /// What it may do that the graph does not show.
    pub hidden: Hidden,
}

/// Which of its edges a node follows.
#[derive(Clone, Copy, PartialEq)]
pub enum NodeKind {
    /// It follows every edge. A weight is a number of repeats.
    Sequence,
    /// It follows one edge at random. The weights are probabilities.
    Chance,
    /// It follows one edge, as a cyclic list or a deck does: each pass has exactly the shares that the weights give.
    FixedShares,
    /// It follows one edge, with probabilities that are right only on average.
    Approximate,
    /// It follows one edge, chosen by something that is not known before play. The analyses assume the best case.
    Unknown,
}

/// A call from one node to another.
#[derive(Clone, Copy)]
pub struct Edge {
    pub to: NodeId,
    /// A count or a probability, depending on the [`NodeKind`]. It is zero for an edge that is followed only at first,
    /// such as the one into the text of `once`.
    pub weight: f64,
}

/// Work, in the units of the limits on steps, result size and depth.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub steps: f64,
    pub size: f64,
    pub depth: f64,
}

/// The part of the program that a node stands for, which is where its findings are placed.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    /// [`EMPTY`], [`ONE_STEP`], or a node that is still to be filled in.
    Shared,
    Table(TableId),
    Subtable(SubtableId),
    /// An index into `Program::contents`, and a row of that content.
    Row(usize, usize),
    Item(TableId, &'a MacroItem),
    Directive(&'a Directive),
}

impl Cost {
    /// The cost of a directive, a macro's item or a follow-up subtable: one step, one level deeper.
    pub const NESTED_STEP: Cost = Cost { steps: 1.0, size: 0.0, depth: 1.0 };
}

impl Edge {
    pub fn once(to: NodeId) -> Edge {
        Edge { to, weight: 1.0 }
    }

    /// Whether it is still followed in the long run, when lists have stopped and text has been kept.
    pub fn is_permanent(&self) -> bool {
        self.weight > 0.0
    }
}

impl<'a> Node<'a> {
    pub fn new(kind: NodeKind, edges: Vec<Edge>, origin: Origin<'a>) -> Node<'a> {
        Node { kind, edges, origin, cost: Cost::default(), is_silent: false, hidden: Hidden::Nothing }
    }

    /// Combines a value of each successor along the permanent edges: the weighted sum, or for `Unknown` the minimum.
    pub fn combine(&self, value: impl Fn(NodeId) -> f64) -> f64 {
        let edges = self.edges.iter().filter(|edge| edge.is_permanent());
        match self.kind {
            NodeKind::Unknown => edges.map(|edge| value(edge.to)).reduce(f64::min).unwrap_or(0.0),
            NodeKind::Sequence | NodeKind::Chance | NodeKind::FixedShares | NodeKind::Approximate => {
                edges.map(|edge| edge.weight * value(edge.to)).sum()
            }
        }
    }
}

impl Origin<'_> {
    pub fn is_table_or_subtable(self) -> bool {
        matches!(self, Origin::Table(_) | Origin::Subtable(_))
    }
}

impl CallGraph<'_> {
    /// The strongly connected components of the subgraph whose edges `follows` accepts.
    pub fn components(&self, follows: impl Fn(NodeId, &Edge) -> bool) -> Components {
        let follows = &follows;
        let next = |from: NodeId| self.nodes[from].edges.iter().filter(move |edge| follows(from, edge));
        Components::new(self.nodes.len(), |from| next(from).map(|edge| edge.to))
    }

    /// The table that a node belongs to.
    pub fn table(&self, node: NodeId) -> Option<TableId> {
        match self.nodes[node].origin {
            Origin::Shared => None,
            Origin::Table(table) | Origin::Item(table, _) => Some(table),
            Origin::Subtable(subtable) => Some(self.program.subtables[subtable].table),
            Origin::Row(content, _) => Some(self.program.contents[content].table),
            Origin::Directive(directive) => directive.origin.table,
        }
    }

    /// The name of the subtable that a node rolls, unless the table's key alone identifies it.
    pub fn subtable_name(&self, node: NodeId) -> Option<&str> {
        let Origin::Subtable(id) = self.nodes[node].origin else { return None };
        let name = &*self.program.subtables[id].name;
        (name != DEFAULT && self.program.table_of(id).controller_list.is_none()).then_some(name)
    }

    /// The quoted name of a table or subtable, for messages.
    pub fn name(&self, node: NodeId) -> String {
        let key = self.table(node).map_or("", |table| &self.program.tables[table].key);
        quote(&self.subtable_name(node).map_or_else(|| key.to_owned(), |name| format!("{key}:{name}")))
    }

    /// Of several nodes, the table or subtable that is written first.
    pub fn first_table_or_subtable(&self, nodes: &[NodeId]) -> Option<NodeId> {
        let position = |&node: &NodeId| match self.nodes[node].origin {
            Origin::Subtable(subtable) => (self.table(node), Some(subtable)),
            _ => (self.table(node), None),
        };
        nodes.iter().copied().filter(|&node| self.nodes[node].origin.is_table_or_subtable()).min_by_key(position)
    }

    /// On a path that starts at a table, the last node before the next table: the directive or item that makes the
    /// call.
    pub fn first_call_on(&self, path: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        let is_table_or_subtable = |node: &NodeId| self.nodes[*node].origin.is_table_or_subtable();
        path.skip_while(is_table_or_subtable).take_while(|node| !is_table_or_subtable(node)).last()
    }

    /// Reports a finding at a node's position in its file.
    pub fn report(&self, node: NodeId, finding: Diagnostic, findings: &mut Findings) {
        let Some(table) = self.table(node) else { return };
        let place: Place = match self.nodes[node].origin {
            Origin::Shared | Origin::Table(_) => self.program.tables[table].place.clone(),
            Origin::Subtable(subtable) => self.program.subtables[subtable].place.clone(),
            Origin::Row(content, row) => self.program.contents[content].row_place(row),
            Origin::Item(_, item) => item.place.clone(),
            Origin::Directive(directive) => directive.place(),
        };
        findings.add(table, finding.or_at(&place));
    }

    /// Reports a finding at `node`, unless the table of any node in `all` allows its code.
    pub fn report_unless_allowed(&self, all: &[NodeId], node: NodeId, finding: Diagnostic, findings: &mut Findings) {
        let mut tables = all.iter().filter_map(|&node| self.table(node));
        if !tables.any(|table| self.program.tables[table].allowed.contains(&finding.code())) {
            self.report(node, finding, findings);
        }
    }
}
