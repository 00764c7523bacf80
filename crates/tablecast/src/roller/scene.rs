//! [`Scene`], which pairs a roller with a world and a `this`, and sets up the evaluator for each result.

use std::sync::Arc;

use super::Roller;
use crate::diagnostic::{Error, Severity};
use crate::eval::{Eval, Scope, Trace};
use crate::host::{Among, NoWorld, World, candidates};
use crate::library::Target;
use crate::outcome::{Outcome, RolledRow, blank_outcome};
use crate::program::{Call, Context, Form, Job, Text};
use crate::random::Rng;
use crate::stack::check_stack;

/// A [`Roller`] borrowed together with a [`World`], a `this` object, or both. Its methods do the same as the roller's
/// methods of the same name.
#[must_use]
pub struct Scene<'a> {
    pub(crate) roller: &'a mut Roller,
    pub(crate) world: Option<&'a mut dyn World>,
    pub(crate) this: Option<&'a str>,
}

impl std::fmt::Debug for Scene<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Scene").field("this", &self.this).finish_non_exhaustive()
    }
}

impl<'a> Scene<'a> {
    #[inline]
    pub(super) fn new(roller: &'a mut Roller, world: Option<&'a mut dyn World>) -> Scene<'a> {
        Scene { roller, world, this: None }
    }

    /// Sets the object or record that `this` refers to. Inline lists keep a separate position for each `this`.
    pub fn this(self, object: &'a str) -> Scene<'a> {
        Scene { this: Some(object), ..self }
    }

    /// See [`Roller::roll`].
    pub fn roll(&mut self, target: &str) -> Result<Outcome, Error> {
        self.outcome(&Job::read(Form::Target, target, &self.roller.library.program)?)
    }

    /// See [`Roller::say`].
    pub fn say(&mut self, text: &str) -> Result<Outcome, Error> {
        self.outcome(&Job::read(Form::Text, text, &self.roller.library.program)?)
    }

    /// See [`Roller::roll_target`].
    pub fn roll_target(&mut self, target: &Target) -> Result<Outcome, Error> {
        self.outcome(&*target.job(&self.roller.library.program)?)
    }

    /// See [`Roller::roll_into`].
    #[inline]
    pub fn roll_into(&mut self, target: &Target, text: &mut String) -> Result<(), Error> {
        text.clear();
        let Roller { library, rng, options, buffers, .. } = &mut *self.roller;
        // Picking a literal label cannot fail, warn or change a list, and is quicker than setting up an evaluator.
        if let Some(plain) = target.literal_rows(&library.program).filter(|_| !(options.roll_dice | options.follow))
            && let Some((row, _)) = plain.pick(rng)
            && let Text::Plain(label) = &plain.content.rows[row].label
        {
            buffers.clear();
            label.push_to(text);
            return Ok(());
        }
        self.evaluate_into(target, text)
    }

    fn evaluate_into(&mut self, target: &Target, text: &mut String) -> Result<(), Error> {
        let reparsed;
        let job = match target.compiled_job(&self.roller.library.program) {
            Some(job) => job,
            None => {
                reparsed = target.job(&self.roller.library.program)?;
                &reparsed
            }
        };
        self.evaluate(text, None, |eval| eval.run(job)).inspect_err(|_| text.clear())
    }

    /// See [`Roller::next_row`].
    pub fn next_row(&mut self, target: &str) -> Result<Option<RolledRow>, Error> {
        let call = Call::read_typed(target, Context::outside(&self.roller.library.program))?;
        self.evaluate(&mut String::new(), None, |eval| eval.next_row(&call))
    }

    /// Picks a random object directly inside `object`, other than an exit.
    pub fn pick_child(&mut self, object: &str) -> Option<String> {
        self.pick(Among::Children, object, None)
    }

    /// Picks a random object of the type `kind` directly inside `object`, other than an exit.
    pub fn pick_child_of_type(&mut self, object: &str, kind: &str) -> Option<String> {
        self.pick(Among::Children, object, Some(kind))
    }

    /// Picks a random visible exit of a room.
    pub fn pick_exit(&mut self, room: &str) -> Option<String> {
        self.pick(Among::Exits, room, None)
    }

    /// Picks a random exit of a room that is visible and unlocked.
    pub fn pick_unlocked_exit(&mut self, room: &str) -> Option<String> {
        self.pick(Among::UnlockedExits, room, None)
    }

    fn pick(&mut self, among: Among, object: &str, kind: Option<&str>) -> Option<String> {
        let world = self.world.as_deref()?;
        let (names, _) = candidates(world, among, object, kind, u64::MAX);
        world.check_answers().ok()?;
        self.roller.pick(&names).cloned()
    }

    fn outcome(&mut self, job: &Job) -> Result<Outcome, Error> {
        let mut outcome = blank_outcome();
        self.replace_outcome(job, &mut outcome).map(|()| outcome)
    }

    /// Runs a job with a trace, and collects the whole result in the memory of an earlier one.
    #[inline]
    pub(crate) fn replace_outcome(&mut self, job: &Job, outcome: &mut Outcome) -> Result<(), Error> {
        let (mut trace, has_rows) = (Trace::new(self.roller.options.explain), matches!(job, Job::Table(_)));
        if has_rows {
            trace.rows = outcome.rows.take().unwrap_or_else(|| Vec::with_capacity(1));
            trace.rows.clear();
        }
        outcome.text.clear();
        self.evaluate(&mut outcome.text, Some(&mut trace), |eval| eval.run(job))?;
        (outcome.total, outcome.steps) = (trace.total, trace.take_steps());
        outcome.rows = has_rows.then_some(trace.rows);
        outcome.events.clear();
        outcome.events.extend(self.roller.events().map(str::to_owned));
        self.roller.warnings().clone_into(&mut outcome.warnings);
        Ok(())
    }

    /// Runs `work` with an evaluator, as one transaction: if it fails, the generator and the memory are restored.
    #[inline]
    pub(crate) fn evaluate<T>(
        &mut self,
        out: &mut String,
        trace: Option<&mut Trace>,
        work: impl FnOnce(&mut Eval<'_, Rng>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Roller { library, rng, memory, options, given, variables, buffers } = &mut *self.roller;
        let (program, rng_before): (&Arc<_>, _) = (&library.program, rng.clone());
        variables.clear();
        buffers.clear();
        let world: &mut dyn World = match &mut self.world {
            Some(world) => *world,
            None => &mut NoWorld,
        };
        let scope = Scope { variables, given, memory, world, handles_events: true, this: self.this, draft: None };
        let result = work(&mut Eval::new(program, rng, options, out, scope, buffers, trace));
        let answers = self.world.as_ref().map_or(Ok(()), |world| world.check_answers());
        let result = answers.and(result).and_then(|value| check_stack().map(|()| value));
        match result {
            Ok(_) => memory.commit(),
            Err(_) => {
                memory.roll_back();
                buffers.clear();
                *rng = rng_before;
            }
        }
        result.map_err(|error| error.with_severity(Severity::Error))
    }
}
