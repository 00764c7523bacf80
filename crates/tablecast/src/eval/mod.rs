//! The one evaluator. It always writes plain text; a [`Trace`] only listens, so a result's rows and
//! its explanation cannot disagree with it.
//!
//! Arguments are expanded at the end of the output and then cut off again, so nothing is allocated.
//! An error whose severity is a warning means that a directive cannot be resolved: it goes no
//! further than that directive, which stays as typed.
//!
//! The hottest functions are always inlined, except in a debug build, where that takes much stack.

mod chooser;
mod conditions;
mod directives;
mod draw;
mod fast_path;
mod lines;
mod names;
mod objects;
mod odds_hooks;
mod readings;
mod records;
mod scope;
mod stored;
mod tables;
mod trace;
mod variables;
mod whole_rows;
mod wording;

use std::fmt::{Display, Write};
use std::sync::Arc;

pub use chooser::Chooser;
pub use draw::Drawn;
pub use lines::Lines;
pub use odds_hooks::{OddsHooks, StepSeries, TableCall};
pub use scope::Scope;
pub use trace::Trace;
pub use variables::Variables;

use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity};
use crate::dice::Dice;
use crate::limits::{BYTES_PER_STEP, Limit, Work};
use crate::options::Options;
use crate::program::{Job, Part, Program, Text};
use crate::value::Value;

pub type EvalResult = Result<(), Error>;

const DICE_PER_STEP: u64 = 16;
const WORK_PER_STEP: u64 = 256;
const FREE_WORK: u64 = 20_000;
/// What wording a warning is worth, whether or not it is reported.
const STEPS_TO_FAIL: u64 = 8;
/// One result reports no more warnings than this.
const MOST_WARNINGS: usize = 20;
const MOST_SPARE_VALUES: usize = 8;

/// What a result leaves beside its text. It is kept between results for its memory's sake.
#[derive(Clone, Debug, Default)]
pub struct Buffers {
    pub events: Vec<Arc<str>>,
    pub warnings: Vec<Diagnostic>,
    /// The addresses of what has been warned about.
    warned: Vec<usize>,
    readings: readings::Readings,
    spare: String,
    /// For the texts that a condition looks at.
    spare_values: Vec<String>,
    /// The rows already drawn by a `distinct`, for each that has been under way at once.
    spare_rows: Vec<Vec<usize>>,
}

impl Buffers {
    /// Forgets what holds for one library alone.
    pub fn forget_readings(&mut self) {
        self.readings = Default::default();
    }

    /// A text as a value, in memory that an earlier one has given back.
    fn lend(&mut self, text: &str) -> Value {
        let mut spare = self.spare_values.pop().unwrap_or_default();
        text.clone_into(&mut spare);
        Value::Text(spare)
    }

    fn take_back(&mut self, value: Value) {
        // A world's own texts come here too, and must not pile up.
        if let (Value::Text(text), true) = (value, self.spare_values.len() < MOST_SPARE_VALUES) {
            self.spare_values.push(text);
        }
    }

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

pub struct Eval<'a, C> {
    pub program: &'a Program,
    pub chooser: &'a mut C,
    pub options: &'a Options,
    pub out: &'a mut String,
    pub scope: Scope<'a>,
    pub buffers: &'a mut Buffers,
    pub trace: Option<&'a mut Trace>,
    pub steps_left: u64,
    pub depth_left: u32,
}

impl<'a, C: Chooser> Eval<'a, C> {
    /// Makes one result.
    #[inline]
    pub fn run(&mut self, job: &Job) -> EvalResult {
        match job {
            Job::Table(call) => self.roll_top_level(call)?,
            Job::Text(text) => {
                self.expand(text)?;
                self.finish_piece(0)?;
            }
            Job::Dice(dice) => {
                let total = self.roll(dice)?;
                self.write_whole(total);
                self.trace.iter_mut().for_each(|trace| trace.total = Some(total));
            }
            Job::Name(name) => self.name(*name).map_err(|error| error.with_severity(Severity::Error))?,
        }
        self.check_size()
    }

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

    /// Expands a text at the end of the output, and returns where it starts.
    fn argument(&mut self, text: &Text) -> Result<usize, Error> {
        let start = self.out.len();
        self.expand_argument(text)?;
        self.spend(((self.out.len() - start) / BYTES_PER_STEP) as u64)?;
        Ok(start)
    }

    /// Expands a text into a string of its own.
    fn owned(&mut self, text: &Text) -> Result<String, Error> {
        let start = self.argument(text)?;
        Ok(self.cut(start))
    }

    fn cut(&mut self, start: usize) -> String {
        let text = self.out[start..].to_owned();
        self.out.truncate(start);
        text
    }

    /// Replaces the output from `start` on with what `change` makes of it. It must expand nothing.
    fn rewrite(&mut self, start: usize, change: impl FnOnce(&mut Self, &str) -> EvalResult) -> EvalResult {
        let mut old = std::mem::take(&mut self.buffers.spare);
        old.clear();
        old.push_str(&self.out[start..]);
        self.out.truncate(start);
        let done = change(self, &old);
        self.buffers.spare = old;
        done
    }

    fn write(&mut self, value: impl Display) {
        let _ = write!(self.out, "{value}");
    }

    /// Data as it is shown.
    fn shown(&mut self, value: &Value) -> Text {
        let start = self.out.len();
        self.write(value);
        let text = Text::Plain(self.out[start..].into());
        self.out.truncate(start);
        text
    }

    fn write_whole(&mut self, number: i64) {
        self.out.push_str(itoa::Buffer::new().format(number));
    }

    fn roll(&mut self, dice: &Dice) -> Result<i64, Error> {
        let mut shown = self.explains().then(String::new);
        let roll = self.chooser.dice(dice, &self.program.limits, shown.as_mut());
        let thrown = roll.as_ref().map_or_else(|error| self.thrown_before(error), |roll| roll.thrown);
        self.spend((u64::from(thrown) + dice.max_terms() as u64) / DICE_PER_STEP)?;
        let roll = roll?;
        if let (Some(trace), Some(shown)) = (&mut self.trace, shown) {
            trace.dice(dice, &shown, roll.total);
            self.check_trace()?;
        }
        Ok(roll.total)
    }

    /// A result goes on after dice that have come to too much, which may have taken all the throws.
    #[cold]
    fn thrown_before(&self, error: &Error) -> u32 {
        if error.code() == Code::BadDice { self.program.limits.dice } else { 0 }
    }

    #[inline]
    fn explains(&self) -> bool {
        self.trace.as_ref().is_some_and(|trace| trace.explains())
    }

    #[inline]
    fn spend(&mut self, steps: u64) -> EvalResult {
        self.steps_left =
            self.steps_left.checked_sub(steps).ok_or_else(|| Limit::Steps.exceeded(&self.program.limits))?;
        Ok(())
    }

    /// Pays for work that is done already. It counts even past the limit, as `odds` goes on to other rolls.
    #[inline]
    fn settle(&mut self, steps: u64) -> EvalResult {
        self.spend(steps).inspect_err(|_| self.steps_left = 0)
    }

    /// Works out chances that a roll needs, at the cost of steps.
    fn calculate<T>(&mut self, calculate: impl FnOnce(&mut Work) -> Result<T, Error>) -> Result<T, Error> {
        let mut work = Work::new(&self.program.limits);
        let result = calculate(&mut work);
        self.settle(work.spent() / WORK_PER_STEP).and(result)
    }

    /// Works out chances that the library then keeps. Ordinary dice cost no steps, so that the first
    /// roll passes no limit that the second would not.
    #[inline]
    fn prepare<T>(&mut self, calculate: impl FnOnce(&mut Work) -> Result<T, Error>) -> Result<T, Error> {
        let mut work = Work::new(&self.program.limits);
        let result = calculate(&mut work);
        self.settle(work.spent().saturating_sub(FREE_WORK) / (2 * WORK_PER_STEP)).and(result)
    }

    /// Does something one level deeper.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deeper(&mut self, work: impl FnOnce(&mut Self) -> EvalResult) -> EvalResult {
        if self.depth_left == 0 || self.steps_left == 0 {
            let limit = if self.depth_left == 0 { Limit::Depth } else { Limit::Steps };
            return Err(limit.exceeded(&self.program.limits));
        }
        self.steps_left -= 1;
        self.depth_left -= 1;
        let done = crate::stack::ensure_stack(
            self.program.limits.depth - self.depth_left,
            #[cfg_attr(not(debug_assertions), inline(always))]
            || work(self),
        );
        self.depth_left += 1;
        done.and_then(|()| self.check_size())
    }

    #[inline]
    fn check_size(&self) -> EvalResult {
        let limits = &self.program.limits;
        if self.out.len() > limits.result_size { Err(Limit::ResultSize.exceeded(limits)) } else { Ok(()) }
    }

    /// Whether a warning about this would be reported, which it is once in a result.
    fn would_warn<T>(&self, about: &T) -> bool {
        self.buffers.warned.len() < MOST_WARNINGS && !self.buffers.warned.contains(&address(about))
    }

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

/// Makes an error in a directive's argument a warning, unless it must end the roll.
pub fn soften(error: Error) -> Error {
    if matches!(error.code(), Code::Limit | Code::Host) { error } else { error.with_severity(Severity::Warning) }
}

fn unresolved(message: impl Into<String>) -> Error {
    Error::warning(Code::Unresolved, message)
}
