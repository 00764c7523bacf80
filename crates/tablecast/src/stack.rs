//! Recursion that does not depend on the size of the caller's stack.

/// Levels that fit any stack, also in a debug build, so that ordinary work never looks at it.
const SHALLOW: u32 = 16;

/// Does work that is `depth` levels into a recursion, on a new stack if this one is running out.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn with_room<T>(depth: u32, work: impl FnOnce() -> T) -> T {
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
