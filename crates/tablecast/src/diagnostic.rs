//! Errors and warnings as data.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::source::{Place, Source, Span};

macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident = $name:literal,)*) => {
        /// The kind of an [`Error`] or a [`Diagnostic`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $code,)*
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Code] = &[$(Code::$code,)*];

            /// The name that messages and JSON use, such as `unknown-table`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Code::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    /// A file, a target or a directive that cannot be read.
    Syntax = "syntax",
    /// No table or name list has this key, or several have.
    UnknownTable = "unknown-table",
    /// The table has no such subtable or column.
    UnknownSubtable = "unknown-subtable",
    /// Two tables have one key.
    DuplicateKey = "duplicate-key",
    /// A weight that is negative or no number.
    BadWeight = "bad-weight",
    /// Dice or a range that cannot be read or rolled.
    BadDice = "bad-dice",
    /// A table with no row that can come up.
    EmptyTable = "empty-table",
    /// A roll that can never finish.
    EndlessLoop = "endless-loop",
    /// A token that is not known, or whose arguments make no sense.
    UnknownToken = "unknown-token",
    /// A property that is nearly one of ours.
    MisspeltField = "misspelt-field",
    /// Rolls that no row claims.
    RangeGap = "range-gap",
    /// Rolls that several rows claim.
    RangeOverlap = "range-overlap",
    /// A row that can never come up.
    UnreachableRow = "unreachable-row",
    /// A roll that may never finish, or that passes a limit.
    Runaway = "runaway",
    /// Something that looks like a table, or part of one, and was not read as one.
    Skipped = "skipped",
    /// A file that could be read in more than one way, and the way that was taken.
    Guessed = "guessed",
    /// Something that the target format of a conversion cannot hold.
    NotConverted = "not-converted",
    /// An object, variable or index that has no value at this moment.
    Unresolved = "unresolved",
    /// `distinct` was asked for more rows than there are.
    TooFewRows = "too-few-rows",
    /// One of the [`Limits`](crate::Limits) was passed.
    Limit = "limit",
    /// Saved state that is damaged or comes from a later release.
    BadState = "bad-state",
    /// A failure of the host: a file that cannot be opened, a custom token or an event handler.
    Host = "host",
}

impl Code {
    /// The code with this [`name`](Code::name).
    pub fn from_name(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name() == name)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Something does not work.
    Error,
    /// It works, but probably not as meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        })
    }
}

/// One thing that is wrong, and where. It displays as one line: `swamp.json:3: cause (help)`.
#[derive(Clone, Debug)]
pub struct Diagnostic(Arc<Details>);

/// Why a call failed: a [`Diagnostic`] whose severity is [`Severity::Error`].
pub type Error = Diagnostic;

#[derive(Clone, Debug)]
struct Details {
    code: Code,
    severity: Severity,
    message: String,
    help: Option<String>,
    place: Option<Place>,
    cause: Option<Arc<dyn std::error::Error + Send + Sync>>,
}

/// Characters of context that an excerpt keeps around a place in a long line.
const CONTEXT: usize = 120;

impl Diagnostic {
    /// Wraps a host's own error, for a custom token or an event handler to return.
    ///
    /// It comes back out as the [`source`](std::error::Error::source) of the failed roll's error.
    pub fn host(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        let cause: Arc<dyn std::error::Error + Send + Sync> = cause.into().into();
        Diagnostic::error(Code::Host, cause.to_string()).edit(|it| it.cause = Some(cause))
    }

    /// The kind of fault.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The cause, in a sentence. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A suggested mend.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the file, where there is one.
    pub fn file(&self) -> Option<&str> {
        self.place().map(|place| place.source.name.as_str())
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.place().map(|place| place.source.line(place.span.start))
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place().map(|place| place.source.column(place.span.start))
    }

    /// The source line (a part, if it is long) and the bytes of it to underline.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        let Place { source, span } = self.place()?;
        let line = source.line_span(span.start).range();
        let start = source.floor((span.start as usize).min(line.end));
        let end = source.floor((span.end as usize).min(line.end).min(start + 2 * CONTEXT));
        let from = source.floor(start.saturating_sub(CONTEXT).max(line.start));
        let to = source.floor((end + CONTEXT).min(line.end));
        Some((&source.text[from..to], start - from..end - from))
    }

    /// One JSON object: `code`, `severity`, `file`, `line`, `column`, `end_line`, `end_column`,
    /// `message` and `help`.
    pub fn to_json(&self) -> String {
        crate::json::to_string(&self.json())
    }

    pub(crate) fn json(&self) -> impl serde::Serialize + use<> {
        let place = self.place();
        serde_json::json!({
            "code": self.code().name(),
            "severity": self.severity().to_string(),
            "file": self.file(),
            "line": self.line(),
            "column": self.column(),
            "end_line": place.map(|place| place.source.line(place.span.end)),
            "end_column": place.map(|place| place.source.column(place.span.end)),
            "message": self.message(),
            "help": self.help(),
        })
    }

    fn edit(mut self, change: impl FnOnce(&mut Details)) -> Diagnostic {
        change(Arc::make_mut(&mut self.0));
        self
    }
}

/// Makes diagnostics. A trait, so that only those who import it from `internal` can.
pub trait Diagnose: Sized {
    fn error(code: Code, message: impl Into<String>) -> Self;
    fn warning(code: Code, message: impl Into<String>) -> Self;
    fn at(self, source: &Arc<Source>, span: Span) -> Self;
    /// Gives it this place, unless it has one.
    fn or_at(self, place: &Place) -> Self;
    fn with_help(self, help: impl Into<String>) -> Self;
    /// Adds "did you mean" when one of `known` is near `typed`.
    fn suggesting<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self;
    fn with_severity(self, severity: Severity) -> Self;
    fn place(&self) -> Option<&Place>;
}

impl Diagnose for Diagnostic {
    fn error(code: Code, message: impl Into<String>) -> Diagnostic {
        let (severity, message) = (Severity::Error, message.into());
        Diagnostic(Arc::new(Details { code, severity, message, help: None, place: None, cause: None }))
    }

    fn warning(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, message).with_severity(Severity::Warning)
    }

    fn at(self, source: &Arc<Source>, span: Span) -> Diagnostic {
        self.edit(|it| it.place = Some(Place::new(source, span)))
    }

    fn or_at(self, place: &Place) -> Diagnostic {
        if self.place().is_some() { self } else { self.at(&place.source, place.span) }
    }

    fn with_help(self, help: impl Into<String>) -> Diagnostic {
        self.edit(|it| it.help = Some(help.into()))
    }

    fn suggesting<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        match crate::spelling::nearest(typed, known) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    fn with_severity(self, severity: Severity) -> Diagnostic {
        if self.0.severity == severity { self } else { self.edit(|it| it.severity = severity) }
    }

    fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = self.place() {
            write!(f, "{place}: ")?;
        }
        f.write_str(self.message())?;
        self.help().map_or(Ok(()), |help| write!(f, " ({help})"))
    }
}

impl std::error::Error for Diagnostic {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.cause.as_deref().map(|cause| cause as _)
    }
}

/// A user's text in backticks for a message, cut short if it is long.
pub fn quote(text: &str) -> String {
    format!("`{}`", shorten(text, 60))
}

pub(crate) fn shorten(text: &str, most_chars: usize) -> String {
    match text.char_indices().nth(most_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
