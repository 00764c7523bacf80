//! The directives that choose or repeat a text by a value: `select`, `if`, `either`, `match` and `each`.

use super::expression::matches;
use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Error, quote};
use crate::functions::items;
use crate::program::{Branches, Formula, Operand, Text};
use crate::value::ExprValue;

impl<C: Chooser> Eval<'_, C> {
    /// Evaluates an operand. Returns `None` for a variable or attribute that is unset.
    pub(super) fn operand_value(&mut self, operand: &Operand) -> Result<Option<ExprValue>, Error> {
        match operand {
            Operand::Text(text) => self.expand_to_text(text).map(ExprValue::Text).map(Some),
            Operand::Path(path) => self.path_value(path),
        }
    }

    pub(super) fn select(&mut self, index: &Operand, options: &[Text]) -> EvalResult {
        let value = self.operand_value(index)?.ok_or_else(|| {
            let path = index.path().map(ToString::to_string).unwrap_or_default();
            unresolved(format!("{} is not set", quote(&path)))
        })?;
        let number = if let ExprValue::Bool(truth) = value {
            Some(truth.into())
        } else {
            value.as_number().and_then(|it| it.as_whole())
        };
        match number.and_then(|index| options.get(usize::try_from(index).ok()?)) {
            Some(option) => self.expand(option),
            None => Err(no_option(&value, options.len())),
        }
    }

    pub(super) fn branch(&mut self, condition: &Formula, [yes, no]: &[Text; 2]) -> EvalResult {
        let holds = self.formula_holds(condition)?;
        self.expand(if holds { yes } else { no })
    }

    pub(super) fn match_value(&mut self, value: &Formula, branches: &Branches) -> EvalResult {
        let value = self.formula_value(value)?;
        self.spend((branches.values.len() * value.size() / 64) as u64)?;
        match branch_for(branches, &value) {
            Some(at) => self.expand(&branches.texts[at]),
            None => Err(unresolved(format!("`match` has no branch for {}", quote(&value.to_text())))
                .with_help("add one, or end with `|else=…`")),
        }
    }

    /// An item that gives no text gets no separator, so `{if …}` inside the text can leave items out.
    pub(super) fn each(&mut self, name: &Text, list: &Formula, [text, between]: &[Text; 2]) -> EvalResult {
        let (list, start) = (self.formula_value(list)?, self.out.len());
        let mut series = self.start_series();
        for (at, item) in items(&list)?.iter().enumerate() {
            self.merge_point(&mut series)?;
            self.spend(1)?;
            let before = self.out.len();
            if at > 0 {
                self.expand(between)?;
                self.drop_output(if before == start { before } else { self.out.len() })?;
            }
            let (variable, body) = (self.typed_variable(name, item.clone())?, self.out.len());
            self.scope.variables.push(variable);
            self.expand(text)?;
            self.pop(name)?;
            self.drop_output(if self.out.len() == body { before } else { self.out.len() })?;
            self.check_size()?;
        }
        Ok(())
    }
}

/// Returns the first branch that fits a value, or else the `else`.
pub fn branch_for(branches: &Branches, value: &ExprValue) -> Option<usize> {
    let fitting = branches.values.iter().position(|written| written.as_ref().is_some_and(|it| matches(it, value)));
    fitting.or_else(|| branches.values.iter().position(Option::is_none))
}

/// Creates the warning for a `select` whose index is not that of an option.
#[cold]
fn no_option(index: &ExprValue, options: usize) -> Error {
    unresolved(format!("`select` has no option {}: they run from 0 to {}", quote(&index.to_string()), options - 1))
}
