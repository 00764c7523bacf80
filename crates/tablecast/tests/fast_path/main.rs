//! Tests of `roll_into` and the fast paths. They are a separate program because counting allocations replaces the
//! global allocator.

mod agreement;
mod allocations;
