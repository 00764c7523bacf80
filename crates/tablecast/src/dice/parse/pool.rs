//! Parses what follows a `d`: the sides, and the rules for the pool.

use super::{Parser, Term};
use crate::diagnostic::Error;
use crate::dice::Fault;
use crate::dice::interval::Interval;
use crate::dice::pool::{Pool, Repeat};
use crate::dice::token::{Comparison, End, Token};
use crate::dice::tree::{Chain, Node, Operator};

impl Parser<'_> {
    pub(super) fn dice(&mut self, count: Option<i64>) -> Result<Term, Error> {
        let faces = self.faces()?;
        match (count, faces.high) {
            (None, 66) => return self.digit_dice(2),
            (None, 666) => return self.digit_dice(3),
            _ => {}
        }
        let mut pool = Pool::new(self.count_dice(count.unwrap_or(1))?, faces);
        while self.rule(&mut pool)? {}
        self.check_termination(&mut pool)?;
        if let Token::Compare(_) = self.token {
            pool.success = Some(self.success(&pool)?);
        }
        Ok(Term { bounds: self.checked(pool.bounds())?, node: Node::Pool(Box::new(pool)) })
    }

    fn faces(&mut self) -> Result<Interval, Error> {
        if self.take(Token::Fudge) {
            return Ok(Interval::new(-1, 1));
        }
        if self.take(Token::Percent) {
            return Ok(Interval::new(1, 100));
        }
        let written = self.written();
        let sides = match (self.take_number()?, written) {
            (None, _) => return Err(self.expected("the number of sides")),
            (_, "00") => 100,
            (_, "000") => 1000,
            (Some(0), _) => return Err(self.bad("has a die with no sides")),
            (Some(sides), _) => sides,
        };
        Ok(Interval::new(1, sides))
    }

    /// Adds to the number of dice that every roll throws, and fails if that exceeds the limit.
    fn count_dice(&mut self, count: i64) -> Result<u32, Error> {
        let room = self.limits.dice - self.dice;
        let count = u32::try_from(count).ok().filter(|&count| count <= room);
        let count = count.ok_or_else(|| self.fault(Fault::TooManyDice))?;
        self.dice += count;
        Ok(count)
    }

    /// Expands digit dice into arithmetic: `d66` is `d6*10 + d6`.
    fn digit_dice(&mut self, digits: u32) -> Result<Term, Error> {
        use Token::{Compare, Drop, Explode, ExplodeOn, Keep, Reroll};
        if matches!(self.token, Keep(_) | Drop(_) | Reroll { .. } | Explode | ExplodeOn { .. } | Compare(_)) {
            return Err(self.ambiguous("digit dice take no rules; for a die with that many sides, write `1d66`"));
        }
        self.count_dice(digits.into())?;
        self.digits = Some(digits);
        let d6 = || Node::Pool(Box::new(Pool::new(1, Interval::new(1, 6))));
        let chain = |first, rest| Node::Chain(Box::new(Chain { first, rest }));
        let digit = |place| match place {
            0 => d6(),
            _ => chain(d6(), vec![(Operator::Multiply, Node::Number(10i64.pow(place)))]),
        };
        let lower = (0..digits - 1).rev().map(|place| (Operator::Add, digit(place))).collect();
        let ones = 10i64.pow(digits) / 9;
        Ok(Term { node: chain(digit(digits - 1), lower), bounds: Interval::new(ones, 6 * ones) })
    }

    /// Parses one rule into `pool`, and returns whether there was one.
    fn rule(&mut self, pool: &mut Pool) -> Result<bool, Error> {
        match self.token {
            Token::Keep(end) => {
                let dropped = pool.kept() - self.keep_or_drop_count(pool)?;
                drop_dice(pool, if end == End::Highest { End::Lowest } else { End::Highest }, dropped);
            }
            Token::Drop(end) => drop_dice(pool, end, self.keep_or_drop_count(pool)?),
            Token::Reroll { once } => {
                let faces = self.faces_of_rule(pool, "the face to reroll")?;
                pool.reroll = self.repeat(pool.reroll, faces, once, ("rerolls", "r<=2"))?;
            }
            Token::ExplodeOn { .. } if pool.die.faces.low < 1 => {
                return Err(self.bad("chooses the faces on which Fudge dice explode").with_help("write `dF!`"));
            }
            Token::ExplodeOn { once } => {
                let faces = self.faces_of_rule(pool, "the face that explodes")?;
                pool.explosion = self.repeat(pool.explosion, faces, once, ("explosions", "e>=5"))?;
            }
            Token::Explode if self.after.starts_with('=') => {
                return Err(self.ambiguous("there is no `!=`; to explode and count one number, write `! =`"));
            }
            Token::Explode if pool.explosion.is_none() => {
                self.advance();
                pool.explosion = Some(Repeat { faces: Interval::only(pool.die.faces.high), times: None });
            }
            Token::Die => return Err(self.ambiguous("to drop the lowest die, write `dl1`")),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Parses the faces after `r` or `e`. Returns `None` if the die has none of them.
    fn faces_of_rule(&mut self, pool: &Pool, what: &str) -> Result<Option<Interval>, Error> {
        self.advance();
        let (comparison, target) = self.comparison(what)?;
        Ok(comparison.with(target).overlap(pool.die.faces))
    }

    /// Joins a reroll or an explosion to the pool's earlier one. Only a rule that applies once may be written again.
    fn repeat(
        &self,
        earlier: Option<Repeat>,
        faces: Option<Interval>,
        once: bool,
        (kind, example): (&str, &str),
    ) -> Result<Option<Repeat>, Error> {
        match earlier {
            None => Ok(faces.map(|faces| Repeat { faces, times: once.then_some(1) })),
            Some(Repeat { faces: same, times: Some(times) }) if once && faces == Some(same) => match times {
                Repeat::MAX_TIMES => Err(self.bad(&format!("repeats a rule more than {times} times"))),
                _ => Ok(Some(Repeat { faces: same, times: Some(times + 1) })),
            },
            Some(_) => {
                let help = format!("use one comparison, as in `{example}`");
                Err(self.bad(&format!("has two rules for {kind}")).with_help(help))
            }
        }
    }

    /// Parses how many dice to keep or drop. The default is 1, and it is capped at the number of dice left.
    fn keep_or_drop_count(&mut self, pool: &Pool) -> Result<u32, Error> {
        self.advance();
        Ok(self.take_number()?.unwrap_or(1).min(pool.kept().into()) as u32)
    }

    fn comparison(&mut self, what: &str) -> Result<(Comparison, i64), Error> {
        let comparison = if let Token::Compare(comparison) = self.token { comparison } else { Comparison::Equal };
        self.take(Token::Compare(comparison));
        let sign = if self.take(Token::Operator(Operator::Subtract)) { -1 } else { 1 };
        let target = self.take_number()?.ok_or_else(|| self.expected(what))?;
        Ok((comparison, sign * target))
    }

    fn check_termination(&self, pool: &mut Pool) -> Result<(), Error> {
        let remaining = pool.faces_after_rerolls().ok_or_else(|| self.bad("never stops: it rerolls every face"))?;
        let is_rerolled = |faces| pool.reroll.is_some_and(|it| it.times.is_none() && it.faces.covers(faces));
        let explosion = pool.explosion.filter(|it| !is_rerolled(it.faces));
        pool.explosion = explosion;
        if explosion.is_some_and(|it| it.times.is_none() && it.faces.covers(remaining)) {
            return Err(self.bad("never stops: every throw explodes"));
        }
        Ok(())
    }

    /// Parses the comparison that counts successes. It rejects a target that makes sense only for the sum of the
    /// dice, as in `2d6>=8`, because the author surely meant to test the sum.
    fn success(&mut self, pool: &Pool) -> Result<Interval, Error> {
        let (comparison, target) = self.comparison("the number to compare with")?;
        let (success, die) = (comparison.with(target), pool.die_bounds());
        let is_for_the_sum = !pool.die.faces.contains(target) && pool.times_kept(die).contains(target);
        let how_many = match success.overlap(die) {
            None => "no die can meet",
            Some(met) if met == die && is_for_the_sum => "every die meets",
            Some(_) => return Ok(success),
        };
        let error = self.bad(&format!("has a target of {target}, which {how_many}"));
        Err(error.with_help("a comparison counts single dice, and does not test their sum"))
    }
}

fn drop_dice(pool: &mut Pool, end: End, count: u32) {
    match end {
        End::Lowest => pool.drop_lowest += count,
        End::Highest => pool.drop_highest += count,
    }
}
