//! The files that are loaded together, as `tablecast check FOLDER -f OTHERS` loads them, with the editor's unsaved
//! text in place of what is on disk.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::path::{self, Path, PathBuf};

use tablecast::{Document, Library};
use tablecast_editor::Finding;

use super::Settings;
use super::file::{File, Origin, Version};
use super::open_files::{OpenFiles, real_path};
use super::used::UsedFiles;
use crate::{folder, loader};

pub struct Project {
    /// A folder, or one file.
    root: PathBuf,
    pub real_root: PathBuf,
    pub is_folder: bool,
    /// In the order in which they are loaded.
    files: Vec<File>,
    is_listed: bool,
    /// What was read from each file, by its name, so that an edit reads only one file again.
    documents: HashMap<String, (Version, Document)>,
    pub library: Library,
    /// The library's findings, once they have been asked for.
    findings: OnceCell<Vec<Finding>>,
}

impl Project {
    pub fn of_folder(root: PathBuf) -> Project {
        Project { is_folder: true, ..Project::of_file(root) }
    }

    pub fn of_file(root: PathBuf) -> Project {
        let (files, documents, library) = (Vec::new(), HashMap::new(), Library::new());
        Project {
            real_root: real_path(&root),
            root,
            is_folder: false,
            files,
            is_listed: false,
            documents,
            library,
            findings: OnceCell::new(),
        }
    }

    /// Whether a file is the project's own, or is one that the project ignores. A link can lead out of the folder.
    pub fn covers(&self, real_path: &Path) -> bool {
        real_path.starts_with(&self.real_root) || self.file_at(real_path).is_some_and(|it| it.origin == Origin::Project)
    }

    pub fn file_at(&self, real_path: &Path) -> Option<&File> {
        self.files.iter().find(|file| file.real_path == real_path)
    }

    pub fn file_named(&self, name: &str) -> Option<&File> {
        self.files.iter().find(|file| file.name == name)
    }

    pub fn findings(&self) -> &[Finding] {
        self.findings.get_or_init(|| tablecast_editor::findings(&self.library))
    }

    pub fn forget_listing(&mut self) {
        self.is_listed = false;
    }

    /// Builds the library again if any file has changed.
    pub fn refresh(&mut self, open: &OpenFiles, settings: &Settings) {
        if !std::mem::replace(&mut self.is_listed, true) {
            self.files = self.list(open, &settings.others);
        }
        // An edit may have changed which files are used.
        self.files.retain(|file| file.origin != Origin::Used);
        let mut earlier = std::mem::take(&mut self.documents);
        let (mut has_changed, mut used) = (false, UsedFiles::default());
        for at in 0.. {
            let Some(file) = self.files.get(at) else { break };
            let in_editor = open.get(&file.real_path);
            let version = in_editor.map_or(file.on_disk, |it| Version::InEditor(it.revision));
            let known = earlier.remove(&file.name).filter(|(known, _)| *known == version);
            has_changed |= known.is_none();
            let read = || (version, file.read(in_editor.map(|it| &*it.text), &settings.limits));
            let (version, document) = known.unwrap_or_else(read);
            let found = used.of(file, &document, &self.root);
            self.documents.insert(file.name.clone(), (version, document));
            for path in found {
                let file = File::new(path, self.base(), Origin::Used);
                if self.file_at(&file.real_path).is_none() && self.file_named(&file.name).is_none() {
                    self.files.push(file);
                }
            }
        }
        has_changed |= !earlier.is_empty();
        if has_changed {
            let documents = self.files.iter().map(|file| self.documents[&file.name].1.clone());
            self.library = loader::build(documents.collect(), settings.limits);
            self.findings.take();
        }
    }

    /// The folder that the files' names start from.
    fn base(&self) -> &Path {
        if self.is_folder { &self.root } else { self.root.parent().unwrap_or(&self.root) }
    }

    fn list(&self, open: &OpenFiles, others: &[PathBuf]) -> Vec<File> {
        let in_folder = |folder: &Path| folder::table_files(folder).flatten().collect::<Vec<_>>();
        let mut own = if self.is_folder { in_folder(&self.root) } else { Vec::new() };
        let unlisted = open.keys().filter(|path| !(self.is_folder && path.exists()));
        let unlisted = unlisted.filter(|path| tablecast_formats::is_table_file(&path.to_string_lossy()));
        let unlisted = unlisted.filter_map(|path| path.strip_prefix(&self.real_root).ok());
        own.extend(unlisted.map(|inner| self.root.components().chain(inner.components()).collect()));
        own.sort();
        let base = self.base();
        let mut files: Vec<_> = own.into_iter().map(|path| File::new(path, base, Origin::Project)).collect();
        for other in others.iter().filter_map(|path| path::absolute(path).ok()).filter(|path| path.exists()) {
            match other.is_dir() {
                true => files.extend(in_folder(&other).into_iter().map(|it| File::new(it, base, Origin::OtherFolder))),
                false => files.push(File::new(other, base, Origin::OtherFile)),
            }
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(file.real_path.clone()));
        files
    }
}
