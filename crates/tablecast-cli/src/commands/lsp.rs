use std::path::PathBuf;

use clap::{Args, ValueHint};
use tablecast::Limits;

use crate::loader::paths_or_default;
use crate::lsp::{self, Settings};
use crate::report::CommandResult;

/// Runs the language server, which an editor starts for you
#[derive(Args)]
#[command(after_help = "\
It speaks the Language Server Protocol on standard input and output, and reads the editor's folder.

Example:
  tablecast lsp -f shared/")]
pub struct Lsp {
    /// More tables that the folder's may refer to, which are not checked; repeatable [default: $TABLECAST_PATH]
    #[arg(short = 'f', long = "file", value_name = "PATH", value_hint = ValueHint::AnyPath)]
    others: Vec<PathBuf>,

    /// Changes nothing. Many editors pass it to every server
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn run(self, limits: Limits) -> CommandResult {
        Ok(lsp::serve(Settings { others: paths_or_default(&self.others), limits })?)
    }
}
