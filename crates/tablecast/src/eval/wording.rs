//! The directives that change a text after expanding it.

use super::{Chooser, Eval, EvalResult, soften, unresolved};
use crate::diagnostic::{Diagnose, Severity, quote};
use crate::dice::Dice;
use crate::english::Words;
use crate::limits::Limit;
use crate::notation::Wording;
use crate::program::{Directive, Text};
use crate::value::parse_number;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn reword_argument(&mut self, function: Wording, text: &Text) -> EvalResult {
        let start = self.argument(text)?;
        self.reword(start, function)
    }

    /// Applies a wording function to the output from `start` on.
    fn reword(&mut self, start: usize, function: Wording) -> EvalResult {
        // Rewording costs more for each byte than copying does.
        self.spend((self.out.len() - start) as u64 / 32)?;
        self.rewrite(start, |eval, text| {
            function(&eval.program.words, text, eval.out);
            Ok(())
        })
    }

    pub(super) fn roll_prose_argument(&mut self, directive: &Directive, prose: &Text) -> EvalResult {
        let start = self.argument(prose)?;
        self.roll_prose(start, Some(directive))
    }

    /// Rolls the dice in the output from `start` on. Those that cannot be rolled stay, with a warning.
    pub(super) fn roll_prose(&mut self, start: usize, directive: Option<&Directive>) -> EvalResult {
        self.rewrite(start, |eval, mut prose| {
            while let Some(found) = Dice::find(prose) {
                eval.spend(2 + found.len() as u64 / 8)?;
                eval.out.push_str(&prose[..found.start]);
                let typed = &prose[found.clone()];
                let dice = eval.buffers.readings.get(typed, None, || Dice::parse(typed, &eval.program.limits));
                match dice.and_then(|dice| eval.roll(&dice)).map_err(soften) {
                    Ok(total) => eval.write_whole(total),
                    Err(error) if error.severity() == Severity::Error => return Err(error),
                    Err(warning) => {
                        eval.out.push_str(typed);
                        match directive {
                            Some(directive) => eval.warn(directive, || warning.or_at(&directive.place()))?,
                            None => eval.warn(eval.options, || warning)?,
                        }
                    }
                }
                prose = &prose[found.end..];
            }
            eval.out.push_str(prose);
            Ok(())
        })
    }

    pub(super) fn count(&mut self, number: &Text, noun: &Text) -> EvalResult {
        let start = self.argument(number)?;
        let number = self.read_count(start)?;
        self.out.push(' ');
        let noun = self.argument(noun)?;
        if number.abs() == 1.0 { Ok(()) } else { self.reword(noun, Words::plural) }
    }

    /// The number at the end of the output. Dice there are rolled.
    fn read_count(&mut self, start: usize) -> Result<f64, crate::Error> {
        let typed = &self.out[start..];
        if let Some(number) = parse_number(typed) {
            return Ok(number);
        }
        let bad = || unresolved(format!("`count` needs a number, not {}", quote(typed)));
        let dice = if Dice::looks_like(typed) {
            self.buffers.readings.get(typed, None, || Dice::parse(typed, &self.program.limits)).map_err(soften)?
        } else {
            Err(bad())?
        };
        self.spend(typed.len() as u64 / 8)?;
        let total = self.roll(&dice).map_err(soften)?;
        self.out.truncate(start);
        self.write_whole(total);
        Ok(total as f64)
    }

    pub(super) fn replace(&mut self, [from, to]: &[Text; 2], text: &Text) -> EvalResult {
        let (from, to) = (self.owned(from)?, self.owned(to)?);
        let start = self.argument(text)?;
        if from.is_empty() {
            return Ok(());
        }
        self.rewrite(start, |eval, text| {
            let limits = &eval.program.limits;
            if text.matches(&from).count().saturating_mul(to.len()) > limits.result_size {
                return Err(Limit::ResultSize.exceeded(limits));
            }
            eval.out.push_str(&text.replace(&from, &to));
            Ok(())
        })
    }
}
