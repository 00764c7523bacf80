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

/// The cache is emptied when it has this many filters.
const MAX_ENTRIES: usize = 16;

/// The latest result of each filter. The entries are valid for only one library.
#[derive(Clone, Debug, Default)]
pub struct FilterCache(Vec<Entry>);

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
        if !(filter.is_repeatable && self.is_unobserved()) {
            return self.test_rows(subtable, filter).map(Arc::from);
        }
        let is_same_filter = |entry: &Entry| Arc::ptr_eq(&entry.filter, filter) && entry.subtable == subtable;
        let position = self.buffers.filter_cache.0.iter().position(is_same_filter);
        if let Some(entry) = position.map(|at| &self.buffers.filter_cache.0[at])
            && entry.steps <= self.steps_left
            && entry.depth_left <= self.depth_left
            && filter.names.iter().zip(&entry.inputs).all(|(name, input)| self.input(name).as_ref() == Some(input))
        {
            self.steps_left -= entry.steps;
            return Ok(Arc::clone(&entry.rows));
        }
        let steps_before = self.steps_left;
        let rows: Arc<[usize]> = self.test_rows(subtable, filter)?.into();
        if let Some(inputs) = filter.names.iter().map(|name| self.input(name)).collect() {
            let (depth_left, steps) = (self.depth_left, steps_before - self.steps_left);
            let entry = Entry { filter: Arc::clone(filter), subtable, inputs, depth_left, steps, rows: rows.clone() };
            let entries = &mut self.buffers.filter_cache.0;
            match position {
                Some(at) => entries[at] = entry,
                None if entries.len() == MAX_ENTRIES => *entries = vec![entry],
                None => entries.push(entry),
            }
        }
        Ok(rows)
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
