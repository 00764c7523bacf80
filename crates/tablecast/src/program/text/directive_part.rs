//! A directive as a part of a text.

use std::ops::Deref;

use super::{Action, Directive};
use crate::program::{Call, Column, SubtableId};

/// Most directives are one roll. What that needs is kept here, so that rolling need not load the directive at all.
pub struct DirectivePart {
    directive: Box<Directive>,
    pub single_roll: Option<SingleRoll>,
}

/// A roll on one subtable, with no filter, `@ROLL` or count.
pub struct SingleRoll {
    pub subtable: SubtableId,
    pub column: Option<Column>,
}

impl DirectivePart {
    pub fn new(directive: Box<Directive>) -> DirectivePart {
        let roll = match (&directive.action, directive.action.fixed_call()) {
            (&Action::Subtable(subtable), _) => Some((subtable, None)),
            (_, Some(Call { subtable: Some(subtable), column, filter: None, roll: None, count: None, .. })) => {
                Some((*subtable, *column))
            }
            _ => None,
        };
        let single_roll = roll.map(|(subtable, column)| SingleRoll { subtable, column });
        DirectivePart { directive, single_roll }
    }
}

impl Deref for DirectivePart {
    type Target = Directive;

    #[inline]
    fn deref(&self) -> &Directive {
        &self.directive
    }
}
