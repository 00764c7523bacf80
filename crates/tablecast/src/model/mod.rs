//! Tables as written. Every reader makes this model, every writer takes it, and nothing after it
//! knows which format a table came from.
//!
//! Labels, descriptions and text in columns are in the text notation: a reader whose format has no
//! directives passes them through [`escape`].

mod infer_dice;
mod keys;
mod link;
mod range;
mod weight;

use std::sync::Arc;

pub(crate) use keys::path_parts;
pub use link::link;
pub use range::Range;
pub use weight::Weight;

use crate::diagnostic::{Code, Diagnostic};
use crate::source::{Source, Span};
use crate::value::Value;

pub const DEFAULT: &str = "default";

#[derive(Clone, Debug)]
pub struct File {
    /// The text that spans point into.
    pub source: Arc<Source>,
    pub tables: Vec<Table>,
    /// What kept the file, or a part of it, from loading. Whoever loads it is told.
    pub problems: Vec<Diagnostic>,
}

impl File {
    pub fn new(source: Arc<Source>) -> File {
        File { source, tables: Vec::new(), problems: Vec::new() }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub key: String,
    /// Present when the key was made from a title or a file's name. Such a key is lengthened where
    /// it collides; two keys that authors wrote are a `duplicate-key`.
    pub derived: Option<Derived>,
    /// What a derived key was before `link` lengthened it.
    pub short_key: String,
    pub span: Span,
    pub about: About,
    pub subtables: Vec<Subtable>,
    /// The subtables that a roll starts from; when empty, `default` or else the first.
    pub sequence: Vec<Written>,
    pub display: Vec<Display>,
    pub kind: Kind,
    pub dependencies: Vec<Written>,
    pub plurals: Vec<(String, String)>,
    pub articles: Vec<(String, String)>,
    /// Codes that `check` keeps quiet about in this table.
    pub allowed: Vec<Code>,
    /// An error here is what rolling the table gives. A warning is for `check` alone.
    pub problems: Vec<Diagnostic>,
}

/// What can tell a table apart from others with its key, each as a key itself.
#[derive(Clone, Debug, Default)]
pub struct Derived {
    /// The headings above its title, nearest first.
    pub headings: Vec<String>,
    /// Its first result column's header.
    pub column: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct About {
    pub id: Option<String>,
    pub title: Option<String>,
    pub author: Option<String>,
    pub description: Option<String>,
    pub source: Option<String>,
    pub tags: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub enum Kind {
    /// It rolls its own subtables.
    #[default]
    Rows,
    /// It rolls each of these targets.
    Macro(Vec<Written>),
    /// It walks the rows of `KEY` or `KEY:SUBTABLE` from a position of its own.
    Controller {
        list: Written,
        mode: Option<Mode>,
    },
    Record(Vec<RecordField>),
    Names(Names),
}

/// Text and its place.
#[derive(Clone, Debug, Default)]
pub struct Written {
    pub text: String,
    pub span: Span,
}

impl Written {
    pub fn new(text: impl Into<String>, span: Span) -> Written {
        Written { text: text.into(), span }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Display {
    pub subtable: Written,
    pub hide_table: bool,
    pub hide_result: bool,
    pub hide_desc: bool,
}

#[derive(Clone, Debug)]
pub struct RecordField {
    pub name: String,
    /// Its caption, where that is not made from the name.
    pub label: Option<String>,
    /// Text in it is expanded; anything else is kept as it is.
    pub value: Value,
    /// Above 1, the field is a list of this many expansions.
    pub count: u32,
    /// A whole number stays text.
    pub is_text: bool,
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Names {
    pub male: Vec<String>,
    pub female: Vec<String>,
    pub surname: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Subtable {
    pub name: String,
    pub span: Span,
    pub rows: Vec<Row>,
    /// As the header or the file names them. `link` settles what they mean.
    pub dice: Option<Written>,
    pub mode: Mode,
    /// Every row that claims a roll comes up, not the first alone.
    pub overlap_all: bool,
    /// The columns to show, captioned.
    pub columns: Vec<String>,
    /// An error here is what rolling the subtable gives. A warning is for `check` alone.
    pub problems: Vec<Diagnostic>,
}

/// The order in which a table gives its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Each roll on its own, by weight or dice.
    #[default]
    Random,
    /// In order, then the last for ever.
    Stopping,
    /// In order, round and round.
    Cyclic,
    /// First in written order, then each pass in a new random order.
    Shuffled,
    /// Each pass in a random order; a weight is a number of copies.
    Deck,
    /// In order, then nothing.
    Once,
    /// By weight, never the same row twice running.
    NoRepeat,
}

impl Mode {
    pub(crate) const ALL: [Mode; 7] =
        [Mode::Random, Mode::Stopping, Mode::Cyclic, Mode::Shuffled, Mode::Deck, Mode::Once, Mode::NoRepeat];

    /// The name that table files use, such as `no-repeat`.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Random => "random",
            Mode::Stopping => "stopping",
            Mode::Cyclic => "cyclic",
            Mode::Shuffled => "shuffled",
            Mode::Deck => "deck",
            Mode::Once => "once",
            Mode::NoRepeat => "no-repeat",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub label: String,
    /// In a dice table every row has a range, or else a weight of zero.
    pub range: Option<Range>,
    pub weight: Weight,
    pub span: Span,
    pub label_span: Span,
    /// Boxed, as most rows have none and a table may have a million.
    details: Option<Box<RowDetails>>,
}

/// Every row under a header has these for its columns' sake, so the larger parts are boxed.
#[derive(Clone, Debug, Default)]
pub struct RowDetails {
    pub id: Option<String>,
    pub description: Option<Box<Written>>,
    pub event: Option<String>,
    /// Subtables to roll next.
    pub subtables: Vec<Written>,
    /// `print: false`.
    pub hidden: bool,
    /// A first column whose text is the label's *is* the label: it is expanded and shown once.
    pub fields: Vec<Field>,
    pub link: Option<Box<Link>>,
}

#[derive(Clone, Debug)]
pub struct Field {
    /// Shared by a column's cells, of which there may be a million.
    pub name: Arc<str>,
    pub value: Value,
    pub span: Span,
}

/// A table that may be in another file, or missing. Where `link` finds it, by `id` and then by
/// title, the row's label becomes a roll on it; else the label stays.
#[derive(Clone, Debug, Default)]
pub struct Link {
    pub id: Option<String>,
    pub title: Option<String>,
}

impl Row {
    pub fn new(label: impl Into<String>, span: Span) -> Row {
        Row { label: label.into(), span, label_span: span, ..Row::default() }
    }

    pub fn details(&self) -> &RowDetails {
        static NONE: RowDetails = RowDetails {
            id: None,
            description: None,
            event: None,
            subtables: Vec::new(),
            hidden: false,
            fields: Vec::new(),
            link: None,
        };
        self.details.as_deref().unwrap_or(&NONE)
    }

    pub fn details_mut(&mut self) -> &mut RowDetails {
        self.details.get_or_insert_default()
    }

    pub(crate) fn take_details(&mut self) -> Option<Box<RowDetails>> {
        self.details.take()
    }
}

impl Table {
    /// The position of the subtable that a roll starts from.
    pub fn first_rolled(&self) -> Option<usize> {
        let find = |name: &str| crate::spelling::position(name, self.subtables.iter().map(|it| it.name.as_str()));
        let named = match self.sequence.first() {
            Some(first) => find(&first.text),
            None => find(DEFAULT),
        };
        named.or((!self.subtables.is_empty()).then_some(0))
    }
}
