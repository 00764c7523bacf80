//! Lets `odds` merge the paths on which a list that is being drawn has the same totals. A real roll does none of this.

use crate::eval::draw::SeenRows;
use crate::eval::{Chooser, Eval, EvalResult, StepSeries};
use crate::notation::expression::Draw;
use crate::value::{ExprValue, Number};

pub struct RunningTotals {
    series: Option<StepSeries>,
    /// Each column's total. An empty name stands for the items themselves.
    columns: Vec<(Box<str>, Number)>,
    /// How many items have been added.
    count: usize,
}

impl RunningTotals {
    /// Returns `None` if a cell is no number.
    fn add(&mut self, item: &ExprValue) -> Option<()> {
        for (column, total) in &mut self.columns {
            let cell = match item {
                _ if column.is_empty() => item.clone(),
                ExprValue::Row(row) => row.get(column)?,
                _ => return None,
            };
            if !cell.is_blank() {
                *total = total.plus(&cell.as_number()?).ok()?;
            }
        }
        self.count += 1;
        Some(())
    }
}

impl<C: Chooser> Eval<'_, C> {
    #[inline]
    pub(super) fn start_totals(&mut self, draw: &Draw) -> Option<RunningTotals> {
        let columns = self.chooser.odds_hooks()?.totals_needed(draw)?;
        let columns = columns.into_iter().map(|column| (column, Number::ZERO)).collect();
        Some(RunningTotals { series: self.start_series(), columns, count: 0 })
    }

    /// Must be called before each draw and after the last, with the items so far.
    #[inline]
    pub(super) fn merge_on_totals(
        &mut self,
        totals: &mut Option<RunningTotals>,
        items: &[ExprValue],
        seen: Option<&SeenRows>,
    ) -> EvalResult {
        let Some(running) = totals else { return Ok(()) };
        // After many distinct draws, `seen` no longer lists them all.
        let is_known = items[running.count..].iter().all(|item| running.add(item).is_some())
            && seen.is_none_or(|seen| seen.rows.len() == items.len());
        if !is_known {
            *totals = None;
            return Ok(());
        }
        let counts = seen.iter().flat_map(|seen| &seen.rows).chain([&running.count]).map(|&it| (it as i64).into());
        let sums = running.columns.iter().map(|(_, total)| ExprValue::Number(total.clone()));
        let values: Vec<ExprValue> = counts.chain(sums).collect();
        self.merge_point_with(&mut running.series, &values)
    }
}
