//! Expanding a record's fields, when it is made and when a field is rerolled.

use std::collections::BTreeSet;

use super::lines::Lines;
use super::scope::Draft;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::Error;
use crate::limits::BYTES_PER_STEP;
use crate::memory::StoredRecord;
use crate::outcome::RolledRow;
use crate::program::{Call, Column, Recipe, Record, Text};
use crate::spelling::end_caption;
use crate::value::{LARGEST_WHOLE, Value};

impl<C: Chooser> Eval<'_, C> {
    /// Expands a record's fields in order. A field that `old` has keeps its value, unless it is the `stale` one or it
    /// read a field that is expanded again.
    pub fn fill(
        &mut self,
        name: &str,
        record: &Record,
        old: &StoredRecord,
        stale: Option<&str>,
    ) -> Result<StoredRecord, Error> {
        let outer = self.scope.draft.replace(Box::new(Draft { name: name.to_owned(), ..Draft::default() }));
        let mut new = StoredRecord { key: old.key.clone(), ..StoredRecord::default() };
        let result = self.fill_draft(record, old, stale.into_iter().collect(), &mut new);
        new.fields = std::mem::replace(&mut self.scope.draft, outer).map(|draft| draft.fields).unwrap_or_default();
        // The record keeps any fields that have since been removed from its table.
        for (name, value) in old.fields.iter().filter(|(name, _)| record.names.find(name).is_none()) {
            new.fields.push((name.clone(), value.clone()));
        }
        result.map(|()| new)
    }

    /// Puts each field's value into the scope's draft, where later fields can read it, and notes in `new` which fields
    /// each one read.
    fn fill_draft<'r>(
        &mut self,
        record: &'r Record,
        old: &StoredRecord,
        mut stale: BTreeSet<&'r str>,
        new: &mut StoredRecord,
    ) -> EvalResult {
        let old_values: std::collections::BTreeMap<&str, &Value> =
            old.fields.iter().map(|(name, value)| (name.as_str(), value)).collect();
        for (name, field) in record.names.iter().zip(&record.fields) {
            let mut reads = old.reads.get(name).cloned().unwrap_or_default();
            let is_stale = stale.contains(name) || reads.iter().any(|read| stale.contains(read.as_str()));
            let value = match old_values.get(name).filter(|_| !is_stale) {
                Some(&value) => value.clone(),
                None => {
                    self.spend(1 + (name.len() / BYTES_PER_STEP) as u64)?;
                    let variable_count = self.scope.variables.len();
                    let step = self.open_step(|| (name.into(), None));
                    let value = self.evaluate_recipe(&field.recipe, field.is_text)?;
                    self.close_step_with(step, &value);
                    // A field can be rerolled on its own, so it must not leave variables for the next field.
                    self.scope.variables.truncate(variable_count);
                    reads = self.scope.draft.iter().flat_map(|draft| draft.reads.take()).collect();
                    stale.insert(name);
                    value
                }
            };
            new.reads.insert(name.to_owned(), reads);
            self.scope.draft.iter_mut().for_each(|draft| draft.fields.push((name.to_owned(), value.clone())));
        }
        Ok(())
    }

    fn evaluate_recipe(&mut self, recipe: &Recipe, is_text: bool) -> Result<Value, Error> {
        let mut items = Vec::new();
        match recipe {
            Recipe::Text(text) => return self.field_value(text, is_text),
            Recipe::Fixed(value) => {
                return self.spend(1 + (value.size() / BYTES_PER_STEP) as u64).map(|()| value.clone());
            }
            Recipe::Repeat(text, count) => {
                (0..*count).try_for_each(|_| self.field_value(text, is_text).map(|item| items.push(item)))?
            }
            Recipe::Each(each) => each.iter().try_for_each(|item| {
                self.nested(|eval| eval.evaluate_recipe(item, is_text).map(|item| items.push(item)))
            })?,
        }
        Ok(Value::List(items))
    }

    /// Expands a field's text. The result becomes a number if it spells a whole number, unless `is_text` is set.
    fn field_value(&mut self, text: &Text, is_text: bool) -> Result<Value, Error> {
        self.spend(2)?;
        let text = self.expand_to_string(text)?;
        // Convert only if the number prints as the same text, so that `007` stays text.
        let is_whole =
            |number: &i64| !is_text && number.unsigned_abs() <= LARGEST_WHOLE as u64 && number.to_string() == text;
        Ok(text.parse().ok().filter(is_whole).map_or(Value::Text(text), Value::from))
    }

    /// Prints a record that is rolled like a table. It is not stored.
    pub(super) fn print_temporary_record(&mut self, call: &Call, record: &Record, lines: &Lines) -> EvalResult {
        let key = &self.program.tables[call.table].key;
        let fields = self.fill(key, record, &StoredRecord::default(), None)?.fields;
        let mut label = String::new();
        for (position, (field, (_, value))) in record.fields.iter().zip(&fields).enumerate() {
            if call.column.is_none_or(|column| column == Column::Field(position)) {
                let mut line = self.open_line(lines, None, None);
                if call.column.is_none() {
                    self.out.push_str(&field.caption);
                    end_caption(self.out);
                    line.body = self.out.len();
                }
                self.write(value);
                label = call.column.map(|_| value.to_string()).unwrap_or_default();
                self.close_line(line, true)?;
                self.check_size()?;
            }
        }
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            let table = crate::model::DEFAULT.to_owned();
            trace.add_row(RolledRow { key: key.to_string(), table, label, number: 1, fields, ..RolledRow::default() });
        }
        self.check_trace()
    }
}
