//! The short ways through [plain](Plain) subtables. They give the text, warnings and errors of the
//! long way, for the same steps and from the same draws, and are taken only when nobody listens.

use super::lines::Lines;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Diagnose, Error, Severity};
use crate::program::{Call, Picker, Plain, Row, SubtableId};
use crate::source::Place;

impl<'a, C: Chooser> Eval<'a, C> {
    /// Rolls a target as a result of its own.
    #[inline]
    pub(super) fn roll_top_level(&mut self, call: &Call) -> EvalResult {
        self.roll_call(call, &Lines::for_people(call.count.is_some()))
            .map_err(|error| error.or_at(&self.program.tables[call.table].place).with_severity(Severity::Error))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn roll_call(&mut self, call: &Call, lines: &Lines) -> EvalResult {
        let Some(only) = self.program.single_subtable(call) else { return self.call(call, lines, None) };
        let Some(row) = self.draw_for_lines(only, lines)? else { return self.call(call, lines, None) };
        self.plain_row(only, row, &Lines { origin: Some(only), ..*lines })?;
        self.check_size()
    }

    /// For a directive that nobody wants explained.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn roll_deeper_inside_text(&mut self, subtable: SubtableId) -> EvalResult {
        self.deeper(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |eval| match eval.draw_plain(subtable, Plain::Labels)? {
                Some(row) => eval.expand(&row.label),
                None => eval.roll_lines_inside_text(subtable),
            },
        )
    }

    #[inline(never)]
    pub(super) fn roll_lines_inside_text(&mut self, subtable: SubtableId) -> EvalResult {
        self.roll_subtable(subtable, &Lines { origin: Some(subtable), ..Lines::inside_text(self.out.len()) })
    }

    pub(super) fn roll_subtable(&mut self, subtable: SubtableId, lines: &Lines) -> EvalResult {
        match self.draw_for_lines(subtable, lines)? {
            Some(row) => self.plain_row(subtable, row, lines),
            None => self.subtable(subtable, lines),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw_for_lines(&mut self, subtable: SubtableId, lines: &Lines) -> Result<Option<&'a Row>, Error> {
        let is_traced = self.trace.as_ref().is_some_and(|trace| lines.are_results || trace.explains());
        if is_traced { Ok(None) } else { self.draw_plain(subtable, Plain::Lines) }
    }

    /// Draws nothing unless the subtable is at least this plain.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn draw_plain(&mut self, subtable: SubtableId, least: Plain) -> Result<Option<&'a Row>, Error> {
        let (head, content) = (&self.program.subtables[subtable], self.program.content(subtable));
        match &content.picker {
            Picker::Weighted(weighted) if head.plain >= least && self.chooser.odds_hooks().is_none() => {
                Ok(Some(&content.rows[self.chooser.weighted(weighted)?]))
            }
            _ => Ok(None),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn plain_row(&mut self, subtable: SubtableId, row: &Row, lines: &Lines) -> EvalResult {
        let line = self.open_line(lines, lines.caption(self.program, subtable), None);
        self.expand(&row.label)?;
        if lines.are_outermost {
            self.finish_piece(line.body)?;
        }
        self.close_line(line, true)?;
        let Some(details) = &row.details else { return Ok(()) };
        self.follow(details, lines)
            .map_err(|error| error.or_at(&Place::new(&self.program.content(subtable).place.source, row.span)))
    }
}
