use clap::Args;
use tablecast::Limits;

use crate::loader::Loader;
use crate::options::RollOptions;
use crate::report::CommandResult;
use crate::results;

/// Gives names from a list, or new ones in its style
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast name
  tablecast name cornish --gender female -n 5
  tablecast name dwarf --first --invent")]
pub struct Name {
    /// A name list, as `tablecast list` shows them
    #[arg(value_name = "TYPE", default_value = "random")]
    list: String,

    /// `mixed` pools both lists, and `random` picks the gender first
    #[arg(long, default_value = "mixed", value_parser = ["male", "female", "mixed", "random"], ignore_case = true)]
    gender: String,

    /// Gives no surname
    #[arg(long)]
    first: bool,

    /// Makes new names in the style of the list
    #[arg(long)]
    invent: bool,

    #[command(flatten)]
    options: RollOptions,
}

impl Name {
    pub fn run(self, limits: Limits) -> CommandResult {
        let library = Loader::new(&self.options.sources, &self.options.context.game, limits)?.library()?;
        let (first, invent) = (if self.first { "first" } else { "" }, if self.invent { "invent" } else { "" });
        let target = library.name(&format!("{}:{}:{first} {invent}", self.list, self.gender))?;
        results::roll(&library, &[(&format!("{} name", self.list), target)], &self.options)
    }
}
