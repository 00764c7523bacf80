use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tablecast::Limits;
use tablecast_formats::Format;

use crate::files::{self, Reader, io_error};
use crate::output::Output;
use crate::report::{CommandResult, Warnings, host_error};

/// Writes tables in another format, with the same odds
#[derive(Args)]
#[command(after_help = "\
Examples:
  tablecast convert notes/ --to json -o tables.json
  tablecast convert swamp.xlsx --to markdown
  tablecast convert hoard --to markdown -o hoard.md       a built-in table, to edit")]
pub struct Convert {
    /// Files, folders, keys of built-in tables, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    to: Format,

    /// The file to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Fails if the format cannot hold everything
    #[arg(long)]
    strict: bool,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names = PossibleValuesParser::new(["json", "markdown", "csv", "foundry"]);
    names.try_map(|name| Format::from_name(&name.to_lowercase()).ok_or("no such format"))
}

impl Convert {
    pub fn run(self, limits: Limits) -> CommandResult {
        let mut reader = Reader::new(limits);
        for path in &self.paths {
            match key_in(path).and_then(tablecast_formats::built_in) {
                Some(document) => reader.documents.push(document),
                None => reader.add(path)?,
            }
        }
        reader.add_used_files();
        if let Some(output) = self.output.as_deref().filter(|output| reader.has_read(output)) {
            return Err(host_error(format!(
                "{} is one of the inputs, and was left as it is",
                files::display_name(output)
            ))
            .into());
        }
        let converted = tablecast_formats::convert(reader.documents, self.to)?;
        // A table that was written in Markdown reads best as it was written, with its comments.
        let as_written = match (&self.paths[..], self.to) {
            ([only], Format::Markdown) => key_in(only).and_then(tablecast_formats::built_in_markdown),
            _ => None,
        };
        let (text, warnings) = as_written.map_or((converted.text(), converted.warnings()), |text| (text, &[]));
        Warnings::report(&[&reader.unreadable, warnings].concat(), self.strict)?;
        match self.output.filter(|path| !files::is_stdin(path)) {
            // A copy of a built-in table is made to be edited, and its edits are nowhere else.
            Some(path) if self.paths.iter().all(|it| key_in(it).is_some()) && holds_other_text(&path, text) => {
                let error = host_error(format!("{} has other text, and was left as it is", files::display_name(&path)));
                Err(error.with_help("for a fresh copy, delete it or choose another name").into())
            }
            Some(path) => Ok(fs::write(&path, text).map_err(|cause| io_error("write", &path, &cause))?),
            None => {
                let mut out = Output::new();
                // In a pipe the text is data, and must keep its direction overrides.
                if io::stdout().is_terminal() { out.text(text) } else { out.raw(text) }?;
                Ok(out.finish()?)
            }
        }
    }
}

fn holds_other_text(path: &Path, text: &str) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|bytes| !bytes.is_empty() && bytes != text.as_bytes())
}

/// A word that names no file may be the key of a built-in table.
fn key_in(path: &Path) -> Option<&str> {
    path.to_str().filter(|_| !path.exists() && !files::is_stdin(path))
}
