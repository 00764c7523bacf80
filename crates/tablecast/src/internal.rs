//! What Tablecast's own crates share. It is no part of the public API, and changes in any release.

pub use crate::chance::percent;
pub use crate::diagnostic::{Diagnose, quote, shorten};
pub use crate::dice::Dice;
pub use crate::english::{OPEN_ARTICLE, Words};
pub use crate::host::{Lend, Stream};
pub use crate::library::{FoundTable, Lookup, Mention, Scope, TablePart, Variable, built_in_table};
pub use crate::limits::{Limit, Work};
pub use crate::outcome::{are_alike, blank_outcome, is_plain, push_outcome_details};
pub use crate::roller::sample;
pub use crate::source::{Place, Source, Span};
pub use crate::stack::on_host_stack;
pub use crate::value::Json;
use crate::{Document, Error, Outcome, Scene, Target};

pub mod data {
    pub use crate::data::*;
}
pub mod dice {
    pub use crate::dice::{Chain, Interval, Node, Operator, Pool, Repeat};
}
pub mod json {
    pub use crate::json::*;
}
pub mod model {
    pub use crate::model::*;
}
pub mod native {
    pub use crate::native::*;
}
pub mod notation {
    pub use crate::notation::*;
}
pub mod page {
    pub use crate::page::*;
}
pub mod spelling {
    pub use crate::spelling::*;
}

pub fn document(file: model::File) -> Document {
    Document(file)
}

pub fn file_of(document: &Document) -> &model::File {
    &document.0
}

/// Returns a document's tables, with every row's columns in its fields.
pub fn file(Document(mut file): Document) -> model::File {
    file.tables.iter_mut().flat_map(|table| &mut table.subtables).for_each(model::Subtable::spell_out_label_column);
    file
}

/// Like [`Scene::roll_target`], but replaces `outcome` and uses its memory. After a failure, that has no meaning.
pub fn roll_over(scene: &mut Scene, target: &Target, outcome: &mut Outcome) -> Result<(), Error> {
    let job = target.job(&scene.roller.library.program)?;
    scene.replace_outcome(&job, outcome).map(|()| outcome.free_spare_room())
}
