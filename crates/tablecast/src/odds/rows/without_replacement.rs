//! Drawing several rows without replacement: `{distinct:...}`, and several cards from a deck.
//!
//! There are far too many combinations to enumerate, so this uses exponential clocks. Give each card (one copy of a
//! row) an independent, exponentially distributed time, with its weight as the rate. The first `n` cards to turn up are
//! then distributed exactly like `n` weighted draws without replacement.
//!
//! At a fixed time the cards are independent. So the number that have turned up is found by divide and conquer: split
//! the cards into halves, and convolve the distributions of the halves.

use std::collections::BTreeMap;

use super::explore::SubproblemInfo;
use super::grammar::{EMPTY, GrammarBuilder, RuleId};
use super::{Frequency, RowId, expected};
use crate::diagnostic::Error;
use crate::eval::TableCall;
use crate::limits::Work;
use crate::odds::budget::{NODE, OPTION};
use crate::odds::subproblems::{CallSite, SubproblemId, Subproblems};
use crate::program::{Program, SubtableId};

/// A term this much smaller than its sum changes no digit of a float.
const NEGLIGIBLE: f64 = 1e-19;

/// One call that draws several rows without replacement.
pub struct MultiDraw {
    /// How many rows are drawn.
    pub size: u64,
    /// The list that they are drawn from, if the subtable is one.
    pub list: Option<SubtableId>,
    subtable: SubtableId,
    /// For each row that can be drawn: its index, the subproblem for what follows from it, and its cards.
    rows: Vec<(usize, SubproblemId, Cards)>,
}

/// A pile of identical cards. Within one draw, either all piles have the same weight or each row has one card.
#[derive(Clone, Copy)]
struct Cards {
    copies: f64,
    weight: f64,
}

impl MultiDraw {
    /// Returns `None` if the rows come in a fixed order or have conditions, if a deck would be reshuffled, or if a
    /// limit is exceeded.
    pub fn new(
        program: &Program,
        table_call: &TableCall,
        site: &mut CallSite,
        subproblems: &mut Subproblems<SubproblemInfo>,
    ) -> Option<MultiDraw> {
        let (subtable, limits) = (*program.starting_subtables(table_call.call).first()?, &program.limits);
        (!program.is_conditional(subtable, Some(table_call.call))).then_some(())?;
        let (content, replaced) = (program.content(subtable), table_call.call.roll.as_ref());
        site.work.spend(content.rows.len() as u64 * NODE).ok()?;
        let list = program.subtables[subtable].list.as_ref().filter(|_| replaced.is_none());
        let (weights, has_copies) = match list {
            Some(list) => {
                let shape = content.list_rows(list, limits, site.work).ok()?;
                (site.scope.memory.random_pass(list, shape)?, shape.has_copies && !table_call.is_distinct)
            }
            None => (content.picker.urn(replaced, limits, site.work).ok()?.weights().to_vec(), false),
        };
        let cards = |weight: u128| match has_copies {
            true => Cards { copies: weight as f64, weight: 1.0 },
            false => Cards { copies: 1.0, weight: weight as f64 },
        };
        let left = || weights.iter().enumerate().filter(|(_, weight)| **weight > 0);
        let count: f64 = left().map(|(_, &weight)| cards(weight).copies).sum();
        if (list.is_some() && table_call.times as f64 > count) || table_call.times > limits.steps {
            return None;
        }
        let rows =
            left().map(|(row, &weight)| (row, subproblems.id(table_call, 1, Some(row)), cards(weight))).collect();
        Some(MultiDraw { size: table_call.times.min(count as u64), list: list.map(|_| subtable), subtable, rows })
    }

    pub fn subproblems(&self) -> impl Iterator<Item = SubproblemId> {
        self.rows.iter().map(|(_, subproblem, _)| *subproblem)
    }

    /// Returns the rule for the whole draw, given the rule for each of its rows.
    pub fn rule(&self, rows: &[RuleId], builder: &mut GrammarBuilder, work: &mut Work) -> Result<RuleId, Error> {
        let piles: Vec<_> = self.rows.iter().zip(rows).map(|((.., cards), &rule)| (*cards, rule)).collect();
        deal(&piles, self.size, builder, work)
    }

    /// Returns how often each row is drawn. Cards of equal weight are interchangeable, so they are solved as one pile.
    pub fn frequencies(&self, work: &mut Work) -> Result<Vec<(RowId, Frequency)>, Error> {
        let mut by_weight = BTreeMap::<u64, f64>::new();
        self.rows.iter().for_each(|(.., cards)| *by_weight.entry(cards.weight.to_bits()).or_default() += cards.copies);
        let (mut builder, mut piles) = (GrammarBuilder::new(), BTreeMap::new());
        for (&weight, &copies) in &by_weight {
            let cards = Cards { copies, weight: f64::from_bits(weight) };
            piles.insert(weight, (cards, builder.new_choice(Vec::new(), work)?));
        }
        let start = deal(&piles.values().copied().collect::<Vec<_>>(), self.size, &mut builder, work)?;
        let dealt = expected::uses_per_rule(&builder.finish(start), work)?;
        let frequency = |&(row, _, cards): &(usize, SubproblemId, Cards)| {
            let (pile, rule) = piles[&cards.weight.to_bits()];
            let expected = dealt[rule] / pile.copies * cards.copies;
            let draws = if cards.copies > 1.0 { self.size } else { 0 };
            work.spend(OPTION + 10 * draws)?;
            let missed = (0..draws).map(|draw| (-(cards.copies / (pile.copies - draw as f64)).min(1.0)).ln_1p());
            let seen = if draws > 0 { -missed.sum::<f64>().exp_m1() } else { expected };
            Ok(((self.subtable, row), Frequency { seen, expected }))
        };
        self.rows.iter().map(frequency).collect()
    }
}

/// Returns a rule that draws `size` cards from the piles, and uses the pile's rule for each card drawn.
fn deal(piles: &[(Cards, RuleId)], size: u64, builder: &mut GrammarBuilder, work: &mut Work) -> Result<RuleId, Error> {
    let count: f64 = piles.iter().map(|(cards, _)| cards.copies).sum();
    if size as f64 >= count {
        return builder.sequence(piles.iter().map(|&(cards, rule)| (rule, cards.copies as u64)).collect(), work);
    }
    let mut dealer = Dealer { builder, work, size: size as usize, time: 0.0, tracks_next: false };
    let weights = || piles.iter().map(|(cards, _)| cards.weight);
    let (lightest, heaviest) = (weights().fold(f64::MAX, f64::min), weights().fold(0.0, f64::max));
    if lightest == heaviest {
        // With equal weights, any time gives the same distribution once `size` cards have turned up. At this time that
        // count is the likeliest, which avoids underflow.
        dealer.time = -(-(size as f64) / count).ln_1p() / lightest;
        return Ok(dealer.split(piles)?.dealt.get(size as usize).map_or(EMPTY, |term| term.rule));
    }
    // Integrate over the time at which the first card after the draw turns up. As a function of the logarithm of time,
    // the integrand is a smooth bell curve, on which the trapezoid rule is accurate to the last digits.
    let total: f64 = piles.iter().map(|(cards, _)| cards.copies * cards.weight).sum();
    let (step, latest) = (0.65 / (size as f64 + 5.0).sqrt(), (40.0 + 2.0 * count.ln()) / lightest);
    let (mut terms, mut covered) = (Vec::new(), 0.0);
    (dealer.time, dealer.tracks_next) = (10f64.powf(-15.0 / (size as f64 + 1.0)) * size as f64 / 3.0 / total, true);
    while dealer.time < latest && covered < 1.0 - 1e-13 {
        let term = dealer.split(piles)?.with_next.get(size as usize).copied().unwrap_or_default();
        terms.push((term.rule, term.chance * dealer.time * step));
        covered += term.chance * dealer.time * step;
        dealer.time *= step.exp();
    }
    builder.choice(terms.into_iter().map(|(rule, chance)| (rule, chance / covered)).collect(), work)
}

/// Builds the rules for the cards that have turned up by a given time.
struct Dealer<'d> {
    builder: &'d mut GrammarBuilder,
    work: &'d mut Work,
    /// Counts above this are not needed.
    size: usize,
    time: f64,
    /// Whether to calculate [`CountDistribution::with_next`].
    tracks_next: bool,
}

/// The distribution of how many cards of some piles have turned up. Both vectors are indexed by that count.
struct CountDistribution {
    dealt: Vec<Term>,
    /// The same, given as a probability density for one more of these cards turning up at exactly this time.
    with_next: Vec<Term>,
}

/// The chance of one count, and the rule for the cards that have turned up given that count.
#[derive(Clone, Copy, Default)]
struct Term {
    chance: f64,
    rule: RuleId,
}

impl Dealer<'_> {
    /// Returns the distribution for these piles, by divide and conquer.
    fn split(&mut self, piles: &[(Cards, RuleId)]) -> Result<CountDistribution, Error> {
        if let [(cards, rule)] = *piles {
            return self.pile(cards, rule);
        }
        let (left, right) = piles.split_at(piles.len() / 2);
        let (left, right) = (self.split(left)?, self.split(right)?);
        let dealt = self.convolve(&[(&left.dealt, &right.dealt)])?;
        Ok(CountDistribution {
            with_next: self.convolve(&[(&left.dealt, &right.with_next), (&left.with_next, &right.dealt)])?,
            dealt,
        })
    }

    /// Returns the distribution for one pile, which is binomial.
    fn pile(&mut self, Cards { copies, weight }: Cards, rule: RuleId) -> Result<CountDistribution, Error> {
        let (log_up, log_down) = ((-(-weight * self.time).exp_m1()).ln(), -weight * self.time);
        let (mut counts, mut log_binomial) = (CountDistribution { dealt: Vec::new(), with_next: Vec::new() }, 0.0);
        for up in 0..=(self.size as f64).min(copies) as u64 {
            self.work.spend(OPTION)?;
            let down = copies - up as f64;
            let chance = (log_binomial + up as f64 * log_up + down * log_down).exp();
            let rule = if chance > 0.0 { self.builder.sequence(vec![(rule, up)], self.work)? } else { EMPTY };
            counts.dealt.push(Term { chance, rule });
            counts.with_next.extend(self.tracks_next.then_some(Term { chance: chance * down * weight, rule }));
            log_binomial += (down / (up as f64 + 1.0)).ln();
        }
        Ok(counts)
    }

    /// Convolves each pair of distributions, and adds up the results.
    fn convolve(&mut self, pairs: &[(&[Term], &[Term])]) -> Result<Vec<Term>, Error> {
        let length = |(left, right): &(&[Term], &[Term])| {
            if right.is_empty() || left.is_empty() { 0 } else { left.len() + right.len() - 1 }
        };
        let mut coefficients = Vec::new();
        for count in 0..pairs.iter().map(length).max().unwrap_or(0).min(self.size + 1) {
            let products = pairs.iter().flat_map(|(left, right)| {
                (0..).zip(*left).take(count + 1).filter_map(move |(own, left)| Some((left, right.get(count - own)?)))
            });
            let chance: f64 = products.clone().map(|(left, right)| left.chance * right.chance).sum();
            self.work.spend(4 * count as u64)?;
            let mut terms = Vec::new();
            for (left, right) in products.filter(|(left, right)| left.chance * right.chance > chance * NEGLIGIBLE) {
                let both = self.builder.sequence(vec![(left.rule, 1), (right.rule, 1)], self.work)?;
                terms.push((both, left.chance * right.chance / chance));
            }
            let rule = if let [(only, _)] = terms[..] { only } else { self.builder.choice(terms, self.work)? };
            coefficients.push(Term { chance, rule });
        }
        Ok(coefficients)
    }
}
