//! The warnings that [`Options::extra_warnings`](crate::Options::extra_warnings) adds.

use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::Diagnose;
use crate::program::{Call, RollOverride, TableId, unclaimed};

impl<C: Chooser> Eval<'_, C> {
    /// Reports the problems that loading found with a table that is being rolled. With `@ROLL`, it does not matter
    /// whether the table's own dice fit its rows.
    #[inline]
    pub fn warn_of_load_problems(&mut self, table: TableId, roll_override: Option<&RollOverride>) -> EvalResult {
        if !self.options.extra_warnings {
            return Ok(());
        }
        let problems = self.program.load_problems(table);
        let mut problems = problems.filter(|problem| roll_override.is_none() || !problem.code().is_dice_misfit());
        problems.try_for_each(|problem| self.warn(problem, || problem.clone()))
    }

    /// Warns if the target's `@NUMBER` is beyond an end of its table. Texts rely on getting the row at that end, but a
    /// person has probably mistyped the number or thrown the wrong dice.
    pub(super) fn warn_of_number_beyond_table(&mut self, call: &Call) -> EvalResult {
        let program = self.program;
        let (Some(roll), Some(&first), true) =
            (&call.roll, program.starting_subtables(call).first(), self.options.extra_warnings)
        else {
            return Ok(());
        };
        let content = program.content(first);
        let Ok(ranged) = content.picker.ranged(&program.limits) else { return Ok(()) };
        let number = match *roll {
            RollOverride::Number(number) => number,
            RollOverride::Zeros(top) => ranged.zeros(top),
            RollOverride::Dice(_) | RollOverride::Modifier(_) => return Ok(()),
        };
        let nearest = ranged.clamp_roll(number, true);
        let Some(claim) = ranged.claim(nearest).filter(|_| nearest != number) else { return Ok(()) };
        self.warn(roll, || {
            let help = format!("the nearest row was taken, as for a roll of {nearest}");
            unclaimed(&number.to_string()).with_help(help).or_at(&content.row_place(claim.row))
        })
    }
}
