//! The commands, one in each file.

mod check;
mod completions;
mod convert;
mod list;
mod make;
mod man;
mod name;
mod odds;
mod odds_view;
mod reroll;
mod reset;
mod roll;
mod say;
mod show;

use clap::Subcommand;
use tablecast::Limits;

use crate::report::CommandResult;

#[derive(Subcommand)]
pub enum Command {
    Roll(roll::Roll),
    Say(say::Say),
    Name(name::Name),
    Make(make::Make),
    Reroll(reroll::Reroll),
    Reset(reset::Reset),
    List(list::List),
    Show(show::Show),
    Odds(odds::Odds),
    Check(check::Check),
    Convert(convert::Convert),
    Completions(completions::Completions),
    Man(man::Man),
}

impl Command {
    pub fn run(self, limits: Limits) -> CommandResult {
        match self {
            Command::Roll(command) => command.run(limits),
            Command::Say(command) => command.run(limits),
            Command::Name(command) => command.run(limits),
            Command::Make(command) => command.run(limits),
            Command::Reroll(command) => command.run(limits),
            Command::Reset(command) => command.run(limits),
            Command::List(command) => command.run(limits),
            Command::Show(command) => command.run(limits),
            Command::Odds(command) => command.run(limits),
            Command::Check(command) => command.run(limits),
            Command::Convert(command) => command.run(limits),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
