//! How a callback answers.

use std::ffi::c_char;

use tablecast::Value;
use tablecast_bindings::{Draws, Failure};

use crate::boundary::{is_null, optional_text, returning_bool, returning_string, text};
use crate::methods::{self, DRAWS};

/// Where a callback puts its answer. A later answer replaces an earlier one. A bad one, such as text that is not UTF-8,
/// fails the call that ran the callback.
pub struct Reply {
    answer: Result<Option<Value>, String>,
    draws: Draws,
}

impl Reply {
    pub(crate) fn new(draws: Draws) -> Reply {
        Reply { answer: Ok(None), draws }
    }

    pub(crate) fn into_answer(self) -> Result<Option<Value>, String> {
        self.answer
    }
}

/// Replaces the answer with what `make` makes of it, unless the callback has failed already.
///
/// # Safety
/// `reply` is null, or was given to a callback that is still running.
unsafe fn answer(reply: *mut Reply, make: impl FnOnce(Option<Value>) -> Result<Option<Value>, Failure>) {
    returning_bool(|| {
        // SAFETY: the caller's promise.
        let reply = unsafe { reply.as_mut() }.ok_or_else(|| is_null("the reply"))?;
        if let Ok(earlier) = &mut reply.answer {
            reply.answer = make(earlier.take()).map_err(|failure| match failure {
                Failure::Engine(error) => error.to_string(),
                Failure::Argument(cause) => cause,
            });
        }
        Ok(())
    });
}

/// Answers with text, which is not expanded. NULL is no answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_reply_text(reply: *mut Reply, text: *const c_char) {
    // SAFETY: the header's rules for pointers.
    unsafe { answer(reply, |_| Ok(optional_text(text, "the answer")?.map(Value::from))) }
}

/// Answers with a finite number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_reply_number(reply: *mut Reply, number: f64) {
    let finite = |_| match number.is_finite() {
        true => Ok(Some(number.into())),
        false => Err(Failure::Argument(format!("a number cannot be {number}"))),
    };
    // SAFETY: the header's rules for pointers.
    unsafe { answer(reply, finite) }
}

/// Answers with true or false.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_reply_bool(reply: *mut Reply, truth: bool) {
    // SAFETY: the header's rules for pointers.
    unsafe { answer(reply, |_| Ok(Some(truth.into()))) }
}

/// Answers with a list of texts, to which each call adds one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_reply_item(reply: *mut Reply, item: *const c_char) {
    // SAFETY: the header's rules for pointers.
    unsafe {
        answer(reply, |earlier| {
            let mut items = if let Some(Value::List(items)) = earlier { items } else { Vec::new() };
            items.push(text(item, "the item")?.into());
            Ok(Some(Value::List(items)))
        })
    }
}

/// Answers with any value, as JSON. `null` is no answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_reply_json(reply: *mut Reply, json: *const c_char) {
    // SAFETY: the header's rules for pointers.
    unsafe {
        answer(reply, |_| match text(json, "the answer")?.trim() {
            "null" => Ok(None),
            json => Ok(Some(Value::from_json(json)?)),
        })
    }
}

/// Fails the call that ran the callback, with the code `host` and this cause.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_reply_error(reply: *mut Reply, cause: *const c_char) {
    // SAFETY: the header's rules for pointers.
    unsafe { answer(reply, |_| Err(Failure::Argument(text(cause, "the cause")?.to_owned()))) }
}

/// In a token or an event handler, draws from the roller's random stream. `method` is `chance`, `chance_in`, `int`,
/// `float` or `dice`, as for tablecast_call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tablecast_reply_draw(
    reply: *mut Reply,
    method: *const c_char,
    arguments: *const c_char,
) -> *mut c_char {
    returning_string(|| {
        // SAFETY: the header's rules for pointers.
        let (reply, call) = unsafe { (reply.as_ref(), methods::read(&[DRAWS], method, arguments)?) };
        reply.ok_or_else(|| is_null("the reply"))?.draws.draw(&call.request())
    })
}
