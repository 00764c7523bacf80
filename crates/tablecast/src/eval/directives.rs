//! Carrying out one directive.

use std::sync::Arc;

use super::lines::Lines;
use super::readings::Resolved;
use super::{Chooser, Eval, EvalResult, STEPS_TO_FAIL, soften};
use crate::diagnostic::{Diagnose, Error, Severity};
use crate::dice::Dice;
use crate::host::TokenCall;
use crate::limits::BYTES_PER_STEP;
use crate::memory::{List, ListRows};
use crate::program::{Action, Arg, Call, Context, Directive, FromArgument, Ratio, Text};

impl<'a, C: Chooser> Eval<'a, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn directive(&mut self, directive: &Directive) -> EvalResult {
        if self.is_skipped(directive)? {
            return Ok(());
        }
        let start = self.out.len();
        let done = match (&directive.action, self.explains()) {
            (&Action::Subtable(id), false) => self.roll_deeper_inside_text(id),
            (_, false) => self.deeper(|eval| eval.act(directive)),
            (_, true) => self.deeper(|eval| eval.act_traced(directive)),
        };
        done.or_else(|error| self.recover(directive, start, error))
    }

    #[cold]
    fn recover(&mut self, directive: &Directive, start: usize, error: Error) -> EvalResult {
        let placed = |error: Error| if error.place().is_some() { error } else { error.or_at(&directive.place()) };
        if error.severity() == Severity::Error {
            return Err(placed(error));
        }
        let dropped = self.out.len().saturating_sub(start);
        self.spend(STEPS_TO_FAIL + (dropped / BYTES_PER_STEP) as u64).map_err(placed)?;
        self.out.truncate(start);
        self.out.push_str(directive.typed());
        self.warn(directive, || placed(error))?;
        self.check_size()
    }

    fn act_traced(&mut self, directive: &Directive) -> EvalResult {
        // Tables and dice tell their own story.
        let is_told =
            matches!(directive.action, Action::Subtable(_) | Action::Table(_) | Action::Roll(_) | Action::NearMiss(_));
        if is_told {
            return self.act(directive);
        }
        let start = self.open_step(|| (directive.typed().into(), None));
        let done = self.act(directive);
        self.close_step(start);
        self.check_trace().and(done)
    }

    /// Each arm is a call, to keep this frame small: it recurs.
    fn act(&mut self, directive: &Directive) -> EvalResult {
        match &directive.action {
            Action::Subtable(id) => self.roll_lines_inside_text(*id),
            Action::Table(call) => self.table(directive, call, false),
            Action::Distinct(call) => self.table(directive, call, true),
            Action::Row { name, call } => self.keep_row(directive, name, call),
            Action::Roll(dice) => self.total(directive, dice),
            Action::RollProse(prose) => self.roll_prose_argument(directive, prose),
            Action::Int(ends) => self.int(directive, ends),
            Action::Float => self.float(),
            Action::Name(name) => self.name_directive(directive, name),
            Action::OneOf(options) => self.one_of(options),
            Action::Chance { chance, branches } => self.chance(directive, chance, branches),
            Action::Join { separator, options } => self.join(separator, options),
            Action::List { list, options } => self.inline_list(list, options),
            Action::Path(path) => self.write_path(path),
            Action::Select { index, options } => self.select(index, options),
            Action::If { condition, branches } => self.branch(condition, branches),
            Action::Set { name, value } => self.set(name, value),
            Action::Get { name, fallback } => self.get(name, fallback.as_ref()),
            Action::Keep { name, value } => self.keep(name, value),
            Action::Push { name, options } => self.push(name, options),
            Action::Pop(name) => self.pop(name),
            Action::PickObject { among, object, kind } => self.pick_object(*among, object, kind.as_ref()),
            Action::PickItem(list) => self.pick_item(list),
            Action::Reword(function, text) => self.reword_argument(*function, text),
            Action::Quiet(text) => self.reword_argument(|_, _, _| {}, text),
            Action::Count { number, noun } => self.count(number, noun),
            Action::Replace { from_and_to, text } => self.replace(from_and_to, text),
            Action::Custom { token, arguments } => self.custom(*token, arguments),
            Action::Invalid(fault) => Err(fault.clone()),
            Action::NearMiss(_) => {
                self.out.push_str(directive.typed());
                Ok(())
            }
        }
    }

    #[inline]
    pub(super) fn resolve<'t, T: FromArgument>(
        &mut self,
        directive: &Directive,
        arg: &'t Arg<T>,
    ) -> Result<Resolved<'t, T>, Error> {
        match arg {
            Arg::Fixed(value) => Ok(Resolved::Fixed(value)),
            Arg::Computed(text) => {
                let start = self.argument(text)?;
                self.read_late(directive, start)
            }
            Arg::Invalid(bad) => Err(soften(arg.fault(self.context(directive)).unwrap_or(&bad.error).clone())),
        }
    }

    fn read_late<'t, T: FromArgument>(
        &mut self,
        directive: &Directive,
        start: usize,
    ) -> Result<Resolved<'t, T>, Error> {
        // Reading costs far more for each byte than copying does.
        self.spend((self.out.len() - start) as u64 / 8)?;
        let (typed, context) = (&self.out[start..], self.context(directive));
        let value = self.buffers.readings.get(typed, context.table, || T::read(typed, context));
        self.out.truncate(start);
        value.map_err(soften)
    }

    fn context(&self, directive: &Directive) -> Context<'a> {
        Context { program: self.program, table: directive.origin.table, suggest: self.would_warn(directive) }
    }

    fn table(&mut self, directive: &Directive, call: &Arg<Call>, distinct: bool) -> EvalResult {
        let call = self.resolve(directive, call)?;
        self.call(&call, &Lines::inside_text(self.out.len()), distinct.then_some(directive))
    }

    fn total(&mut self, directive: &Directive, dice: &Arg<Dice>) -> EvalResult {
        let dice = self.resolve(directive, dice)?;
        let total = self.roll(&dice).map_err(soften)?;
        self.write_whole(total);
        Ok(())
    }

    fn int(&mut self, directive: &Directive, [first, second]: &[Arg<i64>; 2]) -> EvalResult {
        let (first, second) = (*self.resolve(directive, first)?, *self.resolve(directive, second)?);
        let above_lowest = self.chooser.below(first.abs_diff(second) + 1)?;
        self.write_whole(first.min(second) + above_lowest as i64);
        Ok(())
    }

    fn float(&mut self) -> EvalResult {
        let number = self.chooser.rng()?.float();
        self.write(number);
        Ok(())
    }

    fn one_of(&mut self, options: &[Text]) -> EvalResult {
        let chosen = self.chooser.below(options.len() as u64)?;
        self.expand(&options[chosen as usize])
    }

    fn chance(&mut self, directive: &Directive, chance: &Arg<Ratio>, [yes, no]: &[Text; 2]) -> EvalResult {
        let chance = *self.resolve(directive, chance)?;
        let happens = self.chooser.chance(chance)?;
        self.expand(if happens { yes } else { no })
    }

    fn join(&mut self, separator: &Text, options: &[Text]) -> EvalResult {
        self.spend(options.len() as u64 / 8)?;
        let separator = self.argument(separator)?..self.out.len();
        let mut series = self.start_series();
        for option in options {
            self.merge_point(&mut series)?;
            let before = self.out.len();
            if before > separator.end {
                self.out.extend_from_within(separator.clone());
            }
            let start = self.argument(option)?;
            self.spend(((start - before) / BYTES_PER_STEP) as u64)?;
            if self.out.len() == start {
                self.out.truncate(before);
            }
            self.check_size()?;
        }
        self.out.drain(separator);
        Ok(())
    }

    fn inline_list(&mut self, list: &List, options: &[Text]) -> EvalResult {
        let shape = list.inline_rows.get_or_init(|| Arc::new(ListRows::even(options.len())));
        match self.scope.draw_inline(list, shape, self.chooser)? {
            Some(chosen) => self.expand(&options[chosen]),
            None => Ok(()),
        }
    }

    fn custom(&mut self, token: usize, arguments: &[Text]) -> EvalResult {
        let mut expanded = Vec::with_capacity(arguments.len());
        for argument in arguments {
            expanded.push(self.owned(argument)?);
        }
        self.spend(arguments.len() as u64 / 8)?;
        let mut call = TokenCall::new(expanded, self.chooser.rng()?, &self.program.limits);
        let text = (self.program.tokens[token].1)(&mut call).map_err(|error| error.with_severity(Severity::Error))?;
        self.out.push_str(&text);
        Ok(())
    }
}
