//! Table calls as subproblems that can be memoised.
//!
//! A call such as `{table:gem}` that is independent of the variables and lists around it has the same odds wherever it
//! appears. It is explored once, in a search of its own, and the answer is reused for every equal call.

use std::collections::HashMap;
use std::rc::Rc;

use super::choices::{Choices, address, roll_key};
use super::walker::Walker;
use crate::eval::{Eval, EvalResult, Lines, Scope, TableCall};
use crate::limits::Work;
use crate::program::{Call, Column, Count, SubtableId, TableId};

pub type SubproblemId = usize;

/// A table call that can be run by itself.
#[derive(Clone)]
pub struct Subproblem {
    pub call: Call,
    /// If set, this row counts as already drawn, and the subproblem is only what follows from it.
    pub row: Option<usize>,
    lines: Lines,
}

impl Subproblem {
    pub fn run(&self, eval: &mut Eval<'_, Walker<'_>>) -> EvalResult {
        eval.chooser.start_subproblem(self.row.is_some());
        eval.run_subproblem(&self.call, self.row, &self.lines)
    }
}

/// Everything that makes two calls the same subproblem.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    table: TableId,
    subtable: Option<SubtableId>,
    /// A filter's text, and its address if that text does not show all of it.
    filter: Option<(String, usize)>,
    column: Option<Column>,
    roll: String,
    times: u64,
    row: Option<usize>,
    layout: [bool; 3],
}

/// The memo table. It gives equal calls the same id, and stores a `T` for what is known about each.
pub struct Subproblems<T> {
    ids: HashMap<Key, SubproblemId>,
    /// Indexed by id.
    pub all: Vec<(Subproblem, T)>,
}

impl<T: Default> Subproblems<T> {
    pub fn new() -> Subproblems<T> {
        Subproblems { ids: HashMap::new(), all: Vec::new() }
    }

    /// Returns the id of the subproblem that makes this call `times` times, adding it if it is new.
    pub fn id(&mut self, TableCall { call, lines, .. }: &TableCall, times: u64, row: Option<usize>) -> SubproblemId {
        let Call { table, subtable, column, .. } = **call;
        let layout = [lines.stand_alone, lines.are_outermost, lines.are_results];
        let filter = call.filter.as_deref().map(|filter| {
            let is_whole_text = filter.directives.is_empty() && filter.targets.is_empty();
            (filter.to_string(), if is_whole_text { 0 } else { address(filter) })
        });
        let key = Key { table, subtable, filter, column, roll: roll_key(call.roll.as_ref()), times, row, layout };
        *self.ids.entry(key).or_insert_with(|| {
            let call = Call { count: Some(Count::Times(times)), ..(*call).clone() };
            self.all.push((Subproblem { call, row, lines: Lines { start: 0, ..**lines } }, T::default()));
            self.all.len() - 1
        })
    }
}

/// Decides how a run handles each table call. It must decide the same way when a path is replayed.
pub trait CallResolver {
    fn resolve(&mut self, table_call: &TableCall, site: CallSite) -> Resolution;
}

/// The circumstances of a table call, which decide whether it can be treated as independent.
pub struct CallSite<'c, 's> {
    pub scope: &'c Scope<'s>,
    /// Whether the call's text can affect the answer.
    pub is_text_needed: bool,
    /// Whether no line comes before it in its list of lines, so that its text needs no leading separator.
    pub is_at_start: bool,
    /// Whether this result has not yet changed any state that the call could read.
    pub is_state_unchanged: bool,
    /// Whether its first subtable is a list whose position has to be tracked.
    pub is_relevant_list: bool,
    pub work: &'c mut Work,
}

/// How a run handles a table call.
pub enum Resolution {
    /// The evaluator runs the call in place, and its choices become part of the caller's graph.
    Inline,
    /// The subproblem must be solved first. The run goes on only to discover others, and is then undone.
    Pending,
    /// The call is replaced by one choice among its known results. This is for the odds of texts.
    Memoised(Rc<TextDistribution>),
    /// The call is skipped, and recorded as this label on the current edge. This is for the odds of rows.
    Labelled(EdgeLabel),
}

/// All the results of a solved subproblem, with their chances.
pub struct TextDistribution {
    /// The value of each option is an index into `texts`.
    pub choices: Rc<Choices>,
    /// Each text, with the evaluator steps that it takes, which still count towards the step limit.
    pub texts: Vec<(Box<str>, u64)>,
    /// The levels of nesting that it needs, which still count towards the depth limit.
    pub depth: u32,
}

/// Something that happens along an edge. Only the odds of rows record these.
#[derive(Clone, Copy, PartialEq)]
pub enum EdgeLabel {
    /// This row is drawn.
    Row(SubtableId, usize),
    /// This list is drawn from, while its position is not being tracked.
    List(SubtableId),
    /// This subproblem is rolled `times` times, independently.
    Subproblem { id: SubproblemId, times: u64 },
    /// Several rows are drawn without replacement. The number is an index into `Exploration::multi_draws`.
    MultiDraw(usize),
}
