//! Drawing a person's name from a name list, or inventing one.

use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::quote;
use crate::names::Pool;
use crate::program::{Arg, Directive, Kind, NameCall};

/// The cost of inventing one name, in steps.
const STEPS_TO_INVENT: u64 = 50;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn name_directive(&mut self, directive: &Directive, call: &Arg<NameCall>) -> EvalResult {
        let call = *self.resolve(directive, call)?;
        self.name(call)
    }

    /// Prints a given name and a surname. If no surname can be invented, one from the list is used.
    pub(super) fn name(&mut self, call: NameCall) -> EvalResult {
        let lists = &self.program.keys.name_lists;
        let id = match call.list {
            Some(id) => id,
            None => lists[self.chooser.below(lists.len() as u64)? as usize],
        };
        self.warn_of_load_problems(id, None)?;
        let table = &self.program.tables[id];
        let list = match &table.kind {
            Kind::Names(list) => list,
            Kind::Broken(error) => return Err(error.clone()),
            _ => return Ok(()),
        };
        let gender = match call.gender {
            Some(gender) => gender,
            None => [Pool::Male, Pool::Female][self.chooser.below(2)? as usize],
        };
        let start = self.out.len();
        for pool in [gender, Pool::Surname] {
            let (names, has_given_name) = (list.pool(pool), self.out.len() > start);
            if names.is_empty() || (has_given_name && call.first_only) {
                continue;
            }
            self.out.push_str(if has_given_name { " " } else { "" });
            self.spend(if call.invent { STEPS_TO_INVENT } else { 0 })?;
            match if call.invent { list.inventor(pool).invent(self.chooser.rng()?) } else { None } {
                Some(invented) => self.out.push_str(&invented),
                None if call.invent && !has_given_name => {
                    return Err(unresolved(format!(
                        "{} has too few names to invent others like them",
                        quote(&table.key)
                    )));
                }
                None => self.out.push_str(&names[self.chooser.below(names.len() as u64)? as usize]),
            }
        }
        Ok(())
    }
}
