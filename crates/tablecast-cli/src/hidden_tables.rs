//! Notices a target that finds a built-in table although a file that was named has a table of that name.

use std::path::PathBuf;

use tablecast::internal::model::without_dice;
use tablecast::internal::notation::Target;
use tablecast::internal::quote;
use tablecast::internal::spelling::key_for;
use tablecast::{Code, Diagnostic, Library, Severity, TableInfo};

use crate::files;

/// A folder's notes have lists under all sorts of headings, so only the files among `paths` count.
pub fn warning(library: &Library, target: &str, paths: &[PathBuf]) -> Option<Diagnostic> {
    let named: Vec<String> = paths.iter().filter(|path| !path.is_dir()).map(|path| files::display_name(path)).collect();
    let key = key_for(&Target::parse(target).ok()?.key?);
    let has_name = |table: &TableInfo| {
        let title = key_for(table.title());
        without_dice(&title).unwrap_or(&title) == key
    };
    // Going through every table is slow in a large library, so first see whether any built-in table has the key.
    let is_built_in = |library: &Library| library.tables().any(|it| it.key() == key && it.file().is_none());
    if named.is_empty() || !is_built_in(&Library::new()) || !is_built_in(library) {
        return None;
    }
    let hidden = library
        .all_tables()
        .filter(has_name)
        .find(|it| it.file().is_some_and(|file| named.iter().any(|it| it == file)))?;
    let message = format!("{} is a built-in table, and not the one in {}", quote(&key), hidden.file()?);
    let tag = if hidden.is_loose() { ", or end its heading with `($list)`" } else { "" };
    let warning = Diagnostic::new(Code::HiddenTable, message).with_severity(Severity::Warning);
    Some(warning.with_help(format!("for that one, roll {}{tag}", quote(hidden.key()))))
}
