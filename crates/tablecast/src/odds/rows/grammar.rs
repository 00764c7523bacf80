//! A probabilistic grammar that describes which rows come up in a result, but not their text or their order.
//!
//! A rule is a random choice of one term, or a sequence of independent terms. Rows are attached to the choices.

use std::collections::HashMap;

use super::RowId;
use crate::components::Components;
use crate::diagnostic::Error;
use crate::limits::Work;
use crate::odds::budget::{LOOKUP, NODE};
use crate::program::SubtableId;

pub type RuleId = usize;

/// The rule in which no row comes up.
pub const EMPTY: RuleId = 0;

/// How a rule combines its terms.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum RuleKind {
    /// At most one term is used. Each term's factor is its chance.
    Choice,
    /// All terms are used, independently. Each term's factor is its number of repeats.
    Sequence,
    /// It stands for its single term, the rule of a subproblem. Only a reference may point to a later rule, so every
    /// cycle contains one.
    Reference,
}

/// One rule of the grammar.
pub struct Rule {
    pub kind: RuleKind,
    /// The rules that it uses, each with a factor whose meaning depends on `kind`.
    pub terms: Vec<(RuleId, f64)>,
}

/// One option of a [`Choice`](RuleKind::Choice) in which a row comes up, or a list is drawn from.
///
/// Rows are not rules themselves, so that the many options that differ only in their row can share one term.
#[derive(Clone, Copy)]
pub struct Occurrence {
    pub rule: RuleId,
    /// The chance of the option.
    pub chance: f64,
    /// How many times the row comes up if the option is taken, on average.
    pub times: f64,
    /// The rule for everything else that happens in the option.
    pub alongside: RuleId,
}

/// A grammar under construction.
pub struct GrammarBuilder {
    pub rules: Vec<Rule>,
    pub rows: Vec<(RowId, Occurrence)>,
    /// The draws from untracked lists. Each was assumed to be the only draw from its list, which is checked afterwards.
    pub lists: Vec<(SubtableId, Occurrence)>,
    /// The rules by their contents, so that equal rules are stored once.
    interned: HashMap<(RuleKind, Vec<(RuleId, u64)>), RuleId>,
}

impl GrammarBuilder {
    pub fn new() -> GrammarBuilder {
        let rules = vec![Rule { kind: RuleKind::Sequence, terms: Vec::new() }];
        GrammarBuilder { rules, rows: Vec::new(), lists: Vec::new(), interned: HashMap::new() }
    }

    pub fn add(&mut self, kind: RuleKind, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        work.spend(NODE + terms.len() as u64 * LOOKUP)?;
        self.rules.push(Rule { kind, terms });
        Ok(self.rules.len() - 1)
    }

    /// Adds a choice that is not shared with equal ones, so that occurrences can be attached to it.
    pub fn new_choice(&mut self, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        self.add(RuleKind::Choice, merge_equal_terms(terms), work)
    }

    pub fn choice(&mut self, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        self.intern(RuleKind::Choice, merge_equal_terms(terms), work)
    }

    pub fn sequence(&mut self, terms: Vec<(RuleId, u64)>, work: &mut Work) -> Result<RuleId, Error> {
        let terms = terms.into_iter().filter(|&(rule, times)| rule != EMPTY && times > 0);
        self.intern(RuleKind::Sequence, terms.map(|(rule, times)| (rule, times as f64)).collect(), work)
    }

    /// Returns the rule with these terms, adding it if it is new.
    fn intern(&mut self, kind: RuleKind, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        match terms[..] {
            [] => return Ok(EMPTY),
            [(only, 1.0)] => return Ok(only),
            _ => work.spend(LOOKUP * (1 + terms.len() as u64))?,
        }
        let key = (kind, terms.iter().map(|(rule, factor)| (*rule, factor.to_bits())).collect());
        if let Some(&known) = self.interned.get(&key) {
            return Ok(known);
        }
        let rule = self.add(kind, terms, work)?;
        self.interned.insert(key, rule);
        Ok(rule)
    }

    /// Finds the cycles and builds the reverse index, for solving.
    pub fn finish(self, start: RuleId) -> Grammar {
        let GrammarBuilder { rules, rows, lists, .. } = self;
        let components = Components::new(rules.len(), |rule| rules[rule].terms.iter().map(|term| term.0));
        let mut cycles = HashMap::new();
        for members in components.cycles() {
            let (mut references, mut others): (Vec<_>, Vec<_>) =
                members.iter().partition(|&&rule| rules[rule].kind == RuleKind::Reference);
            references.sort_unstable();
            others.sort_unstable();
            cycles.insert(components.group[members[0]], Cycle { references, others });
        }
        let mut users = vec![Vec::new(); rules.len()];
        for (user, rule) in rules.iter().enumerate() {
            rule.terms.iter().for_each(|&(term, factor)| users[term].push((user, factor)));
        }
        Grammar { rules, start, rows, lists, users, components, cycles }
    }
}

/// A finished grammar.
pub struct Grammar {
    pub rules: Vec<Rule>,
    /// The rule for a whole result.
    pub start: RuleId,
    pub rows: Vec<(RowId, Occurrence)>,
    pub lists: Vec<(SubtableId, Occurrence)>,
    /// For each rule, the rules that have it as a term, with its factor there.
    pub users: Vec<Vec<(RuleId, f64)>>,
    /// The strongly connected components of the rules.
    pub components: Components,
    /// The components that are recursive, by their group number.
    pub cycles: HashMap<usize, Cycle>,
}

/// A group of mutually recursive rules.
pub struct Cycle {
    /// Its references, which are the unknowns of its equations.
    pub references: Vec<RuleId>,
    /// Its other rules, each after those that it uses.
    pub others: Vec<RuleId>,
}

impl Cycle {
    pub fn members(&self) -> impl Iterator<Item = RuleId> {
        self.references.iter().chain(&self.others).copied()
    }

    /// Returns the cost of evaluating each of its rules once.
    pub fn work_to_sweep(&self, grammar: &Grammar) -> u64 {
        self.members().map(|rule| 6 + 6 * grammar.rules[rule].terms.len() as u64).sum()
    }
}

/// Adds up the chances of the options that have the same rule, and drops those with no effect.
fn merge_equal_terms(mut options: Vec<(RuleId, f64)>) -> Vec<(RuleId, f64)> {
    options.retain(|&(rule, chance)| rule != EMPTY && chance > 0.0);
    options.sort_by_key(|&(rule, _)| rule);
    let same = options.chunk_by(|one, other| one.0 == other.0);
    same.map(|same| (same[0].0, kahan_sum(same.iter().map(|option| option.1)))).collect()
}

/// Compensated summation. A recursion that barely dies out magnifies rounding errors in its chances.
fn kahan_sum(terms: impl Iterator<Item = f64>) -> f64 {
    let add = |(sum, lost): (f64, f64), term: f64| {
        let next = sum + (term - lost);
        (next, (next - sum) - (term - lost))
    };
    terms.fold((0.0, 0.0), add).0
}
