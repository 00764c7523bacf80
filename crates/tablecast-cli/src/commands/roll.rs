use std::path::Path;

use clap::Args;
use clap::error::ErrorKind;
use tablecast::internal::quote;
use tablecast::{Error, Limits};

use crate::header;
use crate::loader::Loader;
use crate::options::RollOptions;
use crate::output::printable;
use crate::report::CommandResult;
use crate::results;

/// Rolls a table, a list or dice
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast roll tavern
  tablecast roll 3d6+2 -n 6
  tablecast roll weather npc --log day.md     several in turn, kept in a file
  tablecast roll swamp.md                     a file's only table
  tablecast roll swamp:night -f notes/        a subtable
  tablecast roll 'birds#Cry' -f notes/        one column
  tablecast roll reaction@+2 -f notes/        with a modifier; @57 is a number rolled by hand
  tablecast roll 'treasure*1d4'               several at once
  tablecast roll 'beasts[danger<=level]' --set level=3 -f notes/
  tablecast roll loot --follow -f notes/      and do what the row says: \"Roll twice\"
  tablecast roll rumor --state game.json      a deck that remembers")]
pub struct Roll {
    /// Dice, KEY[:SUBTABLE][FILTER][#COLUMN][@ROLL][*COUNT], or a file; several are rolled in turn
    #[arg(required = true, value_name = "TARGET")]
    targets: Vec<String>,

    #[command(flatten)]
    options: RollOptions,
}

impl Roll {
    pub fn run(self, limits: Limits) -> CommandResult {
        // Without this, `roll 2d6 + 3` and `roll 2d6 +3` would give a total that lacks the 3.
        let signs = ['+', '-', '*', '/', '@', '#', ':', '['];
        let is_split = |pair: &[String]| {
            (pair[1].starts_with(signs) && !Path::new(&pair[1]).exists() && pair[1] != "-")
                || pair[0].ends_with(['+', '*', '@'])
        };
        if self.targets.windows(2).any(is_split) {
            let whole = quote(&format!("'{}'", self.targets.join(" ")));
            clap::Error::raw(
                ErrorKind::InvalidValue,
                printable(&format!("put a target with spaces in quotes: {whole}\n")),
            )
            .exit()
        }
        let loader = Loader::new(&self.options.sources, &self.options.context.game, limits)?;
        let (library, keys) = loader.library_for_all(&self.targets)?;
        let targets = self.targets.iter().zip(&keys).map(|(typed, key)| Ok((typed.as_str(), library.target(key)?)));
        let targets = targets.collect::<Result<Vec<_>, Error>>()?;
        header::print(&library, &keys, "$header", &self.options)?;
        results::roll(&library, &targets, &self.options)?;
        header::print(&library, &keys, "$footer", &self.options)
    }
}
