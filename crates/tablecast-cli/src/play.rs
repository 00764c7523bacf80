//! Making results: the roller, its world and state, and the loop that prints.

use std::io::{self, IsTerminal};
use std::mem::ManuallyDrop;

use indicatif::{ProgressBar, ProgressStyle};
use tablecast::{DataWorld, Ending, Error, Library, Record, Roller, Scene, Step, Target, Value};

use crate::files;
use crate::options::{Rolling, Setting};
use crate::output::{BOLD, DIM, Output};
use crate::report::{Done, Failure, Warnings, host_error};
use crate::state_file::{self, StateFile};

/// Results between updates of the progress bar. A shorter run has none.
const PROGRESS_STEP: u64 = 1 << 14;

/// A roller in its setting.
pub struct Stage<'a> {
    pub roller: Roller,
    world: DataWorld,
    this: Option<&'a str>,
    /// `None` when a saved generator goes on.
    seed: Option<String>,
}

impl<'a> Stage<'a> {
    pub fn new(library: &Library, setting: &'a Setting) -> Result<Stage<'a>, Error> {
        let world = match &setting.game.world {
            Some(path) => DataWorld::from_json(&files::name(path), &files::read_text(path, library.limits())?)?,
            None => DataWorld::new(),
        };
        let saved = setting.game.state.as_deref().map(|path| state_file::load(path, library)).transpose()?.flatten();
        let (mut roller, seed) = match saved {
            Some(roller) => (roller, None),
            None => {
                let seed = setting.seed.clone().map_or_else(system_seed, Ok)?;
                (Roller::new(library, &seed), Some(seed))
            }
        };
        (roller.options_mut().each_column, roller.options_mut().roll_dice) = (setting.each_column, setting.roll_dice);
        Ok(Stage { roller, world, this: setting.this.as_deref(), seed })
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

pub fn roll(library: &Library, target: &Target, options: &Rolling) -> Done {
    let (ending, mut text) = (Ending::from(options.end).as_str(), String::new());
    repeat(library, options, |stage, out| {
        if !options.json && !options.explain {
            stage.scene().roll_into(target, &mut text)?;
            text.push_str(ending);
            return Ok(out.text(&text)?);
        }
        let outcome = stage.scene().roll_target(target)?;
        if options.json {
            return Ok(print_json(out, &outcome.to_json(), stage, options)?);
        }
        out.line(&outcome)?;
        print_steps(out, outcome.steps(), "")?;
        Ok(out.own(if options.count > 1 { "\n" } else { "" })?)
    })
}

pub fn records(library: &Library, options: &Rolling, mut make: impl FnMut(Scene) -> Result<Record, Error>) -> Done {
    repeat(library, options, |stage, out| {
        let record = make(stage.scene())?;
        if options.json {
            return Ok(print_json(out, &record.to_json(), stage, options)?);
        }
        out.styled(BOLD, record.name())?;
        out.text(&format!("\n{record}").replace('\n', "\n  "))?;
        if options.explain {
            out.own("\n")?;
            return Ok(print_steps(out, record.steps(), "")?);
        }
        Ok(out.own(Ending::from(options.end).as_str())?)
    })
}

/// Makes the results, and saves the state that those which succeeded have left.
fn repeat(library: &Library, options: &Rolling, mut result: impl FnMut(&mut Stage, &mut Output) -> Done) -> Done {
    let state = options.setting.game.state.as_deref().map(StateFile::lock).transpose()?;
    // The program is about to end, and taking a large library apart would add a tenth to its time.
    let mut stage = ManuallyDrop::new(Stage::new(library, &options.setting)?);
    (stage.roller.options_mut().strict, stage.roller.options_mut().explain) = (options.sources.strict, options.explain);
    let (mut out, mut warnings, progress) = (Output::new(), Warnings::default(), progress_bar(options.count));
    let mut made = 0;
    let mut done = (0..options.count).try_for_each(|number| {
        let done = result(&mut stage, &mut out);
        made += u64::from(!matches!(done, Err(Failure::Error(_))));
        if !stage.roller.warnings().is_empty() {
            progress.suspend(|| warnings.add(stage.roller.warnings()));
        }
        if number % PROGRESS_STEP == 0 {
            progress.set_position(number);
        }
        done
    });
    progress.finish_and_clear();
    if options.explain && !options.json && done.is_ok() {
        let seed = stage.seed.as_ref().map_or("the saved state goes on".to_owned(), |seed| format!("--seed {seed}"));
        done = out.styled(DIM, &format!("({seed})\n")).map_err(Failure::from);
    }
    if let Some(state) = state.filter(|_| made > 0) {
        state.save(&stage.roller)?;
    }
    let flushed = out.finish();
    done.and(flushed.map_err(Failure::from))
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

fn print_json(out: &mut Output, object: &str, stage: &Stage, options: &Rolling) -> io::Result<()> {
    match object.strip_suffix('}').filter(|_| options.explain) {
        Some(open) => {
            let seed = stage.seed.as_deref().map_or("null".to_owned(), |seed| Value::from(seed).to_json());
            out.own(&format!("{open},\"seed\":{seed}}}"))?;
        }
        None => out.own(object)?,
    }
    out.own("\n")
}

fn print_steps(out: &mut Output, steps: &[Step], indent: &str) -> io::Result<()> {
    for (index, step) in steps.iter().enumerate() {
        let (branch, trunk) = if index + 1 == steps.len() { ("└─ ", "   ") } else { ("├─ ", "│  ") };
        out.styled(DIM, &format!("{indent}{branch}"))?;
        out.text(&step.what().replace('\n', " ⏎ "))?;
        if !step.text().is_empty() {
            out.own(" → ")?;
            out.styled(BOLD, &step.text().replace('\n', " ⏎ "))?;
        }
        if let Some((file, line)) = step.place() {
            out.styled(DIM, &format!("  {file}:{line}"))?;
        }
        out.own("\n")?;
        print_steps(out, step.steps(), &format!("{indent}{trunk}"))?;
    }
    Ok(())
}
