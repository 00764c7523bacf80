//! Rolling a record's fields, when it is made and when some of them are rolled again.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use smol_str::SmolStr;

use super::lines::Lines;
use super::scope::Draft;
use super::{Chooser, Eval, EvalResult, address};
use crate::diagnostic::Error;
use crate::limits::BYTES_PER_STEP;
use crate::outcome::RolledRow;
use crate::program::{Action, Call, Column, Directive, Formula, Part, Recipe, Record, RecordField, TableId, Text};
use crate::spelling::end_caption;
use crate::value::{ExprValue, StoredField, StoredRecord};

/// Which of a record's fields are rolled. So are the fields that it lacks, and those that read a field that changes. A
/// locked field never is.
#[derive(Clone, Copy)]
pub enum Reroll<'n> {
    All,
    Field(&'n str),
    /// Only those that read this field, which the caller has changed.
    ReadersOf(&'n str),
}

impl<C: Chooser> Eval<'_, C> {
    /// Rolls a record's fields in order. `name` is what `this` stands for in them.
    pub fn fill(
        &mut self,
        name: &str,
        record: &Record,
        old: &StoredRecord,
        reroll: Reroll,
    ) -> Result<StoredRecord, Error> {
        let outer = self.scope.draft.replace(Box::new(Draft { name: name.to_owned(), ..Draft::default() }));
        let result = self.fill_draft(record, old, reroll);
        let mut fields = std::mem::replace(&mut self.scope.draft, outer).map(|draft| draft.fields).unwrap_or_default();
        // The record keeps any fields that have since been removed from its table.
        fields.extend(old.fields.iter().filter(|field| record.names.find(&field.name).is_none()).cloned());
        result.map(|()| StoredRecord { key: old.key.clone(), fields, inputs: Vec::new() })
    }

    /// Puts each field into the scope's draft, where later fields can read it.
    fn fill_draft(&mut self, record: &Record, old: &StoredRecord, reroll: Reroll) -> EvalResult {
        let old_fields: BTreeMap<&str, &StoredField> = old.fields.iter().map(|field| (&*field.name, field)).collect();
        let mut changed = BTreeSet::from_iter(if let Reroll::ReadersOf(name) = reroll { Some(name) } else { None });
        for (position, field) in record.fields.iter().enumerate() {
            let (name, old) = (&record.names[position], old_fields.get(&*record.names[position]).copied());
            let is_asked = matches!(reroll, Reroll::All) || matches!(reroll, Reroll::Field(asked) if asked == &**name);
            let is_kept =
                |old: &&StoredField| old.is_locked || !(is_asked || old.reads.iter().any(|it| changed.contains(&**it)));
            let new = match old.filter(is_kept) {
                Some(old) => StoredField { caption: field.caption.clone(), ..old.clone() },
                None => {
                    changed.insert(name);
                    self.roll_field(name, field, old.map(|old| &old.value))?
                }
            };
            self.scope.draft.iter_mut().for_each(|draft| draft.fields.push(new.clone()));
        }
        Ok(())
    }

    fn roll_field(
        &mut self,
        name: &Arc<str>,
        field: &RecordField,
        old: Option<&ExprValue>,
    ) -> Result<StoredField, Error> {
        self.spend(1 + (name.len() / BYTES_PER_STEP) as u64)?;
        let old_records = old.into_iter().flat_map(ExprValue::records).map(|(_, record)| Arc::clone(record));
        self.scope.draft.iter_mut().zip([old_records]).for_each(|(draft, old)| draft.old_records = old.collect());
        let variable_count = self.scope.variables.len();
        let step = self.open_step(|| ((**name).into(), None));
        let mut value = self.evaluate_recipe(&field.recipe, field.is_text)?;
        self.close_step_with(step, &value);
        // A field can be rerolled on its own, so it must not leave variables for the next field.
        self.scope.variables.truncate(variable_count);
        // A record that is copied from elsewhere does not bring its locks, or it could never follow the original.
        if old.is_none_or(|old| old.records().all(|(_, record)| record.locked_paths().is_empty())) {
            value.for_each_record(&mut |record| record.fields.iter_mut().for_each(|field| field.is_locked = false));
        }
        let mut reads = Vec::new();
        if let Some(draft) = &mut self.scope.draft {
            reads.extend(draft.reads.take());
            // A list that has become shorter keeps the records that have a locked field.
            let locked: Vec<_> = draft.old_records.drain(..).filter(|it| !it.locked_paths().is_empty()).collect();
            value = match (value, old) {
                (value, _) if locked.is_empty() => value,
                (ExprValue::List(items), _) => {
                    ExprValue::List(items.iter().cloned().chain(locked.into_iter().map(ExprValue::Record)).collect())
                }
                (value, old) => old.cloned().unwrap_or(value),
            };
        }
        Ok(StoredField { name: Arc::clone(name), caption: field.caption.clone(), value, reads, is_locked: false })
    }

    /// Makes a record for `make`. In a field that is being rolled again, it takes the locked fields of the record that
    /// was in its place.
    pub(super) fn make_inner_record(&mut self, table: TableId, record: &Record) -> Result<StoredRecord, Error> {
        self.warn_of_load_problems(table, None)?;
        let key = &self.program.tables[table].key;
        let old = self.scope.draft.as_mut().and_then(|draft| draft.old_records.pop_front_if(|old| old.key == **key));
        let old = old.unwrap_or_else(|| Arc::new(StoredRecord { key: key.to_string(), ..Default::default() }));
        self.fill(key, record, &old, Reroll::All)
    }

    fn evaluate_recipe(&mut self, recipe: &Recipe, is_text: bool) -> Result<ExprValue, Error> {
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
        Ok(ExprValue::List(items.into()))
    }

    /// Expands a field's text. If all that it prints is one `{{=…}}`, the field keeps that value's type. A text that
    /// spells a whole number becomes a number. Neither happens if `is_text` is set.
    fn field_value(&mut self, text: &Text, is_text: bool) -> Result<ExprValue, Error> {
        self.spend(2)?;
        let value = match text {
            Text::Parts(parts)
                if !is_text
                    && let [before @ .., Part::Directive(last)] = &parts[..]
                    && let Action::Print(formula) = &last.action =>
            {
                self.as_argument(address(text), |eval| eval.last_value(before, last, formula))?
            }
            _ => ExprValue::Text(self.expand_to_text(text)?),
        };
        Ok(match value {
            ExprValue::Text(text) if !is_text => ExprValue::whole_number_or_text(&text),
            other => other,
        })
    }

    /// Returns the value of a text's last directive if the parts before it print nothing, and otherwise the whole text.
    fn last_value(&mut self, before: &[Part], last: &Directive, formula: &Formula) -> Result<ExprValue, Error> {
        let start = self.out.len();
        self.expand_parts(before)?;
        if self.out.len() > start {
            self.directive(last)?;
        } else if !self.is_skipped(last)? {
            let mut value = None;
            match self.nested(|eval| eval.value_to_keep(formula).map(|kept| value = Some(kept))) {
                Ok(()) => return Ok(value.unwrap_or(ExprValue::EMPTY)),
                Err(error) => self.recover(last, start, error)?,
            }
        }
        self.spend(((self.out.len() - start) / BYTES_PER_STEP) as u64)?;
        Ok(ExprValue::Text(self.take_output(start)))
    }

    /// Prints a record that is rolled like a table. It is not stored.
    pub(super) fn print_temporary_record(&mut self, call: &Call, record: &Record, lines: &Lines) -> EvalResult {
        let key = &self.program.tables[call.table].key;
        let made = self.fill(key, record, &StoredRecord::default(), Reroll::All)?;
        let mut label = String::new();
        for (position, field) in made.fields.iter().enumerate() {
            if call.column.is_none_or(|column| column == Column::Field(position)) {
                let mut line = self.open_line(lines, None);
                if call.column.is_none() {
                    self.out.push_str(&field.caption);
                    end_caption(self.out);
                    line.body = self.out.len();
                }
                match lines.stand_alone && call.column.is_none() {
                    true => field.value.write_as_field(0, self.out),
                    false => self.write(format_args!("{:#}", field.value)),
                }
                label = call.column.map(|_| format!("{:#}", field.value)).unwrap_or_default();
                self.close_line(line, true)?;
                self.check_size()?;
            }
        }
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            let (key, table, fields) = (SmolStr::new(key), crate::model::DEFAULT.into(), made.to_values());
            trace.add_row(RolledRow { key, table, label: label.into(), number: 1, fields, ..RolledRow::default() });
        }
        self.check_trace()
    }
}
