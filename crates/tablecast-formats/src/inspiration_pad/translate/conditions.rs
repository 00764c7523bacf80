//! Translates `[when]TEST[do]YES[else]NO[end]`.

use tablecast::internal::Span;

use super::Translator;
use super::notation::{Text, concat, directive, function, literal, quoted};
use super::values::comparison;
use crate::inspiration_pad::syntax::expression::COMPARISONS;
use crate::inspiration_pad::syntax::{Atom, Atoms, Condition};

/// A test joins at most this many comparisons.
const MAX_COMPARISONS: usize = 20;

impl Translator<'_, '_> {
    pub(super) fn condition(&mut self, condition: &Condition, branch: fn(&mut Self, &[Atom]) -> Text) -> Text {
        let mut test = self.test(condition.test.trim(), condition.span);
        if condition.is_negated {
            test = concat([literal("not "), function("", [test])]);
        }
        let [yes, no] = condition.branches.each_ref().map(|atoms| branch(self, atoms));
        directive("either", [test, yes, no])
    }

    /// `and` and `or` are text, unless they stand between two comparisons.
    fn test(&mut self, mut atoms: &[Atom], span: Span) -> Text {
        let mut test = Text::default();
        for _ in 1..MAX_COMPARISONS {
            let Some((_, _, right)) = split_comparison(atoms) else { break };
            let words = [" and ", " or "].into_iter().filter_map(|word| Some((right.find(word)?, word)));
            let Some((at, word)) = words.min().filter(|(at, _)| split_comparison(&right[*at..]).is_some()) else {
                break;
            };
            let (first, rest) = atoms.split_at(atoms.len() - right.len() + at);
            test.push(concat([self.one_test(first, span), literal(word)]));
            atoms = &rest[word.len()..];
        }
        concat([test, self.one_test(atoms, span)])
    }

    fn one_test(&mut self, atoms: &[Atom], span: Span) -> Text {
        let Some((left, sign, right)) = split_comparison(atoms) else { return self.side(atoms, false, true, span) };
        let is_number = |side: &[Atom]| side.literal().is_some_and(|it| it.trim().parse::<f64>().is_ok());
        let is_numeric = !matches!(comparison(sign), "=" | "<>") || is_number(left) || is_number(right);
        // Nobody compares two fixed texts, so a word on the left is then a variable without its braces.
        let left = self.side(left, is_numeric, right.literal().is_some(), span);
        concat([left, literal(format!(" {} ", comparison(sign))), self.side(right, is_numeric, false, span)])
    }

    fn side(&mut self, atoms: &[Atom], is_numeric: bool, may_be_name: bool, span: Span) -> Text {
        let atoms = atoms.trim();
        let name = atoms.without_prefix("$").or(may_be_name.then_some(atoms));
        let is_set = |name: &&[Atom]| name.literal().is_some_and(|it| self.variables.set.contains(&it.to_lowercase()));
        let text = match name.filter(is_set) {
            Some(name) => self.variable(name, span),
            None if is_numeric => self.calculated(atoms.unquoted(), span),
            None => self.text(atoms.unquoted()),
        };
        if text.directives().next().is_some() { function("trim", [quoted(text)]) } else { quoted(text) }
    }
}

fn split_comparison(atoms: &[Atom]) -> Option<(&[Atom], &'static str, &[Atom])> {
    (0..atoms.len()).find_map(|at| {
        COMPARISONS.iter().find_map(|&sign| Some((&atoms[..at], sign, atoms[at..].without_prefix(sign)?)))
    })
}
