//! Printing a row as lines of text: its caption, label, columns and description. A *line* is one of those pieces, even
//! where lines are joined with commas.

use std::sync::Arc;

use smol_str::SmolStr;

use super::draw::Drawn;
use super::follow::Source;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Diagnose, Error, Severity};
use crate::host::Event;
use crate::limits::BYTES_PER_STEP;
use crate::outcome::RolledRow;
use crate::program::{Call, Cell, Column, Content, Details, Field, Literal, Row, Subtable, SubtableId, Text};

/// How the lines of one roll are laid out.
#[derive(Clone, Copy)]
pub struct Lines {
    /// The offset in the output at which the first line starts.
    pub start: usize,
    /// Whether lines are separated by line breaks and descriptions are shown. Otherwise lines are joined with commas.
    pub stand_alone: bool,
    /// Whether the roll is at the top level, and not inside any text.
    pub are_outermost: bool,
    /// Whether these rows are reported as the result's rows. Every part of such a row is expanded, even if it is not
    /// shown, so that asking for the rows does not change the random stream.
    pub are_results: bool,
    /// The subtable that the roll started from, if there is just one. Its lines have no caption.
    pub origin: Option<SubtableId>,
}

impl Lines {
    /// The layout for a target that is the whole result. With a `*COUNT`, `repeats` is true and the lines are joined
    /// with commas.
    pub fn top_level(repeats: bool) -> Lines {
        Lines { start: 0, stand_alone: !repeats, are_outermost: true, are_results: true, origin: None }
    }

    /// The layout for a table that a directive rolls.
    pub fn inside_text(start: usize) -> Lines {
        Lines { start, stand_alone: false, are_outermost: false, are_results: false, origin: None }
    }

    /// This layout, for a roll that starts from one subtable.
    #[inline]
    pub fn starting_from(&self, subtable: SubtableId) -> Lines {
        Lines { origin: Some(subtable), ..*self }
    }

    /// Returns the caption to print before a subtable's line, if any.
    #[inline(always)]
    pub fn caption<'p>(&self, id: SubtableId, subtable: &'p Subtable) -> Option<&'p Literal> {
        if self.origin == Some(id) { None } else { subtable.caption.as_ref() }
    }

    /// The layout for one item of a macro that has this layout.
    pub fn for_macro_item(&self, start: usize, repeats: bool) -> Lines {
        Lines { start, stand_alone: self.stand_alone && !repeats, are_results: false, ..*self }
    }
}

/// A line that is being written.
#[derive(Clone, Copy)]
pub struct Line {
    /// The offset in the output at which it starts.
    pub start: usize,
    /// The offset at which its text starts, after the separator and the captions.
    pub body: usize,
}

/// The state of a row whose lines are being written.
struct RowPrinter<'s> {
    lines: &'s Lines,
    source: Source<'s>,
    /// The subtable's caption, until a line has printed it.
    caption: Option<&'s Literal>,
    is_visible: bool,
    /// The text that the event's handler added, until a line has printed it.
    event_text: String,
    /// The row as it will be reported to the caller, if it is being recorded.
    result: Option<Box<RolledRow>>,
}

impl<'a, C: Chooser> Eval<'a, C> {
    /// Starts a line by writing the separator and the caption.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn open_line(&mut self, lines: &Lines, caption: Option<&Literal>) -> Line {
        let start = self.out.len();
        match (start > lines.start, lines.stand_alone) {
            (true, true) => self.out.push('\n'),
            (true, false) => self.out.push_str(", "),
            (false, _) => {}
        }
        if let Some(caption) = caption {
            caption.push_to(self.out);
        }
        Line { start, body: self.out.len() }
    }

    /// Ends a line. If it is empty or hidden, it is removed from the output along with its caption.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn close_line(&mut self, line: Line, is_visible: bool) -> EvalResult {
        if self.out.len() == line.body || !is_visible {
            return self.drop_output(line.start);
        }
        Ok(())
    }

    /// Finishes a piece of top-level text that begins at `start`, by rolling the dice in it if the `roll_dice` option
    /// is on.
    #[inline]
    pub(super) fn finish_piece(&mut self, start: usize) -> EvalResult {
        if self.options.roll_dice { self.roll_prose(start, None) } else { Ok(()) }
    }

    /// Prints one row, and rolls its follow-up subtables. `call` is the target that asked for the row. It is `None` if
    /// the row comes from a follow-up or from a later subtable of a sequence.
    pub(super) fn print_row(&mut self, drawn: Drawn, call: Option<&Call>, lines: &Lines) -> EvalResult {
        let (subtable, content) = (&self.program.subtables[drawn.subtable], self.program.content(drawn.subtable));
        self.print_row_of(subtable, content, drawn, call, lines)
    }

    /// Like [`print_row`](Eval::print_row), for a caller that has looked up the subtable.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn print_row_of(
        &mut self,
        subtable: &Subtable,
        content: &Content,
        drawn: Drawn,
        call: Option<&Call>,
        lines: &Lines,
    ) -> EvalResult {
        let row = &content.rows[drawn.row];
        let caption = lines.caption(drawn.subtable, subtable);
        let (only_line, caption, leading_on) = match (call.and_then(|call| call.column), row.details.as_deref()) {
            (None, None) => (Some(&row.label), caption, None),
            (None, Some(details)) => (details.shows_only_label.then_some(&row.label), caption, Some(details)),
            (column, _) => (row.only_text(column), None, None),
        };
        let is_recorded = matches!(&self.trace, Some(trace) if lines.are_results || trace.explains());
        let (Some(text), false) = (only_line, is_recorded || subtable.hide_result || self.options.follow) else {
            return self.print_row_in_full(drawn, call, &{ *lines });
        };
        let line = self.open_line(lines, caption);
        self.expand(text)?;
        if lines.are_outermost {
            self.finish_piece(line.body)?;
        }
        self.close_line(line, true)?;
        match leading_on {
            Some(details) if !details.next.is_empty() => {
                self.roll_follow_ups(details, &{ *lines }).map_err(|error| error.or_at(&content.row_place(drawn.row)))
            }
            _ => Ok(()),
        }
    }

    /// Prints any row: one with columns, a description or an event, or one that is recorded or may be followed.
    #[inline(never)]
    fn print_row_in_full(&mut self, drawn: Drawn, call: Option<&Call>, lines: &Lines) -> EvalResult {
        let step = self.open_row_step(drawn);
        if self.options.follow && self.replace_row(drawn, call, lines)? {
            self.close_step(step);
            return Ok(());
        }
        let row = &self.program.content(drawn.subtable).rows[drawn.row];
        let column = call.and_then(|call| call.column);
        let mut printer = self.start_row(drawn, row, call, lines)?;
        match (column, row.details.as_deref()) {
            (Some(column), _) => self.print_one_column(drawn, row, column, &mut printer)?,
            (None, None) => self.print_label(row, None, &mut printer)?,
            (None, Some(details)) if details.hidden => {
                self.print_line(&Text::default(), None, true, &mut printer).map(drop)?
            }
            (None, Some(details)) => self.print_whole_row(drawn, details, &mut printer)?,
        }
        if let (Some(trace), Some(result)) = (&mut self.trace, printer.result) {
            trace.add_row(*result);
        }
        if let (None, Some(details)) = (column, &row.details) {
            self.roll_follow_ups(details, lines)
                .map_err(|error| error.or_at(&self.program.content(drawn.subtable).row_place(drawn.row)))?;
        }
        self.close_step(step);
        self.check_trace()
    }

    /// Rolls the subtables that a row lists to be rolled after it.
    #[inline]
    pub(super) fn roll_follow_ups(&mut self, details: &Details, lines: &Lines) -> EvalResult {
        let mut series = self.start_series();
        for next in &details.next {
            match next {
                &Ok(subtable) => {
                    self.merge_point(&mut series)?;
                    self.nested(
                        #[cfg_attr(not(debug_assertions), inline(always))]
                        |eval| eval.roll_subtable(subtable, lines),
                    )?;
                }
                Err(missing) => self.spend(1).and_then(|()| self.warn(missing, || missing.clone()))?,
            }
        }
        Ok(())
    }

    /// Fires a row's event, and prepares to print the row.
    #[inline]
    fn start_row<'s>(
        &mut self,
        drawn: Drawn,
        row: &Row,
        call: Option<&'s Call>,
        lines: &'s Lines,
    ) -> Result<RowPrinter<'s>, Error>
    where
        'a: 's,
    {
        let subtable = &self.program.subtables[drawn.subtable];
        let is_printed = !row.details.as_ref().is_some_and(|details| details.hidden);
        Ok(RowPrinter {
            lines,
            source: Source { subtable: drawn.subtable, call },
            caption: lines.caption(drawn.subtable, subtable),
            is_visible: !subtable.hide_result,
            event_text: self.fire_event(row)?,
            result: (lines.are_results && is_printed && self.trace.is_some())
                .then(|| Box::new(self.blank_result(drawn))),
        })
    }

    /// Creates the reported form of a row, with its texts still empty.
    pub(super) fn blank_result(&self, drawn: Drawn) -> RolledRow {
        let row = &self.program.content(drawn.subtable).rows[drawn.row];
        RolledRow {
            key: SmolStr::new(&self.program.table_of(drawn.subtable).key),
            table: SmolStr::new(&self.program.subtables[drawn.subtable].name),
            number: drawn.row + 1,
            roll: drawn.roll,
            id: row.id().map(str::to_owned),
            event: row.details.as_ref().and_then(|details| details.event.as_deref().map(str::to_owned)),
            ..RolledRow::default()
        }
    }

    /// Fires the row's event, if it has one, and returns the text that the handler adds.
    #[inline]
    pub(super) fn fire_event(&mut self, row: &Row) -> Result<String, Error> {
        let event = row.details.as_ref().and_then(|details| details.event.as_ref());
        event.map_or(Ok(String::new()), |name| self.fire(name))
    }

    #[inline(never)]
    fn fire(&mut self, name: &Arc<str>) -> Result<String, Error> {
        self.spend((name.len() / BYTES_PER_STEP) as u64)?;
        self.buffers.events.push(name.clone());
        if !self.scope.handles_events {
            return Ok(String::new());
        }
        let mut event = Event::new(name, self.chooser.rng()?, &self.program.limits);
        self.scope.world.event(&mut event).map_err(|error| error.with_severity(Severity::Error))?;
        Ok(event.into_text())
    }

    /// Prints a row's label, columns and description.
    fn print_whole_row(&mut self, drawn: Drawn, details: &Details, printer: &mut RowPrinter) -> EvalResult {
        let (program, call) = (self.program, printer.source.call);
        let (subtable, rows) = (&program.subtables[drawn.subtable], &program.content(drawn.subtable).rows);
        let row = &rows[drawn.row];
        let shown_count = if row.label.is_empty() && subtable.shown_columns == 0 {
            subtable.columns.len()
        } else {
            subtable.shown_columns
        };
        let label_column =
            details.fields.iter().find(|field| matches!(field.cell, Cell::Label)).map(|field| field.column);
        self.spend(details.fields.len() as u64 / 4)?;
        let mut use_drawn_row = label_column.is_some_and(|column| column < shown_count) || row.label.is_empty();
        if label_column.is_none_or(|column| column >= shown_count) {
            self.print_label(row, label_column.map(|column| &*subtable.columns[column]), printer)?;
        }
        // With `each_column`, the first thing shown comes from this row, and each later column from a new draw.
        let rerolls_columns = self.options.each_column && printer.lines.are_outermost;
        for column in 0..if rerolls_columns { shown_count } else { 0 } {
            let (mut from, mut step) = (Some(drawn), None);
            if !std::mem::take(&mut use_drawn_row) {
                self.spend(1)?;
                let roll_override = call.and_then(|call| call.roll.as_ref());
                from = self.draw_traced(drawn.subtable, roll_override, |eval| eval.draw(drawn.subtable, call))?;
                step = from.map(|from| self.open_row_step(from));
            }
            if let Some((row, field)) = from.and_then(|from| Some((&rows[from.row], rows[from.row].field(column)?))) {
                self.print_field(drawn.subtable, row, field, true, printer)?;
            }
            self.close_step(step.unwrap_or_default());
        }
        for field in &details.fields {
            let is_shown = field.column < shown_count;
            let is_already_printed = if is_shown { rerolls_columns } else { matches!(field.cell, Cell::Label) };
            if !is_already_printed && (is_shown || printer.lines.are_results) {
                self.print_field(drawn.subtable, row, field, is_shown, printer)?;
            }
        }
        self.print_description(drawn.subtable, &details.description, printer)
    }

    /// Prints only the column that `#COLUMN` asks for, which becomes the row's label in the result.
    fn print_one_column(&mut self, drawn: Drawn, row: &Row, wanted: Column, printer: &mut RowPrinter) -> EvalResult {
        (printer.caption, printer.is_visible) = (None, true);
        let data = row.data_in(wanted);
        let plain = data.map(|data| self.value_as_text(data)).unwrap_or_default();
        let text = self.print_line(row.text_in(wanted).unwrap_or(&plain), None, true, printer)?;
        if let (Some(result), Some(text)) = (&mut printer.result, text) {
            if let Column::Field(column) = wanted {
                let name = self.program.subtables[drawn.subtable].columns[column].to_string();
                result.fields.push((name, data.cloned().unwrap_or_else(|| text.as_str().into())));
            }
            result.label = text;
        }
        Ok(())
    }

    /// Prints the label's line. If the label is also a column, `column` is that column's name.
    fn print_label(&mut self, row: &Row, column: Option<&str>, printer: &mut RowPrinter) -> EvalResult {
        let text = self.print_line(&row.label, None, true, printer)?;
        if let (Some(result), Some(text)) = (&mut printer.result, text) {
            result.fields.extend(column.map(|name| (name.to_owned(), text.as_str().into())));
            result.label = text;
        }
        Ok(())
    }

    fn print_field(
        &mut self,
        subtable: SubtableId,
        row: &Row,
        field: &Field,
        is_shown: bool,
        printer: &mut RowPrinter,
    ) -> EvalResult {
        let columns = &self.program.subtables[subtable].columns;
        let caption = Some(self.program.content(subtable).column_caption(columns, field.column));
        let value = match &field.cell {
            Cell::Label => self.print_line(&row.label, caption, is_shown, printer)?.map(|text| text.as_str().into()),
            Cell::Text(text) => self.print_line(text, caption, is_shown, printer)?.map(|text| text.as_str().into()),
            Cell::Data(value) => {
                if is_shown {
                    let text = self.value_as_text(value);
                    self.print_line(&text, caption, true, printer)?;
                }
                printer.result.is_some().then(|| value.clone())
            }
        };
        if let (Some(result), Some(value)) = (&mut printer.result, value) {
            if matches!(field.cell, Cell::Label) {
                result.label = value.as_str().unwrap_or_default().into();
            }
            result.fields.push((columns[field.column].to_string(), value));
        }
        self.check_size()
    }

    fn print_description(&mut self, subtable: SubtableId, text: &Text, printer: &mut RowPrinter) -> EvalResult {
        let is_shown = printer.lines.stand_alone && !self.program.subtables[subtable].hide_desc;
        if text.is_empty() || !(is_shown || printer.lines.are_results) {
            return Ok(());
        }
        (printer.caption, printer.is_visible) = (printer.caption.filter(|_| printer.is_visible), true);
        let text = self.print_line(text, None, is_shown, printer)?;
        if let (Some(result), Some(text)) = (&mut printer.result, text) {
            result.description = text;
        }
        Ok(())
    }

    /// Prints one of a row's lines, and returns its text if the row is being recorded.
    fn print_line(
        &mut self,
        text: &Text,
        column_caption: Option<&Literal>,
        is_shown: bool,
        printer: &mut RowPrinter,
    ) -> Result<Option<SmolStr>, Error> {
        let is_visible = is_shown && printer.is_visible;
        let mut line = self.open_line(printer.lines, printer.caption);
        column_caption.inspect(|caption| caption.push_to(self.out));
        line.body = self.out.len();
        let mut after_event_text = line.body;
        if is_visible && !printer.event_text.is_empty() {
            self.out.push_str(&std::mem::take(&mut printer.event_text));
            after_event_text = self.out.len();
            if !self.out.ends_with(char::is_whitespace) {
                self.out.push(' ');
            }
        }
        let body = self.out.len();
        self.expand_and_follow(text, printer.source)?;
        if printer.lines.are_outermost {
            self.finish_piece(body)?;
        }
        let recorded = printer.result.is_some().then(|| self.out[body..].into());
        if self.out.len() == body {
            self.out.truncate(after_event_text);
        }
        if is_visible && self.out.len() > line.body {
            printer.caption = None;
        }
        self.close_line(line, is_visible).map(|()| recorded)
    }
}
