//! One file of a project: reading it, and finding places in it.

use std::borrow::Cow;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use lsp_types::Url;
use tablecast::{Document, Limits};
use tablecast_editor::{Location, ranges_in};

use super::open_files::{OpenFiles, real_path};
use super::positions::Positions;
use crate::files;

pub struct File {
    /// Its name in the library.
    pub name: String,
    pub path: PathBuf,
    pub real_path: PathBuf,
    pub origin: Origin,
    pub on_disk: Version,
}

/// Whether it is the project's own, was given with `-f`, or is loaded only because a generator uses it.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Project,
    OtherFolder,
    OtherFile,
    Used,
}

/// What shows that a file has changed: the editor's revision, or else its size and time.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    InEditor(u64),
    OnDisk(Option<(u64, Option<SystemTime>)>),
}

impl File {
    pub fn new(path: PathBuf, base: &Path, origin: Origin) -> File {
        let on_disk = Version::OnDisk(path.metadata().ok().map(|it| (it.len(), it.modified().ok())));
        let name = files::display_name(path.strip_prefix(base).unwrap_or(&path));
        File { name, real_path: real_path(&path), path, origin, on_disk }
    }

    pub fn read(&self, in_editor: Option<&str>, limits: &Limits) -> Document {
        let bytes =
            in_editor.map_or_else(|| files::read(&self.path, limits).map(Cow::Owned), |it| Ok(it.as_bytes().into()));
        match (bytes, self.origin) {
            (Err(error), _) => Document::from_error(&self.name, tablecast::Error::new(error.code(), error.message())),
            (Ok(bytes), Origin::OtherFile) => tablecast_formats::read_with_limits(&self.name, &bytes, limits),
            (Ok(bytes), Origin::Used) => tablecast_formats::read_used(&self.name, &bytes, limits),
            (Ok(bytes), _) => tablecast_formats::read_in_folder(&self.name, &bytes, limits),
        }
    }

    /// Returns where the editor finds some locations in this file, whether or not it is open.
    pub fn locate(&self, locations: &[&Location], open: &OpenFiles) -> Option<(Url, Vec<lsp_types::Range>)> {
        let saved;
        let (url, text) = match open.get(&self.real_path) {
            Some(file) => (file.url.clone(), &*file.text),
            None => {
                // The text as it was read stands in for a file that is too large, or is not UTF-8.
                let is_read = !locations.first()?.file_text().is_empty();
                saved = is_read.then(|| fs::read_to_string(&self.path).ok()).flatten().filter(|it| !it.contains('\0'));
                let text = saved.as_deref().map(|text| text.trim_start_matches('\u{feff}'));
                (Url::from_file_path(&self.path).ok()?, text.unwrap_or(locations.first()?.file_text()))
            }
        };
        let positions = Positions::new(text);
        Some((url, ranges_in(text, locations.iter().copied()).into_iter().map(|it| positions.range(it)).collect()))
    }
}
