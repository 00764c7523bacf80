//! The chance that a row comes up at least once in a result.
//!
//! For each row, that chance is propagated from the rules in which the row occurs up to the start rule. A choice takes
//! the weighted sum of its terms, and a sequence the chance that any term has the row. Within a cycle this gives a
//! system of polynomial equations.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use super::equations::{Dual, Equations};
use super::grammar::{Cycle, Grammar, Occurrence, RuleId, RuleKind};
use super::{Frequency, RowId, expected};
use crate::diagnostic::Error;
use crate::limits::Work;
use crate::odds::budget::LOOKUP;
use crate::program::SubtableId;

/// Returns the chance and the expected count of every row in the grammar.
pub fn frequencies(grammar: &Grammar, work: &mut Work) -> Result<Vec<(RowId, Frequency)>, Error> {
    let uses = expected::uses_per_rule(grammar, work)?;
    let (mut propagation, mut known) = (Propagation::new(grammar), HashMap::new());
    let frequency = |(row, occurrences): (RowId, Vec<Occurrence>)| {
        work.spend(LOOKUP * occurrences.len() as u64)?;
        // Rows with the same occurrences, such as plain rows of equal weight, are solved once.
        let key: Vec<_> = occurrences.iter().map(|it| (it.rule, it.chance.to_bits(), it.alongside)).collect();
        let seen = known.get(&key).copied().map_or_else(|| propagation.seen(&occurrences, work), Ok)?;
        known.insert(key, seen);
        let times = occurrences.iter().filter(|it| it.chance > 0.0).map(|it| uses[it.rule] * it.chance * it.times);
        Ok((row, Frequency { seen, expected: times.sum() }))
    };
    grouped(&grammar.rows).map(frequency).collect()
}

/// Returns the lists that one result can draw from more than once. Such draws are not independent.
pub fn lists_drawn_twice(grammar: &Grammar, work: &mut Work) -> Result<Vec<SubtableId>, Error> {
    let (mut propagation, mut lists) = (Propagation::new(grammar), Vec::new());
    for (list, occurrences) in grouped(&grammar.lists) {
        lists.extend((propagation.max_count(&occurrences, work)? > 1.0).then_some(list));
    }
    Ok(lists)
}

/// Groups occurrences by their row or list. Each group is sorted by rule.
fn grouped<T: Copy + Ord>(occurrences: &[(T, Occurrence)]) -> impl Iterator<Item = (T, Vec<Occurrence>)> {
    let mut sorted: Vec<_> = occurrences.iter().collect();
    sorted.sort_by_key(|(thing, occurrence)| (*thing, occurrence.rule));
    let mut sorted = sorted.into_iter().peekable();
    std::iter::from_fn(move || {
        let thing = sorted.peek()?.0;
        Some((thing, std::iter::from_fn(|| sorted.next_if(|next| next.0 == thing)).map(|next| next.1).collect()))
    })
}

/// Propagates a value from some rules up to the start rule, visiting only the rules that lead to them. Its buffers are
/// reused from row to row.
struct Propagation<'g> {
    grammar: &'g Grammar,
    /// For each rule, the combined values of its terms so far. Once the rule has been visited, this is its final value.
    values: Vec<f64>,
    scratch: Vec<Dual>,
    /// The components to visit. The lowest comes first, so terms are finished before the rules that use them.
    waiting: BinaryHeap<Reverse<usize>>,
    is_waiting: Vec<bool>,
    /// The rules whose values must be reset before the next propagation.
    visited: Vec<RuleId>,
}

impl<'g> Propagation<'g> {
    fn new(grammar: &'g Grammar) -> Propagation<'g> {
        let (size, waiting, visited) = (grammar.rules.len(), BinaryHeap::new(), Vec::new());
        let (values, scratch, is_waiting) = (vec![0.0; size], vec![Dual::default(); size], vec![false; size]);
        Propagation { grammar, values, scratch, waiting, is_waiting, visited }
    }

    /// Returns the chance that at least one of these occurrences happens in a result.
    fn seen(&mut self, occurrences: &[Occurrence], work: &mut Work) -> Result<f64, Error> {
        let combine = |kind, value, term, factor| {
            combine_chances(kind, Dual::constant(value), Dual::constant(term), factor).value
        };
        self.propagate(occurrences, work, combine, |propagation, rule, cycle, work| {
            let Some(cycle) = cycle else {
                let found = occurrences_in(occurrences, rule)
                    .iter()
                    .map(|it| it.chance * (1.0 - propagation.values[it.alongside]));
                propagation.values[rule] = (propagation.values[rule] + found.sum::<f64>()).min(1.0);
                return Ok(());
            };
            propagation.solve_cycle(cycle, occurrences, work)
        })
    }

    /// Returns the most times that these occurrences can happen in one result. In a recursion, it returns at least 2.
    fn max_count(&mut self, occurrences: &[Occurrence], work: &mut Work) -> Result<f64, Error> {
        let combine = |kind, value: f64, term: f64, times| {
            if kind == RuleKind::Sequence { value + term * times } else { value.max(term) }
        };
        self.propagate(occurrences, work, combine, |propagation, rule, cycle, _| {
            cycle.iter().flat_map(|cycle| cycle.members()).for_each(|rule| propagation.values[rule] = 2.0);
            let found = occurrences_in(occurrences, rule).iter().map(|it| it.times + propagation.values[it.alongside]);
            propagation.values[rule] = found.fold(propagation.values[rule], f64::max);
            Ok(())
        })
    }

    /// Returns the value of the start rule. `combine` adds one term to a rule's value, and `finish_rule` completes the
    /// value of a rule, or of a whole cycle, once all its terms from outside have been added.
    fn propagate(
        &mut self,
        occurrences: &[Occurrence],
        work: &mut Work,
        combine: impl Fn(RuleKind, f64, f64, f64) -> f64,
        finish_rule: impl Fn(&mut Self, RuleId, Option<&Cycle>, &mut Work) -> Result<(), Error>,
    ) -> Result<f64, Error> {
        let Grammar { rules, users, components, cycles, start, .. } = self.grammar;
        self.visited.drain(..).for_each(|rule| self.values[rule] = 0.0);
        occurrences.iter().for_each(|occurrence| self.enqueue(occurrence.rule));
        while let Some(Reverse(group)) = self.waiting.pop() {
            self.is_waiting[group] = false;
            let first = components.order[group];
            let may_recur = rules[first].kind == RuleKind::Reference
                || components.order.get(group + 1).is_some_and(|&next| components.in_same_component(first, next));
            finish_rule(self, first, may_recur.then(|| cycles.get(&group)).flatten(), work)?;
            for &rule in components.order[group..].iter().take_while(|&&rule| components.in_same_component(first, rule))
            {
                work.spend(14 + 8 * users[rule].len() as u64)?;
                self.visited.push(rule);
                for &(user, factor) in users[rule].iter().filter(|user| !components.in_same_component(rule, user.0)) {
                    self.values[user] = combine(rules[user].kind, self.values[user], self.values[rule], factor);
                    self.enqueue(user);
                }
            }
        }
        Ok(self.values[*start])
    }

    fn enqueue(&mut self, rule: RuleId) {
        let group = self.grammar.components.group[rule];
        if !std::mem::replace(&mut self.is_waiting[group], true) {
            self.waiting.push(Reverse(group));
        }
    }

    /// Solves for the chance of an occurrence within each rule of a cycle.
    fn solve_cycle(&mut self, cycle: &Cycle, occurrences: &[Occurrence], work: &mut Work) -> Result<(), Error> {
        let (Propagation { grammar, values, scratch: current, .. }, first) = (self, cycle.references[0]);
        let is_inside = |rule: RuleId| grammar.components.in_same_component(first, rule);
        let sweep = |references: &[Dual]| {
            cycle.references.iter().zip(references).for_each(|(&rule, &value)| current[rule] = value);
            for &id in &cycle.others {
                let (rule, mut value) = (&grammar.rules[id], Dual::constant(values[id]));
                for &(term, factor) in rule.terms.iter().filter(|term| is_inside(term.0)) {
                    value = combine_chances(rule.kind, value, current[term], factor);
                }
                for occurrence in occurrences_in(occurrences, id) {
                    let alongside = if is_inside(occurrence.alongside) {
                        current[occurrence.alongside]
                    } else {
                        Dual::constant(values[occurrence.alongside])
                    };
                    value.add(
                        Dual { value: 1.0 - alongside.value, derivative: -alongside.derivative },
                        occurrence.chance,
                    );
                }
                current[id] = value;
            }
            cycle.references.iter().map(|&name| current[grammar.rules[name].terms[0].0]).collect()
        };
        let each = cycle.work_to_sweep(grammar) * 2 + 4 * occurrences.len() as u64;
        Equations { unknowns: cycle.references.len(), f: sweep, work: each }.solve(1.0, work)?;
        cycle.members().for_each(|rule| values[rule] = current[rule].value.clamp(0.0, 1.0));
        Ok(())
    }
}

/// Returns the occurrences that are attached to one rule. `occurrences` is sorted by rule.
fn occurrences_in(occurrences: &[Occurrence], rule: RuleId) -> &[Occurrence] {
    let from = &occurrences[occurrences.partition_point(|occurrence| occurrence.rule < rule)..];
    &from[..from.partition_point(|occurrence| occurrence.rule == rule)]
}

/// Returns a rule's chance of containing the row after one more term is added. The formulas avoid subtracting from 1,
/// which would lose the digits of small chances.
fn combine_chances(kind: RuleKind, mut so_far: Dual, mut term: Dual, factor: f64) -> Dual {
    if kind != RuleKind::Sequence {
        so_far.add(term, factor);
        return so_far;
    }
    if factor != 1.0 {
        let log_missed = (-term.value.min(1.0)).ln_1p();
        let derivative =
            if term.derivative == 0.0 { 0.0 } else { term.derivative * factor * (log_missed * (factor - 1.0)).exp() };
        term = Dual { value: -(log_missed * factor).exp_m1(), derivative };
    }
    Dual {
        value: so_far.value + term.value * (1.0 - so_far.value),
        derivative: so_far.derivative * (1.0 - term.value) + term.derivative * (1.0 - so_far.value),
    }
}
