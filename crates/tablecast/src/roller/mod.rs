//! Rolling, and the state that it leaves.

mod record;
mod scene;

use std::fmt::{self, Display};

pub use record::Record;
pub use scene::Scene;

use crate::diagnostic::{Diagnostic, Error};
use crate::eval::{Buffers, Variables};
use crate::host::{Lend, Stream, World, lend, random_methods};
use crate::library::{Library, Target};
use crate::limits::{Limits, Work};
use crate::memory::{self, Memory};
use crate::options::Options;
use crate::outcome::{Outcome, RolledRow};
use crate::program::{Call, Context, FromArgument};
use crate::random::Rng;

/// Rolls on a [`Library`]. It holds all the state of play: the generator, lists' places, kept text
/// and records. A call that fails changes none of it.
///
/// ```
/// use tablecast::{Library, Roller};
///
/// let library = Library::new();
/// let mut roller = Roller::new(&library, "moon");
/// assert_eq!(roller.say("{cyclic:tick|tock}")?.text(), "tick");
///
/// let mut later = Roller::restore(&library, &roller.save())?;
/// assert_eq!(later.say("{cyclic:tick|tock}")?.text(), "tock");
/// # Ok::<(), tablecast::Error>(())
/// ```
#[derive(Clone)]
pub struct Roller {
    pub(crate) library: Library,
    pub(crate) rng: Rng,
    pub(crate) memory: Memory,
    pub(crate) options: Options,
    variables: Variables,
    buffers: Buffers,
}

impl fmt::Debug for Roller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Roller").field("library", &self.library).field("options", &self.options).finish_non_exhaustive()
    }
}

impl Lend for Roller {
    fn lend<T>(&mut self, work: impl FnOnce(&mut Stream) -> T) -> T {
        lend(&mut self.rng, self.library.limits(), work)
    }
}

impl Roller {
    /// The same tables, seed and calls give the same results everywhere. The seed is taken as text,
    /// so `42` is `"42"`.
    pub fn new(library: &Library, seed: impl Display) -> Roller {
        Roller::from_state(library, (Rng::from_seed(&seed.to_string()), Memory::default()))
    }

    /// Goes on from what [`save`](Roller::save) gave, also if the tables have been edited since.
    pub fn restore(library: &Library, saved: &str) -> Result<Roller, Error> {
        memory::restore(saved).map(|state| Roller::from_state(library, state))
    }

    fn from_state(library: &Library, (rng, memory): (Rng, Memory)) -> Roller {
        let (options, variables, buffers) = Default::default();
        Roller { library: library.clone(), rng, memory, options, variables, buffers }
    }

    /// The state of play, as JSON. The options are no part of it.
    pub fn save(&self) -> String {
        memory::save(&self.rng, &self.memory)
    }

    /// The library that it rolls on.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Goes on with edited tables. Lists keep their places.
    pub fn set_library(&mut self, library: &Library) {
        self.memory.release_rows();
        self.buffers.forget_readings();
        self.library = library.clone();
    }

    /// How it rolls.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// The options, to change.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// Rolls with a game's objects and event handler.
    pub fn with<'a>(&'a mut self, world: &'a mut dyn World) -> Scene<'a> {
        Scene::new(self, Some(world))
    }

    /// Rolls with a record as `this`.
    pub fn this<'a>(&'a mut self, record: &'a str) -> Scene<'a> {
        self.scene().this(record)
    }

    #[inline]
    pub(crate) fn scene(&mut self) -> Scene<'_> {
        Scene::new(self, None)
    }

    /// Rolls dice, or `KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT]`.
    pub fn roll(&mut self, target: &str) -> Result<Outcome, Error> {
        self.scene().roll(target)
    }

    /// Expands a text.
    pub fn say(&mut self, text: &str) -> Result<Outcome, Error> {
        self.scene().say(text)
    }

    /// A name, by `TYPE[:GENDER[:STYLE]]`: `"dutch"`, `"random:female"`, `"dutch::first invent"`.
    pub fn name(&mut self, name: &str) -> Result<Outcome, Error> {
        let target = self.library.name(name)?;
        self.roll_target(&target)
    }

    /// Rolls what the library has read already.
    pub fn roll_target(&mut self, target: &Target) -> Result<Outcome, Error> {
        self.scene().roll_target(target)
    }

    /// The fast way: replaces `text` with the result's text, and makes nothing else. See
    /// [`warnings`](Roller::warnings) and [`events`](Roller::events) for the rest.
    ///
    /// ```
    /// use tablecast::{Library, Roller};
    ///
    /// let library = Library::new();
    /// let (mut roller, mut line) = (Roller::new(&library, 1), String::new());
    /// let wind = library.text("The wind turns {table:direction}.")?;
    /// for _ in 0..1000 {
    ///     roller.roll_into(&wind, &mut line)?;
    ///     assert!(line.starts_with("The wind turns"));
    /// }
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    #[inline]
    pub fn roll_into(&mut self, target: &Target, text: &mut String) -> Result<(), Error> {
        self.scene().roll_into(target, text)
    }

    /// The warnings of the last result.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.buffers.warnings
    }

    /// The names of the events that the last result fired, in order.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.buffers.events.iter().map(|event| &**event)
    }

    /// The next row of a table, with its number and columns; `None` when a `once` list has ended.
    /// Its event is named, but not run.
    pub fn next_row(&mut self, target: &str) -> Result<Option<RolledRow>, Error> {
        self.scene().next_row(target)
    }

    /// Makes a record, and keeps it under a new name.
    pub fn make(&mut self, key: &str) -> Result<Record, Error> {
        self.scene().make(key)
    }

    /// Rolls one of a record's fields again, and then those that read it.
    pub fn reroll(&mut self, record: &str, field: &str) -> Result<Record, Error> {
        self.scene().reroll(record, field)
    }

    /// A record that has been made.
    pub fn record(&self, name: &str) -> Option<Record> {
        self.memory.records.get(name).map(|stored| Record::new(name, stored, &self.library.program))
    }

    /// The names of the records that have been made.
    pub fn records(&self) -> impl Iterator<Item = &str> {
        self.memory.records.keys().map(String::as_str)
    }

    /// For a deck or a shuffled list, how many draws are left in the pass under way, and how many a
    /// pass has. `None` for other tables.
    pub fn cards_left(&self, target: &str) -> Result<Option<(u64, u64)>, Error> {
        let program = &*self.library.program;
        let call = Call::read(target, Context::outside(program))?;
        let first =
            program.starting_subtables(&call).first().and_then(|&id| Some((program.subtables[id].list.as_ref()?, id)));
        let Some((list, id)) = first else { return Ok(None) };
        Ok(self
            .memory
            .cards(list, program.content(id).list_rows(list, &program.limits, &mut Work::new(&program.limits))?))
    }

    /// Forgets the lists of a `KEY` or `KEY:SUBTABLE`, and the kept text or record of that name.
    /// Returns whether there was any.
    pub fn reset(&mut self, name: &str) -> bool {
        let table = Context { suggest: false, ..Context::outside(&self.library.program) }.find_table(name);
        let by_full_key = table.is_ok_and(|id| self.memory.forget(&self.library.program.tables[id].key));
        self.memory.forget(name) || by_full_key
    }

    /// Forgets every list's place, all kept text and all records. The generator goes on.
    pub fn reset_all(&mut self) {
        self.memory = Memory::default();
    }

    #[inline]
    fn stream(&mut self) -> (&mut Rng, &Limits) {
        (&mut self.rng, &self.library.program.limits)
    }

    random_methods!();
}
