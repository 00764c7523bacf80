//! The Markdown file to which `--log` appends each result.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tablecast::Error;

use crate::files::{self, io_error};
use crate::output::printable;
use crate::report::host_error;

pub struct Log {
    path: PathBuf,
    file: File,
    /// The entries that are still to be written.
    held: String,
}

impl Log {
    pub fn open(path: &Path) -> Result<Log, Error> {
        // Appending would spoil a state, a sheet or a JSON file that is named by mistake.
        let name = path.to_string_lossy().to_lowercase();
        let is_prose = [".md", ".markdown", ".mdx", ".txt", ".text"].iter().any(|end| name.ends_with(end));
        if files::is_stdin(path) || (tablecast_formats::is_table_file(&name) && !is_prose) {
            let error = host_error(format!("{} cannot be a log", files::display_name(path)));
            return Err(error.with_help("a log is a Markdown file, such as session.md"));
        }
        let file = File::options().read(true).append(true).create(true).open(path);
        let mut file = file.map_err(|cause| io_error("log to", path, &cause))?;
        let mut last = [b'\n'];
        let _ = file.seek(SeekFrom::End(-1)).and_then(|_| file.read_exact(&mut last));
        Ok(Log { path: path.to_owned(), file, held: if last == *b"\n" { "" } else { "\n" }.to_owned() })
    }

    /// Adds a result as a block quote, under what was rolled.
    pub fn add(&mut self, rolled: &str, result: &str) {
        let rolled = printable(&rolled.split_whitespace().collect::<Vec<_>>().join(" ")).into_owned();
        let escaped = rolled.chars().flat_map(|c| "\\`*_[]<$".contains(c).then_some('\\').into_iter().chain([c]));
        self.held += &format!("\n> **{}**\n>\n", escaped.collect::<String>());
        let result = without_active_markup(&printable(result));
        let mut lines = result.lines().map(str::trim_end).peekable();
        while let Some(line) = lines.next() {
            // Without two spaces, Markdown would run a result's lines together.
            let line_break = if lines.peek().is_some_and(|next| !next.is_empty()) { "  " } else { "" };
            self.held += &if line.is_empty() { ">\n".to_owned() } else { format!("> {line}{line_break}\n") };
        }
    }

    pub fn held_bytes(&self) -> usize {
        self.held.len()
    }

    pub fn write(&mut self) -> Result<(), Error> {
        let entries = std::mem::take(&mut self.held);
        self.file.write_all(entries.as_bytes()).map_err(|cause| io_error("log to", &self.path, &cause))
    }
}

/// A template's emphasis, headings and links are kept. HTML, code that a plugin may run, and pictures, which a viewer
/// fetches unasked, become text.
fn without_active_markup(text: &str) -> String {
    text.replace('<', "&lt;").replace('`', "&#96;").replace("~~~", "&#126;~~").replace("![", "!&#91;")
}
