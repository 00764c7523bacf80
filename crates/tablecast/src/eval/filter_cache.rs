//! Remembers which rows met a filter, for as long as the names in it keep their values. A hit costs the same steps as
//! testing the rows, so the cache cannot change a result.

use std::sync::Arc;

use smol_str::SmolStr;

use super::draw::Drawn;
use super::scope::LookupCost;
use super::{Chooser, Eval};
use crate::diagnostic::Error;
use crate::notation::expression::Name;
use crate::program::{Call, Formula, Picker, SubtableId, Weighted};
use crate::value::{ExprValue, Number};

/// The cache is emptied when it has this many results.
const MAX_ENTRIES: usize = 32;
/// Or when they have this many rows between them.
const MAX_ROWS: usize = 1 << 20;

/// Filters' results for the latest values of their names. The entries are valid for only one library.
#[derive(Clone, Debug, Default)]
pub struct FilterCache {
    entries: Vec<Entry>,
    /// Scratch space for the inputs that are looked for.
    wanted: Vec<(Input, u64)>,
}

#[derive(Clone, Debug)]
struct Entry {
    filter: Arc<Formula>,
    subtable: SubtableId,
    /// What each of the filter's names stood for, and the steps that looking it up took.
    inputs: Vec<(Input, u64)>,
    /// The levels of nesting that were left, which were enough.
    depth_left: u32,
    steps: u64,
    rows: Arc<[usize]>,
}

/// The values that are quick to compare exactly.
#[derive(Clone, Debug, PartialEq)]
enum Input {
    Unset,
    Text(SmolStr),
    Whole(i64),
}

/// The rows of a plain table of weights that meet a filter.
pub struct FilteredRows<'a> {
    weighted: &'a Weighted,
    rows: Arc<[usize]>,
    /// The steps that finding them took, which each draw costs.
    steps: u64,
}

impl<'a, C: Chooser> Eval<'a, C> {
    /// Like [`draw_next`](Eval::draw_next), for one of a run of draws. `filtered` spares the later ones testing the
    /// filter, and the caller must empty it whenever a name's value may have changed.
    #[inline]
    pub(super) fn draw_again(
        &mut self,
        subtable: SubtableId,
        call: &Call,
        filtered: &mut Option<FilteredRows<'a>>,
    ) -> Result<Option<Drawn>, Error> {
        match (&*filtered, &call.filter, &call.roll, self.plain(subtable).map(|plain| &plain.content.picker)) {
            (Some(known), ..) => self.spend(known.steps).map_err(|error| self.place_draw_error(subtable, error))?,
            (None, Some(filter), None, Some(Picker::Weighted(weighted))) if filter.is_repeatable => {
                let steps_before = self.steps_left;
                let rows = self
                    .rows_to_draw(subtable, Some(filter))
                    .map_err(|error| self.place_draw_error(subtable, error))?;
                *filtered = Some(FilteredRows { weighted, rows, steps: steps_before - self.steps_left });
            }
            _ => return self.draw_next(subtable, Some(call)),
        }
        let picked = filtered.as_ref().zip(self.chooser.unobserved());
        let row = picked.and_then(|(FilteredRows { weighted, rows, .. }, rng)| weighted.pick_among(rows, rng));
        Ok(row.map(|row| Drawn { subtable, row, roll: None }))
    }

    /// Returns the rows that meet a filter, in ascending order. It fails with a warning if there are none.
    pub(super) fn matching_rows(&mut self, subtable: SubtableId, filter: &Arc<Formula>) -> Result<Arc<[usize]>, Error> {
        if !(filter.is_repeatable && self.is_unobserved() && self.find_inputs(filter).is_some()) {
            return self.test_rows(subtable, filter).map(Arc::from);
        }
        let FilterCache { entries, wanted } = &self.buffers.filter_cache;
        let fits = |entry: &&Entry| {
            Arc::ptr_eq(&entry.filter, filter)
                && entry.subtable == subtable
                && entry.inputs == *wanted
                && entry.steps <= self.steps_left
                && entry.depth_left <= self.depth_left
        };
        if let Some(entry) = entries.iter().find(fits) {
            self.steps_left -= entry.steps;
            return Ok(Arc::clone(&entry.rows));
        }
        let (inputs, steps_before) = (wanted.clone(), self.steps_left);
        let rows: Arc<[usize]> = self.test_rows(subtable, filter)?.into();
        let (depth_left, steps) = (self.depth_left, steps_before - self.steps_left);
        let entries = &mut self.buffers.filter_cache.entries;
        if entries.len() == MAX_ENTRIES || entries.iter().map(|entry| entry.rows.len()).sum::<usize>() > MAX_ROWS {
            entries.clear();
        }
        entries.push(Entry { filter: Arc::clone(filter), subtable, inputs, depth_left, steps, rows: rows.clone() });
        Ok(rows)
    }

    /// Notes what the filter's names stand for as the wanted inputs. Returns `None` if one is hard to compare.
    fn find_inputs(&mut self, filter: &Formula) -> Option<()> {
        self.buffers.filter_cache.wanted.clear();
        for name in &filter.names {
            let input = self.input(name)?;
            self.buffers.filter_cache.wanted.push(input);
        }
        Some(())
    }

    fn input(&self, name: &Name) -> Option<(Input, u64)> {
        let cost = LookupCost::default();
        let input = match self.scope.value_at(&name.path.0, self.program, &cost).ok()? {
            None => Input::Unset,
            Some(ExprValue::Text(text)) => Input::Text(text),
            Some(ExprValue::Number(Number::Whole(whole))) => Input::Whole(whole),
            Some(_) => return None,
        };
        Some((input, self.scope.search_cost() + cost.steps()))
    }
}
