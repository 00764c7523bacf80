//! The variables and stored values that the loaded tables set.

use std::collections::BTreeMap;

use crate::notation::expression::{Draw, Expr};
use crate::program::{Action, Arg, Call, Formula, Program, Text, Write};

pub struct Variables<'a> {
    /// The directives that set each. An attribute of `game` has `None`.
    pub setters: BTreeMap<&'a str, Vec<Option<&'a Action>>>,
    /// Whether some variable's name is known only during a roll.
    pub has_computed_name: bool,
}

impl<'a> Variables<'a> {
    pub fn new(program: &'a Program) -> Variables<'a> {
        let mut variables = Variables { setters: BTreeMap::new(), has_computed_name: false };
        let user_tables = program.used_tables().map(|id| (id, &program.tables[id]));
        for directive in user_tables.flat_map(|(id, _)| program.texts(id)).flat_map(Text::all_directives) {
            if let Some(Write::Variable(name) | Write::KeptText(name)) = directive.action.describe().writes {
                match name.as_plain() {
                    Some(name) => variables.setters.entry(name.trim()).or_default().push(Some(&directive.action)),
                    None => variables.has_computed_name = true,
                }
            }
        }
        variables
    }

    pub fn may_have(&self, name: &str) -> bool {
        self.has_computed_name || self.setters.contains_key(name)
    }

    /// The target of `rolls`, `distinct` or `make`, if it is known before play. A bare word is a table's key unless it
    /// may be a variable.
    pub fn fixed_target<'f>(&self, draw: &Draw, formula: &'f Formula) -> Option<&'f Call> {
        let is_fixed = match draw.computed {
            None => true,
            Some(Expr::Name(name)) => !self.may_have(&formula.names[name].path.0[0]),
            Some(_) => false,
        };
        if let Some(Arg::Fixed(call)) = &formula.targets[draw.written.filter(|_| is_fixed)?] {
            Some(call)
        } else {
            None
        }
    }
}
