//! The interface between the engine and the game that hosts it: the game's objects, its event handler and its custom
//! tokens.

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

/// Gives texts access to a game's objects by name, and handles the events that rows fire.
///
/// Every method has a default, so a game implements only those that it needs. An object that has the attribute `to` is
/// an exit. An exit's `visible` and `locked` states are attributes too.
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
    /// Whether an object with this name exists.
    fn has(&self, object: &str) -> bool {
        false
    }

    /// Returns an object's attribute, or `None` if it is unset. If the attribute `name` is unset, the engine uses the
    /// object's own name.
    fn attribute(&self, object: &str, name: &str) -> Option<Value> {
        None
    }

    /// Returns the names of the objects and exits directly inside an object. Return them in a stable order, or the same
    /// seed will not give the same picks.
    fn contents(&self, object: &str) -> Vec<String> {
        Vec::new()
    }

    /// Whether an object has the type `kind`, or a type that inherits from it.
    fn is_a(&self, object: &str, kind: &str) -> bool {
        false
    }

    /// Returns the result of [`is_a`](World::is_a), and the cost of the search in steps. This is not part of the public
    /// API.
    #[doc(hidden)]
    fn search_types(&self, object: &str, kind: &str) -> (bool, u64) {
        (self.is_a(object, kind), 0)
    }

    /// Returns an error if one of the methods above could not answer, as when a getter in another language threw. The
    /// roll then fails and is taken back. This is not part of the public API.
    #[doc(hidden)]
    fn check_answers(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Handles a row's event, before the row's label is expanded. An error ends the roll.
    fn event(&mut self, event: &mut Event<'_>) -> Result<(), Error> {
        Ok(())
    }
}

/// The object whose attributes a condition can read by their bare names.
pub(crate) const GAME: &str = "game";

/// The empty world that is used when a roll is given none.
pub(crate) struct NoWorld;

impl World for NoWorld {}

/// Which of an object's contents a pick chooses among.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Among {
    Children,
    Exits,
    UnlockedExits,
}

/// Returns the names that a pick chooses among, and the cost of finding them in steps. It stops looking once the cost
/// exceeds `max_steps`.
pub(crate) fn candidates(
    world: &dyn World,
    among: Among,
    object: &str,
    kind: Option<&str>,
    max_steps: u64,
) -> (Vec<String>, u64) {
    let mut names = world.contents(object);
    let mut steps = 0;
    names.retain(|name| {
        if steps > max_steps {
            return false;
        }
        steps += 1 + (name.len() / BYTES_PER_STEP) as u64;
        let mut truth_of = |attribute| {
            let value = world.attribute(name, attribute)?;
            steps += (value.size() / BYTES_PER_STEP) as u64;
            Some(value.is_true())
        };
        let is_exit = truth_of("to").is_some();
        let is_candidate = match among {
            Among::Children => !is_exit,
            Among::Exits => is_exit && truth_of("visible") != Some(false),
            Among::UnlockedExits => is_exit && truth_of("visible") != Some(false) && truth_of("locked") != Some(true),
        };
        let (is_of_kind, search_steps) =
            kind.filter(|_| is_candidate).map_or((is_candidate, 0), |kind| world.search_types(name, kind));
        steps += search_steps;
        is_of_kind
    });
    (names, steps)
}

/// A row's event, as passed to [`World::event`]. Its random methods draw from the roller's own generator.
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

    /// Returns the event's name, which is the row's `event` property.
    pub fn name(&self) -> &'a str {
        self.name
    }

    /// Adds text before the row's label. Directives in the text are not expanded.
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

/// The function that implements a custom token.
pub(crate) type Token = Arc<dyn Fn(&mut TokenCall<'_>) -> Result<String, Error> + Send + Sync>;

/// One call of a custom token. Its random methods draw from the roller's own generator.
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

    /// Returns the token's arguments, split at colons and expanded: `a` and `b` for `{{word:a:b}}`.
    pub fn arguments(&self) -> &[String] {
        &self.arguments
    }

    fn stream(&mut self) -> (&mut Rng, &Limits) {
        (self.rng, self.limits)
    }

    random_methods!();
}
