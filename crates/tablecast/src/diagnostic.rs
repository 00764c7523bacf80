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
            /// All the codes.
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
    /// Two tables have the same key.
    DuplicateKey = "duplicate-key",
    /// A weight that is negative or is not a number.
    BadWeight = "bad-weight",
    /// Dice or a range that cannot be read or rolled.
    BadDice = "bad-dice",
    /// A table with no row that can come up.
    EmptyTable = "empty-table",
    /// A roll that can never finish.
    EndlessLoop = "endless-loop",
    /// A token that is not known, or whose arguments make no sense.
    UnknownToken = "unknown-token",
    /// A property whose name is close to a known one, and is probably misspelt.
    MisspeltField = "misspelt-field",
    /// Rolls that are in no row's range.
    RangeGap = "range-gap",
    /// Rolls that are in the ranges of several rows.
    RangeOverlap = "range-overlap",
    /// A row that can never come up.
    UnreachableRow = "unreachable-row",
    /// A roll that may never finish, or that exceeds a limit.
    Runaway = "runaway",
    /// Something that looks like a table, or part of one, and was not read as one.
    Skipped = "skipped",
    /// A file that could be read in more than one way. The message says which way was chosen.
    Guessed = "guessed",
    /// Something that the target format of a conversion cannot hold.
    NotConverted = "not-converted",
    /// An object, variable or index that has no value at this moment.
    Unresolved = "unresolved",
    /// `distinct` was asked for more rows than there are.
    TooFewRows = "too-few-rows",
    /// One of the [`Limits`](crate::Limits) was exceeded.
    Limit = "limit",
    /// Saved state that is damaged or comes from a later release.
    BadState = "bad-state",
    /// A failure outside the engine: a file cannot be opened, or a custom token or an event handler failed.
    Host = "host",
    /// Something in saved state that the tables no longer match.
    StaleState = "stale-state",
    /// Two rows of a subtable have the same id.
    DuplicateId = "duplicate-id",
    /// An input was given a value that is none of its options.
    BadInput = "bad-input",
    /// A name finds another table than the one in its own file that answers to it.
    HiddenTable = "hidden-table",
}

impl Code {
    /// Returns the code that has this [`name`](Code::name).
    pub fn from_name(name: &str) -> Option<Code> {
        Code::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// Whether it says that a table's dice do not fit its rows.
    pub(crate) fn is_dice_misfit(self) -> bool {
        matches!(self, Code::RangeGap | Code::UnreachableRow)
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How serious a [`Diagnostic`] is.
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

/// An error or a warning, with its place in a file if it has one. It displays as one line: `swamp.json:3: cause (help)`.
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

/// How many bytes of a long line an excerpt keeps on each side of the place.
const EXCERPT_CONTEXT: usize = 120;

impl Diagnostic {
    /// Creates an error that has no place and no help. The `with_` methods add those.
    ///
    /// ```
    /// use tablecast::{Code, Diagnostic, Severity};
    ///
    /// let warning = Diagnostic::new(Code::Host, "there is no sound named `gong`")
    ///     .with_severity(Severity::Warning)
    ///     .with_help("add gong.ogg")
    ///     .with_place("cues.txt", "door\nplay gong", 10..14);
    /// assert_eq!(warning.to_string(), "cues.txt:2: there is no sound named `gong` (add gong.ogg)");
    /// assert_eq!((warning.column(), warning.end_column()), (Some(6), Some(10)));
    /// ```
    pub fn new(code: Code, message: impl Into<String>) -> Diagnostic {
        let (severity, message) = (Severity::Error, message.into());
        Diagnostic(Arc::new(Details { code, severity, message, help: None, place: None, cause: None }))
    }

    /// Wraps an error of your own, for a custom token or an event handler to return.
    ///
    /// The failed roll's error has it as its [`source`](std::error::Error::source).
    pub fn host(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Error {
        let cause: Arc<dyn std::error::Error + Send + Sync> = cause.into().into();
        Diagnostic::new(Code::Host, cause.to_string()).edit(|it| it.cause = Some(cause))
    }

    /// Sets whether it is an error or a warning.
    #[must_use]
    pub fn with_severity(self, severity: Severity) -> Diagnostic {
        if self.0.severity == severity { self } else { self.edit(|it| it.severity = severity) }
    }

    /// Sets the suggested fix.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Diagnostic {
        self.edit(|it| it.help = Some(help.into()))
    }

    /// Sets the place: a range of `bytes` in `text`, which is the whole content of `file` and is copied.
    ///
    /// An offset past the end of the text, or inside a character, is moved back to the nearest character
    /// boundary. To name a file but no part of it, pass `""` and `0..0`.
    #[must_use]
    pub fn with_place(self, file: &str, text: &str, bytes: Range<usize>) -> Diagnostic {
        let span = Span::new(text.floor_char_boundary(bytes.start), text.floor_char_boundary(bytes.end));
        self.at(&Source::new(file, text), span)
    }

    /// The kind of problem.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// Whether it is an error or a warning.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// A sentence that says what is wrong. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A suggested fix.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// The name of the file, if the diagnostic has a place.
    pub fn file(&self) -> Option<&str> {
        self.place().map(|place| place.source.name.as_str())
    }

    /// The line where the place starts, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place().map(|place| place.source.line(place.span.start))
    }

    /// The column where the place starts, counted in characters from 1.
    pub fn column(&self) -> Option<usize> {
        self.place().map(|place| place.source.column(place.span.start))
    }

    /// The line where the place ends, counted from 1.
    pub fn end_line(&self) -> Option<usize> {
        self.place().map(|place| place.source.line(place.span.end))
    }

    /// The column just after the last character of the place, counted in characters from 1.
    pub fn end_column(&self) -> Option<usize> {
        self.place().map(|place| place.source.column(place.span.end))
    }

    /// The source line, or a part of it if it is long, and the range of bytes in it to underline.
    pub fn excerpt(&self) -> Option<(&str, Range<usize>)> {
        let Place { source, span } = self.place()?;
        let line = source.line_span(span.start).range();
        let start = source.floor((span.start as usize).min(line.end));
        let end = source.floor((span.end as usize).min(line.end).min(start + 2 * EXCERPT_CONTEXT));
        let from = source.floor(start.saturating_sub(EXCERPT_CONTEXT).max(line.start));
        let to = source.floor((end + EXCERPT_CONTEXT).min(line.end));
        Some((&source.text[from..to], start - from..end - from))
    }

    /// Returns a JSON object with the properties `code`, `severity`, `file`, `line`, `column`, `end_line`, `end_column`,
    /// `message` and `help`.
    pub fn to_json(&self) -> String {
        crate::json::to_string(&self.json())
    }

    pub(crate) fn json(&self) -> impl serde::Serialize + use<> {
        serde_json::json!({
            "code": self.code().name(),
            "severity": self.severity().to_string(),
            "file": self.file(),
            "line": self.line(),
            "column": self.column(),
            "end_line": self.end_line(),
            "end_column": self.end_column(),
            "message": self.message(),
            "help": self.help(),
        })
    }

    fn edit(mut self, change: impl FnOnce(&mut Details)) -> Diagnostic {
        change(Arc::make_mut(&mut self.0));
        self
    }
}

/// The methods of [`Diagnostic`] that only Tablecast's own crates use. They are in a trait so that they can be
/// shared through `internal` without becoming public.
pub trait Diagnose: Sized {
    fn error(code: Code, message: impl Into<String>) -> Self;
    fn warning(code: Code, message: impl Into<String>) -> Self;
    /// Sets the place. Unlike [`Diagnostic::with_place`], it shares the file's text.
    fn at(self, source: &Arc<Source>, span: Span) -> Self;
    /// Sets the place, unless the diagnostic already has one.
    fn or_at(self, place: &Place) -> Self;
    /// Adds a "did you mean" help if one of the `known` names is spelt nearly like `typed`.
    fn suggesting<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Self;
    fn place(&self) -> Option<&Place>;
}

impl Diagnose for Diagnostic {
    fn error(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message)
    }

    fn warning(code: Code, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(code, message).with_severity(Severity::Warning)
    }

    fn at(self, source: &Arc<Source>, span: Span) -> Diagnostic {
        self.edit(|it| it.place = Some(Place::new(source, span)))
    }

    fn or_at(self, place: &Place) -> Diagnostic {
        if self.place().is_some() { self } else { self.at(&place.source, place.span) }
    }

    fn suggesting<'a>(self, typed: &str, known: impl IntoIterator<Item = &'a str>) -> Diagnostic {
        match crate::spelling::nearest(typed, known) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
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

/// Turns an error in a directive's argument into a warning. An exceeded limit and an error from the host stay errors,
/// because they must end the roll.
pub fn downgrade_to_warning(error: Error) -> Error {
    if matches!(error.code(), Code::Limit | Code::Host) { error } else { error.with_severity(Severity::Warning) }
}

/// Puts a user's text in backticks for a message, and truncates it if it is long.
pub fn quote(text: &str) -> String {
    format!("`{}`", shorten(text, 60))
}

/// Truncates a text to `max_chars` characters, and adds an ellipsis if anything was removed.
pub fn shorten(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
