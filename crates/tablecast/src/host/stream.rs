//! A random stream that owns its state, for languages whose objects cannot hold a borrow.

use super::{Event, TokenCall, random_methods};
use crate::limits::Limits;
use crate::random::Rng;

#[derive(Clone, Debug)]
pub struct Stream {
    rng: Rng,
    limits: Limits,
}

impl Stream {
    fn stream(&mut self) -> (&mut Rng, &Limits) {
        (&mut self.rng, &self.limits)
    }

    random_methods!();
}

/// Whatever draws from a roller's generator.
pub trait Lend {
    /// Gives `work` the stream, and goes on from where it leaves it.
    fn lend<T>(&mut self, work: impl FnOnce(&mut Stream) -> T) -> T;
}

pub fn lend<T>(rng: &mut Rng, limits: &Limits, work: impl FnOnce(&mut Stream) -> T) -> T {
    let mut stream = Stream { rng: rng.clone(), limits: *limits };
    let result = work(&mut stream);
    *rng = stream.rng;
    result
}

impl Lend for Event<'_> {
    fn lend<T>(&mut self, work: impl FnOnce(&mut Stream) -> T) -> T {
        lend(self.rng, self.limits, work)
    }
}

impl Lend for TokenCall<'_> {
    fn lend<T>(&mut self, work: impl FnOnce(&mut Stream) -> T) -> T {
        lend(self.rng, self.limits, work)
    }
}
