//! Finds what a printed row tells its reader to do: roll again, roll on another table, or roll a table inside the row.
//!
//! Many rows use the same words for a rule that a player applies later, as in `reroll a failed save`. To follow one of
//! those would be a silent misread, and to miss an instruction only leaves it printed. So an instruction must have one
//! of the known forms, and its sentence none of the words in [`sentences`].

mod cursor;
mod inner_table;
mod links;
mod roll_clause;
mod sentences;

use std::ops::Range;

pub use inner_table::InnerTable;
pub use links::{Link, find_links};

use crate::dice::Dice;
use crate::limits::Limits;
use cursor::Cursor;

/// A longer text is a page of rules.
pub const MAX_TEXT_BYTES: usize = 4000;
/// [`are_dice_for_the_reader`] reads at most this many bytes after the dice.
pub const MAX_LOOK_AHEAD: usize = 300;
/// At most this many places in a text are tried for each kind of instruction, which bounds the work.
const MAX_TRIES: usize = 12;

pub struct Instruction<T> {
    /// The words that its results replace.
    pub span: Range<usize>,
    pub task: Task<T>,
}

/// What an instruction asks for. `T` stands for a table.
pub enum Task<T> {
    /// Roll among the other rows of the same table.
    Again(Repeats),
    /// Roll on a table, perhaps with other dice than its own.
    Table(T, Repeats, Option<Dice>),
    Inner(InnerTable),
    /// Roll on a table of this name, which none of the loaded tables, or more than one, has.
    Missing(String),
}

#[derive(Clone, Default)]
pub struct Repeats {
    /// `None` means once.
    pub times: Option<Dice>,
    /// Whether no row may come up twice.
    pub are_distinct: bool,
}

/// The tables that an instruction may name.
pub trait Tables {
    type Table;
    fn named(&self, name: &str) -> Option<Self::Table>;
    /// `is_for_rolling` is true if the row says to roll there, so that the link is not just a mention.
    fn linked(&self, link: &Link, is_for_rolling: bool) -> Option<Self::Table>;
}

/// A text, the links in it, and what they may lead to.
struct Reader<'r, T> {
    text: &'r str,
    links: Vec<(Range<usize>, &'r Link)>,
    tables: &'r T,
    limits: &'r Limits,
}

/// Returns the instructions in a text, in order. `links` are those of the row that the text is in.
pub fn find<T: Tables>(text: &str, links: &[Link], tables: &T, limits: &Limits) -> Vec<Instruction<T::Table>> {
    let reader = Reader { text, links: links::place(links, text), tables, limits };
    let mut found = Vec::new();
    reader.add_inner_tables(&mut found);
    reader.add_roll_clauses(&mut found);
    reader.add_links(&mut found);
    found.sort_by_key(|instruction| instruction.span.start);
    found
}

/// Adds an instruction, unless an earlier one has some of the same words.
fn add<T>(found: &mut Vec<Instruction<T>>, new: Instruction<T>) {
    if found.iter().all(|old| old.span.end <= new.span.start || new.span.end <= old.span.start) {
        found.push(new);
    }
}

/// Whether the dice at this place are for the reader to roll, or head a table inside the text. Their total would make
/// nonsense of the words around them.
pub fn are_dice_for_the_reader(text: &str, place: Range<usize>, limits: &Limits) -> bool {
    let after = Cursor::new(&text[..text.floor_char_boundary(place.end + MAX_LOOK_AHEAD)], place.end);
    sentences::start_of_roll_verb(text, place.start).is_some() || inner_table::starts_at(after, &text[place], limits)
}
