//! Reads the lines that `play` rolls: with history and completion on a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::history::MemHistory;
use rustyline::{CompletionType, Config, Context, Editor, Helper, highlight, hint, validate};
use tablecast::{Error, Library, Limits};

use crate::files::io_error;
use crate::output::printable;
use crate::report::host_error;

pub struct Prompt {
    /// `None` unless a person is typing.
    editor: Option<Editor<Keys, MemHistory>>,
}

/// The targets that Tab completes.
#[derive(Default)]
struct Keys(Vec<String>);

impl Prompt {
    pub fn new() -> Prompt {
        let config = Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let is_typed = io::stdin().is_terminal() && io::stdout().is_terminal();
        Prompt { editor: is_typed.then(|| Editor::with_history(config, MemHistory::new()).ok()).flatten() }
    }

    pub fn is_typed(&self) -> bool {
        self.editor.is_some()
    }

    pub fn complete_from(&mut self, library: &Library) {
        let Some(editor) = &mut self.editor else { return };
        let mut keys = Vec::new();
        for table in library.all_tables() {
            keys.push(table.key().to_owned());
            keys.extend(
                table.subtables().filter(|name| *name != "default").map(|name| format!("{}:{name}", table.key())),
            );
        }
        keys.retain(|key| printable(key) == **key);
        keys.sort_unstable();
        editor.set_helper(Some(Keys(keys)));
    }

    /// Returns `None` at the end of the input. Ctrl-C drops the line that is being typed.
    pub fn read_line(&mut self, limits: &Limits) -> Result<Option<String>, Error> {
        let Some(editor) = &mut self.editor else { return read_from_pipe(limits) };
        loop {
            match editor.readline("> ") {
                Ok(line) => return Ok(Some(line)),
                Err(ReadlineError::Eof) => return Ok(None),
                Err(ReadlineError::Interrupted) => {}
                Err(cause) => return Err(host_error(format!("cannot read the terminal: {cause}"))),
            }
        }
    }
}

fn read_from_pipe(limits: &Limits) -> Result<Option<String>, Error> {
    let mut line = Vec::new();
    let read = io::stdin().lock().take(limits.file_size as u64 + 1).read_until(b'\n', &mut line);
    limits.check_file_size(read.map_err(|cause| io_error("read", Path::new("-"), &cause))? as u64)?;
    let text = String::from_utf8(line).map_err(|_| host_error("stdin is not UTF-8 text".to_owned()))?;
    Ok((!text.is_empty()).then(|| text.trim_start_matches('\u{feff}').to_owned()))
}

impl Completer for Keys {
    type Candidate = String;

    /// Completes the whole line, or the target of a directive in it. Subtables are offered after their table's colon.
    fn complete(&self, line: &str, end: usize, _: &Context) -> rustyline::Result<(usize, Vec<String>)> {
        let start =
            line[..end].rfind("table:").filter(|&at| line[..at].ends_with('{')).map_or(0, |at| at + "table:".len());
        let typed = line[start..end].to_lowercase().replace(' ', "_");
        let fits =
            |key: &&String| key.to_lowercase().starts_with(&typed) && (typed.contains(':') || !key.contains(':'));
        Ok((start, self.0.iter().filter(fits).cloned().collect()))
    }
}

impl hint::Hinter for Keys {
    type Hint = String;
}

impl highlight::Highlighter for Keys {}

impl validate::Validator for Keys {}

impl Helper for Keys {}

#[test]
fn tab_completes_keys_and_then_subtables() {
    let keys = Keys(["gems", "gems:rare", "ghost_ship", "npc"].map(String::from).to_vec());
    let complete = |line: &str| keys.complete(line, line.len(), &Context::new(&MemHistory::new())).unwrap();
    assert_eq!(complete("G"), (0, vec!["gems".to_owned(), "ghost_ship".to_owned()]));
    assert_eq!(complete("gems:"), (0, vec!["gems:rare".to_owned()]));
    assert_eq!(complete("a {table:ghost s"), (9, vec!["ghost_ship".to_owned()]));
}
