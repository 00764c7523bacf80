//! Setting up a roller with its world and saved state, and the loop that makes and prints results.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;

use indicatif::{ProgressBar, ProgressStyle};
use tablecast::{DataWorld, Ending, Error, Library, Record, Roller, Scene, Step, Target, Value};

use crate::options::{ContextOptions, RollOptions};
use crate::output::{BOLD, DIM, Output};
use crate::report::{CommandResult, Failure, Warnings, host_error};
use crate::state_file::{self, StateFile};
use crate::{files, stored};

/// How many results are made between updates of the progress bar.
const PROGRESS_STEP: u64 = 1 << 14;
/// With a state file, this much output is collected before the state is saved and the output is printed.
const BYTES_PER_SAVE: usize = 4 << 20;

/// A roller, together with the world and the `this` object that its rolls see.
pub struct RollContext<'a> {
    pub roller: Roller,
    world: DataWorld,
    this: Option<&'a str>,
    /// `None` when the generator continues from a saved state.
    seed: Option<String>,
}

impl<'a> RollContext<'a> {
    pub fn new(library: &Library, options: &'a ContextOptions) -> Result<RollContext<'a>, Error> {
        let world = files::read_world(&options.game, library.limits())?.unwrap_or_default();
        let saved = options.game.state.as_deref().map(|path| state_file::load(path, library)).transpose()?.flatten();
        let (mut roller, seed) = match saved {
            Some(roller) => (roller, None),
            None => {
                let seed = options.seed.clone().map_or_else(system_seed, Ok)?;
                (Roller::new(library, &seed), Some(seed))
            }
        };
        (roller.options_mut().each_column, roller.options_mut().roll_dice) = (options.each_column, options.roll_dice);
        roller.options_mut().extra_warnings = true;
        roller.set_vars(options.vars.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        Ok(RollContext { roller, world, this: options.this.as_deref(), seed })
    }

    #[inline]
    pub fn scene(&mut self) -> Scene<'_> {
        let scene = self.roller.with(&mut self.world);
        if let Some(this) = self.this { scene.this(this) } else { scene }
    }
}

fn system_seed() -> Result<String, Error> {
    let seed =
        getrandom::u64().map_err(|cause| host_error(format!("the system gives no seed, so use --seed: {cause}")))?;
    Ok(format!("{seed:016x}"))
}

/// Rolls a target `--count` times, and prints each result.
pub fn roll(library: &Library, target: &Target, options: &RollOptions) -> CommandResult {
    let (ending, mut text) = (Ending::from(options.end).as_str(), String::new());
    repeat(library, options, options.count, |context, out| {
        if !options.json && !options.explain {
            context.scene().roll_into(target, &mut text)?;
            text.push_str(ending);
            return Ok(out.text(&text)?);
        }
        let outcome = context.scene().roll_target(target)?;
        if options.json {
            return Ok(print_json(out, &outcome.to_json(), context, options)?);
        }
        out.line(&outcome)?;
        print_steps(out, outcome.steps(), "")?;
        Ok(out.raw(if options.count > 1 { "\n" } else { "" })?)
    })
}

/// Calls `make` `--count` times, and prints each record.
pub fn records(
    library: &Library,
    options: &RollOptions,
    mut make: impl FnMut(Scene) -> Result<Record, Error>,
) -> CommandResult {
    repeat(library, options, options.count, |context, out| {
        let record = make(context.scene())?;
        print_record(out, &record, context, options)
    })
}

pub fn print_record(out: &mut Output, record: &Record, context: &RollContext, options: &RollOptions) -> CommandResult {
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
    mut change: impl FnMut(&mut RollContext, &mut Output, &T) -> CommandResult,
) -> CommandResult {
    let mut rest = items.iter();
    repeat(library, options, items.len() as u64, |context, out| {
        rest.next().map_or(Ok(()), |item| change(context, out, item))
    })
}

/// Calls `print_one` `count` times, or until it fails. A result is printed only once the state after it has been
/// saved, so that a failed save cannot show a card that will be dealt again.
fn repeat(
    library: &Library,
    options: &RollOptions,
    count: u64,
    mut print_one: impl FnMut(&mut RollContext, &mut Output) -> CommandResult,
) -> CommandResult {
    let state = options.context.game.state.as_deref().map(StateFile::lock).transpose()?;
    // The program is about to end, and freeing a large library would add a tenth to its running time.
    let mut context = ManuallyDrop::new(RollContext::new(library, &options.context)?);
    (context.roller.options_mut().strict, context.roller.options_mut().explain) =
        (options.sources.strict, options.explain);
    let mut out = if state.is_some() { Output::held() } else { Output::new() };
    let (mut warnings, progress) = (Warnings::default(), progress_bar(count));
    let mut is_saved = true;
    let mut status = (0..count).try_for_each(|number| {
        let status = print_one(&mut context, &mut out);
        is_saved &= matches!(status, Err(Failure::Error(_)));
        if !context.roller.warnings().is_empty() {
            progress.suspend(|| warnings.add(context.roller.warnings()));
        }
        if number % PROGRESS_STEP == 0 {
            progress.set_position(number);
        }
        if let Some(state) = state.as_ref().filter(|_| out.held_bytes() >= BYTES_PER_SAVE) {
            state.save(&context.roller)?;
            is_saved = true;
            out.release()?;
        }
        status
    });
    progress.finish_and_clear();
    if options.explain && !options.json && status.is_ok() {
        let seed = context.seed.as_ref().map_or("the saved state goes on".to_owned(), |seed| format!("--seed {seed}"));
        status = out.styled(DIM, &format!("({seed})\n")).map_err(Failure::from);
    }
    if let Some(state) = state.filter(|_| !is_saved) {
        state.save(&context.roller)?;
    }
    let flushed = out.finish();
    status.and(flushed.map_err(Failure::from))
}

fn progress_bar(count: u64) -> ProgressBar {
    if count < 4 * PROGRESS_STEP || io::stdout().is_terminal() || !io::stderr().is_terminal() || is_piped() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} {human_pos} of {human_len}, {eta} left");
    ProgressBar::new(count).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Whether the output is known to go to another program, which may be drawing on the terminal.
fn is_piped() -> bool {
    std::fs::metadata("/dev/stdout").is_ok_and(|output| !output.is_file())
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
