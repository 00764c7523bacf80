//! Rolling a target: its repeats, its sequence or macro, and the rows that come up.

use super::draw::{Drawn, Seen};
use super::lines::Lines;
use super::{Chooser, Done, Eval, soften};
use crate::diagnostic::{Code, Diagnose, Diagnostic, Error, quote};
use crate::names::NameCall;
use crate::program::{Call, Context, Count, Kind, MacroItem, Picker, Row, SubtableId};
use crate::spelling::push_caption;
use crate::text::{Arg, Directive};

impl<'a, C: Chooser> Eval<'a, C> {
    /// Rolls a target as a result of its own.
    #[inline]
    pub(super) fn roll_for_people(&mut self, call: &Call) -> Done {
        if let (Call { column: None, roll: None, count: None, .. }, &[only]) = (call, self.program.starts(call))
            && !self.options.roll_dice
            && let Some(row) = self.draw_plain(only)?
        {
            return self.expand(&row.label);
        }
        let place = &self.program.tables[call.table].place;
        self.call(call, &Lines::for_people(call.count.is_some()), None)
            .map_err(|error| error.or_at(place).with_severity(crate::Severity::Error))
    }

    #[inline]
    pub(super) fn roll_inside_text(&mut self, subtable: SubtableId) -> Done {
        match self.draw_plain(subtable)? {
            Some(row) => self.expand(&row.label),
            None => self.roll_with_details(subtable),
        }
    }

    #[inline(never)]
    fn roll_with_details(&mut self, subtable: SubtableId) -> Done {
        self.subtable(subtable, &Lines { origin: Some(subtable), ..Lines::inside_text(self.out.len()) })
    }

    /// The short way, for a weighted subtable whose rows are labels alone, when nobody listens.
    #[inline]
    fn draw_plain(&mut self, subtable: SubtableId) -> Result<Option<&'a Row>, Error> {
        let program = self.program;
        let head = &program.subtables[subtable];
        let content = &program.contents[head.content];
        match &content.picker {
            Picker::Weighted(weighted)
                if content.is_plain
                    && head.list.is_none()
                    && !head.hide_result
                    && self.trace.is_none()
                    && self.chooser.looker().is_none() =>
            {
                Ok(Some(&content.rows[self.chooser.weighted(weighted)?]))
            }
            _ => Ok(None),
        }
    }

    /// `distinct` is the directive that asks for no row twice.
    pub(super) fn call(&mut self, call: &Call, lines: &Lines, distinct: Option<&Directive>) -> Done {
        let times = match &call.count {
            None => 1,
            Some(Count::Times(times)) => *times,
            Some(Count::Dice(dice)) => self.roll(dice).map_err(soften)?.max(0) as u64,
        };
        let starts = self.program.starts(call);
        let lines = Lines { origin: starts.first().copied().filter(|_| starts.len() == 1), ..*lines };
        if self.is_answered(call, times, distinct.is_some(), &lines)? {
            return Ok(());
        }
        if let (Some(directive), false) = (distinct, starts.is_empty()) {
            return self.distinct(directive, call, times, &lines);
        }
        self.spend(times.saturating_sub(1))?;
        let mut fork = self.fork();
        for _ in 0..times {
            self.meet(&mut fork)?;
            match starts.first() {
                Some(&first) => {
                    let drawn = self.draw_told(first, |eval| eval.draw(first, call.roll.as_ref()))?;
                    self.sequence(drawn, call, &lines)?;
                }
                None => self.without_rows(call, &lines)?,
            }
            self.check_size()?;
        }
        Ok(())
    }

    fn distinct(&mut self, directive: &Directive, call: &Call, times: u64, lines: &Lines) -> Done {
        let first = self.program.starts(call)[0];
        let mut seen = Seen { rows: self.notes.spare_rows.pop().unwrap_or_default(), urn: None };
        for found in 0..times {
            self.spend(1)?;
            let drawn = self.draw_told(first, |eval| eval.draw_distinct(first, call.roll.as_ref(), &mut seen))?;
            if drawn.is_none() {
                self.warn(&directive.action, || too_few(found, times).or_at(&directive.place()))?;
                break;
            }
            self.sequence(drawn, call, lines)?;
            self.check_size()?;
        }
        seen.rows.clear();
        self.notes.spare_rows.push(seen.rows);
        Ok(())
    }

    /// Shows the row drawn from a call's first subtable, then rolls the others.
    pub(super) fn sequence(&mut self, first: Option<Drawn>, call: &Call, lines: &Lines) -> Done {
        let mut fork = self.fork();
        self.meet(&mut fork)?;
        if let Some(drawn) = first {
            self.rows(drawn, Some(call), lines)?;
        }
        for &subtable in &self.program.starts(call)[1..] {
            self.meet(&mut fork)?;
            self.spend(1)?;
            self.subtable(subtable, lines)?;
            self.check_size()?;
        }
        Ok(())
    }

    pub(super) fn subtable(&mut self, subtable: SubtableId, lines: &Lines) -> Done {
        if self.is_subtable_answered(subtable, lines)? {
            return Ok(());
        }
        match self.draw_told(subtable, |eval| eval.draw(subtable, None))? {
            Some(drawn) => self.rows(drawn, None, lines),
            None => Ok(()),
        }
    }

    /// Shows a row, and the later ones that claim its roll too where all are to come up.
    fn rows(&mut self, drawn: Drawn, call: Option<&Call>, lines: &Lines) -> Done {
        self.row(drawn, call, lines)?;
        let (Picker::Ranged(ranged), Some(roll)) = (&self.program.content(drawn.subtable).picker, drawn.roll) else {
            return Ok(());
        };
        if ranged.overlap_all {
            self.spend(ranged.ranges.len() as u64 / 64)?;
            let landing = ranged.landing(roll, true);
            for row in drawn.row + 1..ranged.ranges.len() {
                if ranged.ranges[row].is_some_and(|range| range.contains(landing)) {
                    self.spend(1)?;
                    self.tell_looker(Some(Drawn { row, ..drawn }));
                    self.row(Drawn { row, ..drawn }, call, lines)?;
                    self.check_size()?;
                }
            }
        }
        Ok(())
    }

    fn without_rows(&mut self, call: &Call, lines: &Lines) -> Done {
        let mut fork = self.fork();
        match &self.program.tables[call.table].kind {
            Kind::Macro(items) => items.iter().try_for_each(|item| {
                self.meet(&mut fork)?;
                self.deeper(|eval| eval.macro_item(item, call, lines)).map_err(|error| error.or_at(&item.place))
            }),
            Kind::Record(record) => self.passing_record(call, record, lines),
            Kind::Names(_) => {
                let line = self.open_line(lines, None, None);
                self.name(NameCall::whole(Some(call.table)))?;
                self.close_line(line, true)
            }
            Kind::Broken(error) => Err(error.clone()),
            Kind::Rows(_) => Ok(()),
        }
    }

    fn macro_item(&mut self, item: &MacroItem, owner: &Call, lines: &Lines) -> Done {
        let Arg::Fixed(call) = &item.call else { return self.missing_item(item, owner, lines) };
        let table = &self.program.tables[call.table];
        let mut line = self.open_line(lines, None, None);
        match &table.about.title {
            Some(title) => self.out.push_str(title),
            None => push_caption(self.out, &table.key),
        }
        self.end_caption();
        line.body = self.out.len();
        self.call(call, &lines.for_macro_item(line.body, call.count.is_some()), None)?;
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            trace.macro_item(&self.program.tables[owner.table].key, &table.key, &self.out[line.body..]);
        }
        self.close_line(line, true)
    }

    #[cold]
    fn missing_item(&mut self, item: &MacroItem, owner: &Call, lines: &Lines) -> Done {
        let context = Context { program: self.program, table: Some(owner.table), suggest: self.would_warn(item) };
        if let Some(fault) = item.call.fault(context) {
            self.warn(item, || fault.clone().or_at(&item.place))?;
        }
        let line = self.open_line(lines, None, None);
        self.write(format_args!("{{{{table:{}}}}}", item.typed));
        if let Some(trace) = self.trace.as_mut().filter(|_| lines.are_results) {
            trace.macro_item(&self.program.tables[owner.table].key, &item.typed, &self.out[line.body..]);
        }
        self.close_line(line, true)
    }
}

fn too_few(found: u64, wanted: u64) -> Diagnostic {
    let rows = if found == 1 { "row" } else { "rows" };
    Diagnostic::warning(
        Code::TooFewRows,
        format!("{} found only {found} {rows} of the {wanted} asked for", quote("distinct")),
    )
}
