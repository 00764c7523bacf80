//! What can be left out of account, because nothing that is asked about depends on it.
//!
//! Which rows come up does not depend on a name that is only printed. So a search starts by assuming
//! that no variable, list or kept roll steers anything, and ignores them. When one turns out to, and
//! has been ignored, the search starts again.

use std::collections::{HashMap, HashSet};

use super::choices::address;
use crate::program::SubtableId;
use crate::text::{Action, Directive, Operand, Part, Path, Text};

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
            let mut inside = directive.action.texts().into_iter().flat_map(Text::all_directives);
            let is_list = matches!(directive.action, Action::List { .. });
            (is_list || only_makes_text(&directive.action))
                && inside.all(|directive| {
                    looked_at += 1;
                    only_makes_text(&directive.action)
                })
        });
        (is_inert, looked_at)
    }
}

fn only_makes_text(action: &Action) -> bool {
    use Action::*;
    let rolls = matches!(action, Subtable(_) | Table(_) | Distinct(_));
    !rolls && !matches!(action, List { .. } | Faulty(_)) && written(action).is_none()
}

fn named(name: &Text) -> State {
    name.as_plain().map_or(State::AnyName, |name| State::Name(name.trim().into()))
}

/// The variable or kept text that a directive changes.
pub fn written(action: &Action) -> Option<State> {
    use Action::*;
    let (Set { name, .. } | Push { name, .. } | Pop(name) | Row { name, .. } | Keep { name, .. }) = action else {
        return None;
    };
    Some(named(name))
}

/// What a directive reads by itself, if it is no list.
pub fn read(action: &Action) -> Vec<State> {
    let mut paths: Vec<&Path> = Vec::new();
    match action {
        Action::Get(name) | Action::Top { name, .. } => return vec![named(name)],
        Action::PickObject { .. } => return vec![State::Fields],
        Action::Path(path) | Action::Select { index: Operand::Path(path), .. } => paths.push(path),
        Action::If { condition, .. } => paths.extend(
            condition
                .operands()
                .into_iter()
                .filter_map(|it| if let Operand::Path(path) = it { Some(path) } else { None }),
        ),
        Action::PickItem(Text::Parts(parts)) if let [Part::Directive(only)] = &parts[..] => return read(&only.action),
        _ => {}
    }
    let roll = paths.iter().any(|path| path.0.get(1).is_some_and(|column| &**column == "roll"));
    let fields = paths.iter().any(|path| path.0.len() > 1);
    let others = [roll.then_some(State::Roll), fields.then_some(State::Fields)];
    paths.iter().map(|path| State::Name(path.0[0].clone())).chain(others.into_iter().flatten()).collect()
}

/// Which arguments of the directive under way are read, and not merely passed on.
#[derive(Clone, Copy, Default)]
pub enum Arguments {
    #[default]
    Read,
    /// They become part of its own text, but for the one at this address.
    Shown { except: usize },
    /// They go into a variable that steers nothing.
    Ignored,
}

impl Arguments {
    pub fn of(action: &Action) -> Arguments {
        match action {
            Action::Change(..) | Action::Join { .. } | Action::Replace(_) => Arguments::Shown { except: 0 },
            Action::Count { number, .. } => Arguments::Shown { except: address(number) },
            _ => Arguments::Read,
        }
    }

    pub fn is_read(self, text: &Text, is_outer_read: bool) -> bool {
        match self {
            Arguments::Read => true,
            Arguments::Shown { except } => is_outer_read || except == address(text),
            Arguments::Ignored => false,
        }
    }
}
