//! The rules of `.tablecastignore` and `.ignore` files, applied as the program applies them. The host walks the folders,
//! because WebAssembly cannot.

use std::collections::HashMap;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

/// The names of ignore files. A rule in the first kind, in whatever folder, overrides any in the second.
const NAMES: [&str; 2] = [".tablecastignore", ".ignore"];

/// The ignore files that have been read, by path. Every path here is absolute, and has `/` between its parts.
#[derive(Default)]
pub struct IgnoreFiles(HashMap<String, Gitignore>);

impl IgnoreFiles {
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        let mut rules = GitignoreBuilder::new(".");
        for line in String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').lines() {
            // As in Git, a line that is no pattern matches nothing.
            let _ = rules.add_line(None, line);
        }
        self.0.extend(rules.build().ok().map(|rules| (path.to_owned(), rules)));
    }

    /// Whether the nearest ignore file that has a rule for a path leaves it out.
    pub fn leave_out(&self, path: &str, is_folder: bool) -> bool {
        let mut verdicts = NAMES.iter().flat_map(|name| {
            path.rmatch_indices('/').filter_map(move |(at, _)| {
                Some(self.0.get(&format!("{}/{name}", &path[..at]))?.matched(&path[at + 1..], is_folder))
            })
        });
        verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
    }
}
