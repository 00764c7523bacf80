//! What can be left out of account, because nothing that is asked about depends on it.
//!
//! Which rows come up does not depend on a name that is only printed. So a search starts by assuming
//! that no variable, list or kept roll steers anything, and ignores them. When one turns out to, and
//! has been ignored, the search starts again.

use std::collections::{HashMap, HashSet};

use super::choices::address;
use crate::program::{Description, Directive, MOST_INPUTS, Read, SubtableId, Text, Then, Usage, Write};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum State {
    /// A variable or kept text.
    Name(Box<str>),
    /// One whose name is made up during the roll.
    AnyName,
    /// The roll of a row that `{row:...}` has kept.
    Roll,
    /// The fields of a record that is being rolled.
    Fields,
    /// An inline list, by its text.
    Inline(Box<str>),
    /// A list steers if one result may draw from it in two places.
    List(SubtableId),
}

pub struct Steering {
    /// The text itself is asked about, and with it every variable.
    pub wants_text: bool,
    steers: HashSet<State>,
    names: HashSet<Box<str>>,
    ignored: HashSet<State>,
    /// Something that was ignored has turned out to steer.
    is_misled: bool,
    /// By address, whether a directive only makes text.
    inert: HashMap<usize, bool>,
}

impl Steering {
    pub fn new(wants_text: bool) -> Steering {
        let (steers, names, ignored, inert) = Default::default();
        Steering { wants_text, steers, names, ignored, is_misled: false, inert }
    }

    pub fn is_misled(&self) -> bool {
        self.is_misled
    }

    pub fn start_again(&mut self) {
        self.ignored.clear();
        self.is_misled = false;
    }

    pub fn steers(&self, state: &State) -> bool {
        match state {
            State::Name(name) => self.name_steers(name),
            _ => self.steers.contains(state),
        }
    }

    pub fn name_steers(&self, name: &str) -> bool {
        self.wants_text || self.names.contains(name) || self.steers.contains(&State::AnyName)
    }

    /// Whether it may be ignored, which it then has been.
    pub fn ignores(&mut self, state: State) -> bool {
        let is_ignored = !self.steers(&state);
        self.ignored.extend(is_ignored.then_some(state));
        is_ignored
    }

    pub fn note_steering(&mut self, state: State) {
        if self.steers(&state) {
            return;
        }
        self.is_misled |= match &state {
            State::AnyName => self.ignored.iter().any(|state| matches!(state, State::Name(_))),
            state => self.ignored.contains(state),
        };
        match state {
            State::Name(name) => self.names.insert(name),
            state => self.steers.insert(state),
        };
    }

    /// Whether all that it does is to make text, and how many directives it took to find out.
    pub fn is_inert(&mut self, directive: &Directive) -> (bool, u64) {
        let mut looked_at = 0;
        let is_inert = *self.inert.entry(address(directive)).or_insert_with(|| {
            let description = directive.action.describe();
            let mut inside = description.texts().into_iter().flat_map(Text::all_directives);
            (is_inline_list(&description) || only_makes_text(&description))
                && inside.all(|directive| {
                    looked_at += 1;
                    only_makes_text(&directive.action.describe())
                })
        });
        (is_inert, looked_at)
    }
}

pub fn is_inline_list(description: &Description) -> bool {
    matches!(description.writes, Some(Write::ListPosition))
}

/// Whether a directive rolls no table, changes no state and is not sure to fail.
fn only_makes_text(description: &Description) -> bool {
    match description.then {
        Then::RollSubtable(_) | Then::RollTarget(..) | Then::Fail(_) => false,
        Then::Finish | Then::PrintTotal(_) | Then::PrintBetween(_) | Then::Choose(..) | Then::PrintNearMiss(_) => {
            description.writes.is_none()
        }
    }
}

pub fn named(name: &Text) -> State {
    name.as_plain().map_or(State::AnyName, |name| State::Name(name.trim().into()))
}

/// The variables, kept text and fields that a directive reads itself.
pub fn read(description: &Description) -> Vec<State> {
    let mut states = Vec::from_iter(description.reads.map(|state| match state {
        Read::Variable(name) => named(name),
        Read::Objects => State::Fields,
    }));
    let (mut reads_roll, mut reads_fields) = (false, false);
    for path in description.paths() {
        states.push(State::Name(path.0[0].clone()));
        reads_roll |= path.0.get(1).is_some_and(|column| &**column == "roll");
        reads_fields |= path.0.len() > 1;
    }
    states.extend(reads_roll.then_some(State::Roll).into_iter().chain(reads_fields.then_some(State::Fields)));
    states
}

/// Whether an argument that holds directives can change what a directive does, and not just what it prints or stores.
pub fn has_computed_argument(description: &Description) -> bool {
    let mut deciding = description.inputs.iter().map(|input| input.texts()).filter(|input| input.1 == Usage::Decides);
    deciding.any(|(texts, _)| texts.iter().any(|text| text.as_plain().is_none()))
}

/// Which arguments of the directive under way are read, and not merely passed on.
#[derive(Clone, Copy)]
pub enum Arguments {
    /// Those at these ranges of addresses affect only the directive's own text, and so are read only if that is.
    ReadExcept([(usize, usize); MOST_INPUTS]),
    /// They go into a variable that steers nothing.
    Ignored,
}

impl Default for Arguments {
    fn default() -> Arguments {
        Arguments::ALL_READ
    }
}

impl Arguments {
    pub const ALL_READ: Arguments = Arguments::ReadExcept([(0, 0); MOST_INPUTS]);

    pub fn of(description: &Description) -> Arguments {
        let mut passed_on = [(0, 0); MOST_INPUTS];
        for (range, input) in passed_on.iter_mut().zip(&description.inputs) {
            *range = match input.texts() {
                (texts, Usage::Printed | Usage::AffectsOutput) => {
                    (texts.as_ptr_range().start.addr(), texts.as_ptr_range().end.addr())
                }
                (_, Usage::Stored | Usage::Decides) => continue,
            };
        }
        Arguments::ReadExcept(passed_on)
    }

    pub fn is_read(self, text: &Text, is_outer_read: bool) -> bool {
        match self {
            Arguments::ReadExcept(passed_on) => {
                is_outer_read || !passed_on.iter().any(|&(start, end)| (start..end).contains(&address(text)))
            }
            Arguments::Ignored => false,
        }
    }
}
