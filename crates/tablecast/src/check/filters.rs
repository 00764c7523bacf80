//! Finds the filters that no row can meet, whatever the game's state.

use super::Budget;
use crate::diagnostic::{Code, Error};
use crate::eval::rows_meeting_terms;
use crate::notation::expression::{Expr, NameRole};
use crate::program::{Formula, Program, SubtableId};

/// Tests the rows against those terms of a filter that depend on nothing but the row. `is_variable` tells the bare words
/// that may stand for a variable.
pub fn unmet(
    program: &Program,
    subtable: SubtableId,
    filter: &Formula,
    is_variable: impl Fn(&str) -> bool,
    budget: &mut Budget,
) -> Option<Error> {
    let definition = &program.subtables[subtable];
    let depends_on_state = |part: &Expr| match part {
        &Expr::Name(id) | &Expr::Word(_, id) => {
            let (name, typed) = (&filter.names[id], filter.names[id].path.to_string());
            if name.role == NameRole::Word {
                is_variable(&typed)
            } else {
                name.is_on_right || definition.row_name(&typed).is_none()
            }
        }
        _ => false,
    };
    let terms = filter.root.terms().iter().filter(|term| term.is_pure() && !term.all_parts().any(depends_on_state));
    let terms: Vec<&Expr> = terms.collect();
    if terms.is_empty() || !budget.try_spend(1) {
        return None;
    }
    let (rows, steps) = rows_meeting_terms(program, subtable, filter, &terms);
    budget.spend_or_exhaust(steps as usize / 4);
    rows.err().filter(|error| error.code() == Code::Unresolved)
}
