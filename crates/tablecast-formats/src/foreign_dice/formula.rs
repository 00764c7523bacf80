//! A translated formula. The other tools calculate with fractions and our dice with whole numbers, so a formula is kept
//! as dice that give its numerator, over a denominator.

use tablecast::Limits;
use tablecast::internal::notation::{Directive, Text};
use tablecast::internal::{Dice, Work};

use super::Unrollable;

/// A formula whose totals are fractions is rolled as a list of equally likely options, of at most this length.
const MAX_OPTIONS: u32 = 216;
/// Dice with so few throws need less work than this for their odds.
const MAX_WORK: u64 = 30_000;

/// How tightly a text holds together, which decides whether it needs brackets as an operand.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Binding {
    /// A count of successes, which our notation lets stand only alone or in brackets.
    Successes,
    Sum,
    Product,
    Single,
}

#[derive(Clone, Copy)]
pub enum Rounding {
    Down,
    Up,
    Nearest,
}

#[derive(Clone, Debug)]
pub struct Formula {
    /// The numerator in our notation. Dice in braces are rolled first, to give a count or a number of sides.
    text: String,
    binding: Binding,
    /// Always positive.
    denominator: i64,
    /// A number that divides every total of the numerator.
    factor: i64,
    /// Dice that the formula is divided by. Nothing but rounding can be done to such a formula.
    divisor: Option<String>,
}

impl Formula {
    pub(super) fn whole(text: String, binding: Binding) -> Formula {
        Formula { text, binding, denominator: 1, factor: 1, divisor: None }
    }

    pub(super) fn fraction(numerator: i64, denominator: i64) -> Formula {
        let common = gcd(numerator, denominator);
        let (factor, denominator) = (numerator / common, denominator / common);
        Formula { denominator, factor, ..Formula::whole(factor.to_string(), Binding::Single) }
    }

    fn operand(&self, needed: Binding) -> String {
        if self.binding < needed { format!("({})", self.text) } else { self.text.clone() }
    }

    pub(super) fn bracketed(self) -> Formula {
        Formula { text: format!("({})", self.text), binding: Binding::Single, ..self }
    }

    pub(super) fn negated(self) -> Formula {
        Formula { text: format!("-{}", self.operand(Binding::Single)), binding: Binding::Single, ..self }
    }

    fn check_divisor(&self) -> Result<(), Unrollable> {
        if self.divisor.is_some() { Err("it divides by dice without rounding the result".into()) } else { Ok(()) }
    }

    /// Multiplies both the numerator and the denominator.
    fn expanded(self, by: i64) -> Result<Formula, Unrollable> {
        self.check_divisor()?;
        if by == 1 {
            return Ok(self);
        }
        let (denominator, factor) = (product(self.denominator, by)?, product(self.factor, by)?);
        let text = format!("{}*{by}", self.operand(Binding::Product));
        Ok(Formula { text, binding: Binding::Product, denominator, factor, divisor: None })
    }

    fn over_common_denominator(self, other: Formula) -> Result<(Formula, Formula), Unrollable> {
        let common = gcd(self.denominator, other.denominator);
        let (own, others) = (self.denominator / common, other.denominator / common);
        Ok((self.expanded(others)?, other.expanded(own)?))
    }

    /// Adds or subtracts. `sign` has the spaces that were typed around it, because saved state knows a row by its text.
    pub(super) fn plus(self, sign: &str, right: Formula) -> Result<Formula, Unrollable> {
        let (left, right) = self.over_common_denominator(right)?;
        let text = format!("{}{sign}{}", left.operand(Binding::Sum), right.operand(Binding::Product));
        Ok(Formula { text, binding: Binding::Sum, factor: gcd(left.factor, right.factor), ..left })
    }

    pub(super) fn times(self, sign: &str, right: Formula) -> Result<Formula, Unrollable> {
        self.check_divisor().and(right.check_divisor())?;
        let (denominator, factor) =
            (product(self.denominator, right.denominator)?, product(self.factor, right.factor)?);
        if right.text == "1" {
            return Ok(Formula { denominator, ..self });
        }
        let text = format!("{}{sign}{}", self.operand(Binding::Product), right.operand(Binding::Single));
        Ok(Formula { text, binding: Binding::Product, denominator, factor, divisor: None })
    }

    pub(super) fn divided_by(self, right: Formula) -> Result<Formula, Unrollable> {
        right.check_divisor()?;
        let left = self.times("*", Formula::fraction(right.denominator, 1))?;
        match right.constant_numerator() {
            Some(0) => Err("it divides by zero".into()),
            Some(number) => {
                let left = Formula { denominator: product(left.denominator, number.abs())?, ..left };
                Ok(if number < 0 { left.negated() } else { left })
            }
            None => {
                let divisor = right.expanded(left.denominator)?.operand(Binding::Single);
                Ok(Formula { denominator: 1, divisor: Some(divisor), ..left })
            }
        }
    }

    /// Applies `max` or `min`.
    pub(super) fn extreme(self, function: &str, right: Formula) -> Result<Formula, Unrollable> {
        let (left, right) = self.over_common_denominator(right)?;
        let text = format!("{function}({}, {})", left.text, right.text);
        Ok(Formula { text, binding: Binding::Single, factor: gcd(left.factor, right.factor), ..left })
    }

    pub(super) fn rounded(self, rounding: Rounding) -> Formula {
        let divisor = match &self.divisor {
            None if self.denominator == 1 => return self,
            None => self.denominator.to_string(),
            Some(dice) => dice.clone(),
        };
        let text = match rounding {
            Rounding::Down => format!("{}//{divisor}", self.operand(Binding::Product)),
            Rounding::Nearest => format!("{}/{divisor}", self.operand(Binding::Product)),
            Rounding::Up if self.divisor.is_some() => format!("-(-{}//{divisor})", self.operand(Binding::Single)),
            Rounding::Up => format!("({}+{})//{divisor}", self.operand(Binding::Sum), self.denominator - 1),
        };
        Formula::whole(text, Binding::Product)
    }

    fn constant_numerator(&self) -> Option<i64> {
        Dice::parse(&self.text, &Limits::default()).ok()?.constant()
    }

    pub(super) fn is_never_negative(&self) -> bool {
        self.divisor.is_none() && Dice::parse(&self.text, &Limits::default()).is_ok_and(|dice| dice.bounds().0 >= 0)
    }

    /// Divides out the denominator if every total is a whole number.
    fn simplified(self) -> Formula {
        let is_whole = self.divisor.is_none() && self.factor % self.denominator == 0;
        if is_whole { self.rounded(Rounding::Nearest) } else { self }
    }

    /// Returns the dice of the numerator, and the denominator.
    pub fn into_fraction(self, limits: &Limits) -> Result<(Dice, i64), Unrollable> {
        let formula = self.simplified();
        formula.check_divisor()?;
        if formula.text.contains('{') {
            return Err("it rolls for the number of its dice or of their sides".into());
        }
        Ok((parse(&formula.text, limits)?, formula.denominator))
    }

    /// Returns dice with the same totals.
    pub fn into_dice(self, limits: &Limits) -> Result<Dice, Unrollable> {
        match self.into_fraction(limits)? {
            (dice, 1) => Ok(dice),
            _ => Err("its totals are not all whole numbers".into()),
        }
    }

    /// Returns the text notation that shows a total.
    pub fn into_text(self, limits: &Limits) -> Result<Text<'static>, Unrollable> {
        let formula = self.simplified();
        if formula.text.contains('{') && formula.denominator == 1 && formula.divisor.is_none() {
            return nested_roll(&formula.text, limits);
        }
        Ok(match formula.into_fraction(limits)? {
            (dice, 1) => roll(Text::literal(dice.to_string())),
            (dice, denominator) => {
                let options = decimal_totals(&dice, denominator, limits);
                let options = options.ok_or("it has too many totals that are not whole numbers; round it")?;
                Directive::new("oneof", options.into_iter().map(Text::literal)).into()
            }
        })
    }
}

fn roll(dice: Text<'static>) -> Text<'static> {
    Directive::new("roll", [dice]).into()
}

fn parse(text: &str, limits: &Limits) -> Result<Dice, Unrollable> {
    Dice::parse(text, limits).map_err(|error| error.message().into())
}

/// Turns `{1d4}d6` into a roll inside a roll, after checking it with the highest count.
fn nested_roll(text: &str, limits: &Limits) -> Result<Text<'static>, Unrollable> {
    let (mut dice, mut largest) = (Text::default(), String::new());
    for (index, part) in text.split(['{', '}']).enumerate() {
        let is_inner = index % 2 == 1;
        let literal = Text::literal(part.to_owned());
        dice.push(if is_inner { roll(literal) } else { literal });
        largest += &if is_inner { parse(part, limits)?.bounds().1.min(1000).to_string() } else { part.to_owned() };
    }
    parse(&largest, limits).map(|_| roll(dice))
}

/// Lists every total as a decimal, cut to two places, and as many times as its chance needs.
fn decimal_totals(dice: &Dice, denominator: i64, limits: &Limits) -> Option<Vec<String>> {
    let odds = dice.distribution(&mut reader_work(MAX_WORK, limits)).ok()?;
    u32::try_from(&odds.total).ok().filter(|&total| total <= MAX_OPTIONS && odds.tail_bounds().is_none())?;
    let mut options = Vec::new();
    for (total, weight) in &odds.outcomes {
        let hundredths = total * 100 / denominator;
        let decimal = format!("{}.{:02}", hundredths.abs() / 100, hundredths.abs() % 100);
        let sign = if hundredths < 0 { "-" } else { "" };
        let shown = format!("{sign}{}", decimal.trim_end_matches('0').trim_end_matches('.'));
        options.extend(std::iter::repeat_n(shown, weight.try_into().ok()?));
    }
    Some(options)
}

/// The work that may be spent on a formula's odds while a file is read.
pub fn reader_work(most: u64, limits: &Limits) -> Work {
    let mut limits = *limits;
    limits.odds_work = limits.odds_work.min(most);
    Work::new(&limits)
}

fn product(left: i64, right: i64) -> Result<i64, Unrollable> {
    left.checked_mul(right).ok_or_else(|| "its numbers are too large".into())
}

fn gcd(left: i64, right: i64) -> i64 {
    if right == 0 { left } else { gcd(right, left % right) }
}
