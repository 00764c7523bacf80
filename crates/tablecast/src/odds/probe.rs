//! Running the evaluator on a copy of a roller's state.

use super::budget::{self, Budget};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, Severity};
use crate::eval::{Chooser, Done, Eval, Notes, Scope, Variables};
use crate::host::{NoWorld, World};
use crate::memory::Memory;
use crate::program::Program;
use crate::random::Rng;
use crate::roller::{Options, Scene};

/// No more causes of failure than this are reported.
const MOST_FAILURES: usize = 10;

pub struct Probe<'a> {
    pub program: &'a Program,
    pub options: Options,
    /// A copy of the roller's generator, for samples.
    pub rng: Rng,
    pub budget: Budget,
    /// The text of the last run.
    pub text: String,
    world: Option<&'a mut dyn World>,
    this: Option<&'a str>,
    memory: Memory,
    variables: Variables,
    /// Kept from run to run, so that each warning is made once.
    notes: Notes,
    failures: Vec<Error>,
}

/// How a run went, and how much of two limits it took.
pub struct Run {
    pub done: Done,
    pub steps: u64,
}

impl<'a> Probe<'a> {
    pub fn new(scene: &'a mut Scene) -> Probe<'a> {
        let roller = &*scene.roller;
        Probe {
            program: &roller.library.program,
            options: Options { strict: false, explain: false, ..roller.options },
            rng: roller.rng.clone(),
            budget: Budget::new(roller.library.limits()),
            text: String::new(),
            world: scene.world.as_mut().map(|world| &mut **world as _),
            this: scene.this,
            memory: roller.memory.clone(),
            variables: Variables::default(),
            notes: Notes::default(),
            failures: Vec::new(),
        }
    }

    /// Makes one result, takes back what that changed, and notes the work.
    pub fn run<C: Chooser>(&mut self, chooser: &mut C, make: impl FnOnce(&mut Eval<'_, C>) -> Done) -> Run {
        let Probe { program, options, text: out, memory, variables, notes, .. } = self;
        out.clear();
        variables.clear();
        notes.events.clear();
        let world: &mut dyn World = match &mut self.world {
            Some(world) => *world,
            None => &mut NoWorld,
        };
        let scope = Scope { variables, memory, world, handles_events: false, this: self.this, draft: None };
        let (steps_left, depth_left) = (program.limits.steps, program.limits.depth);
        let mut eval = Eval { program, chooser, options, out, scope, notes, trace: None, steps_left, depth_left };
        let done = make(&mut eval);
        let steps = steps_left - eval.steps_left;
        let lists = memory.changes() * 60 + memory.rewind() * 4;
        self.budget.spend(budget::RUN + steps.saturating_mul(budget::STEP) + (out.len() / 4 + lists) as u64);
        Run { done, steps }
    }

    pub fn note_failure(&mut self, error: Error) {
        let is_same = |known: &Error| known.message() == error.message();
        if self.failures.len() < MOST_FAILURES && !self.failures.iter().any(is_same) {
            self.failures.push(error);
        }
    }

    pub fn first_failure(&self) -> Option<&Error> {
        self.failures.first()
    }

    /// What the runs warned of, and why some failed.
    pub fn warnings(&self, consequence: &str) -> Vec<Diagnostic> {
        let failure = |error: &Error| {
            let help = error.help().filter(|_| error.code() != Code::Limit).map(|help| format!("{help}\n"));
            error.clone().with_severity(Severity::Warning).with_help(help.unwrap_or_default() + consequence)
        };
        self.notes.warnings.iter().cloned().chain(self.failures.iter().map(failure)).collect()
    }
}
