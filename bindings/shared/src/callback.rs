//! Running the host's custom tokens and event handlers.

use std::cell::Cell;

use tablecast::internal::Lend;
use tablecast::{Code, Error};

use crate::{Draws, json};

/// Runs a [`Callback`], in JSON, for the call that is under way on this thread. `None` means that it
/// threw: the host keeps the exception, to throw it again when that call has failed.
///
/// The host keeps its functions too, where its garbage collector can see them.
pub type Host = fn(callback: &str, draws: Draws) -> Option<String>;

#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Callback<'a> {
    Token { token: &'a str, arguments: Vec<String> },
    Event { event: &'a str },
}

/// A callback may use another roller, whose callback may use a third: each takes stack.
const MOST_NESTED: u32 = 8;

thread_local! {
    static NESTED: Cell<u32> = const { Cell::new(0) };
}

impl Callback<'_> {
    pub(crate) fn run(&self, host: Host, lender: &mut impl Lend) -> Result<String, Error> {
        if NESTED.get() >= MOST_NESTED {
            let message = format!("tokens and event handlers call each other deeper than the limit of {MOST_NESTED}");
            return Err(Error::new(Code::Limit, message));
        }
        NESTED.set(NESTED.get() + 1);
        let text = lender.lend(|stream| Draws::lend(stream, |draws| host(&json(self), draws)));
        NESTED.set(NESTED.get() - 1);
        text.ok_or_else(|| Error::host("a token or an event handler failed"))
    }
}
