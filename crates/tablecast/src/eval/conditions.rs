//! The directives that choose by a value: `select`, `if` and `either`.

use std::cmp::Ordering;

use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Error, quote};
use crate::program::{Condition, Operand, Text};
use crate::value::Value;

impl<C: Chooser> Eval<'_, C> {
    /// Evaluates an operand. Returns `None` for a variable or attribute that is unset.
    pub(super) fn value(&mut self, operand: &Operand) -> Result<Option<Value>, Error> {
        match operand {
            Operand::Text(text) => self.text_value(text).map(Some),
            Operand::Path(path) => self.path_value(path),
        }
    }

    /// Evaluates an operand that is to be compared or used as an index. An unset one gives a warning.
    fn required_value(&mut self, operand: &Operand) -> Result<Value, Error> {
        self.value(operand)?.ok_or_else(|| {
            let path = operand.path().map(ToString::to_string).unwrap_or_default();
            unresolved(format!("{} is not set", quote(&path)))
        })
    }

    pub(super) fn select(&mut self, index: &Operand, options: &[Text]) -> EvalResult {
        let value = self.required_value(index)?;
        let number = if let Value::Bool(truth) = value { Some(f64::from(truth)) } else { value.as_number() };
        let index = number.filter(|number| number.fract() == 0.0 && *number >= 0.0);
        match index.and_then(|index| options.get(index as usize)) {
            Some(option) => {
                self.buffers.recycle(value);
                self.expand(option)
            }
            None => Err(no_option(&value, options.len())),
        }
    }

    pub(super) fn branch(&mut self, condition: &Condition, [yes, no]: &[Text; 2]) -> EvalResult {
        let holds = self.holds(condition)?;
        self.expand(if holds { yes } else { no })
    }

    fn holds(&mut self, condition: &Condition) -> Result<bool, Error> {
        self.spend(1)?;
        // `short_circuit` is the value of a term that ends the evaluation. `not` has none, and negates its one term.
        let (terms, short_circuit) = match condition {
            Condition::Alone(operand) => return self.is_true(operand),
            Condition::Compare(left, comparison, right) => {
                return self.compare(left, right).map(|order| comparison.holds(order));
            }
            Condition::Not(inner) => (std::slice::from_ref(&**inner), None),
            Condition::All(terms) => (&terms[..], Some(false)),
            Condition::Any(terms) => (&terms[..], Some(true)),
        };
        let mut last = false;
        self.nested(|eval| {
            for condition in terms {
                last = eval.holds(condition)?;
                if Some(last) == short_circuit {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(last ^ short_circuit.is_none())
    }

    fn is_true(&mut self, operand: &Operand) -> Result<bool, Error> {
        let Some(value) = self.value(operand)? else { return Ok(false) };
        let is_true = value.is_true();
        self.buffers.recycle(value);
        Ok(is_true)
    }

    /// Compares two operands as numbers if both are numbers, and otherwise as text.
    fn compare(&mut self, left: &Operand, right: &Operand) -> Result<Ordering, Error> {
        let (left, right) = (self.required_value(left)?, self.required_value(right)?);
        let as_numbers = left.as_number().zip(right.as_number()).and_then(|(left, right)| left.partial_cmp(&right));
        let order = as_numbers.unwrap_or_else(|| self.compare_as_text(&left, &right));
        self.buffers.recycle(right);
        self.buffers.recycle(left);
        Ok(order)
    }

    fn compare_as_text(&mut self, left: &Value, right: &Value) -> Ordering {
        let start = self.out.len();
        self.write(left);
        let middle = self.out.len();
        self.write(right);
        // The Quest game engine prints and compares its booleans as `True` and `False`, so ignore case here.
        if matches!(left, Value::Bool(_)) || matches!(right, Value::Bool(_)) {
            self.out[start..].make_ascii_lowercase();
        }
        let order = self.out[start..middle].cmp(&self.out[middle..]);
        self.out.truncate(start);
        order
    }
}

/// Creates the warning for a `select` whose index is not that of an option.
#[cold]
fn no_option(index: &Value, options: usize) -> Error {
    unresolved(format!("`select` has no option {}: they run from 0 to {}", quote(&index.to_string()), options - 1))
}
