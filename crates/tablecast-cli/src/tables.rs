//! From `-f` and a target to a library.

use std::path::{Path, PathBuf};

use tablecast::internal::quote;
use tablecast::{Code, Document, Error, Library, Limits, Severity};

use crate::files::{self, Reader};
use crate::options::{GameFiles, Sources};
use crate::report::{Failure, Warnings};

pub struct Tables<'a> {
    sources: &'a Sources,
    limits: Limits,
    reader: Reader,
}

impl<'a> Tables<'a> {
    pub fn read(sources: &'a Sources, game: &GameFiles, limits: Limits) -> Result<Tables<'a>, Error> {
        let mut tables = Tables { sources, limits, reader: Reader::new(limits).passing_over(game) };
        paths_or_default(&sources.paths).iter().try_for_each(|path| tables.add(path))?;
        Ok(tables)
    }

    /// A file that was named itself must load; one in a folder need not.
    pub fn add(&mut self, path: &Path) -> Result<(), Error> {
        let before = self.reader.documents.len();
        self.reader.add(path)?;
        let added = self.reader.documents[before..].iter().filter(|document| document.is_empty() && !path.is_dir());
        let mut problems = added.flat_map(Document::diagnostics);
        problems.find(|problem| problem.severity() == Severity::Error).map_or(Ok(()), |error| Err(error.clone()))
    }

    /// Builds the library, and reports what did not load.
    pub fn library(self) -> Result<Library, Failure> {
        let library = build(self.reader.documents, self.limits);
        Warnings::report(&[&self.reader.unreadable, library.diagnostics()].concat(), self.sources.strict)?;
        Ok(library)
    }

    /// The library, and the target to use in it: dice and loaded keys come before a file's only table.
    pub fn library_for(mut self, target: &str) -> Result<(Library, String), Failure> {
        let splits = target.match_indices([':', '#', '@', '*']).map(|(at, _)| target.split_at(at));
        let mut readings = [(target, "")].into_iter().chain(splits.take(8));
        let file = readings.find(|(path, _)| Path::new(path).exists() || files::is_stdin(Path::new(path)));
        let is_known = || build(self.reader.documents.clone(), self.limits).target(target).is_ok();
        let Some((path, rest)) = file.filter(|_| !is_known()) else {
            return Ok((self.library()?, target.to_owned()));
        };
        let path = Path::new(path);
        let others = self.reader.documents.len();
        let was_read = self.reader.has_read(path);
        self.add(path)?;
        // Its own table wins if another has the same key.
        self.reader.documents.rotate_left(others);
        let library = self.library()?;
        let is_own =
            |file: &str| file == files::name(path) || (was_read || path.is_dir()) && is_inside(Path::new(file), path);
        let keys: Vec<&str> =
            library.tables().filter(|table| table.file().is_some_and(is_own)).map(|table| table.key()).collect();
        let target = format!("\"{}\"{rest}", only_key(&keys, path)?.replace('"', "\"\""));
        Ok((library, target))
    }
}

pub fn build(documents: Vec<Document>, limits: Limits) -> Library {
    documents
        .into_iter()
        .fold(Library::builder().limits(limits), |builder, document| builder.document(document))
        .build()
}

pub fn paths_or_default(paths: &[PathBuf]) -> Vec<PathBuf> {
    match (paths, std::env::var_os("TABLECAST_PATH")) {
        ([], Some(list)) => std::env::split_paths(&list).filter(|path| !path.as_os_str().is_empty()).collect(),
        _ => paths.to_vec(),
    }
}

pub fn is_inside(file: &Path, path: &Path) -> bool {
    file.canonicalize().ok().zip(path.canonicalize().ok()).is_some_and(|(file, path)| file.starts_with(path))
}

fn only_key<'k>(keys: &[&'k str], path: &Path) -> Result<&'k str, Error> {
    const MOST_LISTED: usize = 200;
    let name = files::name(path);
    match keys {
        [only] => Ok(only),
        [] => Err(Error::new(Code::UnknownTable, format!("there is no table in {name}"))),
        [first, ..] => {
            let mut listed: Vec<_> = keys.iter().take(MOST_LISTED).map(|key| format!("  {key}")).collect();
            listed.extend((keys.len() > MOST_LISTED).then(|| "  …".to_owned()));
            let help = format!("name one, as in {}:\n{}", quote(&format!("{first} -f {name}")), listed.join("\n"));
            Err(Error::new(Code::UnknownTable, format!("there are {} tables in {name}", keys.len())).with_help(help))
        }
    }
}
