//! How often each row comes up in a result.
//!
//! A [`survey`] goes through each part by itself, noting rows and other parts in place of text. That
//! gives a [`grammar`], which is a system of equations however many results there are, and which may
//! be recursive. Parts that state ties together are gone through where they stand.

mod equations;
mod expected;
mod grammar;
mod report;
mod sample;
mod seen;
mod survey;
mod translate;
mod without_replacement;

pub use report::{RowChance, RowOdds};

use super::dry_run::Probe;
use super::findings::Findings;
use super::relevance::{State, Steering};
use super::sample::Sampler;
use super::search::Kit;
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::program::{Job, Program, SubtableId};
use survey::Survey;

/// Shares of the budget, in percent: no run of a survey goes on past the first, and the equations are
/// solved before the second. The rest is for samples.
const SURVEY: u64 = 55;
const SOLVING: u64 = 78;
/// The equations know nothing of limits, so a few real rolls are tried, within this share.
const TRIAL: u64 = 94;
const TRIAL_ROLLS: usize = 50;

/// A subtable, and a row's position in it.
type RowId = (SubtableId, usize);

#[derive(Clone, Copy, Default)]
struct Frequency {
    seen: f64,
    expected: f64,
}

pub fn odds(job: &Job, probe: &mut Probe) -> Result<RowOdds, Error> {
    // Dice in prose call no tables.
    probe.options.roll_dice = false;
    let (program, mut findings) = (probe.program, Findings::default());
    let Some(rows) = solve(job, probe, &mut findings) else {
        let (rows, samples) = sample::rows(job, probe, &mut findings)?;
        let warnings = findings.into_warnings("the rolls that fail like this are left out");
        return Ok(RowOdds::new(program, rows, Some(samples), warnings));
    };
    try_rolls(job, probe, &mut findings)?;
    let endless = rows.iter().find(|(_, frequency)| frequency.expected.is_infinite());
    let mut warnings: Vec<_> = endless.map(|((subtable, _), _)| no_average(program, *subtable)).into_iter().collect();
    warnings.extend(findings.into_warnings("some rolls fail like this; their rows are counted all the same"));
    Ok(RowOdds::new(program, rows, None, warnings))
}

/// `None` if it must be sampled.
fn solve(job: &Job, probe: &mut Probe, findings: &mut Findings) -> Option<Vec<(RowId, Frequency)>> {
    let mut kit = Kit::new(probe.program, Steering::new(false), probe.budget.percent(SURVEY));
    loop {
        kit.steering.start_again();
        let survey = Survey::of(job, probe, &mut kit);
        if kit.steering.is_misled() {
            continue;
        }
        let work = &mut probe.budget.up_to(probe.budget.percent(SOLVING), &probe.program.limits);
        let rows = translate::grammar(survey?, work).and_then(|(grammar, found)| {
            let shared = seen::lists_drawn_twice(&grammar, work)?;
            Ok(if shared.is_empty() { Ok((seen::frequencies(&grammar, work)?, found)) } else { Err(shared) })
        });
        probe.budget.spend(work.spent());
        match rows.ok()? {
            Ok((rows, found)) => {
                findings.absorb(found);
                return Some(rows);
            }
            Err(shared) => shared.into_iter().for_each(|list| kit.steering.note_steering(State::List(list))),
        }
    }
}

/// Fails if all of them do.
fn try_rolls(job: &Job, probe: &mut Probe, findings: &mut Findings) -> Result<(), Error> {
    let (mut sampler, mut has_ended) = (Sampler::new(probe), false);
    let mark = probe.budget.percent(TRIAL).min(probe.budget.spent() + probe.budget.percent(100 - SOLVING));
    for _ in 0..TRIAL_ROLLS {
        has_ended |= sampler.roll(job, probe, findings);
        if probe.budget.is_past(mark) {
            break;
        }
    }
    if has_ended { Ok(()) } else { Err(findings.refusal(&probe.program.limits)) }
}

fn no_average(program: &Program, subtable: SubtableId) -> Diagnostic {
    let key = quote(&program.table_of(subtable).key);
    Diagnostic::warning(Code::Runaway, format!("rows of {key} come up infinitely often on average"))
        .or_at(&program.subtables[subtable].place)
        .with_help("a recursion needs to start less than one new roll on itself, on average, for each roll")
}
