use clap::Args;
use tablecast::Limits;

use crate::options::Rolling;
use crate::play;
use crate::report::Done;
use crate::tables::Tables;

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
  tablecast roll rumor --state game.json      a deck that remembers")]
pub struct Roll {
    /// Dice, KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT], or a file
    target: String,

    #[command(flatten)]
    options: Rolling,
}

impl Roll {
    pub fn run(self, limits: Limits) -> Done {
        let tables = Tables::read(&self.options.sources, &self.options.setting.game, limits)?;
        let (library, target) = tables.library_for(&self.target)?;
        play::roll(&library, &library.target(&target)?, &self.options)
    }
}
