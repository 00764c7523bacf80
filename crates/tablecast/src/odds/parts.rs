//! The rolls on tables that a result is made of. One that no state ties to the others is worked out
//! once, by itself, and then stands for all that are like it.

use std::collections::HashMap;
use std::rc::Rc;

use super::choices::{Choices, roll_key};
use super::walker::Walker;
use crate::eval::{Eval, EvalResult, Lines, Scope, TableCall};
use crate::limits::Work;
use crate::program::{Call, Column, Count, SubtableId, TableId};

pub type PartId = usize;

#[derive(Clone)]
pub struct Part {
    pub call: Call,
    /// The row that has been drawn for it already.
    pub row: Option<usize>,
    lines: Lines,
}

impl Part {
    pub fn run(&self, eval: &mut Eval<'_, Walker<'_>>) -> EvalResult {
        eval.chooser.start_part(self.row.is_some());
        eval.run_part(&self.call, self.row, &self.lines)
    }
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    table: TableId,
    subtable: Option<SubtableId>,
    column: Option<Column>,
    roll: String,
    times: u64,
    row: Option<usize>,
    layout: [bool; 3],
}

/// Numbers parts, and keeps what is known of each.
pub struct Parts<T> {
    ids: HashMap<Key, PartId>,
    pub all: Vec<(Part, T)>,
}

impl<T: Default> Parts<T> {
    pub fn new() -> Parts<T> {
        Parts { ids: HashMap::new(), all: Vec::new() }
    }

    /// The part that makes a request's roll so many times, or with this row.
    pub fn id(&mut self, TableCall { call, lines, .. }: &TableCall, times: u64, row: Option<usize>) -> PartId {
        let Call { table, subtable, column, .. } = **call;
        let layout = [lines.stand_alone, lines.are_outermost, lines.are_results];
        let key = Key { table, subtable, column, roll: roll_key(call.roll.as_ref()), times, row, layout };
        *self.ids.entry(key).or_insert_with(|| {
            let call = Call { count: Some(Count::Times(times)), ..(*call).clone() };
            self.all.push((Part { call, row, lines: Lines { start: 0, ..**lines } }, T::default()));
            self.all.len() - 1
        })
    }
}

/// Answers for the parts that a run comes to. It must give the same answer each time.
pub trait Guide {
    fn answer(&mut self, request: &TableCall, context: Context) -> Answer;
}

pub struct Context<'c, 's> {
    pub scope: &'c Scope<'s>,
    /// Whether its text makes a difference.
    pub is_read: bool,
    /// Whether it is all that has been written since its lines started.
    pub is_first: bool,
    /// Whether nothing that it could read has been changed by this result.
    pub is_untouched: bool,
    /// Whether it draws first from a list that steers.
    pub is_tied: bool,
    pub work: &'c mut Work,
}

pub enum Answer {
    /// It has to be rolled where it stands.
    Inline,
    /// It has to be worked out first.
    NotYet,
    Texts(Rc<Texts>),
    /// It is accounted for by this note.
    Noted(Mark),
}

/// The results of a part.
pub struct Texts {
    pub choices: Rc<Choices>,
    /// Each with the steps that it takes.
    pub texts: Vec<(Box<str>, u64)>,
    /// How deep it nests.
    pub depth: u32,
}

/// What happens along an edge, where rows are asked about.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Row(SubtableId, usize),
    /// A list that steers nothing is drawn from.
    List(SubtableId),
    Part {
        id: PartId,
        times: u64,
    },
    /// Several rows with none twice, by the number that the guide has given them.
    Hand(usize),
}
