//! Calling the game's C functions.

use std::cell::Cell;
use std::ffi::{CString, c_char, c_void};

use tablecast::{Code, Error, Value};
use tablecast_bindings::{Callback, Draws};

use crate::boundary::c_string;
use crate::reply::Reply;

/// A custom token, an event handler, or one of a live world's questions. It answers by passing `reply` to one of the
/// `tablecast_reply_` functions, or gives no answer. `arguments` and `reply` are valid only until it returns.
pub type Function = Option<
    unsafe extern "C" fn(user_data: *mut c_void, arguments: *const *const c_char, count: usize, reply: *mut Reply),
>;

/// A function with its user data.
#[derive(Clone, Copy)]
pub struct Closure {
    pub function: Function,
    pub user_data: *mut c_void,
}

// SAFETY: the user data is only passed back, on a thread on which the game chose to make a call.
unsafe impl Send for Closure {}
// SAFETY: as above.
unsafe impl Sync for Closure {}

impl Closure {
    pub fn run(self, callback: &Callback, draws: Draws) -> Result<Option<Value>, Error> {
        let Some(function) = self.function else { return Ok(None) };
        require_callers_stack()?;
        let arguments: Vec<&str> = match *callback {
            Callback::Token { ref arguments, .. } => arguments.iter().map(String::as_str).collect(),
            Callback::Event { event } => vec![event],
            Callback::Has { object } | Callback::Contents { object } => vec![object],
            Callback::Attribute { object, name } | Callback::IsA { object, name } => vec![object, name],
        };
        let strings: Vec<CString> = arguments.into_iter().map(|argument| c_string(argument.to_owned())).collect();
        let pointers: Vec<*const c_char> = strings.iter().map(|string| string.as_ptr()).collect();
        let mut reply = Reply::new(draws);
        // SAFETY: the game gave this function and its data, and the arguments and the reply outlast the call.
        unsafe { function(self.user_data, pointers.as_ptr(), pointers.len(), &raw mut reply) };
        reply.into_answer().map_err(|cause| callback.failed(&cause))
    }
}

thread_local! {
    /// Where the stack ended when the current call began.
    static CALLERS_STACK_END: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Returns the lowest address of the current stack, to within a frame. It is unknown on some platforms and in fibers.
#[inline(never)]
fn stack_end() -> Option<usize> {
    let remaining = stacker::remaining_stack().filter(|&remaining| remaining > 0)?;
    (&raw const remaining).addr().checked_sub(remaining)
}

pub fn on_callers_stack<T>(call: impl FnOnce() -> T) -> T {
    let outer = CALLERS_STACK_END.replace(stack_end());
    let result = call();
    CALLERS_STACK_END.set(outer);
    result
}

/// When a thread's stack runs low, the engine goes on on a stack of its own. The garbage collectors of .NET and Mono
/// cannot follow it there, so no callback may run on it.
fn require_callers_stack() -> Result<(), Error> {
    const FRAME_BYTES: usize = 4096;
    match CALLERS_STACK_END.get().zip(stack_end()) {
        Some((callers, current)) if callers.abs_diff(current) > FRAME_BYTES => {
            let error = Error::new(Code::Limit, "this nests too deeply to run a callback on this thread's stack");
            Err(error.with_help("roll on a thread that has a larger stack"))
        }
        _ => Ok(()),
    }
}
