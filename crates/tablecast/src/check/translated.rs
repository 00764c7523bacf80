//! Rolls each table that was translated from another language, and reports the warnings of those rolls.
//!
//! Such tables put names and numbers together from text, so many of their mistakes show only in a roll. The seed is
//! fixed, so the findings are repeatable.

use std::collections::HashSet;

use super::Findings;
use crate::diagnostic::{Code, Diagnose, Diagnostic};
use crate::notation::Word;
use crate::program::{Call, Job, inputs_of};
use crate::{Library, Roller};

const MAX_ROLLS_PER_TABLE: usize = 300;
const MAX_STEPS_PER_TABLE: u64 = 500_000;
const MAX_STEPS: u64 = 50_000_000;

pub fn check(library: &Library, findings: &mut Findings) {
    let program = &*library.program;
    // A game's token can take the place of a built-in word, and `check` must not run the game's code.
    if program.tokens.iter().any(|(name, _)| Word::find(name).is_some()) {
        return;
    }
    let is_translated = |id: &usize| program.tables[*id].subtables().any(|it| program.content(it).is_translated);
    let tables: Vec<_> = program.used_tables().filter(is_translated).collect();
    let steps_per_table = MAX_STEPS_PER_TABLE.min(MAX_STEPS / tables.len().max(1) as u64);
    for id in tables {
        let (inputs, job) = (inputs_of(program, id), Job::Table(Call::whole(id)));
        let (mut roller, mut steps, mut places) = (Roller::new(library, 0), 0, HashSet::new());
        let mut gives_text = false;
        for number in 0..MAX_ROLLS_PER_TABLE {
            // A third of the rolls have the default inputs, and the others have random ones.
            let has_default_inputs = number % 3 == 0;
            let choices = inputs.iter().filter(|input| !has_default_inputs && !input.options().is_empty());
            let mut pick = |options: &[String]| options[roller.int(0, options.len() as i64 - 1) as usize].clone();
            let vars: Vec<_> = choices.map(|input| (input.name(), pick(input.options()))).collect();
            roller.set_vars(vars);
            let mut text = String::new();
            let result = roller.scene().evaluate(&mut text, None, |eval| {
                let result = eval.run(&job);
                steps += eval.program.limits.steps - eval.steps_left;
                result
            });
            gives_text |= has_default_inputs && !text.trim().is_empty();
            for problem in roller.warnings().iter().cloned().chain(result.err()) {
                if places.insert(problem.place().map(|place| (place.source.name.clone(), place.span))) {
                    findings.add(id, problem);
                }
            }
            if steps >= steps_per_table {
                break;
            }
        }
        if !gives_text && !findings.has_any_in(&program.tables[id].place.source.name) {
            let warning = Diagnostic::warning(Code::Skipped, "each trial roll of this table gave no text");
            findings.add(id, warning.with_help("the first table in a file is the one that is rolled"));
        }
    }
}
