//! What a roll does, with its text left out: which other rolls it makes, how often, and at what cost.

use crate::check::Findings;
use crate::components::Components;
use crate::diagnostic::{Diagnose, Diagnostic, quote};
use crate::model::DEFAULT;
use crate::program::{Directive, Hidden, MacroItem, Program, SubtableId, TableId};
use crate::source::Place;

pub type NodeId = usize;

/// The node that does nothing.
pub const NOTHING: NodeId = 0;
/// The node of every directive that leads nowhere else.
pub const ONE_STEP: NodeId = 1;

pub struct Graph<'a> {
    pub program: &'a Program,
    pub nodes: Vec<Node<'a>>,
}

pub struct Node<'a> {
    pub join: Join,
    pub edges: Vec<Edge>,
    pub site: Site<'a>,
    /// What it takes itself, beside its edges. Never more than the roller counts.
    pub cost: Cost,
    /// Its text is no part of the result.
    pub is_silent: bool,
    /// What it does that the graph does not show.
    pub hides: Hidden,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Join {
    /// It follows each edge, as often as its weight says.
    All,
    /// It follows one edge. The weights are chances.
    Chance,
    /// The same, from a list whose every pass has just these shares.
    Dealt,
    /// The same, with chances that are right only on average.
    Roughly,
    /// It follows one edge, by what cannot be known before play. The best case is assumed.
    Unknown,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: NodeId,
    /// Zero for an edge that is followed only until some state runs out.
    pub weight: f64,
}

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub steps: f64,
    pub size: f64,
    pub depth: f64,
}

#[derive(Clone, Copy)]
pub enum Site<'a> {
    Nowhere,
    Table(TableId),
    Subtable(SubtableId),
    /// A content, and a row of it.
    Row(usize, usize),
    Item(TableId, &'a MacroItem),
    Directive(&'a Directive),
}

impl Cost {
    /// That of a directive, a macro's item or a follow-up.
    pub const LEVEL: Cost = Cost { steps: 1.0, size: 0.0, depth: 1.0 };
}

impl Edge {
    pub fn once(to: NodeId) -> Edge {
        Edge { to, weight: 1.0 }
    }

    pub fn lasts(&self) -> bool {
        self.weight > 0.0
    }
}

impl<'a> Node<'a> {
    pub fn new(join: Join, edges: Vec<Edge>, site: Site<'a>) -> Node<'a> {
        Node { join, edges, site, cost: Cost::default(), is_silent: false, hides: Hidden::Nothing }
    }

    /// Joins its edges' values into its own: a sum, a mean or the least.
    pub fn joined(&self, value: impl Fn(NodeId) -> f64) -> f64 {
        let edges = self.edges.iter().filter(|edge| edge.lasts());
        match self.join {
            Join::Unknown => edges.map(|edge| value(edge.to)).reduce(f64::min).unwrap_or(0.0),
            _ => edges.map(|edge| edge.weight * value(edge.to)).sum(),
        }
    }
}

impl Site<'_> {
    pub fn is_named(self) -> bool {
        matches!(self, Site::Table(_) | Site::Subtable(_))
    }
}

impl Graph<'_> {
    /// Only the edges that `counts` accepts are followed.
    pub fn components(&self, counts: impl Fn(NodeId, &Edge) -> bool) -> Components {
        let counts = &counts;
        let next = |from: NodeId| self.nodes[from].edges.iter().filter(move |edge| counts(from, edge));
        Components::new(self.nodes.len(), |from| next(from).map(|edge| edge.to))
    }

    pub fn table(&self, node: NodeId) -> Option<TableId> {
        match self.nodes[node].site {
            Site::Nowhere => None,
            Site::Table(table) | Site::Item(table, _) => Some(table),
            Site::Subtable(subtable) => Some(self.program.subtables[subtable].table),
            Site::Row(content, _) => Some(self.program.contents[content].table),
            Site::Directive(directive) => directive.origin.table,
        }
    }

    /// The subtable that a node rolls, unless its table's key says as much.
    pub fn subtable_name(&self, node: NodeId) -> Option<&str> {
        let Site::Subtable(id) = self.nodes[node].site else { return None };
        let name = &*self.program.subtables[id].name;
        (name != DEFAULT && self.program.table_of(id).controller_list.is_none()).then_some(name)
    }

    /// A table or a subtable, as messages call it.
    pub fn name(&self, node: NodeId) -> String {
        let key = self.table(node).map_or("", |table| &self.program.tables[table].key);
        quote(&self.subtable_name(node).map_or_else(|| key.to_owned(), |name| format!("{key}:{name}")))
    }

    /// Of several nodes, the table or subtable that is written first.
    pub fn first_named(&self, nodes: &[NodeId]) -> Option<NodeId> {
        let position = |&node: &NodeId| match self.nodes[node].site {
            Site::Subtable(subtable) => (self.table(node), Some(subtable)),
            _ => (self.table(node), None),
        };
        nodes.iter().copied().filter(|&node| self.nodes[node].site.is_named()).min_by_key(position)
    }

    /// On a path from a table, the node that leads on to the next table.
    pub fn way_on(&self, path: impl Iterator<Item = NodeId>) -> Option<NodeId> {
        let is_named = |node: &NodeId| self.nodes[*node].site.is_named();
        path.skip_while(is_named).take_while(|node| !is_named(node)).last()
    }

    pub fn report(&self, node: NodeId, finding: Diagnostic, findings: &mut Findings) {
        let Some(table) = self.table(node) else { return };
        let place: Place = match self.nodes[node].site {
            Site::Nowhere | Site::Table(_) => self.program.tables[table].place.clone(),
            Site::Subtable(subtable) => self.program.subtables[subtable].place.clone(),
            Site::Row(content, row) => self.program.contents[content].row_place(row),
            Site::Item(_, item) => item.place.clone(),
            Site::Directive(directive) => directive.place(),
        };
        findings.add(table, finding.or_at(&place));
    }

    /// Reports a finding about several tables, unless any of them allows it.
    pub fn report_for(&self, all: &[NodeId], node: NodeId, finding: Diagnostic, findings: &mut Findings) {
        let mut tables = all.iter().filter_map(|&node| self.table(node));
        if !tables.any(|table| self.program.tables[table].allowed.contains(&finding.code())) {
            self.report(node, finding, findings);
        }
    }
}
