//! Recursion that does not depend on the size of the caller's stack.

/// This many levels fit any stack, even in a debug build, so shallower calls skip the check of the space left.
const SHALLOW: u32 = 16;

/// Runs `work`, which is `depth` levels into a recursion. It switches to a new stack if this one is running out.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn ensure_stack<T>(depth: u32, work: impl FnOnce() -> T) -> T {
    if depth < SHALLOW { work() } else { deep(work) }
}

#[cold]
#[inline(never)]
fn deep<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(not(target_family = "wasm"))]
    return stacker::maybe_grow(256 << 10, 2 << 20, work);
    // WebAssembly cannot switch stacks, so its size is set when the module is linked.
    #[cfg(target_family = "wasm")]
    work()
}
