//! Keeping a result within the limits on steps, depth and size. A step is about the cost of one directive.

use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::Error;
use crate::limits::{Limit, Work};

/// This many units of [`Work`], spent calculating probabilities during a roll, cost one step.
const WORK_PER_STEP: u64 = 256;
/// A calculation whose result the library caches may take this much [`Work`] at no cost in steps.
const FREE_WORK: u64 = 20_000;

impl<C: Chooser> Eval<'_, C> {
    /// Charges steps against the limit. If too few are left, this fails and charges nothing.
    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> EvalResult {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| self.exceeded(Limit::Steps))?;
        Ok(())
    }

    /// Charges for work that has already been done. If that exceeds the limit, it uses up all the remaining steps,
    /// because `odds` goes on to other rolls and must count the work.
    #[inline]
    pub(super) fn spend_afterwards(&mut self, steps: u64) -> EvalResult {
        self.spend(steps).inspect_err(|_| self.steps_left = 0)
    }

    /// Calculates probabilities that a roll needs, and charges steps for the work.
    pub(super) fn calculate_chances<T>(
        &mut self,
        calculate: impl FnOnce(&mut Work) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut work = Work::new(&self.program.limits);
        let result = calculate(&mut work);
        self.spend_afterwards(work.spent() / WORK_PER_STEP).and(result)
    }

    /// Calculates probabilities that the library then caches. Ordinary dice cost no steps here, so that the first roll
    /// does not exceed a limit that later rolls would stay within.
    #[inline]
    pub(super) fn calculate_cached_chances<T>(
        &mut self,
        calculate: impl FnOnce(&mut Work) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut work = Work::new(&self.program.limits);
        let result = calculate(&mut work);
        self.spend_afterwards(work.spent().saturating_sub(FREE_WORK) / (2 * WORK_PER_STEP)).and(result)
    }

    /// Runs `work` one level of nesting deeper. This costs a step, and checks the limits on depth, steps and size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn nested(&mut self, work: impl FnOnce(&mut Self) -> EvalResult) -> EvalResult {
        self.start_nested()?;
        self.descend(work)?;
        self.check_size()
    }

    /// Charges the step for a level of nesting, and fails if there can be no deeper one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn start_nested(&mut self) -> EvalResult {
        if self.depth_left == 0 {
            return Err(self.exceeded(Limit::Depth));
        }
        self.spend(1)
    }

    #[cold]
    #[inline(never)]
    fn exceeded(&self, limit: Limit) -> Error {
        limit.exceeded(&self.program.limits)
    }

    /// Runs `work` on the level that [`start_nested`](Eval::start_nested) has allowed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn descend(&mut self, work: impl FnOnce(&mut Self) -> EvalResult) -> EvalResult {
        self.depth_left -= 1;
        let result = crate::stack::ensure_stack(
            self.program.limits.depth - self.depth_left,
            #[cfg_attr(not(debug_assertions), inline(always))]
            || work(self),
            Err,
        );
        self.depth_left += 1;
        result
    }

    #[inline]
    pub(super) fn check_size(&self) -> EvalResult {
        let limits = &self.program.limits;
        if self.out.len() > limits.result_size { Err(Limit::ResultSize.exceeded(limits)) } else { Ok(()) }
    }
}
