//! Translates the labelled graphs of an exploration into a grammar.
//!
//! Each node becomes a choice among its edges. Each edge becomes a sequence of the calls on it and the node it leads
//! to.

use std::collections::HashMap;

use super::explore::{Exploration, LabelledGraph};
use super::grammar::{EMPTY, Grammar, GrammarBuilder, Occurrence, RuleId, RuleKind};
use super::without_replacement::MultiDraw;
use crate::diagnostic::Error;
use crate::limits::Work;
use crate::odds::budget::EDGE;
use crate::odds::findings::Findings;
use crate::odds::graph::{EdgeId, EdgeTarget, Node, START};
use crate::odds::subproblems::{EdgeLabel, SubproblemId};

/// A translation in progress.
struct Translator<'s> {
    exploration: &'s Exploration<'s>,
    work: &'s mut Work,
    builder: GrammarBuilder,
    /// The reference rule of each subproblem that has been reached.
    references: HashMap<SubproblemId, RuleId>,
    /// The subproblems that have a reference, but whose graphs are not translated yet.
    waiting: Vec<SubproblemId>,
    /// The rule of each draw without replacement that has been translated.
    multi_draws: HashMap<usize, RuleId>,
    /// The subproblems that a result can reach. Only their findings are reported.
    used: Vec<SubproblemId>,
}

/// Returns the grammar, and the warnings and errors of the graphs that went into it.
pub fn grammar(mut exploration: Exploration, work: &mut Work) -> Result<(Grammar, Findings), Error> {
    let (references, waiting, multi_draws, used) = Default::default();
    let mut translator = Translator {
        exploration: &exploration,
        work,
        builder: GrammarBuilder::new(),
        references,
        waiting,
        multi_draws,
        used,
    };
    let start = translator.graph_rule(&exploration.whole)?;
    while let Some(subproblem) = translator.waiting.pop() {
        let (_, info) = &exploration.subproblems.all[subproblem];
        let rule = info.labelled.as_ref().map_or(Ok(EMPTY), |labelled| translator.graph_rule(labelled))?;
        translator.builder.rules[translator.references[&subproblem]].terms.push((rule, 1.0));
    }
    let Translator { builder, used, .. } = translator;
    let mut findings = exploration.whole.findings;
    let graphs = used.into_iter().filter_map(|subproblem| exploration.subproblems.all[subproblem].1.labelled.take());
    graphs.for_each(|labelled| findings.absorb(labelled.findings));
    Ok((builder.finish(start), findings))
}

impl LabelledGraph {
    fn labels_on(&self, edge: EdgeId) -> impl Iterator<Item = EdgeLabel> {
        let first = self.labels.partition_point(|(labelled, _)| *labelled < edge);
        self.labels[first..].iter().take_while(move |(labelled, _)| *labelled == edge).map(|(_, label)| *label)
    }

    /// For the graph of a given row: returns the calls that the row makes, if it does nothing else and makes no choice.
    fn fixed_calls(&self) -> Option<impl Iterator<Item = EdgeLabel> + Clone> {
        let labels = self.labels.iter().skip(1).map(|(_, label)| *label);
        (self.graph.edges.len() == 1 && labels.clone().all(|label| matches!(label, EdgeLabel::Subproblem { .. })))
            .then_some(labels)
    }
}

impl Translator<'_> {
    fn graph_rule(&mut self, labelled: &LabelledGraph) -> Result<RuleId, Error> {
        let mut rules = vec![EMPTY; labelled.graph.nodes.len()];
        for node in labelled.graph.topological_order().into_iter().rev() {
            rules[node as usize] = self.node_rule(labelled, labelled.graph.node(node), &rules)?;
        }
        Ok(rules[START as usize])
    }

    /// `later` has the rules of the nodes that this one leads to.
    fn node_rule(&mut self, labelled: &LabelledGraph, node: &Node, later: &[RuleId]) -> Result<RuleId, Error> {
        let (mut terms, mut rows, mut lists) = (Vec::new(), Vec::new(), Vec::new());
        for (&id, rank) in node.edges.iter().zip(0..) {
            self.work.spend(EDGE)?;
            let mut alongside = self.terms_of(labelled.labels_on(id))?;
            alongside.extend(if let EdgeTarget::Node(next) = labelled.graph.edge(id).to {
                Some((later[next as usize], 1))
            } else {
                None
            });
            let (alongside, chance) = (self.builder.sequence(alongside, self.work)?, node.option_chance(rank));
            let mut own = Vec::new();
            for label in labelled.labels_on(id) {
                match label {
                    EdgeLabel::Row(subtable, row) => own.push((subtable, row)),
                    EdgeLabel::List(list) => lists.push((list, chance, alongside)),
                    EdgeLabel::Subproblem { .. } | EdgeLabel::MultiDraw(_) => {}
                }
            }
            own.sort_unstable();
            rows.extend(own.chunk_by(|one, other| one == other).map(|same| (same[0], chance, same.len(), alongside)));
            terms.push((alongside, chance));
        }
        if rows.is_empty() && lists.is_empty() {
            return self.builder.choice(terms, self.work);
        }
        let rule = self.builder.new_choice(terms, self.work)?;
        let occurrence = |chance, times: usize, alongside| Occurrence { rule, chance, times: times as f64, alongside };
        self.builder.rows.extend(
            rows.into_iter().map(|(row, chance, times, alongside)| (row, occurrence(chance, times, alongside))),
        );
        self.builder
            .lists
            .extend(lists.into_iter().map(|(list, chance, alongside)| (list, occurrence(chance, 1, alongside))));
        Ok(rule)
    }

    /// Returns the rule and the number of repeats for each call among these labels.
    fn terms_of(&mut self, labels: impl Iterator<Item = EdgeLabel>) -> Result<Vec<(RuleId, u64)>, Error> {
        let mut terms = Vec::new();
        for label in labels {
            match label {
                EdgeLabel::Subproblem { id, times } => terms.push((self.reference_rule(id)?, times)),
                EdgeLabel::MultiDraw(id) => terms.push((self.multi_draw_rule(id)?, 1)),
                EdgeLabel::Row(..) | EdgeLabel::List(_) => {}
            }
        }
        Ok(terms)
    }

    /// Returns the reference to a subproblem, and queues its graph for translation if it is new.
    fn reference_rule(&mut self, subproblem: SubproblemId) -> Result<RuleId, Error> {
        if !self.references.contains_key(&subproblem) {
            self.references.insert(subproblem, self.builder.add(RuleKind::Reference, Vec::new(), self.work)?);
            self.waiting.push(subproblem);
            self.used.push(subproblem);
        }
        Ok(self.references[&subproblem])
    }

    fn multi_draw_rule(&mut self, id: usize) -> Result<RuleId, Error> {
        let (None, Some(multi_draw)) = (self.multi_draws.get(&id), &self.exploration.multi_draws[id]) else {
            return Ok(self.multi_draws[&id]);
        };
        let mut rule = match self.common_fixed_calls(multi_draw) {
            Some(fixed_calls) => self.rule_for_interchangeable_rows(multi_draw, fixed_calls)?,
            None => {
                let references: Vec<_> = multi_draw
                    .subproblems()
                    .map(|subproblem| self.reference_rule(subproblem))
                    .collect::<Result<_, _>>()?;
                multi_draw.rule(&references, &mut self.builder, self.work)?
            }
        };
        if let Some(list) = multi_draw.list {
            let alongside = rule;
            rule = self.builder.new_choice(vec![(alongside, 1.0)], self.work)?;
            self.builder.lists.push((list, Occurrence { rule, chance: 1.0, times: 1.0, alongside }));
        }
        self.multi_draws.insert(id, rule);
        Ok(rule)
    }

    /// Returns the calls that each row of the draw makes, if they are the same for all rows.
    fn common_fixed_calls(&self, multi_draw: &MultiDraw) -> Option<Vec<EdgeLabel>> {
        let fixed_calls =
            |subproblem: SubproblemId| self.exploration.subproblems.all[subproblem].1.labelled.as_ref()?.fixed_calls();
        let first: Vec<_> = fixed_calls(multi_draw.subproblems().next()?)?.collect();
        multi_draw
            .subproblems()
            .all(|subproblem| fixed_calls(subproblem).is_some_and(|labels| labels.eq(first.iter().copied())))
            .then_some(first)
    }

    /// If all rows make the same calls, it does not matter which are drawn together. Each row's own frequency is
    /// enough.
    fn rule_for_interchangeable_rows(
        &mut self,
        multi_draw: &MultiDraw,
        fixed_calls: Vec<EdgeLabel>,
    ) -> Result<RuleId, Error> {
        let once = self.terms_of(fixed_calls.into_iter())?;
        let once = self.builder.sequence(once, self.work)?;
        let alongside = self.builder.sequence(vec![(once, multi_draw.size)], self.work)?;
        let rule = self.builder.new_choice(vec![(alongside, 1.0)], self.work)?;
        for (row, frequency) in multi_draw.frequencies(self.work)? {
            let times = frequency.expected / frequency.seen.max(f64::MIN_POSITIVE);
            self.builder.rows.push((row, Occurrence { rule, chance: frequency.seen, times, alongside }));
        }
        self.used.extend(multi_draw.subproblems());
        Ok(rule)
    }
}
