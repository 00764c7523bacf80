//! Limits in JSON.

use tablecast::internal::quote;
use tablecast::{Code, Error, Limits};

use crate::{Failure, json, parse, unknown_name};

/// The highest depth limit that a host may set. The engine runs on the host's stack, which it cannot enlarge.
const MAX_DEPTH: u32 = 500;

macro_rules! limits {
    ($($name:ident),*) => {
        /// Returns the default limits, with the changes that a JSON object gives.
        pub fn from_json(changes: &str) -> Result<Limits, Failure> {
            let mut limits = Limits::default();
            for (name, value) in parse::<serde_json::Map<_, _>>(changes)? {
                let bad = || Failure::Argument(format!("the limit {} cannot be {value}", quote(&name)));
                match name.as_str() {
                    $(stringify!($name) => {
                        limits.$name = value.as_u64().and_then(|value| value.try_into().ok()).ok_or_else(bad)?
                    })*
                    _ => return Err(Failure::Argument(unknown_name("limit", &name, &[$(stringify!($name)),*]))),
                }
            }
            if limits.depth > MAX_DEPTH {
                return Err(Error::new(Code::Limit, format!("the depth limit can be at most {MAX_DEPTH}")).into());
            }
            Ok(limits)
        }

        pub fn to_json(limits: &Limits) -> String {
            json(serde_json::json!({$(stringify!($name): limits.$name),*}))
        }
    };
}

limits!(depth, steps, result_size, dice, file_size, odds_work);
