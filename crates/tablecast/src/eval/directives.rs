//! Running one directive: dispatching on its action, parsing its arguments, and recovering from a warning.

use std::sync::Arc;

use super::lines::Lines;
use super::parse_cache::Resolved;
use super::{Chooser, Eval, EvalResult, STEPS_PER_WARNING, downgrade_to_warning, unresolved};
use crate::diagnostic::{Diagnose, Error, Severity, quote};
use crate::dice::Dice;
use crate::host::TokenCall;
use crate::limits::BYTES_PER_STEP;
use crate::memory::{List, ListRows, Signature};
use crate::program::{
    Action, Arg, Call, Content, Context, Directive, FromArgument, Ratio, SubtableId, Text, filter_of,
};
use crate::random::Rng;

impl<'a, C: Chooser> Eval<'a, C> {
    /// Runs a directive. If it cannot be resolved, it is printed as typed, with a warning.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn directive(&mut self, directive: &Directive) -> EvalResult {
        if self.is_skipped(directive)? {
            return Ok(());
        }
        let start = self.out.len();
        let result = match self.plain_roll(directive) {
            Some((subtable, content, call)) => self.roll_inside_text(subtable, content, call),
            None => self.run_nested(directive),
        };
        result.or_else(|error| self.recover(directive, start, error))
    }

    /// If a directive is one roll on a plain subtable, as most are, returns that, its rows and the call for a column.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plain_roll<'d>(&mut self, directive: &'d Directive) -> Option<(SubtableId, &'a Content, Option<&'d Call>)> {
        let (subtable, call) = match &directive.action {
            &Action::Subtable(subtable) => (subtable, None),
            Action::Table(call) => match &**call {
                Arg::Fixed(call @ Call { filter: None, roll: None, count: None, .. }) => (call.subtable?, Some(call)),
                _ => return None,
            },
            _ => return None,
        };
        Some((subtable, self.plain_content(subtable)?, call))
    }

    #[inline(never)]
    fn run_nested(&mut self, directive: &Directive) -> EvalResult {
        self.nested(|eval| if eval.explains() { eval.run_action_traced(directive) } else { eval.run_action(directive) })
    }

    /// Handles a directive that failed. An error is given the directive's place and passed on. For a warning, the
    /// directive's partial output is replaced with the directive as typed. One that was translated from another language
    /// leaves nothing, because nobody typed it.
    #[cold]
    pub(super) fn recover(&mut self, directive: &Directive, start: usize, error: Error) -> EvalResult {
        let with_place = |error: Error| if error.place().is_some() { error } else { error.or_at(&directive.place()) };
        if error.severity() == Severity::Error {
            return Err(with_place(error));
        }
        let dropped = self.out.len().saturating_sub(start);
        self.spend(STEPS_PER_WARNING + (dropped / BYTES_PER_STEP) as u64).map_err(with_place)?;
        self.out.truncate(start);
        self.out.push_str(if directive.origin.source_map.is_none() { directive.typed() } else { "" });
        self.warn(directive, || with_place(error))?;
        self.check_size()
    }

    /// Runs a directive's action, and records it as a step of the explanation.
    fn run_action_traced(&mut self, directive: &Directive) -> EvalResult {
        // Tables and dice record their own steps, and a near miss is only text.
        let needs_no_step =
            matches!(directive.action, Action::Subtable(_) | Action::Table(_) | Action::Roll(_) | Action::NearMiss(_));
        let Some(typed) = directive.as_in_file().filter(|_| !needs_no_step) else { return self.run_action(directive) };
        let start = self.open_step(|| (typed.into(), None));
        let result = self.run_action(directive);
        self.close_step(start);
        self.check_trace().and(result)
    }

    /// Runs a directive's action. This function is recursive, so each arm is a call, to keep its stack frame small.
    fn run_action(&mut self, directive: &Directive) -> EvalResult {
        match &directive.action {
            Action::Subtable(id) => self.roll_subtable(*id, &Lines::inside_text(self.out.len()).starting_from(*id)),
            Action::Table(call) => self.roll_table(directive, call, false),
            Action::Distinct(call) => self.roll_table(directive, call, true),
            Action::Deal(call, dealt) => self.deal(directive, call, dealt),
            Action::PutBack(call, dealt) => self.put_back(directive, call, dealt),
            Action::Row { name, call } => self.store_row(directive, name, call),
            Action::Roll(dice) => self.print_total(directive, dice),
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
            Action::Print(value) => self.print_value(value),
            Action::Let { name, value } => self.let_value(name, value),
            Action::Store { name, value } => self.store_value(name, value),
            Action::Ask { name, options } => self.ask(name, options),
            Action::Each { name, list, texts } => self.each(name, list, texts),
            Action::Match { value, branches } => self.match_value(value, branches),
            Action::Seeded { key, text } => self.seeded(key, text),
            Action::Condition(_) => Ok(()),
            Action::Custom { token, arguments } => self.custom(*token, arguments),
            Action::Invalid(fault) => Err(fault.clone()),
            Action::NearMiss(_) => {
                self.out.push_str(directive.typed());
                Ok(())
            }
        }
    }

    /// Returns the parsed value of an argument. An argument that contains directives is first expanded.
    #[inline]
    pub(super) fn resolve<'t, T: FromArgument>(
        &mut self,
        directive: &Directive,
        arg: &'t Arg<T>,
    ) -> Result<Resolved<'t, T>, Error> {
        match arg {
            Arg::Fixed(value) => Ok(Resolved::Fixed(value)),
            _ => self.resolve_in(self.context(directive), arg),
        }
    }

    fn resolve_in<'t, T: FromArgument>(&mut self, context: Context, arg: &'t Arg<T>) -> Result<Resolved<'t, T>, Error> {
        match arg {
            Arg::Fixed(value) => Ok(Resolved::Fixed(value)),
            Arg::Computed(text) => {
                let start = self.append_argument(text)?;
                self.parse_computed(context, start)
            }
            Arg::Invalid(invalid) => Err(downgrade_to_warning(arg.fault(context).unwrap_or(&invalid.error).clone())),
        }
    }

    /// Like [`resolve`](Eval::resolve), for a target. A computed one gets the filter that was compiled apart from it.
    pub(super) fn resolve_call<'t>(
        &mut self,
        context: Context,
        target: &'t Arg<Call>,
    ) -> Result<Resolved<'t, Call>, Error> {
        let call = self.resolve_in(context, target)?;
        match target.computed().and_then(filter_of) {
            Some(filter) => call
                .clone()
                .with_filter(Arc::clone(filter), context)
                .map(Resolved::Uncached)
                .map_err(downgrade_to_warning),
            None => Ok(call),
        }
    }

    /// Parses the expanded argument that is in the output from `start` on, and removes it from the output.
    pub(super) fn parse_computed<'t, T: FromArgument>(
        &mut self,
        context: Context,
        start: usize,
    ) -> Result<Resolved<'t, T>, Error> {
        // Parsing costs far more for each byte than copying does.
        self.spend((self.out.len() - start) as u64 / 8)?;
        let typed = &self.out[start..];
        let value = self.buffers.parse_cache.get(typed, context.table, || T::read(typed, context));
        self.out.truncate(start);
        value.map_err(downgrade_to_warning)
    }

    /// Returns the context for looking up the names in a directive's arguments.
    pub(super) fn context(&self, directive: &Directive) -> Context<'a> {
        Context { program: self.program, table: directive.origin.table, suggest: self.would_warn(directive) }
    }

    fn roll_table(&mut self, directive: &Directive, call: &Arg<Call>, distinct: bool) -> EvalResult {
        let call = self.resolve_call(self.context(directive), call)?;
        match self.call_distinctly(&call, &Lines::inside_text(self.out.len()), distinct)? {
            Some(too_few) => self.warn(&directive.action, || too_few.or_at(&directive.place())),
            None => Ok(()),
        }
    }

    fn print_total(&mut self, directive: &Directive, dice: &Arg<Dice>) -> EvalResult {
        let dice = self.resolve(directive, dice)?;
        let total = self.roll(&dice).map_err(downgrade_to_warning)?;
        self.write_integer(total);
        Ok(())
    }

    fn int(&mut self, directive: &Directive, [first, second]: &[Arg<i64>; 2]) -> EvalResult {
        let (first, second) = (*self.resolve(directive, first)?, *self.resolve(directive, second)?);
        let above_lowest = self.chooser.below(first.abs_diff(second) + 1)?;
        self.write_integer(first.min(second) + above_lowest as i64);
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

    /// Prints the options that are not empty, with the separator between them. The separator is expanded once into the
    /// output, copied from there, and removed at the end.
    fn join(&mut self, separator: &Text, options: &[Text]) -> EvalResult {
        self.spend(options.len() as u64 / 8)?;
        let separator = self.append_argument(separator)?..self.out.len();
        let mut series = self.start_series();
        for option in options {
            self.merge_point(&mut series)?;
            let before = self.out.len();
            if before > separator.end {
                self.out.extend_from_within(separator.clone());
            }
            let start = self.append_argument(option)?;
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
        let rows = list.inline_rows.get_or_init(|| {
            let editable = if list.name.subtable.is_some() { options } else { &[] };
            let signatures = editable.iter().map(|option| Signature::of_label(&option.to_string()));
            Arc::new(ListRows::even(options.len(), signatures.collect()))
        });
        match self.scope.draw_inline(list, rows, self.chooser)? {
            Some(chosen) => self.expand(&options[chosen]),
            None => Ok(()),
        }
    }

    /// Expands a text on a stream of its own, with every list at its beginning.
    fn seeded(&mut self, key: &Text, text: &Text) -> EvalResult {
        if let Some(name) = key.as_plain().map(str::trim).filter(|name| self.scope.has_variable(name)) {
            let warning = unresolved(format!("the key of `seeded` is the word {}, not that variable", quote(name)));
            self.warn(key, || {
                warning.with_help(format!("write `{{{{={name}}}}}` for its value, or put the word in quotes"))
            })?;
        }
        let key = self.expand_to_text(key)?;
        let is_quoted = |mark| key.trim().strip_prefix(mark)?.strip_suffix(mark);
        let stream = Rng::from_seed(['"', '\''].into_iter().find_map(is_quoted).unwrap_or(key.trim()));
        let (outer, lists) = (self.chooser.switch_stream(Some(stream)), self.scope.memory.set_lists_aside());
        let result = self.expand(text);
        self.scope.memory.bring_lists_back(lists);
        self.chooser.switch_stream(outer);
        result
    }

    /// Calls one of the game's custom tokens.
    fn custom(&mut self, token: usize, arguments: &[Text]) -> EvalResult {
        let mut expanded = Vec::with_capacity(arguments.len());
        for argument in arguments {
            expanded.push(self.expand_to_string(argument)?);
        }
        self.spend(arguments.len() as u64 / 8)?;
        let mut call = TokenCall::new(expanded, self.chooser.rng()?, &self.program.limits);
        let text = (self.program.tokens[token].1)(&mut call).map_err(|error| error.with_severity(Severity::Error))?;
        self.out.push_str(&text);
        Ok(())
    }
}
