//! The targets, texts and names that a roller has parsed, because a game asks for the same few again and again.

use std::borrow::Cow;

use foldhash::HashMap;
use tablecast::{Error, Library, Target};

use crate::flag;

const MAX_TARGETS: usize = 256;
const MAX_INPUT_LENGTH: usize = 4096;

#[derive(Default)]
pub struct Targets {
    parsed: Vec<Target>,
    /// Each input's index in `parsed`: for texts, names and targets, in that order.
    indexes: [HashMap<Box<str>, usize>; 3],
}

impl Targets {
    /// Parses the input, unless that has been done. `flags` says what kind of input it is.
    pub fn get(&mut self, library: &Library, input: &str, flags: u32) -> Result<Cow<'_, Target>, Error> {
        let (kind, parse): (_, fn(&Library, &str) -> _) = match flags & (flag::TEXT | flag::NAME) {
            flag::TEXT => (0, Library::text),
            flag::NAME => (1, Library::name),
            _ => (2, Library::target),
        };
        if let Some(&index) = self.indexes[kind].get(input) {
            return Ok(Cow::Borrowed(&self.parsed[index]));
        }
        let target = parse(library, input)?;
        if input.len() <= MAX_INPUT_LENGTH {
            if self.parsed.len() == MAX_TARGETS {
                *self = Targets::default();
            }
            self.indexes[kind].insert(input.into(), self.parsed.len());
            self.parsed.push(target.clone());
        }
        Ok(Cow::Owned(target))
    }
}
