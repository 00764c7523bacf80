//! The methods that C may call by name. They are listed here because the shared crate's requests are no promise.

use std::ffi::c_char;

use serde_json::{Value, json};
use tablecast::internal::quote;
use tablecast_bindings::{Failure, unknown_name};

use crate::boundary::{optional_text, text};

/// A method's name, and its parameters. A parameter that ends in `?` may be left out.
pub type Method = (&'static str, &'static [&'static str]);

pub const LIBRARY: &[Method] =
    &[("diagnostics", &[]), ("check", &[]), ("tables", &[]), ("show", &["target"]), ("missing_keys", &[])];

pub const DRAWS: &[Method] = &[
    ("chance", &["percent"]),
    ("chance_in", &["times", "out_of"]),
    ("int", &["min", "max"]),
    ("float", &[]),
    ("dice", &["dice"]),
];

pub const ROLLER: &[Method] = &[
    ("roll", &["target"]),
    ("say", &["text"]),
    ("name", &["description"]),
    ("warnings", &[]),
    ("events", &[]),
    ("next_row", &["target"]),
    ("cards_left", &["target"]),
    ("odds", &["target"]),
    ("make", &["key", "name?"]),
    ("reroll", &["record", "field?"]),
    ("set_field", &["record", "field", "value"]),
    ("lock", &["record", "field?"]),
    ("unlock", &["record", "field?"]),
    ("record", &["name"]),
    ("records", &[]),
    ("store", &["name", "value"]),
    ("stored", &["name"]),
    ("stored_names", &[]),
    ("pick_child", &["object", "type?"]),
    ("pick_exit", &["room"]),
    ("pick_unlocked_exit", &["room"]),
    ("reset", &["name"]),
    ("reset_all", &[]),
];

/// A method, with an argument for each of its parameters.
pub struct Call {
    pub method: &'static str,
    pub arguments: Vec<Value>,
}

impl Call {
    /// Returns the call as the shared crate takes it.
    pub fn request(&self) -> String {
        match &self.arguments[..] {
            [] => json!({self.method: null}),
            [only] => json!({self.method: only}),
            several => json!({self.method: several}),
        }
        .to_string()
    }
}

/// # Safety
/// The pointers are null or are C strings.
pub unsafe fn read(known: &[&[Method]], method: *const c_char, arguments: *const c_char) -> Result<Call, Failure> {
    // SAFETY: the caller's promise.
    let (name, json) = unsafe { (text(method, "the method")?, optional_text(arguments, "the list of arguments")?) };
    let known = known.iter().copied().flatten();
    let &(method, parameters) = known.clone().find(|(known, _)| *known == name).ok_or_else(|| {
        Failure::Argument(unknown_name("method", name, &known.map(|(name, _)| *name).collect::<Vec<_>>()))
    })?;
    let wrong = |cause: String| {
        Failure::Argument(format!("{} takes the JSON list [{}]: {cause}", quote(method), parameters.join(", ")))
    };
    let given: Vec<Value> = serde_json::from_str(json.unwrap_or("[]")).map_err(|cause| wrong(cause.to_string()))?;
    if given.len() > parameters.len() {
        return Err(wrong("there are too many arguments".to_owned()));
    }
    let mut given = given.into_iter();
    let argument = |&parameter: &&str| match given.next().unwrap_or_default() {
        // To the engine, an empty path means all of a record's fields.
        Value::Null if parameter == "field?" => Ok("".into()),
        Value::Null if !parameter.ends_with('?') => Err(wrong(format!("{} is missing", quote(parameter)))),
        argument => Ok(argument),
    };
    Ok(Call { method, arguments: parameters.iter().map(argument).collect::<Result<_, _>>()? })
}
