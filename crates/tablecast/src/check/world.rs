//! Finds the objects and attributes that texts name and a world lacks.
//!
//! A missing object makes a roll warn, so it is always reported. An unset attribute is normal, because the game may set
//! it later. It is reported only if no object has it, and it is one typo away from an attribute that exists.

use std::collections::{BTreeSet, HashSet};

use super::local::MAX_BYTES_SEARCHED;
use super::{Budget, Findings};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::host::{DataWorld, GAME, World};
use crate::notation::Path;
use crate::program::{Description, Formula, Kind, Program, Read, Write};
use crate::spelling::{key_for, loose, nearest, within_one_typo};

/// The attributes that mean something to the engine, whether or not an object has them yet.
const ENGINE_ATTRIBUTES: [&str; 6] = ["name", "parent", "types", "to", "visible", "locked"];

pub fn check(program: &Program, world: &DataWorld, budget: &mut Budget, findings: &mut Findings) {
    let names = Names::new(program, world);
    for id in program.used_tables() {
        for text in program.texts(id) {
            let mut searched = 0;
            for directive in text.all_directives() {
                for mistake in names.mistakes(&directive.action.describe(), budget) {
                    if searched < MAX_BYTES_SEARCHED {
                        searched += directive.origin.text.len();
                        findings.add(id, mistake.or_at(&directive.place()));
                    }
                }
            }
        }
    }
}

/// Everything that a name in a text may refer to.
struct Names<'a> {
    world: &'a DataWorld,
    object_count: usize,
    /// The attributes of all objects, and the fields of all records.
    attributes: BTreeSet<&'a str>,
    /// The variables and kept texts that any table stores.
    variables: HashSet<&'a str>,
    /// Whether some variable's name is known only during a roll.
    has_computed_variable: bool,
    /// The names of records, without their numbers.
    records: HashSet<String>,
}

impl<'a> Names<'a> {
    fn new(program: &'a Program, world: &'a DataWorld) -> Names<'a> {
        let mut names = Names {
            world,
            object_count: world.objects().count(),
            attributes: world.objects().flat_map(|it| world.attribute_names(it)).chain(ENGINE_ATTRIBUTES).collect(),
            variables: HashSet::new(),
            has_computed_variable: false,
            records: HashSet::new(),
        };
        for (id, table) in program.tables.listed() {
            if let Kind::Record(record) = &table.kind {
                names.records.insert(without_number(&key_for(&table.key)).to_owned());
                names.attributes.extend(record.names.iter().filter(|_| !table.is_built_in()));
            }
            for directive in program.texts(id).into_iter().flat_map(|text| text.all_directives()) {
                if let Some(Write::Variable(name) | Write::KeptText(name)) = directive.action.describe().writes {
                    names.variables.extend(name.as_plain().map(str::trim));
                    names.has_computed_variable |= name.as_plain().is_none();
                }
            }
        }
        names
    }

    fn mistakes(&self, description: &Description, budget: &mut Budget) -> Vec<Diagnostic> {
        // A bare name in an expression is left to [`names`](super::names).
        let in_formulas = description.formulas().into_iter().flat_map(Formula::required_paths);
        let paths = description.paths().chain(in_formulas.filter(|path| path.0.len() > 1));
        let mut found: Vec<_> = paths.filter_map(|path| self.path(path, budget)).collect();
        // A pick names its object first.
        if let (Some(Read::Objects), Some(input)) = (description.reads, description.inputs.first())
            && let Some(object) = input.texts().0.first().and_then(|text| text.as_plain())
        {
            found.extend(self.object(object.trim(), budget));
        }
        found
    }

    fn path(&self, Path(parts): &Path, budget: &mut Budget) -> Option<Diagnostic> {
        let first = &*parts[0];
        if self.variables.contains(first) || self.is_record(first) {
            return None;
        }
        if parts.len() == 1 {
            let meant = likely_meant(first, self.world.attribute_names(GAME), budget)?;
            return Some(unset(format!("no variable or attribute of `game` is named {}", quote(first)), meant));
        }
        if let Some(missing) = self.object(first, budget) {
            return Some(missing);
        }
        // It is `None` where the object is not known before play.
        let mut object = Some(first).filter(|first| self.world.has(first));
        for attribute in &parts[1..] {
            if !self.attributes.contains(&**attribute) {
                let own = object.into_iter().flat_map(|object| self.world.attribute_names(object));
                let meant = likely_meant(attribute, own.chain(self.attributes.iter().copied()), budget)?;
                return Some(unset(format!("no object has the attribute {}", quote(attribute)), meant));
            }
            // What follows a value that is no object's name, such as a map, is no attribute.
            object = match object.and_then(|object| self.world.get(object, attribute)) {
                Some(value) => Some(value.as_str().filter(|name| self.world.has(name))?),
                None => None,
            };
        }
        None
    }

    fn object(&self, name: &str, budget: &mut Budget) -> Option<Diagnostic> {
        if name == "this" || self.world.has(name) || self.is_record(name) {
            return None;
        }
        let known = self.world.objects().chain(self.variables.iter().copied());
        let meant = budget.try_spend(self.object_count + self.variables.len()).then(|| nearest(name, known)).flatten();
        let message = format!("the world has no object named {}", quote(name));
        match meant.filter(|&meant| meant != name) {
            Some(meant) => Some(unset(message, meant)),
            None if self.has_computed_variable => None,
            None => {
                Some(Diagnostic::warning(Code::Unresolved, message).with_help("correct the name, or add the object"))
            }
        }
    }

    /// Whether `make` could give a record this name, as it gives `alien1`.
    fn is_record(&self, name: &str) -> bool {
        let stem = without_number(name);
        stem != name && self.records.contains(stem)
    }
}

fn without_number(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit())
}

fn unset(message: String, meant: &str) -> Diagnostic {
    Diagnostic::warning(Code::Unresolved, message).with_help(format!("did you mean {}?", quote(meant)))
}

/// Returns the known name that `typed` is a typo of, unless it is itself known. Sound names are often one letter apart,
/// as `hp` and `mp`, `cold` and `gold` or `door1` and `door2` are, so such pairs do not count.
pub fn likely_meant<'k>(typed: &str, known: impl Iterator<Item = &'k str>, budget: &mut Budget) -> Option<&'k str> {
    const MAX_TYPED_BYTES: usize = 100;
    if typed.len() > MAX_TYPED_BYTES {
        return None;
    }
    let (folded, mut meant) = (loose(typed), None);
    for name in known.filter(|name| name.len().abs_diff(typed.len()) <= 4) {
        if name == typed || !budget.try_spend(1) {
            return None;
        }
        let other = loose(name);
        let starts_alike = other.chars().next() == folded.chars().next();
        let is_long_enough = other.len().max(folded.len()) >= if starts_alike { 4 } else { 6 };
        let differs_in_number = without_number(&other) == without_number(&folded);
        if other == folded || (is_long_enough && !differs_in_number && within_one_typo(&folded, &other)) {
            meant = meant.or(Some(name));
        }
    }
    meant
}
