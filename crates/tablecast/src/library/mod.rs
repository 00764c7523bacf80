//! [`Library`], the public handle to a set of compiled tables, and the ways to build and inspect one.

mod builder;
mod built_in;
mod document;
mod info;
mod lookup;
mod mentions;
mod part;
mod scope;
mod shown;

use std::fmt;
use std::sync::Arc;

pub use builder::LibraryBuilder;
pub use built_in::built_in_table;
pub use document::{Document, Row, Table};
pub use info::TableInfo;
pub use lookup::{FoundTable, Lookup};
pub use mentions::Mention;
pub use part::TablePart;
pub use scope::{Scope, Variable};
pub use shown::{ShownRow, ShownTable};

use crate::diagnostic::{Diagnostic, Error};
use crate::limits::Limits;
use crate::program::{Content, Form, Job, Program};

/// A set of compiled tables, ready to roll. It is immutable, and is cheap to clone and to share between threads.
///
/// ```
/// use tablecast::{Library, Roller};
///
/// let library = Library::builder().json("swamp.json", r#"{"table": ["{roll:2d1} leeches"]}"#).build();
/// assert!(library.diagnostics().is_empty());
/// assert_eq!(Roller::new(&library, 42).roll("swamp")?.text(), "2 leeches");
/// # Ok::<(), tablecast::Error>(())
/// ```
#[derive(Clone)]
pub struct Library {
    pub(crate) program: Arc<Program>,
}

impl Default for Library {
    fn default() -> Library {
        Library::new()
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Library({} tables)", self.program.tables.len())
    }
}

impl Library {
    /// Creates a library that has only the built-in tables and name lists.
    pub fn new() -> Library {
        Library::builder().build()
    }

    /// Starts building a library that has your own tables as well as the built-in ones.
    pub fn builder() -> LibraryBuilder {
        LibraryBuilder::default()
    }

    /// Returns the problems that kept files or tables from loading. Everything else in the library still works.
    ///
    /// A mistake inside a table that did load is not listed here. Rolling that table reports it, and so does `check`.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.program.problems
    }

    /// Returns the limits that apply to rolls on this library.
    pub fn limits(&self) -> &Limits {
        &self.program.limits
    }

    /// Parses dice such as `2d6`, or a table given as `KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT]`, to roll many times.
    pub fn target(&self, target: &str) -> Result<Target, Error> {
        self.compile_target(Form::Target, target)
    }

    /// Parses a text with directives in it, to expand many times.
    pub fn text(&self, text: &str) -> Result<Target, Error> {
        self.compile_target(Form::Text, text)
    }

    /// Parses a description of the names to generate: `TYPE[:GENDER[:STYLE]]`, as in `{name:...}`.
    pub fn name(&self, name: &str) -> Result<Target, Error> {
        self.compile_target(Form::Name, name)
    }

    fn compile_target(&self, form: Form, typed: &str) -> Result<Target, Error> {
        let job = Arc::new(Job::read(form, typed, &self.program)?);
        let single = if let Job::Table(call) = &*job { self.program.single_subtable(call) } else { None };
        let content = single.and_then(|id| self.program.plain_contents[id].clone());
        let literal_content = content.filter(|content| content.has_only_literals);
        Ok(Target { form, typed: typed.into(), program: Arc::clone(&self.program), job, literal_content })
    }
}

/// A table, dice, text or name that has been parsed once so that it can be rolled many times.
///
/// It also works with a roller that has a different library, but is then parsed again for each roll.
#[derive(Clone)]
pub struct Target {
    form: Form,
    typed: Arc<str>,
    program: Arc<Program>,
    job: Arc<Job>,
    /// If a roll only has to pick one literal label, the rows to pick from.
    literal_content: Option<Arc<Content>>,
}

impl Target {
    /// Returns the compiled job, if the target was compiled for this program.
    #[inline]
    pub(crate) fn compiled_job(&self, program: &Arc<Program>) -> Option<&Job> {
        Arc::ptr_eq(&self.program, program).then_some(&self.job)
    }

    /// Returns the rows to pick from, if the target was compiled for this program and all its rows are literal labels.
    #[inline]
    pub(crate) fn literal_rows(&self, program: &Arc<Program>) -> Option<&Content> {
        self.literal_content.as_deref().filter(|_| Arc::ptr_eq(&self.program, program))
    }

    /// Returns the job for any program, compiling the target again if it was compiled for another.
    pub(crate) fn job(&self, program: &Arc<Program>) -> Result<Arc<Job>, Error> {
        match self.compiled_job(program) {
            Some(_) => Ok(Arc::clone(&self.job)),
            None => Job::read(self.form, &self.typed, program).map(Arc::new),
        }
    }
}

impl fmt::Debug for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Target({:?})", self.typed)
    }
}
