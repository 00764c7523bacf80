//! From a survey to a grammar.

use std::collections::HashMap;

use super::grammar::{Draft, Grammar, Kind, NOTHING, RuleId, Sighting};
use super::survey::{Chart, Survey};
use super::without_replacement::Hand;
use crate::diagnostic::Error;
use crate::limits::Work;
use crate::odds::budget::EDGE;
use crate::odds::findings::Findings;
use crate::odds::graph::{EdgeId, Node, START, To};
use crate::odds::parts::{Mark, PartId};

struct Translator<'s> {
    survey: &'s Survey<'s>,
    work: &'s mut Work,
    draft: Draft,
    names: HashMap<PartId, RuleId>,
    /// The parts that have a name, and no rules yet.
    waiting: Vec<PartId>,
    hands: HashMap<usize, RuleId>,
    /// The parts that a result can come to.
    used: Vec<PartId>,
}

/// With the findings of the parts that are in it.
pub fn grammar(mut survey: Survey, work: &mut Work) -> Result<(Grammar, Findings), Error> {
    let (names, waiting, hands, used) = Default::default();
    let mut translator = Translator { survey: &survey, work, draft: Draft::new(), names, waiting, hands, used };
    let start = translator.chart(&survey.whole)?;
    while let Some(part) = translator.waiting.pop() {
        let rule = survey.parts.all[part].1.chart.as_ref().map_or(Ok(NOTHING), |chart| translator.chart(chart))?;
        translator.draft.rules[translator.names[&part]].terms.push((rule, 1.0));
    }
    let Translator { draft, used, .. } = translator;
    let mut findings = survey.whole.findings;
    let charts = used.into_iter().filter_map(|part| survey.parts.all[part].1.chart.take());
    charts.for_each(|chart| findings.absorb(chart.findings));
    Ok((draft.finish(start), findings))
}

impl Chart {
    fn marks_on(&self, edge: EdgeId) -> impl Iterator<Item = Mark> {
        let first = self.marks.partition_point(|(marked, _)| *marked < edge);
        self.marks[first..].iter().take_while(move |(marked, _)| *marked == edge).map(|(_, mark)| *mark)
    }

    /// For a row that has been drawn, all that follows from it, if that involves no choice.
    fn sequel(&self) -> Option<impl Iterator<Item = Mark> + Clone> {
        let marks = self.marks.iter().skip(1).map(|(_, mark)| *mark);
        (self.graph.edges.len() == 1 && marks.clone().all(|mark| matches!(mark, Mark::Part { .. }))).then_some(marks)
    }
}

impl Translator<'_> {
    fn chart(&mut self, chart: &Chart) -> Result<RuleId, Error> {
        let mut rules = vec![NOTHING; chart.graph.nodes.len()];
        for node in chart.graph.in_order().into_iter().rev() {
            rules[node as usize] = self.node(chart, chart.graph.node(node), &rules)?;
        }
        Ok(rules[START as usize])
    }

    fn node(&mut self, chart: &Chart, node: &Node, later: &[RuleId]) -> Result<RuleId, Error> {
        let (mut terms, mut rows, mut lists) = (Vec::new(), Vec::new(), Vec::new());
        for (&id, rank) in node.edges.iter().zip(0..) {
            self.work.spend(EDGE)?;
            let mut beside = self.parts(chart.marks_on(id))?;
            beside.extend(if let To::Node(next) = chart.graph.edge(id).to {
                Some((later[next as usize], 1))
            } else {
                None
            });
            let (beside, chance) = (self.draft.all(beside, self.work)?, node.option_chance(rank));
            let mut own = Vec::new();
            for mark in chart.marks_on(id) {
                match mark {
                    Mark::Row(subtable, row) => own.push((subtable, row)),
                    Mark::List(list) => lists.push((list, chance, beside)),
                    Mark::Part { .. } | Mark::Hand(_) => {}
                }
            }
            own.sort_unstable();
            rows.extend(own.chunk_by(|one, other| one == other).map(|same| (same[0], chance, same.len(), beside)));
            terms.push((beside, chance));
        }
        if rows.is_empty() && lists.is_empty() {
            return self.draft.any(terms, self.work);
        }
        let rule = self.draft.own_any(terms, self.work)?;
        let sighting = |chance, times: usize, beside| Sighting { rule, chance, times: times as f64, beside };
        self.draft
            .rows
            .extend(rows.into_iter().map(|(row, chance, times, beside)| (row, sighting(chance, times, beside))));
        self.draft.lists.extend(lists.into_iter().map(|(list, chance, beside)| (list, sighting(chance, 1, beside))));
        Ok(rule)
    }

    fn parts(&mut self, marks: impl Iterator<Item = Mark>) -> Result<Vec<(RuleId, u64)>, Error> {
        let mut terms = Vec::new();
        for mark in marks {
            match mark {
                Mark::Part { id, times } => terms.push((self.name(id)?, times)),
                Mark::Hand(id) => terms.push((self.hand(id)?, 1)),
                Mark::Row(..) | Mark::List(_) => {}
            }
        }
        Ok(terms)
    }

    fn name(&mut self, part: PartId) -> Result<RuleId, Error> {
        if !self.names.contains_key(&part) {
            self.names.insert(part, self.draft.add(Kind::Name, Vec::new(), self.work)?);
            self.waiting.push(part);
            self.used.push(part);
        }
        Ok(self.names[&part])
    }

    fn hand(&mut self, id: usize) -> Result<RuleId, Error> {
        let (None, Some(hand)) = (self.hands.get(&id), &self.survey.hands[id]) else { return Ok(self.hands[&id]) };
        let mut rule = match self.shared_sequel(hand) {
            Some(sequel) => self.hand_of_like_rows(hand, sequel)?,
            None => {
                let names: Vec<_> = hand.parts().map(|part| self.name(part)).collect::<Result<_, _>>()?;
                hand.rule(&names, &mut self.draft, self.work)?
            }
        };
        if let Some(list) = hand.list {
            let beside = rule;
            rule = self.draft.own_any(vec![(beside, 1.0)], self.work)?;
            self.draft.lists.push((list, Sighting { rule, chance: 1.0, times: 1.0, beside }));
        }
        self.hands.insert(id, rule);
        Ok(rule)
    }

    /// What follows from a hand's rows, if that is the same for each.
    fn shared_sequel(&self, hand: &Hand) -> Option<Vec<Mark>> {
        let sequel = |part: PartId| self.survey.parts.all[part].1.chart.as_ref()?.sequel();
        let first: Vec<_> = sequel(hand.parts().next()?)?.collect();
        hand.parts().all(|part| sequel(part).is_some_and(|marks| marks.eq(first.iter().copied()))).then_some(first)
    }

    /// Which rows are dealt together then makes no difference to anything else.
    fn hand_of_like_rows(&mut self, hand: &Hand, sequel: Vec<Mark>) -> Result<RuleId, Error> {
        let once = self.parts(sequel.into_iter())?;
        let once = self.draft.all(once, self.work)?;
        let beside = self.draft.all(vec![(once, hand.size)], self.work)?;
        let rule = self.draft.own_any(vec![(beside, 1.0)], self.work)?;
        for (row, frequency) in hand.frequencies(self.work)? {
            let times = frequency.expected / frequency.seen.max(f64::MIN_POSITIVE);
            self.draft.rows.push((row, Sighting { rule, chance: frequency.seen, times, beside }));
        }
        self.used.extend(hand.parts());
        Ok(rule)
    }
}
