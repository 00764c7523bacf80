//! A roller's callbacks: its event handler and its live world.

use std::collections::BTreeMap;
use std::sync::Mutex;

use tablecast::{Error, Value};
use tablecast_bindings::{Callback, Draws, Failure, Host, flag, lock};

use crate::callback::Closure;

/// Handles a row's event. The argument is its name. An answer is printed before the row.
pub const TABLECAST_ON_EVENT: u32 = 1;
/// Answers whether the game has the object that the argument names. Texts read only objects that it has.
pub const TABLECAST_WORLD_HAS: u32 = 2;
/// Answers with an attribute, or not at all if it is unset. The arguments are the object's name and the attribute's.
pub const TABLECAST_WORLD_ATTRIBUTE: u32 = 3;
/// Answers with a list of the names of the objects inside the one that the argument names, in a stable order.
pub const TABLECAST_WORLD_CONTENTS: u32 = 4;
/// Answers whether an object is of a type. The arguments are the object's name and the type's.
pub const TABLECAST_WORLD_IS_A: u32 = 5;

#[derive(Default)]
pub struct Hooks(Mutex<BTreeMap<u32, Closure>>);

impl Hooks {
    pub fn set(&self, kind: u32, closure: Closure) -> Result<(), Failure> {
        if !(TABLECAST_ON_EVENT..=TABLECAST_WORLD_IS_A).contains(&kind) {
            return Err(Failure::Argument(format!("there is no kind of callback numbered {kind}")));
        }
        match closure.function {
            Some(_) => lock(&self.0).insert(kind, closure),
            None => lock(&self.0).remove(&kind),
        };
        Ok(())
    }

    /// Returns the flags that tell the engine which callbacks to run.
    pub fn flags(&self) -> u32 {
        let flag = |&kind: &u32| if kind == TABLECAST_ON_EVENT { flag::HANDLE_EVENTS } else { flag::LIVE_WORLD };
        lock(&self.0).keys().map(flag).fold(0, |flags, flag| flags | flag)
    }
}

impl Host for Hooks {
    fn run(&self, callback: &Callback, draws: Draws) -> Result<Option<Value>, Error> {
        let kind = match callback {
            Callback::Token { .. } => return Ok(None),
            Callback::Event { .. } => TABLECAST_ON_EVENT,
            Callback::Has { .. } => TABLECAST_WORLD_HAS,
            Callback::Attribute { .. } => TABLECAST_WORLD_ATTRIBUTE,
            Callback::Contents { .. } => TABLECAST_WORLD_CONTENTS,
            Callback::IsA { .. } => TABLECAST_WORLD_IS_A,
        };
        // The lock is released first, because a callback may set another.
        let closure = lock(&self.0).get(&kind).copied();
        closure.map_or(Ok(None), |closure| closure.run(callback, draws))
    }
}
