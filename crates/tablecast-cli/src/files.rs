//! Reading files, folders and standard input, within the file size limit.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tablecast::{DataWorld, Diagnostic, Document, Error, Limits};

use crate::folder;
use crate::options::GameFiles;
use crate::report::host_error;
use crate::used_files::{Finder, Reach};

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Returns the name that messages use for a path. A table without a key gets its key from this name. It has `/`
/// between folders on Windows too, so that output is the same everywhere.
pub fn display_name(path: &Path) -> String {
    if is_stdin(path) {
        return "stdin".to_owned();
    }
    path.strip_prefix(".").unwrap_or(path).display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
}

/// Makes the error `cannot VERB PATH: CAUSE`, leaving out the operating system's error number.
pub fn io_error(verb: &str, path: &Path, cause: &io::Error) -> Error {
    // Each system has its own words for the most common cause.
    let cause = match cause.kind() {
        io::ErrorKind::NotFound => "No such file or directory".to_owned(),
        _ => cause.to_string(),
    };
    host_error(format!(
        "cannot {verb} {}: {}",
        display_name(path),
        cause.split(" (os error").next().unwrap_or_default()
    ))
}

pub fn read(path: &Path, limits: &Limits) -> Result<Vec<u8>, Error> {
    let check_size =
        |size| limits.check_file_size(size).map_err(|error| error.with_place(&display_name(path), "", 0..0));
    // A pipe has no size to check beforehand, so reading stops one byte past the limit.
    let max_read = limits.file_size as u64 + 1;
    let mut bytes = Vec::new();
    if is_stdin(path) {
        io::stdin().take(max_read).read_to_end(&mut bytes)
    } else {
        let file = File::open(path).map_err(|cause| io_error("read", path, &cause))?;
        let size = file.metadata().map_or(0, |metadata| metadata.len());
        check_size(size)?;
        bytes.reserve_exact(size as usize + 1);
        file.take(max_read).read_to_end(&mut bytes)
    }
    .map_err(|cause| io_error("read", path, &cause))?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

pub fn read_text(path: &Path, limits: &Limits) -> Result<String, Error> {
    let text = String::from_utf8(read(path, limits)?)
        .map_err(|_| host_error(format!("{} is not UTF-8 text", display_name(path))))?;
    Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
}

/// Reads the file that `--world` names, if there is one.
pub fn read_world(game: &GameFiles, limits: &Limits) -> Result<Option<DataWorld>, Error> {
    let read = |path: &Path| DataWorld::from_json(&display_name(path), &read_text(path, limits)?);
    game.world.as_deref().map(read).transpose()
}

/// Reads table files and folders. A file that is named several times is read only once.
pub struct Reader {
    limits: Limits,
    seen: HashSet<PathBuf>,
    /// The files in folders that were taken to hold no table, each with the index of its document. One of them that is
    /// then named by itself is read again.
    passed_over: HashMap<PathBuf, usize>,
    /// The files that use others which have not been looked for yet, each with the paths that it names.
    users: Vec<(PathBuf, Vec<Vec<String>>, Reach)>,
    finder: Finder,
    pub documents: Vec<Document>,
    /// Files in folders that could not be opened.
    pub unreadable: Vec<Diagnostic>,
}

impl Reader {
    pub fn new(limits: Limits) -> Reader {
        Reader {
            limits,
            seen: HashSet::new(),
            passed_over: HashMap::new(),
            users: Vec::new(),
            finder: Finder::default(),
            documents: Vec::new(),
            unreadable: Vec::new(),
        }
    }

    /// Whether a path is one of the files that have been read, under whatever name.
    pub fn has_read(&self, path: &Path) -> bool {
        path.is_file()
            && self.seen.iter().any(|seen| seen.is_file() && same_file::is_same_file(seen, path).unwrap_or(false))
    }

    /// Skips the state and world files, which may be in a folder of tables.
    pub fn excluding(mut self, game: &GameFiles) -> Reader {
        self.seen.extend(game.state.iter().chain(&game.world).map(|path| canonical_path(path)));
        self
    }

    /// Reads a file or a folder. It fails only if `path` is an unreadable file: failures inside a folder go to
    /// `unreadable`.
    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        if is_stdin(path) || !path.is_dir() {
            return self.add_file(path);
        }
        for found in folder::table_files(path) {
            let added = found.and_then(|file| self.add_from_folder(&file, path));
            self.unreadable.extend(added.err());
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path) -> Result<(), Error> {
        let canonical = canonical_path(path);
        let earlier = self.passed_over.remove(&canonical);
        if let Some(index) = earlier {
            // Its loose tables must not be there twice.
            self.documents[index] = tablecast_formats::read_in_folder(&display_name(path), b"", &self.limits);
        }
        if earlier.is_some() || self.seen.insert(canonical) {
            let bytes = read(path, &self.limits)?;
            self.push(tablecast_formats::read_and_free(&display_name(path), bytes, &self.limits), path, path);
        }
        Ok(())
    }

    fn add_from_folder(&mut self, path: &Path, folder: &Path) -> Result<(), Error> {
        let canonical = canonical_path(path);
        if self.seen.insert(canonical.clone()) {
            let bytes = read(path, &self.limits)?;
            let document = tablecast_formats::read_in_folder(&display_name(path), &bytes, &self.limits);
            let is_passed_over = document.is_empty() && document.diagnostics().is_empty();
            self.passed_over.extend(is_passed_over.then_some((canonical, self.documents.len())));
            self.push(document, path, folder);
        }
        Ok(())
    }

    /// `loaded` is the path that was given: the file itself, or a folder that it is in.
    fn push(&mut self, document: Document, path: &Path, loaded: &Path) {
        let used = tablecast_formats::used_paths(&document);
        if !used.is_empty() {
            self.users.push((path.to_owned(), used, self.finder.reach(path, loaded)));
        }
        self.documents.push(document);
    }

    /// Reads the files that those read so far include with `Use:`. They are no tables by themselves, so this comes after
    /// all that is loaded in its own right.
    pub fn add_used_files(&mut self) {
        while let Some((user, used, reach)) = self.users.pop() {
            for parts in used {
                let found = self.finder.find(&parts, &user, &reach);
                let Some(path) = found.filter(|path| self.seen.insert(canonical_path(path))) else { continue };
                let name = display_name(&path);
                let document = match read(&path, &self.limits) {
                    Ok(bytes) => tablecast_formats::read_used(&name, &bytes, &self.limits),
                    Err(error) => Document::from_error(&name, error),
                };
                self.users.push((path, tablecast_formats::used_paths(&document), reach.clone()));
                self.documents.push(document);
            }
        }
    }
}

pub fn canonical_path(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.to_owned())
}
