use std::path::Path;

use clap::Args;
use tablecast::{Error, Limits};

use crate::loader::Loader;
use crate::options::RollOptions;
use crate::report::CommandResult;
use crate::{files, results};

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
    options: RollOptions,
}

impl Say {
    pub fn run(self, limits: Limits) -> CommandResult {
        let text = text_or_stdin(self.text, &limits)?;
        let library = Loader::new(&self.options.sources, &self.options.context.game, limits)?.library()?;
        results::roll(&library, &[(&text, library.text(&text)?)], &self.options)
    }
}

/// Returns the text itself or, if it is `-`, standard input without its last line ending.
pub fn text_or_stdin(text: String, limits: &Limits) -> Result<String, Error> {
    if text != "-" {
        return Ok(text);
    }
    let text = files::read_text(Path::new("-"), limits)?;
    Ok(text.strip_suffix("\r\n").or(text.strip_suffix('\n')).unwrap_or(&text).to_owned())
}
