//! The `@ROLL` overrides that the loaded tables use on each other.
//!
//! `{table:morale@+2}` can reach rows that the table's own dice cannot, so the range check needs to know of it.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::dice::Dice;
use crate::program::{Call, Picker, Program, TableId};

/// The overrides seen so far. A `usize` here is an index into `Program::contents`, which holds each subtable's rows.
#[derive(Default)]
pub struct RollOverrides {
    /// For each content, the dice that replace its own, keyed by their text to drop duplicates.
    dice: HashMap<usize, BTreeMap<String, Dice>>,
    /// The contents that get a computed override, which could be any number.
    any_roll_contents: HashSet<usize>,
    /// The tables that get a computed override on a subtable that is not known.
    any_roll_tables: HashSet<TableId>,
    /// Whether some override is on a table that is not known.
    any_roll_anywhere: bool,
    /// The contents that some target filters. Their ranges may overlap on purpose.
    pub filtered: HashSet<usize>,
}

impl RollOverrides {
    /// Records the call's override, if it has one.
    pub fn add(&mut self, call: &Call, program: &Program) {
        let filtered = program.starting_subtables(call).first().filter(|_| call.filter.is_some());
        self.filtered.extend(filtered.map(|&first| program.subtables[first].content));
        let (Some(roll), Some(&first)) = (&call.roll, program.starting_subtables(call).first()) else { return };
        if let Picker::Ranged(ranged) = &program.content(first).picker
            && let Ok(dice) = ranged.dice_for(Some(roll), &program.limits)
        {
            let known = self.dice.entry(program.subtables[first].content).or_default();
            known.entry(dice.to_string()).or_insert_with(|| dice.into_owned());
        }
    }

    /// Records that the first subtable of this call may get any roll.
    pub fn add_any_roll(&mut self, call: &Call, program: &Program) {
        self.any_roll_contents
            .extend(program.starting_subtables(call).first().map(|&first| program.subtables[first].content));
    }

    /// Records that any subtable of the called table may get any roll.
    pub fn add_any_roll_on_table(&mut self, call: &Call, program: &Program) {
        self.add_any_roll(call, program);
        self.any_roll_tables.insert(call.table);
    }

    /// Records that any table may get any roll.
    pub fn add_any_roll_anywhere(&mut self) {
        self.any_roll_anywhere = true;
    }

    pub fn may_get_any_roll(&self, content: usize, program: &Program) -> bool {
        self.any_roll_anywhere
            || self.any_roll_contents.contains(&content)
            || self.any_roll_tables.contains(&program.contents[content].table)
    }

    /// The dice that replace a content's own.
    pub fn dice(&self, content: usize) -> impl Iterator<Item = &Dice> {
        self.dice.get(&content).into_iter().flat_map(BTreeMap::values)
    }
}
