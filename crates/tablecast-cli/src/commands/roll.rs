use clap::Args;
use tablecast::Limits;

use crate::loader::Loader;
use crate::options::RollOptions;
use crate::report::CommandResult;
use crate::results;

/// Rolls a table, a list or dice
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast roll tavern
  tablecast roll 3d6+2 -n 6
  tablecast roll swamp.md                     a file's only table
  tablecast roll swamp:night -f notes/        a subtable
  tablecast roll 'birds#Cry' -f notes/        one column
  tablecast roll reaction@+2 -f notes/        with a modifier; @57 is a number rolled by hand
  tablecast roll 'treasure*1d4'               several at once
  tablecast roll 'beasts[danger<=level]' --set level=3 -f notes/
  tablecast roll rumor --state game.json      a deck that remembers")]
pub struct Roll {
    /// Dice, KEY[:SUBTABLE][FILTER][#COLUMN][@ROLL][*COUNT], or a file
    target: String,

    #[command(flatten)]
    options: RollOptions,
}

impl Roll {
    pub fn run(self, limits: Limits) -> CommandResult {
        let loader = Loader::new(&self.options.sources, &self.options.context.game, limits)?;
        let (library, target) = loader.library_for(&self.target)?;
        results::roll(&library, &library.target(&target)?, &self.options)
    }
}
