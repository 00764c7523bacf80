//! The directives that read variables and attributes by path, and that pick among objects or the items of a list.

use std::fmt::Write;

use super::scope::{Found, LookupCost, no_object};
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::Error;
use crate::host::{Among, candidates};
use crate::notation::Path;
use crate::program::{Operand, Text};
use crate::value::ExprValue;

impl<C: Chooser> Eval<'_, C> {
    /// Prints the value at a path, or nothing if it is unset.
    pub(super) fn write_path(&mut self, path: &Path) -> EvalResult {
        let cost = LookupCost::default();
        let result = self.scope.look_up_path(&path.0, self.program, &cost).map(|found| match found {
            Some(Found::Text(text)) => self.out.push_str(text),
            Some(Found::Value(value)) => drop(write!(self.out, "{value}")),
            Some(Found::Typed(value)) => {
                cost.add(value.size());
                let _ = write!(self.out, "{value:#}");
            }
            None => {}
        });
        self.spend_afterwards(self.scope.search_cost() + cost.steps()).and(result)
    }

    /// Returns the value at a path, or `None` if it is unset.
    pub(super) fn path_value(&mut self, path: &Path) -> Result<Option<ExprValue>, Error> {
        let cost = LookupCost::default();
        let value = self.scope.value_at(&path.0, self.program, &cost);
        self.charge_for_look_up(&cost).and(value)
    }

    #[inline]
    pub(super) fn charge_for_look_up(&mut self, cost: &LookupCost) -> EvalResult {
        self.spend_afterwards(1 + self.scope.search_cost() + cost.steps())
    }

    /// Returns a column of a row, a field of a record, an attribute of an object, or that of each item in a list.
    pub(super) fn attribute_value(&mut self, whole: ExprValue, name: &str) -> Result<Option<ExprValue>, Error> {
        let cost = LookupCost::default();
        let found = self.scope.look_up_attribute(&Found::Typed(whole), name, &cost);
        let value = found.map(|found| found.map(|found| found.into_value(&cost)));
        self.spend_afterwards(1 + cost.steps()).and(value)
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
        match self.operand_value(list)?.unwrap_or(ExprValue::EMPTY) {
            ExprValue::List(items) => self.pick_from(&items),
            other => self.pick_from(&format!("{other:#}").split(';').collect::<Vec<_>>()),
        }
    }

    fn pick_from(&mut self, items: &[impl std::fmt::Display]) -> EvalResult {
        if !items.is_empty() {
            let chosen = self.chooser.below(items.len() as u64)?;
            self.write(format_args!("{:#}", items[chosen as usize]));
        }
        Ok(())
    }
}
