//! For each row, the chance that it comes up in a result, and its expected count.
//!
//! Results are not listed, so the answer is exact even if there are infinitely many. There are three stages:
//!
//! 1. [`explore`] searches the job and each independent table call once. In place of text, it labels the graph's edges
//!    with the rows drawn and the calls made. Calls that depend on state are explored inline.
//! 2. [`translate`] turns the graphs into a probabilistic [`grammar`], which is recursive if the tables are.
//! 3. [`expected`] and [`seen`] solve the grammar's [`equations`].
//!
//! If a stage cannot finish within its budget, the rows are counted in a [`sample`].

mod equations;
mod expected;
mod explore;
mod grammar;
mod report;
mod sample;
mod seen;
mod translate;
mod without_replacement;

pub use report::{RowChance, RowOdds};

use super::dry_run::DryRunner;
use super::findings::Findings;
use super::relevance::{Relevance, StateKey};
use super::sample::Sampler;
use super::search::SharedState;
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::program::{Job, Program, SubtableId};
use explore::Exploration;

/// The ceiling for exploring, in percent of the budget.
const EXPLORING: u64 = 55;
/// The ceiling for translating and solving. The rest of the budget is kept for sampling.
const SOLVING: u64 = 78;
/// The ceiling for a few real rolls. They find exceeded limits, which the equations know nothing about.
const TRIAL: u64 = 94;
const TRIAL_ROLLS: usize = 50;

/// A subtable, and a row's index in it.
type RowId = (SubtableId, usize);

/// How often one row comes up in a result.
#[derive(Clone, Copy, Default)]
struct Frequency {
    /// The chance that it comes up at least once.
    seen: f64,
    /// The expected number of times.
    expected: f64,
}

pub fn odds(job: &Job, runner: &mut DryRunner) -> Result<RowOdds, Error> {
    // Dice in prose cannot affect which rows come up.
    runner.options.roll_dice = false;
    let (program, mut findings) = (runner.program, Findings::default());
    let Some(rows) = solve(job, runner, &mut findings) else {
        let (rows, samples) = sample::rows(job, runner, &mut findings)?;
        let warnings = findings.into_warnings("the rolls that fail like this are left out");
        return Ok(RowOdds::new(program, rows, Some(samples), warnings));
    };
    try_rolls(job, runner, &mut findings)?;
    let infinite = rows.iter().find(|(_, frequency)| frequency.expected.is_infinite());
    let mut warnings: Vec<_> =
        infinite.map(|((subtable, _), _)| infinite_average_warning(program, *subtable)).into_iter().collect();
    warnings.extend(findings.into_warnings("some rolls fail like this; their rows are counted all the same"));
    Ok(RowOdds::new(program, rows, None, warnings))
}

/// Returns the exact frequencies, or `None` if the job must be sampled. It starts again whenever it finds that it has
/// ignored relevant state, or has treated two draws from one list as independent.
fn solve(job: &Job, runner: &mut DryRunner, findings: &mut Findings) -> Option<Vec<(RowId, Frequency)>> {
    let mut shared = SharedState::new(runner.program, Relevance::new(false), runner.budget.percent(EXPLORING));
    loop {
        shared.relevance.restart();
        let exploration = Exploration::run(job, runner, &mut shared);
        if shared.relevance.needs_restart() {
            continue;
        }
        let work = &mut runner.budget.work_until(runner.budget.percent(SOLVING), &runner.program.limits);
        let rows = translate::grammar(exploration?, work).and_then(|(grammar, found)| {
            let drawn_twice = seen::lists_drawn_twice(&grammar, work)?;
            Ok(if drawn_twice.is_empty() { Ok((seen::frequencies(&grammar, work)?, found)) } else { Err(drawn_twice) })
        });
        runner.budget.spend(work.spent());
        match rows.ok()? {
            Ok((rows, found)) => {
                findings.absorb(found);
                return Some(rows);
            }
            Err(drawn_twice) => {
                drawn_twice.into_iter().for_each(|list| shared.relevance.mark_relevant(StateKey::List(list)))
            }
        }
    }
}

/// Makes a few real rolls to collect their warnings and errors. Fails if all of them fail.
fn try_rolls(job: &Job, runner: &mut DryRunner, findings: &mut Findings) -> Result<(), Error> {
    let (mut sampler, mut has_succeeded) = (Sampler::new(runner), false);
    let ceiling = runner.budget.percent(TRIAL).min(runner.budget.spent() + runner.budget.percent(100 - SOLVING));
    for _ in 0..TRIAL_ROLLS {
        has_succeeded |= sampler.roll(job, runner, findings);
        if runner.budget.has_reached(ceiling) {
            break;
        }
    }
    if has_succeeded { Ok(()) } else { Err(findings.no_result_error(&runner.program.limits)) }
}

fn infinite_average_warning(program: &Program, subtable: SubtableId) -> Diagnostic {
    let key = quote(&program.table_of(subtable).key);
    Diagnostic::warning(Code::Runaway, format!("rows of {key} come up infinitely often on average"))
        .or_at(&program.subtables[subtable].place)
        .with_help("a recursion needs to start less than one new roll on itself, on average, for each roll")
}
