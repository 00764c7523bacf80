//! A row's display text: its caption, label, columns and description.

use super::draw::Drawn;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Diagnose, Error, Severity};
use crate::host::Event;
use crate::limits::BYTES_PER_STEP;
use crate::outcome::RolledRow;
use crate::program::{Call, Cell, Column, Details, Field, Literal, Program, Row, SubtableId, Text};
use crate::spelling::{end_caption, push_caption};
use crate::value::Value;

/// How the lines of one roll are put together.
#[derive(Clone, Copy)]
pub struct Lines {
    /// Where they start in the output.
    pub start: usize,
    /// Each is a line of its own and descriptions are shown. Else they are joined with commas.
    pub stand_alone: bool,
    /// They are not inside any text.
    pub are_outermost: bool,
    /// Their rows are the result's rows. These are expanded whole whether or not all of it is shown,
    /// so that asking for the rows does not change the random stream.
    pub are_results: bool,
    /// The single subtable that the roll started from.
    pub origin: Option<SubtableId>,
}

impl Lines {
    pub fn for_people(repeats: bool) -> Lines {
        Lines { start: 0, stand_alone: !repeats, are_outermost: true, are_results: true, origin: None }
    }

    pub fn inside_text(start: usize) -> Lines {
        Lines { start, stand_alone: false, are_outermost: false, are_results: false, origin: None }
    }

    #[inline]
    pub fn caption<'p>(&self, program: &'p Program, subtable: SubtableId) -> Option<&'p Literal> {
        program.subtables[subtable].caption.as_ref().filter(|_| self.origin != Some(subtable))
    }

    pub fn for_macro_item(&self, start: usize, repeats: bool) -> Lines {
        Lines { start, stand_alone: self.stand_alone && !repeats, are_results: false, ..*self }
    }
}

/// A line under way: where it starts, and where its text does after the separator and captions.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: usize,
    pub body: usize,
}

/// A row whose lines are being written.
struct Showing<'s> {
    lines: &'s Lines,
    /// The subtable's caption, until a line has taken it.
    caption: Option<&'s Literal>,
    is_visible: bool,
    /// What the event's handler said, until a line has taken it.
    said: String,
    result: Option<Box<RolledRow>>,
}

impl<'a, C: Chooser> Eval<'a, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open_line(&mut self, lines: &Lines, caption: Option<&Literal>, column: Option<&str>) -> Line {
        let start = self.out.len();
        match (start > lines.start, lines.stand_alone) {
            (true, true) => self.out.push('\n'),
            (true, false) => self.out.push_str(", "),
            (false, _) => {}
        }
        if let Some(caption) = caption {
            caption.push_to(self.out);
        }
        if let Some(column) = column {
            push_caption(self.out, column);
            end_caption(self.out);
        }
        Line { start, body: self.out.len() }
    }

    /// A line that is empty or hidden is taken out again, with its caption.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close_line(&mut self, line: Line, is_visible: bool) -> EvalResult {
        if self.out.len() == line.body || !is_visible {
            self.spend(((self.out.len() - line.start) / BYTES_PER_STEP) as u64)?;
            self.out.truncate(line.start);
        }
        Ok(())
    }

    /// Ends a piece of the outermost text, which is where `roll_dice` does its work.
    #[inline]
    pub(super) fn finish_piece(&mut self, start: usize) -> EvalResult {
        if self.options.roll_dice { self.roll_prose(start, None) } else { Ok(()) }
    }

    /// Shows one row. `call` is what asked for it, unless another row or a sequence did.
    pub(super) fn row(&mut self, drawn: Drawn, call: Option<&Call>, lines: &Lines) -> EvalResult {
        let step = self.open_row_step(drawn);
        let row = &self.program.content(drawn.subtable).rows[drawn.row];
        let column = call.and_then(|call| call.column);
        let mut showing = self.start_row(drawn, row, lines)?;
        match (column, row.details.as_deref()) {
            (Some(column), _) => self.one_column(drawn, row, column, &mut showing)?,
            (None, None) => self.label(row, None, &mut showing)?,
            (None, Some(details)) if details.hidden => {
                self.line(&Text::default(), None, true, &mut showing).map(drop)?
            }
            (None, Some(details)) => self.whole_row(drawn, details, call, &mut showing)?,
        }
        if let (Some(trace), Some(result)) = (&mut self.trace, showing.result) {
            trace.add_row(*result);
        }
        if let (None, Some(details)) = (column, &row.details) {
            self.follow(details, lines)
                .map_err(|error| error.or_at(&self.program.content(drawn.subtable).row_place(drawn.row)))?;
        }
        self.close_step(step);
        self.check_trace()
    }

    #[inline]
    pub(super) fn follow(&mut self, details: &Details, lines: &Lines) -> EvalResult {
        let mut series = self.start_series();
        details.next.iter().try_for_each(|next| match next {
            Ok(subtable) => {
                self.merge_point(&mut series).and_then(|()| self.deeper(|eval| eval.roll_subtable(*subtable, lines)))
            }
            Err(missing) => {
                self.spend(1)?;
                self.warn(missing, || missing.clone())
            }
        })
    }

    fn start_row<'s>(&mut self, drawn: Drawn, row: &Row, lines: &'s Lines) -> Result<Showing<'s>, Error>
    where
        'a: 's,
    {
        let subtable = &self.program.subtables[drawn.subtable];
        let is_printed = !row.details.as_ref().is_some_and(|details| details.hidden);
        Ok(Showing {
            lines,
            caption: lines.caption(self.program, drawn.subtable),
            is_visible: !subtable.hide_result,
            said: self.fire_event(row)?,
            result: (lines.are_results && is_printed && self.trace.is_some())
                .then(|| Box::new(self.blank_result(drawn))),
        })
    }

    pub(super) fn blank_result(&self, drawn: Drawn) -> RolledRow {
        let row = &self.program.content(drawn.subtable).rows[drawn.row];
        RolledRow {
            key: self.program.table_of(drawn.subtable).key.to_string(),
            table: self.program.subtables[drawn.subtable].name.to_string(),
            number: drawn.row + 1,
            roll: drawn.roll,
            event: row.details.as_ref().and_then(|details| details.event.as_deref().map(str::to_owned)),
            ..RolledRow::default()
        }
    }

    /// Runs the row's event, if it has one, and returns the text that the handler adds.
    pub(super) fn fire_event(&mut self, row: &Row) -> Result<String, Error> {
        let Some(name) = row.details.as_ref().and_then(|details| details.event.as_ref()) else {
            return Ok(String::new());
        };
        self.spend((name.len() / BYTES_PER_STEP) as u64)?;
        self.buffers.events.push(name.clone());
        if !self.scope.handles_events {
            return Ok(String::new());
        }
        let mut event = Event::new(name, self.chooser.rng()?, &self.program.limits);
        self.scope.world.event(&mut event).map_err(|error| error.with_severity(Severity::Error))?;
        Ok(event.into_text())
    }

    fn whole_row(&mut self, drawn: Drawn, details: &Details, call: Option<&Call>, showing: &mut Showing) -> EvalResult {
        let program = self.program;
        let (subtable, rows) = (&program.subtables[drawn.subtable], &program.content(drawn.subtable).rows);
        let row = &rows[drawn.row];
        let shown = if row.label.is_empty() && subtable.shown_columns == 0 {
            subtable.columns.len()
        } else {
            subtable.shown_columns
        };
        let label_column =
            details.fields.iter().find(|field| matches!(field.cell, Cell::Label)).map(|field| field.column);
        self.spend(details.fields.len() as u64 / 4)?;
        let mut is_first = label_column.is_some_and(|column| column < shown) || row.label.is_empty();
        if label_column.is_none_or(|column| column >= shown) {
            self.label(row, label_column.map(|column| &*subtable.columns[column]), showing)?;
        }
        let mixes = self.options.each_column && showing.lines.are_outermost;
        for column in 0..if mixes { shown } else { 0 } {
            let (mut from, mut step) = (Some(drawn), None);
            if !std::mem::take(&mut is_first) {
                self.spend(1)?;
                let replaced = call.and_then(|call| call.roll.as_ref());
                from = self.draw_traced(drawn.subtable, |eval| eval.draw(drawn.subtable, replaced))?;
                step = from.map(|from| self.open_row_step(from));
            }
            if let Some((row, field)) = from.and_then(|from| Some((&rows[from.row], rows[from.row].field(column)?))) {
                self.field(drawn.subtable, row, field, true, showing)?;
            }
            self.close_step(step.unwrap_or_default());
        }
        for field in &details.fields {
            let is_shown = field.column < shown;
            let is_done = if is_shown { mixes } else { matches!(field.cell, Cell::Label) };
            if !is_done && (is_shown || showing.lines.are_results) {
                self.field(drawn.subtable, row, field, is_shown, showing)?;
            }
        }
        self.description(drawn.subtable, &details.description, showing)
    }

    /// `#COLUMN`: that column alone is the row's result.
    fn one_column(&mut self, drawn: Drawn, row: &Row, wanted: Column, showing: &mut Showing) -> EvalResult {
        (showing.caption, showing.is_visible) = (None, true);
        let data = row.data_in(wanted);
        let plain = data.map(|data| self.shown(data)).unwrap_or_default();
        let text = self.line(row.text_in(wanted).unwrap_or(&plain), None, true, showing)?;
        if let (Some(result), Some(text)) = (&mut showing.result, text) {
            if let Column::Field(column) = wanted {
                let name = self.program.subtables[drawn.subtable].columns[column].to_string();
                result.fields.push((name, data.cloned().unwrap_or_else(|| text.as_str().into())));
            }
            result.label = text;
        }
        Ok(())
    }

    /// The label's line. `column` names the column that the label also is.
    fn label(&mut self, row: &Row, column: Option<&str>, showing: &mut Showing) -> EvalResult {
        let text = self.line(&row.label, None, true, showing)?;
        if let (Some(result), Some(text)) = (&mut showing.result, text) {
            result.fields.extend(column.map(|name| (name.to_owned(), text.as_str().into())));
            result.label = text;
        }
        Ok(())
    }

    fn field(
        &mut self,
        subtable: SubtableId,
        row: &Row,
        field: &Field,
        is_shown: bool,
        showing: &mut Showing,
    ) -> EvalResult {
        let name = &*self.program.subtables[subtable].columns[field.column];
        let value = match &field.cell {
            Cell::Label => self.line(&row.label, Some(name), is_shown, showing)?.map(Value::Text),
            Cell::Text(text) => self.line(text, Some(name), is_shown, showing)?.map(Value::Text),
            Cell::Data(value) => {
                if is_shown {
                    let text = self.shown(value);
                    self.line(&text, Some(name), true, showing)?;
                }
                showing.result.is_some().then(|| value.clone())
            }
        };
        if let (Some(result), Some(value)) = (&mut showing.result, value) {
            if matches!(field.cell, Cell::Label) {
                result.label = value.to_string();
            }
            result.fields.push((name.to_owned(), value));
        }
        self.check_size()
    }

    fn description(&mut self, subtable: SubtableId, text: &Text, showing: &mut Showing) -> EvalResult {
        let is_shown = showing.lines.stand_alone && !self.program.subtables[subtable].hide_desc;
        if text.is_empty() || !(is_shown || showing.lines.are_results) {
            return Ok(());
        }
        (showing.caption, showing.is_visible) = (showing.caption.filter(|_| showing.is_visible), true);
        let text = self.line(text, None, is_shown, showing)?;
        if let (Some(result), Some(text)) = (&mut showing.result, text) {
            result.description = text;
        }
        Ok(())
    }

    /// Writes one of a row's lines, and returns its text if the row is being recorded.
    fn line(
        &mut self,
        text: &Text,
        column: Option<&str>,
        is_shown: bool,
        showing: &mut Showing,
    ) -> Result<Option<String>, Error> {
        let is_visible = is_shown && showing.is_visible;
        let line = self.open_line(showing.lines, showing.caption, column);
        let said = if is_visible { std::mem::take(&mut showing.said) } else { String::new() };
        self.out.push_str(&said);
        let after_said = self.out.len();
        if !said.is_empty() && !said.ends_with(char::is_whitespace) {
            self.out.push(' ');
        }
        let body = self.out.len();
        self.expand(text)?;
        if showing.lines.are_outermost {
            self.finish_piece(body)?;
        }
        let recorded = showing.result.is_some().then(|| self.out[body..].to_owned());
        if self.out.len() == body {
            self.out.truncate(after_said);
        }
        if is_visible && self.out.len() > line.body {
            showing.caption = None;
        }
        self.close_line(line, is_visible).map(|()| recorded)
    }
}
