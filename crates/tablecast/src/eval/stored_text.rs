//! The directives that store text and read it back: `set`, `get`, `push`, `pop` and `keep`.

use super::scope::{Found, LookupCost};
use super::variables::{Variable, Variables};
use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Error, quote};
use crate::program::Text;
use crate::value::ExprValue;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn set(&mut self, name: &Text, value: &Text) -> EvalResult {
        let variable = self.build_variable(name, [value])?;
        self.scope.variables.set(variable);
        Ok(())
    }

    pub(super) fn push(&mut self, name: &Text, options: &[Text]) -> EvalResult {
        let variable = self.build_variable(name, options)?;
        self.scope.variables.push(variable);
        Ok(())
    }

    /// Builds a variable by expanding its name and each of its pieces. The caller stores it.
    pub(super) fn build_variable<'t>(
        &mut self,
        name: &Text,
        pieces: impl IntoIterator<Item = &'t Text>,
    ) -> Result<Box<Variable>, Error> {
        let (mut variable, start) = (self.with_name(name, Variables::start)?, self.out.len());
        self.spend(self.scope.search_cost())?;
        for piece in pieces {
            self.append_argument(piece)?;
            self.spend(u64::from(variable.pieces() > 0))?;
            variable.add_piece(&self.out[start..]);
            self.out.truncate(start);
        }
        Ok(variable)
    }

    /// Expands a variable's name, and passes it to `work`. A plain name was trimmed when it was compiled.
    #[inline]
    fn with_name<T>(&mut self, name: &Text, work: impl FnOnce(&mut Variables, &str) -> T) -> Result<T, Error> {
        if let Some(name) = self.plain_argument(name)? {
            return Ok(work(self.scope.variables, name));
        }
        let start = self.append_argument(name)?;
        let done = work(self.scope.variables, self.out[start..].trim());
        self.out.truncate(start);
        Ok(done)
    }

    pub(super) fn pop(&mut self, name: &Text) -> EvalResult {
        self.with_name(name, Variables::pop)?;
        self.spend(self.scope.search_cost())
    }

    /// Prints a variable or kept text, or else the fallback. If the variable holds several options, one is picked at
    /// random.
    pub(super) fn get(&mut self, name: &Text, fallback: Option<&Text>) -> EvalResult {
        self.spend(self.scope.search_cost())?;
        let start = self.append_argument(name)?;
        let name = self.out[start..].trim();
        let found =
            match self.scope.variables.get(name).filter(|variable| variable.row.is_none() && variable.pieces() > 1) {
                Some(options) => {
                    Some(Found::Text(options.piece(self.chooser.below(options.pieces() as u64)? as usize)))
                }
                None => self.scope.named(name),
            };
        if found.is_none() && fallback.is_none() {
            return Err(unresolved(format!("the variable {} is not set", quote(name))));
        }
        self.out.truncate(start);
        match found {
            Some(Found::Text(text)) => self.out.push_str(text),
            Some(other) => {
                let value = other.into_value(&LookupCost::default());
                self.charge_for(&value)?;
                self.write(value);
            }
            None => fallback.map_or(Ok(()), |fallback| self.expand(fallback))?,
        }
        Ok(())
    }

    /// Prints the text that is kept under a name. If there is none yet, it expands `value` and keeps that.
    pub(super) fn keep(&mut self, name: &Text, value: &Text) -> EvalResult {
        let name = self.append_argument(name)?..self.out.len();
        match self.scope.memory.kept.get(self.out[name.clone()].trim()) {
            Some(ExprValue::Text(kept)) => self.out.push_str(kept),
            Some(stored) => {
                let stored = stored.clone();
                self.charge_for(&stored)?;
                self.write(stored);
            }
            None => {
                let start = self.append_argument(value)?;
                self.scope.memory.keep(self.out[name.clone()].trim(), &self.out[start..]);
            }
        }
        self.out.drain(name);
        Ok(())
    }
}
