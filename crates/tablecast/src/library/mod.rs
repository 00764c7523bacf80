//! Loaded tables, and looking at them.

mod builder;
mod document;
mod info;
mod shown;

use std::fmt;
use std::sync::Arc;

pub use builder::LibraryBuilder;
pub use document::{Document, Row, Table};
pub use info::TableInfo;
pub use shown::{ShownRow, ShownTable};

use crate::diagnostic::{Diagnostic, Error};
use crate::limits::Limits;
use crate::program::{self, Form, Job, Picker, Plain, Program};
use crate::random::Sampler;

/// Tables, ready to roll. It never changes, and is cheap to clone and to share between threads.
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
    /// The built-in tables and name lists alone.
    pub fn new() -> Library {
        Library::builder().build()
    }

    /// Starts a library of your own tables beside the built-in ones.
    pub fn builder() -> LibraryBuilder {
        LibraryBuilder::default()
    }

    /// What did not load, and why. The rest works. A fault inside one table is not here: rolling
    /// that table gives it, and `check` finds it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.program.problems
    }

    /// The limits that rolls on this library keep to.
    pub fn limits(&self) -> &Limits {
        &self.program.limits
    }

    /// Reads dice, or else `KEY[:SUBTABLE][#COLUMN][@ROLL][*COUNT]`.
    pub fn target(&self, target: &str) -> Result<Target, Error> {
        self.prepare(Form::Target, target)
    }

    /// Reads a text with directives in it, to be expanded often.
    pub fn text(&self, text: &str) -> Result<Target, Error> {
        self.prepare(Form::Text, text)
    }

    /// Reads what a name should be like: `TYPE[:GENDER[:STYLE]]`, as in `{name:...}`.
    pub fn name(&self, name: &str) -> Result<Target, Error> {
        self.prepare(Form::Name, name)
    }

    fn prepare(&self, form: Form, typed: &str) -> Result<Target, Error> {
        let job = Arc::new(Job::read(form, typed, &self.program)?);
        let only = if let Job::Table(call) = &*job { self.program.single_subtable(call) } else { None };
        let head = only.map(|id| &self.program.subtables[id]);
        let literals = head.filter(|head| head.plain == Plain::Literals).map(|head| head.content);
        Ok(Target { form, typed: typed.into(), program: Arc::clone(&self.program), job, literals })
    }
}

/// Something to roll, read once: a table, dice, a text or a name.
///
/// With a roller that has another library it still works, but is read again for each roll.
#[derive(Clone)]
pub struct Target {
    form: Form,
    typed: Arc<str>,
    program: Arc<Program>,
    job: Arc<Job>,
    /// The content, if all that there is to do is to pick one of its labels.
    literals: Option<usize>,
}

impl Target {
    /// Its job, if it was read for this program.
    #[inline]
    pub(crate) fn job_in(&self, program: &Arc<Program>) -> Option<&Job> {
        Arc::ptr_eq(&self.program, program).then_some(&self.job)
    }

    /// The rows to pick from, if it was read for this program and they are [`Plain::Literals`].
    #[inline]
    pub(crate) fn literals_in(&self, program: &Arc<Program>) -> Option<(&Sampler, &[program::Row])> {
        let content = &self.program.contents[self.literals.filter(|_| Arc::ptr_eq(&self.program, program))?];
        if let Picker::Weighted(weighted) = &content.picker { Some((&weighted.sampler, &content.rows)) } else { None }
    }

    /// Its job in any program.
    pub(crate) fn job(&self, program: &Arc<Program>) -> Result<Arc<Job>, Error> {
        match self.job_in(program) {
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
