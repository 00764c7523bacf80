//! One run of the evaluator: down a way that is known, then on by the likeliest options.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use siphasher::sip128::{Hasher128, SipHasher13};

use super::budget::{EDGE, NODE};
use super::choices::{Choices, Known, KnownChoices, TableRoll};
use super::graph::{EdgeId, To};
use super::search::Ways;
use crate::diagnostic::{Code, Error};
use crate::dice::{Dice, Roll};
use crate::eval::{Chooser, Done, Drawn, Fork, Looker, Scope};
use crate::limits::{Limits, Work};
use crate::program::{Ranged, Replaced, Weighted};
use crate::random::{Rng, Urn};
use crate::text::{Action, Directive, Ratio};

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
}

pub struct Walker<'w> {
    pub ways: &'w mut Ways,
    pub known: &'w mut KnownChoices,
    pub limits: &'w Limits,
    pub work: &'w mut Work,
    /// The error that breaks a run off.
    pub halt: &'w Error,
    /// The edge under way, once the script is done.
    pub edge: EdgeId,
    pub stop: Option<Stop>,
    pub place: Place,
}

#[derive(Default)]
pub struct Place {
    /// The last choice, and how many series of steps have started since.
    last_choice: EdgeId,
    forks: u32,
    recursive_choices: u32,
    keeps_row: bool,
}

impl Walker<'_> {
    fn halt<T>(&mut self, stop: Stop) -> Result<T, Error> {
        self.stop = Some(stop);
        Err(self.halt.clone())
    }

    fn spend(&mut self, units: u64) -> Done {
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
        (self.place.last_choice, self.place.forks) = (edge, 0);
        Ok(value)
    }

    fn first_option(&mut self, choices: Rc<Choices>) -> Result<(EdgeId, i64), Error> {
        self.spend(NODE + EDGE)?;
        let value = choices.value(0);
        let node = self.ways.graph.add_node(self.edge, Some(choices));
        self.place.recursive_choices += u32::from(self.ways.nesting.is_recursive());
        if self.place.recursive_choices > RECURSIVE_CHOICES {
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

impl Chooser for Walker<'_> {
    fn below(&mut self, bound: u64) -> Result<u64, Error> {
        self.choose(|_| Ok(Rc::new(Choices::even(0, bound)))).map(|value| value as u64)
    }

    fn chance(&mut self, Ratio { yes, all }: Ratio) -> Result<bool, Error> {
        let options = [(1, yes.into()), (0, (all - yes).into())];
        self.choose(|_| Ok(Rc::new(Choices::listed(options.into_iter(), all.into())))).map(|value| value == 1)
    }

    fn weighted(&mut self, rows: &Weighted) -> Result<usize, Error> {
        let row = self.choose(|it| it.known.rows(rows, it.work).or_else(|_| it.halt(Stop::Unlistable)))?;
        Ok(row as usize)
    }

    fn urn(&mut self, urn: &Urn, except: &[usize]) -> Result<usize, Error> {
        let choices =
            |it: &mut Self| Choices::weights(urn.weights(), except, it.work).or_else(|_| it.halt(Stop::OutOfWork));
        self.choose(|it| choices(it).map(Rc::new)).map(|row| row as usize)
    }

    fn dice(&mut self, dice: &Dice, _: &Limits, _: Option<&mut String>) -> Result<Roll, Error> {
        let total = self.choose(|it| {
            let totals = it.known.totals(dice, it.work);
            it.or_unlistable(totals)
        })?;
        Ok(Roll { total, thrown: 0 })
    }

    fn rng(&mut self) -> Result<&mut Rng, Error> {
        self.halt(Stop::Unlistable)
    }

    fn looker(&mut self) -> Option<&mut dyn Looker> {
        Some(self)
    }
}

impl Looker for Walker<'_> {
    fn came_up(&mut self, drawn: Drawn, depth_left: u32) {
        self.ways.nesting.enter(drawn.subtable, depth_left);
    }

    fn claimed_roll(&mut self, ranged: &Ranged, replaced: Option<&Replaced>) -> Result<Option<i64>, Error> {
        let roll = TableRoll { ranged, replaced, is_read: self.place.keeps_row };
        let roll = self.choose(|it| {
            let rolls = it.known.rolls(roll, it.limits, it.work);
            it.or_unlistable(rolls)
        });
        roll.map(Some)
    }

    fn fork(&mut self) -> u64 {
        self.place.forks = self.place.forks.wrapping_add(1);
        u64::from(self.place.last_choice) << 32 | u64::from(self.place.forks)
    }

    fn meet(&mut self, fork: Fork, text: &str, scope: &Scope) -> Done {
        let is_only_way = fork.way >> 32 == u64::from(self.place.last_choice);
        if is_only_way || !self.ways.script.is_empty() {
            return Ok(());
        }
        let mut digest = Digest(SipHasher13::new(), 0);
        (fork.way, fork.step, text).hash(&mut digest);
        scope.variables.digest(|_| true, &mut digest);
        scope.memory.digest_changes(&mut digest);
        self.spend(NODE + EDGE + digest.1 / 2 + 10 * scope.memory.changes() as u64)?;
        let graph = &mut self.ways.graph;
        let new = graph.nodes.len() as u32;
        match *self.ways.meetings.entry(digest.0.finish128().as_u128()).or_insert(new) {
            node if node == new => {
                graph.add_node(self.edge, None);
                self.edge = graph.take_option(node);
                Ok(())
            }
            node => {
                graph.edges[self.edge as usize].to = To::Node(node);
                self.halt(Stop::Met)
            }
        }
    }

    fn skips(&mut self, directive: &Directive, _: &Scope) -> Result<bool, Error> {
        self.place.keeps_row = matches!(directive.action, Action::Row { .. });
        Ok(false)
    }
}

/// A hash that is long enough to stand for what it was made of, and a count of its bytes.
struct Digest(SipHasher13, u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
        self.1 += bytes.len() as u64 + 8;
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}
