//! Rolls parsed dice. What is drawn, and in which order, is promised to users and must not change:
//! terms go from left to right, and each pool starts with a new draw.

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
        self.roll_before(&mut (), rng, limits)
    }

    /// The same roll from the same draws, with what each die showed: `[5, 3, (1), 6] + 2`.
    pub fn roll_explained(&self, rng: &mut Rng, limits: &Limits) -> Result<(Roll, String), Error> {
        let mut explanation = Explanation::default();
        let roll = self.roll_before(&mut explanation, rng, limits)?;
        Ok((roll, explanation.describe(&self.root)))
    }

    #[inline]
    fn roll_before(&self, witness: &mut impl Witness, rng: &mut Rng, limits: &Limits) -> Result<Roll, Error> {
        let mut hand = Hand { rng, dice_left: limits.dice, witness };
        match hand.total(&self.root) {
            Ok(total) => Ok(Roll { total, thrown: limits.dice - hand.dice_left }),
            Err(fault) => Err(fault.error(&self.text, limits)),
        }
    }
}

/// What becomes of a throw.
#[derive(Clone, Copy)]
pub enum Fate {
    Rerolled,
    Exploded,
    /// It is the last of a die, which has come to this value.
    Stands(i64),
}

pub trait Witness {
    fn see(&mut self, face: i64, fate: Fate);
}

impl Witness for () {
    #[inline]
    fn see(&mut self, _: i64, _: Fate) {}
}

/// Takes one throw after another out of as few draws as it can.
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
    /// The dice of a pool that must be sorted, kept so that later rolls allocate nothing.
    static TRAY: RefCell<Vec<i64>> = const { RefCell::new(Vec::new()) };
}

struct Hand<'a, W> {
    rng: &'a mut Rng,
    dice_left: u32,
    witness: &'a mut W,
}

impl<W: Witness> Hand<'_, W> {
    /// Everyday dice are one pool or one chain, which this rolls without a call.
    #[inline(always)]
    fn total(&mut self, node: &Node) -> Result<i64, Fault> {
        let Node::Chain(chain) = node else { return self.term(node) };
        let mut total = self.term(&chain.first)?;
        for (operator, term) in &chain.rest {
            total = operator.apply(total, self.term(term)?)?;
        }
        Ok(total)
    }

    // Inlining without optimizing would make each level of brackets take much stack.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn term(&mut self, node: &Node) -> Result<i64, Fault> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Pool(pool) if is_handful(pool) => self.handful(pool),
            _ => self.rare_term(node),
        }
    }

    #[inline(never)]
    fn rare_term(&mut self, node: &Node) -> Result<i64, Fault> {
        match node {
            Node::Pool(pool) => self.pool(pool),
            Node::Negative(inner) => Ok(-self.rare_term(inner)?),
            Node::Number(_) | Node::Chain(_) => self.total(node),
        }
    }

    #[inline]
    fn spend(&mut self, dice: u32) -> Result<(), Fault> {
        self.dice_left = self.dice_left.checked_sub(dice).ok_or(Fault::TooManyDice)?;
        Ok(())
    }

    /// What `pool` would give, by a shorter way.
    #[inline(always)]
    fn handful(&mut self, pool: &Pool) -> Result<i64, Fault> {
        self.spend(pool.count)?;
        let (mut fraction, mut tally) = (pool.die.draw(self.rng), Tally::EMPTY);
        for _ in 0..pool.count {
            let face = pool.die.take_face(&mut fraction);
            self.witness.see(face, Fate::Stands(face));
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
            read(pool, || Ok(self.plain_die(&mut throws)))
        } else {
            read(pool, || self.die_with_rules(pool, &mut throws))
        }
    }

    #[inline(always)]
    fn plain_die(&mut self, throws: &mut Throws) -> i64 {
        let face = throws.next(self.rng);
        self.witness.see(face, Fate::Stands(face));
        face
    }

    fn die_with_rules(&mut self, pool: &Pool, throws: &mut Throws) -> Result<i64, Fault> {
        let mut value = 0;
        let mut reroll = pool.reroll;
        loop {
            let face = throws.next(self.rng);
            if reroll.is_some_and(|it| it.faces.contains(face)) {
                self.witness.see(face, Fate::Rerolled);
                reroll = reroll.filter(|it| !it.once);
            } else {
                value = within_limit(value + face)?;
                if !pool.explodes || face != pool.die.faces.high {
                    self.witness.see(face, Fate::Stands(value));
                    return Ok(value);
                }
                self.witness.see(face, Fate::Exploded);
                reroll = pool.reroll;
            }
            self.spend(1)?;
        }
    }
}

/// Whether one draw throws all the dice, and a tally adds them up.
#[inline(always)]
fn is_handful(pool: &Pool) -> bool {
    (1..=pool.die.per_draw).contains(&pool.count) && pool.throws_once() && pool.success.is_none() && Tally::serves(pool)
}

/// All that most pools need to know of their dice.
struct Tally {
    sum: i64,
    lowest: i64,
    highest: i64,
}

impl Tally {
    const EMPTY: Tally = Tally { sum: 0, lowest: LARGEST, highest: -LARGEST };

    #[inline(always)]
    fn serves(pool: &Pool) -> bool {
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

/// Throws the pool's dice and scores those that it keeps.
fn read(pool: &Pool, mut die: impl FnMut() -> Result<i64, Fault>) -> Result<i64, Fault> {
    if !Tally::serves(pool) {
        return TRAY.with_borrow_mut(|tray| read_sorted(pool, die, tray));
    }
    let mut tally = Tally::EMPTY;
    for _ in 0..pool.count {
        let value = die()?;
        tally.add(value, pool.score(value));
        // A larger sum is as far past the limit, whatever is dropped.
        tally.sum = tally.sum.min(4 * LARGEST);
    }
    within_limit(Tally { lowest: pool.score(tally.lowest), highest: pool.score(tally.highest), ..tally }.kept(pool))
}

fn read_sorted(pool: &Pool, mut die: impl FnMut() -> Result<i64, Fault>, tray: &mut Vec<i64>) -> Result<i64, Fault> {
    tray.clear();
    for _ in 0..pool.count {
        tray.push(die()?);
    }
    tray.sort_unstable();
    let kept = tray.iter().skip(pool.drop_lowest as usize).take(pool.kept() as usize);
    within_limit(kept.fold(0, |sum, &value| pool.score(value).saturating_add(sum)))
}
