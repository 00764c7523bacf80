//! The arithmetic that Foundry's and Dice Roller's formulas share.

use tablecast::Limits;
use tablecast::internal::dice::Interval;
use tablecast::internal::quote;

use super::Unrollable;
use super::formula::{Binding, Formula};

/// In bytes. Each operator copies the text before it, so this keeps the work small.
const MAX_LENGTH: usize = 1000;
const MAX_DEPTH: u32 = 20;

pub struct Parser<'t> {
    pub rest: &'t str,
    /// Reads one of the tool's numbers, dice, brackets or functions.
    term: fn(&mut Parser<'t>) -> Result<Formula, Unrollable>,
    depth: u32,
}

/// The count or the sides of dice.
pub enum Amount {
    Number(i64),
    /// Dice that are rolled first.
    Rolled(String),
}

impl<'t> Parser<'t> {
    pub fn parse(
        text: &'t str,
        term: fn(&mut Parser<'t>) -> Result<Formula, Unrollable>,
    ) -> Result<Formula, Unrollable> {
        if text.len() > MAX_LENGTH {
            return Err(format!("it is longer than {MAX_LENGTH} bytes").into());
        }
        let mut parser = Parser { rest: text, term, depth: 0 };
        let formula = parser.sum()?;
        if parser.rest.trim().is_empty() { Ok(formula) } else { Err(parser.unexpected()) }
    }

    pub fn unexpected(&self) -> Unrollable {
        match self.rest.trim() {
            "" => "it ends too early".into(),
            rest => format!("{} is not understood", quote(rest)).into(),
        }
    }

    pub fn take(&mut self, start: &str) -> bool {
        self.rest.strip_prefix(start).inspect(|rest| self.rest = rest).is_some()
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> &'t str {
        let (taken, rest) = self.rest.split_at(self.rest.find(|c| !is_wanted(c)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    /// Takes one of these signs, and returns it with the spaces around it.
    pub fn sign(&mut self, signs: &[char]) -> Option<&'t str> {
        let after = self.rest.trim_start().strip_prefix(signs)?.trim_start();
        let sign = &self.rest[..self.rest.len() - after.len()];
        self.rest = after;
        Some(sign)
    }

    pub fn close(&mut self, bracket: &str) -> Result<(), Unrollable> {
        self.rest = self.rest.trim_start();
        if self.take(bracket) { Ok(()) } else { Err(self.unexpected()) }
    }

    pub fn digits(&mut self) -> Result<Option<i64>, Unrollable> {
        match self.take_while(|c| c.is_ascii_digit()) {
            "" => Ok(None),
            digits if digits.len() > 15 => Err("its numbers are too large".into()),
            digits => Ok(digits.parse().ok()),
        }
    }

    /// Reads the sides of a die. Neither tool has `d00`, but whoever typed it meant a d100.
    pub fn sides(&mut self) -> Result<Option<i64>, Unrollable> {
        let is_percentile = self.rest.starts_with("00") && !self.rest[2..].starts_with(|c: char| c.is_ascii_digit());
        if self.take("%") || (is_percentile && self.take("00")) { Ok(Some(100)) } else { self.digits() }
    }

    /// Reads `>=5` or the like, and returns the numbers that meet it.
    pub fn comparison(&mut self) -> Result<Option<Interval>, Unrollable> {
        let Some(sign) = ["<=", ">=", "<", ">", "="].into_iter().find(|sign| self.take(sign)) else { return Ok(None) };
        let target = self.digits()?.ok_or_else(|| self.unexpected())?;
        Ok(Some(match sign {
            "<=" => Interval::at_most(target),
            ">=" => Interval::at_least(target),
            "<" => Interval::at_most(target - 1),
            ">" => Interval::at_least(target + 1),
            _ => Interval::only(target),
        }))
    }

    /// Reads a number or a formula in brackets, if one comes next.
    pub fn number_or_brackets(&mut self) -> Result<Option<Formula>, Unrollable> {
        if self.take("(") {
            let inside = self.sum()?;
            return self.close(")").map(|()| Some(inside.bracketed()));
        }
        let whole = self.digits()?;
        if !self.take(".") {
            return Ok(whole.map(|whole| Formula::fraction(whole, 1)));
        }
        let places = self.take_while(|c| c.is_ascii_digit());
        let decimals: i64 =
            places.parse().ok().filter(|_| places.len() <= 3).ok_or("it has too many decimal places")?;
        let scale = 10i64.pow(places.len() as u32);
        Ok(Some(Formula::fraction(whole.unwrap_or(0) * scale + decimals, scale)))
    }

    pub fn sum(&mut self) -> Result<Formula, Unrollable> {
        let mut sum = self.product()?;
        while let Some(sign) = self.sign(&['+', '-', '−', '–']) {
            sum = sum.plus(sign, self.product()?)?;
        }
        Ok(sum)
    }

    fn product(&mut self) -> Result<Formula, Unrollable> {
        let mut product = self.factor()?;
        while let Some(sign) = self.sign(&['*', 'x', '×', '/']) {
            let right = self.factor()?;
            product = if sign.contains('/') { product.divided_by(right)? } else { product.times(sign, right)? };
        }
        Ok(product)
    }

    fn factor(&mut self) -> Result<Formula, Unrollable> {
        if self.depth == MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} deep").into());
        }
        self.depth += 1;
        self.rest = self.rest.trim_start();
        let factor = match self.sign(&['+', '-']) {
            Some(sign) if sign.contains('-') => self.factor().map(Formula::negated),
            Some(_) => self.factor(),
            None => (self.term)(self),
        };
        self.depth -= 1;
        factor
    }
}

impl Amount {
    /// Reads a formula as a number of dice or of sides, which must be at least `least`.
    pub fn of(formula: Formula, least: i64) -> Result<Amount, Unrollable> {
        let dice = formula.into_dice(&Limits::default())?;
        match dice.constant() {
            _ if dice.bounds().0 < least => Err("the number of its dice or of their sides can be too low".into()),
            Some(number) => Ok(Amount::Number(number)),
            None => Ok(Amount::Rolled(dice.to_string())),
        }
    }

    pub fn number(self) -> Option<i64> {
        if let Amount::Number(number) = self { Some(number) } else { None }
    }

    /// Returns plain dice whose count or sides are rolled first.
    pub fn dice(count: Option<Amount>, sides: Amount) -> Formula {
        let text = |amount| match amount {
            Amount::Number(number) => number.to_string(),
            Amount::Rolled(dice) => format!("{{{dice}}}"),
        };
        Formula::whole(format!("{}d{}", text(count.unwrap_or(Amount::Number(1))), text(sides)), Binding::Single)
    }
}
