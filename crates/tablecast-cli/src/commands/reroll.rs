use clap::Args;
use tablecast::Limits;

use crate::loader::Loader;
use crate::options::RollOptions;
use crate::report::CommandResult;
use crate::results;
use crate::stored::split_path;

/// Rolls a record's field again, and then those that read it
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast reroll character1.name --state game.json
  tablecast reroll character1 --state game.json               every field that is not locked
  tablecast reroll oakwick.shops.2.keeper --state game.json   a field of a record inside it")]
pub struct Reroll {
    /// A record in the state and one of its fields, or all of them
    #[arg(value_name = "NAME[.FIELD]", requires = "state")]
    path: String,

    #[command(flatten)]
    options: RollOptions,
}

impl Reroll {
    pub fn run(self, limits: Limits) -> CommandResult {
        let library = Loader::new(&self.options.sources, &self.options.context.game, limits)?.library()?;
        let (name, field) = split_path(&self.path);
        results::records(&library, &self.options, |mut scene| scene.reroll(name, field))
    }
}
