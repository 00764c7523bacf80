use clap::Args;
use tablecast::internal::quote;
use tablecast::{Code, Diagnostic, Limits, Severity};

use crate::loader::Loader;
use crate::options::{GameFiles, Sources};
use crate::report::{CommandResult, Warnings};
use crate::state_file::{self, StateFile};

/// Forgets lists' places, stored values or records in a state
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast reset rumor --state game.json     the deck starts afresh
  tablecast reset --all --state game.json")]
pub struct Reset {
    /// A table (KEY or KEY:SUBTABLE), a stored value or a record
    #[arg(value_name = "NAME", required_unless_present = "all", requires = "state")]
    names: Vec<String>,

    /// Forgets everything; the generator goes on
    #[arg(long, conflicts_with = "names", requires = "state")]
    all: bool,

    #[command(flatten)]
    game: GameFiles,

    #[command(flatten)]
    sources: Sources,
}

impl Reset {
    pub fn run(self, limits: Limits) -> CommandResult {
        let library = Loader::new(&self.sources, &self.game, limits)?.library()?;
        let nothing = |what: String| {
            Diagnostic::new(Code::Unresolved, format!("there is {what} to forget")).with_severity(Severity::Warning)
        };
        let path = self.game.state.unwrap_or_default();
        let file = StateFile::lock(&path)?;
        let Some(mut roller) = state_file::load(&path, &library)? else {
            return Warnings::report(&[nothing(format!("no state in {}", path.display()))], self.sources.strict);
        };
        if self.all {
            roller.reset_all();
        }
        let unknown = self.names.iter().filter(|name| !roller.reset(name));
        let warnings: Vec<_> = unknown.map(|name| nothing(format!("nothing named {}", quote(name)))).collect();
        Warnings::report(&warnings, self.sources.strict)?;
        Ok(file.save(&roller)?)
    }
}
