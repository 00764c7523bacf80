//! Calling the host: its custom tokens, its event handler and its live world.

use std::cell::Cell;

use tablecast::internal::{Lend, quote};
use tablecast::{Code, Error, Value};

use crate::{Draws, json};

#[derive(serde::Serialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Callback<'a> {
    Token { token: &'a str, arguments: Vec<String> },
    Event { event: &'a str },
    Has { object: &'a str },
    Attribute { object: &'a str, name: &'a str },
    Contents { object: &'a str },
    IsA { object: &'a str, name: &'a str },
}

/// The other language's side.
pub trait Host: Send + Sync + 'static {
    /// Runs a callback during the current call on this thread, and returns its answer if it has one.
    fn run(&self, callback: &Callback, draws: Draws) -> Result<Option<Value>, Error>;
}

/// The host as one function, which is given the callback as JSON. It returns the text of a token or an event, the JSON
/// of a world's answer, or `None` if the callback threw.
///
/// The host then stores the exception, and throws it again once the engine's call has failed. The user's functions also
/// stay on the host's side, where its garbage collector can see them.
impl<F: Fn(&str, Draws) -> Option<String> + Send + Sync + 'static> Host for F {
    fn run(&self, callback: &Callback, draws: Draws) -> Result<Option<Value>, Error> {
        let answer = self(&json(callback), draws).ok_or_else(|| Error::host("a callback failed"))?;
        match callback {
            Callback::Token { .. } | Callback::Event { .. } => Ok(Some(Value::Text(answer))),
            _ if answer == "null" => Ok(None),
            _ => Value::from_json(&answer).map(Some).map_err(|cause| callback.failed(cause.message())),
        }
    }
}

/// A callback may use another roller, whose callback may use a third. Each level takes stack, so the depth is limited.
const MAX_NESTING: u32 = 8;

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

impl Callback<'_> {
    pub(crate) fn run(&self, host: &dyn Host, draws: Draws) -> Result<Option<Value>, Error> {
        if NESTING.get() >= MAX_NESTING {
            let message = format!("tokens and event handlers call each other deeper than the limit of {MAX_NESTING}");
            return Err(Error::new(Code::Limit, message));
        }
        NESTING.set(NESTING.get() + 1);
        let answer = host.run(self, draws);
        NESTING.set(NESTING.get() - 1);
        answer
    }

    /// Runs a token or an event handler, which may draw from the roller's stream, and returns its text.
    pub(crate) fn run_with_draws(&self, host: &dyn Host, lender: &mut impl Lend) -> Result<String, Error> {
        let answer = lender.lend(|stream| Draws::lend(stream, |draws| self.run(host, draws)))?;
        Ok(answer.map(|value| value.to_string()).unwrap_or_default())
    }

    /// Returns an error that names this callback.
    pub fn failed(&self, cause: &str) -> Error {
        let what = match self {
            Callback::Token { token, .. } => format!("the token {}", quote(token)),
            Callback::Event { event } => format!("the event {}", quote(event)),
            Callback::Has { object } => format!("looking for the object {}", quote(object)),
            Callback::Attribute { object, name } => format!("reading {}", quote(&format!("{object}.{name}"))),
            Callback::Contents { object } => format!("reading the contents of {}", quote(object)),
            Callback::IsA { object, .. } => format!("reading the type of {}", quote(object)),
        };
        Error::host(format!("{what} failed: {cause}"))
    }
}
