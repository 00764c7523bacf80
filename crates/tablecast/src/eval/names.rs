//! Drawing a person's name from a name list, or inventing one.

use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Error, quote};
use crate::names::Pool;
use crate::program::{Arg, Directive, Kind, NameCall, TableId};

/// The cost of inventing one name, in steps.
const STEPS_TO_INVENT: u64 = 50;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn name_directive(&mut self, directive: &Directive, call: &Arg<NameCall>) -> EvalResult {
        let call = *self.resolve(directive, call)?;
        self.name(call)
    }

    /// Prints a name. If the list is left to chance, one that is too short to invent from gives way to the next.
    pub(super) fn name(&mut self, call: NameCall) -> EvalResult {
        let lists = match &call.list {
            Some(id) => std::slice::from_ref(id),
            None => &self.program.keys.name_lists,
        };
        let first = if call.list.is_some() { 0 } else { self.chooser.below(lists.len() as u64)? as usize };
        for &id in lists[first..].iter().chain(&lists[..first]) {
            if self.name_from(id, call)? {
                return Ok(());
            }
        }
        let key = quote(&self.program.tables[lists[first]].key);
        Err(unresolved(format!("{key} has too few names to invent others like them")))
    }

    /// Prints a given name and a surname, and returns whether it could. If no surname can be invented, one from the list
    /// is used.
    fn name_from(&mut self, id: TableId, call: NameCall) -> Result<bool, Error> {
        self.warn_of_load_problems(id, None)?;
        let table = &self.program.tables[id];
        let list = match &table.kind {
            Kind::Names(list) => list,
            Kind::Broken(error) => return Err(error.clone()),
            _ => return Ok(true),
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
                None if call.invent && !has_given_name => return Ok(false),
                None => self.out.push_str(&names[self.chooser.below(names.len() as u64)? as usize]),
            }
        }
        Ok(true)
    }
}
