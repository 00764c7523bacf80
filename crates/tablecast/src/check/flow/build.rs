//! From tables and the calls on them to a graph. A call only names its table's node, which is filled
//! in later, so a long chain of tables takes no stack.

use std::collections::HashMap;
use std::rc::Rc;

use super::directives::Keeps;
use super::draws::{Draw, Rows, View};
use super::graph::{Cost, Edge, Graph, Join, NOTHING, Node, NodeId, Site};
use crate::check::budget::{Budget, fraction};
use crate::check::faults::broken_controller_behind;
use crate::dice::Dice;
use crate::program::{Arg, Call, Count, Kind, MacroItem, Program, Recipe, TableId};

/// A count from dice is followed one by one up to this, and in ever wider steps above it.
const EXACT_COUNTS: i64 = 32;
/// The highest counts, while they are rarer than this together, are taken for a lower one.
const RARE: f64 = 1e-6;

pub struct Builder<'a, 'b> {
    pub program: &'a Program,
    pub budget: &'b mut Budget,
    pub nodes: Vec<Node<'a>>,
    /// Where the nodes that are being added come from.
    pub site: Site<'a>,
    /// How many directives they are inside.
    pub depth: u32,
    pub draws: HashMap<Draw, NodeId>,
    pub rows: HashMap<(usize, View), Rc<Rows>>,
    pub unfilled_draws: Vec<(NodeId, Draw, Option<Call>)>,
    pub keeps: Keeps<'a>,
    tables: HashMap<TableId, NodeId>,
    unfilled_tables: Vec<(NodeId, TableId)>,
    counts: HashMap<String, Rc<[(u64, f64)]>>,
}

pub fn graph<'a>(program: &'a Program, budget: &mut Budget) -> Graph<'a> {
    let nothing = || Node::new(Join::All, Vec::new(), Site::Nowhere);
    let mut builder = Builder {
        program,
        budget,
        nodes: vec![nothing(), Node { cost: Cost::LEVEL, ..nothing() }],
        site: Site::Nowhere,
        depth: 0,
        draws: HashMap::new(),
        rows: HashMap::new(),
        unfilled_draws: Vec::new(),
        keeps: Keeps::default(),
        tables: HashMap::new(),
        unfilled_tables: Vec::new(),
        counts: HashMap::new(),
    };
    for (id, table) in program.tables.iter().enumerate().filter(|(_, table)| !table.built_in) {
        builder.site = Site::Table(id);
        builder.call(&Call::whole(id), false);
        for subtable in table.subtables() {
            builder.draw(Draw::plain(subtable), None);
            builder.unshown_texts(subtable);
        }
    }
    builder.fill();
    builder.settle_keeps();
    Graph { program, nodes: builder.nodes }
}

impl<'a> Builder<'a, '_> {
    pub fn add(&mut self, node: Node<'a>) -> NodeId {
        self.nodes.push(node);
        self.nodes.len() - 1
    }

    pub fn join(&mut self, join: Join, edges: Vec<Edge>) -> NodeId {
        self.add(Node::new(join, edges, self.site))
    }

    /// A node that follows all of its edges, unless it would add nothing to a node that there is.
    pub fn all(&mut self, mut edges: Vec<Edge>, cost: Cost) -> NodeId {
        edges.retain(|edge| edge.to != NOTHING);
        match (&edges[..], cost.steps + cost.size == 0.0) {
            ([], true) => NOTHING,
            ([only], true) if only.weight == 1.0 => only.to,
            _ => self.add(Node { cost, ..Node::new(Join::All, edges, self.site) }),
        }
    }

    pub fn silent(&mut self, node: NodeId) -> NodeId {
        match node {
            NOTHING => NOTHING,
            _ => self.add(Node { is_silent: true, ..Node::new(Join::All, vec![Edge::once(node)], self.site) }),
        }
    }

    fn fill(&mut self) {
        loop {
            if let Some((node, draw, call)) = self.unfilled_draws.pop() {
                self.nodes[node] = self.drawn(&draw, call.and_then(|call| call.roll).as_ref());
            } else if let Some((node, table)) = self.unfilled_tables.pop() {
                self.nodes[node] = self.beside_first_draw(table);
            } else {
                return;
            }
        }
    }

    pub fn call(&mut self, call: &Call, is_distinct: bool) -> NodeId {
        let counts = match &call.count {
            None => return self.repeats(call, 1, is_distinct),
            Some(Count::Times(times)) => return self.repeats(call, *times, is_distinct),
            Some(Count::Dice(dice)) => self.counts(dice),
        };
        if !self.budget.affords_edges(counts.len()) {
            return self.repeats(call, counts.first().map_or(0, |least| least.0), is_distinct);
        }
        let edges = counts.iter().map(|&(times, weight)| Edge { to: self.repeats(call, times, is_distinct), weight });
        let edges = edges.collect();
        let is_exact = counts.iter().all(|&(times, _)| times <= EXACT_COUNTS as u64);
        self.join(if is_exact { Join::Chance } else { Join::Roughly }, edges)
    }

    fn repeats(&mut self, call: &Call, times: u64, is_distinct: bool) -> NodeId {
        let starts = self.program.starting_subtables(call);
        let view = call.column.map_or(View::Inside, View::Column);
        let (first, times) = match starts.first() {
            _ if times == 0 => return NOTHING,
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
        let others = if starts.len() > 1 { self.table(call.table) } else { NOTHING };
        let cost = Cost { steps: (times - 1) as f64, ..Cost::default() };
        self.all(vec![first, Edge { to: others, weight: times as f64 }], cost)
    }

    /// The counts that dice give and their chances. A count is never taken for a higher one.
    fn counts(&mut self, dice: &Dice) -> Rc<[(u64, f64)]> {
        let budget = &mut *self.budget;
        let counts = self.counts.entry(dice.to_string()).or_insert_with(|| {
            let (lowest, highest) = (dice.bounds().0.max(0), dice.bounds().1.max(0));
            let next = |&count: &i64| count.checked_add(if count < EXACT_COUNTS { 1 } else { count / 4 });
            let starts: Vec<i64> = std::iter::successors(Some(lowest), next).take_while(|&it| it <= highest).collect();
            let range = |at: usize| {
                (if at == 0 { i64::MIN } else { starts[at] }, starts.get(at + 1).map_or(i64::MAX, |next| next - 1))
            };
            let ranges: Vec<_> = (0..starts.len()).map(range).collect();
            let Ok(shares) = budget.calculate(ranges.len(), |work| dice.range_chances(&ranges, work)) else {
                return [(lowest as u64, 1.0)].into();
            };
            let chances = shares.weights.iter().map(|share| fraction(share, &shares.total));
            let mut counts: Vec<_> = starts.iter().map(|&it| it as u64).zip(chances).filter(|it| it.1 > 0.0).collect();
            while let [.., lower, (_, rare @ ..RARE)] = &mut counts[..] {
                lower.1 += *rare;
                counts.pop();
            }
            counts.into()
        });
        Rc::clone(counts)
    }

    /// The node of all that a table does beside drawing from its first subtable.
    fn table(&mut self, table: TableId) -> NodeId {
        *self.tables.entry(table).or_insert_with(|| {
            self.unfilled_tables.push((self.nodes.len(), table));
            self.nodes.push(Node::new(Join::All, Vec::new(), Site::Table(table)));
            self.nodes.len() - 1
        })
    }

    fn beside_first_draw(&mut self, id: TableId) -> Node<'a> {
        self.site = Site::Table(id);
        let parts: Vec<NodeId> = match &self.program.tables[id].kind {
            Kind::Rows(sequence) => sequence[1..].iter().map(|&next| self.draw(Draw::plain(next), None)).collect(),
            Kind::Macro(items) => {
                let item = |item: &'a MacroItem| {
                    self.site = Site::Item(id, item);
                    let call = if let Arg::Fixed(call) = &item.call { self.call(call, false) } else { NOTHING };
                    self.all(vec![Edge::once(call)], Cost::LEVEL)
                };
                items.iter().map(item).collect()
            }
            Kind::Record(record) => record.fields.iter().map(|field| self.recipe(&field.recipe)).collect(),
            Kind::Names(_) => Vec::new(),
            Kind::Broken(_) => {
                broken_controller_behind(id, self.program).map(|it| self.table(it)).into_iter().collect()
            }
        };
        Node::new(Join::All, parts.into_iter().map(Edge::once).collect(), Site::Table(id))
    }

    fn recipe(&mut self, recipe: &'a Recipe) -> NodeId {
        let (edges, steps) = match recipe {
            Recipe::Text(text) => (vec![Edge::once(self.text(text))], 2.0),
            &Recipe::Repeat(ref text, count) => {
                (vec![Edge { to: self.text(text), weight: count.into() }], 2.0 * f64::from(count))
            }
            Recipe::Each(items) => (items.iter().map(|item| Edge::once(self.recipe(item))).collect(), 0.0),
            Recipe::Fixed(_) => (Vec::new(), 1.0),
        };
        self.all(edges, Cost { steps, ..Cost::default() })
    }
}
