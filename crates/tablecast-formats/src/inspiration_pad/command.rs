//! The words that make a line a command.

use crate::words::is_listed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Table,
    EndTable,
    Use,
    Set,
    Define,
    Prompt,
    MaxReps,
    Header,
    Footer,
    Title,
    Formatting,
    Type,
    Roll,
    Default,
    Shuffle,
}

const WORDS: [(&str, Command); 18] = [
    ("table", Command::Table),
    ("endtable", Command::EndTable),
    ("end table", Command::EndTable),
    ("use", Command::Use),
    ("set", Command::Set),
    ("define", Command::Define),
    ("prompt", Command::Prompt),
    ("maxreps", Command::MaxReps),
    ("maxrep", Command::MaxReps),
    ("max reps", Command::MaxReps),
    ("header", Command::Header),
    ("footer", Command::Footer),
    ("title", Command::Title),
    ("formatting", Command::Formatting),
    ("type", Command::Type),
    ("roll", Command::Roll),
    ("default", Command::Default),
    ("shuffle", Command::Shuffle),
];

/// If a line is a command, returns that and the offset of its value.
pub fn split_command(line: &str) -> Option<(Command, usize)> {
    with_colon(line).or_else(|| without_colon(line))
}

fn with_colon(line: &str) -> Option<(Command, usize)> {
    let (word, value) = line.split_once(':')?;
    Some((command_named(word.trim_end())?, line.len() - value.trim_start_matches(':').len()))
}

/// Most of the words can also start a row, as in `Table leg`. So the colon may be missing only where the rest is no prose.
fn without_colon(line: &str) -> Option<(Command, usize)> {
    let (word, value) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    let (command, value) = (command_named(word)?, value.trim());
    let is_name = |name: &str| !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    let is_meant = match command {
        Command::EndTable => value.is_empty(),
        Command::Set | Command::Define => value.split_once('=').is_some_and(|(name, _)| is_name(name.trim_end())),
        Command::Type => is_listed(&value.to_lowercase(), "weighted lookup dictionary"),
        Command::MaxReps => value.parse::<u32>().is_ok(),
        Command::Use => value.to_lowercase().ends_with(".ipt"),
        _ => false,
    };
    is_meant.then_some((command, word.len()))
}

fn command_named(word: &str) -> Option<Command> {
    WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, command)| command)
}
