//! Finds the state and the directives that cannot affect the answer, so that a search can ignore them.
//!
//! Which rows come up does not depend on a variable that is only printed. Ignoring its value lets many more paths
//! merge. So a search starts by assuming that no state is *relevant*, and marks state as relevant when a directive that
//! it has to run reads it. If that state has already been ignored, the search restarts. The relevant set only grows, so
//! the restarts come to an end.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::choices::address;
use super::list_totals::{List, Summary, summaries};
use crate::notation::Path;
use crate::notation::expression::{Expr, Name, NameRole, Place};
use crate::program::{
    ActionInput, Description, Directive, Formula, MAX_INPUTS, Read, SubtableId, TableUse, Text, Then, Usage, Write,
};
use crate::spelling::{loose, loosely_equal};
use crate::value::ExprValue;

/// A piece of state that can be tracked or ignored.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum StateKey {
    /// The variable or kept text with this name. Names here are [`loose`], because `ask` matches them that way.
    Name(Box<str>),
    /// The separate items of the list in this variable, as opposed to its length and its totals.
    Items(Box<str>),
    /// The total of a column of the list in this variable.
    Total(Box<str>, Box<str>),
    /// A variable whose name is computed during the roll. If this is relevant, every variable is.
    AnyName,
    /// The number rolled for a row that `{row:...}` has stored.
    Roll,
    /// The fields of a record that is being rolled.
    Fields,
    /// The position of an inline list, identified by its typed text.
    Inline(Box<str>),
    /// The position of a list table. It is relevant if one result can draw from the list in two places.
    List(SubtableId),
}

/// What is known so far about which state is relevant.
pub struct Relevance {
    /// Whether the odds of texts are wanted. Then all output and every variable is relevant.
    pub wants_text: bool,
    /// The relevant state other than names.
    relevant: HashSet<StateKey>,
    relevant_names: HashSet<Box<str>>,
    /// The state that has been ignored since the last restart.
    ignored: HashSet<StateKey>,
    /// Whether some ignored state has turned out to be relevant.
    needs_restart: bool,
    /// Memoises [`Relevance::is_text_only`] by the directive's address.
    text_only: HashMap<usize, bool>,
}

impl Relevance {
    pub fn new(wants_text: bool) -> Relevance {
        let (relevant, relevant_names, ignored, text_only) = Default::default();
        Relevance { wants_text, relevant, relevant_names, ignored, needs_restart: false, text_only }
    }

    pub fn needs_restart(&self) -> bool {
        self.needs_restart
    }

    pub fn restart(&mut self) {
        self.ignored.clear();
        self.needs_restart = false;
    }

    pub fn is_relevant(&self, state: &StateKey) -> bool {
        match state {
            StateKey::Name(name) => self.is_name_relevant(name),
            StateKey::Items(_) => self.relevant.contains(state) || self.relevant.contains(&StateKey::AnyName),
            StateKey::Total(..)
            | StateKey::AnyName
            | StateKey::Roll
            | StateKey::Fields
            | StateKey::Inline(_)
            | StateKey::List(_) => self.relevant.contains(state),
        }
    }

    pub fn is_name_relevant(&self, name: &str) -> bool {
        self.wants_text || self.relevant_names.contains(&*loose(name)) || self.relevant.contains(&StateKey::AnyName)
    }

    /// Returns whether this state may be ignored. If so, it is recorded as ignored.
    pub fn try_ignore(&mut self, state: StateKey) -> bool {
        let is_ignored = !self.is_relevant(&state);
        self.ignored.extend(is_ignored.then_some(state));
        is_ignored
    }

    /// Returns the columns whose totals are all that is needed of the list in a variable, or `None` if its items are.
    pub fn totals_needed(&mut self, variable: Box<str>) -> Option<Vec<Box<str>>> {
        let columns = self.relevant.iter().filter_map(|state| match state {
            StateKey::Total(name, column) if *name == variable => Some(column.clone()),
            _ => None,
        });
        let mut columns: Vec<_> = columns.collect();
        columns.sort_unstable();
        self.try_ignore(StateKey::Items(variable)).then_some(columns)
    }

    /// Marks state as relevant, and asks for a restart if it has been ignored.
    pub fn mark_relevant(&mut self, state: StateKey) {
        if self.is_relevant(&state) {
            return;
        }
        self.needs_restart |= match &state {
            StateKey::AnyName => {
                self.ignored.iter().any(|state| matches!(state, StateKey::Name(_) | StateKey::Items(_)))
            }
            StateKey::Total(name, _) => self.ignored.contains(&StateKey::Items(name.clone())),
            state => self.ignored.contains(state),
        };
        match state {
            StateKey::Name(name) => self.relevant_names.insert(name),
            state => self.relevant.insert(state),
        };
    }

    /// Returns whether a directive and all those inside it do nothing but produce text, and how many directives were
    /// visited to find out. The directive itself may be an inline list, whose position the caller must consider.
    pub fn is_text_only(&mut self, directive: &Directive) -> (bool, u64) {
        let mut visited = 0;
        let is_text_only = *self.text_only.entry(address(directive)).or_insert_with(|| {
            let description = directive.action.describe();
            let mut inside = description.texts().into_iter().flat_map(Text::all_directives);
            (is_inline_list(&description) || only_makes_text(&description))
                && inside.all(|directive| {
                    visited += 1;
                    only_makes_text(&directive.action.describe())
                })
        });
        (is_text_only, visited)
    }
}

pub fn is_inline_list(description: &Description) -> bool {
    match description.writes {
        Some(Write::ListPosition) => true,
        Some(Write::Variable(_) | Write::KeptText(_)) | None => false,
    }
}

/// Whether a directive stores a row, so that the number rolled for it can be read later.
pub fn stores_row(description: &Description) -> bool {
    match description.then {
        Then::RollTarget(_, TableUse::StoreRow) => true,
        Then::RollTarget(_, TableUse::Print | TableUse::PrintDistinct | TableUse::Deal | TableUse::Collect)
        | Then::RollSubtable(_)
        | Then::Finish
        | Then::PrintTotal(_)
        | Then::PrintBetween(_)
        | Then::Choose(..)
        | Then::Repeat(_)
        | Then::Fail(_)
        | Then::PrintNearMiss(_) => false,
    }
}

/// Whether a directive itself rolls no table, changes no state and is not certain to fail.
fn only_makes_text(description: &Description) -> bool {
    rolls_nothing(description) && description.writes.is_none()
}

fn rolls_nothing(description: &Description) -> bool {
    match description.then {
        Then::RollSubtable(_) | Then::RollTarget(..) | Then::Fail(_) => false,
        Then::Finish
        | Then::PrintTotal(_)
        | Then::PrintBetween(_)
        | Then::Choose(..)
        | Then::Repeat(_)
        | Then::PrintNearMiss(_) => description.formulas().iter().all(|formula| formula.draws == 0),
    }
}

/// If a directive only sets a variable to the value of an expression that rolls no table, returns that variable.
pub fn variable_calculated(description: &Description) -> Option<StateKey> {
    let is_stored = |input: &ActionInput| matches!(input, ActionInput::Formula(_, Usage::Stored));
    match description.writes {
        Some(Write::Variable(name)) if description.inputs.iter().any(is_stored) && rolls_nothing(description) => {
            Some(StateKey::Name(key_of(name.as_plain()?)))
        }
        _ => None,
    }
}

/// Returns the key for a directive's NAME argument.
pub fn state_named(name: &Text) -> StateKey {
    name.as_plain().map_or(StateKey::AnyName, |name| StateKey::Name(key_of(name)))
}

fn key_of(name: &str) -> Box<str> {
    loose(name.trim()).into()
}

/// Returns the state that a directive reads itself, not counting the directives inside it.
pub fn states_read(description: &Description) -> Vec<StateKey> {
    let mut states = Vec::from_iter(description.reads.map(|state| match state {
        Read::Variable(name) => state_named(name),
        Read::Objects => StateKey::Fields,
    }));
    if let [StateKey::Name(name)] = &states[..] {
        states.push(StateKey::Items(name.clone()));
    }
    for path in description.paths() {
        add_states_of_path(path, &mut states);
        states.push(StateKey::Items(key_of(&path.0[0])));
    }
    description.formulas().into_iter().for_each(|formula| add_states_of_formula(formula, &mut states));
    states
}

pub fn add_states_of_formula(formula: &Formula, states: &mut Vec<StateKey>) {
    let summed = summaries(formula).filter_map(|Summary { list, column }| match list {
        List::Variable(name) => Some((name, column)),
        List::Drawn(_) => None,
    });
    let summed: BTreeMap<_, _> = summed.collect();
    // A bare word can be a variable only in a filter.
    let is_read = |name: &Name| name.role != NameRole::Word || formula.place == Place::Filter;
    for (id, Name { path, .. }) in formula.names.iter().enumerate().filter(|(_, name)| is_read(name)) {
        add_states_of_path(path, states);
        states.extend(match summed.get(&id) {
            Some(column) => column.map(|column| StateKey::Total(key_of(&path.0[0]), column.into())),
            None => Some(StateKey::Items(key_of(&path.0[0]))),
        });
    }
    for part in formula.root.all_parts() {
        let may_be_roll = match part {
            Expr::Column(_, column) => loosely_equal(column, "roll"),
            // Any column may be chosen by a text that is worked out.
            Expr::Index(pair) => !matches!(pair[1], Expr::Constant(ExprValue::Number(_))),
            _ => continue,
        };
        states.extend([StateKey::Fields].into_iter().chain(may_be_roll.then_some(StateKey::Roll)));
    }
}

fn add_states_of_path(Path(path): &Path, states: &mut Vec<StateKey>) {
    states.push(StateKey::Name(key_of(&path[0])));
    states.extend(path[1..].iter().any(|column| loosely_equal(column, "roll")).then_some(StateKey::Roll));
    states.extend((path.len() > 1).then_some(StateKey::Fields));
}

/// Whether an argument that decides what the directive does, such as a name or a target, contains directives.
pub fn has_computed_argument(description: &Description) -> bool {
    description.inputs.iter().any(|input| match (input, input.texts()) {
        (ActionInput::Formula(..), (_, usage)) => usage == Usage::Decides,
        (_, (texts, usage)) => usage == Usage::Decides && texts.iter().any(|text| text.as_plain().is_none()),
    })
}

/// Says which arguments of the current directive have text that can affect the answer.
#[derive(Clone, Copy)]
pub enum ArgumentUse {
    /// All are needed, except the texts within these address ranges. Those affect only the directive's own output, so
    /// they are needed only if that output is.
    NeededExcept([(usize, usize); MAX_INPUTS]),
    /// None is needed, because they are stored in state that is ignored.
    Ignored,
}

impl Default for ArgumentUse {
    fn default() -> ArgumentUse {
        ArgumentUse::ALL_NEEDED
    }
}

impl ArgumentUse {
    pub const ALL_NEEDED: ArgumentUse = ArgumentUse::NeededExcept([(0, 0); MAX_INPUTS]);

    pub fn of(description: &Description) -> ArgumentUse {
        let mut output_only = [(0, 0); MAX_INPUTS];
        for (range, input) in output_only.iter_mut().zip(&description.inputs) {
            *range = match input.texts() {
                (_, Usage::AffectsOutput) if let ActionInput::Formula(formula, _) = input => {
                    (address(*formula), address(*formula) + 1)
                }
                (texts, Usage::Printed | Usage::AffectsOutput) => {
                    (texts.as_ptr_range().start.addr(), texts.as_ptr_range().end.addr())
                }
                (_, Usage::Stored | Usage::Decides) => continue,
            };
        }
        ArgumentUse::NeededExcept(output_only)
    }

    /// Whether the argument at an address is needed, given whether the directive's own output is.
    pub fn is_text_needed(self, address: usize, is_output_needed: bool) -> bool {
        match self {
            ArgumentUse::NeededExcept(output_only) => {
                is_output_needed || !output_only.iter().any(|&(start, end)| (start..end).contains(&address))
            }
            ArgumentUse::Ignored => false,
        }
    }
}
