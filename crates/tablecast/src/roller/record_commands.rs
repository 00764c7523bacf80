//! Making records, and changing them afterwards. A record's fields are rolled once and then keep their values.

use super::{Record, Scene};
use crate::diagnostic::{Code, Diagnose, Error, quote};
use crate::eval::{Edit, Eval, Reroll, Trace};
use crate::program::{Context, Input, Program, inputs_of};
use crate::random::Rng;
use crate::spelling::{loosely_equal, released_key_for};
use crate::value::{ExprValue, StoredRecord, Value};

/// Without a limit, the search for a record's name would never end in a world that says it has every object.
const MAX_NAMES_IN_WORLD: u32 = 100_000;

impl Scene<'_> {
    /// See [`Roller::make`](crate::Roller::make).
    pub fn make(&mut self, key: &str) -> Result<Record, Error> {
        let program = &*self.roller.library.program;
        let prefix = name_prefix(&program.tables[Context::outside(program).find_record(key)?.0].key);
        let mut number = self.roller.memory.last_record_numbers.get(&prefix).copied().unwrap_or(0);
        let mut names_in_world = 0;
        let name = loop {
            number = number.wrapping_add(1);
            let name = format!("{prefix}{number}");
            if self.roller.memory.records.contains_key(&name) {
                continue;
            }
            if !self.has_object(&name) {
                break name;
            }
            names_in_world += 1;
            if names_in_world > MAX_NAMES_IN_WORLD {
                let error = Error::error(Code::Limit, format!("the world has every name up to {}", quote(&name)));
                return Err(error.with_help("give the record a name, or let `has` be true only for objects that exist"));
            }
        };
        let made = self.make_named(key, &name)?;
        self.roller.memory.last_record_numbers.insert(prefix, number);
        Ok(made)
    }

    /// See [`Roller::make_as`](crate::Roller::make_as).
    pub fn make_as(&mut self, key: &str, name: &str) -> Result<Record, Error> {
        check_name(name)?;
        if self.roller.memory.records.contains_key(name) || self.roller.memory.kept.contains_key(name) {
            let error = Error::error(Code::DuplicateKey, format!("the name {} is in use", quote(name)));
            return Err(error.with_help("choose another, or reset that one first"));
        }
        self.make_named(key, name)
    }

    fn has_object(&self, name: &str) -> bool {
        self.world.as_ref().is_some_and(|world| world.has(name))
    }

    fn make_named(&mut self, key: &str, name: &str) -> Result<Record, Error> {
        let library = self.roller.library.clone();
        let (id, record) = Context::outside(&library.program).find_record(key)?;
        let table = &library.program.tables[id];
        let blank = StoredRecord { key: table.key.to_string(), ..Default::default() };
        let (stored, made) = self.roll_record(name, &table.key, |eval| {
            eval.warn_of_load_problems(id, None)?;
            eval.fill(name, record, &blank, Reroll::All)
        })?;
        self.roller.memory.records.insert(name.to_owned(), stored);
        Ok(made)
    }

    /// See [`Roller::reroll`](crate::Roller::reroll).
    pub fn reroll(&mut self, record: &str, field: &str) -> Result<Record, Error> {
        self.edit(record, field, &Edit::Reroll)
    }

    /// See [`Roller::set_field`](crate::Roller::set_field).
    pub fn set_field(&mut self, record: &str, field: &str, value: impl Into<Value>) -> Result<Record, Error> {
        self.edit(record, field, &Edit::Set(storable(&value.into())?))
    }

    pub(super) fn edit(&mut self, name: &str, path: &str, edit: &Edit) -> Result<Record, Error> {
        let old = self.roller.memory.record(name).cloned().ok_or_else(|| {
            Error::error(Code::Unresolved, format!("no record is named {}", quote(name)))
                .suggesting(name, self.roller.records())
        })?;
        // `shops[2].keeper` is how an expression spells `shops.2.keeper`.
        let path = if old.position(path).is_some() { path.to_owned() } else { path.replace('[', ".").replace(']', "") };
        self.roller.given.splice(..0, old.inputs.iter().cloned());
        let rolled = self.roll_record(name, &old.key, |eval| eval.edit_record(name, &old, &path, edit));
        self.roller.given.drain(..old.inputs.len());
        let (stored, edited) = rolled?;
        self.roller.memory.put_record(name, stored);
        Ok(edited)
    }

    /// Runs `work` as one result. Returns the record to store, and the copy for the caller.
    fn roll_record(
        &mut self,
        name: &str,
        key: &str,
        work: impl FnOnce(&mut Eval<'_, Rng>) -> Result<StoredRecord, Error>,
    ) -> Result<(StoredRecord, Record), Error> {
        let mut trace = Trace::new(self.roller.options.explain);
        let stored = self.evaluate(&mut String::new(), Some(&mut trace), work);
        let program = &self.roller.library.program;
        let stored = stored.map_err(|error| at_table(error, key, program))?;
        let stored = StoredRecord { inputs: given_inputs(&self.roller.given, key, program), ..stored };
        let record = Record::new(name, &stored, program).with_trace(self.roller, trace);
        Ok((stored, record))
    }
}

/// Returns the variables that are inputs of a table, each with its latest value.
fn given_inputs(given: &[(String, ExprValue)], key: &str, program: &Program) -> Vec<(String, ExprValue)> {
    let table = Context { suggest: false, ..Context::outside(program) }.find_table(key);
    let inputs = table.ok().filter(|_| !given.is_empty()).map(|table| inputs_of(program, table)).unwrap_or_default();
    let value = |input: &Input| given.iter().rfind(|(name, _)| loosely_equal(name, input.name())).cloned();
    inputs.iter().filter_map(value).filter(|(_, value)| value.check_depth().is_ok()).collect()
}

/// Gives a place to an error that comes from a table, and not from what the caller asked for.
fn at_table(error: Error, key: &str, program: &Program) -> Error {
    match Context::outside(program).find_table(key) {
        Err(_) if error.code() == Code::UnknownTable => {
            error.with_help("load the tables that the record was made from")
        }
        Ok(id) if error.code() != Code::Unresolved => error.or_at(&program.tables[id].place),
        _ => error,
    }
}

/// A record's name must start with a letter, so that a path such as `{alien1.size}` can start with it.
fn name_prefix(key: &str) -> String {
    let prefix = released_key_for(key);
    if prefix.starts_with(char::is_alphabetic) { prefix } else { format!("record{prefix}_") }
}

/// Refuses a name that no path could start with.
pub fn check_name(name: &str) -> Result<(), Error> {
    let is_readable = crate::notation::Path::parse(&format!("{name}.x")).is_some_and(|path| path.0.len() == 2);
    if is_readable && name != "this" {
        return Ok(());
    }
    Err(Error::error(Code::Syntax, format!("{} cannot be a name", quote(name)))
        .with_help("a name starts with a letter, and has letters, digits, spaces, `_` and `-`"))
}

/// Converts a value from the caller, unless saved state could not hold it.
pub(super) fn storable(value: &Value) -> Result<ExprValue, Error> {
    let value = if let Value::Text(text) = value { ExprValue::whole_number_or_text(text) } else { value.into() };
    value.check_depth().map(|()| value)
}
