//! A roller together with a world and a `this`.

use std::sync::Arc;

use super::Roller;
use crate::diagnostic::{Error, Severity};
use crate::eval::{Eval, Scope, Trace};
use crate::host::{Among, NoWorld, World, candidates};
use crate::library::Target;
use crate::outcome::{Outcome, RolledRow};
use crate::program::{Call, Context, Form, FromArgument, Job, Text};
use crate::random::Rng;

/// A [`Roller`] for as long as it has a world or a `this`. The methods that share a name with the
/// roller's do the same.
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

    /// Names the object or record that `this` means. Each `this` has its own inline lists.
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
        // Such a pick cannot fail, warn or be remembered, and takes less time than setting up an evaluator.
        if let Some((sampler, rows)) = target.literals_in(&library.program).filter(|_| !options.roll_dice)
            && let Text::Plain(label) = &rows[sampler.pick(rng)].label
        {
            buffers.clear();
            label.push_to(text);
            return Ok(());
        }
        self.evaluate_into(target, text)
    }

    fn evaluate_into(&mut self, target: &Target, text: &mut String) -> Result<(), Error> {
        let read_again;
        let job = match target.job_in(&self.roller.library.program) {
            Some(job) => job,
            None => {
                read_again = target.job(&self.roller.library.program)?;
                &read_again
            }
        };
        self.evaluate(text, None, |eval| eval.run(job)).inspect_err(|_| text.clear())
    }

    /// See [`Roller::next_row`].
    pub fn next_row(&mut self, target: &str) -> Result<Option<RolledRow>, Error> {
        let call = Call::read(target, Context::outside(&self.roller.library.program))?;
        self.evaluate(&mut String::new(), None, |eval| eval.next_row(&call))
    }

    /// An object directly inside another; exits do not count.
    pub fn pick_child(&mut self, object: &str) -> Option<String> {
        self.pick(Among::Children, object, None)
    }

    /// An object of a type directly inside another.
    pub fn pick_child_of_type(&mut self, object: &str, kind: &str) -> Option<String> {
        self.pick(Among::Children, object, Some(kind))
    }

    /// A visible exit of a room.
    pub fn pick_exit(&mut self, room: &str) -> Option<String> {
        self.pick(Among::Exits, room, None)
    }

    /// A visible, unlocked exit of a room.
    pub fn pick_unlocked_exit(&mut self, room: &str) -> Option<String> {
        self.pick(Among::UnlockedExits, room, None)
    }

    fn pick(&mut self, among: Among, object: &str, kind: Option<&str>) -> Option<String> {
        let (names, _) = candidates(self.world.as_deref()?, among, object, kind, u64::MAX);
        self.roller.pick(&names).cloned()
    }

    fn outcome(&mut self, job: &Job) -> Result<Outcome, Error> {
        let (mut text, mut trace) = (String::with_capacity(128), Trace::new(self.roller.options.explain));
        self.evaluate(&mut text, Some(&mut trace), |eval| eval.run(job))?;
        Ok(Outcome {
            text,
            steps: trace.take_steps(),
            total: trace.total,
            rows: matches!(job, Job::Table(_)).then_some(trace.rows),
            events: self.roller.events().map(str::to_owned).collect(),
            warnings: self.roller.warnings().to_vec(),
        })
    }

    /// Makes one result, whole or not at all.
    #[inline]
    pub(super) fn evaluate<T>(
        &mut self,
        out: &mut String,
        trace: Option<&mut Trace>,
        work: impl FnOnce(&mut Eval<'_, Rng>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Roller { library, rng, memory, options, variables, buffers } = &mut *self.roller;
        let (program, before): (&Arc<_>, _) = (&library.program, rng.clone());
        variables.clear();
        buffers.clear();
        let world: &mut dyn World = match &mut self.world {
            Some(world) => *world,
            None => &mut NoWorld,
        };
        let scope = Scope { variables, memory, world, handles_events: true, this: self.this, draft: None };
        let (steps_left, depth_left) = (program.limits.steps, program.limits.depth);
        let result =
            work(&mut Eval { program, chooser: rng, options, out, scope, buffers, trace, steps_left, depth_left });
        match result {
            Ok(_) => memory.commit(),
            Err(_) => {
                memory.roll_back();
                buffers.clear();
                *rng = before;
            }
        }
        result.map_err(|error| error.with_severity(Severity::Error))
    }
}
