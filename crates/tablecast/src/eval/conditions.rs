//! The directives that choose by a value: `select`, `if` and `either`.

use std::cmp::Ordering;

use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Error, quote};
use crate::program::{Condition, Operand, Text};
use crate::value::Value;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn value(&mut self, operand: &Operand) -> Result<Option<Value>, Error> {
        match operand {
            Operand::Text(text) => self.text_value(text).map(Some),
            Operand::Path(path) => self.path_value(path),
        }
    }

    /// What is unset cannot be compared or used as an index.
    fn set_value(&mut self, operand: &Operand) -> Result<Value, Error> {
        self.value(operand)?.ok_or_else(|| {
            let path = operand.path().map(ToString::to_string).unwrap_or_default();
            unresolved(format!("{} is not set", quote(&path)))
        })
    }

    pub(super) fn select(&mut self, index: &Operand, options: &[Text]) -> EvalResult {
        let value = self.set_value(index)?;
        let number = if let Value::Bool(truth) = value { Some(f64::from(truth)) } else { value.as_number() };
        let index = number.filter(|number| number.fract() == 0.0 && *number >= 0.0);
        match index.and_then(|index| options.get(index as usize)) {
            Some(option) => {
                self.buffers.take_back(value);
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
        let (each, decides) = match condition {
            Condition::Alone(operand) => return self.is_true(operand),
            Condition::Compare(left, comparison, right) => {
                return self.order(left, right).map(|order| comparison.holds(order));
            }
            Condition::Not(inner) => (std::slice::from_ref(&**inner), None),
            Condition::All(each) => (&each[..], Some(false)),
            Condition::Any(each) => (&each[..], Some(true)),
        };
        let mut last = false;
        self.deeper(|eval| {
            for condition in each {
                last = eval.holds(condition)?;
                if Some(last) == decides {
                    break;
                }
            }
            Ok(())
        })?;
        Ok(last ^ decides.is_none())
    }

    fn is_true(&mut self, operand: &Operand) -> Result<bool, Error> {
        let Some(value) = self.value(operand)? else { return Ok(false) };
        let is_true = value.is_true();
        self.buffers.take_back(value);
        Ok(is_true)
    }

    fn order(&mut self, left: &Operand, right: &Operand) -> Result<Ordering, Error> {
        let (left, right) = (self.set_value(left)?, self.set_value(right)?);
        let as_numbers = left.as_number().zip(right.as_number()).and_then(|(left, right)| left.partial_cmp(&right));
        let order = as_numbers.unwrap_or_else(|| self.order_as_text(&left, &right));
        self.buffers.take_back(right);
        self.buffers.take_back(left);
        Ok(order)
    }

    fn order_as_text(&mut self, left: &Value, right: &Value) -> Ordering {
        let start = self.out.len();
        self.write(left);
        let middle = self.out.len();
        self.write(right);
        // Quest prints and compares its truth values as `True` and `False`.
        if matches!(left, Value::Bool(_)) || matches!(right, Value::Bool(_)) {
            self.out[start..].make_ascii_lowercase();
        }
        let order = self.out[start..middle].cmp(&self.out[middle..]);
        self.out.truncate(start);
        order
    }
}

#[cold]
fn no_option(index: &Value, options: usize) -> Error {
    unresolved(format!("`select` has no option {}: they run from 0 to {}", quote(&index.to_string()), options - 1))
}
