//! Random numbers and picks that need no table.

use std::sync::{Arc, Mutex};

use tablecast::Error;
use tablecast::internal::Stream;

use crate::{Response, json, lock, parse};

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

pub fn draw(stream: &mut Stream, request: &str) -> Response {
    Ok(match parse(request)? {
        Draw::Chance(percent) => json(stream.chance(percent)),
        Draw::ChanceIn(times, out_of) => json(stream.chance_in(times, out_of)),
        Draw::Int(min, max) => json(stream.int(min, max)),
        Draw::Float(()) => json(stream.float()),
        Draw::Dice(dice) => json(stream.dice(&dice)?),
        Draw::PickString(options) => json(stream.pick_string(&options)),
    })
}

/// A handle to a roller's random stream. It works only while the token or event handler that received it runs.
///
/// The host may keep the handle after that, so it owns a copy of the stream, which is written back afterwards.
#[derive(Default)]
pub struct Draws(Arc<Mutex<Option<Stream>>>);

impl Draws {
    pub(crate) fn lend<T>(stream: &mut Stream, work: impl FnOnce(Draws) -> T) -> T {
        let lent = Arc::new(Mutex::new(Some(stream.clone())));
        let result = work(Draws(Arc::clone(&lent)));
        if let Some(advanced) = lock(&lent).take() {
            *stream = advanced;
        }
        result
    }

    pub fn draw(&self, request: &str) -> Response {
        let mut stream = lock(&self.0);
        draw(stream.as_mut().ok_or_else(|| Error::host("this token or event is over: draw from the roller"))?, request)
    }
}
