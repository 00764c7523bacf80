//! Finds the branches and comparisons that do not fit the options of an input.

use crate::diagnostic::{Code, Diagnose, Diagnostic, quote};
use crate::eval::matches;
use crate::notation::expression::{Comparison, Expr, Place};
use crate::program::{Branches, Formula};
use crate::spelling::nearest;
use crate::value::ExprValue;

/// A message lists at most this many options.
const MAX_LISTED: usize = 12;

/// A variable that only `ask` sets, and always to one of some options.
pub struct Choice<'a> {
    pub name: &'a str,
    pub options: Vec<&'a str>,
}

impl Choice<'_> {
    /// Finds a branch of `match` that fits no option, or else an option that fits no branch.
    pub fn misfit_branch(&self, branches: &Branches) -> Option<Diagnostic> {
        let written = || branches.values.iter().flatten();
        if let Some(unused) = written().find(|branch| !self.values().any(|option| matches(branch, &option))) {
            return Some(self.never_is(unused));
        }
        let missed = self.values().find(|option| !written().any(|branch| matches(branch, option)));
        let missed = missed.filter(|_| branches.values.iter().all(Option::is_some))?;
        let message =
            format!("`match` has no branch for {}, an option of {}", quote(&missed.to_text()), quote(self.name));
        Some(Diagnostic::warning(Code::BadInput, message).with_help("add one, or end with `|else=…`"))
    }

    fn misfit_comparison(&self, comparison: Comparison, value: &ExprValue) -> Option<Diagnostic> {
        let wanted = if comparison.orders() { comparison } else { Comparison::Equal };
        if self.values().any(|option| wanted.holds(option.compare(value, false))) {
            return None;
        }
        if !comparison.orders() {
            return Some(self.never_is(value));
        }
        let message =
            format!("no option of {} meets this comparison with {}", quote(self.name), quote(&value.to_text()));
        Some(Diagnostic::warning(Code::BadInput, message).with_help(self.listed()))
    }

    fn values(&self) -> impl Iterator<Item = ExprValue> {
        self.options.iter().map(|&option| option.into())
    }

    fn never_is(&self, value: &ExprValue) -> Diagnostic {
        let value = value.to_text();
        let help = match nearest(&value, self.options.iter().copied()) {
            Some(meant) => format!("did you mean {}?", quote(meant)),
            None => self.listed(),
        };
        Diagnostic::warning(Code::BadInput, format!("{} is never {}", quote(self.name), quote(&value))).with_help(help)
    }

    fn listed(&self) -> String {
        let listed: Vec<_> = self.options.iter().take(MAX_LISTED).map(|option| quote(option)).collect();
        format!("its options are {}{}", listed.join(", "), if self.options.len() > MAX_LISTED { ", …" } else { "" })
    }
}

/// If an expression is only the name of a variable, returns that.
pub fn variable_in<'f>(expr: &Expr, formula: &'f Formula) -> Option<&'f str> {
    let name = match expr {
        Expr::Name(name) => *name,
        Expr::Side(side) => side.name?,
        _ => return None,
    };
    if let [name] = &*formula.names[name].path.0 { Some(name) } else { None }
}

/// Finds a comparison of an input with a fixed value that none of its options meets.
pub fn misfit_comparison<'a>(
    formula: &Formula,
    mut choice: impl FnMut(&str) -> Option<Choice<'a>>,
) -> Option<Diagnostic> {
    let fixed = |expr: &Expr| match expr {
        Expr::Constant(value) => Some(value.clone()),
        Expr::Word(word, _) => Some(ExprValue::Text(word.clone())),
        _ => None,
    };
    // In a filter, a name on the left is a column.
    formula.root.all_parts().filter(|_| formula.place != Place::Filter).find_map(|part| {
        let (comparison, left, values) = match part {
            Expr::Compare(comparison, sides) => (*comparison, &sides[0], std::slice::from_ref(&sides[1])),
            Expr::In(sides) if let Expr::List(items) = &sides[1] => (Comparison::Equal, &sides[0], &**items),
            _ => return None,
        };
        let choice = choice(variable_in(left, formula)?)?;
        values.iter().find_map(|value| choice.misfit_comparison(comparison, &fixed(value)?))
    })
}
