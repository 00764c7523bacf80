//! `deal` and `put-back`: rows that stay out of their table until the end of one result.
//!
//! The dealt rows are kept in a variable, so that they last as long as variables do, and `odds` tracks them as it
//! tracks those. It holds a sorted list with one number for each row.

use super::draw::SeenRows;
use super::{Chooser, Eval, EvalResult, Lines};
use crate::diagnostic::Error;
use crate::program::{Arg, Call, Directive, SubtableId, Text};
use crate::value::ExprValue;

/// Going through this many dealt rows costs one step.
const ROWS_PER_STEP: usize = 32;

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn deal(&mut self, directive: &Directive, call: &Arg<Call>, variable: &Text) -> EvalResult {
        let call = self.resolve_call(self.context(directive), call)?;
        let (subtables, lines) = (self.program.starting_subtables(&call), Lines::inside_text(self.out.len()));
        let Some(&first) = subtables.first() else { return self.call(&call, &lines) };
        let lines = Lines { origin: (subtables.len() == 1).then_some(first), ..lines };
        for _ in 0..self.times(&call)? {
            let rows = self.dealt(variable)?.into_iter().filter(|&(subtable, _)| subtable == first);
            let mut seen = SeenRows { rows: rows.map(|(_, row)| row).collect(), urn: None };
            let drawn = self.draw_traced(first, call.roll.as_ref(), |eval| eval.draw_distinct(first, &call, &mut seen));
            let Some(drawn) = drawn? else { break };
            // A row's condition may have dealt rows too, so the list is read again.
            let mut dealt = self.dealt(variable)?;
            dealt.extend(Some((first, drawn.row)).filter(|card| !dealt.contains(card)));
            self.set_dealt(variable, dealt)?;
            self.sequence(Some(drawn), &call, &lines)?;
            self.check_size()?;
        }
        Ok(())
    }

    pub(super) fn put_back(&mut self, directive: &Directive, call: &Arg<Call>, variable: &Text) -> EvalResult {
        let call = self.resolve_call(self.context(directive), call)?;
        let (first, mut dealt) = (self.program.starting_subtables(&call).first(), self.dealt(variable)?);
        dealt.retain(|(subtable, _)| Some(subtable) != first);
        self.set_dealt(variable, dealt)
    }

    fn dealt(&mut self, variable: &Text) -> Result<Vec<(SubtableId, usize)>, Error> {
        let value = variable.as_plain().and_then(|name| self.scope.variables.get(name)?.value.as_ref());
        let numbers = if let Some(ExprValue::List(numbers)) = value { &numbers[..] } else { &[] };
        let numbers = numbers.iter().filter_map(|number| number.as_number()?.as_whole());
        let dealt: Vec<_> = numbers.map(|number| ((number >> 32) as usize, number as u32 as usize)).collect();
        self.spend(1 + self.scope.search_cost() + (dealt.len() / ROWS_PER_STEP) as u64).map(|()| dealt)
    }

    fn set_dealt(&mut self, variable: &Text, mut dealt: Vec<(SubtableId, usize)>) -> EvalResult {
        dealt.sort();
        let numbers = dealt.into_iter().map(|(subtable, row)| ExprValue::from((subtable as i64) << 32 | row as i64));
        let variable = self.typed_variable(variable, ExprValue::List(numbers.collect()))?;
        self.scope.variables.set(variable);
        Ok(())
    }
}
