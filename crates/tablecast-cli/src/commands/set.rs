use clap::Args;
use tablecast::Limits;

use crate::loader::Loader;
use crate::options::{RollOptions, parse_assignment};
use crate::report::CommandResult;
use crate::results;
use crate::stored::{Stored, split_path};

/// Stores a value, or changes a record's field and locks it
#[derive(Args)]
#[command(mut_arg("count", |count| count.hide(true)), after_help = "\
Examples:
  tablecast set terrain=Swamp food=10 --state game.json
  tablecast set 'character1.name=Old Wren' --state game.json    what reads the name is rolled again")]
pub struct Set {
    /// A name, or a record and its field; then the new value
    #[arg(value_name = "NAME[.FIELD]=VALUE", value_parser = parse_assignment, required = true, requires = "state")]
    changes: Vec<(String, String)>,

    #[command(flatten)]
    options: RollOptions,
}

impl Set {
    pub fn run(self, limits: Limits) -> CommandResult {
        let library = Loader::new(&self.options.sources, &self.options.context.game, limits)?.library()?;
        results::change_all(&library, &self.options, &self.changes, |turn, (path, value)| {
            if path.contains('.') {
                let (name, field) = split_path(path);
                let record = turn.context.scene().set_field(name, field, value.as_str())?;
                return results::print_record(turn, &record);
            }
            turn.context.roller.store(path, value.as_str())?;
            Ok(Stored::find(&turn.context.roller, path)
                .map_or(Ok(()), |stored| stored.print(turn.out, self.options.json))?)
        })
    }
}
