//! The compiled form of a library, in which texts are parsed, names are resolved to indexes and samplers are built.
//! Rolling, `odds` and `check` all read it, and nothing modifies it.

mod call;
mod column_index;
mod compile;
mod content;
mod filter;
mod find;
mod follow;
mod inputs;
mod job;
mod keys;
mod known_values;
mod layered;
mod name_call;
mod name_index;
mod picker;
mod plain;
mod references;
mod row_rules;
mod text;
mod totals;

use std::sync::{Arc, OnceLock};

pub use call::{Call, Column, Count, RollOverride};
pub use column_index::{ColumnIndex, RowName, range_in};
pub use compile::{compile, compile_built_in};
pub use content::{Cell, Content, Details, Field, Row};
pub use filter::filter_of;
pub use find::Context;
pub use follow::{Followed, Instructions};
pub use inputs::{Input, inputs_of, tables_rolled_by};
pub use job::{Form, Job};
pub use known_values::KnownValue;
pub use layered::{Layered, LayeredSlices};
pub use name_call::NameCall;
pub use name_index::NameIndex;
pub use picker::{ClaimedRange, Picker, Ranged, Weighted, scaled_to_fit, unclaimed};
pub use plain::Plain;
pub use row_rules::{RowRules, Settings, Test};
use smol_str::SmolStr;
pub use text::*;
pub use totals::Totals;

use crate::Code;
use crate::diagnostic::{Diagnostic, Error, Severity};
use crate::english::Words;
use crate::host::Token;
use crate::limits::Limits;
use crate::memory::List;
use crate::model::{About, Derived, Mode, Standing, Written};
use crate::names::NameList;
use crate::source::Place;
use crate::value::ExprValue;

/// An index into [`Program::tables`].
pub type TableId = usize;
/// An index into [`Program::subtables`].
pub type SubtableId = usize;

/// All the compiled tables of a library.
#[derive(Default)]
pub struct Program {
    /// The built-in tables, then the user's in the order loaded.
    pub tables: Layered<Table>,
    pub subtables: Layered<Subtable>,
    /// The subtables' rows. They are stored separately because a controller shares another table's rows.
    pub contents: Layered<Arc<Content>>,
    /// For each subtable, what a roll needs of it if it is plain.
    pub plain: Layered<Option<Plain>>,
    pub keys: keys::Keys,
    /// The English rules, with the tables' corrections to plurals and articles.
    pub words: Words,
    /// The game's custom tokens, by name.
    pub tokens: Vec<(String, Token)>,
    pub limits: Limits,
    /// The problems that kept a file, or a part of one, from loading.
    pub problems: Vec<Diagnostic>,
    /// The files' [hints](crate::model::File::hints).
    pub hints: Vec<Diagnostic>,
    /// These are built on first use.
    input_index: OnceLock<inputs::InputIndex>,
    tables_in_use: OnceLock<Vec<bool>>,
}

/// The compiled built-in tables, with which a [`Program`] starts. A clone shares them.
#[derive(Clone, Default)]
pub struct BuiltIn {
    tables: Arc<[Table]>,
    subtables: Arc<[Subtable]>,
    contents: Arc<[Arc<Content>]>,
    plain: Arc<[Option<Plain>]>,
    keys: keys::BuiltInKeys,
}

/// A compiled table. See [`crate::model::Table`] for the fields that come from the file unchanged.
pub struct Table {
    pub key: Arc<str>,
    /// The key that release 0.1 gave the table, if that is not `key`.
    pub released_key: Option<Arc<str>>,
    pub released_forms: Vec<String>,
    pub derived: Option<Derived>,
    pub short_key: String,
    pub about: About,
    pub former_keys: Vec<String>,
    pub place: Place,
    pub standing: Standing,
    pub kind: Kind,
    /// Its subtables have consecutive ids starting from this one, in the order of `subtable_names`.
    pub first_subtable: SubtableId,
    pub subtable_names: NameIndex,
    pub dependencies: Vec<Written>,
    /// For a controller, its `list` property: the target whose rows it draws from.
    pub controller_list: Option<String>,
    pub allowed: Vec<Code>,
    /// The problems that reading and compiling found in the table and its subtables, for `check` to report. A problem
    /// with a directive is stored in the directive instead.
    pub problems: Vec<Diagnostic>,
    /// The indexes of the [`Program::problems`] that concern whoever rolls this table.
    pub load_problems: Vec<usize>,
}

pub enum Kind {
    /// An ordinary table, which rolls these subtables in order. There is at least one.
    Rows(Box<[SubtableId]>),
    Macro(Box<[MacroItem]>),
    Record(Box<Record>),
    Names(Box<NameList>),
    /// A table that could not be compiled. Rolling it fails with this error.
    Broken(Error),
}

/// One of the targets that a macro rolls.
pub struct MacroItem {
    pub call: Arg<Call>,
    /// The call's [single subtable](Program::single_subtable).
    pub subtable: Option<SubtableId>,
    /// The caption, including its colon. It is empty if the target is invalid.
    pub caption: Literal,
    /// The target as it was typed.
    pub typed: String,
    pub place: Place,
}

/// The definition of a record. `names` and `fields` are in the same order.
#[derive(Default)]
pub struct Record {
    pub names: NameIndex,
    pub fields: Vec<RecordField>,
}

pub struct RecordField {
    pub caption: SmolStr,
    pub recipe: Recipe,
    /// Whether a result that spells a whole number stays text instead of becoming a number.
    pub is_text: bool,
}

/// How a record field's value is produced.
pub enum Recipe {
    /// Expand a text.
    Text(Text),
    /// Expand a text this many times, to give a list.
    Repeat(Text, u32),
    /// Evaluate each item, to give a list.
    Each(Vec<Recipe>),
    /// Use a constant.
    Fixed(ExprValue),
}

/// A subtable's name and settings. Its rows are in a [`Content`].
pub struct Subtable {
    pub table: TableId,
    pub name: Arc<str>,
    /// The caption, including its colon. It is `None` if the subtable's lines never have one.
    pub caption: Option<Literal>,
    pub hide_result: bool,
    pub hide_desc: bool,
    pub place: Place,
    /// The index of its rows in [`Program::contents`].
    pub content: usize,
    /// The names of its rows' columns. The first `shown_columns` of them are those that the table lists to be shown.
    pub columns: Arc<NameIndex>,
    pub shown_columns: usize,
    /// The list that remembers its position. It is `None` in the mode `random`, which needs no state.
    pub list: Option<Box<List>>,
}

impl Program {
    #[inline]
    pub fn content(&self, subtable: SubtableId) -> &Content {
        &self.contents[self.subtables[subtable].content]
    }

    pub fn table_of(&self, subtable: SubtableId) -> &Table {
        &self.tables[self.subtables[subtable].table]
    }

    /// Returns the subtables that a call rolls, in order. A macro, a record or a name list has none.
    #[inline]
    pub fn starting_subtables<'a>(&'a self, call: &'a Call) -> &'a [SubtableId] {
        match (&call.subtable, &self.tables[call.table].kind) {
            (Some(subtable), _) => std::slice::from_ref(subtable),
            (None, Kind::Rows(sequence)) => sequence,
            (None, _) => &[],
        }
    }

    /// Returns the subtable, if a call is one roll on one subtable with no filter, column, roll or count.
    #[inline]
    pub fn single_subtable(&self, call: &Call) -> Option<SubtableId> {
        match (call, self.starting_subtables(call)) {
            (Call { filter: None, column: None, roll: None, count: None, .. }, &[only]) => Some(only),
            _ => None,
        }
    }

    /// Whether a draw has to find out which rows can come up, because of a filter, their settings or the mode `best`.
    #[inline]
    pub fn is_conditional(&self, subtable: SubtableId, call: Option<&Call>) -> bool {
        self.content(subtable).rules.is_some()
            || call.is_some_and(|call| call.filter.is_some())
            || self.subtables[subtable].list.as_ref().is_some_and(|list| list.mode == Mode::Best)
    }

    /// Returns the first few problems from loading that concern whoever rolls a table.
    pub fn load_problems(&self, id: TableId) -> impl Iterator<Item = &Diagnostic> {
        let table = &self.tables[id];
        let own = table.problems.iter().take(if table.standing.is_loose() { compile::MAX_LOAD_PROBLEMS } else { 0 });
        let own = own.filter(|problem| problem.severity() == Severity::Warning);
        table.load_problems.iter().map(|&index| &self.problems[index]).chain(own)
    }

    /// Returns every text that is written in a table. That excludes a controller's rows, which are written in another
    /// table.
    pub fn texts(&self, id: TableId) -> Vec<&Text> {
        let table = &self.tables[id];
        let mut texts = Vec::new();
        if let Kind::Record(record) = &table.kind {
            record.fields.iter().for_each(|field| field.recipe.add_texts(&mut texts));
        }
        let contents = table.subtables().map(|subtable| self.content(subtable));
        let rows = contents.filter(|content| content.table == id).flat_map(|content| &content.rows);
        texts.extend(rows.flat_map(Row::texts));
        texts
    }
}

impl Table {
    pub fn is_built_in(&self) -> bool {
        self.standing == Standing::BuiltIn
    }

    pub fn is_in_file_of(&self, other: &Table) -> bool {
        Arc::ptr_eq(&self.place.source, &other.place.source)
    }

    pub fn subtables(&self) -> std::ops::Range<SubtableId> {
        self.first_subtable..self.first_subtable + self.subtable_names.len()
    }

    pub fn title(&self) -> &str {
        self.about.title.as_deref().unwrap_or(&self.key)
    }
}

impl Recipe {
    fn add_texts<'a>(&'a self, texts: &mut Vec<&'a Text>) {
        match self {
            Recipe::Text(text) | Recipe::Repeat(text, _) => texts.push(text),
            Recipe::Each(items) => items.iter().for_each(|item| item.add_texts(texts)),
            Recipe::Fixed(_) => {}
        }
    }
}
