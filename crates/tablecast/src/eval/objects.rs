//! The directives that read attributes, and that pick among objects and items.

use super::scope::{Effort, Found, no_object};
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::Error;
use crate::host::{Among, candidates};
use crate::notation::Path;
use crate::program::{Operand, Text};
use crate::value::Value;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn write_path(&mut self, path: &Path) -> EvalResult {
        let effort = Effort::default();
        let done = self.scope.follow(&path.0, self.program, &effort).map(|found| match found {
            Some(Found::Text(text)) => self.out.push_str(text),
            Some(Found::Value(value)) => drop(std::fmt::Write::write_fmt(self.out, format_args!("{value}"))),
            None => {}
        });
        self.settle(self.scope.search_cost() + effort.steps()).and(done)
    }

    pub(super) fn text_value(&mut self, text: &Text) -> Result<Value, Error> {
        let start = self.argument(text)?;
        let value = self.buffers.lend(&self.out[start..]);
        self.out.truncate(start);
        Ok(value)
    }

    pub(super) fn path_value(&mut self, path: &Path) -> Result<Option<Value>, Error> {
        let effort = Effort::default();
        let into_value = |found| match found {
            Found::Text(text) => self.buffers.lend(text),
            Found::Value(value) => value.into_owned(),
        };
        let value = self.scope.follow(&path.0, self.program, &effort).map(|found| found.map(into_value));
        effort.add(value.iter().flatten().map(Value::size).sum());
        self.settle(1 + self.scope.search_cost() + effort.steps()).and(value)
    }

    pub(super) fn pick_object(&mut self, among: Among, object: &Text, kind: Option<&Text>) -> EvalResult {
        let object = self.owned(object)?;
        let kind = kind.map(|kind| self.owned(kind)).transpose()?;
        let object = if object == "this" { self.scope.named_this()? } else { object.trim() };
        if !self.scope.has_object(object) {
            return Err(no_object(object));
        }
        let kind = kind.as_deref().map(str::trim);
        let (names, steps) = candidates(self.scope.world, among, object, kind, self.steps_left);
        self.settle(steps)?;
        self.pick_from(&names)
    }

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
