use clap::Args;
use tablecast::{Error, Limits, Record, Roller};

use crate::loader::Loader;
use crate::options::{GameFiles, Sources};
use crate::output::Output;
use crate::report::{CommandResult, host_error};
use crate::state_file::{self, StateFile};
use crate::stored::{Stored, split_path};

/// The arguments of `lock` and `unlock`.
#[derive(Args)]
pub struct Fields {
    /// A record in the state and one of its fields, or all of them
    #[arg(value_name = "NAME[.FIELD]", required = true, requires = "state")]
    fields: Vec<String>,

    #[command(flatten)]
    game: GameFiles,

    #[command(flatten)]
    sources: Sources,

    /// Prints one JSON object for each record
    #[arg(long)]
    json: bool,
}

impl Fields {
    pub fn run(self, limits: Limits, change: fn(&mut Roller, &str, &str) -> Result<Record, Error>) -> CommandResult {
        let library = Loader::new(&self.sources, &self.game, limits)?.library()?;
        let path = self.game.state.unwrap_or_default();
        let file = StateFile::lock(&path)?;
        let no_state = || host_error(format!("there is no state in {}", path.display()));
        let mut roller = state_file::load(&path, &library)?.ok_or_else(no_state)?;
        let mut records: Vec<Record> = Vec::new();
        for (name, field) in self.fields.iter().map(|path| split_path(path)) {
            let record = change(&mut roller, name, field)?;
            records.retain(|earlier| earlier.name() != record.name());
            records.push(record);
        }
        file.save(&roller)?;
        let mut out = Output::new();
        records.into_iter().try_for_each(|record| Stored::Record(record.into()).print(&mut out, self.json))?;
        Ok(out.finish()?)
    }
}
