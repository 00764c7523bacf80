//! `rolls`, `distinct` and `make`, which give rows and records as values.

use std::sync::Arc;

use super::{Frame, NoValue, Worked};
use crate::diagnostic::{Error, downgrade_to_warning};
use crate::eval::conditional_draw::FilteredRows;
use crate::eval::draw::{Drawn, SeenRows};
use crate::eval::parse_cache::Resolved;
use crate::eval::tables::too_few_rows;
use crate::eval::{Chooser, Eval, EvalResult, Lines};
use crate::functions::{not_a, whole_number};
use crate::notation::expression::{Draw, DrawKind, Expr};
use crate::program::{Call, Cell, Column, Context, Count, Kind, KnownValue, SubtableId, Text};
use crate::value::{ExprValue, RowValue};

impl<'a, C: Chooser> Eval<'a, C> {
    pub(super) fn draw_values(&mut self, draw: &Draw, frame: &mut Frame) -> Worked {
        let call = self.target_of(draw, frame)?;
        let count = draw.count.as_ref().map(|count| self.value(count, frame)).transpose()?;
        let times =
            count.as_ref().map_or(Ok(1), |it| u64::try_from(whole_number(it)?).map_err(|_| not_a("a count", it)))?;
        let times = times.saturating_mul(self.times(&call)?);
        if draw.kind == DrawKind::Make {
            Context::outside(self.program).record_of(call.table).map_err(downgrade_to_warning)?;
        }
        let mut values = Vec::new();
        if !self.skip_to_rows(&call, times, draw.kind)? {
            self.spend(times)?;
            self.collect(&call, times, draw, &mut values)?;
        }
        let is_one_record = draw.kind == DrawKind::Make && count.is_none() && call.count.is_none();
        Ok(values.pop_if(|_| is_one_record).unwrap_or_else(|| ExprValue::List(values.into())))
    }

    fn target_of<'f>(&mut self, draw: &Draw, frame: &mut Frame<'f>) -> Worked<Resolved<'f, Call>> {
        let formula = frame.formula;
        let context = Context { program: self.program, table: formula.table, suggest: self.would_warn(draw) };
        let written = draw.written.and_then(|at| formula.targets[at].as_ref());
        let computed = match (&draw.computed, written) {
            (Some(Expr::Name(name)), Some(_)) if !self.is_set(*name, frame)? => None,
            (Some(computed), _) => Some(self.value(computed, frame)?),
            (None, _) => None,
        };
        let start = self.out.len();
        match (computed.as_ref().and_then(ExprValue::as_str), written) {
            (Some(key), _) => self.out.push_str(key),
            (None, Some(written)) => return Ok(self.resolve_call(context, written)?),
            (None, None) => {
                return Err(computed.map_or(NoValue::Unset(0), |value| not_a("a table's key", &value).into()));
            }
        }
        Ok(self.parse_computed(context, start)?)
    }

    /// If `odds` wants to know only which rows come up, rolls them as `{table:…}` does, which it has faster ways to
    /// follow. Returns whether it did.
    fn skip_to_rows(&mut self, call: &Call, times: u64, kind: DrawKind) -> Result<bool, Error> {
        let first = self.program.starting_subtables(call).first();
        let is_same =
            call.column.is_some() || first.is_none_or(|&first| !self.program.content(first).has_unprinted_directives);
        // A row that becomes a value is not followed, unlike one that is printed.
        if self.is_value_needed() || !is_same || self.options.follow {
            return Ok(false);
        }
        let (start, call) = (self.out.len(), Call { count: Some(Count::Times(times)), ..call.clone() });
        self.call_distinctly(&call, &Lines::inside_text(start), kind == DrawKind::Distinct)?;
        self.out.truncate(start);
        Ok(true)
    }

    fn collect(&mut self, call: &Call, times: u64, draw: &Draw, values: &mut Vec<ExprValue>) -> EvalResult {
        let (first, mut bytes) = (self.program.starting_subtables(call).first(), 0);
        let mut seen = (draw.kind == DrawKind::Distinct).then(|| SeenRows { rows: Vec::new(), urn: None });
        values.reserve(times.min(16) as usize);
        let (mut totals, mut filtered) = (self.start_totals(draw), None);
        for found in 0..times {
            self.merge_on_totals(&mut totals, values, seen.as_ref())?;
            let value = match first {
                None => self.value_without_rows(call)?,
                Some(&first) => match self.draw_for_value(first, call, seen.as_mut(), &mut filtered)? {
                    Some(drawn) if let Some(known) = self.known_row_value(drawn, call)? => known,
                    Some(drawn) => {
                        // The row may change what its filter reads.
                        filtered = None;
                        self.row_value(drawn, call)?
                    }
                    None if seen.is_some() => return self.warn(draw, || too_few_rows(found, times)),
                    None => continue,
                },
            };
            let size = value.size();
            bytes += size;
            self.charge_for_bytes(size).and_then(|()| self.check_bytes(bytes))?;
            values.push(value);
        }
        self.merge_on_totals(&mut totals, values, None)
    }

    /// `filtered` keeps the rows that meet the target's filter from one draw to the next.
    fn draw_for_value(
        &mut self,
        subtable: SubtableId,
        call: &Call,
        seen: Option<&mut SeenRows<'a>>,
        filtered: &mut Option<FilteredRows<'a>>,
    ) -> Result<Option<Drawn>, Error> {
        self.chooser.odds_hooks().into_iter().for_each(|hooks| hooks.will_store_row());
        let Some(seen) = seen else { return self.draw_again(subtable, call, filtered) };
        self.draw_traced(subtable, call.roll.as_ref(), |eval| eval.draw_distinct(subtable, call, seen))
    }

    /// A record gives a record. A macro or a name list gives its text.
    fn value_without_rows(&mut self, call: &Call) -> Result<ExprValue, Error> {
        if let Kind::Record(record) = &self.program.tables[call.table].kind {
            let made = self.make_inner_record(call.table, record)?;
            return Ok(match call.column {
                Some(Column::Field(field)) => made.fields[field].value.clone(),
                _ => ExprValue::Record(Arc::new(made)),
            });
        }
        let start = self.out.len();
        self.roll_without_subtables(call, &Lines::inside_text(start)).map_err(downgrade_to_warning)?;
        Ok(ExprValue::Text(self.take_output(start)))
    }

    /// Returns the value of a row that is the same each time, if it has been built before.
    #[inline]
    fn known_row_value(&mut self, drawn: Drawn, call: &Call) -> Result<Option<ExprValue>, Error> {
        let known = self.program.content(drawn.subtable).known_value(drawn.row).filter(|_| self.is_row_alone(call));
        let Some(KnownValue { value, steps }) = known else { return Ok(None) };
        self.spend(*steps)?;
        let value = if value.roll == drawn.roll { Arc::clone(value) } else { Arc::new(value.with_roll(drawn.roll)) };
        Ok(Some(ExprValue::Row(value)))
    }

    /// Whether a target gives a whole row with no later subtables, and nothing has to see it being expanded.
    #[inline]
    fn is_row_alone(&mut self, call: &Call) -> bool {
        call.column.is_none() && self.program.starting_subtables(call).len() == 1 && self.is_unobserved()
    }

    /// Expands a row, or only the column that the target asks for. What the row leads to becomes part of its label.
    fn row_value(&mut self, drawn: Drawn, call: &Call) -> Result<ExprValue, Error> {
        let program = self.program;
        let (columns, row) =
            (&program.subtables[drawn.subtable].columns, &program.content(drawn.subtable).rows[drawn.row]);
        let (step, start, steps_before) = (self.open_row_step(drawn), self.out.len(), self.steps_left);
        let event_text = self.fire_event(row)?;
        if !event_text.is_empty() {
            self.out.extend([&*event_text, if event_text.ends_with(' ') { "" } else { " " }]);
        }
        if let Some(column) = call.column {
            row.text_in(column).map(|text| self.append_argument(text)).transpose()?;
            self.close_step(step);
            let text = self.take_output(start);
            return Ok(row.data_in(column).map_or(ExprValue::Text(text), ExprValue::from));
        }
        self.append_argument(&row.label)?;
        let own_label = ExprValue::from(&self.out[start..]);
        self.spend(columns.len() as u64 / 4)?;
        let mut cells: Vec<_> = (0..columns.len()).map(|at| (Arc::clone(&columns[at]), ExprValue::EMPTY)).collect();
        for field in row.fields() {
            cells[field.column].1 = match &field.cell {
                Cell::Label => own_label.clone(),
                Cell::Text(text) => ExprValue::Text(self.expand_to_text(text)?),
                Cell::Data(value) => value.into(),
            };
        }
        let description = self.expand_to_text(row.text_in(Column::Description).unwrap_or(&Text::default()))?;
        let lines = Lines::inside_text(start);
        row.details.iter().try_for_each(|details| self.roll_follow_ups(details, &lines))?;
        self.sequence(None, call, &lines)?;
        self.close_step(step);
        let texts = [self.take_output(start), description, row.id().unwrap_or_default().into()];
        let value = Arc::new(RowValue::new(texts, drawn.row as i64 + 1, drawn.roll, cells.into()));
        if self.is_row_alone(call) {
            program.content(drawn.subtable).remember_value(drawn.row, &value, steps_before - self.steps_left);
        }
        Ok(ExprValue::Row(value))
    }
}
