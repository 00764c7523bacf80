//! Running the host's custom tokens and event handlers.

use std::cell::Cell;

use tablecast::internal::Lend;
use tablecast::{Code, Error};

use crate::{Draws, json};

/// The host's entry point for running a [`Callback`], given as JSON, during the current call on this thread.
///
/// It returns the callback's text, or `None` if the callback threw. The host then stores the exception, and throws it
/// again once the engine's call has failed. The user's functions also stay on the host's side, where its garbage
/// collector can see them.
pub type HostCallback = fn(callback: &str, draws: Draws) -> Option<String>;

#[derive(serde::Serialize)]
#[serde(untagged)]
pub enum Callback<'a> {
    Token { token: &'a str, arguments: Vec<String> },
    Event { event: &'a str },
}

/// A callback may use another roller, whose callback may use a third. Each level takes stack, so the depth is limited.
const MAX_NESTING: u32 = 8;

thread_local! {
    static NESTING: Cell<u32> = const { Cell::new(0) };
}

impl Callback<'_> {
    pub(crate) fn run(&self, host: HostCallback, lender: &mut impl Lend) -> Result<String, Error> {
        if NESTING.get() >= MAX_NESTING {
            let message = format!("tokens and event handlers call each other deeper than the limit of {MAX_NESTING}");
            return Err(Error::new(Code::Limit, message));
        }
        NESTING.set(NESTING.get() + 1);
        let text = lender.lend(|stream| Draws::lend(stream, |draws| host(&json(self), draws)));
        NESTING.set(NESTING.get() - 1);
        text.ok_or_else(|| Error::host("a token or an event handler failed"))
    }
}
