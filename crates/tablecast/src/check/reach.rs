//! The rolls that tables ask of each other with `@ROLL`.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::dice::Dice;
use crate::program::{Call, Picker, Program, TableId};

#[derive(Default)]
pub struct Reach {
    /// By content and then by text, the dice that replace its own.
    dice: HashMap<usize, BTreeMap<String, Dice>>,
    /// The contents, and the whole tables, whose roll comes from a directive.
    open_contents: HashSet<usize>,
    open_tables: HashSet<TableId>,
    is_all_open: bool,
}

impl Reach {
    pub fn add(&mut self, call: &Call, program: &Program) {
        let (Some(replaced), Some(&first)) = (&call.roll, program.starting_subtables(call).first()) else { return };
        if let Picker::Ranged(ranged) = &program.content(first).picker
            && let Ok(dice) = ranged.dice_for(Some(replaced), &program.limits)
        {
            let known = self.dice.entry(program.subtables[first].content).or_default();
            known.entry(dice.to_string()).or_insert_with(|| dice.into_owned());
        }
    }

    /// Any roll may be asked of the subtable that this call starts from.
    pub fn open(&mut self, call: &Call, program: &Program) {
        self.open_contents
            .extend(program.starting_subtables(call).first().map(|&first| program.subtables[first].content));
    }

    pub fn open_table(&mut self, call: &Call, program: &Program) {
        self.open(call, program);
        self.open_tables.insert(call.table);
    }

    pub fn open_all(&mut self) {
        self.is_all_open = true;
    }

    pub fn is_open(&self, content: usize, program: &Program) -> bool {
        self.is_all_open
            || self.open_contents.contains(&content)
            || self.open_tables.contains(&program.contents[content].table)
    }

    pub fn dice(&self, content: usize) -> impl Iterator<Item = &Dice> {
        self.dice.get(&content).into_iter().flat_map(BTreeMap::values)
    }
}
