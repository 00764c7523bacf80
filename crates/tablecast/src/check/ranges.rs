//! Checks the ranges of dice tables for gaps, overlaps and unreachable rows.

use std::collections::HashSet;
use std::rc::Rc;

use super::roll_overrides::RollOverrides;
use super::totals::{Interval, IntervalSet, Totals, TotalsCache};
use super::{Budget, Findings};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::model::{Mode, Range};
use crate::program::{ClaimedRange, Content, Picker, Program, Ranged, unclaimed};

pub fn check(program: &Program, overrides: &RollOverrides, budget: &mut Budget, findings: &mut Findings) {
    // These lists ignore the dice. Every row that one reads is reachable, and if the rows are its own, their ranges do
    // not matter at all.
    let ordered_lists = program
        .subtables
        .listed()
        .map(|(_, subtable)| subtable)
        .filter(|subtable| subtable.list.as_ref().is_some_and(|list| list.mode.ignores_chances()));
    let read_in_order: HashSet<usize> = ordered_lists.clone().map(|subtable| subtable.content).collect();
    let own = ordered_lists.filter(|subtable| program.contents[subtable.content].table == subtable.table);
    let never_rolled: HashSet<usize> = own.map(|subtable| subtable.content).collect();
    let decks =
        program.subtables.listed().filter(|(_, it)| it.list.as_ref().is_some_and(|list| list.mode == Mode::Deck));
    let decks: HashSet<usize> = decks.map(|(_, subtable)| subtable.content).collect();
    let mut cache = TotalsCache::default();
    for (id, content) in program.contents.listed() {
        let Picker::Ranged(ranged) = &content.picker else { continue };
        if !program.is_in_use(content.table) || never_rolled.contains(&id) {
            continue;
        }
        let own = cache.get(&ranged.dice, budget);
        let overridden: Vec<_> = overrides.dice(id).map(|dice| cache.get(dice, budget)).collect();
        let may_get_any_roll = overrides.may_get_any_roll(id, program);
        let rolls = Rolls::new(ranged, own, &overridden, may_get_any_roll, budget);
        // A deck deals by the chances of the whole table, so there an earlier row always wins.
        let is_conditional = (content.rules.is_some() || overrides.filtered.contains(&id)) && !decks.contains(&id);
        let table = DiceTable { content, ranged, rolls, may_overlap: ranged.overlap_all || is_conditional };
        let unreachable = if read_in_order.contains(&id) { Vec::new() } else { table.unreachable_rows() };
        let found = table.gaps().into_iter().chain(table.overlaps()).chain(unreachable);
        found.for_each(|finding| findings.add(content.table, finding));
    }
}

/// The totals that a table can be rolled with: those of its own dice, and those of `@ROLL` overrides.
struct Rolls {
    own: Rc<Totals>,
    /// Clamped as a roll clamps them: a total beyond the table's first or last range counts as that end.
    overridden: Totals,
}

impl Rolls {
    fn new(
        ranged: &Ranged,
        own: Rc<Totals>,
        overridden: &[Rc<Totals>],
        may_get_any_roll: bool,
        budget: &mut Budget,
    ) -> Rolls {
        let intervals = overridden.iter().map(|totals| totals.possible.intervals().len() - 1).sum();
        let (overridden, may_get_any_roll) =
            if budget.try_spend(intervals) { (overridden, may_get_any_roll) } else { (&[][..], true) };
        let clamped = |numbers: fn(&Totals) -> &IntervalSet| {
            let intervals = overridden.iter().flat_map(move |totals| numbers(totals).intervals());
            intervals.map(|&(low, high)| (ranged.clamp_roll(low, true), ranged.clamp_roll(high, true)))
        };
        let possible = clamped(|totals| &totals.possible).chain(may_get_any_roll.then(|| ranged.ends())).collect();
        Rolls { own, overridden: Totals { certain: clamped(|totals| &totals.certain).collect(), possible } }
    }

    /// The lowest and the highest total in an interval that are known to be possible.
    fn certain(&self, interval: Interval) -> Option<Interval> {
        let found = [&self.own.certain, &self.overridden.certain].map(|numbers| numbers.within(interval));
        found.into_iter().flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn may_give(&self, interval: Interval) -> bool {
        [&self.own.possible, &self.overridden.possible].iter().any(|numbers| numbers.within(interval).is_some())
    }
}

/// Whether a row can come up, and if not, why.
#[derive(Clone, Copy, PartialEq)]
enum Reachability {
    Reachable,
    OutsideTheDice,
    /// Earlier rows take every total in its range.
    Shadowed,
}

/// A subtable with ranges, and the totals that it can be rolled with.
struct DiceTable<'a> {
    content: &'a Content,
    ranged: &'a Ranged,
    rolls: Rolls,
    may_overlap: bool,
}

impl DiceTable<'_> {
    fn gaps(&self) -> Vec<Diagnostic> {
        let claims = &self.ranged.claims;
        let (first, last) = (claims[0], claims[claims.len() - 1]);
        let below = first.low.checked_sub(1).map(|high| ((i64::MIN, high), first.row));
        let between = claims.windows(2).map(|pair| ((pair[0].high + 1, pair[1].low - 1), pair[1].row));
        let above = last.high.checked_add(1).map(|low| ((low, i64::MAX), last.row));
        below.into_iter().chain(between).chain(above).filter_map(|(gap, row)| self.gap(gap, row)).collect()
    }

    /// The finding for an interval that no row covers, if the dice can give it. It is placed at `row`.
    fn gap(&self, gap: Interval, row: usize) -> Option<Diagnostic> {
        let (mut low, mut high) = self.rolls.certain(gap)?;
        let (dice, (lowest, highest)) = (&self.ranged.dice, self.ranged.dice.bounds());
        low = if gap.0 == lowest && lowest == i64::MIN { lowest } else { low };
        high = if gap.1 == highest && highest == i64::MAX { highest } else { high };
        let rolls = Range::new(low, high).to_string();
        let help = match self.rolls.own.certain.within(gap) {
            None => format!("another table's `@` can roll this; add a row for {rolls}, or widen a range"),
            Some(_) if gap.0 == i64::MIN || gap.1 == i64::MAX => {
                format!("the table rolls {}; give {rolls} a row, or change the dice", quote(&dice.to_string()))
            }
            Some(_) => format!("add a row for {rolls} before this one, or widen a range"),
        };
        Some(unclaimed(&rolls).with_help(help).or_at(&self.content.row_place(row)))
    }

    fn rows(&self) -> impl Iterator<Item = (usize, Range)> {
        self.ranged.ranges.iter().enumerate().filter_map(|(row, range)| Some((row, (*range)?)))
    }

    /// Reports each row that overlaps an earlier one, once, for its lowest overlap.
    fn overlaps(&self) -> Vec<Diagnostic> {
        if self.may_overlap {
            return Vec::new();
        }
        let is_rolled = |claim: &&ClaimedRange| self.rolls.certain((claim.low, claim.high)).is_some();
        let rolled: Vec<&ClaimedRange> = self.ranged.claims.iter().filter(is_rolled).collect();
        let overlap = |(row, range): (usize, Range)| {
            let candidates = rolled[rolled.partition_point(|claim| claim.high < range.low)..].iter();
            let overlapping = candidates.take_while(|claim| claim.low <= range.high);
            overlapping.filter(|claim| claim.row != row).find_map(|claim| self.overlap(row, range, claim))
        };
        self.rows().filter_map(overlap).collect()
    }

    fn overlap(&self, row: usize, range: Range, earlier: &ClaimedRange) -> Option<Diagnostic> {
        let (low, high) = self.rolls.certain((range.low.max(earlier.low), range.high.min(earlier.high)))?;
        let (rolls, winner) = (Range::new(low, high), self.content.row_place(earlier.row));
        let line = winner.source.line(winner.span.start);
        let message = format!("an earlier row claims a roll of {rolls} too");
        let help = format!("row {} wins, on line {line}; narrow one of the two ranges", earlier.row + 1);
        Some(Diagnostic::warning(Code::RangeOverlap, message).with_help(help).or_at(&self.content.row_place(row)))
    }

    fn unreachable_rows(&self) -> Vec<Diagnostic> {
        let mut wins = vec![self.may_overlap; self.ranged.ranges.len()];
        self.ranged.claims.iter().for_each(|claim| wins[claim.row] |= self.rolls.may_give((claim.low, claim.high)));
        let reachability = |row: usize, range: Range| match (self.rolls.may_give((range.low, range.high)), wins[row]) {
            (true, true) => Reachability::Reachable,
            (true, false) => Reachability::Shadowed,
            (false, _) => Reachability::OutsideTheDice,
        };
        let rows: Vec<_> = self.rows().map(|(row, range)| (row, range, reachability(row, range))).collect();
        let runs = rows.chunk_by(|a, b| a.2 == b.2).filter(|run| run[0].2 != Reachability::Reachable);
        runs.map(|run| self.unreachable(run)).collect()
    }

    /// One finding for consecutive rows that are unreachable for the same reason.
    fn unreachable(&self, run: &[(usize, Range, Reachability)]) -> Diagnostic {
        let (row, first, reachability) = run[0];
        let rolls = run.iter().fold(first, |all, (_, it, _)| Range::new(all.low.min(it.low), all.high.max(it.high)));
        let (rows, their) = match run.len() {
            1 => ("this row never comes up".to_owned(), "its"),
            2 => ("this row and the next never come up".to_owned(), "their"),
            count => (format!("this row and the next {} never come up", count - 1), "their"),
        };
        let (cause, help) = match reachability {
            Reachability::Shadowed => {
                (format!("earlier rows claim all {their} rolls"), "correct the ranges, or the rows' order")
            }
            Reachability::OutsideTheDice | Reachability::Reachable => (
                format!("{} cannot roll {rolls}", quote(&self.ranged.dice.to_string())),
                "correct the range or the dice; if it is there for a modifier, allow `unreachable-row`",
            ),
        };
        let warning = Diagnostic::warning(Code::UnreachableRow, format!("{rows}: {cause}"));
        warning.with_help(help).or_at(&self.content.row_place(row))
    }
}
