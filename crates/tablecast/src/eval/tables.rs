//! Rolling a target: repeating it, going through its sequence of subtables or its macro, and printing the rows that
//! come up.

use super::draw::{Drawn, SeenRows};
use super::lines::Lines;
use super::{Chooser, Eval, EvalResult, downgrade_to_warning};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::program::{Arg, Call, Context, Count, Kind, MacroItem, NameCall, Picker, SubtableId};

impl<C: Chooser> Eval<'_, C> {
    /// Rolls a target by the general path.
    pub(super) fn call(&mut self, call: &Call, lines: &Lines) -> EvalResult {
        self.call_distinctly(call, lines, false).map(drop)
    }

    /// Returns how many times a target is to be rolled.
    pub(super) fn times(&mut self, call: &Call) -> Result<u64, Error> {
        Ok(match &call.count {
            None => 1,
            Some(Count::Times(times)) => *times,
            Some(Count::Dice(dice)) => self.roll(dice).map_err(downgrade_to_warning)?.max(0) as u64,
        })
    }

    /// Rolls a target, with no row twice if it `is_distinct`. Returns a warning if the rows then run out.
    pub(super) fn call_distinctly(
        &mut self,
        call: &Call,
        lines: &Lines,
        is_distinct: bool,
    ) -> Result<Option<Diagnostic>, Error> {
        let times = self.times(call)?;
        let subtables = self.program.starting_subtables(call);
        let lines = Lines { origin: subtables.first().copied().filter(|_| subtables.len() == 1), ..*lines };
        if self.use_memoised_call(call, times, is_distinct, &lines)? {
            return Ok(None);
        }
        if is_distinct && !subtables.is_empty() {
            return self.distinct(call, times, &lines);
        }
        self.spend(times.saturating_sub(1))?;
        let mut series = self.start_series();
        for _ in 0..times {
            self.merge_point(&mut series)?;
            match subtables.first() {
                Some(&first) => {
                    let drawn = self.draw_traced(first, call.roll.as_ref(), |eval| eval.draw(first, Some(call)))?;
                    self.sequence(drawn, call, &lines)?;
                }
                None => self.roll_without_subtables(call, &lines)?,
            }
            self.check_size()?;
        }
        Ok(None)
    }

    /// Rolls a target `times` times without repeating a row of its first subtable.
    fn distinct(&mut self, call: &Call, times: u64, lines: &Lines) -> Result<Option<Diagnostic>, Error> {
        let mut too_few = None;
        let first = self.program.starting_subtables(call)[0];
        let mut seen = SeenRows { rows: self.buffers.spare_rows.pop().unwrap_or_default(), urn: None };
        for found in 0..times {
            self.spend(1)?;
            let drawn =
                self.draw_traced(first, call.roll.as_ref(), |eval| eval.draw_distinct(first, call, &mut seen))?;
            if drawn.is_none() {
                too_few = Some(too_few_rows(found, times));
                break;
            }
            self.sequence(drawn, call, lines)?;
            self.check_size()?;
        }
        seen.rows.clear();
        self.buffers.spare_rows.push(seen.rows);
        Ok(too_few)
    }

    /// Prints the row drawn from a target's first subtable, and then rolls the other subtables of its sequence.
    pub(super) fn sequence(&mut self, first: Option<Drawn>, call: &Call, lines: &Lines) -> EvalResult {
        let mut series = self.start_series();
        self.merge_point(&mut series)?;
        if let Some(drawn) = first {
            self.print_matching_rows(drawn, Some(call), lines)?;
        }
        for &subtable in &self.program.starting_subtables(call)[1..] {
            self.merge_point(&mut series)?;
            self.spend(1)?;
            self.roll_subtable(subtable, lines)?;
            self.check_size()?;
        }
        Ok(())
    }

    /// Rolls a subtable once by the general path.
    pub(super) fn subtable(&mut self, subtable: SubtableId, lines: &Lines) -> EvalResult {
        if self.use_memoised_subtable(subtable, lines)? {
            return Ok(());
        }
        match self.draw_traced(subtable, None, |eval| eval.draw(subtable, None))? {
            Some(drawn) => self.print_matching_rows(drawn, None, lines),
            None => Ok(()),
        }
    }

    /// Prints a row. If the table lets overlapping rows all come up, it also prints the later rows whose ranges contain
    /// the roll.
    fn print_matching_rows(&mut self, drawn: Drawn, call: Option<&Call>, lines: &Lines) -> EvalResult {
        self.print_row(drawn, call, lines)?;
        let (Picker::Ranged(ranged), Some(roll)) = (&self.program.content(drawn.subtable).picker, drawn.roll) else {
            return Ok(());
        };
        if ranged.overlap_all {
            self.spend(ranged.ranges.len() as u64 / 64)?;
            let clamped_roll = ranged.clamp_roll(roll, true);
            for row in drawn.row + 1..ranged.ranges.len() {
                if ranged.ranges[row].is_some_and(|range| range.contains(clamped_roll)) {
                    self.spend(1)?;
                    self.report_drawn_row(Some(Drawn { row, ..drawn }))?;
                    self.print_row(Drawn { row, ..drawn }, call, lines)?;
                    self.check_size()?;
                }
            }
        }
        Ok(())
    }

    /// Rolls a table that has no subtables: a macro, a record or a name list.
    pub(super) fn roll_without_subtables(&mut self, call: &Call, lines: &Lines) -> EvalResult {
        self.warn_of_load_problems(call.table, None)?;
        let mut series = self.start_series();
        match &self.program.tables[call.table].kind {
            Kind::Macro(items) => items.iter().try_for_each(|item| {
                self.merge_point(&mut series)?;
                self.nested(|eval| eval.macro_item(item, call, lines)).map_err(|error| error.or_at(&item.place))
            }),
            Kind::Record(record) => self.print_temporary_record(call, record, lines),
            Kind::Names(_) => {
                let line = self.open_line(lines, None, None);
                self.name(NameCall::whole(Some(call.table)))?;
                self.close_line(line, true)
            }
            Kind::Broken(error) => Err(error.clone()),
            Kind::Rows(_) => Ok(()),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn macro_item(&mut self, item: &MacroItem, macro_call: &Call, lines: &Lines) -> EvalResult {
        let Arg::Fixed(call) = &item.call else { return self.missing_item(item, macro_call, lines) };
        let line = self.open_line(lines, Some(&item.caption), None);
        self.roll_call(call, &lines.for_macro_item(line.body, call.count.is_some()))?;
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            let tables = &self.program.tables;
            trace.macro_item(&tables[macro_call.table].key, &tables[call.table].key, &self.out[line.body..]);
            self.check_trace()?;
        }
        self.close_line(line, true)
    }

    /// Prints a macro's item whose target is invalid as `{{table:TARGET}}`, with a warning.
    #[cold]
    fn missing_item(&mut self, item: &MacroItem, macro_call: &Call, lines: &Lines) -> EvalResult {
        let context = Context { program: self.program, table: Some(macro_call.table), suggest: self.would_warn(item) };
        if let Some(fault) = item.call.fault(context) {
            self.warn(item, || fault.clone().or_at(&item.place))?;
        }
        let line = self.open_line(lines, None, None);
        self.write(format_args!("{{{{table:{}}}}}", item.typed));
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            trace.macro_item(&self.program.tables[macro_call.table].key, &item.typed, &self.out[line.body..]);
            self.check_trace()?;
        }
        self.close_line(line, true)
    }
}

pub fn too_few_rows(found: u64, wanted: u64) -> Diagnostic {
    let rows = if found == 1 { "row" } else { "rows" };
    Diagnostic::warning(
        Code::TooFewRows,
        format!("{} found only {found} {rows} of the {wanted} asked for", quote("distinct")),
    )
}
