//! The commands, one in each file.

mod check;
mod completions;
mod convert;
mod list;
mod lock;
mod lsp;
mod make;
mod man;
mod name;
mod odds;
mod odds_view;
mod play;
mod reroll;
mod reset;
mod roll;
mod say;
mod set;
mod show;

use clap::Subcommand;
use tablecast::{Limits, Roller};

use crate::report::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    Roll(roll::Roll),
    Say(say::Say),
    Play(play::Play),
    Name(name::Name),
    Make(make::Make),
    Reroll(reroll::Reroll),
    Set(set::Set),
    /// Keeps a record's field from being rolled again
    #[command(after_help = "Example:\n  tablecast lock character1.name --state game.json")]
    Lock(lock::Fields),
    /// Lets a locked field be rolled again
    #[command(after_help = "Example:\n  tablecast unlock character1.name --state game.json")]
    Unlock(lock::Fields),
    Reset(reset::Reset),
    List(list::List),
    Show(show::Show),
    Odds(odds::Odds),
    Check(check::Check),
    Convert(convert::Convert),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(self, limits: Limits) -> CommandResult {
        match self {
            Command::Roll(command) => command.run(limits),
            Command::Say(command) => command.run(limits),
            Command::Play(command) => command.run(limits),
            Command::Name(command) => command.run(limits),
            Command::Make(command) => command.run(limits),
            Command::Reroll(command) => command.run(limits),
            Command::Set(command) => command.run(limits),
            Command::Lock(command) => command.run(limits, Roller::lock),
            Command::Unlock(command) => command.run(limits, Roller::unlock),
            Command::Reset(command) => command.run(limits),
            Command::List(command) => command.run(limits),
            Command::Show(command) => command.run(limits),
            Command::Odds(command) => command.run(limits),
            Command::Check(command) => command.run(limits),
            Command::Convert(command) => command.run(limits),
            Command::Lsp(command) => command.run(limits),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
