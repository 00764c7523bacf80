//! Plain subtables, on which a roll only has to pick a row and print it.

use std::num::NonZeroU64;
use std::sync::Arc;

use super::{Content, Picker, Program, SubtableId};
use crate::random::{Rng, Sampler, is_fair, wide_product};

/// A subtable with no mode, settings, hidden result, overlapping rows that all come up, or problems from loading.
#[derive(Clone)]
pub struct Plain {
    pub content: Arc<Content>,
    /// It is kept here and not in the content, so that drawing the random number need not wait for that to load.
    even: Option<EvenPick>,
}

impl Plain {
    /// Returns `None` if the subtable is not plain.
    pub fn new(program: &Program, id: SubtableId) -> Option<Plain> {
        let subtable = &program.subtables[id];
        let content = &program.contents[subtable.content];
        let is_plain = !matches!(&content.picker, Picker::Ranged(ranged) if ranged.overlap_all)
            && content.rules.is_none()
            && subtable.list.is_none()
            && !subtable.hide_result
            && program.load_problems(subtable.table).next().is_none();
        is_plain.then(|| Plain { content: Arc::clone(content), even: EvenPick::new(&content.picker) })
    }

    /// Does what [`Picker::pick`] does, and uses the generator exactly as it does.
    #[inline(always)]
    pub fn pick(&self, rng: &mut Rng) -> Option<(usize, Option<i64>)> {
        match &self.even {
            Some(even) => Some(even.pick(rng)),
            None => self.content.picker.pick(rng),
        }
    }
}

/// Picks among rows that are all equally likely, as most tables' are, whether by weight or on one die.
#[derive(Clone, Copy)]
struct EvenPick {
    rows: NonZeroU64,
    /// A draw is rejected unless it is fair among this many outcomes. A die has more of them than it has faces.
    outcomes: u64,
    /// On a die, the roll that gives the first row.
    first_roll: Option<i64>,
}

impl EvenPick {
    /// Returns `None` unless the rows have equal weights, or are the faces of one die in order.
    fn new(picker: &Picker) -> Option<EvenPick> {
        let (rows, outcomes, first_roll) = match picker {
            Picker::Weighted(weighted) if let Sampler::Even(rows) = weighted.sampler => (rows, rows, None),
            Picker::Ranged(ranged) => {
                let (die, lowest) = ranged.totals.as_ref()?.die_with_a_row_for_each_face()?;
                (die.faces.size(), die.outcomes_per_draw, Some(lowest))
            }
            _ => return None,
        };
        Some(EvenPick { rows: NonZeroU64::new(rows)?, outcomes, first_roll })
    }

    #[inline(always)]
    fn pick(&self, rng: &mut Rng) -> (usize, Option<i64>) {
        let mut fraction = rng.next_u64();
        // Only the smallest remainders can be unfair. Testing those elsewhere keeps this code free of spills.
        if fraction.wrapping_mul(self.outcomes) < self.outcomes {
            fraction = self.first_fair(fraction, rng);
        }
        let (row, _) = wide_product(fraction, self.rows.get());
        (row as usize, self.first_roll.map(|first| first + row as i64))
    }

    #[cold]
    #[inline(never)]
    fn first_fair(&self, mut fraction: u64, rng: &mut Rng) -> u64 {
        while !is_fair(fraction.wrapping_mul(self.outcomes), self.outcomes) {
            fraction = rng.next_u64();
        }
        fraction
    }
}
