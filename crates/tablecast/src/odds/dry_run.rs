//! Running the evaluator on a copy of a roller's state.

use super::budget::{self, Budget};
use super::findings::Findings;
use crate::eval::{Chooser, Eval, EvalResult, Scope, Variables};
use crate::host::{NoWorld, World};
use crate::memory::Memory;
use crate::options::Options;
use crate::program::Program;
use crate::random::Rng;
use crate::roller::Scene;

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
}

/// How a run went, and how many steps it took.
pub struct Run {
    pub done: EvalResult,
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
        }
    }

    /// Makes one result, takes back what that changed, and notes the work, but for its steps.
    pub fn run<C: Chooser>(
        &mut self,
        chooser: &mut C,
        findings: &mut Findings,
        make: impl FnOnce(&mut Eval<'_, C>) -> EvalResult,
    ) -> Run {
        let Probe { program, options, text: out, memory, variables, .. } = self;
        let notes = &mut findings.notes;
        let warnings = notes.warnings.len();
        out.clear();
        variables.clear();
        notes.events.clear();
        let world: &mut dyn World = match &mut self.world {
            Some(world) => *world,
            None => &mut NoWorld,
        };
        let scope = Scope { variables, memory, world, handles_events: false, this: self.this, draft: None };
        let (steps_left, depth_left) = (program.limits.steps, program.limits.depth);
        let mut eval =
            Eval { program, chooser, options, out, scope, buffers: notes, trace: None, steps_left, depth_left };
        let done = make(&mut eval);
        let steps = steps_left - eval.steps_left;
        let lists = memory.changes() * 60 + memory.rewind() * 4;
        self.budget.spend(budget::RUN + (out.len() + lists) as u64);
        self.budget.spend((notes.warnings.len() - warnings) as u64 * program.tables.len() as u64 * budget::SUGGESTION);
        Run { done, steps }
    }
}
