//! What names in a text stand for: variables, kept text, records and the world's objects.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::variables::{Variable, Variables};
use super::{Chooser, unresolved};
use crate::diagnostic::{Error, quote};
use crate::host::World;
use crate::limits::BYTES_PER_STEP;
use crate::memory::{List, ListRows, Memory};
use crate::program::{Cell, Column, Program};
use crate::spelling::{comparing_cost, position};
use crate::value::Value;

pub struct Scope<'a> {
    pub variables: &'a mut Variables,
    pub memory: &'a mut Memory,
    pub world: &'a mut dyn World,
    /// Whether rows' events reach the world. They do not when someone is only looking.
    pub handles_events: bool,
    pub this: Option<&'a str>,
    /// The record whose fields are being expanded, which is then `this`.
    pub draft: Option<Box<Draft>>,
}

#[derive(Default)]
pub struct Draft {
    pub name: String,
    pub fields: Vec<(String, Value)>,
    /// The fields that the one under way has read.
    pub reads: RefCell<BTreeSet<String>>,
}

/// A value that is borrowed where it can be.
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

/// The bytes that have been searched or copied on the way along a path.
#[derive(Default)]
pub struct Effort(std::cell::Cell<usize>);

impl Effort {
    pub fn add(&self, bytes: usize) {
        self.0.set(self.0.get().saturating_add(bytes));
    }

    pub fn steps(&self) -> u64 {
        (self.0.get() / BYTES_PER_STEP) as u64
    }
}

impl Scope<'_> {
    pub fn this(&self) -> Option<&str> {
        self.draft.as_ref().map(|draft| draft.name.as_str()).or(self.this)
    }

    /// The steps that a search through the variables and the draft's fields is worth.
    pub fn search_cost(&self) -> u64 {
        (self.variables.len() + self.draft.as_ref().map_or(0, |draft| draft.fields.len())) as u64 / 32
    }

    pub fn draw_inline(
        &mut self,
        list: &List,
        shape: &Arc<ListRows>,
        chooser: &mut impl Chooser,
    ) -> Result<Option<usize>, Error> {
        let this = self.draft.as_ref().map(|draft| draft.name.as_str()).or(self.this);
        self.memory.draw(list, shape, this, &[], chooser)
    }

    /// A variable's text, else kept text.
    pub fn text_of(&self, name: &str) -> Option<&str> {
        let variable = self.variables.get(name).map(|variable| variable.piece(0));
        variable.or_else(|| self.memory.kept.get(name).map(String::as_str))
    }

    pub fn has_object(&self, name: &str) -> bool {
        self.draft.as_ref().is_some_and(|draft| draft.name == name)
            || self.memory.records.contains_key(name)
            || self.world.has(name)
    }

    pub fn named_this(&self) -> Result<&str, Error> {
        self.this().ok_or_else(|| unresolved("no object is `this` here"))
    }

    /// The value at the end of a path; `None` if it is unset.
    pub fn follow<'s>(
        &'s self,
        path: &'s [Box<str>],
        program: &'s Program,
        effort: &Effort,
    ) -> Result<Option<Found<'s>>, Error> {
        effort.add(path.iter().map(|part| 16 + part.len()).sum());
        let (first, mut rest) = (&*path[0], &path[1..]);
        let mut found = match (self.variables.get(first), rest.split_first()) {
            (Some(row @ Variable { row: Some(_), .. }), Some((column, after))) => {
                rest = after;
                row_column(row, column, program, effort)?
            }
            _ if first == "this" => Some(Found::Text(self.named_this()?)),
            _ => self.text_of(first).or((!rest.is_empty()).then_some(first)).map(Found::Text),
        };
        for attribute in rest {
            found = match found {
                Some(found) => self.step(&found, attribute, effort)?,
                None => break,
            };
        }
        Ok(found)
    }

    fn step(&self, from: &Found, attribute: &str, effort: &Effort) -> Result<Option<Found<'_>>, Error> {
        let owned = |value: Value| {
            effort.add(value.size());
            Found::Value(Cow::Owned(value))
        };
        let object = match (from.as_str(), from) {
            (Some(""), _) => return Ok(None),
            (Some(object), _) => object,
            (None, Found::Value(value)) if let Value::Map(entries) = &**value => {
                return Ok(field(entries, attribute, effort).map(|(_, value)| owned(value.clone())));
            }
            (None, _) => return Err(unresolved(format!("what comes before {} is no object", quote(attribute)))),
        };
        effort.add(object.len());
        let borrowed = |(_, value): &'_ (String, Value)| owned(value.clone());
        let value = match (self.draft.as_ref().filter(|draft| draft.name == object), self.memory.records.get(object)) {
            (Some(draft), _) => {
                let found = field(&draft.fields, attribute, effort);
                draft.reads.borrow_mut().extend(found.map(|(name, _)| name.clone()));
                found.map(borrowed)
            }
            // A game may give a record an object of its name, to place it and keep what changes.
            (None, Some(record)) => field(&record.fields, attribute, effort)
                .map(borrowed)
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

fn field<'f>(fields: &'f [(String, Value)], name: &str, effort: &Effort) -> Option<&'f (String, Value)> {
    position(name, fields.iter().map(|(name, _)| name.as_str()).inspect(|name| effort.add(2 + name.len())))
        .map(|at| &fields[at])
}

/// A column of a row that `{row:...}` has kept.
fn row_column<'s>(
    variable: &'s Variable,
    name: &str,
    program: &'s Program,
    effort: &Effort,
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
            effort.add(columns.len().min(16) * comparing_cost(name));
            let warning =
                unresolved(format!("{} has no column {}", quote(&program.table_of(drawn.subtable).key), quote(name)));
            return Err(crate::diagnostic::Diagnose::suggesting(warning, name, columns.iter().take(16)));
        }
    })
}
