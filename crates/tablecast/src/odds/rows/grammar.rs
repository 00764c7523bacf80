//! Which rows come up in a result, as nested choices and conjunctions of independent things.

use std::collections::HashMap;

use super::RowId;
use crate::components::Components;
use crate::diagnostic::Error;
use crate::limits::Work;
use crate::odds::budget::{LOOK, NODE};
use crate::program::SubtableId;

pub type RuleId = usize;

/// A rule under which no row comes up.
pub const NOTHING: RuleId = 0;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    /// One of its terms, each with its chance.
    Any,
    /// All of its terms, each so many times.
    All,
    /// It stands for its one term. Only such a rule may refer to a later one, so each cycle has one.
    Name,
}

pub struct Rule {
    pub kind: Kind,
    pub terms: Vec<(RuleId, f64)>,
}

/// One way that a row comes up directly under an [`Any`](Kind::Any).
///
/// Rows are not rules, so that the many ways that differ only in their row can be one term.
#[derive(Clone, Copy)]
pub struct Sighting {
    pub rule: RuleId,
    pub chance: f64,
    /// How often it then does.
    pub times: f64,
    /// All else that happens along with it.
    pub beside: RuleId,
}

pub struct Draft {
    pub rules: Vec<Rule>,
    pub rows: Vec<(RowId, Sighting)>,
    /// Draws from lists, which have been taken to be the only ones in a result.
    pub lists: Vec<(SubtableId, Sighting)>,
    shared: HashMap<(Kind, Vec<(RuleId, u64)>), RuleId>,
}

impl Draft {
    pub fn new() -> Draft {
        let rules = vec![Rule { kind: Kind::All, terms: Vec::new() }];
        Draft { rules, rows: Vec::new(), lists: Vec::new(), shared: HashMap::new() }
    }

    pub fn add(&mut self, kind: Kind, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        work.spend(NODE + terms.len() as u64 * LOOK)?;
        self.rules.push(Rule { kind, terms });
        Ok(self.rules.len() - 1)
    }

    /// A rule of its own, which rows can be sighted under.
    pub fn own_any(&mut self, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        self.add(Kind::Any, merged(terms), work)
    }

    pub fn any(&mut self, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        self.shared(Kind::Any, merged(terms), work)
    }

    pub fn all(&mut self, terms: Vec<(RuleId, u64)>, work: &mut Work) -> Result<RuleId, Error> {
        let terms = terms.into_iter().filter(|&(rule, times)| rule != NOTHING && times > 0);
        self.shared(Kind::All, terms.map(|(rule, times)| (rule, times as f64)).collect(), work)
    }

    /// The one rule with these terms.
    fn shared(&mut self, kind: Kind, terms: Vec<(RuleId, f64)>, work: &mut Work) -> Result<RuleId, Error> {
        match terms[..] {
            [] => return Ok(NOTHING),
            [(only, 1.0)] => return Ok(only),
            _ => work.spend(LOOK * (1 + terms.len() as u64))?,
        }
        let key = (kind, terms.iter().map(|(rule, factor)| (*rule, factor.to_bits())).collect());
        if let Some(&known) = self.shared.get(&key) {
            return Ok(known);
        }
        let rule = self.add(kind, terms, work)?;
        self.shared.insert(key, rule);
        Ok(rule)
    }

    pub fn finish(self, start: RuleId) -> Grammar {
        let Draft { rules, rows, lists, .. } = self;
        let components = Components::new(rules.len(), |rule| rules[rule].terms.iter().map(|term| term.0));
        let mut cycles = HashMap::new();
        for members in components.cycles() {
            let (mut names, mut others): (Vec<_>, Vec<_>) =
                members.iter().partition(|&&rule| rules[rule].kind == Kind::Name);
            names.sort_unstable();
            others.sort_unstable();
            cycles.insert(components.group[members[0]], Cycle { names, others });
        }
        let mut users = vec![Vec::new(); rules.len()];
        for (user, rule) in rules.iter().enumerate() {
            rule.terms.iter().for_each(|&(term, factor)| users[term].push((user, factor)));
        }
        Grammar { rules, start, rows, lists, users, components, cycles }
    }
}

pub struct Grammar {
    pub rules: Vec<Rule>,
    pub start: RuleId,
    pub rows: Vec<(RowId, Sighting)>,
    pub lists: Vec<(SubtableId, Sighting)>,
    /// By rule, those that have it as a term, with its factor there.
    pub users: Vec<Vec<(RuleId, f64)>>,
    pub components: Components,
    /// By group.
    pub cycles: HashMap<usize, Cycle>,
}

/// Rules that all lead to each other.
pub struct Cycle {
    pub names: Vec<RuleId>,
    /// Each after those that it refers to.
    pub others: Vec<RuleId>,
}

impl Cycle {
    pub fn members(&self) -> impl Iterator<Item = RuleId> {
        self.names.iter().chain(&self.others).copied()
    }

    pub fn work_to_sweep(&self, grammar: &Grammar) -> u64 {
        self.members().map(|rule| 6 + 6 * grammar.rules[rule].terms.len() as u64).sum()
    }
}

fn merged(mut options: Vec<(RuleId, f64)>) -> Vec<(RuleId, f64)> {
    options.retain(|&(rule, chance)| rule != NOTHING && chance > 0.0);
    options.sort_by_key(|&(rule, _)| rule);
    let same = options.chunk_by(|one, other| one.0 == other.0);
    same.map(|same| (same[0].0, sum(same.iter().map(|option| option.1)))).collect()
}

/// Kahan's sum, as near the critical point a recursion magnifies the last digits.
fn sum(terms: impl Iterator<Item = f64>) -> f64 {
    let add = |(sum, lost): (f64, f64), term: f64| {
        let next = sum + (term - lost);
        (next, (next - sum) - (term - lost))
    };
    terms.fold((0.0, 0.0), add).0
}
