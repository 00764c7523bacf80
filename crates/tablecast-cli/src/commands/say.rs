use std::path::Path;

use clap::Args;
use tablecast::{Error, Limits};

use crate::options::Rolling;
use crate::report::Done;
use crate::tables::Tables;
use crate::{files, play};

/// Expands a text
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast say 'It was a {random:blue:red:yellow} flower.'
  tablecast say '{count:{roll:1d4}:wolf} and {a:{table:color}} owl'
  tablecast say '{stopping:Knock.|Knock again.|Nobody is in.}' --state game.json
  tablecast say '{this.alias} hits for {roll:{this.damage}}.' --world world.json --this troll")]
pub struct Say {
    /// Text with directives, or - to read it from standard input
    text: String,

    #[command(flatten)]
    options: Rolling,
}

impl Say {
    pub fn run(self, limits: Limits) -> Done {
        let text = given_text(self.text, &limits)?;
        let library = Tables::read(&self.options.sources, &self.options.setting.game, limits)?.library()?;
        play::roll(&library, &library.text(&text)?, &self.options)
    }
}

/// The text itself, or for `-` standard input without its last line end.
pub fn given_text(text: String, limits: &Limits) -> Result<String, Error> {
    if text != "-" {
        return Ok(text);
    }
    let text = files::read_text(Path::new("-"), limits)?;
    Ok(text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(&text).to_owned())
}
