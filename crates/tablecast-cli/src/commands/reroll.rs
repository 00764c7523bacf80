use clap::Args;
use tablecast::Limits;

use crate::loader::Loader;
use crate::options::RollOptions;
use crate::report::CommandResult;
use crate::results;

/// Rolls one field of a record again, and then those that read it
#[derive(Args)]
#[command(after_help = "Example:\n  tablecast reroll character1.name --state game.json")]
pub struct Reroll {
    /// A record in the state, and one of its fields
    #[arg(value_name = "NAME.FIELD", value_parser = record_and_field, requires = "state")]
    field: (String, String),

    #[command(flatten)]
    options: RollOptions,
}

fn record_and_field(typed: &str) -> Result<(String, String), &'static str> {
    let (record, field) = typed.split_once('.').ok_or("name a record and a field, as in alien1.size")?;
    Ok((record.to_owned(), field.to_owned()))
}

impl Reroll {
    pub fn run(self, limits: Limits) -> CommandResult {
        let library = Loader::new(&self.options.sources, &self.options.context.game, limits)?.library()?;
        results::records(&library, &self.options, |mut scene| scene.reroll(&self.field.0, &self.field.1))
    }
}
