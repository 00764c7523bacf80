//! Remembers which rows met a filter, for as long as the names in it keep their values. A hit costs the same steps as
//! testing the rows, so the cache cannot change a result.

use std::sync::Arc;

use smol_str::SmolStr;

use super::scope::LookupCost;
use super::{Chooser, Eval};
use crate::diagnostic::Error;
use crate::notation::expression::Name;
use crate::program::{Formula, SubtableId};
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

impl<C: Chooser> Eval<'_, C> {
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
