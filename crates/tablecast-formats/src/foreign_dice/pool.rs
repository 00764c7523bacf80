//! Another tool's dice with their rules, and how to say the same in our notation.

use tablecast::internal::dice::{Interval, Repeat};

use super::Unrollable;
use super::formula::{Binding, Formula};

/// Some rules need a term for each die. A pool with more dice than this is not written out.
const MAX_TERMS: i64 = 20;

#[derive(Clone, PartialEq)]
pub struct Pool {
    /// `None` if one die is meant and no count was typed.
    pub count: Option<i64>,
    /// The faces of our die.
    faces: Interval,
    /// A face of the other tool's die is ours times `step`, plus `offset`.
    step: i64,
    offset: i64,
    pub reroll: Option<Repeat>,
    pub explosion: Option<Repeat>,
    /// Whether an explosion adds to the die that caused it, as ours do, and is not a die of its own.
    pub compounds: bool,
    /// The rules that keep and drop, in our notation.
    keeps: String,
    kept: i64,
    /// Each `max` or `min` to apply to every die, and its other argument.
    pub clamps: Vec<(&'static str, i64)>,
    pub success: Option<Interval>,
}

impl Pool {
    pub fn new(count: Option<i64>, sides: i64) -> Pool {
        Pool::evenly_spaced(count, 1, 1, sides)
    }

    pub fn fudge(count: Option<i64>) -> Pool {
        Pool { faces: Interval::new(-1, 1), ..Pool::new(count, 3) }
    }

    pub fn evenly_spaced(count: Option<i64>, first: i64, step: i64, sides: i64) -> Pool {
        Pool {
            count,
            faces: Interval::new(1, sides),
            step,
            offset: first - step,
            reroll: None,
            explosion: None,
            compounds: false,
            keeps: String::new(),
            kept: count.unwrap_or(1),
            clamps: Vec::new(),
            success: None,
        }
    }

    pub fn count(&self) -> i64 {
        self.count.unwrap_or(1)
    }

    pub fn lowest_face(&self) -> Interval {
        Interval::only(self.faces.low * self.step + self.offset)
    }

    pub fn highest_face(&self) -> Interval {
        Interval::only(self.faces.high * self.step + self.offset)
    }

    /// Returns a pool of `count` copies of this die, if it is one die that has no rule but a reroll or an explosion.
    pub fn copies(self, count: i64) -> Option<Pool> {
        let is_one_die = self.count() == 1 && self.keeps.is_empty() && self.clamps.is_empty() && self.success.is_none();
        is_one_die.then_some(Pool { count: Some(count), kept: count, compounds: true, ..self })
    }

    /// Applies `kh`, `kl`, `dh` or `dl` to the dice that are left.
    pub fn keep_or_drop(&mut self, rule: &str, number: i64) {
        self.keeps += &format!("{rule}{number}");
        self.kept = if rule.starts_with('k') { self.kept.min(number) } else { (self.kept - number).max(0) };
    }

    pub fn into_formula(self) -> Result<Formula, Unrollable> {
        if let Some(explosion) = self.explosion {
            if self.reroll.is_some() {
                return Err("it rerolls some throws of a die that explodes, and not others".into());
            }
            if explosion.faces.overlap(self.lowest_face().hull(self.highest_face())).is_none() {
                return Err("it explodes on a face that the die does not have; to multiply, write `*`".into());
            }
            if self.offset != 0 || self.step != 1 {
                return Err("it explodes dice whose faces do not count up from 1".into());
            }
            let is_sum = self.keeps.is_empty() && self.clamps.is_empty() && self.success.is_none();
            if !self.compounds && !is_sum {
                return self.with_separate_explosions(explosion);
            }
        }
        if !self.clamps.is_empty() {
            return self.clamped();
        }
        let binding = if self.success.is_some() { Binding::Successes } else { Binding::Single };
        let dice = Formula::whole(self.text()?, binding);
        if self.success.is_some() {
            return Ok(dice);
        }
        let dice = dice.times("*", Formula::fraction(self.step, 1))?;
        match self.offset.checked_mul(self.kept).ok_or("its numbers are too large")? {
            0 => Ok(dice),
            shift => dice.plus(if shift < 0 { "-" } else { "+" }, Formula::fraction(shift.saturating_abs(), 1)),
        }
    }

    /// Translates dice whose explosions are kept, dropped or counted as dice of their own.
    fn with_separate_explosions(self, explosion: Repeat) -> Result<Formula, Unrollable> {
        let sides = self.faces.high;
        let is_simple = self.explodes_on_highest_face(explosion) && self.clamps.is_empty() && self.faces.low == 1;
        match self.success {
            // A die that exploded shows the highest face, so no extra die can beat it.
            _ if is_simple && self.keeps == "kh1" => Pool { explosion: None, ..self }.into_formula(),
            // Each explosion is a success and adds `sides`, so a division counts them, and the last throw with them.
            Some(Interval { low, high })
                if is_simple && self.keeps.is_empty() && high >= sides && (1..=sides).contains(&low) =>
            {
                let die = Pool { count: Some(1), success: None, ..self.clone() }.text()?;
                sum_of_copies(
                    Formula::whole(format!("({die}+{})//{sides}", sides - low), Binding::Product),
                    self.count(),
                )
            }
            _ => Err("it treats each explosion as a die of its own".into()),
        }
    }

    fn explodes_on_highest_face(&self, explosion: Repeat) -> bool {
        explosion.faces.overlap(self.faces) == Some(Interval::only(self.faces.high))
    }

    fn clamped(mut self) -> Result<Formula, Unrollable> {
        let (clamps, kept) = (std::mem::take(&mut self.clamps), self.kept);
        if self.success.is_some() || (kept > 1 && kept < self.count()) {
            return Err("it changes dice with `min` or `max`, and then keeps or counts several".into());
        }
        let die = if kept > 1 { Pool { count: Some(1), kept: 1, keeps: String::new(), ..self } } else { self };
        let clamp = |die: Formula, (function, number)| die.extreme(function, Formula::fraction(number, 1));
        sum_of_copies(clamps.into_iter().try_fold(die.into_formula()?, clamp)?, kept)
    }

    fn text(&self) -> Result<String, Unrollable> {
        // Without a count, our `d66` is digit dice.
        let count = self.count.or(matches!(self.faces.high, 66 | 666).then_some(1));
        let sides = if self.faces.low == 1 { self.faces.high.to_string() } else { "F".to_owned() };
        let mut text = format!("{}d{sides}", count.map(|count| count.to_string()).unwrap_or_default());
        for (letter, rule) in [("r", self.reroll), ("e", self.explosion)] {
            let Some(rule) = rule else { continue };
            let faces = self.comparison(rule.faces, self.faces.high)?;
            let faces = faces.trim_start_matches('=');
            text += &match rule.times {
                None if letter == "e" && self.explodes_on_highest_face(rule) => "!".to_owned(),
                None => format!("{letter}{faces}"),
                Some(times @ ..=Repeat::MAX_TIMES) => format!("{letter}o{faces}").repeat(times as usize),
                Some(_) => return Err(format!("it repeats a rule more than {} times", Repeat::MAX_TIMES).into()),
            };
        }
        text += &self.keeps;
        if let Some(success) = self.success {
            // Our notation takes a target beyond the faces for a mistake, unless it is brought back to them.
            let faces = self.lowest_face().hull(self.highest_face());
            let success = if self.explosion.is_none() && success.covers(faces) { faces } else { success };
            let comparison = self.comparison(success, self.explosion.map_or(self.faces.high, |_| i64::MAX))?;
            text += if text.ends_with('!') && comparison.starts_with('=') { " " } else { "" };
            text += &comparison;
        }
        Ok(text)
    }

    /// Writes a comparison that these numbers meet, for a die that never gives more than `highest`.
    fn comparison(&self, numbers: Interval, highest: i64) -> Result<String, Unrollable> {
        let (low, high) = (numbers.low.saturating_sub(self.offset), numbers.high.saturating_sub(self.offset));
        if self.step != 1 {
            Err("it compares dice whose faces do not count up one by one".into())
        } else if low == high {
            Ok(format!("={low}"))
        } else if numbers.low != i64::MIN && (numbers.high == i64::MAX || high >= highest) {
            Ok(format!(">={low}"))
        } else if low <= self.faces.low {
            Ok(format!("<={high}"))
        } else {
            Err("its conditions cannot be written as one comparison".into())
        }
    }
}

/// Adds up `count` independent rolls of a term.
pub fn sum_of_copies(term: Formula, count: i64) -> Result<Formula, Unrollable> {
    match count {
        0 => Ok(Formula::fraction(0, 1)),
        1..=MAX_TERMS => (1..count).try_fold(term.clone(), |sum, _| sum.plus("+", term.clone())),
        _ => Err(format!("its rule can be applied to at most {MAX_TERMS} dice").into()),
    }
}
