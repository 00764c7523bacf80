//! The compiled form: text is parsed, names are indexes and samplers are built. Rolling, `odds` and
//! `check` all walk it, and nothing changes it.

mod call;
mod compile;
mod content;
mod find;
mod job;
mod name_call;
mod name_index;
mod picker;
mod plain;
mod text;

use std::sync::Arc;

pub use call::{Call, Column, Count, RollOverride};
pub use compile::compile;
pub use content::{Cell, Content, Details, Field, Row};
pub use find::Context;
pub use job::{Form, Job};
pub use name_call::NameCall;
pub use name_index::NameIndex;
pub use picker::{ClaimedRange, Picker, Ranged, Weighted, unclaimed};
pub use plain::Plain;
pub use text::*;

use crate::Code;
use crate::diagnostic::{Diagnostic, Error};
use crate::english::Words;
use crate::host::Token;
use crate::limits::Limits;
use crate::memory::List;
use crate::model::{About, Derived, Written};
use crate::names::NameList;
use crate::source::Place;
use crate::value::Value;

pub type TableId = usize;
pub type SubtableId = usize;

#[derive(Default)]
pub struct Program {
    /// Users' tables in the order loaded, then the built-in ones.
    pub tables: Vec<Table>,
    pub subtables: Vec<Subtable>,
    /// Apart from the subtables, as a controller shares another table's rows.
    pub contents: Vec<Content>,
    pub keys: find::Keys,
    pub words: Words,
    pub tokens: Vec<(String, Token)>,
    pub limits: Limits,
    /// What kept a file, or a part of one, from loading.
    pub problems: Vec<Diagnostic>,
}

pub struct Table {
    pub key: Arc<str>,
    pub derived: Option<Derived>,
    pub short_key: String,
    pub about: About,
    pub place: Place,
    pub built_in: bool,
    pub kind: Kind,
    /// Its subtables have the ids from here on, in the order of `subtable_names`.
    pub first_subtable: SubtableId,
    pub subtable_names: NameIndex,
    pub dependencies: Vec<Written>,
    /// A controller's `list`.
    pub controller_list: Option<String>,
    pub allowed: Vec<Code>,
    /// All that reading and compiling found wrong with it or its subtables, for `check`. What is
    /// wrong with a directive stays in the directive.
    pub problems: Vec<Diagnostic>,
}

pub enum Kind {
    /// Rolls these subtables, of which there is at least one.
    Rows(Box<[SubtableId]>),
    Macro(Box<[MacroItem]>),
    Record(Box<Record>),
    Names(Box<NameList>),
    /// Rolling it gives this error.
    Broken(Error),
}

pub struct MacroItem {
    pub call: Arg<Call>,
    /// With its colon; empty if the call is not known.
    pub caption: Literal,
    pub typed: String,
    pub place: Place,
}

#[derive(Default)]
pub struct Record {
    pub names: NameIndex,
    pub fields: Vec<RecordField>,
}

pub struct RecordField {
    pub caption: String,
    pub recipe: Recipe,
    pub is_text: bool,
}

pub enum Recipe {
    Text(Text),
    Repeat(Text, u32),
    Each(Vec<Recipe>),
    Fixed(Value),
}

pub struct Subtable {
    pub table: TableId,
    pub name: Arc<str>,
    /// With its colon; `None` where its lines never have one.
    pub caption: Option<Literal>,
    pub plain: Plain,
    pub hide_result: bool,
    pub hide_desc: bool,
    pub place: Place,
    pub content: usize,
    /// The names of its rows' columns; the first `shown_columns` are those listed to be shown.
    pub columns: Arc<NameIndex>,
    pub shown_columns: usize,
    /// `None` in the mode `random`.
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

    /// The subtables that a call starts from; none for a macro, a record or a name list.
    #[inline]
    pub fn starting_subtables<'a>(&'a self, call: &'a Call) -> &'a [SubtableId] {
        match (&call.subtable, &self.tables[call.table].kind) {
            (Some(subtable), _) => std::slice::from_ref(subtable),
            (None, Kind::Rows(sequence)) => sequence,
            (None, _) => &[],
        }
    }

    /// The subtable, if a call is one roll on one subtable with nothing else asked.
    #[inline]
    pub fn single_subtable(&self, call: &Call) -> Option<SubtableId> {
        match (call, self.starting_subtables(call)) {
            (Call { column: None, roll: None, count: None, .. }, &[only]) => Some(only),
            _ => None,
        }
    }

    /// Every text that a table holds itself, which a controller's rows are not.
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
