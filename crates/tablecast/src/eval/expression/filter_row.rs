//! The row that a filter is being tested on, whose columns its names can refer to.

use std::sync::Arc;

use crate::diagnostic::{Diagnose, Error, quote};
use crate::eval::unresolved;
use crate::notation::expression::{Expr, NameId};
use crate::program::{ColumnIndex, Content, Formula, Program, RowName, SubtableId};
use crate::spelling::loosely_equal;
use crate::value::ExprValue;

pub struct FilterRow<'p> {
    program: &'p Program,
    subtable: SubtableId,
    content: &'p Content,
    /// For each name in the filter, the column that it means.
    columns: Vec<Option<RowName>>,
    /// `None` while a value that is the same for all rows is worked out.
    pub number: Option<usize>,
}

impl<'p> FilterRow<'p> {
    /// A name is a column first, unless it is on the right of a comparison and `is_set` says that a variable has it.
    pub fn new(
        program: &'p Program,
        subtable: SubtableId,
        filter: &Formula,
        mut is_set: impl FnMut(NameId) -> bool,
    ) -> FilterRow<'p> {
        let definition = &program.subtables[subtable];
        let mut columns = Vec::with_capacity(filter.names.len());
        for (id, name) in filter.names.iter().enumerate() {
            let column = match &*name.path.0 {
                [only] => definition.row_name(only),
                _ => definition.row_name(&name.path.to_string()),
            };
            let is_variable = column.is_some() && name.is_on_right && (is_set(id) || faces_itself(filter, id));
            columns.push(column.filter(|_| !is_variable));
        }
        FilterRow { program, subtable, content: program.content(subtable), columns, number: None }
    }

    pub fn is_column(&self, name: NameId) -> bool {
        self.columns[name].is_some()
    }

    /// Returns `None` if the name is no column, and `Some(None)` if it is one but no row is being tested.
    pub fn cell(&self, name: NameId) -> Option<Option<ExprValue>> {
        let column = self.columns[name]?;
        Some(self.number.map(|number| self.content.rows[number].cell(column)))
    }

    pub fn index(&self, name: NameId) -> Option<Arc<ColumnIndex>> {
        Some(self.content.index(self.columns[name]?))
    }

    /// If one side of a comparison is just a column, returns its name.
    pub fn column_in(&self, side: &Expr) -> Option<NameId> {
        let name = match side {
            Expr::Name(name) => Some(*name),
            Expr::Side(side) => side.name,
            _ => None,
        };
        name.filter(|&name| self.is_column(name))
    }

    /// Returns the cells of a column, for a message.
    pub fn cells(&self, name: NameId) -> impl Iterator<Item = ExprValue> {
        self.columns[name].into_iter().flat_map(|column| self.content.rows.iter().map(move |row| row.cell(column)))
    }

    pub(super) fn unset(&self, name: &str) -> Error {
        let key = quote(&self.program.table_of(self.subtable).key);
        let subtable = &self.program.subtables[self.subtable];
        if subtable.row_name(name).is_some() {
            return unresolved(format!("no variable {} is set, to compare that column of {key} with", quote(name)));
        }
        let columns = subtable.columns.iter().take(100);
        unresolved(format!("{} is not set, and is no column of {key}", quote(name)))
            .suggesting(name, columns.chain(["label"]))
    }
}

/// Whether a name is compared with the column of the same name, as in `level<=level`. It must then be a variable, since
/// otherwise every row would match.
fn faces_itself(filter: &Formula, name: NameId) -> bool {
    let text = |name: NameId| filter.names[name].path.to_string();
    filter.root.all_parts().any(|part| {
        let Expr::Compare(_, sides) = part else { return false };
        matches!(sides[0], Expr::Name(left) if loosely_equal(&text(left), &text(name)))
            && sides[1].all_parts().any(|part| matches!(part, Expr::Name(right) if *right == name))
    })
}
