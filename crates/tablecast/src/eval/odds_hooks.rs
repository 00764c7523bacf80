//! The hooks through which `odds` observes and shortens a run of the evaluator. A real roll has no hooks, so the calls
//! here compile to nothing.

use super::draw::Drawn;
use super::lines::Lines;
use super::{Chooser, Eval, EvalResult, Scope, address};
use crate::diagnostic::Error;
use crate::notation::expression::Draw;
use crate::program::{Call, Directive, Formula, Ranged, RollOverride, SubtableId, Text};
use crate::value::ExprValue;

/// Callbacks from the evaluator during one run. Returning an error stops the run.
pub trait OddsHooks {
    /// Called for every row that is drawn, with the levels of nesting that are left.
    fn row_drawn(&mut self, drawn: Drawn, depth_left: u32) -> EvalResult;

    /// May choose the roll on a dice table, among those that a row claims. With `None`, the evaluator rolls the dice.
    fn choose_table_roll(
        &mut self,
        _ranged: &Ranged,
        _roll_override: Option<&RollOverride>,
    ) -> Result<Option<i64>, Error> {
        Ok(None)
    }

    /// Called when a [`StepSeries`] starts. Returns an id that is the same for runs that reach it by the same path.
    fn series_id(&mut self) -> u64 {
        0
    }

    /// Called between two steps of a series, with the text written and the values worked out since it started. Two runs
    /// with the same series, step, text, values and scope behave the same from here on, so their paths can be merged.
    fn merge_point(&mut self, _series: StepSeries, _text: &str, _values: &[ExprValue], _scope: &Scope) -> EvalResult {
        Ok(())
    }

    /// Called before every directive. Returns whether to skip it.
    fn should_skip(&mut self, _directive: &Directive, _depth_left: u32) -> Result<bool, Error> {
        Ok(false)
    }

    /// Called before an argument of the current directive is worked out, with the address of its text or formula.
    fn enter_argument(&mut self, _address: usize) {}

    /// Called before a row's setting or a filter is worked out. Its value is always needed.
    fn enter_condition(&mut self, _condition: &Formula) -> EvalResult {
        Ok(())
    }

    /// Called after an argument or a condition, even if it failed.
    fn exit_argument(&mut self) {}

    /// Whether the text or value that is being worked out can affect the answer.
    fn is_value_needed(&self) -> bool {
        true
    }

    /// Returns the columns whose totals, with its length, are all that is needed of the list that a draw gives. An empty
    /// name stands for the items themselves. Returns `None` if more is needed.
    fn totals_needed(&self, _draw: &Draw) -> Option<Vec<Box<str>>> {
        None
    }

    /// Called before a draw whose number rolled can be read later.
    fn will_store_row(&mut self) {}

    /// Called before a draw that reads and changes state other than its list's position.
    fn will_change_state(&mut self) {}

    /// May handle a table call in place of the evaluator. If it does, it writes any text to `out` and returns the
    /// number of steps to charge.
    fn memoised_call(
        &mut self,
        _table_call: TableCall,
        _scope: &Scope,
        _out: &mut String,
    ) -> Result<Option<u64>, Error> {
        Ok(None)
    }
}

/// A position in a series of steps that run one after another, such as the directives of a text, the repeats of a call
/// or the subtables of a sequence. Paths can merge between the steps.
#[derive(Clone, Copy)]
pub struct StepSeries {
    /// From [`OddsHooks::series_id`].
    pub id: u64,
    /// The number of the step that is about to run, from 1.
    pub step: u64,
    /// The length of the output when the series started.
    start: usize,
}

/// A table call that the evaluator is about to run.
pub struct TableCall<'r> {
    pub call: &'r Call,
    /// The call's count, after any dice in it have been rolled.
    pub times: u64,
    pub is_distinct: bool,
    pub lines: &'r Lines,
    pub depth_left: u32,
}

impl<C: Chooser> Eval<'_, C> {
    /// Runs one table call by itself. With `row`, it runs what follows from drawing that row of the first subtable.
    pub fn run_subproblem(&mut self, call: &Call, row: Option<usize>, lines: &Lines) -> EvalResult {
        let Some((row, &subtable)) = row.zip(self.program.starting_subtables(call).first()) else {
            return self.call(call, lines);
        };
        let drawn = self.draw_traced(subtable, None, |_| Ok(Some(Drawn { subtable, row, roll: None })))?;
        self.sequence(drawn, call, lines)
    }

    /// Whether neither `odds` nor an explanation has to see each draw and each row.
    #[inline]
    pub(super) fn is_unobserved(&mut self) -> bool {
        self.chooser.unobserved().is_some() && !self.explains()
    }

    /// Starts a series of steps. Returns `None` in a real roll.
    #[inline]
    pub(super) fn start_series(&mut self) -> Option<StepSeries> {
        Some(StepSeries { id: self.chooser.odds_hooks()?.series_id(), step: 0, start: self.out.len() })
    }

    /// Must be called before each step of a series.
    #[inline]
    pub(super) fn merge_point(&mut self, series: &mut Option<StepSeries>) -> EvalResult {
        self.merge_point_with(series, &[])
    }

    /// Like [`merge_point`](Eval::merge_point), for a series that has these values in hand.
    #[inline]
    pub(super) fn merge_point_with(&mut self, series: &mut Option<StepSeries>, values: &[ExprValue]) -> EvalResult {
        let (Some(hooks), Some(series)) = (self.chooser.odds_hooks(), series) else { return Ok(()) };
        series.step += 1;
        if series.step > 1 {
            hooks.merge_point(*series, &self.out[series.start..], values, &self.scope)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn report_drawn_row(&mut self, drawn: Option<Drawn>) -> EvalResult {
        self.chooser.odds_hooks().zip(drawn).map_or(Ok(()), |(hooks, drawn)| hooks.row_drawn(drawn, self.depth_left))
    }

    #[inline]
    pub(super) fn is_skipped(&mut self, directive: &Directive) -> Result<bool, Error> {
        self.chooser.odds_hooks().map_or(Ok(false), |hooks| hooks.should_skip(directive, self.depth_left))
    }

    #[inline]
    pub(super) fn expand_argument(&mut self, text: &Text) -> EvalResult {
        self.as_argument(address(text), |eval| eval.expand(text))
    }

    #[inline]
    pub(super) fn as_argument<T>(&mut self, address: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        self.chooser.odds_hooks().into_iter().for_each(|hooks| hooks.enter_argument(address));
        let done = work(self);
        self.chooser.odds_hooks().into_iter().for_each(|hooks| hooks.exit_argument());
        done
    }

    #[inline]
    pub(super) fn as_condition<T>(
        &mut self,
        condition: &Formula,
        work: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.chooser.odds_hooks().map_or(Ok(()), |hooks| hooks.enter_condition(condition))?;
        let done = work(self);
        self.chooser.odds_hooks().into_iter().for_each(|hooks| hooks.exit_argument());
        done
    }

    #[inline]
    pub(super) fn is_value_needed(&mut self) -> bool {
        self.chooser.odds_hooks().is_none_or(|hooks| hooks.is_value_needed())
    }

    /// Returns whether the hooks have handled the call, so that the evaluator must not run it.
    #[inline]
    pub(super) fn use_memoised_call(
        &mut self,
        call: &Call,
        times: u64,
        is_distinct: bool,
        lines: &Lines,
    ) -> Result<bool, Error> {
        let Some(hooks) = self.chooser.odds_hooks() else { return Ok(false) };
        let table_call = TableCall { call, times, is_distinct, lines, depth_left: self.depth_left };
        let steps = hooks.memoised_call(table_call, &self.scope, self.out)?;
        steps.map_or(Ok(false), |steps| self.spend(steps).map(|()| true))
    }

    /// Like `use_memoised_call`, for one roll on a subtable.
    #[inline]
    pub(super) fn use_memoised_subtable(&mut self, subtable: SubtableId, lines: &Lines) -> Result<bool, Error> {
        if self.chooser.odds_hooks().is_none() {
            return Ok(false);
        }
        let call = Call { subtable: Some(subtable), ..Call::whole(self.program.subtables[subtable].table) };
        self.use_memoised_call(&call, 1, false, lines)
    }
}
