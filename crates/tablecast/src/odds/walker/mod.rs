//! The chooser that takes the evaluator along one path, and adds the new part of that path to the graph.
//!
//! It first replays known choices. After that, each choice becomes a new node, and the likeliest option is taken.

mod hooks;
mod recursion;

use std::collections::BTreeMap;
use std::rc::Rc;

pub use recursion::RecursionTracker;

use super::budget::{EDGE, LOOKUP, NODE};
use super::choices::{CachedChoices, Choices};
use super::graph::EdgeId;
use super::relevance::ArgumentUse;
use super::search::{SearchState, SharedState};
use super::subproblems::CallResolver;
use crate::diagnostic::{Code, Error};
use crate::dice::{Dice, Roll};
use crate::eval::{Chooser, EvalResult, OddsHooks};
use crate::limits::{Limits, Work};
use crate::program::{Program, Ratio, SubtableId, Weighted};
use crate::random::{Rng, Urn, UrnChooser};

/// A run is deferred after this many new choices inside a recursion, because its likeliest options may never end.
const RECURSIVE_CHOICES: u32 = 12;

/// Why a walker stopped a run before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StopReason {
    /// The path merged with a known one.
    Merged,
    /// The path went deep into a recursion. Its last node is queued, so a later run can continue it.
    Deferred,
    /// The budget reached its ceiling.
    OutOfWork,
    /// It reached a choice whose options cannot be listed, such as a float.
    NotEnumerable,
    /// State that the search has ignored turned out to be relevant.
    NeedsRestart,
    /// It reached subproblems that are not solved yet, and the run has been undone.
    FoundSubproblems,
}

/// The [`Chooser`] and the [`OddsHooks`] for one run of a search.
pub struct Walker<'w> {
    pub program: &'w Program,
    pub state: &'w mut SearchState,
    pub shared: &'w mut SharedState,
    pub resolver: &'w mut dyn CallResolver,
    pub work: &'w mut Work,
    /// The edge that the run is on, once the replay is over.
    pub edge: EdgeId,
    pub run_state: RunState,
}

/// What a walker keeps track of during its run.
#[derive(Default)]
pub struct RunState {
    pub stop: Option<StopReason>,
    /// Whether the run has met an unsolved subproblem, and goes on only to discover more of them.
    pub is_only_discovering: bool,
    /// The steps that memoised calls counted towards the step limit without taking them.
    pub steps_saved: u64,
    /// The steps taken for rows, directives and repeats, which cost less than others.
    pub light_steps: u64,
    /// The edge of the latest choice.
    last_choice: EdgeId,
    /// How many step series have started since that choice.
    series_started: u32,
    /// How many new choices have been made inside a recursion.
    recursive_choices: u32,
    /// Whether the next table call is the subproblem being solved, which must run instead of being looked up.
    is_subproblem_call: bool,
    /// Whether the next row was given by the subproblem instead of being drawn.
    is_given_row: bool,
    directive: CurrentDirective,
    /// For each argument being expanded, outermost first: its directive, and whether its text is needed.
    open_arguments: Vec<(CurrentDirective, bool)>,
    /// The untracked lists that this run has drawn from, sorted.
    lists: Vec<SubtableId>,
    /// The stream of the `{{seeded:…}}` that the run is in. Its choices are fixed, so they add nothing to the graph.
    seeded: Option<Rng>,
    /// By the address of a call of `rolls`, `distinct` or `make`, the columns whose totals are all that is needed of it.
    totals: BTreeMap<usize, Vec<Box<str>>>,
}

/// What a walker needs to know about the directive that is running.
#[derive(Clone, Copy, Default)]
struct CurrentDirective {
    arguments: ArgumentUse,
    /// Whether it is a `{row:...}`, after which the number rolled can be read.
    stores_row: bool,
}

impl Walker<'_> {
    pub fn start_subproblem(&mut self, has_row: bool) {
        (self.run_state.is_subproblem_call, self.run_state.is_given_row) = (!has_row, has_row);
    }

    /// Whether the run is on a new part of its path, which is being added to the graph.
    fn is_past_replay(&self) -> bool {
        self.state.replay.is_empty() && !self.run_state.is_only_discovering
    }

    /// Stops the run, by returning an error that unwinds the evaluator.
    fn halt<T>(&mut self, stop: StopReason) -> Result<T, Error> {
        self.run_state.stop = Some(stop);
        Err(self.shared.halt.clone())
    }

    fn spend(&mut self, units: u64) -> EvalResult {
        self.work.spend(units).or_else(|_| self.halt(StopReason::OutOfWork))
    }

    /// Returns the value of the next choice. `choices` is called only if the choice is not a replayed one.
    fn choose(&mut self, choices: impl FnOnce(&mut Self) -> CachedChoices) -> Result<i64, Error> {
        let (edge, value) = match self.state.replay.pop() {
            Some(replayed) => replayed,
            None => {
                let choices = choices(self)?;
                self.first_option(choices)?
            }
        };
        (self.run_state.last_choice, self.run_state.series_started) = (edge, 0);
        Ok(value)
    }

    /// Adds a node for a new choice, and takes its likeliest option.
    fn first_option(&mut self, choices: Rc<Choices>) -> Result<(EdgeId, i64), Error> {
        let value = choices.value(0);
        self.run_state.recursive_choices += u32::from(self.state.recursion.is_recursive() && choices.count() > 1);
        let is_deep = self.run_state.recursive_choices > RECURSIVE_CHOICES;
        if self.run_state.is_only_discovering {
            return if is_deep { self.halt(StopReason::Deferred) } else { Ok((self.edge, value)) };
        }
        self.spend(NODE + EDGE)?;
        let node = self.state.graph.add_node(self.edge, Some(choices));
        if is_deep {
            return self.halt(StopReason::Deferred);
        }
        self.edge = self.state.graph.take_option(node);
        Ok((self.edge, value))
    }

    /// Dice whose odds cannot be calculated can still be sampled. A roll that no row can claim is a real failure.
    fn or_not_enumerable(&mut self, choices: CachedChoices) -> CachedChoices {
        choices.or_else(
            |error| if error.code() == Code::RangeGap { Err(error) } else { self.halt(StopReason::NotEnumerable) },
        )
    }
}

impl UrnChooser for Walker<'_> {
    fn urn(&mut self, urn: &Urn, except: &[usize]) -> Result<usize, Error> {
        if let Some(stream) = &mut self.run_state.seeded {
            return stream.urn(urn, except);
        }
        let row = self.choose(|it| {
            Choices::weights(urn.weights(), except, it.work).map(Rc::new).or_else(|_| it.halt(StopReason::OutOfWork))
        });
        row.map(|row| row as usize)
    }
}

impl Chooser for Walker<'_> {
    fn below(&mut self, bound: u64) -> Result<u64, Error> {
        if let Some(stream) = &mut self.run_state.seeded {
            return Chooser::below(stream, bound);
        }
        self.choose(|_| Ok(Rc::new(Choices::uniform(0, bound)))).map(|value| value as u64)
    }

    fn chance(&mut self, Ratio { yes, all }: Ratio) -> Result<bool, Error> {
        if let Some(stream) = &mut self.run_state.seeded {
            return stream.chance(Ratio { yes, all });
        }
        let options = [(1, yes.into()), (0, (all - yes).into())];
        self.choose(|_| Ok(Rc::new(Choices::listed(options.into_iter(), all.into())))).map(|value| value == 1)
    }

    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error> {
        if let Some(stream) = &mut self.run_state.seeded {
            return stream.weighted(rows);
        }
        let row = self
            .choose(|it| it.shared.choice_cache.rows(rows, it.work).or_else(|_| it.halt(StopReason::NotEnumerable)))?;
        Ok(row as usize)
    }

    fn dice(&mut self, dice: &Dice, limits: &Limits, _: Option<&mut String>) -> Result<Roll, Error> {
        if let Some(stream) = &mut self.run_state.seeded {
            return stream.dice(dice, limits, None);
        }
        let total = self.choose(|it| {
            it.spend(LOOKUP + dice.to_string().len() as u64)?;
            let totals = it.shared.choice_cache.totals(dice, !it.shared.relevance.wants_text, it.work);
            it.or_not_enumerable(totals)
        })?;
        Ok(Roll { total, thrown: 0 })
    }

    fn rng(&mut self) -> Result<&mut Rng, Error> {
        if self.run_state.seeded.is_none() {
            return self.halt(StopReason::NotEnumerable);
        }
        self.run_state.seeded.as_mut().ok_or_else(|| self.shared.halt.clone())
    }

    fn switch_stream(&mut self, stream: Option<Rng>) -> Option<Rng> {
        std::mem::replace(&mut self.run_state.seeded, stream)
    }

    fn odds_hooks(&mut self) -> Option<&mut dyn OddsHooks> {
        Some(self)
    }
}
