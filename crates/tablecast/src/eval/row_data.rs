//! Drawing a row for its data instead of printing it, for `{row:...}` and for a host's `next_row`.

use super::draw::Drawn;
use super::{Chooser, Eval, EvalResult, unresolved};
use crate::diagnostic::{Error, quote};
use crate::outcome::RolledRow;
use crate::program::{Arg, Call, Cell, Column, Directive, Kind, Text};

impl<C: Chooser> Eval<'_, C> {
    /// Runs `{row:...}`, which draws a row and stores it in a variable. It prints only what the event's handler adds.
    pub(super) fn store_row(&mut self, directive: &Directive, name: &Text, call: &Arg<Call>) -> EvalResult {
        let call = self.resolve_call(self.context(directive), call)?;
        let Some(drawn) = self.draw_one(&call, true)? else { return self.set(name, &Text::default()) };
        let step = self.open_row_step(drawn);
        let row = &self.program.content(drawn.subtable).rows[drawn.row];
        let event_text = self.fire_event(row)?;
        let empty = Text::default();
        let cells = row.fields().iter().map(|field| if let Cell::Text(text) = &field.cell { text } else { &empty });
        let mut variable = self.build_variable(
            name,
            [&row.label, row.text_in(Column::Description).unwrap_or(&empty)].into_iter().chain(cells),
        )?;
        variable.row = Some(drawn);
        self.close_step_with(step, variable.piece(0));
        self.scope.variables.set(variable);
        self.out.push_str(&event_text);
        Ok(())
    }

    /// Draws one row from a target's first subtable. With `wants_roll`, dice are thrown where possible, so that the row
    /// has a roll to report.
    fn draw_one(&mut self, call: &Call, wants_roll: bool) -> Result<Option<Drawn>, Error> {
        let (program, roll_override) = (self.program, call.roll.as_ref());
        let Some(&subtable) = program.starting_subtables(call).first() else {
            let table = &program.tables[call.table];
            return Err(if let Kind::Broken(error) = &table.kind {
                error.clone()
            } else {
                unresolved(format!("{} has no rows", quote(&table.key)))
            });
        };
        let has_dice = program.subtables[subtable].list.is_none()
            && !program.is_conditional(subtable, Some(call))
            && program.content(subtable).picker.ranged(&program.limits).is_ok();
        self.draw_traced(subtable, roll_override, |eval| match wants_roll && has_dice {
            true => eval.draw_by_dice(subtable, roll_override).map(Some),
            false => eval.draw(subtable, Some(call)),
        })
    }

    /// Draws the next row with its columns, for a host that uses them itself. The row's event is not fired.
    pub fn next_row(&mut self, call: &Call) -> Result<Option<RolledRow>, Error> {
        let Some(drawn) = self.draw_one(call, false)? else { return Ok(None) };
        let (columns, row) =
            (&self.program.subtables[drawn.subtable].columns, &self.program.content(drawn.subtable).rows[drawn.row]);
        let mut result = RolledRow { label: self.expand_to_text(&row.label)?, ..self.blank_result(drawn) };
        for field in row.fields() {
            let value = match &field.cell {
                Cell::Label => result.label.as_str().into(),
                Cell::Text(text) => self.expand_to_string(text)?.into(),
                Cell::Data(value) => value.clone(),
            };
            result.fields.push((columns[field.column].to_string(), value));
        }
        result.description = self.expand_to_text(row.text_in(Column::Description).unwrap_or(&Text::default()))?;
        Ok(Some(result))
    }
}
