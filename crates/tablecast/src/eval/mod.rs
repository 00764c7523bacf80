//! The evaluator, which turns a compiled [`Job`] into text. Both rolling and `odds` run it.
//!
//! It always writes plain text into one output buffer. A [`Trace`] only observes it, so a result's rows and its
//! explanation cannot disagree with the text. A directive's arguments are expanded at the end of that buffer and then
//! removed again, so they need no allocation.
//!
//! An `Err` whose severity is a warning means that a directive cannot be resolved. It propagates only as far as that
//! directive, which is then printed as it was typed.
//!
//! Work is counted in *steps* against the step limit, by calls to `spend`. A step is about the cost of one directive.
//!
//! The hottest functions are always inlined, except in debug builds, where that would use too much stack.

mod branches;
mod chooser;
mod conditional_draw;
mod dealing;
mod directives;
mod draw;
mod expression;
mod extra_warnings;
mod filter_cache;
mod filters;
mod follow;
mod lines;
mod names;
mod objects;
mod odds_hooks;
mod parse_cache;
mod record_edits;
mod records;
mod row_data;
mod scope;
mod stored_text;
mod tables;
mod trace;
mod values;
mod variables;
mod wording;

use std::fmt::{Display, Write};
use std::sync::Arc;

pub use branches::branch_for;
pub use chooser::Chooser;
pub use draw::Drawn;
pub use expression::matches;
pub use filters::{rows_meeting, rows_meeting_terms};
pub use lines::Lines;
pub use odds_hooks::{OddsHooks, StepSeries, TableCall};
pub use record_edits::Edit;
pub use records::Reroll;
pub use scope::{Given, Scope};
use smol_str::SmolStr;
pub use trace::Trace;
pub use variables::Variables;

use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity, downgrade_to_warning};
use crate::dice::Dice;
use crate::limits::{BYTES_PER_STEP, Limit, Work};
use crate::options::Options;
use crate::program::{Content, Job, Part, Program, SubtableId, Text};
use crate::value::Value;

pub type EvalResult = Result<(), Error>;

/// Throwing this many dice costs one step.
const DICE_PER_STEP: u64 = 16;
/// This many units of [`Work`], spent calculating probabilities during a roll, cost one step.
const WORK_PER_STEP: u64 = 256;
/// A calculation whose result the library caches may take this much [`Work`] at no cost in steps.
const FREE_WORK: u64 = 20_000;
/// The cost of building a warning's message, which is charged whether or not the warning is reported.
const STEPS_PER_WARNING: u64 = 8;
/// One result reports at most this many warnings.
const MAX_WARNINGS: usize = 20;

/// A result's events and warnings, and the evaluator's scratch space. It is reused between results to avoid allocation.
#[derive(Clone, Debug, Default)]
pub struct Buffers {
    pub events: Vec<Arc<str>>,
    pub warnings: Vec<Diagnostic>,
    /// The addresses of the directives and other compiled items that have caused a warning, so that each warns only
    /// once.
    warned: Vec<usize>,
    parse_cache: parse_cache::ParseCache,
    filter_cache: filter_cache::FilterCache,
    /// Holds the old text during [`Eval::rewrite`].
    rewrite_scratch: String,
    /// A pool of vectors for the rows that a `distinct` has drawn. Nested `distinct` directives need one each.
    spare_rows: Vec<Vec<usize>>,
}

impl Buffers {
    /// Clears the caches, whose entries are valid for only one library.
    pub fn clear_caches(&mut self) {
        (self.parse_cache, self.filter_cache) = Default::default();
    }

    /// Clears the last result's events and warnings.
    #[inline]
    pub fn clear(&mut self) {
        if !(self.events.is_empty() && self.warned.is_empty()) {
            self.clear_lists();
        }
    }

    #[inline(never)]
    fn clear_lists(&mut self) {
        self.events.clear();
        self.warnings.clear();
        self.warned.clear();
    }
}

/// The evaluator for one result. It makes every random choice through the [`Chooser`] `C`.
pub struct Eval<'a, C> {
    pub program: &'a Program,
    pub chooser: &'a mut C,
    pub options: &'a Options,
    pub out: &'a mut String,
    pub scope: Scope<'a>,
    pub buffers: &'a mut Buffers,
    pub trace: Option<&'a mut Trace>,
    pub steps_left: u64,
    /// How many more levels of nesting the depth limit allows.
    pub depth_left: u32,
    /// The [plain subtables' rows](Program::plain_contents). It is empty if `odds`, an explanation or the option `follow`
    /// has to see each draw and each row.
    plain_contents: &'a [Option<Arc<Content>>],
}

impl<'a, C: Chooser> Eval<'a, C> {
    #[inline]
    pub fn new(
        program: &'a Program,
        chooser: &'a mut C,
        options: &'a Options,
        out: &'a mut String,
        scope: Scope<'a>,
        buffers: &'a mut Buffers,
        trace: Option<&'a mut Trace>,
    ) -> Self {
        let (steps_left, depth_left, plain_contents) = (program.limits.steps, program.limits.depth, &[]);
        let mut eval =
            Eval { program, chooser, options, out, scope, buffers, trace, steps_left, depth_left, plain_contents };
        if eval.is_unobserved() && !options.follow {
            eval.plain_contents = &program.plain_contents;
        }
        eval
    }

    /// Returns a subtable's rows, if a roll may just pick one and print it.
    #[inline(always)]
    fn plain_content(&mut self, subtable: SubtableId) -> Option<&'a Content> {
        // This is known when compiling, and spares the evaluator for `odds` the code that it would never run.
        self.chooser.unobserved()?;
        self.plain_contents.get(subtable)?.as_deref()
    }

    /// Evaluates a job, and appends its text to the output.
    #[inline]
    pub fn run(&mut self, job: &Job) -> EvalResult {
        match job {
            Job::Table(call) => {
                if call.roll.is_some() {
                    self.warn_of_number_beyond_table(call)?;
                }
                self.roll_top_level(call)?
            }
            Job::Text(text) => {
                self.expand(text)?;
                self.finish_piece(0)?;
            }
            Job::Dice(dice) => {
                let total = self.roll(dice)?;
                self.write_integer(total);
                self.trace.iter_mut().for_each(|trace| trace.total = Some(total));
            }
            Job::Name(name) => self.name(*name).map_err(|error| error.with_severity(Severity::Error))?,
        }
        self.check_size()
    }

    /// Prints a row as if a roll on its subtable had just given it.
    pub fn run_row(&mut self, drawn: Drawn) -> EvalResult {
        self.print_row(drawn, None, &Lines { origin: Some(drawn.subtable), ..Lines::top_level(false) })?;
        self.check_size()
    }

    /// Appends a text to the output, running its directives.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand(&mut self, text: &Text) -> EvalResult {
        match text {
            Text::Plain(text) => {
                text.push_to(self.out);
                Ok(())
            }
            Text::Parts(parts) => self.expand_parts(parts),
        }
    }

    #[inline(never)]
    fn expand_parts(&mut self, parts: &[Part]) -> EvalResult {
        let mut series = self.start_series();
        for part in parts {
            match part {
                Part::Literal(text) => text.push_to(self.out),
                Part::Directive(directive) => {
                    self.merge_point(&mut series)?;
                    self.directive(directive)?;
                }
            }
        }
        Ok(())
    }

    /// Expands a directive's argument at the end of the output, and returns the offset at which it starts.
    fn append_argument(&mut self, text: &Text) -> Result<usize, Error> {
        let start = self.out.len();
        self.expand_argument(text)?;
        self.spend(((self.out.len() - start) / BYTES_PER_STEP) as u64)?;
        Ok(start)
    }

    /// Returns an argument that needs no expanding, and charges for it as [`append_argument`](Eval::append_argument) would.
    #[inline]
    fn plain_argument<'t>(&mut self, text: &'t Text) -> Result<Option<&'t str>, Error> {
        let Some(text) = text.as_plain().filter(|_| self.chooser.odds_hooks().is_none()) else { return Ok(None) };
        self.spend((text.len() / BYTES_PER_STEP) as u64).map(|()| Some(text))
    }

    /// Expands a text into a new string, and leaves the output unchanged.
    fn expand_to_string(&mut self, text: &Text) -> Result<String, Error> {
        let start = self.append_argument(text)?;
        Ok(self.out.split_off(start))
    }

    /// Like [`expand_to_string`](Eval::expand_to_string). It does not allocate for a short text.
    fn expand_to_text(&mut self, text: &Text) -> Result<SmolStr, Error> {
        if let Some(text) = self.plain_argument(text)? {
            return Ok(SmolStr::new(text));
        }
        let start = self.append_argument(text)?;
        Ok(self.take_output(start))
    }

    /// Removes the output from `start` on, and returns it.
    fn take_output(&mut self, start: usize) -> SmolStr {
        let text = self.out[start..].into();
        self.out.truncate(start);
        text
    }

    /// Removes the output from `start` on, and charges for having written it.
    #[inline]
    fn drop_output(&mut self, start: usize) -> EvalResult {
        self.spend(((self.out.len() - start) / BYTES_PER_STEP) as u64)?;
        self.out.truncate(start);
        Ok(())
    }

    /// Removes the output from `start` on and passes it to `change`, which appends its replacement. `change` must not
    /// expand any text, because a nested `rewrite` would need the same scratch buffer.
    fn rewrite(&mut self, start: usize, change: impl FnOnce(&mut Self, &str) -> EvalResult) -> EvalResult {
        let mut old = std::mem::take(&mut self.buffers.rewrite_scratch);
        old.clear();
        old.push_str(&self.out[start..]);
        self.out.truncate(start);
        let result = change(self, &old);
        self.buffers.rewrite_scratch = old;
        result
    }

    fn write(&mut self, value: impl Display) {
        let _ = write!(self.out, "{value}");
    }

    /// Converts a value to the plain text that displays it.
    fn value_as_text(&mut self, value: &Value) -> Text {
        let start = self.out.len();
        self.write(value);
        let text = Text::Plain(self.out[start..].into());
        self.out.truncate(start);
        text
    }

    fn write_integer(&mut self, number: i64) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    /// Rolls dice, charges for the throws, and records them in the trace.
    fn roll(&mut self, dice: &Dice) -> Result<i64, Error> {
        let mut faces = self.explains().then(String::new);
        let roll = self.chooser.dice(dice, &self.program.limits, faces.as_mut());
        let thrown = roll.as_ref().map_or_else(|error| self.throws_to_charge(error), |roll| roll.thrown);
        self.spend((u64::from(thrown) + dice.max_terms() as u64) / DICE_PER_STEP)?;
        let roll = roll?;
        if let (Some(trace), Some(faces)) = (&mut self.trace, faces) {
            trace.dice(dice, &faces, roll.total);
            self.check_trace()?;
        }
        Ok(roll.total)
    }

    /// Returns how many throws to charge for a roll that failed. An overflow is only a warning, so evaluation goes on.
    /// The number of dice thrown is unknown, so this charges the maximum.
    #[cold]
    fn throws_to_charge(&self, error: &Error) -> u32 {
        if error.code() == Code::BadDice { self.program.limits.dice } else { 0 }
    }

    /// Whether the steps of an explanation are being recorded.
    #[inline]
    fn explains(&self) -> bool {
        self.trace.as_ref().is_some_and(|trace| trace.explains())
    }

    /// Charges steps against the limit. If too few are left, this fails and charges nothing.
    #[inline]
    fn spend(&mut self, steps: u64) -> EvalResult {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or_else(|| self.exceeded(Limit::Steps))?;
        Ok(())
    }

    /// Charges for work that has already been done. If that exceeds the limit, it uses up all the remaining steps,
    /// because `odds` goes on to other rolls and must count the work.
    #[inline]
    fn spend_afterwards(&mut self, steps: u64) -> EvalResult {
        self.spend(steps).inspect_err(|_| self.steps_left = 0)
    }

    /// Calculates probabilities that a roll needs, and charges steps for the work.
    fn calculate_chances<T>(&mut self, calculate: impl FnOnce(&mut Work) -> Result<T, Error>) -> Result<T, Error> {
        let mut work = Work::new(&self.program.limits);
        let result = calculate(&mut work);
        self.spend_afterwards(work.spent() / WORK_PER_STEP).and(result)
    }

    /// Calculates probabilities that the library then caches. Ordinary dice cost no steps here, so that the first roll
    /// does not exceed a limit that later rolls would stay within.
    #[inline]
    fn calculate_cached_chances<T>(
        &mut self,
        calculate: impl FnOnce(&mut Work) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut work = Work::new(&self.program.limits);
        let result = calculate(&mut work);
        self.spend_afterwards(work.spent().saturating_sub(FREE_WORK) / (2 * WORK_PER_STEP)).and(result)
    }

    /// Runs `work` one level of nesting deeper. This costs a step, and checks the limits on depth, steps and size.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn nested(&mut self, work: impl FnOnce(&mut Self) -> EvalResult) -> EvalResult {
        self.start_nested()?;
        self.descend(work)?;
        self.check_size()
    }

    /// Charges the step for a level of nesting, and fails if there can be no deeper one.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn start_nested(&mut self) -> EvalResult {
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
    fn descend(&mut self, work: impl FnOnce(&mut Self) -> EvalResult) -> EvalResult {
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
    fn check_size(&self) -> EvalResult {
        let limits = &self.program.limits;
        if self.out.len() > limits.result_size { Err(Limit::ResultSize.exceeded(limits)) } else { Ok(()) }
    }

    /// Whether a warning about this item would be reported. Each item warns at most once in a result.
    fn would_warn<T>(&self, about: &T) -> bool {
        self.buffers.warned.len() < MAX_WARNINGS && !self.buffers.warned.contains(&address(about))
    }

    /// Reports a warning about a compiled item, or fails with it in strict mode.
    #[cold]
    fn warn<T>(&mut self, about: &T, warning: impl FnOnce() -> Diagnostic) -> EvalResult {
        if self.options.strict {
            return Err(warning().with_severity(Severity::Error));
        }
        if self.would_warn(about) {
            self.buffers.warned.push(address(about));
            self.buffers.warnings.push(warning().with_severity(Severity::Warning));
        }
        Ok(())
    }
}

fn address<T>(thing: &T) -> usize {
    std::ptr::from_ref(thing).addr()
}

/// Creates the warning for a directive that cannot be resolved.
fn unresolved(message: impl Into<String>) -> Error {
    Error::warning(Code::Unresolved, message)
}
