//! Handing a roll's result to `response.ts`, which reads it from a buffer here.
//!
//! Writing a result and decoding it in JavaScript takes longer than most rolls, and tables give the same results again
//! and again. So both sides keep recent small results in numbered slots, and one that comes again is sent as a number.

use std::cell::{Cell, RefCell};

use tablecast::Outcome;
use tablecast::internal::{are_alike, blank_outcome, is_plain, push_outcome_details};
use wasm_bindgen::prelude::*;

use crate::Thrown;

// A reply is a slot's number, or one of these. They must match the numbers in `response.ts`.
const SLOTS: usize = 256;
/// Added to a slot's number if the buffer has a new result for it.
const NEW: usize = SLOTS;
/// The buffer has a result that is in no slot.
const NOT_KEPT: usize = 2 * SLOTS;
/// The buffer has a failure's JSON.
const FAILED: usize = NOT_KEPT + 1;
/// Nothing was rolled, because the ticket has expired.
const EXPIRED: usize = NOT_KEPT + 2;

const MAX_KEPT_TEXT_BYTES: usize = 64;
const MAX_KEPT_RESPONSE_BYTES: usize = 512;
/// A larger buffer is given back, so that one huge result does not keep its memory.
const MAX_IDLE_BUFFER_BYTES: usize = 64 << 10;

thread_local! {
    static BUFFER: RefCell<String> = const { RefCell::new(String::new()) };
    static RECENT: RefCell<[Option<Box<Outcome>>; SLOTS]> = const { RefCell::new([const { None }; SLOTS]) };
    /// An outcome for the next roll to replace. It is taken out meanwhile, because a callback may roll too.
    static SPARE: Cell<Option<Box<Outcome>>> = const { Cell::new(None) };
}

/// Runs a roll, which gives `None` if its ticket has expired, and returns the reply.
pub fn reply(roll: impl FnOnce(&mut Outcome) -> Thrown<Option<()>>) -> usize {
    let mut outcome = SPARE.take().unwrap_or_else(|| Box::new(blank_outcome()));
    match roll(&mut outcome) {
        Ok(Some(())) => send(outcome),
        Ok(None) => EXPIRED,
        Err(failure) => {
            write(|buffer| buffer.push_str(&failure));
            FAILED
        }
    }
}

fn send(outcome: Box<Outcome>) -> usize {
    let (reply, spare) = RECENT.with_borrow_mut(|recent| {
        let slot = slot_for(outcome.text());
        if let Some(slot) = slot
            && recent[slot].as_ref().is_some_and(|kept| are_alike(kept, &outcome))
        {
            return (slot, Some(outcome));
        }
        let is_small = write_outcome(&outcome) <= MAX_KEPT_RESPONSE_BYTES && is_plain(&outcome);
        match slot {
            Some(slot) if is_small => (NEW + slot, recent[slot].replace(outcome)),
            _ => (NOT_KEPT, is_small.then_some(outcome)),
        }
    });
    SPARE.set(spare);
    reply
}

/// Picks a slot by the text's FNV-1a hash.
fn slot_for(text: &str) -> Option<usize> {
    let hash = || text.bytes().fold(0x811c_9dc5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    (text.len() <= MAX_KEPT_TEXT_BYTES).then(|| hash() as usize % SLOTS)
}

/// Writes a result's details as JSON properties on one line, and then its text, so that reading that needs no parsing.
fn write_outcome(outcome: &Outcome) -> usize {
    write(|buffer| {
        push_outcome_details(buffer, outcome);
        buffer.push('\n');
        buffer.push_str(outcome.text());
    })
}

/// Replaces what is in the buffer, and returns its length.
fn write(fill: impl FnOnce(&mut String)) -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.clear();
        buffer.shrink_to(MAX_IDLE_BUFFER_BYTES);
        fill(buffer);
        buffer.len()
    })
}

#[wasm_bindgen(js_name = responseAddress)]
pub fn response_address() -> *const u8 {
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

#[wasm_bindgen(js_name = responseLength)]
pub fn response_length() -> usize {
    BUFFER.with_borrow(String::len)
}
