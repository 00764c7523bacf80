//! Reading and setting variables, and the steps `Set:`, `Define:` and `Shuffle:`.
//!
//! The text of a `Define:` becomes a subtable. A second variable holds that subtable's name for as long as the definition
//! is in force, because a later `Set:` or `Define:` may replace it.

use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic};

use super::notation::{Text, computed_subtable, concat, directive, get, literal, quoted, set, with_variables};
use super::tables::Part;
use super::text::mark;
use super::{Translator, nothing};
use crate::inspiration_pad::script::Step;
use crate::inspiration_pad::syntax::{Assignment, Atom, Atoms};

/// The preset variable that counts the results.
pub const RESULT_NUMBER: &str = "rep";
/// Holds a variable's name that is worked out, where that is needed twice.
const NAME: &str = "Variable";
/// Finding the nearest name is slow, so it is done only for a generator's first hints.
const MAX_SUGGESTIONS: usize = 20;

pub fn argument_name(number: usize) -> String {
    format!("Argument {number}")
}

pub fn prompt_name(number: usize) -> String {
    format!("prompt{number}")
}

pub fn is_preset(name: &str) -> bool {
    matches!(name, RESULT_NUMBER | "app" | "formatting" | "self")
}

fn definition_of(name: Text) -> Text {
    concat([literal("Definition of "), name])
}

fn get_or(name: Text, fallback: impl Into<String>) -> Text {
    directive("top", [name, literal(fallback)])
}

/// Reads a variable that may have a definition.
fn defined_or_set(name: &Text) -> Text {
    let definition = || get_or(definition_of(name.clone()), "");
    let expanded = directive("table", [computed_subtable(definition())]);
    directive("either", [quoted(definition()), expanded, get_or(name.clone(), "")])
}

impl Translator<'_, '_> {
    /// If the atoms are only `{name}` or `{$name}`, returns that name in lower case.
    pub(super) fn variable_in(&self, atoms: &[Atom]) -> Option<String> {
        let [Atom::Curly(group)] = atoms else { return None };
        let inside = group.inside.trim();
        let name = inside.without_prefix("$").unwrap_or(inside).literal()?.to_lowercase();
        (self.variables.set.contains(&name) || (inside.first()?.is('$') && name.parse::<u8>().is_ok())).then_some(name)
    }

    /// Returns the text that prints a variable. One that is not set is empty.
    pub(super) fn variable(&mut self, name: &[Atom], span: Span) -> Text {
        let Some(name) = name.literal().map(|name| name.trim().to_lowercase()) else {
            self.depends_on_missing_files = true;
            let name = directive("lower", [self.trimmed(name)]);
            return match self.variables.defined.is_empty() {
                true => get_or(name, ""),
                false => with_variables(vec![(NAME.to_owned(), name)], defined_or_set(&get(NAME))),
            };
        };
        // A used file's table that is rolled by itself has not asked the prompts.
        let prompt = name.strip_prefix("prompt").and_then(|number| number.parse::<usize>().ok()?.checked_sub(1));
        let default = prompt.and_then(|index| self.prompts.get(index)?.options.first());
        match name.parse::<u8>() {
            _ if self.variables.defined.contains(&name) => defined_or_set(&literal(name)),
            _ if self.variables.set.contains(&name) => get_or(literal(name), default.map_or("", String::as_str)),
            Ok(number) => get_or(literal(argument_name(number.into())), ""),
            Err(_) => self.preset(name, span),
        }
    }

    fn preset(&mut self, name: String, span: Span) -> Text {
        let value = match name.as_str() {
            RESULT_NUMBER => {
                self.reads_result_number = true;
                "1"
            }
            "app" => "Tablecast",
            "formatting" if self.is_plain_text() => "text",
            "formatting" => "html",
            "self" => self.files[0].source.name.rsplit(['/', '\\']).next().unwrap_or_default(),
            _ => {
                self.depends_on_missing_files = true;
                self.hint_at_unset(&name, span);
                ""
            }
        };
        get_or(literal(name), value)
    }

    fn hint_at_unset(&mut self, name: &str, span: Span) {
        if self.variables.has_computed_name {
            return;
        }
        let hint = Diagnostic::warning(Code::Unresolved, format!("nothing sets {}, so it is empty", quote(name)));
        let known = self.variables.set.iter().map(String::as_str);
        let hint = hint.with_help("set it with `Set:`, or put `\\` before a brace that is text");
        self.hint(span, if self.hints.len() < MAX_SUGGESTIONS { hint.suggesting(name, known) } else { hint });
    }

    /// Returns the text that stores a value, and then prints it unless the assignment is silent.
    pub(super) fn assign(&mut self, assignment: &Assignment, value: Text) -> Text {
        let fixed = assignment.name.literal().map(|name| name.to_lowercase());
        let name = fixed.clone().map_or_else(|| get(NAME), literal);
        let may_be_defined =
            fixed.as_ref().map_or(!self.variables.defined.is_empty(), |it| self.variables.defined.contains(it));
        let undefine = may_be_defined.then(|| set(definition_of(name.clone()), nothing()));
        let printed = (!assignment.is_silent).then(|| directive("get", [name.clone()]));
        let text = concat([set(name, value)].into_iter().chain(undefine).chain(printed));
        match fixed {
            Some(_) => text,
            None => with_variables(vec![(NAME.to_owned(), directive("lower", [self.trimmed(assignment.name)]))], text),
        }
    }

    pub(super) fn steps(&mut self, steps: &[Step]) -> Text {
        concat(steps.iter().map(|step| self.step(step)))
    }

    fn step(&mut self, step: &Step) -> Text {
        let (Step::Set(line) | Step::Define(line) | Step::Shuffle(line)) = step;
        let (atoms, span) = (self.parse(line), line.span());
        let text = match (step, Assignment::parse(&atoms)) {
            (Step::Shuffle(_), _) => self.shuffle(atoms.trim(), span),
            (_, None) => self.fault(span, Diagnostic::warning(Code::UnknownToken, "this has no name before its `=`")),
            (Step::Set(_), Some(assignment)) => {
                let value = self.stored(assignment.value, span);
                self.assign(&Assignment { is_silent: true, ..assignment }, value)
            }
            (Step::Define(_), Some(Assignment { name, value, .. })) => {
                let subtable = format!("(definition {}-{})", self.current.file + 1, span.start);
                let (name, value) = (directive("lower", [self.trimmed(name)]), self.stored(value, span));
                self.add_subtable(self.single_row(subtable.clone(), span, value));
                set(definition_of(name), literal(subtable))
            }
        };
        mark(text, span)
    }

    fn shuffle(&mut self, name: &[Atom], span: Span) -> Text {
        let found = name.literal().map(|name| self.tables.find(&name, self.current.file).ok_or(name));
        match found {
            // Authors put this in a table to have it shuffled. Doing so for each row would deal the same row twice.
            Some(Ok(id)) if Some(id) == self.current.table => nothing(),
            Some(Err(name)) => {
                let message = format!("no table is named {}, so nothing is shuffled", quote(&name));
                self.hint(span, Diagnostic::warning(Code::Skipped, message).with_help("correct the name"));
                nothing()
            }
            _ => self.use_by_name(name, Part::Shuffle, span),
        }
    }
}
