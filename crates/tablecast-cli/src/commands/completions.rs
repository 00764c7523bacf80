use clap::{Args, CommandFactory};
use clap_complete::Shell;

use crate::Arguments;
use crate::output::Output;
use crate::report::CommandResult;

/// Prints completions for a shell
#[derive(Args)]
#[command(after_help = "Example:\n  tablecast completions bash > ~/.local/share/bash-completion/completions/tablecast")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> CommandResult {
        // Straight to standard output, the generator would panic on a closed pipe.
        let (mut script, mut out) = (Vec::new(), Output::new());
        clap_complete::generate(self.shell, &mut Arguments::command(), "tablecast", &mut script);
        out.raw(&String::from_utf8_lossy(&script))?;
        Ok(out.finish()?)
    }
}
