//! Rows that are drawn for their columns and not printed: by `{row:...}`, and for a host.

use super::draw::Drawn;
use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Error, quote};
use crate::outcome::RolledRow;
use crate::program::{Arg, Call, Cell, Column, Directive, Kind, Text};

impl<C: Chooser> Eval<'_, C> {
    pub(super) fn keep_row(&mut self, directive: &Directive, name: &Text, call: &Arg<Call>) -> EvalResult {
        let call = self.resolve(directive, call)?;
        let Some(drawn) = self.draw_one(&call, true)? else { return self.set(name, &Text::default()) };
        let step = self.open_row_step(drawn);
        let row = &self.program.content(drawn.subtable).rows[drawn.row];
        let said = self.fire_event(row)?;
        let nothing = Text::default();
        let cells = row.fields().iter().map(|field| if let Cell::Text(text) = &field.cell { text } else { &nothing });
        let mut variable = self.variable(
            name,
            [&row.label, row.text_in(Column::Description).unwrap_or(&nothing)].into_iter().chain(cells),
        )?;
        variable.row = Some(drawn);
        self.close_step_with(step, variable.piece(0));
        self.scope.variables.set(variable);
        self.out.push_str(&said);
        Ok(())
    }

    /// One row of a target's first subtable.
    fn draw_one(&mut self, call: &Call, wants_roll: bool) -> Result<Option<Drawn>, Error> {
        let (program, replaced) = (self.program, call.roll.as_ref());
        let Some(&subtable) = program.starting_subtables(call).first() else {
            let table = &program.tables[call.table];
            return Err(if let Kind::Broken(error) = &table.kind {
                error.clone()
            } else {
                unresolved(format!("{} has no rows", quote(&table.key)))
            });
        };
        let has_dice = program.subtables[subtable].list.is_none()
            && program.content(subtable).picker.ranged(&program.limits).is_ok();
        self.draw_traced(subtable, |eval| match wants_roll && has_dice {
            true => eval.draw_by_dice(subtable, replaced).map(Some),
            false => eval.draw(subtable, replaced),
        })
    }

    /// The next row with its columns, for a host that uses them itself. Its event does not run.
    pub fn next_row(&mut self, call: &Call) -> Result<Option<RolledRow>, Error> {
        let Some(drawn) = self.draw_one(call, false)? else { return Ok(None) };
        let (columns, row) =
            (&self.program.subtables[drawn.subtable].columns, &self.program.content(drawn.subtable).rows[drawn.row]);
        let mut result = RolledRow { label: self.owned(&row.label)?, ..self.blank_result(drawn) };
        for field in row.fields() {
            let value = match &field.cell {
                Cell::Label => result.label.as_str().into(),
                Cell::Text(text) => self.owned(text)?.into(),
                Cell::Data(value) => value.clone(),
            };
            result.fields.push((columns[field.column].to_string(), value));
        }
        result.description = row.text_in(Column::Description).map_or(Ok(String::new()), |text| self.owned(text))?;
        Ok(Some(result))
    }
}
