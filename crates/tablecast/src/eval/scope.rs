//! Resolving the names in a text, which can refer to variables, kept text, records and the world's objects.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::variables::{Variable, Variables};
use super::{Chooser, unresolved};
use crate::diagnostic::{Error, quote};
use crate::host::{GAME, World};
use crate::limits::BYTES_PER_STEP;
use crate::memory::{List, ListRows, Memory};
use crate::program::{Cell, Column, Program};
use crate::spelling::{comparing_cost, position};
use crate::value::Value;

/// Everything that a text can refer to by name.
pub struct Scope<'a> {
    pub variables: &'a mut Variables,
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
    pub fields: Vec<(String, Value)>,
    /// The fields that the current field has read.
    pub reads: RefCell<BTreeSet<String>>,
}

/// A value that a path led to, borrowed where possible.
pub enum Found<'s> {
    Text(&'s str),
    Value(Cow<'s, Value>),
}

impl Found<'_> {
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Found::Text(text) => Some(text),
            Found::Value(value) => value.as_str(),
        }
    }
}

/// Counts the bytes that are searched or copied while following a path, so that they can be charged as steps.
#[derive(Default)]
pub struct LookupCost(std::cell::Cell<usize>);

impl LookupCost {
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
    pub fn search_cost(&self) -> u64 {
        (self.variables.len() + self.draft.as_ref().map_or(0, |draft| draft.fields.len())) as u64 / 32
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

    /// Returns the text of the variable with this name, or else the kept text with this name.
    pub fn text_of(&self, name: &str) -> Option<&str> {
        let variable = self.variables.get(name).map(|variable| variable.piece(0));
        variable.or_else(|| self.memory.kept.get(name).map(String::as_str))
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
            (_, None) => self.text_of(first).map(Found::Text).or_else(|| self.game_attribute(first, cost)),
            _ => Some(Found::Text(self.text_of(first).unwrap_or(first))),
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

    /// Follows one part of a path, from an object, a record or a map to its attribute.
    fn look_up_attribute(&self, from: &Found, attribute: &str, cost: &LookupCost) -> Result<Option<Found<'_>>, Error> {
        let owned = |value: Value| {
            cost.add(value.size());
            Found::Value(Cow::Owned(value))
        };
        let object = match (from.as_str(), from) {
            (Some(""), _) => return Ok(None),
            (Some(object), _) => object,
            (None, Found::Value(value)) if let Value::Map(entries) = &**value => {
                return Ok(field(entries, attribute, cost).map(|(_, value)| owned(value.clone())));
            }
            (None, _) => return Err(unresolved(format!("what comes before {} is no object", quote(attribute)))),
        };
        cost.add(object.len());
        let copy_field = |(_, value): &'_ (String, Value)| owned(value.clone());
        let value = match (self.draft.as_ref().filter(|draft| draft.name == object), self.memory.records.get(object)) {
            (Some(draft), _) => {
                let found = field(&draft.fields, attribute, cost);
                draft.reads.borrow_mut().extend(found.map(|(name, _)| name.clone()));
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
}

pub fn no_object(name: &str) -> Error {
    unresolved(format!("no object or variable is named {}", quote(name)))
}

/// Finds a field by name, and counts the cost of the search.
fn field<'f>(fields: &'f [(String, Value)], name: &str, cost: &LookupCost) -> Option<&'f (String, Value)> {
    position(name, fields.iter().map(|(name, _)| name.as_str()).inspect(|name| cost.add(2 + name.len())))
        .map(|at| &fields[at])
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
        (None, None) if name == "row" => Some(number(drawn.row as i64 + 1)),
        (None, None) => {
            cost.add(columns.len().min(16) * comparing_cost(name));
            let warning =
                unresolved(format!("{} has no column {}", quote(&program.table_of(drawn.subtable).key), quote(name)));
            return Err(crate::diagnostic::Diagnose::suggesting(warning, name, columns.iter().take(16)));
        }
    })
}
