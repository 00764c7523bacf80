//! Listening to the evaluator, for a result's rows and its explanation.

use std::borrow::Cow;

use super::draw::Drawn;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Code, Diagnose, Error, shorten};
use crate::dice::Dice;
use crate::limits::Limits;
use crate::model::DEFAULT;
use crate::outcome::{RolledRow, Step};
use crate::program::SubtableId;
use crate::source::Place;

/// A step shows this much of its text, as each level of nesting would repeat all of it.
const MOST_CHARS: usize = 200;
/// The texts of the rows and the steps may be this many times the size of a result.
const MOST_GROWTH: usize = 4;

#[derive(Default)]
pub struct Trace {
    pub rows: Vec<RolledRow>,
    pub total: Option<i64>,
    /// The steps under way, outermost first, under one that stands for the whole result. Empty when
    /// no explanation is wanted.
    open: Vec<Step>,
    /// The dice thrown for the row that comes next.
    thrown: Vec<Step>,
    /// The bytes of text in the rows and the steps, which may hold much that the result does not show.
    size: usize,
}

/// Where a step started in the output and among the open steps.
#[derive(Clone, Copy, Default)]
pub struct Opened {
    start: usize,
    depth: usize,
}

impl Trace {
    pub fn new(explains: bool) -> Trace {
        Trace { open: explains.then(Step::default).into_iter().collect(), ..Trace::default() }
    }

    pub fn explains(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn take_steps(&mut self) -> Vec<Step> {
        self.close_to(1);
        self.open.pop().map(|whole| whole.steps).unwrap_or_default()
    }

    pub(super) fn dice(&mut self, dice: &Dice, shown: &str, total: i64) {
        let total = total.to_string();
        let dice = shorten(&dice.to_string(), MOST_CHARS);
        let is_bare = shown.trim_matches(['[', ']']) == total;
        let what = if is_bare { dice } else { format!("{dice} = {}", shorten(shown, MOST_CHARS)) };
        self.size += what.len();
        self.open
            .last_mut()
            .into_iter()
            .for_each(|open| open.steps.push(Step { what: what.clone(), text: total.clone(), ..Step::default() }));
    }

    pub(super) fn add_row(&mut self, row: RolledRow) {
        let texts = [&row.key, &row.table, &row.label, &row.description].into_iter().chain(&row.event);
        self.size += texts.map(String::len).sum::<usize>();
        self.size += row.fields.iter().map(|(name, value)| name.len() + value.size()).sum::<usize>();
        self.rows.push(row);
    }

    pub(super) fn macro_item(&mut self, key: &str, item: &str, text: &str) {
        let number = self.rows.len() + 1;
        self.add_row(RolledRow {
            key: key.into(),
            table: item.into(),
            label: text.into(),
            number,
            ..RolledRow::default()
        });
    }

    /// Steps that a warning cut short are closed with the one around them.
    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let (Some(step), Some(outer)) = (self.open.pop(), self.open.last_mut())
        {
            outer.steps.push(step);
        }
    }
}

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn check_trace(&self) -> EvalResult {
        // A low limit on results must not make explaining them fail.
        let most = self.program.limits.result_size.max(Limits::default().result_size).saturating_mul(MOST_GROWTH);
        if self.trace.as_ref().is_none_or(|trace| trace.size <= most) {
            return Ok(());
        }
        Err(Error::error(Code::Limit, format!("the result's details are larger than the size limit of {most} bytes")))
    }

    pub(super) fn open_step<'t>(&mut self, describe: impl FnOnce() -> (Cow<'t, str>, Option<Place>)) -> Opened {
        let Some(trace) = self.trace.as_mut().filter(|trace| trace.explains()) else { return Opened::default() };
        let (what, place) = describe();
        let (what, steps) = (shorten(&what, MOST_CHARS), std::mem::take(&mut trace.thrown));
        trace.size += what.len();
        trace.open.push(Step { what, place, steps, text: String::new() });
        Opened { start: self.out.len(), depth: trace.open.len() }
    }

    #[inline]
    pub(super) fn close_step(&mut self, Opened { start, depth }: Opened) {
        if let Some(trace) = self.trace.as_mut().filter(|_| depth > 0) {
            trace.close_to(depth);
            let text = self.out.get(start..).unwrap_or_default();
            trace.open[depth - 1].text =
                shorten(text.strip_prefix(", ").unwrap_or(text).trim_start_matches('\n'), MOST_CHARS);
            trace.size += trace.open[depth - 1].text.len();
            trace.close_to(depth - 1);
        }
    }

    /// Closes a step whose result is not in the output.
    pub(super) fn close_step_with(&mut self, step: Opened, result: impl std::fmt::Display) {
        if step.depth > 0 {
            self.write(result);
            self.close_step(step);
            self.out.truncate(step.start);
        }
    }

    #[inline]
    pub(super) fn open_row_step(&mut self, Drawn { subtable, row, .. }: Drawn) -> Opened {
        let program = self.program;
        self.open_step(|| {
            let (table, name) = (program.table_of(subtable), &*program.subtables[subtable].name);
            let name = if name == DEFAULT { String::new() } else { format!(":{name}") };
            let content = program.content(subtable);
            let place = (!program.tables[content.table].built_in).then(|| content.row_place(row));
            (format!("{}{name}, row {} of {}", table.key, row + 1, content.rows.len()).into(), place)
        })
    }

    /// Draws a row, and keeps the dice that it took for that row's step.
    #[inline]
    pub(super) fn draw_traced(
        &mut self,
        subtable: SubtableId,
        draw: impl FnOnce(&mut Self) -> Result<Option<Drawn>, Error>,
    ) -> Result<Option<Drawn>, Error> {
        let earlier = self.trace.as_ref().and_then(|trace| Some(trace.open.last()?.steps.len()));
        let drawn = draw(self)
            .map_err(|error| crate::diagnostic::Diagnose::or_at(error, &self.program.subtables[subtable].place))?;
        if let (Some(trace), Some(earlier), Some(_)) = (&mut self.trace, earlier, drawn) {
            trace.thrown = trace.open.last_mut().map(|open| open.steps.split_off(earlier)).unwrap_or_default();
        }
        self.report_drawn_row(drawn)?;
        Ok(drawn)
    }
}
