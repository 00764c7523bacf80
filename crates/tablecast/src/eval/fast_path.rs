//! Fast paths for simple subtables, as classified by [`FastPath`].
//!
//! They give the same text, warnings and errors as the general path, cost the same steps and make the same random
//! draws. They are taken only when neither a trace nor `odds` needs to see the rows, and no instructions are followed.

use super::lines::Lines;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Diagnose, Error, Severity};
use crate::program::{Call, FastPath, Picker, Row, SubtableId};
use crate::source::Place;

impl<'a, C: Chooser> Eval<'a, C> {
    /// Rolls a target that is the whole result, and not part of a text.
    #[inline]
    pub(super) fn roll_top_level(&mut self, call: &Call) -> EvalResult {
        self.roll_call(call, &Lines::top_level(call.count.is_some()))
            .map_err(|error| error.or_at(&self.program.tables[call.table].place).with_severity(Severity::Error))
    }

    /// Rolls a target, by the fast path if it is one roll on one simple subtable.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn roll_call(&mut self, call: &Call, lines: &Lines) -> EvalResult {
        let Some(single) = self.program.single_subtable(call) else { return self.call(call, lines) };
        let Some(row) = self.try_fast_draw_for_lines(single, lines)? else { return self.call(call, lines) };
        self.print_simple_row(single, row, &Lines { origin: Some(single), ..*lines })?;
        self.check_size()
    }

    /// Rolls a subtable for a directive inside a text, when no explanation is being recorded.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn roll_deeper_inside_text(&mut self, subtable: SubtableId) -> EvalResult {
        self.nested(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |eval| match eval.try_fast_draw(subtable, FastPath::Labels)? {
                Some(row) => eval.expand(&row.label),
                None => eval.roll_lines_inside_text(subtable),
            },
        )
    }

    /// Rolls a subtable for a directive inside a text, joining its lines with commas.
    #[inline(never)]
    pub(super) fn roll_lines_inside_text(&mut self, subtable: SubtableId) -> EvalResult {
        self.roll_subtable(subtable, &Lines { origin: Some(subtable), ..Lines::inside_text(self.out.len()) })
    }

    /// Rolls a subtable once, by the fast path if it allows one.
    pub(super) fn roll_subtable(&mut self, subtable: SubtableId, lines: &Lines) -> EvalResult {
        match self.try_fast_draw_for_lines(subtable, lines)? {
            Some(row) => self.print_simple_row(subtable, row, lines),
            None => self.subtable(subtable, lines),
        }
    }

    /// Draws a row for `print_simple_row`. Returns `None`, and draws nothing, if the general path is needed.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_fast_draw_for_lines(&mut self, subtable: SubtableId, lines: &Lines) -> Result<Option<&'a Row>, Error> {
        let is_traced = self.trace.as_ref().is_some_and(|trace| lines.are_results || trace.explains());
        if is_traced { Ok(None) } else { self.try_fast_draw(subtable, FastPath::Lines) }
    }

    /// Draws a row if the subtable allows at least the fast path `needed`. Otherwise returns `None` and draws nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn try_fast_draw(&mut self, subtable: SubtableId, needed: FastPath) -> Result<Option<&'a Row>, Error> {
        let (definition, content) = (&self.program.subtables[subtable], self.program.content(subtable));
        let is_allowed = definition.fast_path >= needed && !self.options.follow;
        match &content.picker {
            Picker::Weighted(weighted) if is_allowed && self.chooser.odds_hooks().is_none() => {
                Ok(Some(&content.rows[self.chooser.weighted(weighted)?]))
            }
            _ => Ok(None),
        }
    }

    /// Prints a row that has only a label and follow-up subtables.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn print_simple_row(&mut self, subtable: SubtableId, row: &Row, lines: &Lines) -> EvalResult {
        let line = self.open_line(lines, lines.caption(self.program, subtable), None);
        self.expand(&row.label)?;
        if lines.are_outermost {
            self.finish_piece(line.body)?;
        }
        self.close_line(line, true)?;
        let Some(details) = &row.details else { return Ok(()) };
        self.roll_follow_ups(details, lines)
            .map_err(|error| error.or_at(&Place::new(&self.program.content(subtable).place.source, row.span)))
    }
}
