//! Builds a library from the `-f` paths, and from the target if that names a file.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use tablecast::internal::quote;
use tablecast::{Code, Diagnostic, Document, Error, Library, Limits, Severity};

use crate::files::{self, Reader};
use crate::hidden_tables;
use crate::options::{GameFiles, Sources};
use crate::report::{CommandResult, Failure, Warnings};

pub const HOW_TO_ADD_A_TABLE: &str =
    "put a Markdown heading such as `## Smells` above a list or a table, or end a heading in `($template)`";

pub struct Loader<'a> {
    sources: &'a Sources,
    limits: Limits,
    reader: Reader,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a Sources, game: &GameFiles, limits: Limits) -> Result<Loader<'a>, Error> {
        let mut loader = Loader { sources, limits, reader: Reader::new(limits).excluding(game) };
        paths_or_default(&sources.paths).iter().try_for_each(|path| loader.add(path))?;
        Ok(loader)
    }

    /// Reads a file or a folder. A file that is named directly must load, but one found in a folder need not.
    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        let before = self.reader.documents.len();
        self.reader.add(path)?;
        let added = self.reader.documents[before..].iter().filter(|document| document.is_empty() && !path.is_dir());
        let mut problems = added.flat_map(Document::diagnostics);
        problems.find(|problem| problem.severity() == Severity::Error).map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Builds the library, and reports each broken file in one line. The problems of a table that did load are reported
    /// when a roll meets it.
    pub fn library(mut self) -> Result<Library, Failure> {
        self.reader.add_used_files();
        let with_tables = self.reader.documents.iter().filter(|document| !document.is_empty());
        let with_tables: HashSet<String> = with_tables.map(|document| document.file().to_owned()).collect();
        let library = build(self.reader.documents, self.limits);
        // Of two tables with one key, the first still works.
        let is_clash = |it: &Diagnostic| {
            it.code() == Code::DuplicateKey && it.file().is_some_and(|file| with_tables.contains(file))
        };
        let errors = library.diagnostics().iter().filter(|it| it.severity() == Severity::Error && !is_clash(it));
        let mut files = HashSet::new();
        let broken = self.reader.unreadable.iter().chain(errors.filter(|error| files.insert(error.file())));
        Warnings::report_briefly(&broken.cloned().collect::<Vec<_>>(), self.sources.strict)?;
        Ok(library)
    }

    /// Builds the library, and reports every problem from loading, for a command that is about all the tables.
    pub fn library_with_all_warnings(mut self) -> Result<Library, Failure> {
        self.reader.add_used_files();
        let library = build(self.reader.documents, self.limits);
        Warnings::report(&[&self.reader.unreadable, library.diagnostics()].concat(), self.sources.strict)?;
        Ok(library)
    }

    /// Like [`library_for_all`](Loader::library_for_all), for one target.
    pub fn library_for(self, target: &str) -> Result<(Library, String), Failure> {
        let (library, mut targets) = self.library_for_all(&[target.to_owned()])?;
        Ok((library, targets.remove(0)))
    }

    /// Builds the library, and returns it with the targets to roll in it.
    ///
    /// A target such as `swamp.md:night` may start with a path. That file is then loaded, and the path is replaced
    /// with the key of its only table. If the target is also valid as dice or as a loaded key, that meaning wins.
    pub fn library_for_all(mut self, targets: &[String]) -> Result<(Library, Vec<String>), Failure> {
        let so_far = LazyCell::new(|| build(self.reader.documents.clone(), self.limits));
        let files: Vec<_> = targets.iter().map(|it| split_path(it).filter(|_| so_far.target(it).is_err())).collect();
        drop(so_far);
        let (others, mut were_read) = (self.reader.documents.len(), Vec::new());
        for file in &files {
            were_read.push(file.is_some_and(|(path, _)| self.reader.has_read(path)));
            file.iter().try_for_each(|(path, _)| self.add(path))?;
        }
        // Move the named files to the front, so that their tables win if another file has the same key.
        self.reader.documents.rotate_left(others);
        let sources = self.sources;
        let library = self.library()?;
        let resolve = |((target, file), was_read): ((&String, Option<_>), bool)| match file {
            Some((path, rest)) => target_in_file(&library, path, rest, was_read, sources.strict),
            None => warn_of_other_tables(&library, target, sources).map(|()| target.clone()),
        };
        let targets = targets.iter().zip(files).zip(were_read).map(resolve).collect::<Result<_, _>>()?;
        Ok((library, targets))
    }
}

/// If a target starts with the path of a file or a folder, returns that and the rest.
fn split_path(target: &str) -> Option<(&Path, &str)> {
    let splits = target.match_indices([':', '[', '#', '@', '*']).map(|(at, _)| target.split_at(at));
    let mut candidates = [(target, "")].into_iter().chain(splits.take(8)).map(|(path, rest)| (Path::new(path), rest));
    candidates.find(|(path, _)| path.exists() || files::is_stdin(path))
}

/// Warns if the table that is wanted may be one that was skipped, or one that another table hides.
pub fn warn_of_other_tables(library: &Library, target: &str, sources: &Sources) -> CommandResult {
    match library.target(target) {
        Err(error) if error.code() == Code::UnknownTable => {
            Warnings::report_briefly(&skipped(library, |_| true), false)
        }
        Err(_) => Ok(()),
        Ok(_) => Warnings::report(hidden_tables::warning(library, target, &sources.paths).as_slice(), sources.strict),
    }
}

/// Returns the target for the only table at a path. `was_read` is true if it was loaded under another name.
fn target_in_file(library: &Library, path: &Path, rest: &str, was_read: bool, strict: bool) -> Result<String, Failure> {
    let is_from_path = |file: &str| {
        file == files::display_name(path) || (was_read || path.is_dir()) && is_inside(Path::new(file), path)
    };
    // The file's only table may not be the one that is meant, if another was skipped.
    Warnings::report(&skipped(library, is_from_path), strict)?;
    let keys: Vec<&str> =
        library.tables().filter(|table| table.file().is_some_and(is_from_path)).map(|table| table.key()).collect();
    Ok(format!("\"{}\"{rest}", only_key(&keys, path)?.replace('"', "\"\"")))
}

/// Returns the warnings about tables that were not read, in the files that `is_wanted` accepts.
fn skipped(library: &Library, is_wanted: impl Fn(&str) -> bool) -> Vec<Diagnostic> {
    let skipped = library.diagnostics().iter().filter(|problem| problem.code() == Code::Skipped);
    skipped.filter(|problem| problem.file().is_some_and(&is_wanted)).cloned().collect()
}

pub fn build(documents: Vec<Document>, limits: Limits) -> Library {
    documents
        .into_iter()
        .fold(Library::builder().limits(limits), |builder, document| builder.document(document))
        .build()
}

/// Returns the paths, or those in `TABLECAST_PATH` if there are none.
pub fn paths_or_default(paths: &[PathBuf]) -> Vec<PathBuf> {
    match (paths, std::env::var_os("TABLECAST_PATH")) {
        ([], Some(list)) => std::env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()).collect(),
        _ => paths.to_vec(),
    }
}

pub fn is_inside(file: &Path, path: &Path) -> bool {
    file.canonicalize().ok().zip(path.canonicalize().ok()).is_some_and(|(file, path)| file.starts_with(path))
}

fn how_to_add(file: &str) -> &'static str {
    if file.to_lowercase().ends_with(".ipt") { "start one with `Table: NAME`" } else { HOW_TO_ADD_A_TABLE }
}

/// Returns the key of the only table at a path. If there are several, the error lists them.
fn only_key<'k>(keys: &[&'k str], path: &Path) -> Result<&'k str, Error> {
    const MAX_LISTED: usize = 200;
    let name = files::display_name(path);
    match keys {
        [only] => Ok(only),
        [] => Err(Error::new(Code::UnknownTable, format!("there is no table in {name}")).with_help(how_to_add(&name))),
        [first, ..] => {
            let mut listed: Vec<_> = keys.iter().take(MAX_LISTED).map(|key| format!("  {key}")).collect();
            listed.extend((keys.len() > MAX_LISTED).then(|| "  …".to_owned()));
            let help = format!("name one, as in {}:\n{}", quote(&format!("{first} -f {name}")), listed.join("\n"));
            Err(Error::new(Code::UnknownTable, format!("there are {} tables in {name}", keys.len())).with_help(help))
        }
    }
}
