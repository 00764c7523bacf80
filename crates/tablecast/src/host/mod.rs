//! What a game lends to the engine: its objects, its event handler and its own tokens.

mod data_world;
mod draws;
mod stream;

use std::sync::Arc;

pub use data_world::DataWorld;
pub use draws::Dice;
pub(crate) use draws::random_methods;
pub use stream::{Lend, Stream, lend};

use crate::diagnostic::Error;
use crate::limits::{BYTES_PER_STEP, Limits};
use crate::random::Rng;
use crate::value::Value;

/// A game's objects, which texts read by name, and its handler for rows' events.
///
/// Every method has a default, so a game writes only those that it needs. An object with the
/// attribute `to` is an exit; an exit's `visible` and `locked` are attributes too.
///
/// ```
/// use tablecast::{Library, Roller, Value, World};
///
/// struct Game { gold: i32 }
///
/// impl World for Game {
///     fn has(&self, object: &str) -> bool {
///         object == "player"
///     }
///     fn attribute(&self, _object: &str, name: &str) -> Option<Value> {
///         (name == "gold").then(|| self.gold.into())
///     }
/// }
///
/// let mut roller = Roller::new(&Library::new(), 1);
/// let purse = roller.with(&mut Game { gold: 3 }).say("You have {count:{player.gold}:coin}.")?;
/// assert_eq!(purse.text(), "You have 3 coins.");
/// # Ok::<(), tablecast::Error>(())
/// ```
#[allow(unused_variables)]
pub trait World {
    /// Whether an object has this name.
    fn has(&self, object: &str) -> bool {
        false
    }

    /// An object's attribute, or `None` if it is unset. An unset `name` is the object's name.
    fn attribute(&self, object: &str, name: &str) -> Option<Value> {
        None
    }

    /// The names of the objects and exits directly inside an object. Seeded picks repeat only if
    /// the order does.
    fn contents(&self, object: &str) -> Vec<String> {
        Vec::new()
    }

    /// Whether an object is of a type, or of one that inherits from it.
    fn is_a(&self, object: &str, kind: &str) -> bool {
        false
    }

    /// [`is_a`](World::is_a), and the steps that the search was worth. No part of the public API.
    #[doc(hidden)]
    fn search_types(&self, object: &str, kind: &str) -> (bool, u64) {
        (self.is_a(object, kind), 0)
    }

    /// Handles a row's event, before the row's label is expanded. An error ends the roll.
    fn event(&mut self, event: &mut Event<'_>) -> Result<(), Error> {
        Ok(())
    }
}

/// The world of a roll that was given none.
pub(crate) struct NoWorld;

impl World for NoWorld {}

/// Which of an object's contents a pick chooses among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Children,
    Exits,
    UnlockedExits,
}

/// The names that a pick is among, and the steps that finding them took. It gives up past `most`.
pub(crate) fn candidates(
    world: &dyn World,
    among: Among,
    object: &str,
    kind: Option<&str>,
    most: u64,
) -> (Vec<String>, u64) {
    let mut names = world.contents(object);
    let mut steps = 0;
    names.retain(|name| {
        if steps > most {
            return false;
        }
        steps += 1 + (name.len() / BYTES_PER_STEP) as u64;
        let mut flag = |attribute| {
            let value = world.attribute(name, attribute)?;
            steps += (value.size() / BYTES_PER_STEP) as u64;
            Some(value.is_true())
        };
        let is_exit = flag("to").is_some();
        let fits = match among {
            Among::Children => !is_exit,
            Among::Exits => is_exit && flag("visible") != Some(false),
            Among::UnlockedExits => is_exit && flag("visible") != Some(false) && flag("locked") != Some(true),
        };
        let (is_of_kind, searched) = kind.filter(|_| fits).map_or((fits, 0), |kind| world.search_types(name, kind));
        steps += searched;
        is_of_kind
    });
    (names, steps)
}

/// A row's event, as [`World::event`] gets it. What it draws comes from the roller's own stream.
#[derive(Debug)]
pub struct Event<'a> {
    name: &'a str,
    text: String,
    rng: &'a mut Rng,
    limits: &'a Limits,
}

impl<'a> Event<'a> {
    pub(crate) fn new(name: &'a str, rng: &'a mut Rng, limits: &'a Limits) -> Event<'a> {
        Event { name, text: String::new(), rng, limits }
    }

    /// The row's `event`.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Adds text before the row's label. It is not expanded.
    pub fn say(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub(crate) fn into_text(self) -> String {
        self.text
    }

    fn stream(&mut self) -> (&mut Rng, &Limits) {
        (self.rng, self.limits)
    }

    random_methods!();
}

pub(crate) type Token = Arc<dyn Fn(&mut TokenCall<'_>) -> Result<String, Error> + Send + Sync>;

/// One use of a custom token. What it draws comes from the roller's own stream.
#[derive(Debug)]
pub struct TokenCall<'a> {
    arguments: Vec<String>,
    rng: &'a mut Rng,
    limits: &'a Limits,
}

impl<'a> TokenCall<'a> {
    pub(crate) fn new(arguments: Vec<String>, rng: &'a mut Rng, limits: &'a Limits) -> TokenCall<'a> {
        TokenCall { arguments, rng, limits }
    }

    /// What follows the token's word, split at colons and expanded: `a` and `b` for `{{word:a:b}}`.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    fn stream(&mut self) -> (&mut Rng, &Limits) {
        (self.rng, self.limits)
    }

    random_methods!();
}
