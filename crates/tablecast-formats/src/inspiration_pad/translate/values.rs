//! Translates braces and the expressions in them.

use tablecast::internal::{Diagnose, Dice, Span, quote};
use tablecast::{Code, Diagnostic};

use super::Translator;
use super::notation::{Text, concat, directive, function, literal, print, quoted};
use super::text::mark;
use super::variables::argument_name;
use crate::inspiration_pad::lines::Line;
use crate::inspiration_pad::syntax::expression::{self, Expr};
use crate::inspiration_pad::syntax::{Assignment, Atom, Atoms, Group};

/// A translated expression. Variables hold text, so its kind decides how it becomes a number.
enum Value {
    /// These three are expressions of our own.
    Number(Text),
    Truth(Text),
    NumberOrText(Text),
    /// A text that was typed in quotes.
    Quoted(Text),
    /// The text of a variable.
    Text(Text),
    /// Inspiration Pad pastes the text of inner braces and calls into the expression, so dice in it are rolled.
    Pasted(Text),
    /// The text of a variable that holds dice or a sum.
    Formula(Text),
}

impl Value {
    fn printed(self) -> Text {
        match self {
            Value::Number(code) | Value::NumberOrText(code) => print(code),
            Value::Truth(_) => print(self.number()),
            Value::Quoted(text) | Value::Text(text) | Value::Pasted(text) | Value::Formula(text) => text,
        }
    }

    fn code(self) -> Text {
        match self {
            Value::Number(code) | Value::NumberOrText(code) => code,
            Value::Truth(_) => self.number(),
            text => quoted(text.printed()),
        }
    }

    fn truth(self) -> Text {
        if let Value::Truth(test) = self { test } else { function("trim", [self.code()]) }
    }

    /// Rolls the dice in a text that stands where a number is likely.
    fn rolled(self) -> Value {
        match self {
            Value::Pasted(text) => Value::Text(directive("dice", [text])),
            Value::Formula(text) => Value::Number(directive("roll", [text])),
            other => other,
        }
    }

    /// An empty text counts as 0, as it does in the list given to `sum`.
    fn number(self) -> Text {
        match self.rolled() {
            Value::Number(code) => code,
            Value::Truth(code) => function("sum", [code]),
            other => function("sum", [concat([literal("["), other.code(), literal("]")])]),
        }
    }
}

/// Returns our own sign for a comparison.
pub fn comparison(sign: &str) -> &str {
    match sign {
        "==" => "=",
        "!=" => "<>",
        "=<" => "<=",
        "=>" => ">=",
        other => other,
    }
}

fn operation(left: Text, sign: &str, right: Text) -> Text {
    function("", [concat([left, literal(format!(" {sign} ")), right])])
}

fn combine(left: Value, sign: &str, right: Value) -> Value {
    let is_number = |value: &Value| matches!(value, Value::Number(_) | Value::Truth(_) | Value::Formula(_));
    let has_quotes = matches!(left, Value::Quoted(_)) || matches!(right, Value::Quoted(_));
    match comparison(sign) {
        "+" if has_quotes => Value::NumberOrText(function("plus", [left.code(), right.code()])),
        "+" if !(is_number(&left) && is_number(&right)) => {
            Value::NumberOrText(function("plus", [left.rolled().code(), right.rolled().code()]))
        }
        "and" | "or" => Value::Truth(operation(left.truth(), sign, right.truth())),
        "^" => Value::Number(function("power", [left.number(), right.number()])),
        "+" | "-" | "*" | "/" | "%" => Value::Number(operation(left.number(), sign, right.number())),
        sign => {
            let is_numeric = !matches!(sign, "=" | "<>") && (is_number(&left) || is_number(&right));
            let [left, right] =
                [left, right].map(|it| function("", [if is_numeric { it.number() } else { it.code() }]));
            Value::Truth(operation(left, sign, right))
        }
    }
}

impl Translator<'_, '_> {
    pub(super) fn braces(&mut self, Group { inside, span }: &Group) -> Text {
        if let Some(assignment) = Assignment::in_braces(inside) {
            let value = match assignment.value {
                [] => literal(""),
                value => self.word_or(value, |translator| translator.expression(value, *span).printed()),
            };
            return self.assign(&assignment, value);
        }
        let inside = inside.trim();
        let inside = inside.without_prefix("!").unwrap_or(inside).trim();
        match inside.literal().and_then(|number| number.parse::<u8>().ok()) {
            // A fixed number needs no braces, so this is an argument if there is one.
            Some(number) => directive("top", [literal(argument_name(number.into())), literal(number.to_string())]),
            None if matches!(inside, [only] if only.is_computed()) => self.expression(inside, *span).rolled().printed(),
            None => self.expression(inside, *span).printed(),
        }
    }

    /// The value of `Roll:`, which needs no braces.
    pub(super) fn line_as_expression(&mut self, line: &Line) -> Text {
        let atoms = self.parse(line);
        mark(self.expression(atoms.trim(), line.span()).rolled().printed(), line.span())
    }

    /// Translates a text that stands for a number. It is worked out if it is dice or a sum without braces around it.
    pub(super) fn calculated(&mut self, atoms: &[Atom], span: Span) -> Text {
        match expression::parse(atoms).filter(Expr::is_arithmetic) {
            Some(sum) => self.value(&sum, span).printed(),
            None => self.text(atoms),
        }
    }

    /// Translates the text of `Set:` or `Define:`.
    pub(super) fn stored(&mut self, atoms: &[Atom], span: Span) -> Text {
        match expression::parse(atoms).filter(Expr::is_product) {
            Some(product) => mark(self.value(&product, span).printed(), span),
            None => self.trimmed(atoms),
        }
    }

    /// Words that name no variable are text whose quotes were left out.
    fn word_or(&mut self, atoms: &[Atom], otherwise: impl FnOnce(&mut Self) -> Text) -> Text {
        let is_word = |atoms: &[Atom]| atoms.iter().all(|atom| atom.char().is_some_and(char::is_alphabetic));
        let is_only_parts = atoms.iter().all(|atom| atom.is_computed() || atom.is_space());
        match expression::parse(atoms) {
            Some(name) if self.is_bare_word(&name) => self.text(atoms),
            None if is_only_parts || (atoms.windows(3).any(is_word) && atoms.find("(").is_none()) => self.text(atoms),
            _ => otherwise(self),
        }
    }

    /// Like [`value`](Translator::value), where text is as likely as a variable.
    fn value_or_word(&mut self, expr: &Expr, span: Span) -> Value {
        match expr {
            Expr::Name { name, .. } if self.is_bare_word(expr) => Value::Quoted(self.text(name)),
            _ => self.value(expr, span),
        }
    }

    fn is_bare_word(&self, expr: &Expr) -> bool {
        let Expr::Name { name, has_sign: false } = expr else { return false };
        let is_unknown = |name: String| !self.variables.set.contains(&name) && !super::variables::is_preset(&name);
        !self.variables.has_computed_name && name.literal().is_some_and(|name| is_unknown(name.to_lowercase()))
    }

    fn expression(&mut self, atoms: &[Atom], span: Span) -> Value {
        // A variable's name may have signs in it, or look like dice.
        let name = atoms.without_prefix("$").unwrap_or(atoms);
        if name.literal().is_some_and(|name| self.variables.set.contains(&name.to_lowercase())) {
            return self.value(&Expr::Name { name, has_sign: true }, span);
        }
        match (expression::parse(atoms), atoms.literal()) {
            (Some(expr), _) => self.value(&expr, span),
            (None, Some(dice)) if Dice::parse(&dice, self.limits).is_ok() => {
                Value::Number(directive("roll", [literal(dice)]))
            }
            // It may be whole only when its inner parts are pasted in, as `1d6{$bonus}` is.
            (None, None) => Value::Number(directive("roll", [self.text(atoms)])),
            (None, Some(typed)) if name.len() < atoms.len() && !typed.contains(['+', '*', '/', '(']) => {
                Value::Text(self.variable(name, span))
            }
            (None, Some(typed)) => {
                let problem =
                    Diagnostic::warning(Code::UnknownToken, format!("{} is not an expression", quote(&typed)));
                let help = match typed.contains('|') {
                    true => "a choice is written `[|a|b]`",
                    false => "correct it, or put `\\` before a brace that is text",
                };
                Value::Text(self.fault(span, problem.with_help(help)))
            }
        }
    }

    fn value(&mut self, expr: &Expr, span: Span) -> Value {
        let value = self.nested(span, |translator| match expr {
            Expr::Number(digits) => Value::Number(literal(digits.trim_end_matches('.'))),
            Expr::Quoted(atoms) => Value::Quoted(translator.text(atoms)),
            Expr::Name { name, .. } => {
                let is_formula =
                    name.literal().is_some_and(|it| translator.variables.formulas.contains(&it.to_lowercase()));
                (if is_formula { Value::Formula } else { Value::Text })(translator.variable(name, span))
            }
            Expr::Nested(atom) => {
                let name = translator.variable_in(std::slice::from_ref(atom));
                let is_formula = name.is_some_and(|name| translator.variables.formulas.contains(&name));
                (if is_formula { Value::Formula } else { Value::Pasted })(translator.computed(atom))
            }
            Expr::Dice(parts) => translator.dice(parts, span),
            Expr::Negative(inner) => {
                Value::Number(operation(literal("0"), "-", translator.value(inner, span).number()))
            }
            Expr::Chain(first, rest) => rest.iter().fold(translator.value(first, span), |left, (sign, right)| {
                let right = match comparison(sign) {
                    "=" | "<>" => translator.value_or_word(right, span),
                    _ => translator.value(right, span),
                };
                combine(left, sign, right)
            }),
            Expr::Function(name, arguments) => translator.function(name, arguments, span),
        });
        value.unwrap_or_else(Value::Text)
    }

    fn dice(&mut self, parts: &[Expr; 2], span: Span) -> Value {
        if let [Expr::Number(count), Expr::Number(sides)] = parts
            && Dice::parse(&format!("{count}d{sides}"), self.limits).is_ok()
        {
            return Value::Number(literal(format!("{count}d{sides}")));
        }
        let [count, sides] =
            parts.each_ref().map(|part| function("", [function("floor", [self.value(part, span).number()])]));
        Value::Number(concat([count, literal("d"), sides]))
    }

    fn function(&mut self, name: &str, arguments: &[Expr], span: Span) -> Value {
        let is_zero = |expr: &Expr| matches!(expr, Expr::Number(digits) if digits == "0");
        let arguments = match arguments {
            [before @ .., count] if name == "substr" && before.len() == 2 && is_zero(count) => before,
            all => all,
        };
        let value = |(position, argument)| match (name, position) {
            ("if", 1..) => self.value_or_word(argument, span),
            _ => self.value(argument, span),
        };
        let mut values = arguments.iter().enumerate().map(value).collect::<Vec<_>>().into_iter();
        match (name, arguments.len(), values.next()) {
            ("if", 2 | 3, Some(test)) => {
                Value::Text(directive("either", [test.truth()].into_iter().chain(values.map(Value::printed))))
            }
            ("max" | "min", _, first)
            | ("round", 2, first)
            | ("sqrt" | "abs" | "round" | "floor" | "ceil" | "sign", 1, first) => {
                Value::Number(function(name, first.into_iter().chain(values).map(Value::number)))
            }
            ("length", 1, Some(text)) => Value::Number(function(name, [text.code()])),
            ("trim", 1, Some(text)) => Value::NumberOrText(function(name, [text.code()])),
            ("substr", 2 | 3, Some(text)) => {
                Value::NumberOrText(function("substring", [text.code()].into_iter().chain(values.map(Value::number))))
            }
            (_, count, _) => {
                let message =
                    format!("no function {} takes {count} argument{}", quote(name), if count == 1 { "" } else { "s" });
                let help =
                    "the functions are if, max, min, sqrt, abs, round, floor, ceil, sign, length, trim and substr";
                Value::Text(self.fault(span, Diagnostic::warning(Code::UnknownToken, message).with_help(help)))
            }
        }
    }
}
