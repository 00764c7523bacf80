//! `roll_into`. These tests are a program of their own, as counting replaces the allocator.

mod agreement;
mod allocations;
