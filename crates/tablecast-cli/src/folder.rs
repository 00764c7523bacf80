//! Finds the files in a folder that may hold tables.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use ignore::{DirEntry, WalkBuilder};
use tablecast::Error;

use crate::files::{canonical_path, io_error};

/// Returns the files with a known extension at any depth, in order of name, and an error for each that cannot be reached.
///
/// `.tablecastignore` and `.ignore` files leave paths out. `.gitignore` does not, because it often lists a game master's
/// private notes, which are the very tables to roll on.
pub fn table_files(folder: &Path) -> impl Iterator<Item = Result<PathBuf, Error>> {
    // Each folder is entered only once, so symbolic links cannot cause a loop or repeated work.
    let entered = Mutex::new(HashSet::from([canonical_path(folder)]));
    let is_new = move |folder: &Path| entered.lock().is_ok_and(|mut entered| entered.insert(canonical_path(folder)));
    let walk = WalkBuilder::new(folder)
        .standard_filters(false)
        .parents(true)
        .ignore(true)
        .add_custom_ignore_filename(".tablecastignore")
        .follow_links(true)
        .sort_by_file_name(Ord::cmp)
        .filter_entry(move |entry| {
            !is_always_skipped(entry) && (!entry.file_type().is_some_and(|it| it.is_dir()) || is_new(entry.path()))
        })
        .build();
    walk.filter_map(|entry| match entry {
        Ok(entry) => {
            let is_wanted = entry.file_type().is_some_and(|it| it.is_file()) && is_table_file(entry.path());
            is_wanted.then(|| Ok(entry.into_path()))
        }
        Err(error) => {
            let path = path_of(&error).filter(|path| is_table_file(path) || path.is_dir())?;
            Some(Err(io_error("read", path, &root_cause(error.io_error()?))))
        }
    })
}

fn path_of(error: &ignore::Error) -> Option<&Path> {
    match error {
        ignore::Error::WithPath { path, .. } => Some(path),
        ignore::Error::WithDepth { err, .. } => path_of(err),
        _ => None,
    }
}

/// Returns the system's own error, because the walker's repeats the path.
fn root_cause(error: &std::io::Error) -> std::io::Error {
    let causes = std::iter::successors(Some(error as &dyn std::error::Error), |error| error.source());
    std::io::Error::other(causes.last().map(ToString::to_string).unwrap_or_default())
}

fn is_table_file(path: &Path) -> bool {
    tablecast_formats::is_table_file(&path.to_string_lossy())
}

/// Whether this is a hidden file, a Microsoft Office lock file or `node_modules`.
fn is_always_skipped(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with('.') || name.starts_with("~$") || name == "node_modules"
}
