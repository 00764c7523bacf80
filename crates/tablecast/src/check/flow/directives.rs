//! The nodes of texts and directives.

use std::collections::HashMap;

use super::build::Builder;
use super::draws::{Draw, View};
use super::graph::{Cost, Edge, Hides, Join, NOTHING, Node, NodeId, ONE_STEP, Site};
use crate::check::late;
use crate::model::Mode;
use crate::program::{Call, Context};
use crate::stack::with_room;
use crate::text::{Action, Arg, Argument, Change, Condition, Directive, Operand, Part, Text};
use crate::value::parse_number;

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
        let (inside, hides) = (with_room(self.depth, || self.action(directive)), hides(&directive.action));
        self.depth -= 1;
        let node = match (inside, hides) {
            (NOTHING, Hides::Nothing) => ONE_STEP,
            _ => {
                self.add(Node { cost: Cost::LEVEL, hides, ..Node::new(Join::All, vec![Edge::once(inside)], self.site) })
            }
        };
        self.site = outer;
        node
    }

    fn action(&mut self, directive: &'a Directive) -> NodeId {
        match &directive.action {
            Action::Subtable(id) => self.draw(Draw::plain(*id), None),
            Action::Table(call) | Action::Distinct(call) | Action::Row { call, .. } => self.target(directive, call),
            Action::OneOf(options) => self.options(Join::Chance, options.iter().map(|it| (it, even(options)))),
            Action::Chance { chance, yes, no } => match **chance {
                Arg::Fixed(ratio) => self.either(Some(ratio.yes as f64 / ratio.all as f64), yes, no),
                Arg::Late(ref chance) => self.after(Some(chance), |builder| builder.either(None, yes, no)),
                Arg::Bad(_) => NOTHING,
            },
            Action::If { condition, yes, no } => self.branch(condition, yes, no),
            Action::Select { index, options } => self.after(index.text(), |builder| builder.select(index, options)),
            Action::List { list, options } => self.list(list.mode, options),
            Action::Keep { name, value } => self.after(Some(name), |builder| builder.keep(name, value)),
            Action::Top { name, .. } => self.arguments(vec![name], true),
            Action::Change(change, text) => self.arguments(vec![text], *change == Change::Quiet),
            Action::Join { options, .. } => self.arguments(options.iter().collect(), false),
            action => self.arguments(action.texts(), !matches!(action, Action::Count { .. })),
        }
    }

    fn arguments(&mut self, texts: Vec<&'a Text>, is_silent: bool) -> NodeId {
        let texts = texts.into_iter().filter(|text| !is_silent || text.as_plain().is_none());
        let edges = texts.map(|text| Edge::once(self.text(text))).collect();
        let node = self.all(edges, Cost::default());
        if is_silent { self.silent(node) } else { node }
    }

    /// Expands an argument, and then does something.
    fn after(&mut self, argument: Option<&'a Text>, then: impl FnOnce(&mut Self) -> NodeId) -> NodeId {
        let first = self.arguments(argument.into_iter().collect(), true);
        let edges = vec![Edge::once(first), Edge::once(then(self))];
        self.all(edges, Cost::default())
    }

    fn target(&mut self, directive: &'a Directive, target: &'a Arg<Call>) -> NodeId {
        match target {
            Arg::Fixed(call) => self.roll_on(call, &directive.action),
            Arg::Late(text) => self.after(Some(text), |builder| builder.late_target(directive, text)),
            Arg::Bad(_) => NOTHING,
        }
    }

    fn late_target(&mut self, directive: &Directive, target: &Text) -> NodeId {
        let context = Context { program: self.program, table: directive.origin.table, suggest: false };
        let Some(spellings) = late::spellings(target, self.budget) else { return NOTHING };
        let edge = |(typed, weight): (String, f64)| {
            let to = Call::read(&typed, context).map_or(NOTHING, |call| self.roll_on(&call, &directive.action));
            Edge { to, weight }
        };
        let edges = spellings.into_iter().map(edge).collect();
        self.join(Join::Chance, edges)
    }

    fn roll_on(&mut self, call: &Call, action: &Action) -> NodeId {
        match (action, self.program.starts(call).first()) {
            (Action::Row { .. }, Some(&first)) => self.draw(Draw::new(first, View::Kept, 1), Some(call)),
            (Action::Row { .. }, None) => NOTHING,
            _ => self.call(call, matches!(action, Action::Distinct(_))),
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

    fn either(&mut self, chance: Option<f64>, yes: &'a Text, no: &'a Text) -> NodeId {
        let (join, chance) = chance.map_or((Join::Unknown, 0.5), |chance| (Join::Chance, chance));
        self.options(join, [(yes, chance), (no, 1.0 - chance)].into_iter().filter(|option| option.1 > 0.0))
    }

    fn branch(&mut self, condition: &'a Condition, yes: &'a Text, no: &'a Text) -> NodeId {
        let first = condition.operands().first().and_then(|operand| operand.text());
        self.after(first, |builder| {
            let chance = builder.chance_of(condition);
            builder.either(chance, yes, no)
        })
    }

    /// The chance that a comparison of dice and numbers holds.
    fn chance_of(&mut self, condition: &Condition) -> Option<f64> {
        let Condition::Compare(left, comparison, right) = condition else { return None };
        let (left, right) = (self.numbers(left)?, self.numbers(right)?);
        let mut chances = [0.0, 0.0];
        self.budget.affords(left.len() * right.len() / 16).then_some(())?;
        for ((a, of_a), (b, of_b)) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            chances[usize::from(comparison.holds(a.partial_cmp(b)?))] += of_a * of_b;
        }
        Some(chances[1] / (chances[0] + chances[1]))
    }

    fn numbers(&mut self, operand: &Operand) -> Option<Vec<(f64, f64)>> {
        let spellings = late::spellings(operand.text()?, self.budget)?;
        spellings.into_iter().map(|(text, chance)| Some((parse_number(&text)?, chance))).collect()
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
    fn keep(&mut self, name: &'a Text, value: &'a Text) -> NodeId {
        let edges = vec![Edge { to: self.text(value), weight: 0.0 }];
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

fn hides(action: &Action) -> Hides {
    match action {
        Action::Custom { .. } => Hides::Anything,
        Action::Top { fallback: Some(_), .. } => Hides::Anything,
        _ if action.call().is_some_and(|call| call.late().is_some()) => Hides::Anything,
        Action::Roll(dice)
            if let Arg::Fixed(dice) = &**dice
                && dice.bounds().1 <= LARGE_TOTAL =>
        {
            Hides::Nothing
        }
        Action::Roll(_) | Action::Get(_) | Action::Replace(_) => Hides::Cost,
        _ => Hides::Nothing,
    }
}
