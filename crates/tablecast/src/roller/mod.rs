//! [`Roller`], the public entry point for rolling, which holds the state that carries over between results.

mod edits;
mod record;
mod record_commands;
mod sample;
mod scene;

use std::fmt::{self, Display};

pub use edits::move_state;
pub use record::Record;
pub use record_commands::check_name;
pub use sample::sample;
pub use scene::Scene;

use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::eval::{Buffers, Edit, Variables};
use crate::host::{Lend, Stream, World, lend, random_methods};
use crate::library::{Library, Target};
use crate::limits::{Limits, Work};
use crate::memory::{self, Memory};
use crate::options::Options;
use crate::outcome::{Outcome, RolledRow};
use crate::program::{Call, Context, FromArgument};
use crate::random::Rng;
use crate::value::{ExprValue, Value};

/// Rolls on the tables of a [`Library`]. It holds all the state of play: the random generator, each list's position,
/// stored values and records. A call that fails leaves that state unchanged.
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
    pub(crate) given: Vec<(String, ExprValue)>,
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
    /// Creates a roller from a seed. The same tables, seed and calls give the same results on every platform. The seed
    /// is converted to text, so `42` and `"42"` are the same seed.
    pub fn new(library: &Library, seed: impl Display) -> Roller {
        Roller::from_state(library, (Rng::from_seed(&seed.to_string()), Memory::default()))
    }

    /// Creates a roller from the JSON that [`save`](Roller::save) returned. This works even if the tables have been
    /// edited since.
    pub fn restore(library: &Library, saved: &str) -> Result<Roller, Error> {
        let (rng, mut memory) = memory::restore(saved)?;
        edits::carry_over(&mut memory, &library.program);
        Ok(Roller::from_state(library, (rng, memory)))
    }

    fn from_state(library: &Library, (rng, memory): (Rng, Memory)) -> Roller {
        let (options, given, variables, buffers) = Default::default();
        Roller { library: library.clone(), rng, memory, options, given, variables, buffers }
    }

    /// Returns the state of play as JSON. The options and the [variables](Roller::set_vars) are not saved.
    pub fn save(&self) -> String {
        memory::save(&self.rng, &self.memory, &edits::take_notes(&self.memory, &self.library.program))
    }

    /// Returns a [`Code::StaleState`](crate::Code::StaleState) warning for each thing in the state that the tables no
    /// longer match, such as a position in a table that has been renamed. Use it to test edits against an old save.
    pub fn check_state(&self) -> Vec<Diagnostic> {
        edits::find_stale_state(&self.memory, &self.library.program)
    }

    /// Returns the library that it rolls on.
    pub fn library(&self) -> &Library {
        &self.library
    }

    /// Switches to another library, such as one with edited tables. Lists keep their positions.
    pub fn set_library(&mut self, library: &Library) {
        self.memory.notes = edits::take_notes(&self.memory, &self.library.program);
        self.memory.release_rows();
        edits::carry_over(&mut self.memory, &library.program);
        self.buffers.clear_caches();
        self.library = library.clone();
    }

    /// Returns the roller's options.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// Returns the roller's options for changing.
    pub fn options_mut(&mut self) -> &mut Options {
        &mut self.options
    }

    /// Gives these variables to every result from now on, in place of any that were given before. They are also the
    /// values of [inputs](crate::Input).
    ///
    /// ```
    /// use tablecast::{Library, Roller};
    ///
    /// let mut roller = Roller::new(&Library::new(), 1);
    /// roller.set_vars([("level", 7)]);
    /// assert_eq!(roller.say("{{ask:level:1}}{{=number(level*1000)}} gp")?.text(), "7,000 gp");
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn set_vars(&mut self, vars: impl IntoIterator<Item = (impl Into<String>, impl Into<Value>)>) {
        self.given.clear();
        self.given.extend(vars.into_iter().map(|(name, value)| (name.into(), ExprValue::from(&value.into()))));
    }

    /// Returns a [`Scene`] that rolls with a game's objects and event handler.
    pub fn with<'a>(&'a mut self, world: &'a mut dyn World) -> Scene<'a> {
        Scene::new(self, Some(world))
    }

    /// Returns a [`Scene`] in which `this` refers to the named record.
    pub fn this<'a>(&'a mut self, record: &'a str) -> Scene<'a> {
        self.scene().this(record)
    }

    #[inline]
    pub(crate) fn scene(&mut self) -> Scene<'_> {
        Scene::new(self, None)
    }

    /// Rolls dice such as `2d6`, or a table given as `KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT]`.
    pub fn roll(&mut self, target: &str) -> Result<Outcome, Error> {
        self.scene().roll(target)
    }

    /// Expands the directives in a text.
    pub fn say(&mut self, text: &str) -> Result<Outcome, Error> {
        self.scene().say(text)
    }

    /// Generates a name, described as `TYPE[:GENDER[:STYLE]]`: `"dutch"`, `"random:female"` or `"dutch::first invent"`.
    pub fn name(&mut self, name: &str) -> Result<Outcome, Error> {
        let target = self.library.name(name)?;
        self.roll_target(&target)
    }

    /// Rolls a [`Target`] that the library has already parsed.
    pub fn roll_target(&mut self, target: &Target) -> Result<Outcome, Error> {
        self.scene().roll_target(target)
    }

    /// Rolls a target and replaces `text` with the result. This is the fastest way to roll, because it builds no
    /// [`Outcome`]. Use [`warnings`](Roller::warnings) and [`events`](Roller::events) for the rest of the result.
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

    /// Returns the warnings of the last result.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.buffers.warnings
    }

    /// Returns the names of the events that the last result fired, in order.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        self.buffers.events.iter().map(|event| &**event)
    }

    /// Draws the next row of a table, with its number and columns. Returns `None` when a `once` list has ended. The row
    /// carries the name of its event, but the event is not fired.
    pub fn next_row(&mut self, target: &str) -> Result<Option<RolledRow>, Error> {
        self.scene().next_row(target)
    }

    /// Makes a record from the table `key`, and stores it under a new name such as `alien1`.
    pub fn make(&mut self, key: &str) -> Result<Record, Error> {
        self.scene().make(key)
    }

    /// Like [`make`](Roller::make), under a name of your own. A name that a record or a stored value has is an error.
    pub fn make_as(&mut self, key: &str, name: &str) -> Result<Record, Error> {
        self.scene().make_as(key, name)
    }

    /// Rolls one of a record's fields again, and then every field that reads it. A locked field is never rolled.
    ///
    /// Here and in the other methods on fields, `field` may be a path into the records that a field holds, such as
    /// `shops.2.keeper`. A path that ends at a record, or is empty, means all that record's fields.
    pub fn reroll(&mut self, record: &str, field: &str) -> Result<Record, Error> {
        self.scene().reroll(record, field)
    }

    /// Changes a record's field and locks it, and then rolls again every field that reads it.
    pub fn set_field(&mut self, record: &str, field: &str, value: impl Into<Value>) -> Result<Record, Error> {
        self.scene().set_field(record, field, value)
    }

    /// Keeps a record's field from being rolled again.
    pub fn lock(&mut self, record: &str, field: &str) -> Result<Record, Error> {
        self.scene().edit(record, field, &Edit::Lock(true))
    }

    /// Undoes [`lock`](Roller::lock).
    pub fn unlock(&mut self, record: &str, field: &str) -> Result<Record, Error> {
        self.scene().edit(record, field, &Edit::Lock(false))
    }

    /// Returns a copy of the record with this name.
    pub fn record(&self, name: &str) -> Option<Record> {
        self.memory.record(name).map(|stored| Record::new(name, stored, &self.library.program))
    }

    /// Returns the names of the records that [`make`](Roller::make) has made.
    pub fn records(&self) -> impl Iterator<Item = &str> {
        self.memory.records.keys().map(String::as_str)
    }

    /// Stores a value in the state, as `{{store:…}}` does. The name of a record is an error.
    pub fn store(&mut self, name: &str, value: impl Into<Value>) -> Result<(), Error> {
        record_commands::check_name(name)?;
        if self.memory.records.contains_key(name) {
            let error = Error::error(Code::DuplicateKey, format!("{} is a record", quote(name)));
            return Err(error.with_help("set one of its fields, or reset it first"));
        }
        let value = record_commands::storable(&value.into())?;
        // An input matches its name ignoring letter case, so it must not find an older value under another spelling.
        let alike = self.memory.kept.iter_mut().filter(|(other, _)| crate::spelling::loosely_equal(other, name));
        alike.for_each(|(_, old)| *old = value.clone());
        self.memory.kept.insert(name.to_owned(), value);
        Ok(())
    }

    /// Returns the value that is stored or kept under this name. A row gives its label, and a record its fields.
    pub fn stored(&self, name: &str) -> Option<Value> {
        self.memory.kept.get(name).map(ExprValue::to_value)
    }

    /// Returns the names of the stored values.
    pub fn stored_names(&self) -> impl Iterator<Item = &str> {
        self.memory.kept.keys().map(String::as_str)
    }

    /// For a deck or a shuffled list, returns how many draws remain in the current pass through it, and how many a full
    /// pass has. Returns `None` for other tables.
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

    /// Forgets the positions of the lists in a `KEY` or `KEY:SUBTABLE`, and the stored value or record of that name.
    /// Returns whether there was anything to forget.
    pub fn reset(&mut self, name: &str) -> bool {
        let table = Context { suggest: false, ..Context::outside(&self.library.program) }.find_table(name);
        let by_full_key = table.is_ok_and(|id| self.memory.forget(&self.library.program.tables[id].key));
        self.memory.forget(name) || by_full_key
    }

    /// Forgets every list's position, all stored values and all records. The random generator is not reset.
    pub fn reset_all(&mut self) {
        self.memory = Memory::default();
    }

    #[inline]
    fn stream(&mut self) -> (&mut Rng, &Limits) {
        (&mut self.rng, &self.library.program.limits)
    }

    random_methods!();
}
