use std::path::{Path, PathBuf};
use std::time::SystemTime;

use clap::Args;
use tablecast::internal::spelling::loosely_equal;
use tablecast::{Library, Limits};

use crate::loader::{Loader, paths_or_default, warn_of_other_tables};
use crate::options::{RollOptions, parse_assignment};
use crate::prompt::Prompt;
use crate::report::{self, CommandResult, Failure, host_error};
use crate::session::Session;
use crate::{files, folder, results};

const HELP: &str = "\
Type a table's key, dice such as 2d6+1, or a text with directives.
  Enter alone     rolls the last one again
  Tab             completes a key
  NAME=VALUE      sets an input from now on, and NAME= unsets it
  quit, Ctrl-D    ends";

/// Rolls one target or text a line, and reloads files when they change
#[derive(Args)]
#[command(after_help = format!("{HELP}\n\nExample:\n  tablecast play -f notes/ --state game.json --log session.md --follow"))]
pub struct Play {
    #[command(flatten)]
    options: RollOptions,
}

/// What shows that a file has changed: its size and its time.
type Version = (PathBuf, Option<(u64, Option<SystemTime>)>);

impl Play {
    pub fn run(self, limits: Limits) -> CommandResult {
        if self.options.sources.paths.iter().any(|path| files::is_stdin(path)) {
            return Err(
                host_error("play reads its lines from standard input, so tables must be in files".to_owned()).into()
            );
        }
        let mut versions = self.versions();
        let (mut session, mut prompt) = (Session::new(&self.load(limits)?, &self.options), Prompt::new());
        prompt.complete_from(&session.library);
        if prompt.is_typed() {
            report::print(HELP);
        }
        let mut last = String::new();
        while let Some(line) = prompt.read_line(&limits)? {
            let now = self.versions();
            if now != versions {
                versions = now;
                // A file that is saved half written must not end the evening, so the old tables stay until it loads.
                self.go_on_after(self.load(limits).and_then(|library| Ok(session.reload(library)?)))?;
                prompt.complete_from(&session.library);
            }
            let line = line.trim();
            let is_target = session.library.target(line).is_ok();
            match (line, parse_assignment(line)) {
                ("quit" | "exit", _) if !is_target => break,
                ("help" | "?", _) if !is_target => report::print(HELP),
                (_, Ok((name, _))) if !is_target && starts_with_target(&session.library, &name) => {
                    let error = host_error("a line either sets an input or rolls".to_owned());
                    self.go_on_after(Err(error
                        .with_help("put `NAME=VALUE` on a line of its own, before the roll")
                        .into()))?;
                }
                (_, Ok((name, value))) if !is_target && !name.contains(['{', '[', '@', '#', ':', '<', '>']) => {
                    session.vars.retain(|(other, _)| !loosely_equal(other, &name));
                    session.vars.extend((!value.is_empty()).then_some((name, value)));
                }
                _ => {
                    last = if line.is_empty() { last } else { line.to_owned() };
                    self.go_on_after(roll(&mut session, &last))?;
                }
            }
        }
        Ok(())
    }

    fn load(&self, limits: Limits) -> Result<Library, Failure> {
        Loader::new(&self.options.sources, &self.options.context.game, limits)?.library()
    }

    /// Reports a mistake in a line or a file. Only `--strict` ends the session for one.
    fn go_on_after(&self, status: CommandResult) -> CommandResult {
        match status {
            Err(Failure::Error(error)) if !self.options.sources.strict => report::error(&error),
            other => other?,
        }
        Ok(())
    }

    /// Returns the version of each file that is read. Those that `play` itself writes are left out.
    fn versions(&self) -> Vec<Version> {
        let game = &self.options.context.game;
        let in_path = |path: PathBuf| match path.is_dir() {
            true => folder::table_files(&path).flatten().collect(),
            false => vec![path],
        };
        let is_written = |path: &Path| {
            let mut written =
                game.state.iter().chain(&self.options.log).filter(|it| it.file_name() == path.file_name());
            written.any(|it| files::canonical_path(it) == files::canonical_path(path))
        };
        let paths =
            paths_or_default(&self.options.sources.paths).into_iter().flat_map(in_path).chain(game.world.clone());
        let version = |path: PathBuf| {
            let facts = path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
            (path, facts)
        };
        paths.filter(|path| !is_written(path)).map(version).collect()
    }
}

/// Whether what seems to be an input's name is a target and then a name, as in `hoard level=9`.
fn starts_with_target(library: &Library, name: &str) -> bool {
    name.rsplit_once(' ').is_some_and(|(start, _)| library.target(start.trim_end_matches("--set").trim()).is_ok())
}

/// A line is a text if it has a directive and is no target.
fn roll(session: &mut Session, line: &str) -> CommandResult {
    if line.is_empty() {
        return Ok(());
    }
    let library = &session.library;
    let target = match library.target(line) {
        Err(_) if line.contains('{') => library.text(line)?,
        target => warn_of_other_tables(library, line, &session.options.sources).and(Ok(target?))?,
    };
    results::roll_in(session, &[(line, target)])
}
