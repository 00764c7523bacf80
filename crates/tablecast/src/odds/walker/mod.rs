//! One run of the evaluator: down a way that is known, then on by the likeliest options.

mod hooks;
mod nesting;

use std::rc::Rc;

pub use nesting::Nesting;

use super::budget::{EDGE, LOOK, NODE};
use super::choices::{Choices, Known};
use super::graph::EdgeId;
use super::parts::Guide;
use super::relevance::Arguments;
use super::search::{Kit, Ways};
use crate::diagnostic::{Code, Error};
use crate::dice::{Dice, Roll};
use crate::eval::{Chooser, EvalResult, OddsHooks};
use crate::limits::{Limits, Work};
use crate::program::{Program, Ratio, SubtableId, Weighted};
use crate::random::{Rng, Urn, UrnChooser};

/// A run is put aside after this many new choices inside a recursion, as it may have no end.
const RECURSIVE_CHOICES: u32 = 12;

/// Why a run was broken off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has joined a known way.
    Met,
    PutAside,
    OutOfWork,
    /// It needs something that has no list of outcomes.
    Unlistable,
    /// Something that was ignored has turned out to matter.
    Misled,
    /// It came to parts that are not worked out yet, and has been taken back.
    Scouted,
}

pub struct Walker<'w> {
    pub program: &'w Program,
    pub ways: &'w mut Ways,
    pub kit: &'w mut Kit,
    pub guide: &'w mut dyn Guide,
    pub work: &'w mut Work,
    /// The edge under way, once the script is done.
    pub edge: EdgeId,
    pub walk: Walk,
}

/// What a walker notes on its way.
#[derive(Default)]
pub struct Walk {
    pub stop: Option<Stop>,
    /// It goes on only to find more parts that are wanted.
    pub is_scouting: bool,
    /// Steps that were counted for parts, and not taken.
    pub steps_saved: u64,
    /// Those for rows, directives and repeats.
    pub light_steps: u64,
    /// The last choice, and how many series of steps have started since.
    last_choice: EdgeId,
    forks: u32,
    recursive_choices: u32,
    /// The next roll on a table is the part that is being worked out.
    is_own_roll: bool,
    /// The next row was not drawn, but given.
    is_given_row: bool,
    directive: UnderWay,
    /// For each argument under way: its directive, and whether its text is read.
    open_arguments: Vec<(UnderWay, bool)>,
    /// In rising order, the lists that have been drawn from and steer nothing.
    lists: Vec<SubtableId>,
}

/// What a walker knows of the directive that is being carried out.
#[derive(Clone, Copy, Default)]
struct UnderWay {
    arguments: Arguments,
    keeps_row: bool,
}

impl Walker<'_> {
    pub fn start_part(&mut self, has_row: bool) {
        (self.walk.is_own_roll, self.walk.is_given_row) = (!has_row, has_row);
    }

    /// Whether this is beyond the way that was known, and is being added to the graph.
    fn is_new(&self) -> bool {
        self.ways.script.is_empty() && !self.walk.is_scouting
    }

    fn halt<T>(&mut self, stop: Stop) -> Result<T, Error> {
        self.walk.stop = Some(stop);
        Err(self.kit.halt.clone())
    }

    fn spend(&mut self, units: u64) -> EvalResult {
        self.work.spend(units).or_else(|_| self.halt(Stop::OutOfWork))
    }

    fn choose(&mut self, choices: impl FnOnce(&mut Self) -> Known) -> Result<i64, Error> {
        let (edge, value) = match self.ways.script.pop() {
            Some(known) => known,
            None => {
                let choices = choices(self)?;
                self.first_option(choices)?
            }
        };
        (self.walk.last_choice, self.walk.forks) = (edge, 0);
        Ok(value)
    }

    fn first_option(&mut self, choices: Rc<Choices>) -> Result<(EdgeId, i64), Error> {
        let value = choices.value(0);
        self.walk.recursive_choices += u32::from(self.ways.nesting.is_recursive() && choices.count() > 1);
        let is_deep = self.walk.recursive_choices > RECURSIVE_CHOICES;
        if self.walk.is_scouting {
            return if is_deep { self.halt(Stop::PutAside) } else { Ok((self.edge, value)) };
        }
        self.spend(NODE + EDGE)?;
        let node = self.ways.graph.add_node(self.edge, Some(choices));
        if is_deep {
            return self.halt(Stop::PutAside);
        }
        self.edge = self.ways.graph.take_option(node);
        Ok((self.edge, value))
    }

    /// Dice whose odds cannot be worked out can still be rolled.
    fn or_unlistable(&mut self, known: Known) -> Known {
        known.or_else(|error| if error.code() == Code::RangeGap { Err(error) } else { self.halt(Stop::Unlistable) })
    }
}

impl UrnChooser for Walker<'_> {
    fn urn(&mut self, urn: &Urn, except: &[usize]) -> Result<usize, Error> {
        let row = self.choose(|it| {
            Choices::weights(urn.weights(), except, it.work).map(Rc::new).or_else(|_| it.halt(Stop::OutOfWork))
        });
        row.map(|row| row as usize)
    }
}

impl Chooser for Walker<'_> {
    fn below(&mut self, bound: u64) -> Result<u64, Error> {
        self.choose(|_| Ok(Rc::new(Choices::even(0, bound)))).map(|value| value as u64)
    }

    fn chance(&mut self, Ratio { yes, all }: Ratio) -> Result<bool, Error> {
        let options = [(1, yes.into()), (0, (all - yes).into())];
        self.choose(|_| Ok(Rc::new(Choices::listed(options.into_iter(), all.into())))).map(|value| value == 1)
    }

    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error> {
        let row = self.choose(|it| it.kit.known.rows(rows, it.work).or_else(|_| it.halt(Stop::Unlistable)))?;
        Ok(row as usize)
    }

    fn dice(&mut self, dice: &Dice, _: &Limits, _: Option<&mut String>) -> Result<Roll, Error> {
        let total = self.choose(|it| {
            it.spend(LOOK + dice.to_string().len() as u64)?;
            let totals = it.kit.known.totals(dice, !it.kit.steering.wants_text, it.work);
            it.or_unlistable(totals)
        })?;
        Ok(Roll { total, thrown: 0 })
    }

    fn rng(&mut self) -> Result<&mut Rng, Error> {
        self.halt(Stop::Unlistable)
    }

    fn odds_hooks(&mut self) -> Option<&mut dyn OddsHooks> {
        Some(self)
    }
}
