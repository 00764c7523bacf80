//! Finds the lists of which an expression needs only the length or a total, as in `sum(found.value)`.
//!
//! Seven gems can be drawn from ten rows in ten million orders, but have only a few hundred totals. While such a list is
//! being drawn, paths with the same totals are merged.

use crate::notation::expression::{Draw, Expr, NameId};
use crate::program::Formula;

/// A call of `count` or `sum` on a list.
pub struct Summary<'f> {
    pub list: List<'f>,
    /// The column that is added up, which is empty for the items themselves. `count` has `None`.
    pub column: Option<&'f str>,
}

pub enum List<'f> {
    /// The variable with which this name's path starts.
    Variable(NameId),
    Drawn(&'f Draw),
}

pub fn summaries(formula: &Formula) -> impl Iterator<Item = Summary<'_>> {
    formula.root.all_parts().filter_map(|part| {
        let Expr::Call(function, arguments) = part else { return None };
        let (list, column) = match &**arguments {
            [Expr::Draw(draw)] => (List::Drawn(draw), ""),
            [Expr::Column(whole, column)] if let Expr::Draw(draw) = &**whole => (List::Drawn(draw), &**column),
            &[Expr::Name(name)] => match &*formula.names[name].path.0 {
                [_] => (List::Variable(name), ""),
                [_, column] => (List::Variable(name), &**column),
                _ => return None,
            },
            _ => return None,
        };
        match function.name {
            "count" if column.is_empty() => Some(Summary { list, column: None }),
            // A number picks an item, so the order matters.
            "sum" if column.parse::<i64>().is_err() => Some(Summary { list, column: Some(column) }),
            _ => None,
        }
    })
}
