//! Rolling.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, TryLockError};

use tablecast::internal::Lend;
use tablecast::{Error, Outcome, Scene, Target};

use crate::world::Stage;
use crate::{Answer, Failure, Host, Library, World, draws, json, json_or_null, parse};

/// The bits of a call's `flags`. The packages have the same numbers.
mod flag {
    pub const STRICT: u32 = 1;
    pub const EXPLAIN: u32 = 2;
    pub const EACH_COLUMN: u32 = 4;
    pub const ROLL_DICE: u32 = 8;
    pub const HANDLE_EVENTS: u32 = 16;
    /// What was typed is a text, and no target.
    pub const TEXT: u32 = 32;
    /// What was typed describes a name.
    pub const NAME: u32 = 64;
}

const MOST_KEPT_TARGETS: usize = 256;
const LONGEST_KEPT_TARGET: usize = 4096;

pub struct Roller(Mutex<Play>);

struct Play {
    roller: tablecast::Roller,
    stage: Stage,
    host: Host,
    /// Targets, texts and names that have been read, by what was typed.
    targets: [HashMap<String, Target>; 3],
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Odds(String),
    RowOdds(String),
    NextRow(String),
    CardsLeft(String),
    Make(String),
    Reroll(String, String),
    Record(String),
    Records(()),
    PickChild(String, Option<String>),
    PickExit(String),
    PickUnlockedExit(String),
    Reset(String),
    ResetAll(()),
    Save(()),
    Restore(String),
}

impl Roller {
    pub fn new(library: &Library, seed: &str) -> Roller {
        Roller(Mutex::new(Play {
            roller: tablecast::Roller::new(&library.tables, seed),
            stage: Stage { world: World::default(), handler: None },
            host: library.host,
            targets: Default::default(),
        }))
    }

    pub fn set_library(&self, library: &Library) -> Result<(), Failure> {
        let mut play = self.enter()?;
        play.roller.set_library(&library.tables);
        play.targets = Default::default();
        Ok(())
    }

    pub fn set_world(&self, world: &World) -> Result<(), Failure> {
        self.enter()?.stage.world = world.clone();
        Ok(())
    }

    /// The commonest call, which takes no JSON for the sake of speed.
    pub fn roll(&self, typed: &str, flags: u32, this: Option<&str>) -> Result<Outcome, Failure> {
        let mut play = self.enter()?;
        let target = play.target(typed, flags)?;
        Ok(play.scene(flags, this).roll_target(&target)?)
    }

    pub fn draw(&self, request: &str) -> Answer {
        self.enter()?.roller.lend(|stream| draws::draw(stream, request))
    }

    pub fn ask(&self, request: &str, flags: u32, this: Option<&str>) -> Answer {
        let mut play = self.enter()?;
        Ok(match parse(request)? {
            Request::Odds(typed) => {
                let target = play.target(&typed, flags)?;
                play.scene(flags, this).odds(&target)?.to_json()
            }
            Request::RowOdds(typed) => {
                let target = play.target(&typed, flags)?;
                play.scene(flags, this).row_odds(&target)?.to_json()
            }
            Request::NextRow(target) => {
                json_or_null(play.scene(flags, this).next_row(&target)?.map(|row| row.to_json()))
            }
            Request::CardsLeft(target) => json(play.roller.cards_left(&target)?),
            Request::Make(key) => play.scene(flags, this).make(&key)?.to_json(),
            Request::Reroll(record, field) => play.scene(flags, this).reroll(&record, &field)?.to_json(),
            Request::Record(name) => json_or_null(play.roller.record(&name).map(|record| record.to_json())),
            Request::Records(()) => json(play.roller.records().collect::<Vec<_>>()),
            Request::PickChild(object, None) => json(play.scene(flags, this).pick_child(&object)),
            Request::PickChild(object, Some(kind)) => json(play.scene(flags, this).pick_child_of_type(&object, &kind)),
            Request::PickExit(room) => json(play.scene(flags, this).pick_exit(&room)),
            Request::PickUnlockedExit(room) => json(play.scene(flags, this).pick_unlocked_exit(&room)),
            Request::Reset(name) => json(play.roller.reset(&name)),
            Request::ResetAll(()) => {
                play.roller.reset_all();
                json(())
            }
            Request::Save(()) => json(play.roller.save()),
            Request::Restore(saved) => {
                play.roller = tablecast::Roller::restore(play.roller.library(), &saved)?;
                json(())
            }
        })
    }

    fn enter(&self) -> Result<MutexGuard<'_, Play>, Error> {
        self.0.try_lock().or_else(|refusal| match refusal {
            TryLockError::Poisoned(play) => Ok(play.into_inner()),
            TryLockError::WouldBlock => {
                Err(Error::host("a roller cannot be used inside its own token or event handler")
                    .with_help("draw random numbers from the function's argument, and nest tables in the text"))
            }
        })
    }
}

impl Play {
    fn target(&mut self, typed: &str, flags: u32) -> Result<Target, Error> {
        use tablecast::Library;
        let (kept, read): (_, fn(&Library, &str) -> _) = match flags & (flag::TEXT | flag::NAME) {
            flag::TEXT => (&mut self.targets[0], Library::text),
            flag::NAME => (&mut self.targets[1], Library::name),
            _ => (&mut self.targets[2], Library::target),
        };
        if let Some(target) = kept.get(typed) {
            return Ok(target.clone());
        }
        let target = read(self.roller.library(), typed)?;
        if kept.len() == MOST_KEPT_TARGETS {
            kept.clear();
        }
        if typed.len() <= LONGEST_KEPT_TARGET {
            kept.insert(typed.to_owned(), target.clone());
        }
        Ok(target)
    }

    fn scene<'a>(&'a mut self, flags: u32, this: Option<&'a str>) -> Scene<'a> {
        let has = |flag| flags & flag != 0;
        let options = self.roller.options_mut();
        options.strict = has(flag::STRICT);
        options.explain = has(flag::EXPLAIN);
        options.each_column = has(flag::EACH_COLUMN);
        options.roll_dice = has(flag::ROLL_DICE);
        self.stage.handler = has(flag::HANDLE_EVENTS).then_some(self.host);
        this.into_iter().fold(self.roller.with(&mut self.stage), Scene::this)
    }
}
