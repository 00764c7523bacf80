//! Builds the call graph. This file handles tables and calls; its siblings handle draws, directives and expressions.
//!
//! A call only reserves the node of its target and puts it on a worklist. So recursion becomes a cycle, and a long
//! chain of tables does not overflow the stack.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use super::directives::Keeps;
use super::draws::{Draw, RowNodes, View};
use super::graph::{CallGraph, Cost, EMPTY, Edge, Node, NodeId, NodeKind, Origin};
use crate::check::budget::{Budget, probability};
use crate::check::local::next_broken_controller;
use crate::check::variables::Variables;
use crate::dice::Dice;
use crate::program::{Arg, Call, Count, Kind, MacroItem, Program, Recipe, TableId};

/// The counts that dice can give, as in `*d100`, get one edge each up to this. Higher ones share ever wider buckets.
const MAX_EXACT_COUNT: i64 = 32;
/// The highest counts are merged into a lower one while their total probability is below this.
const NEGLIGIBLE: f64 = 1e-6;

/// The graph under construction. A method named after a part of the program returns the node for that part.
pub struct Builder<'a, 'b> {
    pub program: &'a Program,
    pub budget: &'b mut Budget,
    pub nodes: Vec<Node<'a>>,
    /// The origin to give to new nodes.
    pub origin: Origin<'a>,
    /// How deeply the current directive or expression is nested, for growing the stack.
    pub depth: u32,
    /// The node of each draw seen so far.
    pub draws: HashMap<Draw, NodeId>,
    /// The nodes of the rows, by content and view.
    pub rows: HashMap<(usize, View), Rc<RowNodes>>,
    /// Draws whose nodes are reserved and still to be filled in.
    pub pending_draws: Vec<(NodeId, Draw, Option<Call>)>,
    pub keeps: Keeps<'a>,
    /// Worked out when an expression first rolls a table.
    pub variables: OnceCell<Variables<'a>>,
    tables: HashMap<TableId, NodeId>,
    /// Tables whose nodes are reserved and still to be filled in.
    pending_tables: Vec<(NodeId, TableId)>,
    /// A cache, keyed by the text of the dice.
    count_distributions: HashMap<String, Rc<[(u64, f64)]>>,
}

/// Builds the graph of every table that is not built in, and of everything that those call.
pub fn graph<'a>(program: &'a Program, budget: &mut Budget) -> CallGraph<'a> {
    let empty = || Node::new(NodeKind::Sequence, Vec::new(), Origin::Shared);
    let mut builder = Builder {
        program,
        budget,
        nodes: vec![empty(), Node { cost: Cost::NESTED_STEP, ..empty() }],
        origin: Origin::Shared,
        depth: 0,
        draws: HashMap::new(),
        rows: HashMap::new(),
        pending_draws: Vec::new(),
        keeps: Keeps::default(),
        variables: OnceCell::new(),
        tables: HashMap::new(),
        pending_tables: Vec::new(),
        count_distributions: HashMap::new(),
    };
    for id in program.used_tables() {
        builder.origin = Origin::Table(id);
        builder.call(&Call::whole(id), false);
        for subtable in program.tables[id].subtables() {
            builder.draw(Draw::plain(subtable), None);
            builder.top_level_texts(subtable);
        }
    }
    builder.fill_pending();
    builder.link_keeps();
    CallGraph { program, nodes: builder.nodes }
}

impl<'a> Builder<'a, '_> {
    pub fn push(&mut self, node: Node<'a>) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn add_node(&mut self, kind: NodeKind, edges: Vec<Edge>) -> NodeId {
        self.push(Node::new(kind, edges, self.origin))
    }

    /// A node that follows all of its edges. An existing node is reused if it is equivalent.
    pub fn sequence(&mut self, mut edges: Vec<Edge>, cost: Cost) -> NodeId {
        edges.retain(|edge| edge.to != EMPTY);
        match (&edges[..], cost.steps + cost.size == 0.0) {
            ([], true) => EMPTY,
            ([only], true) if only.weight == 1.0 => only.to,
            _ => self.push(Node { cost, ..Node::new(NodeKind::Sequence, edges, self.origin) }),
        }
    }

    /// Wraps a node so that its text does not count toward the size of the result.
    pub fn silent(&mut self, node: NodeId) -> NodeId {
        if node == EMPTY {
            return EMPTY;
        }
        self.push(Node { is_silent: true, ..Node::new(NodeKind::Sequence, vec![Edge::once(node)], self.origin) })
    }

    /// Fills in reserved nodes until the worklists are empty.
    fn fill_pending(&mut self) {
        loop {
            if let Some((node, draw, call)) = self.pending_draws.pop() {
                self.nodes[node] = self.draw_node(&draw, call.and_then(|call| call.roll).as_ref());
            } else if let Some((node, table)) = self.pending_tables.pop() {
                self.nodes[node] = self.table_node(table);
            } else {
                return;
            }
        }
    }

    /// The node of a roll on a target, with its `*COUNT`.
    pub fn call(&mut self, call: &Call, is_distinct: bool) -> NodeId {
        self.call_in_view(call, is_distinct, View::Inline)
    }

    /// Like [`Self::call`], with the view of the rows to take unless the target names a column.
    pub fn call_in_view(&mut self, call: &Call, is_distinct: bool, view: View) -> NodeId {
        let counts = match &call.count {
            None => return self.repeats(call, 1, is_distinct, view),
            Some(Count::Times(times)) => return self.repeats(call, *times, is_distinct, view),
            Some(Count::Dice(dice)) => self.count_distribution(dice),
        };
        if !self.budget.try_spend_edges(counts.len()) {
            return self.repeats(call, counts.first().map_or(0, |least| least.0), is_distinct, view);
        }
        let edges =
            counts.iter().map(|&(times, weight)| Edge { to: self.repeats(call, times, is_distinct, view), weight });
        let edges = edges.collect();
        let is_exact = counts.iter().all(|&(times, _)| times <= MAX_EXACT_COUNT as u64);
        self.add_node(if is_exact { NodeKind::Chance } else { NodeKind::Approximate }, edges)
    }

    /// The node of a call that is made a fixed number of times.
    fn repeats(&mut self, call: &Call, times: u64, is_distinct: bool, view: View) -> NodeId {
        let starts = self.program.starting_subtables(call);
        let view = call.column.map_or(view, View::Column);
        let (first, times) = match starts.first() {
            _ if times == 0 => return EMPTY,
            None if call.column.is_some() => {
                let record = self.table(call.table);
                (Edge { to: self.silent(record), weight: times as f64 }, times)
            }
            None => (Edge { to: self.table(call.table), weight: times as f64 }, times),
            Some(&first) if is_distinct => {
                let times = times.min(self.program.content(first).rows.len().max(1) as u64);
                (Edge::once(self.draw(Draw::new(first, view, times), Some(call))), times)
            }
            Some(&first) => {
                (Edge { to: self.draw(Draw::new(first, view, 1), Some(call)), weight: times as f64 }, times)
            }
        };
        let others = if starts.len() > 1 { self.table(call.table) } else { EMPTY };
        let cost = Cost { steps: (times - 1) as f64, ..Cost::default() };
        self.sequence(vec![first, Edge { to: others, weight: times as f64 }], cost)
    }

    /// The counts that dice can give, with their probabilities. Counts are only ever rounded down, to avoid false
    /// alarms.
    fn count_distribution(&mut self, dice: &Dice) -> Rc<[(u64, f64)]> {
        let budget = &mut *self.budget;
        let counts = self.count_distributions.entry(dice.to_string()).or_insert_with(|| {
            let (lowest, highest) = (dice.bounds().0.max(0), dice.bounds().1.max(0));
            let next = |&count: &i64| count.checked_add(if count < MAX_EXACT_COUNT { 1 } else { count / 4 });
            let starts: Vec<i64> = std::iter::successors(Some(lowest), next).take_while(|&it| it <= highest).collect();
            let range = |at: usize| {
                (if at == 0 { i64::MIN } else { starts[at] }, starts.get(at + 1).map_or(i64::MAX, |next| next - 1))
            };
            let ranges: Vec<_> = (0..starts.len()).map(range).collect();
            let Ok(shares) = budget.with_odds_work(ranges.len(), |work| dice.range_chances(&ranges, work)) else {
                return [(lowest as u64, 1.0)].into();
            };
            let chances = shares.weights.iter().map(|share| probability(share, &shares.total));
            let mut counts: Vec<_> = starts.iter().map(|&it| it as u64).zip(chances).filter(|it| it.1 > 0.0).collect();
            while let [.., lower, (_, rare @ ..NEGLIGIBLE)] = &mut counts[..] {
                lower.1 += *rare;
                counts.pop();
            }
            counts.into()
        });
        Rc::clone(counts)
    }

    /// The node of everything that a table does apart from the draw from its first subtable. That draw has a node of
    /// its own, because a call's `@ROLL` and `#COLUMN` change it.
    fn table(&mut self, table: TableId) -> NodeId {
        *self.tables.entry(table).or_insert_with(|| {
            self.pending_tables.push((self.nodes.len(), table));
            self.nodes.push(Node::new(NodeKind::Sequence, Vec::new(), Origin::Table(table)));
            self.nodes.len() - 1
        })
    }

    fn table_node(&mut self, id: TableId) -> Node<'a> {
        self.origin = Origin::Table(id);
        let parts: Vec<NodeId> = match &self.program.tables[id].kind {
            Kind::Rows(sequence) => sequence[1..].iter().map(|&next| self.draw(Draw::plain(next), None)).collect(),
            Kind::Macro(items) => {
                let item = |item: &'a MacroItem| {
                    self.origin = Origin::Item(id, item);
                    let call = if let Arg::Fixed(call) = &item.call { self.call(call, false) } else { EMPTY };
                    self.sequence(vec![Edge::once(call)], Cost::NESTED_STEP)
                };
                items.iter().map(item).collect()
            }
            Kind::Record(record) => record.fields.iter().map(|field| self.recipe(&field.recipe)).collect(),
            Kind::Names(_) => Vec::new(),
            Kind::Broken(_) => next_broken_controller(id, self.program).map(|it| self.table(it)).into_iter().collect(),
        };
        Node::new(NodeKind::Sequence, parts.into_iter().map(Edge::once).collect(), Origin::Table(id))
    }

    /// The node of one field of a record.
    fn recipe(&mut self, recipe: &'a Recipe) -> NodeId {
        let (edges, steps) = match recipe {
            Recipe::Text(text) => (vec![Edge::once(self.text(text))], 2.0),
            &Recipe::Repeat(ref text, count) => {
                (vec![Edge { to: self.text(text), weight: count.into() }], 2.0 * f64::from(count))
            }
            Recipe::Each(items) => (items.iter().map(|item| Edge::once(self.recipe(item))).collect(), 0.0),
            Recipe::Fixed(_) => (Vec::new(), 1.0),
        };
        self.sequence(edges, Cost { steps, ..Cost::default() })
    }
}
