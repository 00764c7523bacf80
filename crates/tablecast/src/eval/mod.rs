//! The evaluator, which turns a compiled [`Job`] into text. Both rolling and `odds` run it.
//!
//! It always writes plain text into one output buffer. A [`Trace`] only observes it, so a result's rows and its
//! explanation cannot disagree with the text. A directive's arguments are expanded at the end of that buffer and then
//! removed again, so they need no allocation.
//!
//! An `Err` whose severity is a warning means that a directive cannot be resolved. It propagates only as far as that
//! directive, which is then printed as it was typed.
//!
//! Work is counted in *steps* against the step limit, by calls to `spend`.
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
mod output;
mod parse_cache;
mod record_edits;
mod records;
mod row_data;
mod row_variables;
mod scope;
mod stored_text;
mod tables;
mod trace;
mod values;
mod variables;
mod wording;
mod work;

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
pub use trace::Trace;
pub use variables::Variables;

use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity, downgrade_to_warning};
use crate::dice::Dice;
use crate::options::Options;
use crate::program::{Job, LayeredSlices, Part, Plain, Program, SubtableId, Text};

pub type EvalResult = Result<(), Error>;

/// Throwing this many dice costs one step.
const DICE_PER_STEP: u64 = 16;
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
    /// The [plain subtables](Program::plain). It is empty if `odds`, an explanation or the option `follow`
    /// has to see each draw and each row.
    plain: LayeredSlices<'a, Option<Plain>>,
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
        let (steps_left, depth_left, plain) = (program.limits.steps, program.limits.depth, LayeredSlices::EMPTY);
        let mut eval = Eval { program, chooser, options, out, scope, buffers, trace, steps_left, depth_left, plain };
        if eval.is_unobserved() && !options.follow {
            eval.plain = program.plain.as_slices();
        }
        eval
    }

    /// Returns a subtable, if a roll may just pick one of its rows and print it.
    #[inline(always)]
    fn plain(&mut self, subtable: SubtableId) -> Option<&'a Plain> {
        // This is known when compiling, and spares the evaluator for `odds` the code that it would never run.
        self.chooser.unobserved()?;
        self.plain.get(subtable)?.as_ref()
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
