//! The directives that read and write variables and the world, and those that test them.

use std::cmp::Ordering;

use super::draw::Drawn;
use super::scope::{Effort, Found, no_object};
use super::{Chooser, Done, Eval, unresolved};
use crate::diagnostic::{Error, quote};
use crate::host::candidates;
use crate::program::{Call, Cell, Column, Kind};
use crate::roller::RolledRow;
use crate::text::{Action, Among, Arg, Condition, Directive, Operand, Part, Path, Text};
use crate::value::Value;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn write_path(&mut self, path: &Path) -> Done {
        let effort = Effort::default();
        let done = self.scope.follow(&path.0, self.program, &effort).map(|found| match found {
            Some(Found::Text(text)) => self.out.push_str(text),
            Some(Found::Value(value)) => drop(std::fmt::Write::write_fmt(self.out, format_args!("{value}"))),
            None => {}
        });
        self.settle(self.scope.search_cost() + effort.steps()).and(done)
    }

    fn value(&mut self, operand: &Operand) -> Result<Option<Value>, Error> {
        match operand {
            Operand::Text(text) => self.text_value(text).map(Some),
            Operand::Path(path) => self.path_value(path),
        }
    }

    fn text_value(&mut self, text: &Text) -> Result<Value, Error> {
        let start = self.argument(text)?;
        let value = self.notes.lend(&self.out[start..]);
        self.out.truncate(start);
        Ok(value)
    }

    fn path_value(&mut self, path: &Path) -> Result<Option<Value>, Error> {
        let effort = Effort::default();
        let into_value = |found| match found {
            Found::Text(text) => self.notes.lend(text),
            Found::Value(value) => value.into_owned(),
        };
        let value = self.scope.follow(&path.0, self.program, &effort).map(|found| found.map(into_value));
        effort.add(value.iter().flatten().map(Value::size).sum());
        self.settle(1 + self.scope.search_cost() + effort.steps()).and(value)
    }

    /// What is unset cannot be compared or used as an index.
    fn set_value(&mut self, operand: &Operand) -> Result<Value, Error> {
        self.value(operand)?.ok_or_else(|| {
            let path = if let Operand::Path(path) = operand { path.0.join(".") } else { String::new() };
            unresolved(format!("{} is not set", quote(&path)))
        })
    }

    pub(super) fn select(&mut self, index: &Operand, options: &[Text]) -> Done {
        let value = self.set_value(index)?;
        let number = if let Value::Bool(truth) = value { Some(f64::from(truth)) } else { value.as_number() };
        let index = number.filter(|number| number.fract() == 0.0 && *number >= 0.0);
        match index.and_then(|index| options.get(index as usize)) {
            Some(option) => {
                self.notes.take_back(value);
                self.expand(option)
            }
            None => Err(no_option(&value, options.len())),
        }
    }

    pub(super) fn branch(&mut self, condition: &Condition, yes: &Text, no: &Text) -> Done {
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
        self.notes.take_back(value);
        Ok(is_true)
    }

    fn order(&mut self, left: &Operand, right: &Operand) -> Result<Ordering, Error> {
        let (left, right) = (self.set_value(left)?, self.set_value(right)?);
        let as_numbers = left.as_number().zip(right.as_number()).and_then(|(left, right)| left.partial_cmp(&right));
        let order = as_numbers.unwrap_or_else(|| self.order_as_text(&left, &right));
        self.notes.take_back(right);
        self.notes.take_back(left);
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

    pub(super) fn set(&mut self, name: &Text, value: &Text) -> Done {
        let variable = self.variable(name, [value])?;
        self.scope.variables.set(variable);
        Ok(())
    }

    pub(super) fn push(&mut self, name: &Text, options: &[Text]) -> Done {
        let variable = self.variable(name, options)?;
        self.scope.variables.push(variable);
        Ok(())
    }

    fn variable<'t>(
        &mut self,
        name: &Text,
        pieces: impl IntoIterator<Item = &'t Text>,
    ) -> Result<super::variables::Variable, Error> {
        let start = self.argument(name)?;
        let mut variable = self.scope.variables.start(&self.out[start..]);
        self.spend(self.scope.search_cost())?;
        for piece in pieces {
            self.out.truncate(start);
            self.argument(piece)?;
            self.spend(u64::from(variable.pieces() > 0))?;
            variable.add_piece(&self.out[start..]);
        }
        self.out.truncate(start);
        Ok(variable)
    }

    pub(super) fn pop(&mut self, name: &Text) -> Done {
        let start = self.argument(name)?;
        self.scope.variables.pop(self.out[start..].trim());
        self.out.truncate(start);
        self.spend(self.scope.search_cost())
    }

    pub(super) fn get(&mut self, name: &Text, fallback: Option<&Text>) -> Done {
        self.spend(self.scope.search_cost())?;
        let start = self.argument(name)?;
        let name = self.out[start..].trim();
        let text =
            match self.scope.variables.get(name).filter(|variable| variable.row.is_none() && variable.pieces() > 1) {
                Some(options) => Some(options.piece(self.chooser.below(options.pieces() as u64)? as usize)),
                None => self.scope.text_of(name),
            };
        if text.is_none() && fallback.is_none() {
            return Err(unresolved(format!("the variable {} is not set", quote(name))));
        }
        self.out.truncate(start);
        self.out.push_str(text.unwrap_or_default());
        fallback.filter(|_| text.is_none()).map_or(Ok(()), |fallback| self.expand(fallback))
    }

    pub(super) fn keep(&mut self, name: &Text, value: &Text) -> Done {
        let name = self.argument(name)?..self.out.len();
        match self.scope.memory.kept.get(self.out[name.clone()].trim()) {
            Some(kept) => self.out.push_str(kept),
            None => {
                let start = self.argument(value)?;
                self.scope.memory.keep(self.out[name.clone()].trim(), &self.out[start..]);
            }
        }
        self.out.drain(name);
        Ok(())
    }

    pub(super) fn keep_row(&mut self, directive: &Directive, name: &Text, call: &Arg<Call>) -> Done {
        let call = self.resolve(directive, call)?;
        let Some(drawn) = self.draw_one(&call, true)? else { return self.set(name, &Text::default()) };
        let step = self.open_row_step(drawn);
        let row = &self.program.content(drawn.subtable).rows[drawn.row];
        let said = self.fire_event(row)?;
        let nothing = Text::default();
        let cells = row.fields().iter().map(|field| if let Cell::Text(text) = &field.cell { text } else { &nothing });
        let mut variable = self.variable(
            name,
            [&row.label, row.text_in(Column::Description).unwrap_or(&nothing)].into_iter().chain(cells),
        )?;
        variable.row = Some(drawn);
        self.close_step_with(step, variable.piece(0));
        self.scope.variables.set(variable);
        self.out.push_str(&said);
        Ok(())
    }

    /// One row of a target's first subtable.
    fn draw_one(&mut self, call: &Call, wants_roll: bool) -> Result<Option<Drawn>, Error> {
        let (program, replaced) = (self.program, call.roll.as_ref());
        let Some(&subtable) = program.starts(call).first() else {
            let table = &program.tables[call.table];
            return Err(if let Kind::Broken(error) = &table.kind {
                error.clone()
            } else {
                unresolved(format!("{} has no rows", quote(&table.key)))
            });
        };
        let has_dice = program.subtables[subtable].list.is_none()
            && program.content(subtable).picker.ranged(&program.limits).is_ok();
        self.draw_told(subtable, |eval| match wants_roll && has_dice {
            true => eval.draw_by_dice(subtable, replaced).map(Some),
            false => eval.draw(subtable, replaced),
        })
    }

    /// The next row with its columns, for a host that uses them itself. Its event does not run.
    pub fn next_row(&mut self, call: &Call) -> Result<Option<RolledRow>, Error> {
        let Some(drawn) = self.draw_one(call, false)? else { return Ok(None) };
        let (columns, row) =
            (&self.program.subtables[drawn.subtable].columns, &self.program.content(drawn.subtable).rows[drawn.row]);
        let mut result = RolledRow { label: self.owned(&row.label)?, ..self.blank_result(drawn) };
        for field in row.fields() {
            let value = match &field.cell {
                Cell::Label => result.label.as_str().into(),
                Cell::Text(text) => self.owned(text)?.into(),
                Cell::Data(value) => value.clone(),
            };
            result.fields.push((columns[field.column].to_string(), value));
        }
        result.description = row.text_in(Column::Description).map_or(Ok(String::new()), |text| self.owned(text))?;
        Ok(Some(result))
    }

    pub(super) fn pick_object(&mut self, among: Among, object: &Text, kind: Option<&Text>) -> Done {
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

    pub(super) fn pick_item(&mut self, list: &Text) -> Done {
        let value = match list {
            Text::Parts(parts)
                if let [Part::Directive(only)] = &parts[..]
                    && let Action::Path(path) = &only.action =>
            {
                self.path_value(path)?.unwrap_or("".into())
            }
            _ => self.text_value(list)?,
        };
        match value {
            Value::List(items) => self.pick_from(&items),
            other => self.pick_from(&other.to_string().split(';').collect::<Vec<_>>()),
        }
    }

    fn pick_from(&mut self, items: &[impl std::fmt::Display]) -> Done {
        if !items.is_empty() {
            let chosen = self.chooser.below(items.len() as u64)?;
            self.write(&items[chosen as usize]);
        }
        Ok(())
    }
}

#[cold]
fn no_option(index: &Value, options: usize) -> Error {
    unresolved(format!("`select` has no option {}: they run from 0 to {}", quote(&index.to_string()), options - 1))
}
