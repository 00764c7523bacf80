//! Finding the rows that meet the condition of `KEY[COND]`.

use std::collections::BTreeSet;

use super::conditional_draw::ROWS_PER_STEP;
use super::expression::{FilterRow, Frame, NoValue, Worked};
use super::{Chooser, Eval, Scope, unresolved};
use crate::diagnostic::{Error, Severity, quote};
use crate::host::NoWorld;
use crate::notation::expression::{Comparison, Expr, NameId};
use crate::program::{Context, Formula, Program, SubtableId};
use crate::random::Rng;
use crate::value::ExprValue;

/// A message looks at this many rows for the values that a column has.
const MAX_ROWS_FOR_HELP: usize = 1000;

/// The rows that have one value in one column.
struct LookUp {
    column: NameId,
    value: ExprValue,
    rows: Vec<usize>,
}

/// Returns the rows that meet a filter when nothing is set, for laying out a table.
pub fn rows_meeting(program: &Program, subtable: SubtableId, filter: &Formula) -> Result<Vec<usize>, Error> {
    let (rows, _) = rows_meeting_terms(program, subtable, filter, &Vec::from_iter(filter.root.terms()));
    rows.map_err(|error| error.with_severity(Severity::Error))
}

/// Like [`rows_meeting`], for some of the filter's terms. It also returns the steps that it took.
pub fn rows_meeting_terms(
    program: &Program,
    subtable: SubtableId,
    filter: &Formula,
    terms: &[&Expr],
) -> (Result<Vec<usize>, Error>, u64) {
    let (variables, memory, world) = (&mut Default::default(), &mut Default::default(), &mut NoWorld);
    let (rng, options, out, buffers) =
        (&mut Rng::from_seed(""), &Default::default(), &mut String::new(), &mut Default::default());
    let scope = Scope { variables, given: &[], memory, world, handles_events: false, this: None, draft: None };
    let mut eval = Eval::new(program, rng, options, out, scope, buffers, None);
    (eval.rows_meeting(subtable, filter, terms), program.limits.steps - eval.steps_left)
}

impl<C: Chooser> Eval<'_, C> {
    /// Returns the rows that meet a filter, in ascending order. It fails with a warning if there are none.
    pub(super) fn test_rows(&mut self, subtable: SubtableId, filter: &Formula) -> Result<Vec<usize>, Error> {
        self.as_condition(filter, |eval| eval.rows_meeting(subtable, filter, &Vec::from_iter(filter.root.terms())))
    }

    /// Like [`test_rows`](Eval::test_rows), for some of the filter's terms.
    fn rows_meeting(&mut self, subtable: SubtableId, filter: &Formula, terms: &[&Expr]) -> Result<Vec<usize>, Error> {
        self.spend(filter.names.len() as u64)?;
        let program = self.program;
        let is_set = |name: NameId| self.path_value(&filter.names[name].path).ok().flatten().is_some();
        let frame = &mut Frame::for_filter(filter, FilterRow::new(program, subtable, filter, is_set));
        let look_up = self.best_look_up(terms, frame).map_err(|no_value| frame.explain(no_value))?;
        let count = self.program.content(subtable).rows.len();
        let mut rows = look_up.as_ref().map_or_else(|| (0..count).collect(), |look_up| look_up.rows.clone());
        self.keep_matching(terms, frame, &mut rows).map_err(|no_value| frame.explain(no_value))?;
        self.explain_number(|| format!("rows that meet {}", quote(&filter.to_string())), rows.len() as i64);
        if rows.is_empty() { Err(self.no_row_meets(subtable, filter, look_up, frame)) } else { Ok(rows) }
    }

    /// Uses the index of each column that has to equal one value, and returns the look-up that leaves the fewest rows.
    fn best_look_up(&mut self, terms: &[&Expr], frame: &mut Frame) -> Worked<Option<LookUp>> {
        let mut best: Option<LookUp> = None;
        for term in terms {
            let Expr::Compare(Comparison::Equal, sides) = term else { continue };
            let Some(column) = frame.row.as_ref().and_then(|row| row.column_in(&sides[0])) else { continue };
            // These would be rolled again for each row.
            if sides[1].any_part(|part| {
                matches!(part, Expr::ComputedDice(_) | Expr::Draw(_) | Expr::Default(_) | Expr::Side(_))
            }) {
                continue;
            }
            let value = match self.right_value(&sides[0], &sides[1], frame) {
                Ok(ExprValue::List(_)) | Err(NoValue::Unset(_)) => continue,
                value => value?,
            };
            let rows = frame.row.iter().filter_map(|row| row.index(column)).flat_map(|index| index.rows_with(&value));
            let rows: Vec<usize> = rows.collect();
            self.spend(2 + rows.len() as u64 / ROWS_PER_STEP)?;
            if best.as_ref().is_none_or(|best| rows.len() < best.rows.len()) {
                best = Some(LookUp { column, value, rows });
            }
        }
        Ok(best)
    }

    fn keep_matching(&mut self, terms: &[&Expr], frame: &mut Frame, rows: &mut Vec<usize>) -> Worked<()> {
        let mut kept = 0;
        'rows: for at in 0..rows.len() {
            frame.row.iter_mut().for_each(|row| row.number = Some(rows[at]));
            for term in terms {
                if !self.holds(term, frame)? {
                    continue 'rows;
                }
            }
            (rows[kept], kept) = (rows[at], kept + 1);
        }
        rows.truncate(kept);
        Ok(())
    }

    #[cold]
    fn no_row_meets(
        &mut self,
        subtable: SubtableId,
        filter: &Formula,
        look_up: Option<LookUp>,
        frame: &Frame,
    ) -> Error {
        let key = quote(&self.program.table_of(subtable).key);
        let (Some(LookUp { column, value, .. }), Some(row)) = (look_up.filter(|it| it.rows.is_empty()), &frame.row)
        else {
            return unresolved(format!("no row of {key} meets {}", quote(&filter.to_string())));
        };
        let (name, value) = (quote(&filter.names[column].path.to_string()), value.to_text());
        let warning = unresolved(format!("no row of {key} has {} as its {name}", quote(&value)));
        let cells: BTreeSet<_> = row.cells(column).take(MAX_ROWS_FOR_HELP).map(|cell| cell.to_text()).collect();
        let cells = cells.iter().map(|cell| cell.as_str()).filter(|cell| !cell.is_empty());
        let context = Context::outside(self.program);
        match self.spend(MAX_ROWS_FOR_HELP.min(self.program.content(subtable).rows.len()) as u64) {
            Ok(()) => context.with_known_names(warning, &value, cells),
            Err(limit) => limit,
        }
    }
}
