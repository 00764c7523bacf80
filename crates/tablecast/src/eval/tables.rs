//! Rolling a target: repeating it, going through its sequence of subtables or its macro, and printing the rows that
//! come up.

use super::draw::{Drawn, SeenRows};
use super::lines::Lines;
use super::{Chooser, Eval, EvalResult, downgrade_to_warning};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity, quote};
use crate::program::{Arg, Call, Content, Context, Count, Kind, MacroItem, NameCall, Picker, SubtableId, Text};

impl<C: Chooser> Eval<'_, C> {
    /// Rolls a target that is the whole result, and not part of a text.
    #[inline]
    pub(super) fn roll_top_level(&mut self, call: &Call) -> EvalResult {
        let lines = Lines::top_level(call.count.is_some());
        // With one subtable or none, and no repeats, there is nothing to loop over.
        let rolled = match (self.program.starting_subtables(call), &call.count) {
            (&[only], None) if self.is_unobserved() => self.roll_once(only, Some(call), &lines.starting_from(only)),
            ([], None) if self.is_unobserved() => self.roll_without_subtables(call, &{ lines }),
            _ => self.call(call, &{ lines }),
        };
        rolled
            .and_then(|()| self.check_size())
            .map_err(|error| error.or_at(&self.program.tables[call.table].place).with_severity(Severity::Error))
    }

    /// Rolls a plain subtable for a directive, one level deeper. A row that is only a text needs no layout of lines.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn roll_inside_text(
        &mut self,
        subtable: SubtableId,
        content: &Content,
        call: Option<&Call>,
    ) -> EvalResult {
        self.start_nested()?;
        let (mut picked, mut text) = (None, None);
        if let Some(rng) = self.chooser.unobserved()
            && let Some((row, _)) = content.pick(rng)
        {
            (picked, text) = (Some(row), content.rows[row].only_text(call.and_then(|call| call.column)));
        }
        match text {
            Some(Text::Plain(text)) => text.push_to(self.out),
            Some(Text::Parts(parts)) => self.descend(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |eval| eval.expand_parts(parts),
            )?,
            None => self.print_lines_inside_text(subtable, picked, call)?,
        }
        self.check_size()
    }

    /// Prints a row of a plain subtable with commas between its lines. It draws the row if none has been picked.
    #[inline(never)]
    fn print_lines_inside_text(&mut self, subtable: SubtableId, row: Option<usize>, call: Option<&Call>) -> EvalResult {
        let lines = &Lines::inside_text(self.out.len()).starting_from(subtable);
        self.descend(|eval| match row {
            Some(row) => eval.print_row(Drawn { subtable, row, roll: None }, call, lines),
            None => eval.roll_once(subtable, call, lines),
        })
    }

    /// Rolls a target.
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
                    let drawn = self.draw_next(first, Some(call))?;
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

    /// Rolls a subtable once.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn roll_subtable(&mut self, subtable: SubtableId, lines: &Lines) -> EvalResult {
        if self.use_memoised_subtable(subtable, lines)? { Ok(()) } else { self.roll_once(subtable, None, lines) }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn roll_once(&mut self, subtable: SubtableId, call: Option<&Call>, lines: &Lines) -> EvalResult {
        match self.pick_directly(subtable, call) {
            Some((content, drawn)) => self.print_row_of(&self.program.subtables[subtable], content, drawn, call, lines),
            None => self.draw_and_print(subtable, call, *lines),
        }
    }

    #[inline(never)]
    fn draw_and_print(&mut self, subtable: SubtableId, call: Option<&Call>, lines: Lines) -> EvalResult {
        self.draw_next(subtable, call)?.map_or(Ok(()), |drawn| self.print_matching_rows(drawn, call, &lines))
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
        match &self.program.tables[call.table].kind {
            Kind::Macro(items) => self.roll_macro(items, call, lines),
            Kind::Record(record) => self.print_temporary_record(call, record, lines),
            Kind::Names(_) => {
                let line = self.open_line(lines, None);
                self.name(NameCall::whole(Some(call.table)))?;
                self.close_line(line, true)
            }
            Kind::Broken(error) => Err(error.clone()),
            Kind::Rows(_) => Ok(()),
        }
    }

    fn roll_macro(&mut self, items: &[MacroItem], call: &Call, lines: &Lines) -> EvalResult {
        let mut series = self.start_series();
        for item in items {
            self.merge_point(&mut series)?;
            self.nested(
                #[cfg_attr(not(debug_assertions), inline(always))]
                |eval| eval.macro_item(item, call, lines),
            )
            .map_err(|error| error.or_at(&item.place))?;
        }
        Ok(())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn macro_item(&mut self, item: &MacroItem, macro_call: &Call, lines: &Lines) -> EvalResult {
        let Arg::Fixed(call) = &item.call else { return self.missing_item(item, macro_call, lines) };
        let line = self.open_line(lines, Some(&item.caption));
        match item.subtable.filter(|_| self.is_unobserved()) {
            Some(only) => self.roll_once(only, None, &lines.for_macro_item(line.body, false).starting_from(only))?,
            None => self.call(call, &lines.for_macro_item(line.body, call.count.is_some()))?,
        }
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
        let line = self.open_line(lines, None);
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
