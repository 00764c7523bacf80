//! What a walker does between choices: it merges paths, skips irrelevant directives and uses memoised calls.

use std::hash::{Hash, Hasher};

use siphasher::sip128::{Hasher128, SipHasher13};

use super::{CurrentDirective, RunState, StopReason, Walker};
use crate::diagnostic::Error;
use crate::eval::{Drawn, EvalResult, OddsHooks, Scope, StepSeries, TableCall};
use crate::notation::expression::{Draw, Expr};
use crate::odds::budget::{EDGE, LOOKUP, NODE};
use crate::odds::choices::{TableRoll, address, roll_key};
use crate::odds::graph::EdgeTarget;
use crate::odds::list_totals::{List, Summary, summaries};
use crate::odds::relevance::{self, ArgumentUse, StateKey};
use crate::odds::subproblems::{CallSite, EdgeLabel, Resolution};
use crate::program::{
    ActionInput, Description, Directive, Formula, Kind, Ranged, RollOverride, SubtableId, Then, Write,
};
use crate::value::ExprValue;

impl OddsHooks for Walker<'_> {
    fn row_drawn(&mut self, Drawn { subtable, row, .. }: Drawn, depth_left: u32) -> EvalResult {
        self.note_step(depth_left);
        self.state.recursion.enter(subtable, depth_left);
        let is_own_draw = !std::mem::take(&mut self.run_state.is_given_row) && self.run_state.seeded.is_none();
        if is_own_draw && self.program.subtables[subtable].list.is_some() {
            self.draw_from_list(subtable)?;
        }
        self.add_label(EdgeLabel::Row(subtable, row))
    }

    fn choose_table_roll(
        &mut self,
        ranged: &Ranged,
        roll_override: Option<&RollOverride>,
    ) -> Result<Option<i64>, Error> {
        if self.run_state.seeded.is_some() {
            return Ok(None);
        }
        let is_number_needed = std::mem::take(&mut self.run_state.directive.stores_row)
            && !self.shared.relevance.try_ignore(StateKey::Roll);
        let roll = self.choose(|it| {
            let roll = TableRoll { ranged, roll_override, is_number_needed };
            let rolls = it.shared.choice_cache.rolls(roll, &it.program.limits, it.work);
            it.or_not_enumerable(rolls)
        });
        roll.map(Some)
    }

    fn series_id(&mut self) -> u64 {
        // The latest choice and the number of series since then identify both the path so far and the place on it.
        self.run_state.series_started = self.run_state.series_started.wrapping_add(1);
        u64::from(self.run_state.last_choice) << 32 | u64::from(self.run_state.series_started)
    }

    fn merge_point(&mut self, series: StepSeries, text: &str, values: &[ExprValue], scope: &Scope) -> EvalResult {
        // With no choice since the series started, no other path can arrive here.
        let has_no_choice_since = series.id >> 32 == u64::from(self.run_state.last_choice);
        if has_no_choice_since || !self.is_past_replay() {
            return Ok(());
        }
        let mut digest = Digest { hasher: SipHasher13::new(), bytes: 0 };
        (series.id, series.step, self.is_text_needed().then_some(text), values, &self.run_state.lists)
            .hash(&mut digest);
        scope.variables.digest(|name| self.shared.relevance.is_name_relevant(name), &mut digest);
        scope.memory.digest_changes(&mut digest);
        self.spend(LOOKUP + digest.bytes / 2 + 10 * (scope.memory.changes() + scope.variables.len()) as u64)?;
        let (key, graph) = (digest.hasher.finish128().as_u128(), &mut self.state.graph);
        if let Some(&node) = self.state.merge_nodes.get(&key) {
            graph.edges[self.edge as usize].to = EdgeTarget::Node(node);
            return self.halt(StopReason::Merged);
        }
        let node = graph.add_node(self.edge, None);
        self.edge = graph.take_option(node);
        self.state.merge_nodes.insert(key, node);
        self.state.new_merge_keys.push(key);
        self.spend(NODE + EDGE)
    }

    fn should_skip(&mut self, directive: &Directive, depth_left: u32) -> Result<bool, Error> {
        self.note_step(depth_left);
        let description = directive.action.describe();
        let stores_row = relevance::stores_row(&description);
        self.run_state.directive = CurrentDirective { arguments: ArgumentUse::of(&description), stores_row };
        // Most directives roll a subtable or choose among options, and have no state to record.
        let is_stateless = description.inputs.is_empty() && description.reads.is_none() && description.writes.is_none();
        if is_stateless && self.is_text_needed() {
            return Ok(false);
        }
        if self.can_skip(directive, &description)? || self.can_skip_calculation(&description) {
            return Ok(true);
        }
        self.note_state(directive, &description)?;
        self.note_totals(&description);
        Ok(false)
    }

    fn enter_argument(&mut self, address: usize) {
        let is_text_needed = self.shared.relevance.wants_text
            || self.run_state.directive.arguments.is_text_needed(address, self.is_text_needed());
        self.run_state.open_arguments.push((self.run_state.directive, is_text_needed));
    }

    fn enter_condition(&mut self, condition: &Formula) -> EvalResult {
        let mut states = Vec::new();
        relevance::add_states_of_formula(condition, &mut states);
        self.state.effects.reads |= !states.is_empty();
        self.mark_relevant(states)?;
        self.run_state.open_arguments.push((std::mem::take(&mut self.run_state.directive), true));
        Ok(())
    }

    fn is_value_needed(&self) -> bool {
        self.is_text_needed()
    }

    fn totals_needed(&self, draw: &Draw) -> Option<Vec<Box<str>>> {
        if self.is_text_needed() { self.run_state.totals.get(&address(draw)).cloned() } else { Some(Vec::new()) }
    }

    fn will_store_row(&mut self) {
        self.run_state.directive.stores_row = true;
    }

    fn will_change_state(&mut self) {
        self.state.effects.writes = true;
    }

    fn exit_argument(&mut self) {
        self.run_state.directive = self.run_state.open_arguments.pop().unwrap_or_default().0;
    }

    fn memoised_call(&mut self, table_call: TableCall, scope: &Scope, out: &mut String) -> Result<Option<u64>, Error> {
        // A record's fields are expanded like arguments. Their text is needed if it is printed or can be read.
        if matches!(self.program.tables[table_call.call.table].kind, Kind::Record(_)) {
            let is_ignored = !self.is_text_needed() && self.shared.relevance.try_ignore(StateKey::Fields);
            self.run_state.directive.arguments =
                if is_ignored { ArgumentUse::Ignored } else { ArgumentUse::ALL_NEEDED };
        }
        if std::mem::take(&mut self.run_state.is_subproblem_call) || self.run_state.seeded.is_some() {
            return Ok(None);
        }
        self.run_state.light_steps += table_call.times.saturating_sub(1).min(self.program.limits.steps);
        let searched =
            scope.memory.changes() + 4 * scope.variables.len() + roll_key(table_call.call.roll.as_ref()).len();
        self.spend(2 * LOOKUP + searched as u64)?;
        let relevance = &self.shared.relevance;
        let is_state_changed =
            || scope.variables.names().any(|name| relevance.is_name_relevant(name)) || scope.memory.has_kept_more();
        let first = self.program.starting_subtables(table_call.call).first();
        let site = CallSite {
            scope,
            is_text_needed: self.is_text_needed(),
            is_at_start: table_call.lines.start == out.len(),
            is_state_unchanged: !relevance.wants_text && scope.draft.is_none() && !is_state_changed(),
            is_relevant_list: first.is_some_and(|&first| relevance.is_relevant(&StateKey::List(first))),
            work: self.work,
        };
        match self.resolver.resolve(&table_call, site) {
            Resolution::Inline => Ok(None),
            Resolution::Pending => {
                self.run_state.is_only_discovering = true;
                Ok(None)
            }
            Resolution::Labelled(label) => self.add_label(label).map(|()| Some(0)),
            Resolution::Memoised(solved) => {
                let (text, steps) = &solved.texts[self.choose(|_| Ok(solved.choices.clone()))? as usize];
                self.note_step(table_call.depth_left - solved.depth);
                self.spend(text.len() as u64 / 8)?;
                self.run_state.steps_saved += steps;
                out.push_str(text);
                Ok(Some(*steps))
            }
        }
    }
}

impl Walker<'_> {
    /// Whether the text that is being written can affect the answer. On a seeded stream it always can, because skipping
    /// a choice would change the later ones.
    fn is_text_needed(&self) -> bool {
        let RunState { open_arguments, seeded, .. } = &self.run_state;
        seeded.is_some() || open_arguments.last().map_or(self.shared.relevance.wants_text, |(_, is_needed)| *is_needed)
    }

    /// Whether a directive only works out a variable that nothing has needed so far.
    fn can_skip_calculation(&mut self, description: &Description) -> bool {
        let variable = relevance::variable_calculated(description).filter(|_| self.run_state.seeded.is_none());
        variable.is_some_and(|variable| self.shared.relevance.try_ignore(variable))
    }

    /// Notes the lists that a directive draws, and of which only totals are needed.
    fn note_totals(&mut self, description: &Description) {
        for input in &description.inputs {
            let ActionInput::Formula(formula @ Formula { draws: 1.., .. }, _) = input else { continue };
            for Summary { list, column } in summaries(formula) {
                if let List::Drawn(draw) = list {
                    self.run_state.totals.insert(address(draw), Vec::from_iter(column.map(Box::from)));
                }
            }
            if let (Expr::Draw(draw), Then::Finish, Some(Write::Variable(name))) =
                (&formula.root, description.then, description.writes)
                && let StateKey::Name(name) = relevance::state_named(name)
                && let Some(columns) = self.shared.relevance.totals_needed(name)
            {
                self.run_state.totals.insert(address(&**draw), columns);
            }
        }
    }

    /// Marks state as relevant, and stops the run if the search must restart.
    fn mark_relevant(&mut self, states: Vec<StateKey>) -> EvalResult {
        self.spend(LOOKUP * states.len() as u64)?;
        states.into_iter().for_each(|state| self.shared.relevance.mark_relevant(state));
        if self.shared.relevance.needs_restart() { self.halt(StopReason::NeedsRestart) } else { Ok(()) }
    }

    /// Counts a light step, and records how deeply it is nested.
    fn note_step(&mut self, depth_left: u32) {
        self.run_state.light_steps += 1;
        let effects = &mut self.state.effects;
        effects.depth = effects.depth.max(self.program.limits.depth - depth_left);
    }

    /// Labels the current edge, if this is a search for rows and the edge is new.
    fn add_label(&mut self, label: EdgeLabel) -> EvalResult {
        if self.shared.relevance.wants_text || !self.is_past_replay() {
            return Ok(());
        }
        self.state.labels.push((self.edge, label));
        self.spend(EDGE)
    }

    /// Records a draw from a list: as a write if its position is tracked, and otherwise as a label, once per run.
    fn draw_from_list(&mut self, list: SubtableId) -> EvalResult {
        if self.shared.relevance.wants_text || self.shared.relevance.is_relevant(&StateKey::List(list)) {
            self.state.effects.writes = true;
        } else if let Err(place) = self.run_state.lists.binary_search(&list) {
            self.run_state.lists.insert(place, list);
            self.add_label(EdgeLabel::List(list))?;
        }
        Ok(())
    }

    /// Whether a directive only produces text that is not needed.
    fn can_skip(&mut self, directive: &Directive, description: &Description) -> Result<bool, Error> {
        if self.is_text_needed() {
            return Ok(false);
        }
        let (is_text_only, visited) = self.shared.relevance.is_text_only(directive);
        let is_list = relevance::is_inline_list(description);
        self.spend(LOOKUP * (1 + visited) + if is_list { directive.typed().len() as u64 } else { 0 })?;
        Ok(is_text_only && (!is_list || self.shared.relevance.try_ignore(StateKey::Inline(directive.typed().into()))))
    }

    /// Records what a directive that will run reads and writes, and stops the run if the search must restart.
    fn note_state(&mut self, directive: &Directive, description: &Description) -> EvalResult {
        let mut relevant = relevance::states_read(description);
        self.state.effects.reads |= !relevant.is_empty();
        let written = match description.writes {
            None => None,
            Some(Write::Variable(name)) => Some(relevance::state_named(name)),
            Some(Write::KeptText(name)) => {
                self.state.effects.writes = true;
                // It prints the kept text, so if its output is needed, the kept text is relevant.
                relevant.extend(self.is_text_needed().then(|| relevance::state_named(name)));
                Some(relevance::state_named(name))
            }
            Some(Write::ListPosition) => {
                self.state.effects.writes = true;
                if !self.shared.relevance.wants_text {
                    self.spend(directive.typed().len() as u64)?;
                    relevant.push(StateKey::Inline(directive.typed().into()));
                }
                None
            }
        };
        // A write to a computed name could change any variable.
        relevant.extend(written.clone().filter(|name| *name == StateKey::AnyName));
        self.mark_relevant(relevant)?;
        // The value stored in an ignored variable is not needed, unless a computed argument has to be evaluated.
        match written.map(|name| self.shared.relevance.try_ignore(name)) {
            Some(false) => self.state.effects.writes = true,
            Some(true) if relevance::has_computed_argument(description) => {}
            Some(true) => self.run_state.directive.arguments = ArgumentUse::Ignored,
            None => {}
        }
        Ok(())
    }
}

/// A 128-bit hash, which is long enough to treat equal hashes as equal states, and a count of the bytes hashed.
struct Digest {
    hasher: SipHasher13,
    bytes: u64,
}

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.hasher.write(bytes);
        self.bytes += bytes.len() as u64 + 8;
    }

    fn finish(&self) -> u64 {
        self.hasher.finish()
    }
}
