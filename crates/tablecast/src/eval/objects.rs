//! The directives that read variables and attributes by path, and that pick among objects or the items of a list.

use super::scope::{Found, LookupCost, no_object};
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::Error;
use crate::host::{Among, candidates};
use crate::notation::Path;
use crate::program::{Operand, Text};
use crate::value::Value;

impl<C: Chooser> Eval<'_, C> {
    /// Prints the value at a path, or nothing if it is unset.
    pub(super) fn write_path(&mut self, path: &Path) -> EvalResult {
        let cost = LookupCost::default();
        let result = self.scope.look_up_path(&path.0, self.program, &cost).map(|found| match found {
            Some(Found::Text(text)) => self.out.push_str(text),
            Some(Found::Value(value)) => drop(std::fmt::Write::write_fmt(self.out, format_args!("{value}"))),
            None => {}
        });
        self.spend_afterwards(self.scope.search_cost() + cost.steps()).and(result)
    }

    /// Expands a text into a value.
    pub(super) fn text_value(&mut self, text: &Text) -> Result<Value, Error> {
        let start = self.append_argument(text)?;
        let value = self.buffers.pooled_value(&self.out[start..]);
        self.out.truncate(start);
        Ok(value)
    }

    /// Returns the value at a path, or `None` if it is unset.
    pub(super) fn path_value(&mut self, path: &Path) -> Result<Option<Value>, Error> {
        let cost = LookupCost::default();
        let into_value = |found| match found {
            Found::Text(text) => self.buffers.pooled_value(text),
            Found::Value(value) => value.into_owned(),
        };
        let value = self.scope.look_up_path(&path.0, self.program, &cost).map(|found| found.map(into_value));
        cost.add(value.iter().flatten().map(Value::size).sum());
        self.spend_afterwards(1 + self.scope.search_cost() + cost.steps()).and(value)
    }

    pub(super) fn pick_object(&mut self, among: Among, object: &Text, kind: Option<&Text>) -> EvalResult {
        let object = self.expand_to_string(object)?;
        let kind = kind.map(|kind| self.expand_to_string(kind)).transpose()?;
        let object = if object == "this" { self.scope.named_this()? } else { object.trim() };
        if !self.scope.has_object(object) {
            return Err(no_object(object));
        }
        let kind = kind.as_deref().map(str::trim);
        let (names, steps) = candidates(self.scope.world, among, object, kind, self.steps_left);
        self.spend_afterwards(steps)?;
        self.pick_from(&names)
    }

    /// Prints one item of a list, or one of the parts of a text between its semicolons.
    pub(super) fn pick_item(&mut self, list: &Operand) -> EvalResult {
        match self.value(list)?.unwrap_or("".into()) {
            Value::List(items) => self.pick_from(&items),
            other => self.pick_from(&other.to_string().split(';').collect::<Vec<_>>()),
        }
    }

    fn pick_from(&mut self, items: &[impl std::fmt::Display]) -> EvalResult {
        if !items.is_empty() {
            let chosen = self.chooser.below(items.len() as u64)?;
            self.write(&items[chosen as usize]);
        }
        Ok(())
    }
}
