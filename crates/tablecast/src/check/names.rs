//! Mistakes in the names that expressions use: one that nothing sets, a column that does not exist, and a bare word that
//! is also a variable.
//!
//! The game can give any variable, and `check` cannot see the game. So an unset name is reported where a roll would
//! warn of it. In a condition, where being unset is normal, it is reported only if it is one typo away from a name
//! that is set, or if it is compared and the caller has given a world that lacks it.

use std::collections::BTreeSet;

use super::local::MAX_BYTES_SEARCHED;
use super::options::{self, Choice};
use super::variables::Variables;
use super::world::likely_meant;
use super::{Budget, Findings, filters};
use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::host::{DataWorld, GAME};
use crate::notation::Path;
use crate::notation::expression::{Expr, Name, NameRole, Place};
use crate::program::{
    Action, Arg, Call, Context, Directive, Formula, Kind, NameIndex, Parsed, Program, RowName, Subtable, TableId,
};
use crate::spelling::{loosely_equal, nearest};
use crate::value::{ExprValue, RowValue};

/// A variable is followed through at most this many others to the table that its rows come from.
const MAX_STEPS_TO_TABLE: u32 = 8;

pub fn check(program: &Program, world: Option<&DataWorld>, budget: &mut Budget, findings: &mut Findings) {
    let names = KnownNames::new(program, world);
    for id in program.used_tables() {
        for text in program.texts(id) {
            let mut searched = 0;
            for directive in text.all_directives() {
                for mistake in names.mistakes(directive, budget) {
                    if searched < MAX_BYTES_SEARCHED {
                        searched += directive.origin.text.len();
                        findings.add(id, mistake.or_at(&directive.place()));
                    }
                }
            }
        }
    }
}

/// Every name that something sets.
struct KnownNames<'a> {
    program: &'a Program,
    variables: Variables<'a>,
    /// Whether the caller has given a world.
    is_game_known: bool,
}

impl<'a> KnownNames<'a> {
    fn new(program: &'a Program, world: Option<&'a DataWorld>) -> KnownNames<'a> {
        let mut variables = Variables::new(program);
        let attributes = world.into_iter().flat_map(|world| world.attribute_names(GAME));
        attributes.for_each(|name| variables.setters.entry(name).or_default().push(None));
        KnownNames { program, variables, is_game_known: world.is_some() }
    }

    /// Returns the options of a variable, if it can have no other value.
    fn choice(&self, name: &str, budget: &mut Budget) -> Option<Choice<'a>> {
        let (name, setters) =
            self.variables.setters.get_key_value(name).filter(|_| !self.variables.has_computed_name)?;
        let mut all = Vec::new();
        for setter in setters {
            let Action::Ask { options, .. } = (*setter)? else { return None };
            (options.len() > 1 && budget.try_spend(options.len())).then_some(())?;
            all.extend(options.iter().map(|option| option.as_plain().map(str::trim)));
        }
        let mut seen = BTreeSet::new();
        all.retain(|option| seen.insert(*option));
        Some(Choice { name, options: all.into_iter().collect::<Option<_>>()? })
    }

    fn is_set(&self, Path(path): &Path) -> bool {
        path.len() > 1 || &*path[0] == "this" || self.variables.setters.contains_key(&*path[0])
    }

    fn mistakes(&self, directive: &'a Directive, budget: &mut Budget) -> Vec<Diagnostic> {
        let description = directive.action.describe();
        let mut found: Vec<_> = description.paths().filter_map(|path| self.missing_column_in(path, budget)).collect();
        for formula in description.formulas() {
            let filtered = description.parsed().find_map(|argument| match argument {
                Parsed::Target(Arg::Fixed(call), _)
                    if call.filter.as_deref().is_some_and(|it| std::ptr::eq(it, formula)) =>
                {
                    self.program.starting_subtables(call).first().copied()
                }
                _ => None,
            });
            // The columns of a table that is known only during a roll could have any names.
            if formula.place != Place::Filter || filtered.is_some() {
                found.extend(self.unset_name(formula, filtered.map(|id| &self.program.subtables[id]), budget));
                let misfit = || options::misfit_comparison(formula, |name| self.choice(name, budget));
                found.extend(self.word_that_is_a_variable(formula, filtered).or_else(misfit));
                let is_variable = |word: &str| self.variables.may_have(word);
                found.extend(filtered.and_then(|id| filters::unmet(self.program, id, formula, is_variable, budget)));
            }
            found.extend(formula.required_paths().filter_map(|path| self.missing_column_in(path, budget)));
            found.extend(formula.required_paths().find_map(|path| self.misspelt_rows(path, budget)));
            found.extend(formula.root.all_parts().filter_map(|part| match part {
                Expr::Column(whole, column) => self.missing_column(&self.tables_of(whole, formula, 0, budget)?, column),
                _ => None,
            }));
        }
        if let Action::Match { value, branches } = &directive.action
            && let Some(choice) = options::variable_in(&value.root, value).and_then(|name| self.choice(name, budget))
            && budget.try_spend(choice.options.len() * branches.values.len())
        {
            found.extend(choice.misfit_branch(branches));
        }
        found
    }

    fn unset_name(&self, formula: &Formula, filtered: Option<&Subtable>, budget: &mut Budget) -> Option<Diagnostic> {
        let is_known = |name: &Name| {
            self.is_set(&name.path)
                || filtered.is_some_and(|subtable| subtable.row_name(&name.path.to_string()).is_some())
        };
        // The parts of `hit-points` are no names if the whole is one.
        let sides =
            formula.root.all_parts().filter_map(|part| if let Expr::Side(side) = part { Some(side) } else { None });
        let whole_names = sides.filter(|side| side.name.is_some_and(|name| is_known(&formula.names[name])));
        let parts_of_names: BTreeSet<usize> = whole_names.flat_map(|side| side.names.clone()).collect();
        let mut unknown = formula.names.iter().enumerate().filter(|(id, name)| {
            name.role == NameRole::Required
                && !self.variables.has_computed_name
                && !parts_of_names.contains(id)
                && !is_known(name)
        });
        unknown.find_map(|(id, name)| {
            if is_target(formula, id) && budget.try_spend(self.program.tables.len()) {
                let context = Context { program: self.program, table: formula.table, suggest: true };
                return context.find_table(&name.path.0[0]).err();
            }
            let (typed, columns) = (&*name.path.0[0], filtered.into_iter().flat_map(|subtable| subtable.columns.iter()));
            let known = columns.chain(self.variables.setters.keys().copied());
            let is_needed = matches!(formula.place, Place::Value | Place::Filter) || (self.is_game_known && !is_tested_alone(formula, id)) || is_in_list(formula, name);
            let meant = match is_needed {
                true => budget.try_spend(self.variables.setters.len()).then(|| nearest(typed, known)).flatten(),
                false => Some(likely_meant(typed, known, budget)?),
            };
            let message = match filtered.filter(|_| !name.is_on_right) {
                Some(subtable) => {
                    let key = quote(&self.program.tables[subtable.table].key);
                    format!("{key} has no column {}, and nothing sets that name", quote(typed))
                }
                None => format!("nothing sets {}", quote(typed)),
            };
            let help = match meant {
                Some(meant) => format!("did you mean {}?", quote(meant)),
                None => format!("put it in quotes if it is text; if it is given from outside, declare it with `{{{{ask:{typed}:DEFAULT}}}}`"),
            };
            Some(Diagnostic::warning(Code::Unresolved, message).with_help(help))
        })
    }

    /// In a filter the variable is used unless a row has the word, so only that case is a mistake.
    fn word_that_is_a_variable(&self, formula: &Formula, filtered: Option<usize>) -> Option<Diagnostic> {
        let is_in_a_cell = |word: &str| {
            let (subtable, content) = (&self.program.subtables[filtered?], self.program.content(filtered?));
            let columns = formula.names.iter().filter(|name| !name.is_on_right);
            let mut columns = columns.filter_map(|name| subtable.row_name(&name.path.to_string()));
            Some(columns.any(|column: RowName| content.index(column).has(&ExprValue::from(word))))
        };
        let is_whole =
            |id: usize| formula.root.all_parts().any(|part| matches!(part, Expr::Word(_, word) if *word == id));
        let mut words = formula.names.iter().enumerate().filter(|(_, name)| name.role == NameRole::Word);
        let (_, name) = words.find(|(id, name)| {
            self.variables.setters.contains_key(&*name.path.0[0])
                && (is_in_a_cell(&name.path.0[0]).unwrap_or(true) || !is_whole(*id))
        })?;
        let word = &name.path.0[0];
        let message = format!("{} on the right of `=` is text here, but it is also a variable", quote(word));
        let help = format!(
            "put the right side in brackets to use the variable, as in `({word})`, or in quotes to keep it text"
        );
        Some(Diagnostic::warning(Code::Guessed, message).with_help(help))
    }

    /// A path may start with one of the game's objects, so an unknown start counts only if it is one typo away from a
    /// variable that holds rows. Given a world, [`world`](super::world) reports them all.
    fn misspelt_rows(&self, Path(path): &Path, budget: &mut Budget) -> Option<Diagnostic> {
        (path.len() > 1 && !self.is_game_known && !self.variables.may_have(&path[0])).then_some(())?;
        let meant = likely_meant(&path[0], self.variables.setters.keys().copied(), budget)?;
        self.tables_of_variable(meant, 0, budget)?;
        let warning = Diagnostic::warning(Code::Unresolved, format!("nothing sets {}", quote(&path[0])));
        Some(warning.with_help(format!("did you mean {}?", quote(meant))))
    }

    fn missing_column_in(&self, Path(path): &Path, budget: &mut Budget) -> Option<Diagnostic> {
        let column = path[1..].iter().find(|part| part.parse::<i64>().is_err())?;
        self.missing_column(&self.tables_of_variable(&path[0], 0, budget)?, column)
    }

    fn missing_column(&self, sources: &[&Call], column: &str) -> Option<Diagnostic> {
        let mut known = Vec::new();
        for call in sources {
            let (names, own): (&NameIndex, &[&str]) =
                match (self.program.starting_subtables(call).first(), self.kind(call.table)) {
                    (Some(&first), _) => (&self.program.subtables[first].columns, &RowValue::OWN_COLUMNS),
                    (None, Kind::Record(record)) => (&record.names, &[]),
                    (None, _) => return None,
                };
            if names.find(column).is_some() || own.iter().any(|own| loosely_equal(own, column)) || call.column.is_some()
            {
                return None;
            }
            known.extend(names.iter().take(100));
        }
        let key = quote(&self.program.tables[sources.first()?.table].key);
        let warning = Diagnostic::warning(Code::Unresolved, format!("{key} has no column {}", quote(column)));
        Some(Context::outside(self.program).with_known_names(warning, column, known.into_iter()))
    }

    fn kind(&self, table: TableId) -> &Kind {
        &self.program.tables[table].kind
    }

    /// Returns the targets whose rows a variable holds, or `None` if it may hold something else.
    fn tables_of_variable(&self, name: &str, depth: u32, budget: &mut Budget) -> Option<Vec<&'a Call>> {
        let setters = self
            .variables
            .setters
            .get(name)
            .filter(|it| !self.variables.has_computed_name && budget.try_spend(it.len()))?;
        let mut calls = Vec::new();
        for setter in setters {
            match (*setter)? {
                Action::Row { call, .. } if let Arg::Fixed(call) = &**call => calls.push(call),
                Action::Let { value, .. } | Action::Store { value, .. } | Action::Each { list: value, .. } => {
                    calls.extend(self.tables_of(&value.root, value, depth + 1, budget)?);
                }
                _ => return None,
            }
        }
        Some(calls)
    }

    fn tables_of(
        &self,
        expr: &'a Expr,
        formula: &'a Formula,
        depth: u32,
        budget: &mut Budget,
    ) -> Option<Vec<&'a Call>> {
        let mut of_all = |parts: Vec<&'a Expr>| {
            let each = parts.into_iter().map(|part| self.tables_of(part, formula, depth + 1, budget));
            each.collect::<Option<Vec<_>>>().map(|calls| calls.concat())
        };
        match expr {
            _ if depth > MAX_STEPS_TO_TABLE => None,
            Expr::Draw(draw) => Some(vec![self.variables.fixed_target(draw, formula)?]),
            Expr::Index(pair) if !matches!(pair[1], Expr::Constant(ExprValue::Text(_))) => of_all(vec![&pair[0]]),
            Expr::Call(function, _) if ["sort", "unique"].contains(&function.name) => of_all(expr.parts()),
            Expr::List(_) | Expr::Arithmetic(..) => of_all(expr.parts()),
            Expr::Side(side) => of_all(vec![&side.expression]),
            &Expr::Name(name) if let [name] = &*formula.names[name].path.0 => {
                self.tables_of_variable(name, depth, budget)
            }
            _ => None,
        }
    }
}

/// Whether a condition only asks whether a name is set and true, as in `not met`.
fn is_tested_alone(formula: &Formula, name: usize) -> bool {
    let mut waiting = vec![&formula.root];
    while let Some(next) = waiting.pop() {
        match next {
            Expr::Not(_) | Expr::All(_) | Expr::Any(_) => waiting.extend(next.parts()),
            &Expr::Name(id) if id == name => return true,
            _ => {}
        }
    }
    false
}

/// Whether a name is the bare word in a call such as `rolls(gems, 2)`.
fn is_target(formula: &Formula, name: usize) -> bool {
    let is_it =
        |part: &Expr| matches!(part, Expr::Draw(draw) if matches!(draw.computed, Some(Expr::Name(id)) if id == name));
    formula.root.all_parts().any(is_it)
}

/// Whether a name is an item of a list that is written out, where text without quotes is the likelier meaning.
fn is_in_list(formula: &Formula, name: &Name) -> bool {
    let is_it = |item: &Expr| matches!(item, &Expr::Name(id) if std::ptr::eq(&formula.names[id], name));
    formula.root.all_parts().any(|part| matches!(part, Expr::List(items) if items.iter().any(is_it)))
}
