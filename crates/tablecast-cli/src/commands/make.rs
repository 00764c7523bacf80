use clap::Args;
use tablecast::Limits;

use crate::loader::Loader;
use crate::options::RollOptions;
use crate::report::CommandResult;
use crate::results;

/// Makes a record whose fields stay put
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast make character --state game.json
  tablecast say '{character1.name} walks in.' --state game.json
  tablecast make character --as mayor --state game.json")]
pub struct Make {
    /// The key of a table with `fields`, or a file that holds one
    key: String,

    /// Its name, in place of one such as character1
    #[arg(long = "as", value_name = "NAME", conflicts_with = "count")]
    name: Option<String>,

    #[command(flatten)]
    options: RollOptions,
}

impl Make {
    pub fn run(self, limits: Limits) -> CommandResult {
        let loader = Loader::new(&self.options.sources, &self.options.context.game, limits)?;
        let (library, key) = loader.library_for(&self.key)?;
        results::records(&library, &self.options, |mut scene| match &self.name {
            Some(name) => scene.make_as(&key, name),
            None => scene.make(&key),
        })
    }
}
