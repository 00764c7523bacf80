//! The editor's folders and open files, and the project that each file belongs to.

use std::path::{Path, PathBuf};

use lsp_types::Url;

use super::Settings;
use super::open_files::{OpenFile, OpenFiles, path_of, real_path};
use super::project::Project;

pub struct Workspace {
    settings: Settings,
    open: OpenFiles,
    /// One for each of the editor's folders, and one for each open file that is in none of them.
    projects: Vec<Project>,
    /// How many texts the editor has sent.
    revisions: u64,
}

impl Workspace {
    pub fn new(settings: Settings) -> Workspace {
        Workspace { settings, open: OpenFiles::new(), projects: Vec::new(), revisions: 0 }
    }

    pub fn add_folder(&mut self, url: &Url) {
        self.remove_folder(url);
        self.projects.extend(path_of(url).map(Project::of_folder));
    }

    pub fn remove_folder(&mut self, url: &Url) {
        let root = path_of(url).map(|path| real_path(&path));
        self.projects.retain(|project| Some(&project.real_root) != root.as_ref());
    }

    /// Returns `None` for a text that is no file, such as an old version in a comparison.
    pub fn set_text(&mut self, url: Url, text: String) -> Option<()> {
        self.revisions += 1;
        self.open.insert(real_path(&path_of(&url)?), OpenFile { url, text, revision: self.revisions });
        Some(())
    }

    pub fn close(&mut self, url: &Url) {
        self.open.retain(|_, file| file.url != *url);
    }

    /// Makes the next [`refresh`](Workspace::refresh) look at the disk again.
    pub fn forget_listings(&mut self) {
        self.projects.iter_mut().for_each(Project::forget_listing);
    }

    /// Brings every project up to date.
    pub fn refresh(&mut self) {
        let Workspace { settings, open, projects, .. } = self;
        let folders = projects.iter_mut().filter(|project| project.is_folder);
        folders.for_each(|project| project.refresh(open, settings));
        let is_alone = |path: &&PathBuf| !projects.iter().any(|project| project.is_folder && project.covers(path));
        let mut alone: Vec<_> = open.keys().filter(is_alone).cloned().collect();
        projects.retain(|project| project.is_folder || alone.contains(&project.real_root));
        alone.retain(|path| projects.iter().all(|project| project.real_root != *path));
        projects.extend(alone.into_iter().map(Project::of_file));
        let files = projects.iter_mut().filter(|project| !project.is_folder);
        files.for_each(|project| project.refresh(open, settings));
    }

    pub fn projects(&self) -> &[Project] {
        &self.projects
    }

    pub fn open_files(&self) -> &OpenFiles {
        &self.open
    }

    /// Returns the project that speaks for a file. Of two folders, one inside the other, that is the inner one.
    pub fn project_of(&self, path: &Path) -> Option<&Project> {
        self.projects.iter().filter(|it| it.covers(path)).max_by_key(|it| it.real_root.components().count())
    }
}
