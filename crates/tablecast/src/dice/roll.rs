//! Rolls parsed dice. A seed must give the same rolls in every release, so the way in which random numbers are
//! drawn must not change: terms are rolled from left to right, and each pool starts with a new draw.

use std::cell::RefCell;

use super::explain::Explanation;
use super::pool::{Die, Pool};
use super::tree::{LARGEST, Node, within_limit};
use super::{Dice, Fault};
use crate::diagnostic::Error;
use crate::limits::Limits;
use crate::random::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub total: i64,
    /// How many dice were thrown, rerolls and explosions included.
    pub thrown: u32,
}

impl Dice {
    #[inline]
    pub fn roll(&self, rng: &mut Rng, limits: &Limits) -> Result<Roll, Error> {
        self.roll_observed(&mut (), rng, limits)
    }

    /// Rolls exactly as [`Dice::roll`] does, and also describes each die: `[5, 3, (1), 6] + 2`.
    pub fn roll_explained(&self, rng: &mut Rng, limits: &Limits) -> Result<(Roll, String), Error> {
        let mut explanation = Explanation::default();
        let roll = self.roll_observed(&mut explanation, rng, limits)?;
        Ok((roll, explanation.describe(&self.root)))
    }

    #[inline]
    fn roll_observed(&self, observer: &mut impl ThrowObserver, rng: &mut Rng, limits: &Limits) -> Result<Roll, Error> {
        let mut evaluator = Evaluator { rng, dice_left: limits.dice, observer };
        match evaluator.total(&self.root) {
            Ok(total) => Ok(Roll { total, thrown: limits.dice - evaluator.dice_left }),
            Err(fault) => Err(fault.error(&self.text, limits)),
        }
    }
}

/// What happens to a die after one throw.
#[derive(Clone, Copy)]
pub enum ThrowResult {
    Rerolled,
    Exploded,
    /// This was the die's last throw. The value includes its earlier explosions.
    Final(i64),
}

/// Is told of every throw, to build an explanation. `()` ignores them at no cost.
pub trait ThrowObserver {
    fn observe(&mut self, face: i64, result: ThrowResult);
}

impl ThrowObserver for () {
    #[inline]
    fn observe(&mut self, _: i64, _: ThrowResult) {}
}

/// A stream of throws of one die, which takes as few draws from the generator as it can.
struct Throws<'a> {
    die: &'a Die,
    fraction: u64,
    left: u32,
}

impl Throws<'_> {
    #[inline(always)]
    fn next(&mut self, rng: &mut Rng) -> i64 {
        if self.left == 0 {
            (self.fraction, self.left) = (self.die.draw(rng), self.die.per_draw);
        }
        self.left -= 1;
        self.die.take_face(&mut self.fraction)
    }
}

thread_local! {
    /// The buffer in which a pool's dice are sorted. It is reused so that later rolls allocate nothing.
    static SORT_BUFFER: RefCell<Vec<i64>> = const { RefCell::new(Vec::new()) };
}

/// Evaluates one roll of an expression.
struct Evaluator<'a, W> {
    rng: &'a mut Rng,
    dice_left: u32,
    observer: &'a mut W,
}

impl<W: ThrowObserver> Evaluator<'_, W> {
    /// Common expressions are one pool or one chain. Inlining this rolls them without any function call.
    #[inline(always)]
    fn total(&mut self, node: &Node) -> Result<i64, Fault> {
        let Node::Chain(chain) = node else { return self.term(node) };
        let mut total = self.term(&chain.first)?;
        for (operator, term) in &chain.rest {
            total = operator.apply(total, self.term(term)?)?;
        }
        Ok(total)
    }

    // In a debug build, inlining would make each level of brackets use a large stack frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn term(&mut self, node: &Node) -> Result<i64, Fault> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Pool(pool) if has_fast_path(pool) => self.fast_pool(pool),
            _ => self.general_term(node),
        }
    }

    #[inline(never)]
    fn general_term(&mut self, node: &Node) -> Result<i64, Fault> {
        match node {
            Node::Pool(pool) => self.pool(pool),
            Node::Negative(inner) => Ok(-self.general_term(inner)?),
            Node::Number(_) | Node::Chain(_) => self.total(node),
        }
    }

    #[inline]
    fn spend(&mut self, dice: u32) -> Result<(), Fault> {
        self.dice_left = self.dice_left.checked_sub(dice).ok_or(Fault::TooManyDice)?;
        Ok(())
    }

    /// The fast path for pools that pass [`has_fast_path`]. It gives the same result as [`Self::pool`].
    #[inline(always)]
    fn fast_pool(&mut self, pool: &Pool) -> Result<i64, Fault> {
        self.spend(pool.count)?;
        let (mut fraction, mut tally) = (pool.die.draw(self.rng), Tally::EMPTY);
        for _ in 0..pool.count {
            let face = pool.die.take_face(&mut fraction);
            self.observer.observe(face, ThrowResult::Final(face));
            tally.add(face, face);
        }
        Ok(tally.kept(pool))
    }

    fn pool(&mut self, pool: &Pool) -> Result<i64, Fault> {
        self.spend(pool.count)?;
        let mut throws = Throws { die: &pool.die, fraction: 0, left: 0 };
        if pool.is_plain() {
            Ok((0..pool.count).map(|_| self.plain_die(&mut throws)).sum())
        } else if pool.throws_once() {
            sum_kept(pool, || Ok(self.plain_die(&mut throws)))
        } else {
            sum_kept(pool, || self.die_with_rules(pool, &mut throws))
        }
    }

    #[inline(always)]
    fn plain_die(&mut self, throws: &mut Throws) -> i64 {
        let face = throws.next(self.rng);
        self.observer.observe(face, ThrowResult::Final(face));
        face
    }

    fn die_with_rules(&mut self, pool: &Pool, throws: &mut Throws) -> Result<i64, Fault> {
        let mut value = 0;
        let (mut rerolls, mut explosions) = (0, 0);
        loop {
            let face = throws.next(self.rng);
            if pool.reroll.is_some_and(|it| it.applies(face, rerolls)) {
                self.observer.observe(face, ThrowResult::Rerolled);
                rerolls += 1;
            } else {
                value = within_limit(value + face)?;
                if !pool.explosion.is_some_and(|it| it.applies(face, explosions)) {
                    self.observer.observe(face, ThrowResult::Final(value));
                    return Ok(value);
                }
                self.observer.observe(face, ThrowResult::Exploded);
                (rerolls, explosions) = (0, explosions + 1);
            }
            self.spend(1)?;
        }
    }
}

/// Whether one draw is enough for all the pool's dice, and a [`Tally`] can add them up.
#[inline(always)]
fn has_fast_path(pool: &Pool) -> bool {
    (1..=pool.die.per_draw).contains(&pool.count)
        && pool.throws_once()
        && pool.success.is_none()
        && Tally::suffices_for(pool)
}

/// The sum, minimum and maximum of the dice so far. For most pools this gives the total without sorting.
struct Tally {
    sum: i64,
    lowest: i64,
    highest: i64,
}

impl Tally {
    const EMPTY: Tally = Tally { sum: 0, lowest: LARGEST, highest: -LARGEST };

    /// Whether the pool drops at most one die at each end, or keeps only its lowest or its highest die.
    #[inline(always)]
    fn suffices_for(pool: &Pool) -> bool {
        let (below, above) = (pool.drop_lowest, pool.drop_highest);
        below.max(above) <= 1 || (pool.kept() == 1 && below.min(above) == 0)
    }

    #[inline(always)]
    fn add(&mut self, value: i64, score: i64) {
        *self = Tally { sum: self.sum + score, lowest: self.lowest.min(value), highest: self.highest.max(value) };
    }

    #[inline(always)]
    fn kept(self, pool: &Pool) -> i64 {
        match (pool.drop_lowest, pool.drop_highest) {
            (2.., _) => self.highest,
            (_, 2..) => self.lowest,
            (below, above) => self.sum - i64::from(below) * self.lowest - i64::from(above) * self.highest,
        }
    }
}

/// Calls `die` for each of the pool's dice, and returns the sum of the kept dice's scores.
fn sum_kept(pool: &Pool, mut die: impl FnMut() -> Result<i64, Fault>) -> Result<i64, Fault> {
    if !Tally::suffices_for(pool) {
        return SORT_BUFFER.with_borrow_mut(|buffer| sum_kept_sorted(pool, die, buffer));
    }
    let mut tally = Tally::EMPTY;
    for _ in 0..pool.count {
        let value = die()?;
        tally.add(value, pool.score(value));
        // This prevents overflow. A sum this large is still over the limit after two dice are dropped.
        tally.sum = tally.sum.min(4 * LARGEST);
    }
    within_limit(Tally { lowest: pool.score(tally.lowest), highest: pool.score(tally.highest), ..tally }.kept(pool))
}

fn sum_kept_sorted(
    pool: &Pool,
    mut die: impl FnMut() -> Result<i64, Fault>,
    buffer: &mut Vec<i64>,
) -> Result<i64, Fault> {
    buffer.clear();
    for _ in 0..pool.count {
        buffer.push(die()?);
    }
    buffer.sort_unstable();
    let kept = buffer.iter().skip(pool.drop_lowest as usize).take(pool.kept() as usize);
    within_limit(kept.fold(0, |sum, &value| pool.score(value).saturating_add(sum)))
}
