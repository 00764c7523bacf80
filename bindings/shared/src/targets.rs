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
    /// The ticket of the first in `parsed`. It moves on when they are forgotten, so that their tickets expire.
    first_ticket: u32,
}

impl Targets {
    /// Parses the input, unless that has been done. `flags` says what kind of input it is.
    pub fn get(&mut self, library: &Library, input: &str, flags: u32) -> Result<Cow<'_, Target>, Error> {
        let (kind, parse) = kind_of(flags);
        if let Some(&index) = self.indexes[kind].get(input) {
            return Ok(Cow::Borrowed(&self.parsed[index]));
        }
        let target = parse(library, input)?;
        if input.len() <= MAX_INPUT_LENGTH {
            if self.parsed.len() == MAX_TARGETS {
                self.clear();
            }
            self.indexes[kind].insert(input.into(), self.parsed.len());
            self.parsed.push(target.clone());
        }
        Ok(Cow::Owned(target))
    }

    /// Returns a number that stands for an input, if that is among those kept.
    pub fn ticket(&self, input: &str, flags: u32) -> Option<u32> {
        self.indexes[kind_of(flags).0].get(input).map(|&index| self.first_ticket.wrapping_add(index as u32))
    }

    /// Returns `None` if the ticket has expired.
    #[inline]
    pub fn by_ticket(&self, ticket: u32) -> Option<&Target> {
        self.parsed.get(ticket.wrapping_sub(self.first_ticket) as usize)
    }

    pub fn clear(&mut self) {
        *self =
            Targets { first_ticket: self.first_ticket.wrapping_add(self.parsed.len() as u32), ..Targets::default() };
    }
}

type Parse = fn(&Library, &str) -> Result<Target, Error>;

/// Returns the position in `indexes` of a kind of input, and the function that parses it.
fn kind_of(flags: u32) -> (usize, Parse) {
    match flags & (flag::TEXT | flag::NAME) {
        flag::TEXT => (0, Library::text),
        flag::NAME => (1, Library::name),
        _ => (2, Library::target),
    }
}
