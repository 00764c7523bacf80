//! Options, which C gives as a JSON object.

use serde_json::{Map, Value};
use tablecast::internal::quote;
use tablecast_bindings::{Failure, flag, unknown_name};

const SWITCHES: [(&str, u32); 5] = [
    ("strict", flag::STRICT),
    ("explain", flag::EXPLAIN),
    ("each_column", flag::EACH_COLUMN),
    ("roll_dice", flag::ROLL_DICE),
    ("follow", flag::FOLLOW),
];

/// Parses an object that has only `known` names. A property that is null is left out.
pub fn parse(json: Option<&str>, known: &[&str]) -> Result<Map<String, Value>, Failure> {
    let mut options: Map<_, Value> = serde_json::from_str(json.unwrap_or("{}"))
        .map_err(|cause| Failure::Argument(format!("the options must be a JSON object: {cause}")))?;
    if let Some(name) = options.keys().find(|name| !known.contains(&name.as_str())) {
        return Err(Failure::Argument(unknown_name("option", name, known)));
    }
    options.retain(|_, value| !value.is_null());
    Ok(options)
}

pub fn cannot_be(name: &str, value: &Value) -> Failure {
    Failure::Argument(format!("the option {} cannot be {value}", quote(name)))
}

/// The options of a roll, as the shared crate takes them.
#[derive(Clone, Default)]
pub struct RollOptions {
    pub flags: u32,
    pub this: Option<String>,
    /// A JSON list of objects, each of which lies over those before it.
    pub vars: Option<String>,
}

impl RollOptions {
    /// Returns these options, with those that `json` gives laid over them.
    pub fn with(&self, json: Option<&str>) -> Result<RollOptions, Failure> {
        let known: Vec<_> = SWITCHES.iter().map(|(name, _)| *name).chain(["this", "vars"]).collect();
        let mut options = self.clone();
        for (name, value) in parse(json, &known)? {
            match (SWITCHES.iter().find(|(switch, _)| *switch == name), name.as_str(), value) {
                (Some((_, bit)), _, Value::Bool(true)) => options.flags |= bit,
                (Some((_, bit)), _, Value::Bool(false)) => options.flags &= !bit,
                (_, "this", Value::String(this)) => options.this = Some(this),
                (_, "vars", vars @ Value::Object(_)) => {
                    options.vars = Some(match self.vars.as_deref().and_then(|layers| layers.strip_suffix(']')) {
                        Some(layers) => format!("{layers},{vars}]"),
                        None => format!("[{vars}]"),
                    });
                }
                (_, _, value) => return Err(cannot_be(&name, &value)),
            }
        }
        Ok(options)
    }
}
