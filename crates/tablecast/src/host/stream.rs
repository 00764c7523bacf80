//! A random stream that owns its generator, for bindings to languages whose objects cannot hold a Rust borrow.

use super::{Event, TokenCall, random_methods};
use crate::limits::Limits;
use crate::random::Rng;

/// A temporary copy of a roller's generator, with the usual random methods.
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

/// Implemented by everything that draws from a roller's generator.
pub trait Lend {
    /// Calls `work` with a [`Stream`]. The generator then continues from the state in which `work` left the stream.
    fn lend<T>(&mut self, work: impl FnOnce(&mut Stream) -> T) -> T;
}

/// Implements [`Lend::lend`] by copying the generator into a stream and back.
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
