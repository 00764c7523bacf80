//! The chance that a row comes up at all. It is worked out upwards from the rules that the row is under.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::equations::{Equations, Sloped};
use super::grammar::{Cycle, Grammar, Kind, RuleId, Sighting};
use super::{Frequency, RowId, expected};
use crate::diagnostic::Error;
use crate::limits::Work;
use crate::odds::budget::LOOK;
use crate::program::SubtableId;

pub fn frequencies(grammar: &Grammar, work: &mut Work) -> Result<Vec<(RowId, Frequency)>, Error> {
    let visits = expected::visits(grammar, work)?;
    let (mut climb, mut known) = (Climb::new(grammar), HashMap::new());
    let frequency = |(row, sightings): (RowId, Vec<Sighting>)| {
        work.spend(LOOK * sightings.len() as u64)?;
        // Rows that come up alike, as those of one weight do, are worked out once.
        let key: Vec<_> = sightings.iter().map(|it| (it.rule, it.chance.to_bits(), it.beside)).collect();
        let seen = known.get(&key).copied().map_or_else(|| climb.seen(&sightings, work), Ok)?;
        known.insert(key, seen);
        let times = sightings.iter().filter(|it| it.chance > 0.0).map(|it| visits[it.rule] * it.chance * it.times);
        Ok((row, Frequency { seen, expected: times.sum() }))
    };
    grouped(&grammar.rows).map(frequency).collect()
}

/// The lists that one result can draw from in two places.
pub fn lists_drawn_twice(grammar: &Grammar, work: &mut Work) -> Result<Vec<SubtableId>, Error> {
    let (mut climb, mut lists) = (Climb::new(grammar), Vec::new());
    for (list, sightings) in grouped(&grammar.lists) {
        lists.extend((climb.most(&sightings, work)? > 1.0).then_some(list));
    }
    Ok(lists)
}

/// Each thing with its sightings, which are in the order of their rules.
fn grouped<T: Copy + Ord>(sightings: &[(T, Sighting)]) -> impl Iterator<Item = (T, Vec<Sighting>)> {
    let mut sorted: Vec<_> = sightings.iter().collect();
    sorted.sort_by_key(|(thing, sighting)| (*thing, sighting.rule));
    let mut sorted = sorted.into_iter().peekable();
    std::iter::from_fn(move || {
        let thing = sorted.peek()?.0;
        Some((thing, std::iter::from_fn(|| sorted.next_if(|next| next.0 == thing)).map(|next| next.1).collect()))
    })
}

/// A way up through the rules, which visits only those that something is under.
struct Climb<'g> {
    grammar: &'g Grammar,
    /// By rule: what has come from its terms, and once it has been visited its own value.
    values: Vec<f64>,
    scratch: Vec<Sloped>,
    /// The groups of rules to visit, the lowest first.
    waiting: BinaryHeap<Reverse<usize>>,
    is_waiting: Vec<bool>,
    visited: Vec<RuleId>,
}

impl<'g> Climb<'g> {
    fn new(grammar: &'g Grammar) -> Climb<'g> {
        let (size, waiting, visited) = (grammar.rules.len(), BinaryHeap::new(), Vec::new());
        let (values, scratch, is_waiting) = (vec![0.0; size], vec![Sloped::default(); size], vec![false; size]);
        Climb { grammar, values, scratch, waiting, is_waiting, visited }
    }

    fn seen(&mut self, sightings: &[Sighting], work: &mut Work) -> Result<f64, Error> {
        let take_in = |kind, value, term, factor| taken_in(kind, Sloped::flat(value), Sloped::flat(term), factor).value;
        self.climb(sightings, work, take_in, |climb, rule, cycle, work| {
            let Some(cycle) = cycle else {
                let found = under(sightings, rule).iter().map(|it| it.chance * (1.0 - climb.values[it.beside]));
                climb.values[rule] = (climb.values[rule] + found.sum::<f64>()).min(1.0);
                return Ok(());
            };
            climb.go_round(cycle, sightings, work)
        })
    }

    /// The most times that it can come up in one result, or at least 2 if it is in a recursion.
    fn most(&mut self, sightings: &[Sighting], work: &mut Work) -> Result<f64, Error> {
        let take_in =
            |kind, value: f64, term: f64, times| if kind == Kind::All { value + term * times } else { value.max(term) };
        self.climb(sightings, work, take_in, |climb, rule, cycle, _| {
            cycle.iter().flat_map(|cycle| cycle.members()).for_each(|rule| climb.values[rule] = 2.0);
            let found = under(sightings, rule).iter().map(|it| it.times + climb.values[it.beside]);
            climb.values[rule] = found.fold(climb.values[rule], f64::max);
            Ok(())
        })
    }

    /// `take_in` adds a term to a rule's value, and `settle` finishes that of a rule or a cycle.
    fn climb(
        &mut self,
        sightings: &[Sighting],
        work: &mut Work,
        take_in: impl Fn(Kind, f64, f64, f64) -> f64,
        settle: impl Fn(&mut Self, RuleId, Option<&Cycle>, &mut Work) -> Result<(), Error>,
    ) -> Result<f64, Error> {
        let Grammar { rules, users, components, cycles, start, .. } = self.grammar;
        self.visited.drain(..).for_each(|rule| self.values[rule] = 0.0);
        sightings.iter().for_each(|sighting| self.await_visit(sighting.rule));
        while let Some(Reverse(group)) = self.waiting.pop() {
            self.is_waiting[group] = false;
            let first = components.order[group];
            let may_recur = rules[first].kind == Kind::Name
                || components.order.get(group + 1).is_some_and(|&next| components.in_same_component(first, next));
            settle(self, first, may_recur.then(|| cycles.get(&group)).flatten(), work)?;
            for &rule in components.order[group..].iter().take_while(|&&rule| components.in_same_component(first, rule))
            {
                work.spend(14 + 8 * users[rule].len() as u64)?;
                self.visited.push(rule);
                for &(user, factor) in users[rule].iter().filter(|user| !components.in_same_component(rule, user.0)) {
                    self.values[user] = take_in(rules[user].kind, self.values[user], self.values[rule], factor);
                    self.await_visit(user);
                }
            }
        }
        Ok(self.values[*start])
    }

    fn await_visit(&mut self, rule: RuleId) {
        let group = self.grammar.components.group[rule];
        if !std::mem::replace(&mut self.is_waiting[group], true) {
            self.waiting.push(Reverse(group));
        }
    }

    fn go_round(&mut self, cycle: &Cycle, sightings: &[Sighting], work: &mut Work) -> Result<(), Error> {
        let (Climb { grammar, values, scratch: now, .. }, first) = (self, cycle.names[0]);
        let is_inside = |rule: RuleId| grammar.components.in_same_component(first, rule);
        let sweep = |names: &[Sloped]| {
            cycle.names.iter().zip(names).for_each(|(&rule, &value)| now[rule] = value);
            for &id in &cycle.others {
                let (rule, mut value) = (&grammar.rules[id], Sloped::flat(values[id]));
                for &(term, factor) in rule.terms.iter().filter(|term| is_inside(term.0)) {
                    value = taken_in(rule.kind, value, now[term], factor);
                }
                for sighting in under(sightings, id) {
                    let beside = if is_inside(sighting.beside) {
                        now[sighting.beside]
                    } else {
                        Sloped::flat(values[sighting.beside])
                    };
                    value.add(Sloped { value: 1.0 - beside.value, slope: -beside.slope }, sighting.chance);
                }
                now[id] = value;
            }
            cycle.names.iter().map(|&name| now[grammar.rules[name].terms[0].0]).collect()
        };
        let each = cycle.work_to_sweep(grammar) * 2 + 4 * sightings.len() as u64;
        Equations { unknowns: cycle.names.len(), f: sweep, work: each }.solve(1.0, work)?;
        cycle.members().for_each(|rule| values[rule] = now[rule].value.clamp(0.0, 1.0));
        Ok(())
    }
}

fn under(sightings: &[Sighting], rule: RuleId) -> &[Sighting] {
    let from = &sightings[sightings.partition_point(|sighting| sighting.rule < rule)..];
    &from[..from.partition_point(|sighting| sighting.rule == rule)]
}

/// A rule's chance of bringing a row up, with one more term. It keeps the digits of small chances.
fn taken_in(kind: Kind, mut so_far: Sloped, mut term: Sloped, factor: f64) -> Sloped {
    if kind != Kind::All {
        so_far.add(term, factor);
        return so_far;
    }
    if factor != 1.0 {
        let log_missed = (-term.value.min(1.0)).ln_1p();
        let slope = if term.slope == 0.0 { 0.0 } else { term.slope * factor * (log_missed * (factor - 1.0)).exp() };
        term = Sloped { value: -(log_missed * factor).exp_m1(), slope };
    }
    Sloped {
        value: so_far.value + term.value * (1.0 - so_far.value),
        slope: so_far.slope * (1.0 - term.value) + term.slope * (1.0 - so_far.value),
    }
}
