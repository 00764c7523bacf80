//! The options that several commands share.

use std::path::PathBuf;

use clap::{Args, ValueEnum, ValueHint};
use tablecast::{Ending, Limits};

#[derive(Args)]
pub struct Sources {
    /// A file or folder of tables, or - for standard input; repeatable [default: $TABLECAST_PATH]
    #[arg(short = 'f', long = "file", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,

    /// Fails on any warning
    #[arg(long)]
    pub strict: bool,
}

/// A game's own files. They may be in a folder of tables, and are not read as tables.
#[derive(Args)]
pub struct GameFiles {
    /// The file that holds lists' places, stored values, records and the generator
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,

    /// A JSON file of objects for texts to read
    #[arg(long, value_name = "FILE")]
    pub world: Option<PathBuf>,
}

/// The options that affect a result, other than the tables.
#[derive(Args)]
pub struct ContextOptions {
    /// Any text; the same seed gives the same results
    #[arg(long, allow_hyphen_values = true)]
    pub seed: Option<String>,

    #[command(flatten)]
    pub game: GameFiles,

    /// Gives each result a variable, or the value of an input; repeatable
    #[arg(long = "set", value_name = "NAME=VALUE", value_parser = parse_assignment)]
    pub vars: Vec<(String, String)>,

    /// The object or record that `this` means
    #[arg(long, value_name = "OBJECT")]
    pub this: Option<String>,

    /// Gives each column a roll of its own
    #[arg(long)]
    pub each_column: bool,

    /// Rolls the dice in a result's prose, as in "2d6 rats"
    #[arg(long)]
    pub roll_dice: bool,

    /// Does what a row says, such as "Roll twice" or "Roll on the Gems table"
    #[arg(long)]
    pub follow: bool,
}

/// The options of every command that makes results.
#[derive(Args)]
pub struct RollOptions {
    /// How many results to make
    #[arg(short = 'n', long, default_value_t = 1)]
    pub count: u64,

    #[command(flatten)]
    pub sources: Sources,

    #[command(flatten)]
    pub context: ContextOptions,

    /// Prints one JSON object for each result
    #[arg(long)]
    pub json: bool,

    /// Shows the seed, and every table, row and die behind each result
    #[arg(long)]
    pub explain: bool,

    /// Appends each result to a Markdown file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,

    /// What follows each result
    #[arg(long, value_enum, default_value_t = End::Newline)]
    pub end: End,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum End {
    Newline,
    Paragraph,
    RunOn,
}

impl From<End> for Ending {
    fn from(end: End) -> Ending {
        match end {
            End::Newline => Ending::Newline,
            End::Paragraph => Ending::Paragraph,
            End::RunOn => Ending::RunOn,
        }
    }
}

pub fn parse_assignment(typed: &str) -> Result<(String, String), &'static str> {
    match typed.split_once('=') {
        Some((name, value)) if !name.trim().is_empty() => Ok((name.trim().to_owned(), value.trim().to_owned())),
        _ => Err("write it as NAME=VALUE, such as level=5"),
    }
}

/// One parsed `--limit NAME=NUMBER`.
#[derive(Clone, Copy)]
pub struct LimitChange {
    set: fn(&mut Limits, u64),
    number: u64,
}

impl LimitChange {
    pub fn apply(self, limits: &mut Limits) {
        (self.set)(limits, self.number);
    }
}

pub fn parse_limit(typed: &str) -> Result<LimitChange, String> {
    const MAX_DEPTH: u64 = 100_000;
    let (name, number) = typed.split_once('=').ok_or("write it as NAME=NUMBER, such as depth=500")?;
    let number: u64 =
        number.replace([',', '_'], "").parse().map_err(|_| format!("`{number}` is not a whole number"))?;
    let (set, max): (fn(&mut Limits, u64), u64) = match name {
        "depth" => (|limits, number| limits.depth = number as u32, MAX_DEPTH),
        "steps" => (|limits, number| limits.steps = number, u64::MAX),
        "result-size" => (|limits, number| limits.result_size = number as usize, u32::MAX.into()),
        "dice" => (|limits, number| limits.dice = number as u32, u32::MAX.into()),
        "file-size" => (|limits, number| limits.file_size = number as usize, u32::MAX.into()),
        "odds-work" => (|limits, number| limits.odds_work = number, u64::MAX),
        _ => return Err("the limits are depth, steps, result-size, dice, file-size and odds-work".into()),
    };
    if number > max { Err(format!("{name} can be at most {max}")) } else { Ok(LimitChange { set, number }) }
}
