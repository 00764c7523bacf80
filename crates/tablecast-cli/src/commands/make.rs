use clap::Args;
use tablecast::Limits;

use crate::options::Rolling;
use crate::play;
use crate::report::Done;
use crate::tables::Tables;

/// Makes a record whose fields stay put
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast make character --state game.json
  tablecast say '{character1.name} walks in.' --state game.json")]
pub struct Make {
    /// The key of a table with `fields`, or a file that holds one
    key: String,

    #[command(flatten)]
    options: Rolling,
}

impl Make {
    pub fn run(self, limits: Limits) -> Done {
        let tables = Tables::read(&self.options.sources, &self.options.setting.game, limits)?;
        let (library, key) = tables.library_for(&self.key)?;
        play::records(&library, &self.options, |mut scene| scene.make(&key))
    }
}
