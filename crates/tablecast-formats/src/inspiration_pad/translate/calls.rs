//! Translates `[@VAR=COUNT NAME with ARGUMENTS >> FILTERS]`, and the same with `!` or `#`.

use tablecast::internal::{Diagnose, Span, quote};
use tablecast::{Code, Diagnostic};

use super::filters::Items;
use super::lookups::KEY;
use super::names::TableId;
use super::notation::{
    Text, branches, computed_subtable, concat, directive, function, get, literal, print, quoted, with_variables,
};
use super::tables::Part;
use super::text::mark;
use super::variables::argument_name;
use super::{Translator, nothing};
use crate::inspiration_pad::script::{Key, Kind};
use crate::inspiration_pad::syntax::{Assignment, Atom, Atoms, expression};

/// The variables that hold a call's first word and its table's name, where those must be worked out only once.
const FIRST_WORD: &str = "First word";
const TABLE: &str = "Table";
/// A name that is worked out can bring this many arguments with it.
const MAX_COMPUTED_ARGUMENTS: usize = 4;
/// A key may have this many words.
const MAX_KEY_WORDS: usize = 12;
/// Finding the nearest name is slow, so it is done only for a generator's first missing tables.
const MAX_SUGGESTIONS: usize = 20;

/// Variables with their values.
type Values = Vec<(String, Text)>;

/// What comes before a call's name.
enum Lead<'a> {
    Nothing,
    /// A count, or the key of a pick.
    Number(&'a [Atom]),
    /// It is a count if it turns out to be a number, and otherwise the first word of the name.
    CountOrWord(&'a [Atom]),
}

impl Translator<'_, '_> {
    pub(super) fn call(&mut self, part: Part, call: &[Atom], filters: &[&[Atom]], span: Span) -> Text {
        let is_name =
            |atoms: &[Atom]| atoms.literal().is_some_and(|it| self.tables.find(&it, self.current.file).is_some());
        let assignment = Assignment::in_call(call).filter(|_| !is_name(call));
        let call = assignment.as_ref().map_or(call.trim(), |assignment| assignment.value);
        let with_arguments = call.split_around(" with ").filter(|_| !is_name(call));
        let (head, arguments) = with_arguments.map_or((call, None), |(head, rest)| (head.trim(), Some(rest)));
        let (lead, name) = self.split_lead(part, head);
        // What is worked out once for all the rolls, and what is set during each.
        let (mut once, mut each) = (Values::new(), Values::new());
        let (mut count, mut start_of_name) = (None, None);
        match lead {
            _ if part == Part::Pick => once.push((KEY.to_owned(), self.key(&lead, name, span))),
            Lead::Nothing => {}
            Lead::Number(number) => count = Some(self.count(number, span)),
            Lead::CountOrWord(word) => {
                once.push((FIRST_WORD.to_owned(), self.text(word)));
                let if_number = |yes: Text, no| branches(literal(FIRST_WORD), [(">=0".to_owned(), yes)], no);
                count = Some(if_number(get(FIRST_WORD), literal("1")));
                start_of_name = Some(if_number(nothing(), concat([get(FIRST_WORD), literal(" ")])));
            }
        }
        let mut one_roll = match (name.literal(), start_of_name) {
            (Some(name), None) => self.use_named(&name, part, span),
            (_, start) => {
                let mut computed = self.computed_name(name, head, start, part, span);
                let has_arguments = self.variable_in(name).is_some_and(|it| self.variables.calls.contains(&it));
                if count.is_some() || has_arguments {
                    once.push((TABLE.to_owned(), std::mem::replace(&mut computed, get(TABLE))));
                }
                if has_arguments {
                    computed = split_computed_call(&mut each);
                }
                use_computed(computed, part)
            }
        };
        let arguments: Vec<_> = arguments.into_iter().flat_map(|all| all.split(|atom| atom.is(','))).collect();
        for (argument, number) in arguments.iter().zip(1..) {
            let mut value = self.trimmed(argument);
            // An argument is worked out once, and may read the caller's own arguments.
            if value.directives().next().is_some() && (count.is_some() || arguments.len() > 1) {
                let waiting = format!("Next argument {number}");
                once.push((waiting.clone(), std::mem::replace(&mut value, get(&waiting))));
            }
            each.push((argument_name(number), value));
        }
        one_roll = with_variables(each, mark(one_roll, span));
        let items = count.map_or_else(|| Items::one(nothing()), Items::repeated).with_item(one_roll);
        let text = with_variables(once, self.filtered(items, filters, span));
        if let Some(assignment) = assignment { self.assign(&assignment, text) } else { text }
    }

    /// Names may have spaces and start with digits, so the tables that exist decide where a name starts.
    fn split_lead<'a>(&mut self, part: Part, head: &'a [Atom]) -> (Lead<'a>, &'a [Atom]) {
        let spaces = (0..head.len()).filter(|&at| head[at].is_space());
        let mut splits = spaces.map(|at| (head[..at].trim(), head[at..].trim())).take(MAX_KEY_WORDS).peekable();
        let Some(&(word, rest)) = splits.peek() else { return self.split_unspaced(head) };
        let (whole_fits, is_literal) = (!self.candidates(head).is_empty(), head.literal().is_some());
        if part == Part::Pick && !(whole_fits && is_literal) {
            let found = splits.find(|(_, rest)| !self.candidates(rest).is_empty());
            let found = found.or((!whole_fits).then_some((word, rest)));
            return found.map_or((Lead::Nothing, head), |(key, name)| (Lead::Number(key), name));
        }
        let may_be_number =
            word.iter().all(|atom| atom.char().is_none_or(|c| c.is_ascii_digit() || "dD+-*/().".contains(c)))
                && !word.iter().all(|atom| atom.char().is_some_and(|c| !c.is_ascii_digit()));
        let is_number =
            word.literal().is_some() || (matches!(word, [Atom::Curly(_)]) && self.variable_in(word).is_none());
        match (may_be_number, whole_fits) {
            (true, false) => (Lead::Number(word), rest),
            (true, true) if !is_literal && !self.candidates(rest).is_empty() => {
                (if is_number { Lead::Number(word) } else { Lead::CountOrWord(word) }, rest)
            }
            _ => (Lead::Nothing, head),
        }
    }

    /// Finds the count in `[@{1d4}Gems]`, unless the whole could be another table's name.
    fn split_unspaced<'a>(&mut self, head: &'a [Atom]) -> (Lead<'a>, &'a [Atom]) {
        let (count, name) = head.split_at(head.len().min(1));
        let is_count =
            matches!(count, [Atom::Curly(it)] if expression::parse(&it.inside).is_some_and(|it| it.is_arithmetic()));
        let named = if is_count && name.literal().is_some() { self.candidates(name) } else { Vec::new() };
        match !named.is_empty() && self.candidates(head) == named {
            true => (Lead::Number(count), name),
            false => (Lead::Nothing, head),
        }
    }

    fn candidates(&mut self, name: &[Atom]) -> Vec<TableId> {
        match name.literal() {
            Some(name) => self.tables.find(&name, self.current.file).into_iter().collect(),
            None if self.budget.spend(self.tables.all.len() * (1 + name.len() / 64)) => self.tables.matching(name),
            None => Vec::new(),
        }
    }

    /// A variable that is empty leaves the call with no count, so it rolls once.
    fn count(&mut self, number: &[Atom], span: Span) -> Text {
        let count = self.calculated(number, span);
        match self.variable_in(number) {
            Some(_) => branches(quoted(count.clone()), [("\"\"".to_owned(), literal("1"))], directive("dice", [count])),
            None => count,
        }
    }

    /// With no key, a pick takes the row that is where the current row is in its own table.
    fn key(&mut self, lead: &Lead, name: &[Atom], span: Span) -> Text {
        let kinds: Vec<Kind> = self.candidates(name).into_iter().map(|id| self.table(id).kind).collect();
        if let Lead::Number(key) = lead {
            return if kinds.contains(&Kind::Dictionary) {
                self.text(key.unquoted())
            } else {
                self.calculated(key, span)
            };
        }
        let (index, table) = (self.current.row.unwrap_or(0), self.current.table.map(|id| self.table(id)));
        literal(match (table.and_then(|table| table.rows.get(index)).map(|row| &row.key), kinds.first()) {
            (Some(Key::Range(range)), Some(Kind::Lookup)) => range.keys().next().unwrap_or(1).to_string(),
            (Some(Key::Word(key)), Some(Kind::Dictionary)) => key.clone(),
            _ => (index + 1).to_string(),
        })
    }

    /// Returns the text that uses a table by its name as it is typed.
    pub(super) fn use_by_name(&mut self, name: &[Atom], part: Part, span: Span) -> Text {
        match name.literal() {
            Some(name) => self.use_named(&name, part, span),
            None => use_computed(self.computed_name(name, name, None, part, span), part),
        }
    }

    fn use_named(&mut self, name: &str, part: Part, span: Span) -> Text {
        if let Some(id) = self.tables.find(name, self.current.file) {
            return self.use_table(id, part);
        }
        let mut problem = Diagnostic::warning(Code::UnknownSubtable, format!("no table is named {}", quote(name)));
        self.missing_tables += 1;
        if let Some(missing) = self.missing_files.first() {
            problem = problem.with_help(format!("it may be in a file that a `Use:` line names: {}", missing.message()));
        } else if self.missing_tables <= MAX_SUGGESTIONS {
            problem = problem.suggesting(name, self.tables.all.iter().map(|entry| entry.table.name.as_str()));
        }
        self.fault(span, problem)
    }

    /// Translates a name that is worked out, and each table that it could mean. With a `start`, it could mean `head`.
    fn computed_name(&mut self, name: &[Atom], head: &[Atom], start: Option<Text>, part: Part, span: Span) -> Text {
        let mut tables = self.candidates(name);
        tables.extend(start.iter().flat_map(|_| self.candidates(head)));
        tables.iter().for_each(|&id| drop(self.need(id, part)));
        self.depends_on_missing_files = true;
        if tables.is_empty() {
            let hint = Diagnostic::warning(Code::UnknownSubtable, "no table's name fits this call");
            self.hint(span, hint);
        }
        concat(start.into_iter().chain([self.trimmed(name)]))
    }
}

fn use_computed(name: Text, part: Part) -> Text {
    directive("table", [computed_subtable(concat([name, literal(part.suffix())]))])
}

/// For a variable [`TABLE`] that may hold `NAME with ARGUMENTS`, adds the arguments and returns the name.
fn split_computed_call(arguments: &mut Values) -> Text {
    let part = |number: usize| literal(format!("split(plus({TABLE}, \" with \"), \" with \")[{number}]"));
    for number in 1..=MAX_COMPUTED_ARGUMENTS {
        let padded = function("plus", [part(2), quoted(literal(",".repeat(number)))]);
        let argument = concat([function("split", [padded, literal("\",\"")]), literal(format!("[{number}]"))]);
        arguments.push((argument_name(number), print(function("trim", [argument]))));
    }
    print(part(1))
}
