//! The call graph nodes of texts and directives, built from each directive's [`Description`].

use std::collections::HashMap;

use super::build::Builder;
use super::draws::{Draw, View};
use super::expressions::hidden_in;
use super::graph::{Cost, EMPTY, Edge, Node, NodeId, NodeKind, ONE_STEP, Origin};
use crate::check::computed;
use crate::eval::branch_for;
use crate::model::Mode;
use crate::notation::expression::Expr;
use crate::program::{
    ActionInput, Arg, Branches, Call, Choice, Context, Description, Directive, Formula, FromArgument, Hidden, Operand,
    Parsed, Part, TableUse, Text, Then, Usage,
};
use crate::stack::ensure_stack;
use crate::value::{ExprValue, Number};

/// Dice that can total more than this may be so many that throwing them has a real cost.
const LARGE_TOTAL: i64 = 1000;

/// The name argument and the node of each `keep` directive, grouped by name. Computed names are under `None`. One
/// directive has a node for each view of its row.
#[derive(Default)]
pub struct Keeps<'a>(HashMap<Option<&'a str>, Vec<(&'a Text, NodeId)>>);

impl<'a> Builder<'a, '_> {
    pub fn text(&mut self, text: &'a Text) -> NodeId {
        let parts = match text {
            Text::Plain(text) => return self.sequence(Vec::new(), Cost { size: text.len() as f64, ..Cost::default() }),
            Text::Parts(parts) => parts,
        };
        let (mut edges, mut size) = (Vec::new(), 0);
        for part in parts {
            match part {
                Part::Literal(text) => size += text.len(),
                Part::Directive(directive) => edges.push(Edge::once(self.directive(directive))),
            }
        }
        self.sequence(edges, Cost { size: size as f64, ..Cost::default() })
    }

    fn directive(&mut self, directive: &'a Directive) -> NodeId {
        let outer = std::mem::replace(&mut self.origin, Origin::Directive(directive));
        self.depth += 1;
        let description = directive.action.describe();
        let (inside, hidden) = (
            ensure_stack(self.depth, || self.action(directive, &description), |_| EMPTY),
            hidden_effects(&description),
        );
        self.depth -= 1;
        let node = match (inside, hidden) {
            (EMPTY, Hidden::Nothing) => ONE_STEP,
            _ => self.push(Node {
                cost: Cost::NESTED_STEP,
                hidden,
                ..Node::new(NodeKind::Sequence, vec![Edge::once(inside)], self.origin)
            }),
        };
        self.origin = outer;
        node
    }

    /// The node of a directive's inputs, followed by what it then does.
    fn action(&mut self, directive: &'a Directive, description: &Description<'a>) -> NodeId {
        let mut edges = Vec::new();
        let mut chance_of_condition = None;
        for &input in &description.inputs {
            let node;
            (node, chance_of_condition) = match input {
                ActionInput::Formula(formula, _) => self.expression(&formula.root, formula),
                // With a count, the filter may never be tested.
                ActionInput::Parsed(Parsed::Target(Arg::Fixed(Call { filter: Some(filter), count: None, .. }), _)) => {
                    (self.expression(&filter.root, filter).0, None)
                }
                ActionInput::Texts(..) | ActionInput::Parsed(_) | ActionInput::Path(_) => {
                    let (texts, usage) = input.texts();
                    (self.arguments(texts, usage), chance_of_condition)
                }
            };
            edges.extend((node != EMPTY).then(|| Edge::once(node)));
        }
        let then = match description.then {
            Then::RollSubtable(id) => self.draw(Draw::plain(id), None),
            Then::RollTarget(Arg::Fixed(call), table_use) => self.roll_on(call, table_use),
            Then::RollTarget(Arg::Computed(target), table_use) => self.computed_target(directive, target, table_use),
            Then::Choose(choice, options) => self.choose(choice, options, chance_of_condition),
            Then::Repeat(texts) => self.repeat(description, texts),
            Then::RollTarget(Arg::Invalid(_), _)
            | Then::Finish
            | Then::PrintTotal(_)
            | Then::PrintBetween(_)
            | Then::Fail(_)
            | Then::PrintNearMiss(_) => EMPTY,
        };
        if edges.is_empty() {
            return then;
        }
        edges.push(Edge::once(then));
        self.sequence(edges, Cost::default())
    }

    fn choose(&mut self, choice: Choice<'a>, options: &'a [Text], chance_of_condition: Option<f64>) -> NodeId {
        match choice {
            Choice::Evenly => {
                self.options(NodeKind::Chance, options.iter().map(|option| (option, equal_share(options))))
            }
            Choice::ByChance(Arg::Fixed(ratio)) => {
                self.two_branches(Some(ratio.yes as f64 / ratio.all as f64), options)
            }
            Choice::ByChance(Arg::Computed(_)) => self.two_branches(None, options),
            Choice::ByCondition => self.two_branches(chance_of_condition, options),
            Choice::ByValue(value, branches) => self.branches(value, branches),
            Choice::ByIndex(index) => self.select(index, options),
            Choice::ByList(mode) => self.list(mode, options),
            Choice::UnlessKept(name) => self.keep(name, options),
            // The best case is assumed, which is that the variable is set.
            Choice::UnlessSet | Choice::ByChance(Arg::Invalid(_)) => EMPTY,
        }
    }

    /// The branches of a `match`. A value may fit none of them.
    fn branches(&mut self, value: &Formula, branches: &'a Branches) -> NodeId {
        let Some(numbers) = self.possible_numbers(&value.root, value) else {
            let branch = self.options(NodeKind::Unknown, branches.texts.iter().map(|text| (text, 1.0)));
            return if branches.values.iter().any(Option::is_none) { branch } else { self.with_chance(branch, None) };
        };
        let mut chances = vec![0.0; branches.texts.len()];
        let mut edges = Vec::new();
        for (number, weight) in numbers {
            match Number::from_float(number).and_then(|number| branch_for(branches, &ExprValue::Number(number))) {
                Some(at) => chances[at] += weight,
                None => edges.push(Edge { to: EMPTY, weight }),
            }
        }
        let possible = branches.texts.iter().zip(chances).filter(|(_, weight)| *weight > 0.0);
        edges.extend(possible.map(|(text, weight)| Edge { to: self.text(text), weight }));
        self.add_node(NodeKind::Chance, edges)
    }

    /// The text of a loop. It is known how often it is expanded only if the list is written out, or is a fixed range.
    fn repeat(&mut self, description: &Description, [text, between]: &'a [Text; 2]) -> NodeId {
        let whole = |end: &Expr| if let Expr::Constant(end) = end { end.as_number()?.as_whole() } else { None };
        let count = description.formulas().first().and_then(|list| match list.root.without_sides() {
            Expr::List(items) => Some(items.len() as f64),
            Expr::Range(ends) => Some((whole(&ends[1])? as f64 - whole(&ends[0])? as f64 + 1.0).max(0.0)),
            _ => None,
        });
        let text = self.text(text);
        match count {
            Some(0.0) => EMPTY,
            Some(count) => {
                let between = if count > 1.0 { self.arguments([between], Usage::AffectsOutput) } else { EMPTY };
                let edges = vec![Edge { to: text, weight: count }, Edge { to: between, weight: count - 1.0 }];
                self.sequence(edges, Cost { steps: count, ..Cost::default() })
            }
            None => self.with_chance(text, None),
        }
    }

    /// The node that expands each of some texts once. Only text that is printed adds to the size of the result.
    pub fn arguments(&mut self, texts: impl IntoIterator<Item = &'a Text>, usage: Usage) -> NodeId {
        let is_printed = usage == Usage::Printed;
        let texts = texts.into_iter().filter(|text| is_printed || text.as_plain().is_none());
        let edges = texts.map(|text| Edge::once(self.text(text))).collect();
        let node = self.sequence(edges, Cost::default());
        if is_printed { node } else { self.silent(node) }
    }

    /// A random choice among the targets that a computed target can be. It is not followed if those are unknown.
    fn computed_target(&mut self, directive: &Directive, target: &Text, table_use: TableUse) -> NodeId {
        let context = Context { program: self.program, table: directive.origin.table, suggest: false };
        let Some(possible_texts) = computed::possible_texts(target, self.budget) else { return EMPTY };
        let edge = |(typed, weight): (String, f64)| {
            let to = Call::read(&typed, context).map_or(EMPTY, |call| self.roll_on(&call, table_use));
            Edge { to, weight }
        };
        let edges = possible_texts.into_iter().map(edge).collect();
        self.add_node(NodeKind::Chance, edges)
    }

    fn roll_on(&mut self, call: &Call, table_use: TableUse) -> NodeId {
        match (table_use, self.program.starting_subtables(call).first()) {
            (TableUse::StoreRow, Some(&first)) => self.draw(Draw::new(first, View::WholeRow, 1), Some(call)),
            (TableUse::StoreRow, None) => EMPTY,
            (TableUse::Print | TableUse::Collect, _) => self.call(call, false),
            (TableUse::PrintDistinct, _) => self.call(call, true),
            // The best case is assumed, which is that all its rows are out.
            (TableUse::Deal, _) => {
                let dealt = self.call(call, true);
                self.with_chance(dealt, None)
            }
        }
    }

    /// A choice among weighted texts. If all are plain, one node with the size of the shortest is enough.
    fn options(&mut self, kind: NodeKind, options: impl Iterator<Item = (&'a Text, f64)> + Clone) -> NodeId {
        if let Some(sizes) = options.clone().map(|(text, _)| Some(text.as_plain()?.len())).collect::<Option<Vec<_>>>() {
            let size = sizes.into_iter().min().unwrap_or(0) as f64;
            return self.sequence(Vec::new(), Cost { size, ..Cost::default() });
        }
        let edges = options.map(|(text, weight)| Edge { to: self.text(text), weight }).collect();
        self.add_node(kind, edges)
    }

    /// The node of two branches, of which the first is taken with a probability that may be unknown.
    fn two_branches(&mut self, chance: Option<f64>, branches: &'a [Text]) -> NodeId {
        let (kind, weights) = binary_choice(chance);
        self.options(kind, branches.iter().zip(weights).filter(|(_, weight)| *weight > 0.0))
    }

    fn select(&mut self, index: &Operand, options: &'a [Text]) -> NodeId {
        let option =
            |&(index, chance): &(f64, f64)| Some((options.get(index as usize).filter(|_| index >= 0.0)?, chance));
        match index
            .text()
            .and_then(|index| self.numbers(index))
            .and_then(|indexes| indexes.iter().map(option).collect::<Option<Vec<_>>>())
        {
            Some(chosen) if chosen.len() <= options.len() => self.options(NodeKind::Chance, chosen.into_iter()),
            _ => self.options(NodeKind::Unknown, options.iter().map(|option| (option, 1.0))),
        }
    }

    /// An inline list, weighted by its long-run behaviour: one that stops always gives its last option.
    fn list(&mut self, mode: Mode, options: &'a [Text]) -> NodeId {
        let stops = mode == Mode::Stopping;
        let weight = |at: usize| if stops { f64::from(at + 1 == options.len()) } else { equal_share(options) };
        let weighted = options.iter().enumerate().map(|(at, option)| (option, weight(at)));
        self.options(if stops { NodeKind::Chance } else { NodeKind::FixedShares }, weighted)
    }

    /// The text of a `keep` is expanded until one expansion has finished, so its edge is not permanent.
    fn keep(&mut self, name: &'a Text, value: &'a [Text]) -> NodeId {
        let edges = value.iter().map(|value| Edge { to: self.text(value), weight: 0.0 }).collect();
        let node = self.add_node(NodeKind::Sequence, edges);
        self.keeps.0.entry(name.as_plain().map(str::trim)).or_default().push((name, node));
        node
    }

    /// Gives each `keep` a way to skip its text if another `keep` may have stored the same name.
    pub fn link_keeps(&mut self) {
        let has_computed_name = self.keeps.0.contains_key(&None);
        for keeps in self.keeps.0.values() {
            if has_computed_name || keeps.iter().any(|(name, _)| !std::ptr::eq(*name, keeps[0].0)) {
                for &(_, node) in keeps {
                    self.nodes[node].kind = NodeKind::Unknown;
                    self.nodes[node].edges.push(Edge::once(EMPTY));
                }
            }
        }
    }
}

fn equal_share(options: &[Text]) -> f64 {
    1.0 / options.len() as f64
}

/// The kind and the two edge weights of a choice, given the probability of the first edge if that is known.
pub fn binary_choice(chance: Option<f64>) -> (NodeKind, [f64; 2]) {
    chance.map_or((NodeKind::Unknown, [0.5, 0.5]), |chance| (NodeKind::Chance, [chance, 1.0 - chance]))
}

/// What the graph does not show of a directive: what its description hides, and what the builder does not follow.
fn hidden_effects(description: &Description) -> Hidden {
    let not_followed = match description.then {
        Then::RollTarget(Arg::Computed(_), _) => Hidden::Anything,
        Then::Choose(Choice::UnlessSet, texts) if texts.iter().any(|text| text.as_plain().is_none()) => {
            Hidden::Anything
        }
        Then::PrintTotal(Arg::Fixed(dice)) if dice.bounds().1 <= LARGE_TOTAL => Hidden::Nothing,
        Then::PrintTotal(_) => Hidden::Cost,
        Then::Finish
        | Then::PrintBetween(_)
        | Then::Choose(Choice::Evenly | Choice::ByChance(_) | Choice::ByCondition | Choice::ByIndex(_), _)
        | Then::Choose(Choice::ByList(_) | Choice::UnlessKept(_) | Choice::UnlessSet, _)
        | Then::Choose(Choice::ByValue(..), _)
        | Then::Repeat(_)
        | Then::RollSubtable(_)
        | Then::RollTarget(..)
        | Then::Fail(_)
        | Then::PrintNearMiss(_) => Hidden::Nothing,
    };
    description.formulas().into_iter().map(hidden_in).fold(description.hidden.max(not_followed), Hidden::max)
}
