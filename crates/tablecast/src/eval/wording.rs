//! The directives that transform a text after expanding it: wording functions, `dice`, `count` and `replace`.

use super::{Chooser, Eval, EvalResult, downgrade_to_warning, unresolved};
use crate::diagnostic::{Diagnose, Severity, quote};
use crate::dice::Dice;
use crate::english::Words;
use crate::instructions::{MAX_LOOK_AHEAD, are_dice_for_the_reader};
use crate::limits::Limit;
use crate::notation::Wording;
use crate::program::{Directive, Text};
use crate::value::{Number, parse_number};

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn reword_argument(&mut self, function: Wording, text: &Text) -> EvalResult {
        let start = self.append_argument(text)?;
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
        let start = self.append_argument(prose)?;
        self.roll_prose(start, Some(directive))
    }

    /// Replaces each dice expression in the output from `start` on with its total. One that cannot be rolled is left as
    /// it is, with a warning. With no `directive` to ask for it, so are the dice that a text tells its reader to roll.
    pub(super) fn roll_prose(&mut self, start: usize, directive: Option<&Directive>) -> EvalResult {
        self.rewrite(start, |eval, whole| {
            let mut prose = whole;
            while let Some(found) = Dice::find(prose) {
                eval.spend(2 + found.len() as u64 / 8)?;
                eval.out.push_str(&prose[..found.start]);
                let (typed, start) = (&prose[found.clone()], whole.len() - prose.len() + found.start);
                prose = &prose[found.end..];
                eval.spend(if directive.is_none() { prose.len().min(MAX_LOOK_AHEAD) as u64 / 32 } else { 0 })?;
                if directive.is_none()
                    && are_dice_for_the_reader(whole, start..start + typed.len(), &eval.program.limits)
                {
                    eval.out.push_str(typed);
                    continue;
                }
                let dice = eval.buffers.parse_cache.get(typed, None, || Dice::parse(typed, &eval.program.limits));
                match dice.and_then(|dice| eval.roll(&dice)).map_err(downgrade_to_warning) {
                    Ok(total) => eval.write_integer(total),
                    Err(error) if error.severity() == Severity::Error => return Err(error),
                    Err(warning) => {
                        eval.out.push_str(typed);
                        match directive {
                            Some(directive) => eval.warn(directive, || warning.or_at(&directive.place()))?,
                            None => eval.warn(eval.options, || warning)?,
                        }
                    }
                }
            }
            eval.out.push_str(prose);
            Ok(())
        })
    }

    /// Prints a number and a noun, which is made plural unless the number is 1 or -1.
    pub(super) fn count(&mut self, number: &Text, noun: &Text) -> EvalResult {
        let start = self.append_argument(number)?;
        let number = self.read_count(start)?;
        self.out.push(' ');
        let noun = self.append_argument(noun)?;
        if number.abs() == 1.0 { Ok(()) } else { self.reword(noun, Words::plural) }
    }

    /// Parses the number in the output from `start` on. If the text is dice, they are rolled and replaced with their
    /// total.
    fn read_count(&mut self, start: usize) -> Result<f64, crate::Error> {
        let typed = &self.out[start..];
        if let Some(number) = parse_number(typed).or_else(|| Some(Number::parse(typed)?.to_float())) {
            return Ok(number);
        }
        let not_a_number = || unresolved(format!("`count` needs a number, not {}", quote(typed)));
        let dice = if Dice::looks_like(typed) {
            self.buffers
                .parse_cache
                .get(typed, None, || Dice::parse(typed, &self.program.limits))
                .map_err(downgrade_to_warning)?
        } else {
            Err(not_a_number())?
        };
        self.spend(typed.len() as u64 / 8)?;
        let total = self.roll(&dice).map_err(downgrade_to_warning)?;
        self.out.truncate(start);
        self.write_integer(total);
        Ok(total as f64)
    }

    pub(super) fn replace(&mut self, [from, to]: &[Text; 2], text: &Text) -> EvalResult {
        let (from, to) = (self.expand_to_string(from)?, self.expand_to_string(to)?);
        let start = self.append_argument(text)?;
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
