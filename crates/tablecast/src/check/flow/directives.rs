//! The nodes of texts and directives.

use std::collections::HashMap;

use super::build::Builder;
use super::draws::{Draw, View};
use super::graph::{Cost, Edge, Join, NOTHING, Node, NodeId, ONE_STEP, Site};
use crate::check::late;
use crate::model::Mode;
use crate::program::{
    Arg, Call, Choice, Context, Description, Directive, FromArgument, Hidden, Input, Operand, Part, TableUse, Text,
    Then, Usage,
};
use crate::stack::ensure_stack;

/// Dice whose totals can pass this may be so many that rolling them counts.
const LARGE_TOTAL: i64 = 1000;

/// The `keep` directives by the name that they keep, each with its node in every view.
#[derive(Default)]
pub struct Keeps<'a>(HashMap<Option<&'a str>, Vec<(&'a Text, NodeId)>>);

impl<'a> Builder<'a, '_> {
    pub fn text(&mut self, text: &'a Text) -> NodeId {
        let parts = match text {
            Text::Plain(text) => return self.all(Vec::new(), Cost { size: text.len() as f64, ..Cost::default() }),
            Text::Parts(parts) => parts,
        };
        let (mut edges, mut size) = (Vec::new(), 0);
        for part in parts {
            match part {
                Part::Literal(text) => size += text.len(),
                Part::Directive(directive) => edges.push(Edge::once(self.directive(directive))),
            }
        }
        self.all(edges, Cost { size: size as f64, ..Cost::default() })
    }

    fn directive(&mut self, directive: &'a Directive) -> NodeId {
        let outer = std::mem::replace(&mut self.site, Site::Directive(directive));
        self.depth += 1;
        let description = directive.action.describe();
        let (inside, hides) = (ensure_stack(self.depth, || self.action(directive, &description)), hidden(&description));
        self.depth -= 1;
        let node = match (inside, hides) {
            (NOTHING, Hidden::Nothing) => ONE_STEP,
            _ => {
                self.add(Node { cost: Cost::LEVEL, hides, ..Node::new(Join::All, vec![Edge::once(inside)], self.site) })
            }
        };
        self.site = outer;
        node
    }

    /// The node of a directive's inputs, followed by what it then does.
    fn action(&mut self, directive: &'a Directive, description: &Description<'a>) -> NodeId {
        let mut edges = Vec::new();
        let mut chance_of_condition = None;
        for &input in &description.inputs {
            let node;
            (node, chance_of_condition) = match input {
                Input::Condition(condition) => self.condition(condition),
                Input::Texts(..) | Input::Parsed(_) | Input::Path(_) => {
                    let (texts, usage) = input.texts();
                    (self.arguments(texts, usage), chance_of_condition)
                }
            };
            edges.extend((node != NOTHING).then(|| Edge::once(node)));
        }
        let then = match description.then {
            Then::RollSubtable(id) => self.draw(Draw::plain(id), None),
            Then::RollTarget(Arg::Fixed(call), table_use) => self.roll_on(call, table_use),
            Then::RollTarget(Arg::Computed(target), table_use) => self.late_target(directive, target, table_use),
            Then::Choose(choice, options) => self.choose(choice, options, chance_of_condition),
            Then::RollTarget(Arg::Invalid(_), _)
            | Then::Finish
            | Then::PrintTotal(_)
            | Then::PrintBetween(_)
            | Then::Fail(_)
            | Then::PrintNearMiss(_) => NOTHING,
        };
        if edges.is_empty() {
            return then;
        }
        edges.push(Edge::once(then));
        self.all(edges, Cost::default())
    }

    fn choose(&mut self, choice: Choice<'a>, options: &'a [Text], chance_of_condition: Option<f64>) -> NodeId {
        match choice {
            Choice::Evenly => self.options(Join::Chance, options.iter().map(|option| (option, even(options)))),
            Choice::ByChance(Arg::Fixed(ratio)) => self.either(Some(ratio.yes as f64 / ratio.all as f64), options),
            Choice::ByChance(Arg::Computed(_)) => self.either(None, options),
            Choice::ByCondition => self.either(chance_of_condition, options),
            Choice::ByIndex(index) => self.select(index, options),
            Choice::ByList(mode) => self.list(mode, options),
            Choice::UnlessKept(name) => self.keep(name, options),
            // The best case is assumed, which is that the variable is set.
            Choice::UnlessSet | Choice::ByChance(Arg::Invalid(_)) => NOTHING,
        }
    }

    /// The node that expands each of some texts once. Only text that is printed adds to the size of the result.
    pub fn arguments(&mut self, texts: impl IntoIterator<Item = &'a Text>, usage: Usage) -> NodeId {
        let is_printed = usage == Usage::Printed;
        let texts = texts.into_iter().filter(|text| is_printed || text.as_plain().is_none());
        let edges = texts.map(|text| Edge::once(self.text(text))).collect();
        let node = self.all(edges, Cost::default());
        if is_printed { node } else { self.silent(node) }
    }

    fn late_target(&mut self, directive: &Directive, target: &Text, table_use: TableUse) -> NodeId {
        let context = Context { program: self.program, table: directive.origin.table, suggest: false };
        let Some(spellings) = late::spellings(target, self.budget) else { return NOTHING };
        let edge = |(typed, weight): (String, f64)| {
            let to = Call::read(&typed, context).map_or(NOTHING, |call| self.roll_on(&call, table_use));
            Edge { to, weight }
        };
        let edges = spellings.into_iter().map(edge).collect();
        self.join(Join::Chance, edges)
    }

    fn roll_on(&mut self, call: &Call, table_use: TableUse) -> NodeId {
        match (table_use, self.program.starting_subtables(call).first()) {
            (TableUse::StoreRow, Some(&first)) => self.draw(Draw::new(first, View::Kept, 1), Some(call)),
            (TableUse::StoreRow, None) => NOTHING,
            (TableUse::Print, _) => self.call(call, false),
            (TableUse::PrintDistinct, _) => self.call(call, true),
        }
    }

    fn options(&mut self, join: Join, options: impl Iterator<Item = (&'a Text, f64)> + Clone) -> NodeId {
        if let Some(sizes) = options.clone().map(|(text, _)| Some(text.as_plain()?.len())).collect::<Option<Vec<_>>>() {
            let size = sizes.into_iter().min().unwrap_or(0) as f64;
            return self.all(Vec::new(), Cost { size, ..Cost::default() });
        }
        let edges = options.map(|(text, weight)| Edge { to: self.text(text), weight }).collect();
        self.join(join, edges)
    }

    /// The node of two branches, of which the first is taken with a chance that may be unknown.
    fn either(&mut self, chance: Option<f64>, branches: &'a [Text]) -> NodeId {
        let (join, weights) = two_ways(chance);
        self.options(join, branches.iter().zip(weights).filter(|(_, weight)| *weight > 0.0))
    }

    fn select(&mut self, index: &Operand, options: &'a [Text]) -> NodeId {
        let option =
            |&(index, chance): &(f64, f64)| Some((options.get(index as usize).filter(|_| index >= 0.0)?, chance));
        match self.numbers(index).and_then(|indexes| indexes.iter().map(option).collect::<Option<Vec<_>>>()) {
            Some(chosen) if chosen.len() <= options.len() => self.options(Join::Chance, chosen.into_iter()),
            _ => self.options(Join::Unknown, options.iter().map(|option| (option, 1.0))),
        }
    }

    fn list(&mut self, mode: Mode, options: &'a [Text]) -> NodeId {
        let stops = mode == Mode::Stopping;
        let weight = |at: usize| if stops { f64::from(at + 1 == options.len()) } else { even(options) };
        let weighted = options.iter().enumerate().map(|(at, option)| (option, weight(at)));
        self.options(if stops { Join::Chance } else { Join::Dealt }, weighted)
    }

    /// Its text is expanded until it is kept, which is only once that expansion has finished.
    fn keep(&mut self, name: &'a Text, value: &'a [Text]) -> NodeId {
        let edges = value.iter().map(|value| Edge { to: self.text(value), weight: 0.0 }).collect();
        let node = self.join(Join::All, edges);
        self.keeps.0.entry(name.as_plain().map(str::trim)).or_default().push((name, node));
        node
    }

    /// Lets a `keep` end at once where another directive may have kept its name.
    pub fn settle_keeps(&mut self) {
        let any_may = self.keeps.0.contains_key(&None);
        for keeps in self.keeps.0.values() {
            if any_may || keeps.iter().any(|(name, _)| !std::ptr::eq(*name, keeps[0].0)) {
                for &(_, node) in keeps {
                    self.nodes[node].join = Join::Unknown;
                    self.nodes[node].edges.push(Edge::once(NOTHING));
                }
            }
        }
    }
}

fn even(options: &[Text]) -> f64 {
    1.0 / options.len() as f64
}

/// How a node chooses between two edges, and their weights, given the chance of the first if that is known.
pub fn two_ways(chance: Option<f64>) -> (Join, [f64; 2]) {
    chance.map_or((Join::Unknown, [0.5, 0.5]), |chance| (Join::Chance, [chance, 1.0 - chance]))
}

/// What the graph does not show of a directive: what its description leaves out, and what is not followed above.
fn hidden(description: &Description) -> Hidden {
    let not_followed = match description.then {
        Then::RollTarget(Arg::Computed(_), _) | Then::Choose(Choice::UnlessSet, [_, ..]) => Hidden::Anything,
        Then::PrintTotal(Arg::Fixed(dice)) if dice.bounds().1 <= LARGE_TOTAL => Hidden::Nothing,
        Then::PrintTotal(_) => Hidden::Cost,
        Then::Finish
        | Then::PrintBetween(_)
        | Then::Choose(..)
        | Then::RollSubtable(_)
        | Then::RollTarget(..)
        | Then::Fail(_)
        | Then::PrintNearMiss(_) => Hidden::Nothing,
    };
    description.hidden.max(not_followed)
}
