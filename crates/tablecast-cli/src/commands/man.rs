use std::path::PathBuf;

use clap::{Args, CommandFactory};

use crate::Arguments;
use crate::files::io_error;
use crate::output::Output;
use crate::report::CommandResult;

/// Prints the man page
#[derive(Args)]
#[command(after_help = "Examples:\n  tablecast man | man -l -\n  tablecast man -o ~/.local/share/man/man1")]
pub struct Man {
    /// Writes it, and a page for each command, into this folder
    #[arg(short, long, value_name = "FOLDER")]
    output: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> CommandResult {
        if let Some(folder) = self.output {
            let written =
                std::fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(Arguments::command(), &folder));
            return Ok(written.map_err(|cause| io_error("write", &folder, &cause))?);
        }
        let (mut page, mut out) = (Vec::new(), Output::new());
        clap_mangen::Man::new(Arguments::command()).render(&mut page)?;
        out.raw(&String::from_utf8_lossy(&page))?;
        Ok(out.finish()?)
    }
}
