//! [`LibraryBuilder`], which collects documents and custom tokens and compiles them into a library.

use std::collections::HashSet;
use std::sync::Arc;

use super::built_in::built_in;
use super::{Document, Library, Table};
use crate::diagnostic::Error;
use crate::host::{Token, TokenCall};
use crate::limits::Limits;
use crate::model::File;
use crate::native::read_json;
use crate::program::{BuiltIn, compile};
use crate::source::Source;
use crate::spelling::loose;

/// Fetching stops at this many files. Otherwise it would never end if every fetched table needed a new one.
const MAX_FETCHED_FILES: usize = 100_000;

type LookUp = Box<dyn FnMut(&str) -> Option<Document>>;

enum Input {
    Parsed(File),
    /// JSON that is not parsed until `build`, when the limits are known.
    Json(Arc<Source>),
}

/// Collects tables and custom tokens for a [`Library`].
#[derive(Default)]
#[must_use]
pub struct LibraryBuilder {
    inputs: Vec<Input>,
    tokens: Vec<(String, Token)>,
    limits: Limits,
    look_up: Option<LookUp>,
    required: Vec<String>,
}

impl LibraryBuilder {
    /// Adds tables in the native JSON format. `file` is the file name to show in messages. A table that has no key
    /// takes that name, without its folders and extension.
    pub fn json(mut self, file: &str, json: impl Into<String>) -> Self {
        self.inputs.push(Input::Json(Source::new(file, json)));
        self
    }

    /// Adds tables that have already been read, for example by `tablecast-formats` from another format.
    pub fn document(mut self, document: Document) -> Self {
        self.inputs.push(Input::Parsed(document.0));
        self
    }

    /// Adds a table that was built in code.
    pub fn table(self, table: Table) -> Self {
        self.document(table.into())
    }

    /// Adds the custom token `{{word}}` or `{{word:arguments}}`. The text that it returns is inserted as it is, without
    /// expanding directives in it.
    ///
    /// ```
    /// use tablecast::{Library, Roller};
    ///
    /// let library = Library::builder().token("shout", |call| Ok(call.arguments().join("! "))).build();
    /// assert_eq!(Roller::new(&library, 1).say("{{shout:Stop:Thief}}!")?.text(), "Stop! Thief!");
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn token(
        mut self,
        word: &str,
        token: impl Fn(&mut TokenCall<'_>) -> Result<String, Error> + Send + Sync + 'static,
    ) -> Self {
        self.tokens.push((word.to_owned(), Arc::new(token)));
        self
    }

    /// Sets the limits for reading these tables and for rolling on them.
    pub fn limits(mut self, limits: Limits) -> Self {
        self.limits = limits;
        self
    }

    /// Sets a callback that fetches tables stored elsewhere. [`build`](Self::build) calls it once for each key that no
    /// document has, if a table needs that key or it was passed to [`require`](Self::require).
    ///
    /// ```
    /// use tablecast::{Document, Library, Roller};
    ///
    /// let store = |key: &str| match key {
    ///     "road" => Some(Document::from_json("road", r#"{"table": ["{table:beast} tracks"]}"#)),
    ///     "beast" => Some(Document::from_json("beast", r#"{"table": ["wolf"]}"#)),
    ///     _ => None,
    /// };
    /// let library = Library::builder().look_up(store).require("road").build();
    /// assert_eq!(Roller::new(&library, 1).roll("road")?.text(), "wolf tracks");
    /// # Ok::<(), tablecast::Error>(())
    /// ```
    pub fn look_up(mut self, look_up: impl FnMut(&str) -> Option<Document> + 'static) -> Self {
        self.look_up = Some(Box::new(look_up));
        self
    }

    /// Asks the [`look_up`](Self::look_up) callback to fetch a table even if no other table needs it.
    pub fn require(mut self, key: &str) -> Self {
        self.required.push(key.to_owned());
        self
    }

    /// Compiles the tables. Anything that cannot be loaded is left out and reported in [`Library::diagnostics`].
    pub fn build(self) -> Library {
        let LibraryBuilder { inputs, tokens, limits, look_up, required } = self;
        let read = |input| match input {
            Input::Parsed(file) => file,
            Input::Json(source) => read_json(source, &limits),
        };
        let mut files: Vec<File> = inputs.into_iter().map(read).collect();
        if let Some(look_up) = look_up {
            fetch_dependencies(&mut files, required, look_up, &limits);
        }
        let built_in = built_in(&tokens, limits);
        Library { program: Arc::new(compile(files, &built_in, tokens, limits)) }
    }
}

/// Fetches the `wanted` keys and the tables that `files` depend on, then their dependencies, and so on.
fn fetch_dependencies(files: &mut Vec<File>, mut wanted: Vec<String>, mut look_up: LookUp, limits: &Limits) {
    let mut known_keys = HashSet::new();
    let mut files_searched = 0;
    while files_searched < files.len() || !wanted.is_empty() {
        let mut newest = files[files_searched..].to_vec();
        // A title gives way to a key, so it must not keep the table with that key from being fetched.
        newest.iter_mut().flat_map(|file| &mut file.tables).for_each(|table| table.about.title = None);
        let newest = Library { program: Arc::new(compile(newest, &BuiltIn::default(), Vec::new(), *limits)) };
        files_searched = files.len();
        known_keys.extend(newest.tables().map(|table| loose(table.key())));
        wanted.extend(newest.missing_keys());
        for key in wanted.drain(..) {
            if known_keys.insert(loose(&key)) && files.len() < MAX_FETCHED_FILES {
                files.extend(look_up(&key).map(|document| document.0));
            }
        }
    }
}
