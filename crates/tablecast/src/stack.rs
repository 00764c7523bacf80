//! Recursion that does not depend on the size of the caller's stack.
//!
//! Native code switches to a new stack when one is running out. WebAssembly cannot, and an overflow there would stop
//! the engine in the middle of a change. So it asks its host whether there is room, and fails if there is not.

use std::cell::Cell;

use crate::diagnostic::{Code, Error};

/// This many levels fit any stack, even in a debug build, so shallower calls skip the check of the space left.
const SHALLOW: u32 = 16;

const IS_WASM: bool = cfg!(target_family = "wasm");

#[derive(Clone, Copy)]
enum HostStack {
    /// The function returns whether there is room to go a level deeper.
    Available(fn() -> bool),
    /// Some of the current call's work was skipped for lack of room.
    RanOut,
}

thread_local! {
    static HOST_STACK: Cell<HostStack> = const { Cell::new(HostStack::Available(|| true)) };
}

/// Runs `work`, which is `depth` levels into a recursion.
///
/// If there is no stack for it, `skip` gives a result in its place. That can be any value, because the whole call then
/// fails: see [`check_stack`].
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ensure_stack<T>(depth: u32, work: impl FnOnce() -> T, skip: impl FnOnce(Error) -> T) -> T {
    if depth < SHALLOW { work() } else { deep(work, skip) }
}

#[cold]
#[inline(never)]
fn deep<T>(work: impl FnOnce() -> T, skip: impl FnOnce(Error) -> T) -> T {
    if IS_WASM && !host_has_room() {
        return skip(out_of_stack());
    }
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(256 << 10, 2 << 20, work);
    #[cfg(target_family = "wasm")]
    work()
}

fn host_has_room() -> bool {
    let has_room = matches!(HOST_STACK.get(), HostStack::Available(has_room) if has_room());
    if !has_room {
        HOST_STACK.set(HostStack::RanOut);
    }
    has_room
}

/// Fails if any of the current call's work was skipped. Call it before keeping or committing a result.
#[inline]
pub fn check_stack() -> Result<(), Error> {
    if IS_WASM && matches!(HOST_STACK.get(), HostStack::RanOut) { Err(out_of_stack()) } else { Ok(()) }
}

/// Runs one call from the host of the WebAssembly. `has_room` returns whether the host's stack has room for a level of
/// nesting more. If it ever has not, the call fails.
pub fn on_host_stack<T>(has_room: fn() -> bool, call: impl FnOnce() -> T) -> Result<T, Error> {
    let outer = HOST_STACK.replace(HostStack::Available(has_room));
    let result = call();
    let checked = check_stack();
    HOST_STACK.set(outer);
    checked.map(|()| result)
}

#[cold]
fn out_of_stack() -> Error {
    Error::new(Code::Limit, "this nests deeper than the stack has room for")
}
