//! Doing what a row tells its reader to do, for [`Options::follow`](crate::Options::follow).

use std::ops::Range;

use super::draw::{Drawn, SeenRows};
use super::lines::Lines;
use super::{Chooser, Eval, EvalResult};
use crate::diagnostic::{Diagnose, Error, quote};
use crate::dice::Dice;
use crate::instructions::{InnerTable, Instruction, Repeats, Task};
use crate::program::{Call, Column, Count, Followed, Instructions, Part, RollOverride, SubtableId, Text};

/// The roll that gave the row which is being followed.
#[derive(Clone, Copy)]
pub struct Source<'c> {
    pub subtable: SubtableId,
    pub call: Option<&'c Call>,
}

impl<'a, C: Chooser> Eval<'a, C> {
    #[inline]
    pub(super) fn instructions_to_follow(&self, subtable: SubtableId) -> Option<&'a Instructions> {
        self.options.follow.then(|| self.program.instructions(subtable)).flatten()
    }

    /// If a row only says to roll again, prints other whole rows in its place. Returns whether it did.
    pub(super) fn replace_row(&mut self, drawn: Drawn, call: Option<&Call>, lines: &Lines) -> Result<bool, Error> {
        let Some(all) = self.instructions_to_follow(drawn.subtable) else { return Ok(false) };
        let (subtable, rows) = (&self.program.subtables[drawn.subtable], &self.program.content(drawn.subtable).rows);
        let followed =
            all.in_text(&rows[drawn.row].label).filter(|_| all.repeat_rows.binary_search(&drawn.row).is_ok());
        let Some(followed) = followed else { return Ok(false) };
        let [Instruction { span, task: Task::Again(repeats) }] = &followed.instructions[..] else { return Ok(false) };
        // Several results with no columns read better on one line.
        if repeats.times.is_some() && subtable.shown_columns == 0 && call.is_none_or(|call| call.column.is_none()) {
            return Ok(false);
        }
        let (source, mut has_rolled) = (Source { subtable: drawn.subtable, call }, false);
        self.as_step(&followed.words[span.clone()], |eval| {
            eval.roll_again(source, drawn.row, repeats, |eval, drawn| {
                has_rolled = true;
                eval.print_row(drawn, call, lines)
            })
        })?;
        Ok(has_rolled)
    }

    /// Expands one of a row's texts, with results in place of its instructions.
    #[inline]
    pub(super) fn expand_and_follow(&mut self, text: &Text, source: Source) -> EvalResult {
        match self.instructions_to_follow(source.subtable).and_then(|all| all.in_text(text)) {
            Some(followed) => self.follow(text, followed, source),
            None => self.expand(text),
        }
    }

    #[inline(never)]
    fn follow(&mut self, text: &Text, followed: &Followed, source: Source) -> EvalResult {
        let (mut at, mut series) = (0, self.start_series());
        for Instruction { span, task } in &followed.instructions {
            self.merge_point(&mut series)?;
            self.expand_words(text, followed, at..span.start)?;
            let mut has_rolled = true;
            self.as_step(&followed.words[span.clone()], |eval| match task {
                Task::Again(repeats) => eval.again_in_text(followed, repeats, source).map(|it| has_rolled = it),
                Task::Table(call, repeats, dice) => eval.roll_named_table(call, repeats, dice.as_ref()),
                Task::Inner(table) => eval.roll_inner_table(table, text, followed),
                Task::Missing(_) => Ok(()),
            })
            .map_err(|error| error.or_at(&self.program.content(source.subtable).row_place(followed.row)))?;
            let has_two_stops = ends_sentence(self.out) && followed.words[span.end..].starts_with('.');
            at = if has_rolled { span.end + usize::from(has_two_stops) } else { span.start };
        }
        self.expand_words(text, followed, at..followed.words.len())
    }

    fn as_step(&mut self, words: &str, work: impl FnOnce(&mut Self) -> EvalResult) -> EvalResult {
        let step = self.open_step(|| (format!("following {}", quote(words)).into(), None));
        self.nested(work)?;
        self.close_step(step);
        self.check_trace()
    }

    /// Expands the part of a text that is at this place in its words.
    fn expand_words(&mut self, text: &Text, followed: &Followed, place: Range<usize>) -> EvalResult {
        let mut at = place.start;
        for &(offset, index) in followed.directives.iter().filter(|(offset, _)| place.contains(offset)) {
            self.out.push_str(&followed.words[at..offset]);
            if let Part::Directive(directive) = &text.parts()[index] {
                self.directive(directive)?;
            }
            at = offset + Followed::DIRECTIVE.len_utf8();
        }
        self.out.push_str(&followed.words[at..place.end]);
        Ok(())
    }

    /// Prints the same column of other rows. Returns whether any could come up.
    fn again_in_text(&mut self, followed: &Followed, repeats: &Repeats, source: Source) -> Result<bool, Error> {
        let subtable = &self.program.subtables[source.subtable];
        let is_whole_row = subtable.shown_columns == 0
            && followed.column == Column::Label
            && source.call.is_none_or(|call| call.column.is_none());
        let call = Call { column: (!is_whole_row).then_some(followed.column), ..Call::whole(subtable.table) };
        let mut has_rolled = false;
        self.roll_again(source, followed.row, repeats, |eval, drawn| {
            eval.separate_results(std::mem::replace(&mut has_rolled, true));
            let lines = Lines { origin: Some(source.subtable), ..Lines::inside_text(eval.out.len()) };
            eval.print_row(drawn, Some(&call), &lines)
        })?;
        Ok(has_rolled)
    }

    /// Draws among the rows other than `row` and those that only say to roll again, and passes each to `print`.
    fn roll_again(
        &mut self,
        Source { subtable, call }: Source,
        row: usize,
        repeats: &Repeats,
        mut print: impl FnMut(&mut Self, Drawn) -> EvalResult,
    ) -> EvalResult {
        let mut call = call.cloned().unwrap_or_else(|| Call::whole(self.program.subtables[subtable].table));
        // A modifier holds for the new rolls too, but a number that was rolled by hand does not.
        call.roll.take_if(|roll| matches!(roll, RollOverride::Number(_) | RollOverride::Zeros(_)));
        let mut except = self.instructions_to_follow(subtable).map(|all| all.repeat_rows.clone()).unwrap_or_default();
        if let Err(at) = except.binary_search(&row) {
            except.insert(at, row);
        }
        let mut seen = SeenRows { rows: except.clone(), urn: None };
        for _ in 0..self.repeat_count(repeats)? {
            self.spend(1 + except.len() as u64 / 16)?;
            if !repeats.are_distinct {
                seen = SeenRows { rows: except.clone(), urn: None };
            }
            let draw = |eval: &mut Self| eval.draw_distinct(subtable, &call, &mut seen);
            let Some(drawn) = self.draw_traced(subtable, call.roll.as_ref(), draw)? else { break };
            print(self, drawn)?;
            self.check_size()?;
        }
        Ok(())
    }

    fn repeat_count(&mut self, repeats: &Repeats) -> Result<u64, Error> {
        let total =
            repeats.times.as_ref().map_or(Ok(1), |times| times.constant().map_or_else(|| self.roll(times), Ok))?;
        Ok(total.max(0) as u64)
    }

    fn roll_named_table(&mut self, call: &Call, repeats: &Repeats, dice: Option<&Dice>) -> EvalResult {
        let has_roll = !self.program.starting_subtables(call).is_empty();
        let call = Call { roll: dice.filter(|_| has_roll).cloned().map(RollOverride::Dice), ..call.clone() };
        let times = self.repeat_count(repeats)?;
        if repeats.are_distinct {
            let call = Call { count: Some(Count::Times(times)), ..call };
            return self.call_distinctly(&call, &Lines::inside_text(self.out.len()), true).map(drop);
        }
        let mut series = self.start_series();
        (0..times).try_for_each(|done| {
            self.spend(1)?;
            self.merge_point(&mut series)?;
            self.separate_results(done > 0);
            self.call(&call, &Lines::inside_text(self.out.len()))
        })
    }

    fn roll_inner_table(&mut self, table: &InnerTable, text: &Text, followed: &Followed) -> EvalResult {
        let roll = self.roll(&table.dice)?;
        let mut places = table.options.iter().filter(|(rolls, _)| rolls.contains(roll)).map(|(_, place)| place.clone());
        places.try_for_each(|place| self.expand_words(text, followed, place))
    }

    fn separate_results(&mut self, has_earlier: bool) {
        if has_earlier {
            self.out.push_str(if ends_sentence(self.out) { " " } else { ", " });
        }
    }
}

fn ends_sentence(text: &str) -> bool {
    text.ends_with(['.', '!', '?'])
}
