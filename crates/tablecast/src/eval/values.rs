//! The directives that print and keep typed values: `=`, `let`, `store` and `ask`.

use super::scope::{LookupCost, held_value};
use super::variables::Variable;
use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::notation::expression::Expr;
use crate::program::{Formula, Text};
use crate::value::ExprValue;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn print_value(&mut self, formula: &Formula) -> EvalResult {
        let cost = LookupCost::default();
        // A name alone is the commonest expression, and its value need not be copied to be printed.
        if let (&Expr::Name(name), true) = (&formula.root, self.is_unobserved())
            && let Some(value) = held_value(self.scope.variables, &formula.names[name].path.0, &cost)
        {
            let size = value.size();
            value.push_to(self.out);
            return self.charge_for_look_up(&cost).and_then(|()| self.charge_for_bytes(size));
        }
        let value = self.formula_value(formula)?;
        self.charge_for(&value)?;
        value.push_to(self.out);
        Ok(())
    }

    /// Builds a variable that holds a value. The caller stores it.
    pub(super) fn typed_variable(&mut self, name: &Text, value: ExprValue) -> Result<Box<Variable>, Error> {
        let mut variable = self.build_variable(name, [])?;
        variable.value = Some(value);
        Ok(variable)
    }

    pub(super) fn let_value(&mut self, name: &Text, formula: &Formula) -> EvalResult {
        let mut variable = self.build_variable(name, [])?;
        let value = self.value_to_keep(formula)?;
        self.explain_value(|| variable.name().into(), &value);
        variable.value = Some(value);
        self.scope.variables.set(variable);
        Ok(())
    }

    pub(super) fn store_value(&mut self, name: &Text, formula: &Formula) -> EvalResult {
        let mut variable = self.build_variable(name, [])?;
        let (value, name) = (self.value_to_keep(formula)?, variable.name());
        if self.scope.memory.records.contains_key(name) {
            return Err(unresolved(format!(
                "{} is a record, so a value cannot be stored under that name",
                quote(name)
            )));
        }
        self.spend(4)?;
        self.explain_value(|| name.into(), &value);
        self.scope.memory.store(name, value.clone());
        if self.scope.has_variable(name) {
            variable.value = Some(value);
            self.scope.variables.set(variable);
        }
        Ok(())
    }

    /// Sets an input's variable to the value that it was given, or else to its default.
    pub(super) fn ask(&mut self, name: &Text, options: &[Text]) -> EvalResult {
        let mut variable = self.build_variable(name, [])?;
        let (given, searched) = self.scope.input(variable.name(), self.program);
        self.spend((options.len() + searched / 8) as u64)?;
        let value = match (given, options) {
            (Some(given), [] | [_]) => given,
            (Some(given), _) => self.option_for(&given, variable.name(), options)?,
            (None, _) => options.first().map_or(Ok(ExprValue::EMPTY), |first| self.option(first))?,
        };
        self.explain_value(|| variable.name().into(), &value);
        variable.value = Some(value);
        self.scope.variables.set(variable);
        Ok(())
    }

    fn option(&mut self, option: &Text) -> Result<ExprValue, Error> {
        Ok(self.expand_to_text(option)?.trim().into())
    }

    /// Returns the option that a value names, in the option's own spelling.
    fn option_for(&mut self, given: &ExprValue, name: &str, options: &[Text]) -> Result<ExprValue, Error> {
        const MAX_LISTED: usize = 40;
        let mut listed = Vec::new();
        for option in options {
            let option = self.option(option)?;
            if option.compare(given, true).is_eq() {
                return Ok(option);
            }
            listed.extend((listed.len() < MAX_LISTED).then(|| quote(&option.to_text())));
        }
        let more = if options.len() > MAX_LISTED { ", …" } else { "" };
        let message =
            format!("{} cannot be {}: it is one of {}{more}", quote(name), quote(&given.to_text()), listed.join(", "));
        Err(Error::error(Code::BadInput, message))
    }
}
