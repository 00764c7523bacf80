//! What a walker does between choices: joining other ways, and leaving out what it can.

use std::hash::{Hash, Hasher};

use siphasher::sip128::{Hasher128, SipHasher13};

use super::{Stop, UnderWay, Walker};
use crate::diagnostic::Error;
use crate::eval::{Drawn, EvalResult, OddsHooks, Scope, StepSeries, TableCall};
use crate::odds::budget::{EDGE, LOOK, NODE};
use crate::odds::choices::{TableRoll, roll_key};
use crate::odds::graph::To;
use crate::odds::parts::{Answer, Context, Mark};
use crate::odds::relevance::{self, Arguments, State};
use crate::program::{Description, Directive, Kind, Ranged, RollOverride, SubtableId, TableUse, Text, Then, Write};

impl OddsHooks for Walker<'_> {
    fn came_up(&mut self, Drawn { subtable, row, .. }: Drawn, depth_left: u32) -> EvalResult {
        self.note_step(depth_left);
        self.ways.nesting.enter(subtable, depth_left);
        if !std::mem::take(&mut self.walk.is_given_row) && self.program.subtables[subtable].list.is_some() {
            self.draw_from_list(subtable)?;
        }
        self.mark(Mark::Row(subtable, row))
    }

    fn choose_table_roll(&mut self, ranged: &Ranged, replaced: Option<&RollOverride>) -> Result<Option<i64>, Error> {
        let is_read = std::mem::take(&mut self.walk.directive.keeps_row) && !self.kit.steering.ignores(State::Roll);
        let roll = self.choose(|it| {
            let rolls = it.kit.known.rolls(TableRoll { ranged, replaced, is_read }, &it.program.limits, it.work);
            it.or_unlistable(rolls)
        });
        roll.map(Some)
    }

    fn fork(&mut self) -> u64 {
        self.walk.forks = self.walk.forks.wrapping_add(1);
        u64::from(self.walk.last_choice) << 32 | u64::from(self.walk.forks)
    }

    fn meet(&mut self, fork: StepSeries, text: &str, scope: &Scope) -> EvalResult {
        let is_only_way = fork.way >> 32 == u64::from(self.walk.last_choice);
        if is_only_way || !self.is_new() {
            return Ok(());
        }
        let mut digest = Digest(SipHasher13::new(), 0);
        (fork.way, fork.step, self.is_read().then_some(text), &self.walk.lists).hash(&mut digest);
        scope.variables.digest(|name| self.kit.steering.name_steers(name), &mut digest);
        scope.memory.digest_changes(&mut digest);
        self.spend(LOOK + digest.1 / 2 + 10 * (scope.memory.changes() + scope.variables.len()) as u64)?;
        let (key, graph) = (digest.0.finish128().as_u128(), &mut self.ways.graph);
        if let Some(&node) = self.ways.meetings.get(&key) {
            graph.edges[self.edge as usize].to = To::Node(node);
            return self.halt(Stop::Met);
        }
        let node = graph.add_node(self.edge, None);
        self.edge = graph.take_option(node);
        self.ways.meetings.insert(key, node);
        self.ways.new_meetings.push(key);
        self.spend(NODE + EDGE)
    }

    fn skips(&mut self, directive: &Directive, depth_left: u32) -> Result<bool, Error> {
        self.note_step(depth_left);
        let description = directive.action.describe();
        let keeps_row = matches!(description.then, Then::RollTarget(_, TableUse::StoreRow));
        self.walk.directive = UnderWay { arguments: Arguments::of(&description), keeps_row };
        // Most directives are a roll on a subtable or a choice of options, and those have no state to note.
        let is_stateless = description.inputs.is_empty() && description.reads.is_none() && description.writes.is_none();
        if is_stateless && self.is_read() {
            return Ok(false);
        }
        if self.is_needless(directive, &description)? {
            return Ok(true);
        }
        self.note_state(directive, &description).map(|()| false)
    }

    fn open_argument(&mut self, text: &Text) {
        let is_read = self.kit.steering.wants_text || self.walk.directive.arguments.is_read(text, self.is_read());
        self.walk.open_arguments.push((self.walk.directive, is_read));
    }

    fn close_argument(&mut self) {
        self.walk.directive = self.walk.open_arguments.pop().unwrap_or_default().0;
    }

    fn stand_in(&mut self, request: TableCall, scope: &Scope, out: &mut String) -> Result<Option<u64>, Error> {
        if matches!(self.program.tables[request.call.table].kind, Kind::Record(_)) {
            let is_ignored = !self.is_read() && self.kit.steering.ignores(State::Fields);
            self.walk.directive.arguments = if is_ignored { Arguments::Ignored } else { Arguments::ALL_READ };
        }
        if std::mem::take(&mut self.walk.is_own_roll) {
            return Ok(None);
        }
        self.walk.light_steps += request.times.saturating_sub(1).min(self.program.limits.steps);
        let searched = scope.memory.changes() + 4 * scope.variables.len() + roll_key(request.call.roll.as_ref()).len();
        self.spend(2 * LOOK + searched as u64)?;
        let steering = &self.kit.steering;
        let is_touched =
            || scope.variables.names().any(|name| steering.name_steers(name)) || scope.memory.has_kept_more();
        let first = self.program.starting_subtables(request.call).first();
        let context = Context {
            scope,
            is_read: self.is_read(),
            is_first: request.lines.start == out.len(),
            is_untouched: !steering.wants_text && scope.draft.is_none() && !is_touched(),
            is_tied: first.is_some_and(|&first| steering.steers(&State::List(first))),
            work: self.work,
        };
        match self.guide.answer(&request, context) {
            Answer::Inline => Ok(None),
            Answer::NotYet => {
                self.walk.is_scouting = true;
                Ok(None)
            }
            Answer::Noted(mark) => self.mark(mark).map(|()| Some(0)),
            Answer::Texts(part) => {
                let (text, steps) = &part.texts[self.choose(|_| Ok(part.choices.clone()))? as usize];
                self.note_step(request.depth_left - part.depth);
                self.spend(text.len() as u64 / 8)?;
                self.walk.steps_saved += steps;
                out.push_str(text);
                Ok(Some(*steps))
            }
        }
    }
}

impl Walker<'_> {
    /// Whether the text that is being written makes a difference.
    fn is_read(&self) -> bool {
        self.walk.open_arguments.last().map_or(self.kit.steering.wants_text, |(_, is_read)| *is_read)
    }

    fn note_step(&mut self, depth_left: u32) {
        self.walk.light_steps += 1;
        let effects = &mut self.ways.effects;
        effects.depth = effects.depth.max(self.program.limits.depth - depth_left);
    }

    fn mark(&mut self, mark: Mark) -> EvalResult {
        if self.kit.steering.wants_text || !self.is_new() {
            return Ok(());
        }
        self.ways.marks.push((self.edge, mark));
        self.spend(EDGE)
    }

    fn draw_from_list(&mut self, list: SubtableId) -> EvalResult {
        if self.kit.steering.wants_text || self.kit.steering.steers(&State::List(list)) {
            self.ways.effects.writes = true;
        } else if let Err(place) = self.walk.lists.binary_search(&list) {
            self.walk.lists.insert(place, list);
            self.mark(Mark::List(list))?;
        }
        Ok(())
    }

    fn is_needless(&mut self, directive: &Directive, description: &Description) -> Result<bool, Error> {
        if self.is_read() {
            return Ok(false);
        }
        let (is_inert, looked_at) = self.kit.steering.is_inert(directive);
        let is_list = relevance::is_inline_list(description);
        self.spend(LOOK * (1 + looked_at) + if is_list { directive.typed().len() as u64 } else { 0 })?;
        Ok(is_inert && (!is_list || self.kit.steering.ignores(State::Inline(directive.typed().into()))))
    }

    /// Notes what a directive that is carried out reads and changes.
    fn note_state(&mut self, directive: &Directive, description: &Description) -> EvalResult {
        let mut steering = relevance::read(description);
        self.ways.effects.reads |= !steering.is_empty();
        let written = match description.writes {
            None => None,
            Some(Write::Variable(name)) => Some(relevance::named(name)),
            Some(Write::KeptText(name)) => {
                self.ways.effects.writes = true;
                // It prints the kept text, so whatever reads its output reads that text.
                steering.extend(self.is_read().then(|| relevance::named(name)));
                Some(relevance::named(name))
            }
            Some(Write::ListPosition) => {
                self.ways.effects.writes = true;
                if !self.kit.steering.wants_text {
                    self.spend(directive.typed().len() as u64)?;
                    steering.push(State::Inline(directive.typed().into()));
                }
                None
            }
        };
        steering.extend(written.clone().filter(|name| *name == State::AnyName));
        self.spend(LOOK * steering.len() as u64)?;
        steering.into_iter().for_each(|state| self.kit.steering.note_steering(state));
        if self.kit.steering.is_misled() {
            return self.halt(Stop::Misled);
        }
        match written.map(|name| self.kit.steering.ignores(name)) {
            Some(false) => self.ways.effects.writes = true,
            Some(true) if relevance::has_computed_argument(description) => {}
            Some(true) => self.walk.directive.arguments = Arguments::Ignored,
            None => {}
        }
        Ok(())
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
