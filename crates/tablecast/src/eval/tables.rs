//! Rolling a target: its repeats, its sequence or macro, and the rows that come up.

use super::draw::{Drawn, Seen};
use super::lines::Lines;
use super::{Chooser, Eval, EvalResult, soften};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::program::{Arg, Call, Context, Count, Directive, Kind, MacroItem, NameCall, Picker, SubtableId};

impl<C: Chooser> Eval<'_, C> {
    /// `distinct` is the directive that asks for no row twice.
    pub(super) fn call(&mut self, call: &Call, lines: &Lines, distinct: Option<&Directive>) -> EvalResult {
        let times = match &call.count {
            None => 1,
            Some(Count::Times(times)) => *times,
            Some(Count::Dice(dice)) => self.roll(dice).map_err(soften)?.max(0) as u64,
        };
        let starts = self.program.starting_subtables(call);
        let lines = Lines { origin: starts.first().copied().filter(|_| starts.len() == 1), ..*lines };
        if self.use_memoised_call(call, times, distinct.is_some(), &lines)? {
            return Ok(());
        }
        if let (Some(directive), false) = (distinct, starts.is_empty()) {
            return self.distinct(directive, call, times, &lines);
        }
        self.spend(times.saturating_sub(1))?;
        let mut series = self.start_series();
        for _ in 0..times {
            self.merge_point(&mut series)?;
            match starts.first() {
                Some(&first) => {
                    let drawn = self.draw_traced(first, |eval| eval.draw(first, call.roll.as_ref()))?;
                    self.sequence(drawn, call, &lines)?;
                }
                None => self.without_rows(call, &lines)?,
            }
            self.check_size()?;
        }
        Ok(())
    }

    fn distinct(&mut self, directive: &Directive, call: &Call, times: u64, lines: &Lines) -> EvalResult {
        let first = self.program.starting_subtables(call)[0];
        let mut seen = Seen { rows: self.buffers.spare_rows.pop().unwrap_or_default(), urn: None };
        for found in 0..times {
            self.spend(1)?;
            let drawn = self.draw_traced(first, |eval| eval.draw_distinct(first, call.roll.as_ref(), &mut seen))?;
            if drawn.is_none() {
                self.warn(&directive.action, || too_few(found, times).or_at(&directive.place()))?;
                break;
            }
            self.sequence(drawn, call, lines)?;
            self.check_size()?;
        }
        seen.rows.clear();
        self.buffers.spare_rows.push(seen.rows);
        Ok(())
    }

    /// Shows the row drawn from a call's first subtable, then rolls the others.
    pub(super) fn sequence(&mut self, first: Option<Drawn>, call: &Call, lines: &Lines) -> EvalResult {
        let mut series = self.start_series();
        self.merge_point(&mut series)?;
        if let Some(drawn) = first {
            self.rows(drawn, Some(call), lines)?;
        }
        for &subtable in &self.program.starting_subtables(call)[1..] {
            self.merge_point(&mut series)?;
            self.spend(1)?;
            self.roll_subtable(subtable, lines)?;
            self.check_size()?;
        }
        Ok(())
    }

    pub(super) fn subtable(&mut self, subtable: SubtableId, lines: &Lines) -> EvalResult {
        if self.use_memoised_subtable(subtable, lines)? {
            return Ok(());
        }
        match self.draw_traced(subtable, |eval| eval.draw(subtable, None))? {
            Some(drawn) => self.rows(drawn, None, lines),
            None => Ok(()),
        }
    }

    /// Shows a row, and the later ones that claim its roll too where all are to come up.
    fn rows(&mut self, drawn: Drawn, call: Option<&Call>, lines: &Lines) -> EvalResult {
        self.row(drawn, call, lines)?;
        let (Picker::Ranged(ranged), Some(roll)) = (&self.program.content(drawn.subtable).picker, drawn.roll) else {
            return Ok(());
        };
        if ranged.overlap_all {
            self.spend(ranged.ranges.len() as u64 / 64)?;
            let landing = ranged.clamp_roll(roll, true);
            for row in drawn.row + 1..ranged.ranges.len() {
                if ranged.ranges[row].is_some_and(|range| range.contains(landing)) {
                    self.spend(1)?;
                    self.report_drawn_row(Some(Drawn { row, ..drawn }))?;
                    self.row(Drawn { row, ..drawn }, call, lines)?;
                    self.check_size()?;
                }
            }
        }
        Ok(())
    }

    fn without_rows(&mut self, call: &Call, lines: &Lines) -> EvalResult {
        let mut series = self.start_series();
        match &self.program.tables[call.table].kind {
            Kind::Macro(items) => items.iter().try_for_each(|item| {
                self.merge_point(&mut series)?;
                self.deeper(|eval| eval.macro_item(item, call, lines)).map_err(|error| error.or_at(&item.place))
            }),
            Kind::Record(record) => self.passing_record(call, record, lines),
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
    fn macro_item(&mut self, item: &MacroItem, owner: &Call, lines: &Lines) -> EvalResult {
        let Arg::Fixed(call) = &item.call else { return self.missing_item(item, owner, lines) };
        let line = self.open_line(lines, Some(&item.caption), None);
        self.roll_call(call, &lines.for_macro_item(line.body, call.count.is_some()))?;
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            let tables = &self.program.tables;
            trace.macro_item(&tables[owner.table].key, &tables[call.table].key, &self.out[line.body..]);
            self.check_trace()?;
        }
        self.close_line(line, true)
    }

    #[cold]
    fn missing_item(&mut self, item: &MacroItem, owner: &Call, lines: &Lines) -> EvalResult {
        let context = Context { program: self.program, table: Some(owner.table), suggest: self.would_warn(item) };
        if let Some(fault) = item.call.fault(context) {
            self.warn(item, || fault.clone().or_at(&item.place))?;
        }
        let line = self.open_line(lines, None, None);
        self.write(format_args!("{{{{table:{}}}}}", item.typed));
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            trace.macro_item(&self.program.tables[owner.table].key, &item.typed, &self.out[line.body..]);
            self.check_trace()?;
        }
        self.close_line(line, true)
    }
}

fn too_few(found: u64, wanted: u64) -> Diagnostic {
    let rows = if found == 1 { "row" } else { "rows" };
    Diagnostic::warning(
        Code::TooFewRows,
        format!("{} found only {found} {rows} of the {wanted} asked for", quote("distinct")),
    )
}
