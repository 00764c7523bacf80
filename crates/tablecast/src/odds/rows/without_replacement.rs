//! Several rows drawn without putting any back: `distinct`, and cards from a deck.
//!
//! There are far too many hands to go through. But let each card turn up at a random time of its own,
//! the sooner the more it weighs: then cards are independent, the hand is the first few, and the cards
//! can be split into halves that each give some of them.

use std::collections::BTreeMap;

use super::grammar::{Draft, NOTHING, RuleId};
use super::survey::Surveyed;
use super::{Frequency, RowId, expected};
use crate::diagnostic::Error;
use crate::eval::TableCall;
use crate::limits::Work;
use crate::odds::budget::{NODE, OPTION};
use crate::odds::parts::{Context, PartId, Parts};
use crate::program::{Program, SubtableId};

/// Less likely than this changes no digit of a float.
const NEGLIGIBLE: f64 = 1e-19;

pub struct Hand {
    pub size: u64,
    /// The list that it is dealt from.
    pub list: Option<SubtableId>,
    subtable: SubtableId,
    rows: Vec<(usize, PartId, Cards)>,
}

/// Cards that are alike. Either all have one weight, or there is one of each.
#[derive(Clone, Copy)]
struct Cards {
    copies: f64,
    weight: f64,
}

impl Hand {
    /// `None` if its rows come in order, or from more than one pass.
    pub fn new(
        program: &Program,
        request: &TableCall,
        context: &mut Context,
        parts: &mut Parts<Surveyed>,
    ) -> Option<Hand> {
        let (subtable, limits) = (*program.starting_subtables(request.call).first()?, &program.limits);
        let (content, replaced) = (program.content(subtable), request.call.roll.as_ref());
        context.work.spend(content.rows.len() as u64 * NODE).ok()?;
        let list = program.subtables[subtable].list.as_ref().filter(|_| replaced.is_none());
        let (weights, has_copies) = match list {
            Some(list) => {
                let shape = content.list_rows(list, limits, context.work).ok()?;
                (context.scope.memory.random_pass(list, shape)?, shape.has_copies && !request.is_distinct)
            }
            None => (content.picker.urn(replaced, limits, context.work).ok()?.weights().to_vec(), false),
        };
        let cards = |weight: u128| match has_copies {
            true => Cards { copies: weight as f64, weight: 1.0 },
            false => Cards { copies: 1.0, weight: weight as f64 },
        };
        let left = || weights.iter().enumerate().filter(|(_, weight)| **weight > 0);
        let count: f64 = left().map(|(_, &weight)| cards(weight).copies).sum();
        if (list.is_some() && request.times as f64 > count) || request.times > limits.steps {
            return None;
        }
        let rows = left().map(|(row, &weight)| (row, parts.id(request, 1, Some(row)), cards(weight))).collect();
        Some(Hand { size: request.times.min(count as u64), list: list.map(|_| subtable), subtable, rows })
    }

    pub fn parts(&self) -> impl Iterator<Item = PartId> {
        self.rows.iter().map(|(_, part, _)| *part)
    }

    /// Given the rule for each of its rows.
    pub fn rule(&self, rows: &[RuleId], draft: &mut Draft, work: &mut Work) -> Result<RuleId, Error> {
        let piles: Vec<_> = self.rows.iter().zip(rows).map(|((.., cards), &rule)| (*cards, rule)).collect();
        deal(&piles, self.size, draft, work)
    }

    /// How often each row is in it.
    pub fn frequencies(&self, work: &mut Work) -> Result<Vec<(RowId, Frequency)>, Error> {
        let mut by_weight = BTreeMap::<u64, f64>::new();
        self.rows.iter().for_each(|(.., cards)| *by_weight.entry(cards.weight.to_bits()).or_default() += cards.copies);
        let (mut draft, mut piles) = (Draft::new(), BTreeMap::new());
        for (&weight, &copies) in &by_weight {
            let cards = Cards { copies, weight: f64::from_bits(weight) };
            piles.insert(weight, (cards, draft.own_any(Vec::new(), work)?));
        }
        let start = deal(&piles.values().copied().collect::<Vec<_>>(), self.size, &mut draft, work)?;
        let dealt = expected::visits(&draft.finish(start), work)?;
        let frequency = |&(row, _, cards): &(usize, PartId, Cards)| {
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

fn deal(piles: &[(Cards, RuleId)], size: u64, draft: &mut Draft, work: &mut Work) -> Result<RuleId, Error> {
    let count: f64 = piles.iter().map(|(cards, _)| cards.copies).sum();
    if size as f64 >= count {
        return draft.all(piles.iter().map(|&(cards, rule)| (rule, cards.copies as u64)).collect(), work);
    }
    let mut dealer = Dealer { draft, work, size: size as usize, time: 0.0, has_next: false };
    let weights = || piles.iter().map(|(cards, _)| cards.weight);
    let (lightest, heaviest) = (weights().fold(f64::MAX, f64::min), weights().fold(0.0, f64::max));
    if lightest == heaviest {
        // Any time will do, as all hands are as likely. At this one, the size is the likeliest.
        dealer.time = -(-(size as f64) / count).ln_1p() / lightest;
        return Ok(dealer.split(piles)?.dealt.get(size as usize).map_or(NOTHING, |way| way.rule));
    }
    // Integrates over the time at which the next card turns up. In its logarithm the integrand is a
    // smooth bell, on which the trapezoid rule is exact to the last digits.
    let total: f64 = piles.iter().map(|(cards, _)| cards.copies * cards.weight).sum();
    let (step, latest) = (0.65 / (size as f64 + 5.0).sqrt(), (40.0 + 2.0 * count.ln()) / lightest);
    let (mut terms, mut covered) = (Vec::new(), 0.0);
    (dealer.time, dealer.has_next) = (10f64.powf(-15.0 / (size as f64 + 1.0)) * size as f64 / 3.0 / total, true);
    while dealer.time < latest && covered < 1.0 - 1e-13 {
        let way = dealer.split(piles)?.with_next.get(size as usize).copied().unwrap_or_default();
        terms.push((way.rule, way.chance * dealer.time * step));
        covered += way.chance * dealer.time * step;
        dealer.time *= step.exp();
    }
    draft.any(terms.into_iter().map(|(rule, chance)| (rule, chance / covered)).collect(), work)
}

struct Dealer<'d> {
    draft: &'d mut Draft,
    work: &'d mut Work,
    size: usize,
    time: f64,
    has_next: bool,
}

/// By how many of some cards have turned up.
struct Turned {
    dealt: Vec<Way>,
    /// With another of them turning up just now, so the chance is a density.
    with_next: Vec<Way>,
}

#[derive(Clone, Copy, Default)]
struct Way {
    chance: f64,
    rule: RuleId,
}

impl Dealer<'_> {
    fn split(&mut self, piles: &[(Cards, RuleId)]) -> Result<Turned, Error> {
        if let [(cards, rule)] = *piles {
            return self.pile(cards, rule);
        }
        let (left, right) = piles.split_at(piles.len() / 2);
        let (left, right) = (self.split(left)?, self.split(right)?);
        let dealt = self.join(&[(&left.dealt, &right.dealt)])?;
        Ok(Turned { with_next: self.join(&[(&left.dealt, &right.with_next), (&left.with_next, &right.dealt)])?, dealt })
    }

    /// A binomial distribution.
    fn pile(&mut self, Cards { copies, weight }: Cards, rule: RuleId) -> Result<Turned, Error> {
        let (log_up, log_down) = ((-(-weight * self.time).exp_m1()).ln(), -weight * self.time);
        let (mut turned, mut log_ways) = (Turned { dealt: Vec::new(), with_next: Vec::new() }, 0.0);
        for up in 0..=(self.size as f64).min(copies) as u64 {
            self.work.spend(OPTION)?;
            let down = copies - up as f64;
            let chance = (log_ways + up as f64 * log_up + down * log_down).exp();
            let rule = if chance > 0.0 { self.draft.all(vec![(rule, up)], self.work)? } else { NOTHING };
            turned.dealt.push(Way { chance, rule });
            turned.with_next.extend(self.has_next.then_some(Way { chance: chance * down * weight, rule }));
            log_ways += (down / (up as f64 + 1.0)).ln();
        }
        Ok(turned)
    }

    /// The sum of the products of pairs of polynomials.
    fn join(&mut self, pairs: &[(&[Way], &[Way])]) -> Result<Vec<Way>, Error> {
        let length = |(left, right): &(&[Way], &[Way])| {
            if right.is_empty() || left.is_empty() { 0 } else { left.len() + right.len() - 1 }
        };
        let mut ways = Vec::new();
        for count in 0..pairs.iter().map(length).max().unwrap_or(0).min(self.size + 1) {
            let shares = pairs.iter().flat_map(|(left, right)| {
                (0..).zip(*left).take(count + 1).filter_map(move |(own, left)| Some((left, right.get(count - own)?)))
            });
            let chance: f64 = shares.clone().map(|(left, right)| left.chance * right.chance).sum();
            self.work.spend(4 * count as u64)?;
            let mut terms = Vec::new();
            for (left, right) in shares.filter(|(left, right)| left.chance * right.chance > chance * NEGLIGIBLE) {
                let both = self.draft.all(vec![(left.rule, 1), (right.rule, 1)], self.work)?;
                terms.push((both, left.chance * right.chance / chance));
            }
            let rule = if let [(only, _)] = terms[..] { only } else { self.draft.any(terms, self.work)? };
            ways.push(Way { chance, rule });
        }
        Ok(ways)
    }
}
