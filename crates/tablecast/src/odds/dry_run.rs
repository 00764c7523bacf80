//! Runs the evaluator on a copy of a roller's state, and undoes the changes after each run.

use super::budget::{self, Budget};
use super::findings::Findings;
use crate::eval::{Chooser, Eval, EvalResult, Given, Scope, Variables};
use crate::host::{NoWorld, World};
use crate::memory::Memory;
use crate::options::Options;
use crate::program::Program;
use crate::random::Rng;
use crate::roller::Scene;

/// Everything that the evaluator needs for a run, apart from the chooser. It also holds the calculation's budget.
pub struct DryRunner<'a> {
    pub program: &'a Program,
    pub options: Options,
    /// A copy of the roller's generator, for sampling.
    pub rng: Rng,
    pub budget: Budget,
    /// The output of the last run.
    pub text: String,
    world: Option<&'a mut dyn World>,
    this: Option<&'a str>,
    given: &'a Given,
    memory: Memory,
    variables: Variables,
}

/// Whether a run succeeded, and how many evaluator steps it took.
pub struct RunResult {
    pub done: EvalResult,
    pub steps: u64,
}

impl<'a> DryRunner<'a> {
    pub fn new(scene: &'a mut Scene) -> DryRunner<'a> {
        let roller = &*scene.roller;
        DryRunner {
            program: &roller.library.program,
            options: Options { strict: false, explain: false, ..roller.options },
            rng: roller.rng.clone(),
            budget: Budget::new(roller.library.limits()),
            text: String::new(),
            world: scene.world.as_mut().map(|world| &mut **world as _),
            this: scene.this,
            given: &roller.given,
            memory: roller.memory.clone(),
            variables: Variables::default(),
        }
    }

    /// Runs `make` on a fresh evaluator, then undoes its changes to the memory. It charges the budget for all but the
    /// evaluator's steps, because only the caller knows which of those were light.
    pub fn run<C: Chooser>(
        &mut self,
        chooser: &mut C,
        findings: &mut Findings,
        make: impl FnOnce(&mut Eval<'_, C>) -> EvalResult,
    ) -> RunResult {
        let DryRunner { program, options, text: out, memory, variables, .. } = self;
        let buffers = &mut findings.buffers;
        let warnings = buffers.warnings.len();
        out.clear();
        variables.clear();
        buffers.events.clear();
        let world: &mut dyn World = match &mut self.world {
            Some(world) => *world,
            None => &mut NoWorld,
        };
        let scope =
            Scope { variables, given: self.given, memory, world, handles_events: false, this: self.this, draft: None };
        let mut eval = Eval::new(program, chooser, options, out, scope, buffers, None);
        let done = make(&mut eval);
        let steps = program.limits.steps - eval.steps_left;
        let lists = memory.changes() * 60 + memory.rewind() * 4;
        self.budget.spend(budget::RUN + (out.len() + lists) as u64);
        self.budget
            .spend((buffers.warnings.len() - warnings) as u64 * program.tables.len() as u64 * budget::SUGGESTION);
        RunResult { done, steps }
    }
}
