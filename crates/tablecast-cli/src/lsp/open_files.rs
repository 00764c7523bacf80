//! The files that are open in the editor, and how a file is recognised under any of its names.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use lsp_types::Url;

/// The files that are open in the editor, by their [`real_path`].
pub type OpenFiles = HashMap<PathBuf, OpenFile>;

pub struct OpenFile {
    /// As the editor spells it.
    pub url: Url,
    pub text: String,
    pub revision: u64,
}

pub fn path_of(url: &Url) -> Option<PathBuf> {
    url.to_file_path().ok().filter(|_| url.scheme() == "file")
}

/// Returns one spelling for all the ways to reach a file, even if it has not been saved yet.
pub fn real_path(path: &Path) -> PathBuf {
    let mut existing = path.ancestors().filter_map(|it| Some((it.canonicalize().ok()?, path.strip_prefix(it).ok()?)));
    existing
        .next()
        .map_or_else(|| path.to_owned(), |(start, rest)| start.components().chain(rest.components()).collect())
}
