//! Gathering documents into a library.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Document, Library, Table};
use crate::diagnostic::Error;
use crate::host::{Token, TokenCall};
use crate::limits::Limits;
use crate::model::File;
use crate::native::read_json;
use crate::program::compile;
use crate::source::Source;
use crate::spelling::loose;

macro_rules! built_in {
    ($($name:literal),*) => {
        [$((concat!("<built-in ", $name, ">"), include_str!(concat!("../../builtin/", $name, ".json")))),*]
    };
}

const BUILT_IN: &[(&str, &str)] = &built_in!("tavern", "npc", "encounter", "treasure", "weather", "basics", "names");

/// A store that answers every key with a table that needs another would be asked for ever.
const MOST_LOOK_UPS: usize = 100_000;

type LookUp = Box<dyn FnMut(&str) -> Option<Document>>;

enum Input {
    Read(File),
    /// Read at the end, when the limits are known.
    Json(Arc<Source>),
}

/// Gathers tables and custom tokens for a [`Library`].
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
    /// Adds tables in the native format. `file` is the name that messages give, and its stem is the
    /// key of a table that has none.
    pub fn json(mut self, file: &str, json: impl Into<String>) -> Self {
        self.inputs.push(Input::Json(Source::new(file, json)));
        self
    }

    /// Adds tables that have been read already, as `tablecast-formats` does for other formats.
    pub fn document(mut self, document: Document) -> Self {
        self.inputs.push(Input::Read(document.0));
        self
    }

    /// Adds a table that was built in code.
    pub fn table(self, table: Table) -> Self {
        self.document(table.into())
    }

    /// Adds the token `{{word}}` or `{{word:arguments}}`. What it returns is text, and is not expanded.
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

    /// Gives a way to fetch tables that are kept elsewhere. [`build`](Self::build) calls it once for
    /// each key that is required, or that a table needs, and that no document has.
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

    /// Names a table for the [look-up](Self::look_up) to fetch although no other table needs it.
    pub fn require(mut self, key: &str) -> Self {
        self.required.push(key.to_owned());
        self
    }

    /// Compiles the tables. What cannot be loaded is left out, and is in [`Library::diagnostics`].
    pub fn build(self) -> Library {
        let LibraryBuilder { inputs, tokens, limits, look_up, required } = self;
        let read = |input| match input {
            Input::Read(file) => file,
            Input::Json(source) => read_json(source, &limits),
        };
        let mut files: Vec<File> = inputs.into_iter().map(read).collect();
        if let Some(look_up) = look_up {
            fetch(&mut files, required, look_up, &limits);
        }
        let built_in = BUILT_IN.iter().map(|(name, json)| read_json(Source::new(*name, *json), &Limits::default()));
        Library { program: Arc::new(compile(files, built_in.collect(), tokens, limits)) }
    }
}

/// Fetches what the files need, then what that needs, and so on.
fn fetch(files: &mut Vec<File>, mut wanted: Vec<String>, mut look_up: LookUp, limits: &Limits) {
    let mut known = HashSet::new();
    let mut searched = 0;
    while searched < files.len() || !wanted.is_empty() {
        let new = Library { program: Arc::new(compile(files[searched..].to_vec(), Vec::new(), Vec::new(), *limits)) };
        searched = files.len();
        known.extend(new.tables().map(|table| loose(table.key())));
        wanted.extend(new.missing_keys());
        for key in wanted.drain(..) {
            if known.insert(loose(&key)) && files.len() < MOST_LOOK_UPS {
                files.extend(look_up(&key).map(|document| document.0));
            }
        }
    }
}
