//! Dice tables: rolls that no row claims, rolls that several claim, and rows that never come up.

use std::collections::HashSet;
use std::rc::Rc;

use super::reach::Reach;
use super::totals::{KnownTotals, Numbers, Stretch, Totals};
use super::{Budget, Findings};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::model::{Mode, Range};
use crate::program::{ClaimedRange, Content, Picker, Program, Ranged, unclaimed};

pub fn check(program: &Program, reach: &Reach, budget: &mut Budget, findings: &mut Findings) {
    let in_order = program.subtables.iter().filter(|subtable| {
        subtable.list.as_ref().is_some_and(|list| !matches!(list.mode, Mode::Deck | Mode::NoRepeat))
    });
    let walked: HashSet<usize> = in_order.clone().map(|subtable| subtable.content).collect();
    let own = in_order.filter(|subtable| program.contents[subtable.content].table == subtable.table);
    let never_rolled: HashSet<usize> = own.map(|subtable| subtable.content).collect();
    let mut known = KnownTotals::default();
    for (id, content) in program.contents.iter().enumerate() {
        let Picker::Ranged(ranged) = &content.picker else { continue };
        if program.tables[content.table].built_in || never_rolled.contains(&id) {
            continue;
        }
        let own = known.of(&ranged.dice, budget);
        let replaced: Vec<_> = reach.dice(id).map(|dice| known.of(dice, budget)).collect();
        let is_open = reach.is_open(id, program);
        let rolls = Rolls::new(ranged, own, &replaced, is_open, budget);
        let table = DiceTable { content, ranged, rolls };
        let unreachable = if walked.contains(&id) { Vec::new() } else { table.unreachable_rows() };
        let found = table.gaps().into_iter().chain(table.overlaps()).chain(unreachable);
        found.for_each(|finding| findings.add(content.table, finding));
    }
}

/// What a table is rolled with: its own dice, and those that other tables ask for.
struct Rolls {
    own: Rc<Totals>,
    /// As they land: a roll past an end of the table is on that end.
    replaced: Totals,
}

impl Rolls {
    fn new(ranged: &Ranged, own: Rc<Totals>, replaced: &[Rc<Totals>], is_open: bool, budget: &mut Budget) -> Rolls {
        let stretches = replaced.iter().map(|totals| totals.possible.stretches().len() - 1).sum();
        let (replaced, is_open) = if budget.affords(stretches) { (replaced, is_open) } else { (&[][..], true) };
        let landed = |numbers: fn(&Totals) -> &Numbers| {
            let stretches = replaced.iter().flat_map(move |totals| numbers(totals).stretches());
            stretches.map(|&(low, high)| (ranged.clamp_roll(low, true), ranged.clamp_roll(high, true)))
        };
        let possible = landed(|totals| &totals.possible).chain(is_open.then(|| ranged.ends())).collect();
        Rolls { own, replaced: Totals { certain: landed(|totals| &totals.certain).collect(), possible } }
    }

    /// The lowest and the highest roll in a stretch that are sure to come up some time.
    fn certain(&self, stretch: Stretch) -> Option<Stretch> {
        let found = [&self.own.certain, &self.replaced.certain].map(|numbers| numbers.within(stretch));
        found.into_iter().flatten().reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    fn may_give(&self, stretch: Stretch) -> bool {
        [&self.own.possible, &self.replaced.possible].iter().any(|numbers| numbers.within(stretch).is_some())
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    ComesUp,
    PastTheDice,
    Shadowed,
}

struct DiceTable<'a> {
    content: &'a Content,
    ranged: &'a Ranged,
    rolls: Rolls,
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

    fn gap(&self, gap: Stretch, row: usize) -> Option<Diagnostic> {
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

    /// Each row that loses rolls to an earlier one is told of once, by the first that it loses.
    fn overlaps(&self) -> Vec<Diagnostic> {
        if self.ranged.overlap_all {
            return Vec::new();
        }
        let is_rolled = |claim: &&ClaimedRange| self.rolls.certain((claim.low, claim.high)).is_some();
        let rolled: Vec<&ClaimedRange> = self.ranged.claims.iter().filter(is_rolled).collect();
        let overlap = |(row, range): (usize, Range)| {
            let from_its_start = rolled[rolled.partition_point(|claim| claim.high < range.low)..].iter();
            let touched = from_its_start.take_while(|claim| claim.low <= range.high);
            touched.filter(|claim| claim.row != row).find_map(|claim| self.overlap(row, range, claim))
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
        let mut wins = vec![self.ranged.overlap_all; self.ranged.ranges.len()];
        self.ranged.claims.iter().for_each(|claim| wins[claim.row] |= self.rolls.may_give((claim.low, claim.high)));
        let fate = |row: usize, range: Range| match (self.rolls.may_give((range.low, range.high)), wins[row]) {
            (true, true) => Fate::ComesUp,
            (true, false) => Fate::Shadowed,
            (false, _) => Fate::PastTheDice,
        };
        let rows: Vec<_> = self.rows().map(|(row, range)| (row, range, fate(row, range))).collect();
        let runs = rows.chunk_by(|a, b| a.2 == b.2).filter(|run| run[0].2 != Fate::ComesUp);
        runs.map(|run| self.unreachable(run)).collect()
    }

    fn unreachable(&self, run: &[(usize, Range, Fate)]) -> Diagnostic {
        let (row, first, fate) = run[0];
        let rolls = run.iter().fold(first, |all, (_, it, _)| Range::new(all.low.min(it.low), all.high.max(it.high)));
        let (rows, their) = match run.len() {
            1 => ("this row never comes up".to_owned(), "its"),
            2 => ("this row and the next never come up".to_owned(), "their"),
            count => (format!("this row and the next {} never come up", count - 1), "their"),
        };
        let (cause, help) = match fate {
            Fate::Shadowed => {
                (format!("earlier rows claim all {their} rolls"), "correct the ranges, or the rows' order")
            }
            _ => (
                format!("{} cannot roll {rolls}", quote(&self.ranged.dice.to_string())),
                "correct the range or the dice; if it is there for a modifier, allow `unreachable-row`",
            ),
        };
        let warning = Diagnostic::warning(Code::UnreachableRow, format!("{rows}: {cause}"));
        warning.with_help(help).or_at(&self.content.row_place(row))
    }
}
