//! How often each rule is used in a result, on average.

use super::equations::{Equations, Sloped};
use super::grammar::{Cycle, Grammar, Kind};
use crate::diagnostic::Error;
use crate::limits::Work;

pub fn visits(grammar: &Grammar, work: &mut Work) -> Result<Vec<f64>, Error> {
    let (components, mut visits) = (&grammar.components, vec![0.0; grammar.rules.len()]);
    let mut scratch = vec![Sloped::default(); grammar.rules.len()];
    visits[grammar.start] = 1.0;
    for group in components.order.chunk_by(|&one, &other| components.in_same_component(one, other)).rev() {
        if let Some(cycle) = grammar.cycles.get(&components.group[group[0]]) {
            go_round(grammar, cycle, &mut visits, &mut scratch, work)?;
        }
        for &rule in group {
            let outside = grammar.rules[rule].terms.iter().filter(|term| !components.in_same_component(rule, term.0));
            outside.for_each(|&(term, factor)| visits[term] += visits[rule] * factor);
        }
    }
    Ok(visits)
}

/// Adds to the visits from outside a cycle those that they lead to.
fn go_round(
    grammar: &Grammar,
    cycle: &Cycle,
    visits: &mut [f64],
    now: &mut [Sloped],
    work: &mut Work,
) -> Result<(), Error> {
    let sweep = |names: &[Sloped]| {
        cycle.members().for_each(|rule| now[rule] = Sloped::flat(visits[rule]));
        let names = cycle.names.iter().zip(names).map(|(&rule, &visits)| (rule, Some(visits)));
        for (rule, given) in names.chain(cycle.others.iter().rev().map(|&rule| (rule, None))) {
            debug_assert_eq!(given.is_some(), grammar.rules[rule].kind == Kind::Name);
            let here = given.unwrap_or(now[rule]);
            grammar.rules[rule].terms.iter().for_each(|&(term, factor)| now[term].add(here, factor));
        }
        cycle.names.iter().map(|&rule| now[rule]).collect()
    };
    let is_finite = cycle.members().all(|rule| visits[rule].is_finite())
        && Equations { unknowns: cycle.names.len(), f: sweep, work: cycle.work_to_sweep(grammar) }
            .solve(0.0, work)?
            .is_some();
    let is_reached = cycle.members().any(|rule| visits[rule] > 0.0);
    let endless = if is_reached { f64::INFINITY } else { 0.0 };
    cycle.members().for_each(|rule| visits[rule] = if is_finite { now[rule].value } else { endless });
    Ok(())
}
