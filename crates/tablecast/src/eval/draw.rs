//! Choosing a subtable's next row.

use std::borrow::Cow;

use super::{Chooser, Eval};
use crate::diagnostic::{Diagnose, Error};
use crate::memory::List;
use crate::program::{Content, Picker, Ranged, RollOverride, SubtableId, unclaimed};
use crate::random::Urn;

/// After this many unclaimed rolls in a row, the row is drawn by its exact chance instead.
const MOST_REROLLS: u32 = 100;
/// Up to this many rows are left out of a shared urn faster than the urn is copied.
const FEW_ROWS: usize = 32;

#[derive(Clone, Copy)]
pub struct Drawn {
    pub subtable: SubtableId,
    pub row: usize,
    /// The roll that gave it, if dice were thrown.
    pub roll: Option<i64>,
}

/// The rows that a `distinct` has drawn.
pub struct Seen<'a> {
    /// Those still to be left out of the urn, in rising order.
    pub rows: Vec<usize>,
    pub urn: Option<Cow<'a, Urn>>,
}

impl<'a, C: Chooser> Eval<'a, C> {
    /// `None` when a `once` list has ended.
    pub(super) fn draw(
        &mut self,
        subtable: SubtableId,
        replaced: Option<&RollOverride>,
    ) -> Result<Option<Drawn>, Error> {
        let program = self.program;
        let (head, content) = (&program.subtables[subtable], program.content(subtable));
        let row = match (&content.picker, &head.list, replaced) {
            (Picker::Weighted(weighted), None, None) => Some(self.chooser.weighted(weighted)?),
            (_, Some(list), None) => self.draw_from_list(list, content, &[])?,
            _ => return self.draw_by_dice(subtable, replaced).map(Some),
        };
        Ok(row.map(|row| Drawn { subtable, row, roll: None }))
    }

    /// Throws dice even for a weighted table, so that there is a roll to tell.
    pub(super) fn draw_by_dice(
        &mut self,
        subtable: SubtableId,
        replaced: Option<&RollOverride>,
    ) -> Result<Drawn, Error> {
        let content = self.program.content(subtable);
        let ranged = content.picker.ranged(&self.program.limits).map_err(|error| error.or_at(&content.place))?;
        if let Some(hooks) = self.chooser.odds_hooks()
            && let Some(roll) = hooks.choose_table_roll(ranged, replaced)?
            && let Some(claim) = ranged.claim(ranged.clamp_roll(roll, replaced.is_some()))
        {
            return Ok(Drawn { subtable, row: claim.row, roll: Some(roll) });
        }
        for _ in 0..MOST_REROLLS {
            let (roll, is_fixed) = self.table_roll(ranged, replaced).map_err(|error| error.or_at(&content.place))?;
            if let Some(claim) = ranged.claim(ranged.clamp_roll(roll, replaced.is_some())) {
                return Ok(Drawn { subtable, row: claim.row, roll: Some(roll) });
            }
            if is_fixed {
                return Err(unclaimed(&roll.to_string()).or_at(&content.place));
            }
            self.spend(1)?;
            self.warn(content, || unclaimed(&roll.to_string()).or_at(&content.place).with_help("it was rolled again"))?;
        }
        let urn = self.urn(content, replaced)?;
        let row = self.chooser.urn(&urn, &[])?;
        Ok(Drawn { subtable, row, roll: ranged.ranges[row].and_then(|range| range.keys().next()) })
    }

    /// A roll, and whether it is the only one possible.
    fn table_roll(&mut self, ranged: &Ranged, replaced: Option<&RollOverride>) -> Result<(i64, bool), Error> {
        Ok(match replaced {
            None => (self.roll(&ranged.dice)?, false),
            Some(RollOverride::Dice(dice)) => (self.roll(dice)?, false),
            Some(RollOverride::Modifier(modifier)) => {
                let roll = self.roll(&ranged.dice)?;
                (roll + modifier.constant().map_or_else(|| self.roll(modifier), Ok)?, false)
            }
            Some(&RollOverride::Number(number)) => (number, true),
            Some(&RollOverride::Zeros(top)) => (ranged.zeros(top), true),
        })
    }

    fn draw_from_list(&mut self, list: &List, content: &Content, except: &[usize]) -> Result<Option<usize>, Error> {
        let limits = &self.program.limits;
        let shape = self.prepare(|work| content.list_rows(list, limits, work))?;
        // Each list that walks these rows starts with a copy of their weights.
        if shape.ids.len() > FEW_ROWS && !self.scope.memory.has_started(list) {
            self.spend(shape.ids.len() as u64 / 4)?;
        }
        // A short pass over many rows that never come up is refilled often.
        self.spend((shape.ids.len() as u128 / shape.full.total().max(1) / 64) as u64 + except.len() as u64 / 16)?;
        self.scope.memory.draw(list, shape, None, except, self.chooser)
    }

    fn urn(&mut self, content: &'a Content, replaced: Option<&RollOverride>) -> Result<Cow<'a, Urn>, Error> {
        let limits = &self.program.limits;
        if replaced.is_none() {
            return self.prepare(|work| content.urn(limits, work)).map(Cow::Borrowed);
        }
        self.spend(content.rows.len() as u64)?;
        let urn = self.calculate(|work| content.picker.urn(replaced, limits, work));
        urn.map(Cow::Owned).map_err(|error| error.or_at(&content.place))
    }

    /// `None` when there is no row left that has not been seen.
    pub(super) fn draw_distinct(
        &mut self,
        subtable: SubtableId,
        replaced: Option<&RollOverride>,
        seen: &mut Seen<'a>,
    ) -> Result<Option<Drawn>, Error> {
        let program = self.program;
        let content = program.content(subtable);
        let row = match (&program.subtables[subtable].list, replaced) {
            (Some(list), None) => self.draw_from_list(list, content, &seen.rows)?,
            _ => {
                let mut urn = seen.urn.take().map_or_else(|| self.urn(content, replaced), Ok)?;
                if seen.rows.len() >= FEW_ROWS {
                    self.spend(if matches!(urn, Cow::Borrowed(_)) { content.rows.len() as u64 / 64 } else { 0 })?;
                    seen.rows.drain(..).for_each(|row| urn.to_mut().set(row, 0));
                }
                let urn = seen.urn.insert(urn);
                (urn.total_except(&seen.rows) > 0).then(|| self.chooser.urn(urn, &seen.rows)).transpose()?
            }
        };
        Ok(row.map(|row| {
            seen.rows.insert(seen.rows.partition_point(|&earlier| earlier < row), row);
            Drawn { subtable, row, roll: None }
        }))
    }
}
