//! The words that make a line a command.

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

const WORDS: [(&str, Command); 15] = [
    ("table", Command::Table),
    ("endtable", Command::EndTable),
    ("use", Command::Use),
    ("set", Command::Set),
    ("define", Command::Define),
    ("prompt", Command::Prompt),
    ("maxreps", Command::MaxReps),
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
    let (word, value) = match line.split_once(':') {
        Some((word, _)) => (word.trim_end(), word.len() + 1),
        None if line.trim_end().eq_ignore_ascii_case("endtable") => return Some((Command::EndTable, line.len())),
        None => return None,
    };
    WORDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(word)).map(|&(_, command)| (command, value))
}
