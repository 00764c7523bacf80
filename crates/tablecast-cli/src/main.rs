//! The `tablecast` program.

mod columns;
mod commands;
mod files;
mod folder;
mod header;
mod hidden_tables;
mod loader;
mod log;
mod lsp;
mod options;
mod output;
mod prompt;
mod report;
mod results;
mod session;
mod state_file;
mod stored;
mod used_files;

use std::process::ExitCode;

use clap::Parser;
use tablecast::Limits;

use commands::Command;
use report::Failure;

/// Bytes of stack to reserve for each level of a raised depth limit. A level needs much less.
const STACK_PER_LEVEL: usize = 8 << 10;
/// The stack that Linux and macOS give the main thread.
const USUAL_STACK: usize = 8 << 20;

/// Rolls random tables, dice and text that varies
#[derive(Parser)]
#[command(name = "tablecast", bin_name = "tablecast", version, after_help = EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    command: Command,

    /// Changes a limit: depth, steps, result-size, dice, file-size or odds-work
    #[arg(long = "limit", global = true, value_name = "NAME=NUMBER", display_order = 100)]
    #[arg(value_parser = options::parse_limit)]
    limits: Vec<options::LimitChange>,
}

const EXAMPLES: &str = "\
Examples:
  tablecast roll tavern                 a table that is built in
  tablecast roll 4d6kh3 -n 6            dice
  tablecast roll weather -f notes/      a table from your own files
  tablecast say '{name:dutch} wants {a:{table:color}} hat.'
  tablecast play -f notes/              one roll after another
  tablecast check notes/                find mistakes before play
  tablecast odds 2d6                    exact chances";

fn main() -> ExitCode {
    let Arguments { command, limits: changes } = Arguments::parse();
    let mut limits = Limits::default();
    changes.iter().for_each(|change| change.apply(&mut limits));
    let run = move || match command.run(limits) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Error(error)) => {
            report::error(&error);
            ExitCode::FAILURE
        }
    };
    if limits.depth <= Limits::default().depth && !cfg!(windows) {
        return run();
    }
    // The main thread's stack has a fixed size, which is too small for a raised depth limit, and only 1 MiB on Windows.
    let stack_size = (limits.depth as usize * STACK_PER_LEVEL).max(USUAL_STACK);
    match std::thread::Builder::new().stack_size(stack_size).spawn(run) {
        Ok(thread) => thread.join().unwrap_or(ExitCode::FAILURE),
        Err(cause) => {
            report::error(&report::host_error(format!("there is no room for this depth limit: {cause}")));
            ExitCode::FAILURE
        }
    }
}

#[test]
fn the_arguments_of_every_command_are_well_formed() {
    <Arguments as clap::CommandFactory>::command().debug_assert();
}
