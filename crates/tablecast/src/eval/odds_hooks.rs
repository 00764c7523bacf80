//! What `odds` needs of the evaluator beside its choices. For a real roll, all of it compiles to nothing.

use super::draw::Drawn;
use super::lines::Lines;
use super::{Chooser, Eval, EvalResult, Scope};
use crate::diagnostic::Error;
use crate::program::{Call, Directive, Ranged, RollOverride, SubtableId, Text};

/// Follows the evaluator down one way that a result can go.
pub trait OddsHooks {
    /// Every row that is drawn, with the levels of nesting that are left.
    fn came_up(&mut self, drawn: Drawn, depth_left: u32) -> EvalResult;

    /// A roll on a dice table that some row claims, in place of throwing its dice.
    fn choose_table_roll(&mut self, _ranged: &Ranged, _replaced: Option<&RollOverride>) -> Result<Option<i64>, Error> {
        Ok(None)
    }

    /// Names the way that has led to a series of steps.
    fn fork(&mut self) -> u64 {
        0
    }

    /// Between two steps of a series. Ways from one fork go on alike from here if they have written
    /// the same text since, and have left the same scope.
    fn meet(&mut self, _fork: StepSeries, _text: &str, _scope: &Scope) -> EvalResult {
        Ok(())
    }

    /// Comes before every directive, and may leave it out.
    fn skips(&mut self, _directive: &Directive, _depth_left: u32) -> Result<bool, Error> {
        Ok(false)
    }

    fn open_argument(&mut self, _text: &Text) {}

    fn close_argument(&mut self) {}

    /// May answer for a roll on a table, and then gives the steps that it is worth.
    fn stand_in(&mut self, _request: TableCall, _scope: &Scope, _out: &mut String) -> Result<Option<u64>, Error> {
        Ok(None)
    }
}

/// A place in a series of steps: a text's directives, repeats, a sequence.
#[derive(Clone, Copy)]
pub struct StepSeries {
    pub way: u64,
    pub step: u64,
    start: usize,
}

pub struct TableCall<'r> {
    /// Its count has been rolled, and gave `times`.
    pub call: &'r Call,
    pub times: u64,
    pub is_distinct: bool,
    pub lines: &'r Lines,
    pub depth_left: u32,
}

impl<C: Chooser> Eval<'_, C> {
    /// Rolls a part of a result by itself; with `row`, what follows from drawing that row.
    pub fn run_part(&mut self, call: &Call, row: Option<usize>, lines: &Lines) -> EvalResult {
        let Some((row, &subtable)) = row.zip(self.program.starting_subtables(call).first()) else {
            return self.call(call, lines, None);
        };
        let drawn = self.draw_traced(subtable, |_| Ok(Some(Drawn { subtable, row, roll: None })))?;
        self.sequence(drawn, call, lines)
    }

    #[inline]
    pub(super) fn start_series(&mut self) -> Option<StepSeries> {
        Some(StepSeries { way: self.chooser.odds_hooks()?.fork(), step: 0, start: self.out.len() })
    }

    /// Comes before each step of a series.
    #[inline]
    pub(super) fn merge_point(&mut self, fork: &mut Option<StepSeries>) -> EvalResult {
        let (Some(hooks), Some(fork)) = (self.chooser.odds_hooks(), fork) else { return Ok(()) };
        fork.step += 1;
        if fork.step > 1 { hooks.meet(*fork, &self.out[fork.start..], &self.scope) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn report_drawn_row(&mut self, drawn: Option<Drawn>) -> EvalResult {
        self.chooser.odds_hooks().zip(drawn).map_or(Ok(()), |(hooks, drawn)| hooks.came_up(drawn, self.depth_left))
    }

    #[inline]
    pub(super) fn is_skipped(&mut self, directive: &Directive) -> Result<bool, Error> {
        self.chooser.odds_hooks().map_or(Ok(false), |hooks| hooks.skips(directive, self.depth_left))
    }

    #[inline]
    pub(super) fn expand_argument(&mut self, text: &Text) -> EvalResult {
        let Some(hooks) = self.chooser.odds_hooks() else { return self.expand(text) };
        hooks.open_argument(text);
        let done = self.expand(text);
        self.chooser.odds_hooks().into_iter().for_each(|hooks| hooks.close_argument());
        done
    }

    #[inline]
    pub(super) fn use_memoised_call(
        &mut self,
        call: &Call,
        times: u64,
        is_distinct: bool,
        lines: &Lines,
    ) -> Result<bool, Error> {
        let Some(hooks) = self.chooser.odds_hooks() else { return Ok(false) };
        let request = TableCall { call, times, is_distinct, lines, depth_left: self.depth_left };
        let steps = hooks.stand_in(request, &self.scope, self.out)?;
        steps.map_or(Ok(false), |steps| self.spend(steps).map(|()| true))
    }

    #[inline]
    pub(super) fn use_memoised_subtable(&mut self, subtable: SubtableId, lines: &Lines) -> Result<bool, Error> {
        if self.chooser.odds_hooks().is_none() {
            return Ok(false);
        }
        let call = Call { subtable: Some(subtable), ..Call::whole(self.program.subtables[subtable].table) };
        self.use_memoised_call(&call, 1, false, lines)
    }
}
