//! Finds the files that a project's generators include with `Use:`, in the places where the command line looks.

use std::collections::HashMap;
use std::path::{self, Path, PathBuf};

use tablecast::Document;

use super::file::{File, Origin};
use super::open_files::real_path;
use crate::used_files::{Finder, Reach};

#[derive(Default)]
pub struct UsedFiles {
    finder: Finder,
    /// A used file may read only what the generator that led to it may.
    reaches: HashMap<PathBuf, Reach>,
}

impl UsedFiles {
    /// Returns the paths of the files that one file uses. `root` is the project's folder, or its one file.
    pub fn of(&mut self, file: &File, document: &Document, root: &Path) -> Vec<PathBuf> {
        let wanted = tablecast_formats::used_paths(document);
        if wanted.is_empty() {
            return Vec::new();
        }
        let reach = match (file.origin, self.reaches.get(&file.real_path)) {
            (Origin::Used, Some(reach)) => reach.clone(),
            (Origin::Project, _) => self.finder.reach(&file.path, root),
            _ => self.finder.reach(&file.path, &file.path),
        };
        let found = wanted.iter().filter_map(|parts| self.finder.find(parts, &file.path, &reach));
        let found: Vec<_> = found.filter_map(|path| path::absolute(path).ok()).collect();
        for path in &found {
            self.reaches.entry(real_path(path)).or_insert_with(|| reach.clone());
        }
        found
    }
}
