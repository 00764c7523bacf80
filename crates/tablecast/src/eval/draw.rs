//! Choosing a subtable's next row: by weight, by dice, or from a list that remembers its position.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Chooser, Eval};
use crate::diagnostic::{Code, Diagnose, Error};
use crate::memory::{List, ListRows};
use crate::program::{Call, Content, Picker, Ranged, RollOverride, SubtableId, unclaimed};
use crate::random::Urn;

/// A roll that falls in no row's range is repeated. After this many such rolls in succession, the row is drawn directly
/// by its exact probability.
const MAX_REROLLS: u32 = 100;
/// With up to this many rows to exclude, skipping them in a shared urn is faster than copying the urn.
const FEW_ROWS: usize = 32;

/// A row that has been drawn.
#[derive(Clone, Copy)]
pub struct Drawn {
    pub subtable: SubtableId,
    pub row: usize,
    /// The roll that selected it, if dice were thrown.
    pub roll: Option<i64>,
}

/// The rows that a `distinct` has already drawn.
pub struct SeenRows<'a> {
    /// The drawn rows that have not been removed from `urn`, in ascending order.
    pub rows: Vec<usize>,
    /// The rows' weights. They are borrowed from the library until so many rows are drawn that a copy is faster.
    pub urn: Option<Cow<'a, Urn>>,
}

impl<'a, C: Chooser> Eval<'a, C> {
    /// Like [`draw`](Eval::draw), and also reports the row to `odds` and to an explanation.
    pub(super) fn draw_next(&mut self, subtable: SubtableId, call: Option<&Call>) -> Result<Option<Drawn>, Error> {
        if let Some((_, drawn)) = self.pick_directly(subtable, call) {
            return Ok(Some(drawn));
        }
        self.draw_traced(subtable, call.and_then(|call| call.roll.as_ref()), |eval| eval.draw(subtable, call))
    }

    /// Draws a row of a plain subtable if only its weights or simple dice have a say. Otherwise it changes nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn pick_directly(&mut self, subtable: SubtableId, call: Option<&Call>) -> Option<(&'a Content, Drawn)> {
        if !matches!(call, None | Some(Call { filter: None, roll: None, .. })) {
            return None;
        }
        let content = self.plain_content(subtable)?;
        let (row, roll) = content.pick(self.chooser.unobserved()?)?;
        Some((content, Drawn { subtable, row, roll }))
    }

    /// Draws a subtable's next row, with the `@ROLL` and the filter of the target that asks for it. Returns `None` when a
    /// `once` list has ended, or no row's condition holds.
    pub(super) fn draw(&mut self, subtable: SubtableId, call: Option<&Call>) -> Result<Option<Drawn>, Error> {
        let (program, roll_override) = (self.program, call.and_then(|call| call.roll.as_ref()));
        if program.is_conditional(subtable, call) {
            return self.draw_conditionally(subtable, call, &[]);
        }
        let (definition, content) = (&program.subtables[subtable], program.content(subtable));
        let row = match (&content.picker, &definition.list, roll_override) {
            (Picker::Weighted(weighted), None, None) => Some(self.chooser.weighted(weighted)?),
            (_, Some(list), None) => self.draw_from_list(list, content, &[])?,
            _ => return self.draw_by_dice(subtable, roll_override).map(Some),
        };
        Ok(row.map(|row| Drawn { subtable, row, roll: None }))
    }

    /// Gives an error from a draw its subtable's place. What a filter cannot resolve gets none, because it is a mistake in
    /// the directive that has the filter.
    #[cold]
    pub(super) fn place_draw_error(&self, subtable: SubtableId, error: Error) -> Error {
        if error.code() == Code::Unresolved { error } else { error.or_at(&self.program.subtables[subtable].place) }
    }

    /// Draws a row by throwing dice. It does so even for a weighted table, so that there is a roll to report.
    pub(super) fn draw_by_dice(
        &mut self,
        subtable: SubtableId,
        roll_override: Option<&RollOverride>,
    ) -> Result<Drawn, Error> {
        let content = self.program.content(subtable);
        let ranged = content.picker.ranged(&self.program.limits).map_err(|error| error.or_at(&content.place))?;
        if let Some(hooks) = self.chooser.odds_hooks()
            && let Some(roll) = hooks.choose_table_roll(ranged, roll_override)?
            && let Some(claim) = ranged.claim(ranged.clamp_roll(roll, roll_override.is_some()))
        {
            return Ok(Drawn { subtable, row: claim.row, roll: Some(roll) });
        }
        for _ in 0..MAX_REROLLS {
            let (roll, is_fixed) =
                self.table_roll(ranged, roll_override).map_err(|error| error.or_at(&content.place))?;
            let nearest = ranged.clamp_roll(roll, roll_override.is_some());
            if let Some(claim) = ranged.claim(nearest) {
                if nearest != roll {
                    self.explain_number(|| format!("no row claims {roll}, so the nearest is taken"), nearest);
                }
                return Ok(Drawn { subtable, row: claim.row, roll: Some(roll) });
            }
            if is_fixed {
                return Err(unclaimed(&roll.to_string()).or_at(&content.place));
            }
            self.spend(1)?;
            self.warn(content, || unclaimed(&roll.to_string()).or_at(&content.place).with_help("it was rolled again"))?;
        }
        let urn = self.urn(content, roll_override)?;
        let row = self.chooser.urn(&urn, &[])?;
        Ok(Drawn { subtable, row, roll: ranged.ranges[row].and_then(|range| range.keys().next()) })
    }

    /// Rolls a table's dice, or applies `@ROLL`. Returns the roll, and whether it is fixed so that rolling again would
    /// not help.
    fn table_roll(&mut self, ranged: &Ranged, roll_override: Option<&RollOverride>) -> Result<(i64, bool), Error> {
        Ok(match roll_override {
            None => (self.roll(&ranged.dice)?, false),
            Some(RollOverride::Dice(dice)) => (self.roll(dice)?, false),
            Some(RollOverride::Modifier(modifier)) => {
                let roll = self.roll(&ranged.dice)?;
                let amount = modifier.constant().map_or_else(|| self.roll(modifier), Ok)?;
                self.explain_number(|| format!("{roll} with the modifier {amount:+}"), roll + amount);
                (roll + amount, false)
            }
            Some(&RollOverride::Number(number)) => (number, true),
            Some(&RollOverride::Zeros(top)) => (ranged.zeros(top), true),
        })
    }

    /// Returns what a list needs to know about its rows, and charges for starting it.
    pub(super) fn list_rows<'c>(&mut self, list: &List, content: &'c Content) -> Result<&'c Arc<ListRows>, Error> {
        let limits = &self.program.limits;
        let list_rows = self.calculate_cached_chances(|work| content.list_rows(list, limits, work))?;
        // Each list over these rows starts by copying their weights, so charge for that on its first draw.
        if list_rows.len() > FEW_ROWS && !self.scope.memory.has_started(list) {
            self.spend(list_rows.len() as u64 / 4)?;
        }
        Ok(list_rows)
    }

    fn draw_from_list(&mut self, list: &List, content: &Content, except: &[usize]) -> Result<Option<usize>, Error> {
        let list_rows = self.list_rows(list, content)?;
        // If most rows have weight zero, passes are short, and refilling them is a large part of each draw's cost.
        self.spend((list_rows.len() as u128 / list_rows.full.total().max(1) / 64) as u64 + except.len() as u64 / 16)?;
        self.scope.memory.draw(list, list_rows, None, except, self.chooser)
    }

    /// Returns the rows' probabilities as weights. They are cached, except under `@ROLL`.
    fn urn(&mut self, content: &'a Content, roll_override: Option<&RollOverride>) -> Result<Cow<'a, Urn>, Error> {
        let limits = &self.program.limits;
        if roll_override.is_none() {
            return self.calculate_cached_chances(|work| content.urn(limits, work)).map(Cow::Borrowed);
        }
        self.spend(content.rows.len() as u64)?;
        let urn = self.calculate_chances(|work| content.picker.urn(roll_override, limits, work));
        urn.map(Cow::Owned).map_err(|error| error.or_at(&content.place))
    }

    /// Draws a row that is not in `seen`, and adds it. Returns `None` when no such row is left.
    pub(super) fn draw_distinct(
        &mut self,
        subtable: SubtableId,
        call: &Call,
        seen: &mut SeenRows<'a>,
    ) -> Result<Option<Drawn>, Error> {
        let (program, roll_override) = (self.program, call.roll.as_ref());
        let content = program.content(subtable);
        let row = match (&program.subtables[subtable].list, roll_override) {
            _ if program.is_conditional(subtable, Some(call)) => {
                self.draw_conditionally(subtable, Some(call), &seen.rows)?.map(|drawn| drawn.row)
            }
            (Some(list), None) => self.draw_from_list(list, content, &seen.rows)?,
            _ => {
                let mut urn = seen.urn.take().map_or_else(|| self.urn(content, roll_override), Ok)?;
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
