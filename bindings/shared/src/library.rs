//! Loading, inspecting and converting tables.

use std::sync::Arc;

use tablecast::{Diagnostic, Document, Error, Limits, Severity};
#[cfg(feature = "full")]
use tablecast_formats::read_with_limits;

#[cfg(feature = "full")]
use crate::ignore_files::IgnoreFiles;
#[cfg(not(feature = "full"))]
use crate::native_only::{left_out, read_with_limits};
use crate::{Callback, Failure, Host, Response, json, json_list, limits, parse};

/// Files that have been read, for a library or a conversion.
#[derive(Default)]
pub struct Files {
    documents: Vec<Document>,
    limits: Limits,
    #[cfg(feature = "full")]
    ignore_files: IgnoreFiles,
}

impl Files {
    pub fn new(limits: &str) -> Result<Files, Failure> {
        Ok(Files { limits: limits::from_json(limits)?, ..Files::default() })
    }

    /// Returns whether a file of this size may be read. One that is too large is added as a file that failed to load.
    pub fn accept_size(&mut self, name: &str, size: u64, required: bool) -> Result<bool, Failure> {
        match self.limits.check_file_size(size) {
            Ok(()) => Ok(true),
            Err(error) => self.add_document(Document::from_error(name, error), required).map(|()| false),
        }
    }

    /// Reads a file. If it is `required`, an error that leaves it without tables is a failure.
    pub fn add(&mut self, name: &str, bytes: &[u8], required: bool) -> Result<(), Failure> {
        self.add_document(read_with_limits(name, bytes, &self.limits), required)
    }

    /// Adds a file that the host could not read, so that the cause is reported.
    pub fn add_unreadable(&mut self, name: &str, cause: &str, required: bool) -> Result<(), Failure> {
        self.add_document(Document::from_error(name, Error::host(format!("cannot read it: {cause}"))), required)
    }

    fn add_document(&mut self, document: Document, required: bool) -> Result<(), Failure> {
        match document.diagnostics().iter().find(|problem| problem.severity() == Severity::Error) {
            Some(error) if required && document.is_empty() => return Err(error.clone().into()),
            _ => self.documents.push(document),
        }
        Ok(())
    }

    /// Builds a library from the files, which are used up. `tokens` has the names of the custom tokens.
    pub fn build(&mut self, tokens: Vec<String>, host: impl Host) -> Library {
        let host: Arc<dyn Host> = Arc::new(host);
        let mut builder = tablecast::Library::builder().limits(self.limits);
        for document in self.documents.drain(..) {
            builder = builder.document(document);
        }
        for word in tokens {
            let host = Arc::clone(&host);
            builder = builder.token(&word.clone(), move |call| {
                Callback::Token { token: &word, arguments: call.arguments().to_vec() }.run_with_draws(&*host, call)
            });
        }
        Library { tables: builder.build(), host }
    }
}

#[cfg(feature = "full")]
impl Files {
    /// Reads a file that was found in a folder. Returns false if it was taken to hold no table.
    pub fn add_from_folder(&mut self, name: &str, bytes: &[u8]) -> bool {
        let document = tablecast_formats::read_in_folder(name, bytes, &self.limits);
        let is_table_file = !document.is_empty() || !document.diagnostics().is_empty();
        self.documents.push(document);
        is_table_file
    }

    /// Reads an ignore file. Its path is absolute, and has `/` between its parts.
    pub fn add_ignore_file(&mut self, path: &str, bytes: &[u8]) {
        self.ignore_files.add(path, bytes);
    }

    /// Whether an ignore file leaves out a path, which is written as for [`add_ignore_file`](Files::add_ignore_file).
    pub fn is_ignored(&self, path: &str, is_folder: bool) -> bool {
        self.ignore_files.leave_out(path, is_folder)
    }

    /// Converts the files, which are used up, to one file of another format.
    pub fn convert(&mut self, format: &str) -> Response {
        let unknown =
            || format!("{} is not one of json, markdown, csv and foundry", tablecast::internal::quote(format));
        let format = tablecast_formats::Format::from_name(format).ok_or_else(|| Failure::Argument(unknown()))?;
        let converted = tablecast_formats::convert(self.documents.drain(..), format)?;
        Ok(format!(r#"{{"text":{},"warnings":{}}}"#, json(converted.text()), diagnostics(converted.warnings())))
    }
}

pub struct Library {
    pub(crate) tables: tablecast::Library,
    pub(crate) host: Arc<dyn Host>,
}

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Diagnostics(()),
    Check(()),
    Tables(()),
    Show(String),
    MissingKeys(()),
    Limits(()),
}

impl Library {
    pub fn new(tables: tablecast::Library, host: impl Host) -> Library {
        Library { tables, host: Arc::new(host) }
    }

    pub fn tables(&self) -> &tablecast::Library {
        &self.tables
    }

    pub fn call(&self, request: &str) -> Response {
        let library = &self.tables;
        Ok(match parse(request)? {
            Request::Diagnostics(()) => diagnostics(library.diagnostics()),
            #[cfg(feature = "full")]
            Request::Check(()) => diagnostics(&library.check()),
            #[cfg(not(feature = "full"))]
            Request::Check(()) => return Err(left_out("`check`")),
            Request::Tables(()) => json_list(library.tables().map(|table| table.to_json())),
            Request::Show(target) => library.show(&target)?.to_json(),
            Request::MissingKeys(()) => json(library.missing_keys()),
            Request::Limits(()) => limits::to_json(library.limits()),
        })
    }
}

fn diagnostics(found: &[Diagnostic]) -> String {
    json_list(found.iter().map(Diagnostic::to_json))
}
