//! Finds out which variables a file sets, and to what kind of text. A name is translated according to that.

use std::collections::HashSet;

use super::{Line, Script, Step};
use crate::inspiration_pad::syntax::{self, Assignment, Atom, Atoms, split_filters};

/// All names are in lower case.
#[derive(Debug, Default)]
pub struct Inventory {
    pub set: HashSet<String>,
    /// Whether some variable's name is known only during a roll.
    pub has_computed_name: bool,
    pub defined: HashSet<String>,
    /// Those that may hold dice or a sum that is not yet worked out, such as `{level}*10`.
    pub formulas: HashSet<String>,
    /// Those that may hold a table's name with arguments, such as `Hair with red`.
    pub calls: HashSet<String>,
}

impl Inventory {
    pub fn of(script: &Script) -> Inventory {
        let mut inventory = Inventory::default();
        for step in script.tables.iter().flat_map(|table| &table.setup).chain(&script.setup) {
            let (Step::Set(line) | Step::Define(line)) = step else { continue };
            let atoms = syntax::parse(line).atoms;
            let Some(Assignment { name, value, .. }) = Assignment::parse(&atoms) else { continue };
            inventory.add_inner(value);
            let Some(name) = inventory.add(name) else { continue };
            inventory.defined.extend(matches!(step, Step::Define(_)).then(|| name.clone()));
            inventory.formulas.extend(is_formula(value).then(|| name.clone()));
            inventory.calls.extend(has_arguments(value).then_some(name));
        }
        let of_tables = script.tables.iter().flat_map(|it| it.rows.iter().map(|row| &row.text).chain(&it.default));
        for line in of_tables.chain(&script.header).filter(|line: &&Line| line.text.contains('=')) {
            inventory.add_inner(&syntax::parse(line).atoms);
        }
        inventory
    }

    pub fn extend(&mut self, other: &Inventory) {
        self.has_computed_name |= other.has_computed_name;
        self.set.extend(other.set.iter().cloned());
        self.defined.extend(other.defined.iter().cloned());
        self.formulas.extend(other.formulas.iter().cloned());
        self.calls.extend(other.calls.iter().cloned());
    }

    fn add(&mut self, name: &[Atom]) -> Option<String> {
        let name = name.literal().map(|name| name.to_lowercase());
        self.has_computed_name |= name.is_none();
        self.set.extend(name.clone());
        name
    }

    /// Adds the variables that braces and calls set.
    fn add_inner(&mut self, atoms: &[Atom]) {
        for atom in atoms {
            let (assignment, inner) = match atom {
                Atom::Curly(group) => (Assignment::in_braces(&group.inside), vec![&group.inside]),
                Atom::Square(group) => {
                    let call = split_filters(&group.inside)[0].trim();
                    let call = ["@", "!", "#"].iter().find_map(|sign| call.without_prefix(sign));
                    (
                        call.map_or_else(|| Assignment::in_square_brackets(&group.inside), Assignment::in_call),
                        vec![&group.inside],
                    )
                }
                Atom::Condition(it) => (None, [&it.test].into_iter().chain(&it.branches).collect()),
                _ => continue,
            };
            assignment.map(|assignment| self.add(assignment.name));
            inner.into_iter().for_each(|atoms| self.add_inner(atoms));
        }
    }
}

fn is_formula(value: &[Atom]) -> bool {
    syntax::expression::parse(value).is_some_and(|it| it.is_arithmetic() && !value[0].is('-'))
}

fn has_arguments(value: &[Atom]) -> bool {
    let in_branch = |atom: &Atom| matches!(atom, Atom::Condition(it) if it.branches.iter().any(|it| has_arguments(it)));
    value.find(" with ").is_some() || value.iter().any(in_branch)
}
