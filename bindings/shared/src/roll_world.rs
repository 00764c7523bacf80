//! The world and the event handler, as a roll sees them.

use std::sync::Arc;

use tablecast::{Error, Event, Value};

use crate::live_world::LiveWorld;
use crate::{Callback, Host, World, flag, lock};

pub struct RollWorld {
    pub data: World,
    /// If there is one, it takes the place of the data.
    live: Option<LiveWorld>,
    host: Arc<dyn Host>,
    handles_events: bool,
}

impl RollWorld {
    pub fn new(host: Arc<dyn Host>) -> RollWorld {
        RollWorld { data: World::default(), live: None, host, handles_events: false }
    }

    pub fn begin_call(&mut self, flags: u32) {
        self.handles_events = flags & flag::HANDLE_EVENTS != 0;
        self.live = (flags & flag::LIVE_WORLD != 0).then(|| LiveWorld::new(Arc::clone(&self.host)));
    }

    /// The data is locked only for the length of each query, so that an event handler can change it.
    fn query<T>(&self, query: impl FnOnce(&dyn tablecast::World) -> T) -> T {
        match &self.live {
            Some(live) => query(live),
            None => query(&*lock(&self.data.0)),
        }
    }
}

impl tablecast::World for RollWorld {
    fn has(&self, object: &str) -> bool {
        self.query(|world| world.has(object))
    }

    fn attribute(&self, object: &str, name: &str) -> Option<Value> {
        self.query(|world| world.attribute(object, name))
    }

    fn contents(&self, object: &str) -> Vec<String> {
        self.query(|world| world.contents(object))
    }

    fn is_a(&self, object: &str, kind: &str) -> bool {
        self.query(|world| world.is_a(object, kind))
    }

    fn search_types(&self, object: &str, kind: &str) -> (bool, u64) {
        self.query(|world| world.search_types(object, kind))
    }

    fn check_answers(&self) -> Result<(), Error> {
        self.live.as_ref().map_or(Ok(()), LiveWorld::check_answers)
    }

    fn event(&mut self, event: &mut Event<'_>) -> Result<(), Error> {
        // The game must not act on a row that came up only because its world could not answer.
        self.check_answers()?;
        if self.handles_events {
            let text = Callback::Event { event: event.name() }.run_with_draws(&*self.host, event)?;
            event.say(&text);
        }
        Ok(())
    }
}
