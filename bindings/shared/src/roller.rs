//! The roller behind the packages' `Roller` classes.

use std::sync::{Arc, Mutex, MutexGuard, TryLockError};

use tablecast::internal::{Lend, quote};
use tablecast::{Diagnostic, Error, Outcome, Scene, Target, World as _};

use crate::roll_world::RollWorld;
use crate::targets::Targets;
use crate::{Failure, Host, Library, Response, World, draws, json, json_list, json_or_null, parse, value};

/// The bits of a call's `flags`. They must match the numbers in `roller.ts` and `_roller.py`.
pub mod flag {
    pub const STRICT: u32 = 1;
    pub const EXPLAIN: u32 = 2;
    pub const EACH_COLUMN: u32 = 4;
    pub const ROLL_DICE: u32 = 8;
    pub const HANDLE_EVENTS: u32 = 16;
    /// The input is a text to expand, not a target.
    pub const TEXT: u32 = 32;
    /// The input describes a name to generate, not a target.
    pub const NAME: u32 = 64;
    pub const FOLLOW: u32 = 128;
    /// The host answers for the world, in place of the data world.
    pub const LIVE_WORLD: u32 = 256;
}

pub struct Roller(Mutex<State>);

struct State {
    roller: tablecast::Roller,
    roll_world: RollWorld,
    targets: Targets,
    /// The JSON of the variables that the roller has now. Most calls repeat it, and need not parse it again.
    vars: Option<String>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Odds(String),
    RowOdds(String),
    NextRow(String),
    CardsLeft(String),
    Make(String, Option<String>),
    Reroll(String, String),
    SetField(String, String, serde_json::Value),
    Lock(String, String),
    Unlock(String, String),
    Record(String),
    Records(()),
    Store(String, serde_json::Value),
    Stored(String),
    StoredNames(()),
    PickChild(String, Option<String>),
    PickExit(String),
    PickUnlockedExit(String),
    Reset(String),
    ResetAll(()),
    Warnings(()),
    Events(()),
    Save(()),
    Restore(String),
}

impl Roller {
    pub fn new(library: &Library, seed: &str) -> Roller {
        Roller::with_host(library, seed, Arc::clone(&library.host))
    }

    /// Makes a roller whose events and live world have a host of their own, not the one that runs the tokens.
    pub fn with_host(library: &Library, seed: &str, host: Arc<dyn Host>) -> Roller {
        Roller(Mutex::new(State {
            roller: tablecast::Roller::new(&library.tables, seed),
            roll_world: RollWorld::new(host),
            targets: Targets::default(),
            vars: None,
        }))
    }

    pub fn set_library(&self, library: &Library) -> Result<(), Failure> {
        let mut state = self.lock_state()?;
        state.roller.set_library(&library.tables);
        state.targets.clear();
        Ok(())
    }

    pub fn set_world(&self, world: &World) -> Result<(), Failure> {
        self.lock_state()?.roll_world.data = world.clone();
        Ok(())
    }

    /// Rolls a target, a text or a name. This is the most frequent call, so for speed its request is not JSON.
    pub fn roll(&self, input: &str, flags: u32, this: Option<&str>, vars: Option<&str>) -> Result<Outcome, Failure> {
        self.roll_with(input, flags, this, vars, |scene, target| scene.roll_target(target))
    }

    /// Like [`roll`](Roller::roll), but quicker, because it builds only the text.
    pub fn roll_text(&self, input: &str, flags: u32, this: Option<&str>, vars: Option<&str>) -> Response {
        let mut text = String::new();
        self.roll_with(input, flags, this, vars, |scene, target| scene.roll_into(target, &mut text))?;
        Ok(text)
    }

    /// Sets up the scene and the target, for `roll` to roll in its own way.
    pub fn roll_with<T>(
        &self,
        input: &str,
        flags: u32,
        this: Option<&str>,
        vars: Option<&str>,
        roll: impl FnOnce(&mut Scene, &Target) -> Result<T, Error>,
    ) -> Result<T, Failure> {
        let mut state = self.lock_state()?;
        state.set_vars(vars)?;
        Ok(state.with_target(input, flags, this, roll)?)
    }

    /// Returns a number for an input that has been rolled lately, for a host to which passing a text is costly.
    pub fn ticket(&self, input: &str, flags: u32) -> Option<u32> {
        self.lock_state().ok()?.targets.ticket(input, flags)
    }

    /// Like [`roll_with`](Roller::roll_with), for a [`ticket`](Roller::ticket). Returns `None` if that has expired.
    pub fn roll_ticket_with<T>(
        &self,
        ticket: u32,
        flags: u32,
        this: Option<&str>,
        vars: Option<&str>,
        roll: impl FnOnce(&mut Scene, &Target) -> Result<T, Error>,
    ) -> Result<Option<T>, Failure> {
        let state = &mut *self.lock_state()?;
        state.set_vars(vars)?;
        let Some(target) = state.targets.by_ticket(ticket) else { return Ok(None) };
        Ok(Some(roll(&mut scene(&mut state.roller, &mut state.roll_world, flags, this), target)?))
    }

    pub fn draw(&self, request: &str) -> Response {
        self.lock_state()?.roller.lend(|stream| draws::draw(stream, request))
    }

    pub fn call(&self, request: &str, flags: u32, this: Option<&str>, vars: Option<&str>) -> Response {
        let mut state = self.lock_state()?;
        state.set_vars(vars)?;
        state.roll_world.begin_call(flags);
        let response = match parse(request)? {
            #[cfg(not(feature = "full"))]
            Request::Odds(input) | Request::RowOdds(input) => {
                return Err(crate::native_only::left_out(&format!("the odds of {}", quote(&input))));
            }
            #[cfg(feature = "full")]
            Request::Odds(input) => {
                state.with_target(&input, flags, this, |scene, target| scene.odds(target))?.to_json()
            }
            #[cfg(feature = "full")]
            Request::RowOdds(input) => {
                state.with_target(&input, flags, this, |scene, target| scene.row_odds(target))?.to_json()
            }
            Request::NextRow(target) => {
                json_or_null(state.scene(flags, this).next_row(&target)?.map(|row| row.to_json()))
            }
            Request::CardsLeft(target) => json(state.roller.cards_left(&target)?),
            Request::Make(key, None) => state.scene(flags, this).make(&key)?.to_json(),
            Request::Make(key, Some(name)) => state.scene(flags, this).make_as(&key, &name)?.to_json(),
            Request::Reroll(record, field) => state.scene(flags, this).reroll(&record, &field)?.to_json(),
            Request::SetField(record, field, data) => {
                state.scene(flags, this).set_field(&record, &field, value(data)?)?.to_json()
            }
            Request::Lock(record, field) => state.roller.lock(&record, &field)?.to_json(),
            Request::Unlock(record, field) => state.roller.unlock(&record, &field)?.to_json(),
            Request::Record(name) => json_or_null(state.roller.record(&name).map(|record| record.to_json())),
            Request::Records(()) => json(state.roller.records().collect::<Vec<_>>()),
            Request::Store(name, data) => {
                state.roller.store(&name, value(data)?)?;
                json(())
            }
            Request::Stored(name) => json_or_null(state.roller.stored(&name).map(|stored| stored.to_json())),
            Request::StoredNames(()) => json(state.roller.stored_names().collect::<Vec<_>>()),
            Request::PickChild(object, None) => json(state.scene(flags, this).pick_child(&object)),
            Request::PickChild(object, Some(kind)) => json(state.scene(flags, this).pick_child_of_type(&object, &kind)),
            Request::PickExit(room) => json(state.scene(flags, this).pick_exit(&room)),
            Request::PickUnlockedExit(room) => json(state.scene(flags, this).pick_unlocked_exit(&room)),
            Request::Reset(name) => json(state.roller.reset(&name)),
            Request::ResetAll(()) => {
                state.roller.reset_all();
                json(())
            }
            Request::Warnings(()) => json_list(state.roller.warnings().iter().map(Diagnostic::to_json)),
            Request::Events(()) => json(state.roller.events().collect::<Vec<_>>()),
            Request::Save(()) => json(state.roller.save()),
            Request::Restore(saved) => {
                state.roller = tablecast::Roller::restore(state.roller.library(), &saved)?;
                state.vars = None;
                json(())
            }
        };
        // Picks and odds have no way to fail when a live world does.
        state.roll_world.check_answers()?;
        Ok(response)
    }

    /// Lends the engine's own roller, for a call that only one front end makes.
    pub fn with_engine<T>(&self, work: impl FnOnce(&mut tablecast::Roller) -> Result<T, Error>) -> Result<T, Failure> {
        Ok(work(&mut self.lock_state()?.roller)?)
    }

    /// Locks the state without waiting. If it is locked already, a callback is using the roller that called it.
    fn lock_state(&self) -> Result<MutexGuard<'_, State>, Error> {
        self.0.try_lock().or_else(|failure| match failure {
            TryLockError::Poisoned(state) => Ok(state.into_inner()),
            TryLockError::WouldBlock => {
                Err(Error::host("a roller cannot be used inside its own token or event handler, or by its world")
                    .with_help("draw random numbers from the function's argument, and nest tables in the text"))
            }
        })
    }
}

impl State {
    /// Takes a JSON list of objects, each of which lies over those before it: the roller's variables, then the call's.
    #[inline]
    fn set_vars(&mut self, vars: Option<&str>) -> Result<(), Failure> {
        if self.vars.as_deref() == vars { Ok(()) } else { self.replace_vars(vars) }
    }

    fn replace_vars(&mut self, vars: Option<&str>) -> Result<(), Failure> {
        let layers: Vec<serde_json::Map<_, _>> = parse(vars.unwrap_or("[]"))?;
        let variable = |(name, data): (String, _)| match value(data) {
            Err(Failure::Argument(cause)) => Err(Failure::Argument(format!("the variable {}: {cause}", quote(&name)))),
            converted => Ok((name, converted?)),
        };
        self.roller.set_vars(layers.into_iter().flatten().map(variable).collect::<Result<Vec<_>, _>>()?);
        self.vars = vars.map(str::to_owned);
        Ok(())
    }

    /// Runs `work` on a parsed target, text or name.
    fn with_target<T>(
        &mut self,
        input: &str,
        flags: u32,
        this: Option<&str>,
        work: impl FnOnce(&mut Scene, &Target) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let target = self.targets.get(self.roller.library(), input, flags)?;
        work(&mut scene(&mut self.roller, &mut self.roll_world, flags, this), &target)
    }

    fn scene<'a>(&'a mut self, flags: u32, this: Option<&'a str>) -> Scene<'a> {
        scene(&mut self.roller, &mut self.roll_world, flags, this)
    }
}

fn scene<'a>(
    roller: &'a mut tablecast::Roller,
    world: &'a mut RollWorld,
    flags: u32,
    this: Option<&'a str>,
) -> Scene<'a> {
    let has = |flag| flags & flag != 0;
    let options = roller.options_mut();
    options.strict = has(flag::STRICT);
    options.explain = has(flag::EXPLAIN);
    options.each_column = has(flag::EACH_COLUMN);
    options.roll_dice = has(flag::ROLL_DICE);
    options.follow = has(flag::FOLLOW);
    world.begin_call(flags);
    this.into_iter().fold(roller.with(world), Scene::this)
}
