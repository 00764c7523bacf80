//! Plain random draws.

use std::sync::{Arc, Mutex};

use tablecast::Error;
use tablecast::internal::Stream;

use crate::{Answer, json, lock, parse};

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Draw {
    Chance(f64),
    ChanceIn(u64, u64),
    Int(i64, i64),
    Float(()),
    Dice(String),
    PickString(String),
}

pub fn draw(stream: &mut Stream, request: &str) -> Answer {
    Ok(match parse(request)? {
        Draw::Chance(percent) => json(stream.chance(percent)),
        Draw::ChanceIn(times, out_of) => json(stream.chance_in(times, out_of)),
        Draw::Int(min, max) => json(stream.int(min, max)),
        Draw::Float(()) => json(stream.float()),
        Draw::Dice(dice) => json(stream.dice(&dice)?),
        Draw::PickString(options) => json(stream.pick_string(&options)),
    })
}

/// A roller's stream, for as long as one token or event handler runs.
pub struct Draws(Arc<Mutex<Option<Stream>>>);

impl Draws {
    pub(crate) fn lend<T>(stream: &mut Stream, work: impl FnOnce(Draws) -> T) -> T {
        let lent = Arc::new(Mutex::new(Some(stream.clone())));
        let result = work(Draws(Arc::clone(&lent)));
        if let Some(moved_on) = lock(&lent).take() {
            *stream = moved_on;
        }
        result
    }

    pub fn draw(&self, request: &str) -> Answer {
        let mut stream = lock(&self.0);
        draw(stream.as_mut().ok_or_else(|| Error::host("this token or event is over: draw from the roller"))?, request)
    }
}
