use clap::{ArgGroup, Args};
use tablecast::{Library, Limits, Target};

use super::odds_view as view;
use super::say::given_text;
use crate::options::{Setting, Sources};
use crate::output::Output;
use crate::play::Stage;
use crate::report::{Done, Failure, Warnings};
use crate::tables::Tables;

/// Gives the exact chance of each result
#[derive(Args)]
#[command(group = ArgGroup::new("what").required(true), after_help = "\
Examples:
  tablecast odds 4d6kh3                       a chart, with the mean and the spread
  tablecast odds weather                      the most likely results
  tablecast odds swamp.md --all               all of them
  tablecast odds reaction@+2 -f notes/        with a modifier
  tablecast odds encounter --rows             how often each row turns up, at any depth
  tablecast odds rumor --state game.json      the next card of a deck
  tablecast odds --text '{chance:33:a|{chance:33:b|c}}'")]
pub struct Odds {
    /// Dice, KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT], or a file
    #[arg(group = "what")]
    target: Option<String>,

    /// Text with directives, or - to read it from standard input
    #[arg(long, group = "what", allow_hyphen_values = true)]
    text: Option<String>,

    /// Gives each row's chance of being in a result, and how often it is on average
    #[arg(long)]
    rows: bool,

    /// Shows only the most likely COUNT [default: a screenful; all with --json or --rows]
    #[arg(short = 'n', long, value_name = "COUNT", conflicts_with_all = ["all", "json"])]
    count: Option<usize>,

    /// Shows all that were worked out
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    setting: Setting,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn run(self, limits: Limits) -> Done {
        let (library, target) = self.read(limits)?;
        let (mut stage, mut out) = (Stage::new(&library, &self.setting)?, Output::new());
        let count = self.count.or(self.all.then_some(usize::MAX));
        if self.rows {
            let odds = stage.scene().row_odds(&target)?;
            Warnings::report(odds.warnings(), self.sources.strict)?;
            if self.json { out.own(&(odds.to_json() + "\n")) } else { view::rows(&mut out, &odds, count) }?;
        } else {
            let odds = stage.scene().odds(&target)?;
            Warnings::report(odds.warnings(), self.sources.strict)?;
            if self.json { out.own(&(odds.to_json() + "\n")) } else { view::results(&mut out, &odds, count) }?;
        }
        Ok(out.finish()?)
    }

    fn read(&self, limits: Limits) -> Result<(Library, Target), Failure> {
        let text = self.text.clone().map(|text| given_text(text, &limits)).transpose()?;
        let tables = Tables::read(&self.sources, &self.setting.game, limits)?;
        if let Some(text) = text {
            let library = tables.library()?;
            return Ok((library.clone(), library.text(&text)?));
        }
        let (library, target) = tables.library_for(self.target.as_deref().unwrap_or_default())?;
        Ok((library.clone(), library.target(&target)?))
    }
}
