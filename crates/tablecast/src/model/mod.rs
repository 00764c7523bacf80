//! The data model of tables as they are written, before compilation. Every reader produces this model and every writer
//! consumes it, so no later stage knows which format a table came from.
//!
//! Labels, descriptions and text in columns use the text notation. A reader whose format has no directives must pass
//! them through [`escape`](crate::notation::escape).

mod infer_dice;
mod key_forms;
mod keys;
mod link;
mod plain_forms;
mod range;
mod range_words;
mod released_keys;
mod settings;
mod weight;

use std::any::Any;
use std::sync::Arc;

pub use key_forms::without_dice;
pub(crate) use key_forms::{KeyForms, path_parts, short_forms};
pub use link::link;
pub use plain_forms::{is_digit, is_direction_mark, plain_char, plain_forms};
pub use range::Range;
pub use settings::Settings;
pub use weight::Weight;

use crate::diagnostic::{Code, Diagnostic};
use crate::limits::Limits;
use crate::notation::SourceMap;
use crate::source::{Source, Span};
use crate::value::Value;

/// The name of the subtable that holds the rows which are in no named subtable.
pub const DEFAULT: &str = "default";

/// The tables read from one file.
#[derive(Clone, Debug)]
pub struct File {
    /// The text that spans point into.
    pub source: Arc<Source>,
    pub tables: Vec<Table>,
    /// The problems that kept the file, or a part of it, from loading. They are reported when it is loaded.
    pub problems: Vec<Diagnostic>,
    /// What may be a mistake, but is as likely in ordinary notes. Only `check` reports these.
    pub hints: Vec<Diagnostic>,
    /// Present until `link`, if its tables cannot be finished without the other files.
    pub unlinked: Option<Unlinked>,
}

/// A file in a language whose files include each other.
#[derive(Clone, Debug)]
pub struct Unlinked {
    /// Its reader's own form of it.
    pub parsed: Arc<dyn Any + Send + Sync>,
    /// Finishes the tables of all files in that language, and takes away their `unlinked`.
    pub finish: fn(&mut [File], &Limits),
}

impl File {
    pub fn new(source: Arc<Source>) -> File {
        File { source, tables: Vec::new(), problems: Vec::new(), hints: Vec::new(), unlinked: None }
    }
}

/// How surely a table is meant as one. That decides which table a shared name finds, and which are listed and checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Standing {
    #[default]
    Full,
    /// It may be only a part of someone's notes, such as a plain list. It is found by a name that no other table has,
    /// is checked and converted only if such a table refers to it, and is not listed.
    Loose,
    /// A loose table in a file that was named by itself and has no full table. It is listed, checked and converted.
    ListedLoose,
    BuiltIn,
}

impl Standing {
    pub fn is_loose(self) -> bool {
        matches!(self, Standing::Loose | Standing::ListedLoose)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Table {
    pub key: String,
    pub standing: Standing,
    /// Present when the key was derived from a title or a file's name. If such a key collides with another, it is
    /// lengthened. A collision between two keys that authors wrote is a `duplicate-key` error.
    pub derived: Option<Derived>,
    /// A derived key as it was before `link` lengthened it.
    pub short_key: String,
    /// How release 0.1 named the table, which its reader knows.
    pub released: Released,
    /// The key that release 0.1 gave the table, if that is not `key`. It is set by `link`.
    pub released_key: Option<String>,
    /// The keys that it had before it was renamed. Saved state under one of them belongs to it.
    pub former_keys: Vec<String>,
    /// The table's key in release 0.1, and then its short forms there. `link` leaves this empty if that release did not
    /// read the table, or named every table in the same way.
    pub released_forms: Vec<String>,
    pub span: Span,
    pub about: About,
    pub subtables: Vec<Subtable>,
    /// The subtables that a roll starts from, in order. If this is empty, a roll starts from `default`, or else from
    /// the first subtable.
    pub sequence: Vec<Written>,
    pub display: Vec<Display>,
    pub kind: Kind,
    /// Whether its only row is a section of a Markdown file, and so is Markdown itself.
    pub is_template: bool,
    /// The keys of the tables that it declares it needs.
    pub dependencies: Vec<Written>,
    /// Corrections to the English rules: a word and its plural.
    pub plurals: Vec<(String, String)>,
    /// Corrections to the English rules: a word and its indefinite article.
    pub articles: Vec<(String, String)>,
    /// The codes of the problems that `check` does not report for this table.
    pub allowed: Vec<Code>,
    /// The spans of those warnings in [`File::problems`] that are about this table. A warning that no table claims is
    /// about the whole file.
    pub warning_spans: Vec<Span>,
    /// If one of these is an error, rolling the table fails with it. Warnings are reported only by `check`, unless the
    /// table is loose: its file reports nothing about it, so a roll gives them too.
    pub problems: Vec<Diagnostic>,
}

/// The words that can be added to a derived key to make it unique. Each is already spelled as a key.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Derived {
    /// The headings above the table's title, nearest first.
    pub headings: Vec<String>,
    /// The header of its first result column.
    pub column: Option<String>,
    /// What was left out of the key as it says little by itself, such as `table_2` or `description`.
    pub label: Option<String>,
}

/// How release 0.1 named a table. Every name that found a table in that release must still find the same one.
#[derive(Clone, Debug, Default)]
pub enum Released {
    /// It had the same `key` and `derived`.
    #[default]
    Same,
    /// It derived this key, and could lengthen it by these words.
    Named(String, Derived),
    /// It did not read the table.
    Unread,
}

/// A table's metadata.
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
    /// An ordinary table, which rolls its own subtables.
    #[default]
    Rows,
    /// A table that rolls each of these targets.
    Macro(Vec<Written>),
    /// A table that draws from the rows of another, given as `KEY` or `KEY:SUBTABLE`, but keeps its own position.
    Controller {
        list: Written,
        mode: Option<Mode>,
    },
    Record(Vec<RecordField>),
    Names(Names),
}

/// A piece of text and its span in the source file.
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

/// Which parts of a subtable's output are hidden.
#[derive(Clone, Debug, Default)]
pub struct Display {
    pub subtable: Written,
    /// Hides the subtable's caption.
    pub hide_table: bool,
    /// Hides the label and the columns.
    pub hide_result: bool,
    /// Hides the description.
    pub hide_desc: bool,
}

#[derive(Clone, Debug)]
pub struct RecordField {
    pub name: String,
    /// The field's caption. Without one, a caption is derived from the name.
    pub label: Option<String>,
    /// Text is expanded, also inside a list. Any other value is stored as it is.
    pub value: Value,
    /// If this is above 1, the field is a list of this many expansions.
    pub count: u32,
    /// Whether a result that spells a whole number stays text instead of becoming a number.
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
    /// Present if its texts were translated from another language. Its spans are then in this file, which need not be
    /// its table's.
    pub translated_from: Option<Arc<Source>>,
    pub rows: Vec<Row>,
    /// The dice as the header or the file gives them. `link` decides what they mean.
    pub dice: Option<Written>,
    pub mode: Mode,
    /// Whether every row whose range contains the roll comes up, instead of only the first.
    pub overlap_all: bool,
    /// The columns to show, each with a caption.
    pub columns: Vec<String>,
    /// The column that holds the label of each row without details. Such a row has a label that is not empty, and
    /// stands for one with that label as its only field, which would take three times the memory.
    pub label_column: Option<Arc<str>>,
    /// If one of these is an error, rolling the subtable fails with it. Warnings are reported only by `check`.
    pub problems: Vec<Diagnostic>,
}

/// The order in which a table gives its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mode {
    /// Each roll is independent, and goes by weight or by dice.
    #[default]
    Random,
    /// The rows come in written order, and then the last one repeats forever.
    Stopping,
    /// The rows come in written order, and start again after the last.
    Cyclic,
    /// The first pass through the rows is in written order, and each later pass is in a new random order.
    Shuffled,
    /// Each pass through the rows is in a random order. A row's weight is its number of copies.
    Deck,
    /// The rows come in written order, and after the last there is no result.
    Once,
    /// Rows are drawn by weight, but never the same row twice in succession.
    NoRepeat,
    /// Of the rows whose `$when` holds, those never yet given come first, the most specific of them before the others.
    /// After that comes the one that was given longest ago.
    Best,
}

/// Every mode.
pub const MODES: [Mode; 8] = Mode::ALL;

impl Mode {
    pub(crate) const ALL: [Mode; 8] = [
        Mode::Random,
        Mode::Stopping,
        Mode::Cyclic,
        Mode::Shuffled,
        Mode::Deck,
        Mode::Once,
        Mode::NoRepeat,
        Mode::Best,
    ];

    /// Returns the name that table files use, such as `no-repeat`.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Random => "random",
            Mode::Stopping => "stopping",
            Mode::Cyclic => "cyclic",
            Mode::Shuffled => "shuffled",
            Mode::Deck => "deck",
            Mode::Once => "once",
            Mode::NoRepeat => "no-repeat",
            Mode::Best => "best",
        }
    }

    /// Whether the rows come in an order that their weights and dice do not change.
    pub(crate) fn ignores_chances(self) -> bool {
        matches!(self, Mode::Stopping | Mode::Cyclic | Mode::Shuffled | Mode::Once)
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
    /// Boxed to save memory, because most rows have no details and a table may have a million rows.
    details: Option<Box<RowDetails>>,
}

/// The optional parts of a row. In a table with column headers every row needs this for its `fields`, so the larger
/// parts are boxed to keep it small.
#[derive(Clone, Debug, Default)]
pub struct RowDetails {
    pub id: Option<String>,
    pub description: Option<Box<Written>>,
    pub event: Option<String>,
    /// The names of the subtables to roll after this row.
    pub subtables: Vec<Written>,
    /// Whether the row has `print: false`.
    pub hidden: bool,
    /// The row's columns. If the first has the same text as the label, it is treated as the label, so that the text is
    /// expanded and shown only once.
    pub fields: Vec<Field>,
    pub link: Option<Box<Link>>,
    /// These are set by `link`. A reader leaves them in the row's text, or in a field named like `$when`.
    pub settings: Option<Box<Settings>>,
    /// Present if the label has directives that were translated from another language.
    pub source_map: Option<Box<SourceMap>>,
}

/// One cell of a row.
#[derive(Clone, Debug)]
pub struct Field {
    /// The column's name. Its cells share one copy, because there may be a million of them.
    pub name: Arc<str>,
    pub value: Value,
    pub span: Span,
}

/// A reference to a table that may be in another file, or missing. `link` looks for it by `id` and then by title. If it
/// is found, the row's label is replaced with a roll on that table. Otherwise the label is kept.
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
            settings: None,
            source_map: None,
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

impl Subtable {
    /// Returns the file that its spans are in, given that of its table.
    pub fn source<'s>(&'s self, of_table: &'s Arc<Source>) -> &'s Arc<Source> {
        self.translated_from.as_ref().unwrap_or(of_table)
    }

    /// Gives each row the field that [`label_column`](Subtable::label_column) stands for.
    pub(crate) fn spell_out_label_column(&mut self) {
        let Some(name) = self.label_column.take() else { return };
        for row in self.rows.iter_mut().filter(|row| row.details.is_none()) {
            let field = Field { name: Arc::clone(&name), value: row.label.as_str().into(), span: row.label_span };
            row.details_mut().fields = vec![field];
        }
    }
}

impl Table {
    /// Returns the index of the subtable that a roll starts from.
    pub fn first_rolled(&self) -> Option<usize> {
        let find =
            |name: &str| crate::spelling::position(name, self.subtables.iter().map(|subtable| subtable.name.as_str()));
        let named = match self.sequence.first() {
            Some(first) => find(&first.text),
            None => find(DEFAULT),
        };
        named.or((!self.subtables.is_empty()).then_some(0))
    }
}
