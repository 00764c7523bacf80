//! Making and printing results and records.

use std::io;
use std::mem::ManuallyDrop;

use tablecast::{Ending, Error, Library, Record, Scene, Step, Target, Value};

use crate::options::RollOptions;
use crate::output::{BOLD, DIM, Output};
use crate::report::{self, CommandResult};
use crate::session::{RollContext, Session, Turn};
use crate::stored;

/// Starts the only session of a command. The program ends with it, and freeing a large library would add a tenth to
/// its running time.
fn only_session<'a>(library: &Library, options: &'a RollOptions) -> ManuallyDrop<Session<'a>> {
    ManuallyDrop::new(Session::new(library, options))
}

/// Rolls the targets in turn, `--count` times over, and prints each result. A target comes with what was typed for it.
pub fn roll(library: &Library, targets: &[(&str, Target)], options: &RollOptions) -> CommandResult {
    roll_in(&mut only_session(library, options), targets)
}

pub fn roll_in(session: &mut Session, targets: &[(&str, Target)]) -> CommandResult {
    let options = session.options;
    let (ending, count) = (Ending::from(options.end).as_str(), options.count.saturating_mul(targets.len() as u64));
    let (mut text, mut in_turn) = (String::new(), targets.iter().cycle());
    let (mut tries_for_hint, mut could_follow) = (session.tries_for_hint, false);
    let status = session.repeat(count, |Turn { context, out, log, .. }| {
        let Some((typed, target)) = in_turn.next() else { return Ok(()) };
        if tries_for_hint > 0 {
            could_follow = context.would_follow(target);
            tries_for_hint = if could_follow { 0 } else { tries_for_hint - 1 };
        }
        if !options.json && !options.explain {
            context.scene().roll_into(target, &mut text)?;
            log.into_iter().for_each(|log| log.add(typed, &text));
            text.push_str(ending);
            return Ok(out.text(&text)?);
        }
        let outcome = context.scene().roll_target(target)?;
        log.into_iter().for_each(|log| log.add(typed, outcome.text()));
        if options.json {
            return Ok(print_json(out, &outcome.to_json(), context, options)?);
        }
        out.line(&outcome)?;
        print_steps(out, outcome.steps(), "")?;
        Ok(out.raw(if count > 1 { "\n" } else { "" })?)
    });
    if could_follow && status.is_ok() {
        report::print(&format!("{DIM}A row here says to make another roll. Add --follow to have it made.{DIM:#}"));
        session.tries_for_hint = 0;
    }
    status
}

/// Calls `make` `--count` times, and prints each record.
pub fn records(
    library: &Library,
    options: &RollOptions,
    mut make: impl FnMut(Scene) -> Result<Record, Error>,
) -> CommandResult {
    only_session(library, options).repeat(options.count, |turn| {
        let record = make(turn.context.scene())?;
        print_record(turn, &record)
    })
}

pub fn print_record(Turn { context, out, log, options }: Turn, record: &Record) -> CommandResult {
    log.into_iter().for_each(|log| log.add(record.name(), &record.to_string()));
    if options.json {
        return Ok(print_json(out, &record.to_json(), context, options)?);
    }
    stored::write_record(out, record)?;
    if options.explain {
        out.raw("\n")?;
        return Ok(print_steps(out, record.steps(), "")?);
    }
    Ok(out.raw(Ending::from(options.end).as_str())?)
}

/// Calls `change` for each item in turn, under one lock on the state.
pub fn change_all<T>(
    library: &Library,
    options: &RollOptions,
    items: &[T],
    mut change: impl FnMut(Turn, &T) -> CommandResult,
) -> CommandResult {
    let mut rest = items.iter();
    only_session(library, options)
        .repeat(items.len() as u64, |turn| rest.next().map_or(Ok(()), |item| change(turn, item)))
}

/// Prints a JSON object on one line. With `--explain`, a `seed` property is added to it.
fn print_json(out: &mut Output, object: &str, context: &RollContext, options: &RollOptions) -> io::Result<()> {
    match object.strip_suffix('}').filter(|_| options.explain) {
        Some(unclosed) => {
            let seed = context.seed.as_deref().map_or("null".to_owned(), |seed| Value::from(seed).to_json());
            out.raw(&format!("{unclosed},\"seed\":{seed}}}"))?;
        }
        None => out.raw(object)?,
    }
    out.raw("\n")
}

fn print_steps(out: &mut Output, steps: &[Step], indent: &str) -> io::Result<()> {
    for (index, step) in steps.iter().enumerate() {
        let (branch, trunk) = if index + 1 == steps.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        out.styled(DIM, &format!("{indent}{branch}"))?;
        out.text(&step.what().replace('\n', " ⏎ "))?;
        if !step.text().is_empty() {
            out.raw(" → ")?;
            out.styled(BOLD, &step.text().replace('\n', " ⏎ "))?;
        }
        if let Some((file, line)) = step.place() {
            out.styled(DIM, &format!("  {file}:{line}"))?;
        }
        out.raw("\n")?;
        print_steps(out, step.steps(), &format!("{indent}{trunk}"))?;
    }
    Ok(())
}
