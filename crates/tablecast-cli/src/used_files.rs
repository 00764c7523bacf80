//! Finds the files that an Inspiration Pad generator includes with `Use:`.
//!
//! A generator may come from anyone, so it can reach only `.ipt` files, and only in the folder that it was loaded from or
//! in the library folder `Common` above that.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use crate::files::canonical_path;

/// The folders that one generator, and the files that it uses, may read from.
#[derive(Clone)]
pub struct Reach {
    /// The folder that was loaded, or else the one that the named file is in.
    folder: PathBuf,
    common: Option<PathBuf>,
}

/// Looks up names on disk, ignoring letter case as Windows does.
#[derive(Default)]
pub struct Finder {
    /// The entries of each folder that has been read, by their names in lower case.
    folders: HashMap<PathBuf, HashMap<String, PathBuf>>,
}

impl Finder {
    /// `loaded` is the file itself or a folder that it is in.
    pub fn reach(&mut self, file: &Path, loaded: &Path) -> Reach {
        let folder = canonical_path(or_current(if loaded == file { folder_of(file) } else { loaded }));
        let own = canonical_path(or_current(folder_of(file)));
        let common = own.ancestors().find_map(|above| self.child(above, "common").filter(|it| it.is_dir()));
        Reach { folder, common }
    }

    /// Finds a file from the parts of its path. Generators are often shared without the folders that their authors had,
    /// so the path is also tried without its first folders.
    pub fn find(&mut self, parts: &[String], user: &Path, reach: &Reach) -> Option<PathBuf> {
        let bases = [Some(folder_of(user)), Some(&*reach.folder), reach.common.as_deref()];
        let mut tries =
            (0..parts.len()).flat_map(|skipped| bases.into_iter().flatten().map(move |base| (base, skipped)));
        let found = tries.find_map(|(base, skipped)| {
            let path = parts[skipped..].iter().try_fold(base.to_owned(), |folder, name| self.child(&folder, name))?;
            Some(path).filter(|path| reach.allows(path) && canonical_path(path) != canonical_path(user))
        })?;
        // Messages are shorter with a path that starts from the current folder.
        let here = std::env::current_dir().map(|here| canonical_path(&here)).unwrap_or_default();
        Some(found.strip_prefix(here).map_or(found.clone(), Path::to_owned))
    }

    fn child(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        if name == ".." {
            return Some(folder.join(name));
        }
        let entries = self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let names = fs::read_dir(or_current(folder)).into_iter().flatten().flatten().map(|entry| entry.file_name());
            let mut names: Vec<_> = names.collect();
            names.sort();
            names.into_iter().map(|name| (name.to_string_lossy().to_lowercase(), folder.join(name))).collect()
        });
        entries.get(name).cloned()
    }
}

impl Reach {
    /// It goes by where a file really is, so neither `..` nor a symbolic link leads out.
    fn allows(&self, path: &Path) -> bool {
        let real = canonical_path(path);
        let is_inside = [&self.folder].into_iter().chain(&self.common).any(|it| real.starts_with(canonical_path(it)));
        is_inside && real.is_file() && real.extension().is_some_and(|it| it.eq_ignore_ascii_case("ipt"))
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn or_current(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}
