use clap::{ArgGroup, Args};
use tablecast::{Library, Limits, Target};

use super::odds_view as view;
use super::say::text_or_stdin;
use crate::loader::Loader;
use crate::options::{ContextOptions, Sources};
use crate::output::Output;
use crate::report::{CommandResult, Failure, Warnings};
use crate::session::RollContext;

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
    /// Dice, KEY[:SUBTABLE][FILTER][#COLUMN][@ROLL][*COUNT], or a file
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
    context: ContextOptions,

    /// Prints one JSON object
    #[arg(long)]
    json: bool,
}

impl Odds {
    pub fn run(self, limits: Limits) -> CommandResult {
        let (library, target) = self.read(limits)?;
        let (mut context, mut out) = (RollContext::new(&library, &self.context)?, Output::new());
        let count = self.count.or(self.all.then_some(usize::MAX));
        if self.rows {
            let odds = context.scene().row_odds(&target)?;
            Warnings::report(odds.warnings(), self.sources.strict)?;
            if self.json { out.raw(&(odds.to_json() + "\n")) } else { view::rows(&mut out, &odds, count) }?;
        } else {
            let odds = context.scene().odds(&target)?;
            Warnings::report(odds.warnings(), self.sources.strict)?;
            if self.json { out.raw(&(odds.to_json() + "\n")) } else { view::results(&mut out, &odds, count) }?;
        }
        Ok(out.finish()?)
    }

    fn read(&self, limits: Limits) -> Result<(Library, Target), Failure> {
        let text = self.text.clone().map(|text| text_or_stdin(text, &limits)).transpose()?;
        let loader = Loader::new(&self.sources, &self.context.game, limits)?;
        if let Some(text) = text {
            let library = loader.library()?;
            return Ok((library.clone(), library.text(&text)?));
        }
        let (library, target) = loader.library_for(self.target.as_deref().unwrap_or_default())?;
        Ok((library.clone(), library.target(&target)?))
    }
}
