//! Recording what the evaluator does: the rows of a result, and the steps of its explanation.

use std::borrow::Cow;

use super::draw::Drawn;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Code, Diagnose, Error, shorten};
use crate::dice::Dice;
use crate::limits::Limits;
use crate::model::DEFAULT;
use crate::outcome::{RolledRow, Step};
use crate::program::{RollOverride, SubtableId};
use crate::source::Place;
use crate::value::ExprValue;

/// A step's text is truncated to this length, because otherwise each level of nesting would repeat all of it.
const MAX_STEP_CHARS: usize = 200;
/// The text in the rows and the steps may total this many times the limit on a result's size.
const MAX_SIZE_FACTOR: usize = 4;

/// What has been recorded of one result. Its [`Step`]s are parts of an explanation, and have nothing to do with the
/// step limit.
#[derive(Default)]
pub struct Trace {
    pub rows: Vec<RolledRow>,
    pub total: Option<i64>,
    /// The unfinished steps, outermost first. The first is a root that stands for the whole result. This is empty when
    /// no explanation is wanted.
    open: Vec<Step>,
    /// The dice that were thrown to draw a row. They become the first children of that row's step.
    thrown: Vec<Step>,
    /// The bytes of text in the rows and the steps. It needs its own limit, because they can hold much that the result
    /// does not show.
    size: usize,
}

/// A handle to an unfinished step: its offset in the output, and its depth among the open steps. The depth is 0 if no
/// explanation is being recorded.
#[derive(Clone, Copy, Default)]
pub struct OpenStep {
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

    /// Finishes the explanation, and returns its top-level steps.
    pub fn take_steps(&mut self) -> Vec<Step> {
        self.close_to(1);
        self.open.pop().map(|root| root.steps).unwrap_or_default()
    }

    /// Records a throw of dice. `faces` is what the dice showed, such as `[3, 4]`.
    pub(super) fn dice(&mut self, dice: &Dice, faces: &str, total: i64) {
        let total = total.to_string();
        let dice = shorten(&dice.to_string(), MAX_STEP_CHARS);
        let faces_equal_total = faces.trim_matches(['[', ']']) == total;
        let what = if faces_equal_total { dice } else { format!("{dice} = {}", shorten(faces, MAX_STEP_CHARS)) };
        self.size += what.len();
        self.open
            .last_mut()
            .into_iter()
            .for_each(|open| open.steps.push(Step { what: what.clone(), text: total.clone(), ..Step::default() }));
    }

    pub(super) fn add_row(&mut self, row: RolledRow) {
        self.size += row.key.len() + row.table.len() + row.label.len() + row.description.len();
        self.size += row.event().map_or(0, str::len) + row.id().map_or(0, str::len);
        self.size += row.fields.iter().map(|(name, value)| name.len() + value.size()).sum::<usize>();
        self.rows.push(row);
    }

    /// Records a macro's item as one of the result's rows.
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

    /// Closes the open steps deeper than `depth`. This includes steps that a warning interrupted, which were never
    /// closed.
    fn close_to(&mut self, depth: usize) {
        while self.open.len() > depth
            && let (Some(step), Some(outer)) = (self.open.pop(), self.open.last_mut())
        {
            outer.steps.push(step);
        }
    }
}

impl<C: Chooser> Eval<'_, C> {
    /// Fails if the trace has grown too large.
    pub(super) fn check_trace(&self) -> EvalResult {
        // Use at least the default limit, so that a low limit on results does not make explaining them fail.
        let max_bytes =
            self.program.limits.result_size.max(Limits::default().result_size).saturating_mul(MAX_SIZE_FACTOR);
        if self.trace.as_ref().is_none_or(|trace| trace.size <= max_bytes) {
            return Ok(());
        }
        Err(Error::error(
            Code::Limit,
            format!("the result's details are larger than the size limit of {max_bytes} bytes"),
        ))
    }

    /// Starts a step of the explanation. `describe` is called only if one is being recorded.
    pub(super) fn open_step<'t>(&mut self, describe: impl FnOnce() -> (Cow<'t, str>, Option<Place>)) -> OpenStep {
        let Some(trace) = self.trace.as_mut().filter(|trace| trace.explains()) else { return OpenStep::default() };
        let (what, place) = describe();
        let (what, steps) = (shorten(&what, MAX_STEP_CHARS), std::mem::take(&mut trace.thrown));
        trace.size += what.len();
        trace.open.push(Step { what, place, steps, text: String::new() });
        OpenStep { start: self.out.len(), depth: trace.open.len() }
    }

    /// Ends a step. Its text is whatever has been added to the output since it was opened.
    #[inline]
    pub(super) fn close_step(&mut self, OpenStep { start, depth }: OpenStep) {
        if let Some(trace) = self.trace.as_mut().filter(|_| depth > 0) {
            trace.close_to(depth);
            let text = self.out.get(start..).unwrap_or_default();
            trace.open[depth - 1].text =
                shorten(text.strip_prefix(", ").unwrap_or(text).trim_start_matches('\n'), MAX_STEP_CHARS);
            trace.size += trace.open[depth - 1].text.len();
            trace.close_to(depth - 1);
        }
    }

    /// Ends a step whose result is not printed.
    pub(super) fn close_step_with(&mut self, step: OpenStep, result: impl std::fmt::Display) {
        if step.depth > 0 {
            self.write(result);
            self.close_step(step);
            self.out.truncate(step.start);
        }
    }

    /// Records a step that has no steps inside it, and whose result is a number.
    pub(super) fn explain_number(&mut self, describe: impl FnOnce() -> String, number: i64) {
        let step = self.open_step(|| (describe().into(), None));
        self.close_step_with(step, number);
    }

    /// Records the value of a name.
    #[inline]
    pub(super) fn explain_value(&mut self, name: impl FnOnce() -> String, value: &ExprValue) {
        if self.explains() {
            let step = self.open_step(|| (name().into(), None));
            self.close_step_with(step, value);
        }
    }

    /// Starts the step for a row.
    #[inline]
    pub(super) fn open_row_step(&mut self, Drawn { subtable, row, .. }: Drawn) -> OpenStep {
        let program = self.program;
        self.open_step(|| {
            let (table, name) = (program.table_of(subtable), &*program.subtables[subtable].name);
            let name = if name == DEFAULT { String::new() } else { format!(":{name}") };
            let content = program.content(subtable);
            let place = (!program.tables[content.table].is_built_in()).then(|| content.row_place(row));
            let id = content.rows[row].id().map(|id| format!(" (id {id})")).unwrap_or_default();
            (format!("{}{name}, row {} of {}{id}", table.key, row + 1, content.rows.len()).into(), place)
        })
    }

    /// Draws a row with `draw` and reports it to `odds`. The dice that were thrown are set aside for that row's step.
    #[inline]
    pub(super) fn draw_traced(
        &mut self,
        subtable: SubtableId,
        roll_override: Option<&RollOverride>,
        draw: impl FnOnce(&mut Self) -> Result<Option<Drawn>, Error>,
    ) -> Result<Option<Drawn>, Error> {
        self.warn_of_load_problems(self.program.subtables[subtable].table, roll_override)?;
        let steps_before = self.trace.as_ref().and_then(|trace| Some(trace.open.last()?.steps.len()));
        let drawn = draw(self).map_err(|error| self.place_draw_error(subtable, error))?;
        if let (Some(trace), Some(steps_before), Some(_)) = (&mut self.trace, steps_before, drawn) {
            trace.thrown = trace.open.last_mut().map(|open| open.steps.split_off(steps_before)).unwrap_or_default();
        }
        self.report_drawn_row(drawn)?;
        Ok(drawn)
    }
}
