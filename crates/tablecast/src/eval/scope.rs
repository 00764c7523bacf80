//! Resolving the names in a text, which can refer to variables, kept text, records and the world's objects.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::{BTreeSet, VecDeque};
use std::sync::Arc;

use super::draw::Drawn;
use super::variables::{Variable, Variables};
use super::{Chooser, unresolved};
use crate::diagnostic::{Diagnose, Error, quote};
use crate::host::{GAME, World};
use crate::limits::BYTES_PER_STEP;
use crate::memory::{List, ListRows, Memory};
use crate::notation::Path;
use crate::program::{Cell, Column, Program};
use crate::spelling::{comparing_cost, loosely_equal, position};
use crate::value::{ExprValue, RowValue, StoredField, StoredRecord, Value};

/// The variables that the caller gives to every result.
pub type Given = [(String, ExprValue)];

/// Everything that a text can refer to by name.
pub struct Scope<'a> {
    pub variables: &'a mut Variables,
    /// A variable that the result sets hides one of these.
    pub given: &'a Given,
    pub memory: &'a mut Memory,
    pub world: &'a mut dyn World,
    /// Whether rows' events are passed to the world. They are not in a dry run, such as one by `odds`.
    pub handles_events: bool,
    pub this: Option<&'a str>,
    /// The record whose fields are being expanded. While there is one, `this` refers to it.
    pub draft: Option<Box<Draft>>,
}

/// A record whose fields are still being expanded.
#[derive(Default)]
pub struct Draft {
    pub name: String,
    /// The fields that are finished.
    pub fields: Vec<StoredField>,
    /// The fields that the current field has read.
    pub reads: RefCell<BTreeSet<Arc<str>>>,
    /// The records that the current field held before, and that no new record has replaced yet.
    pub old_records: VecDeque<Arc<StoredRecord>>,
}

/// A value that a path led to, borrowed where possible.
pub enum Found<'s> {
    Text(&'s str),
    /// A value from the world or from a table.
    Value(Cow<'s, Value>),
    Typed(ExprValue),
}

impl<'s> Found<'s> {
    fn of(value: &'s ExprValue) -> Found<'s> {
        if let ExprValue::Text(text) = value { Found::Text(text) } else { Found::Typed(value.clone()) }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Found::Text(text) => Some(text),
            Found::Value(value) => value.as_str(),
            Found::Typed(ExprValue::Text(text)) => Some(text),
            Found::Typed(_) => None,
        }
    }

    #[inline]
    pub fn into_value(self, cost: &LookupCost) -> ExprValue {
        let copy = match self {
            Found::Text(text) => text.into(),
            Found::Value(value) => ExprValue::from(&*value),
            Found::Typed(value) => return value,
        };
        cost.add(copy.size());
        copy
    }
}

/// Counts the bytes that are searched or copied while following a path, so that they can be charged as steps.
#[derive(Default)]
pub struct LookupCost(std::cell::Cell<usize>);

impl LookupCost {
    #[inline]
    pub fn add(&self, bytes: usize) {
        self.0.set(self.0.get().saturating_add(bytes));
    }

    pub fn steps(&self) -> u64 {
        (self.0.get() / BYTES_PER_STEP) as u64
    }
}

impl Scope<'_> {
    /// Returns the name of the object or record that `this` refers to.
    pub fn this(&self) -> Option<&str> {
        self.draft.as_ref().map(|draft| draft.name.as_str()).or(self.this)
    }

    /// Returns the cost in steps of searching the variables and the draft's fields.
    #[inline]
    pub fn search_cost(&self) -> u64 {
        (self.variables.len() + self.given.len() + self.draft.as_ref().map_or(0, |draft| draft.fields.len())) as u64
            / 32
    }

    /// Draws from an inline list, at its position for the current `this`.
    pub fn draw_inline(
        &mut self,
        list: &List,
        rows: &Arc<ListRows>,
        chooser: &mut impl Chooser,
    ) -> Result<Option<usize>, Error> {
        let this = self.draft.as_ref().map(|draft| draft.name.as_str()).or(self.this);
        self.memory.draw(list, rows, this, &[], chooser)
    }

    /// Returns the variable with this name, or else the stored value. A row gives its label.
    #[inline]
    pub fn named(&self, name: &str) -> Option<Found<'_>> {
        match self.variables.get(name) {
            Some(Variable { value: Some(value), .. }) => Some(Found::of(value)),
            Some(variable) => Some(Found::Text(variable.piece(0))),
            None => self.given(name).or_else(|| self.memory.kept.get(name)).map(Found::of),
        }
    }

    /// Returns the names of the variables and of the stored values.
    pub fn known_names(&self) -> impl Iterator<Item = &str> {
        let others = self.given.iter().map(|(name, _)| name).chain(self.memory.kept.keys());
        self.variables.names().chain(others.map(String::as_str))
    }

    fn given(&self, name: &str) -> Option<&ExprValue> {
        self.given.iter().rfind(|(given, _)| given == name).map(|(_, value)| value)
    }

    pub fn has_variable(&self, name: &str) -> bool {
        self.variables.get(name).is_some() || self.given(name).is_some()
    }

    /// Returns the value for an input, whose name need not have the same letter case as what was given or stored. It
    /// also returns how many names may have been compared.
    pub fn input(&self, name: &str, program: &Program) -> (Option<ExprValue>, usize) {
        let is_alike = |(other, _): &(&String, &ExprValue)| loosely_equal(name, other);
        let given = || self.given.iter().rev().map(|(name, value)| (name, value)).find(is_alike);
        let value = match self.has_variable(name) {
            true => self.variable_value(name, program, &LookupCost::default()),
            false => given().or_else(|| self.memory.kept.get_key_value(name)).map(|(_, value)| value.clone()),
        };
        match value {
            Some(value) => (Some(value), self.given.len()),
            None => (self.memory.kept.iter().find(is_alike).map(|(_, value)| value.clone()), self.memory.kept.len()),
        }
    }

    /// Like [`named`](Scope::named), but a row stays a row.
    #[inline]
    fn variable_value(&self, name: &str, program: &Program, cost: &LookupCost) -> Option<ExprValue> {
        let copy = |value: &ExprValue| {
            cost.add(if let ExprValue::Text(_) = value { value.size() } else { 0 });
            value.clone()
        };
        match self.variables.get(name) {
            Some(variable @ &Variable { row: Some(drawn), .. }) => Some(row_value(variable, drawn, program, cost)),
            Some(Variable { value: Some(value), .. }) => Some(copy(value)),
            Some(variable) => Some(Found::Text(variable.piece(0)).into_value(cost)),
            None => self.given(name).or_else(|| self.memory.kept.get(name)).map(copy),
        }
    }

    /// Like [`look_up_path`](Scope::look_up_path), for an expression.
    #[inline]
    pub fn value_at(
        &self,
        path: &[Box<str>],
        program: &Program,
        cost: &LookupCost,
    ) -> Result<Option<ExprValue>, Error> {
        match path {
            _ if let Some(value) = held_value(self.variables, path, cost) => Ok(Some(value.clone())),
            [name] if &**name != "this" => {
                cost.add(name.len());
                let value = self.variable_value(name, program, cost);
                Ok(value.or_else(|| Some(self.game_attribute(name, cost)?.into_value(cost))))
            }
            _ => Ok(self.look_up_path(path, program, cost)?.map(|found| found.into_value(cost))),
        }
    }

    /// Whether the first name of a path is that of a variable, a stored value or an object.
    pub fn has_start_of(&self, Path(path): &Path) -> bool {
        if &*path[0] == "this" {
            self.this().is_some()
        } else {
            self.named(&path[0]).is_some() || self.has_object(&path[0])
        }
    }

    pub fn has_object(&self, name: &str) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.name == name)
            || self.memory.records.contains_key(name)
            || self.world.has(name)
    }

    /// Like [`this`](Scope::this), but gives a warning if there is no `this`.
    pub fn named_this(&self) -> Result<&str, Error> {
        self.this().ok_or_else(|| unresolved("no object is `this` here"))
    }

    /// Returns the value at the end of a path such as `troll.weapon.damage`, or `None` if it is unset.
    pub fn look_up_path<'s>(
        &'s self,
        path: &'s [Box<str>],
        program: &'s Program,
        cost: &LookupCost,
    ) -> Result<Option<Found<'s>>, Error> {
        cost.add(path.iter().map(|part| 16 + part.len()).sum());
        let (first, mut rest) = (&*path[0], &path[1..]);
        let mut found = match (self.variables.get(first), rest.split_first()) {
            (Some(row @ Variable { row: Some(_), .. }), Some((column, after))) => {
                rest = after;
                row_column(row, column, program, cost)?
            }
            _ if first == "this" => Some(Found::Text(self.named_this()?)),
            (_, None) => self.named(first).or_else(|| self.game_attribute(first, cost)),
            _ => Some(self.named(first).unwrap_or(Found::Text(first))),
        };
        for attribute in rest {
            found = match found {
                Some(found) => self.look_up_attribute(&found, attribute, cost)?,
                None => break,
            };
        }
        Ok(found)
    }

    /// Returns an attribute of the object `game`, which a bare name may stand for, as in Quest.
    fn game_attribute(&self, name: &str, cost: &LookupCost) -> Option<Found<'_>> {
        let value = self.world.has(GAME).then(|| self.world.attribute(GAME, name))??;
        cost.add(value.size());
        Some(Found::Value(Cow::Owned(value)))
    }

    /// Follows one part of a path: from an object or a record to its attribute, or into a value.
    pub fn look_up_attribute(
        &self,
        from: &Found,
        attribute: &str,
        cost: &LookupCost,
    ) -> Result<Option<Found<'_>>, Error> {
        let owned = |value: Value| {
            cost.add(value.size());
            Found::Value(Cow::Owned(value))
        };
        let object = match (from.as_str(), from) {
            (Some(""), _) => return Ok(None),
            (Some(object), _) => object,
            (None, Found::Value(value)) => {
                cost.add(value.size());
                return self.look_inside(&ExprValue::from(&**value), attribute, cost);
            }
            (None, Found::Typed(value)) => return self.look_inside(value, attribute, cost),
            (None, Found::Text(_)) => return Ok(None),
        };
        cost.add(object.len());
        let copy_field = |field: &StoredField| Found::Typed(field.value.clone());
        let value = match (self.draft.as_ref().filter(|draft| draft.name == object), self.memory.records.get(object)) {
            (Some(draft), _) => {
                let found = field(&draft.fields, attribute, cost);
                draft.reads.borrow_mut().extend(found.map(|field| Arc::clone(&field.name)));
                found.map(copy_field)
            }
            // A game may create an object with a record's name, to give it a location and attributes that change. So an
            // attribute that the record lacks is looked up in the world.
            (None, Some(record)) => field(&record.fields, attribute, cost)
                .map(copy_field)
                .or_else(|| self.world.has(object).then(|| self.world.attribute(object, attribute).map(owned))?),
            (None, None) if self.world.has(object) => self.world.attribute(object, attribute).map(owned),
            (None, None) => return Err(no_object(object)),
        };
        Ok(value.or_else(|| (attribute == "name").then(|| owned(object.into()))))
    }

    /// Returns a part of a value that is not text. In a list, a number gives an item and a name gives that part of each.
    fn look_inside(&self, whole: &ExprValue, name: &str, cost: &LookupCost) -> Result<Option<Found<'_>>, Error> {
        let part = match whole {
            ExprValue::Map(entries) => {
                let names = entries.iter().map(|(name, _)| name.as_str()).inspect(|name| cost.add(2 + name.len()));
                position(name, names).map(|at| entries[at].1.clone())
            }
            ExprValue::Record(record) => field(&record.fields, name, cost).map(|field| field.value.clone()),
            ExprValue::Row(row) => {
                cost.add(8 * row.cells.len());
                let columns = row.cells.iter().take(16).map(|(name, _)| &**name);
                let missing =
                    || unresolved(format!("this row has no column {}", quote(name))).suggesting(name, columns);
                Some(row.get(name).ok_or_else(missing)?)
            }
            ExprValue::List(items) if let Ok(number) = name.parse::<i64>() => {
                let item = usize::try_from(number).ok().and_then(|number| items.get(number.checked_sub(1)?));
                Some(item.cloned().ok_or_else(|| no_item(number, items.len()))?)
            }
            ExprValue::List(items) => {
                let (mut parts, mut is_set) = (Vec::with_capacity(items.len()), items.is_empty());
                for item in items.iter() {
                    cost.add(BYTES_PER_STEP);
                    let part = match cell_of(item, name, cost) {
                        Some(cell) => Some(cell.clone()),
                        None => self.look_up_attribute(&Found::of(item), name, cost)?.map(|it| it.into_value(cost)),
                    };
                    is_set |= part.is_some();
                    parts.push(part.unwrap_or(ExprValue::EMPTY));
                }
                is_set.then(|| ExprValue::List(parts.into()))
            }
            ExprValue::Text(_) | ExprValue::Number(_) | ExprValue::Bool(_) => {
                return Err(unresolved(format!("what comes before {} is no object", quote(name))));
            }
        };
        Ok(part.map(Found::Typed))
    }
}

/// Returns the value at a path without copying it, if that is a variable's value or a cell of the row that it holds.
/// Most names in expressions are one of these.
#[inline]
pub fn held_value<'v>(variables: &'v Variables, path: &[Box<str>], cost: &LookupCost) -> Option<&'v ExprValue> {
    let value = variables.get(&path[0]).filter(|_| &*path[0] != "this")?.value.as_ref()?;
    match path {
        [name] => {
            cost.add(name.len() + if let ExprValue::Text(_) = value { value.size() } else { 0 });
            Some(value)
        }
        [name, column] => cell_of(value, column, cost).inspect(|_| cost.add(2 * 16 + name.len() + column.len())),
        _ => None,
    }
}

/// Returns a cell, if the value is a row whose table has this column.
#[inline]
fn cell_of<'v>(value: &'v ExprValue, column: &str, cost: &LookupCost) -> Option<&'v ExprValue> {
    let ExprValue::Row(row) = value else { return None };
    row.cell(column).inspect(|_| cost.add(8 * row.cells.len()))
}

pub fn no_object(name: &str) -> Error {
    unresolved(format!("no object or variable is named {}", quote(name)))
}

pub fn no_item(number: i64, count: usize) -> Error {
    let items = if count == 0 { "it is empty".to_owned() } else { format!("its items run from 1 to {count}") };
    unresolved(format!("the list has no item {number}: {items}"))
}

/// Finds a field by name, and counts the cost of the search.
fn field<'f>(fields: &'f [StoredField], name: &str, cost: &LookupCost) -> Option<&'f StoredField> {
    position(name, fields.iter().map(|field| &*field.name).inspect(|name| cost.add(2 + name.len())))
        .map(|at| &fields[at])
}

/// Converts a row that `{row:...}` has stored in a variable.
fn row_value(variable: &Variable, drawn: Drawn, program: &Program, cost: &LookupCost) -> ExprValue {
    let (columns, row) = (&program.subtables[drawn.subtable].columns, &program.content(drawn.subtable).rows[drawn.row]);
    let cell = |at: usize| {
        let found = row_column(variable, &columns[at], program, cost).ok().flatten();
        (Arc::clone(&columns[at]), found.map_or(ExprValue::EMPTY, |found| found.into_value(cost)))
    };
    cost.add(BYTES_PER_STEP * columns.len() / 4 + variable.piece(0).len() + variable.piece(1).len());
    let texts = [variable.piece(0), variable.piece(1), row.id().unwrap_or_default()].map(Into::into);
    let cells = (0..columns.len()).map(cell).collect();
    ExprValue::Row(Arc::new(RowValue::new(texts, drawn.row as i64 + 1, drawn.roll, cells)))
}

/// Returns a column of a row that `{row:...}` has stored in a variable.
fn row_column<'s>(
    variable: &'s Variable,
    name: &str,
    program: &'s Program,
    cost: &LookupCost,
) -> Result<Option<Found<'s>>, Error> {
    let Some(drawn) = variable.row else { return Ok(None) };
    let (columns, row) = (&program.subtables[drawn.subtable].columns, &program.content(drawn.subtable).rows[drawn.row]);
    let number = |number: i64| Found::Value(Cow::Owned(number.into()));
    Ok(match (columns.find(name), Column::own(name)) {
        (Some(column), _) => row.fields().binary_search_by_key(&column, |field| field.column).ok().map(|at| match &row
            .fields()[at]
            .cell
        {
            Cell::Label => Found::Text(variable.piece(0)),
            Cell::Text(_) => Found::Text(variable.piece(2 + at)),
            Cell::Data(value) => Found::Value(Cow::Borrowed(value)),
        }),
        (None, Some(own)) => Some(Found::Text(variable.piece(usize::from(own == Column::Description)))),
        (None, None) if name == "roll" => Some(number(drawn.roll.unwrap_or(drawn.row as i64 + 1))),
        (None, None) if name == "id" => Some(Found::Text(row.id().unwrap_or_default())),
        (None, None) if name == "row" => Some(number(drawn.row as i64 + 1)),
        (None, None) => {
            cost.add(columns.len().min(16) * comparing_cost(name));
            let warning =
                unresolved(format!("{} has no column {}", quote(&program.table_of(drawn.subtable).key), quote(name)));
            return Err(warning.suggesting(name, columns.iter().take(16)));
        }
    })
}
