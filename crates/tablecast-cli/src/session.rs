//! A roller with its world and saved state, and the loop that makes results and prints them once they are saved.

use std::io::{self, IsTerminal};

use indicatif::{ProgressBar, ProgressStyle};
use tablecast::{DataWorld, Error, Library, Roller, Scene, Target};

use crate::files;
use crate::log::Log;
use crate::options::{ContextOptions, RollOptions};
use crate::output::{DIM, Output};
use crate::report::{CommandResult, Failure, Warnings, host_error};
use crate::state_file::{self, StateFile};

/// How many results are made between updates of the progress bar.
const PROGRESS_STEP: u64 = 1 << 14;
/// This much output is collected before the state is saved, and the output is printed and logged.
const BYTES_PER_SAVE: usize = 4 << 20;

/// A roller, together with the world and the `this` object that its rolls see.
pub struct RollContext<'a> {
    pub roller: Roller,
    pub world: DataWorld,
    this: Option<&'a str>,
    /// `None` when the generator continues from a saved state.
    pub seed: Option<String>,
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
        let set = roller.options_mut();
        (set.each_column, set.roll_dice, set.follow) = (options.each_column, options.roll_dice, options.follow);
        set.extra_warnings = true;
        roller.set_vars(options.vars.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        Ok(RollContext { roller, world, this: options.this.as_deref(), seed })
    }

    #[inline]
    pub fn scene(&mut self) -> Scene<'_> {
        let scene = self.roller.with(&mut self.world);
        if let Some(this) = self.this { scene.this(this) } else { scene }
    }

    /// Whether `--follow` would change the next roll. Trying that changes nothing.
    pub fn would_follow(&mut self, target: &Target) -> bool {
        let original = self.roller.clone();
        let [plain, followed] = [false, true].map(|follow| {
            self.roller.options_mut().follow = follow;
            let text = self.scene().roll_target(target).ok().map(|outcome| outcome.text().to_owned());
            self.roller.clone_from(&original);
            text
        });
        plain != followed
    }
}

pub fn system_seed() -> Result<String, Error> {
    let seed =
        getrandom::u64().map_err(|cause| host_error(format!("the system gives no seed, so use --seed: {cause}")))?;
    Ok(format!("{seed:016x}"))
}

/// What lasts from one run of results to the next. Only `play` has more than one run.
pub struct Session<'a> {
    pub options: &'a RollOptions,
    pub library: Library,
    pub vars: Vec<(String, String)>,
    /// How many more results may be tried with `--follow`, to see whether to mention that option.
    pub tries_for_hint: u32,
    context: Option<RollContext<'a>>,
    warnings: Warnings,
}

/// Where one result is made and printed.
pub struct Turn<'t, 'a> {
    pub context: &'t mut RollContext<'a>,
    pub out: &'t mut Output,
    pub log: Option<&'t mut Log>,
    pub options: &'a RollOptions,
}

impl<'a> Session<'a> {
    pub fn new(library: &Library, options: &'a RollOptions) -> Session<'a> {
        let is_read_by_a_person = io::stdout().is_terminal() && !options.json;
        Session {
            options,
            library: library.clone(),
            vars: options.context.vars.clone(),
            tries_for_hint: if is_read_by_a_person && !options.context.follow { 100 } else { 0 },
            context: None,
            warnings: Warnings::default(),
        }
    }

    /// Switches to edited tables, and reads the world again. Lists keep their positions.
    pub fn reload(&mut self, library: Library) -> Result<(), Error> {
        if let Some(context) = &mut self.context {
            context.world = files::read_world(&self.options.context.game, library.limits())?.unwrap_or_default();
            context.roller.set_library(&library);
        }
        (self.library, self.warnings) = (library, Warnings::default());
        Ok(())
    }

    /// Calls `take_turn` `count` times, or until it fails. A result is printed only once the state after it has been
    /// saved, so that a failed save cannot show a card that will be dealt again.
    pub fn repeat(&mut self, count: u64, mut take_turn: impl FnMut(Turn) -> CommandResult) -> CommandResult {
        let options = self.options;
        let mut log = options.log.as_deref().map(Log::open).transpose()?;
        let state = options.context.game.state.as_deref().map(StateFile::lock).transpose()?;
        // Another program may have changed the state since the last run.
        let earlier = self.context.take().filter(|_| state.is_none());
        let context = earlier.map_or_else(|| RollContext::new(&self.library, &options.context), Ok)?;
        let context = self.context.insert(context);
        let set = context.roller.options_mut();
        (set.strict, set.explain) = (options.sources.strict, options.explain);
        context.roller.set_vars(self.vars.iter().map(|(name, value)| (name.as_str(), value.as_str())));
        let mut out = if state.is_some() { Output::held() } else { Output::new() };
        let (progress, mut is_saved) = (progress_bar(count), true);
        let mut status = (0..count).try_for_each(|number| {
            let status = take_turn(Turn { context, out: &mut out, log: log.as_mut(), options });
            is_saved &= matches!(status, Err(Failure::Error(_)));
            if !context.roller.warnings().is_empty() {
                progress.suspend(|| self.warnings.add(context.roller.warnings()));
            }
            if number % PROGRESS_STEP == 0 {
                progress.set_position(number);
            }
            if out.held_bytes() + log.as_ref().map_or(0, Log::held_bytes) >= BYTES_PER_SAVE {
                state.iter().try_for_each(|state| state.save(&context.roller))?;
                is_saved = true;
                log.iter_mut().try_for_each(Log::write)?;
                out.release()?;
            }
            status
        });
        progress.finish_and_clear();
        if options.explain && !options.json && status.is_ok() {
            let seed =
                context.seed.as_ref().map_or("the saved state goes on".to_owned(), |seed| format!("--seed {seed}"));
            status = out.styled(DIM, &format!("({seed})\n")).map_err(Failure::from);
        }
        if let Some(state) = state.filter(|_| !is_saved) {
            state.save(&context.roller)?;
        }
        let (flushed, logged) = (out.finish(), log.iter_mut().try_for_each(Log::write));
        status.and(logged.map_err(Failure::from)).and(flushed.map_err(Failure::from))
    }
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
