//! The expected number of times that each rule is used in one result.
//!
//! The counts flow down from the start rule to its terms. Within a cycle they are the solution of a linear system.

use super::equations::{Dual, Equations};
use super::grammar::{Cycle, Grammar, RuleKind};
use crate::diagnostic::Error;
use crate::limits::Work;

/// Returns the expected counts, indexed by rule. Those of a recursion that does not die out are infinite.
pub fn uses_per_rule(grammar: &Grammar, work: &mut Work) -> Result<Vec<f64>, Error> {
    let (components, mut uses) = (&grammar.components, vec![0.0; grammar.rules.len()]);
    let mut scratch = vec![Dual::default(); grammar.rules.len()];
    uses[grammar.start] = 1.0;
    for group in components.order.chunk_by(|&one, &other| components.in_same_component(one, other)).rev() {
        if let Some(cycle) = grammar.cycles.get(&components.group[group[0]]) {
            solve_cycle(grammar, cycle, &mut uses, &mut scratch, work)?;
        }
        for &rule in group {
            let outside = grammar.rules[rule].terms.iter().filter(|term| !components.in_same_component(rule, term.0));
            outside.for_each(|&(term, factor)| uses[term] += uses[rule] * factor);
        }
    }
    Ok(uses)
}

/// On entry, `uses` has the uses of the cycle's rules from outside it. This adds the uses that the recursion causes.
fn solve_cycle(
    grammar: &Grammar,
    cycle: &Cycle,
    uses: &mut [f64],
    current: &mut [Dual],
    work: &mut Work,
) -> Result<(), Error> {
    let sweep = |references: &[Dual]| {
        cycle.members().for_each(|rule| current[rule] = Dual::constant(uses[rule]));
        let references = cycle.references.iter().zip(references).map(|(&rule, &uses)| (rule, Some(uses)));
        for (rule, given) in references.chain(cycle.others.iter().rev().map(|&rule| (rule, None))) {
            debug_assert_eq!(given.is_some(), grammar.rules[rule].kind == RuleKind::Reference);
            let here = given.unwrap_or(current[rule]);
            grammar.rules[rule].terms.iter().for_each(|&(term, factor)| current[term].add(here, factor));
        }
        cycle.references.iter().map(|&rule| current[rule]).collect()
    };
    let is_finite = cycle.members().all(|rule| uses[rule].is_finite())
        && Equations { unknowns: cycle.references.len(), f: sweep, work: cycle.work_to_sweep(grammar) }
            .solve(0.0, work)?
            .is_some();
    let is_reached = cycle.members().any(|rule| uses[rule] > 0.0);
    let unbounded = if is_reached { f64::INFINITY } else { 0.0 };
    cycle.members().for_each(|rule| uses[rule] = if is_finite { current[rule].value } else { unbounded });
    Ok(())
}
