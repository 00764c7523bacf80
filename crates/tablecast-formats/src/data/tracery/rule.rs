//! Translates a Tracery rule into Tablecast's text notation.

use std::collections::HashSet;

use tablecast::internal::model::{escape, escape_argument, target_part};
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::syntax::{Part, assignment, parts, split, split_modifiers, unescape};

/// How deeply actions may nest. Each level parses its text again, so the limit also bounds the time taken.
const MAX_DEPTH: usize = 20;

/// Tracery's modifiers and those that its common ports add, each with the text that goes before and after its input.
const MODIFIERS: &[(&str, &str, &str)] = &[
    ("capitalize", "{{cap:", "}}"),
    ("capitalizeAll", "{{cap-each:", "}}"),
    ("s", "{{plural:", "}}"),
    ("firstS", "{{plural-first:", "}}"),
    ("a", "{{a:", "}}"),
    ("ed", "{{past:", "}}"),
    ("uppercase", "{{upper:", "}}"),
    ("allCaps", "{{upper:", "}}"),
    ("lowercase", "{{lower:", "}}"),
    ("inQuotes", "\"", "\""),
];

/// Knows a grammar's symbols, which decide how a reference to each one is translated.
pub struct Translator<'g> {
    /// The symbols that the grammar defines.
    defined: HashSet<&'g str>,
    /// The symbols that some action pushes rules onto, as `[name:rule]` does.
    pushed: HashSet<&'g str>,
}

impl<'g> Translator<'g> {
    pub fn new(defined: HashSet<&'g str>, rules: impl Iterator<Item = &'g str>) -> Translator<'g> {
        let mut translator = Translator { defined, pushed: HashSet::new() };
        rules.for_each(|rule| translator.collect_pushed_symbols(rule, 0));
        translator
    }

    fn collect_pushed_symbols(&mut self, rule: &'g str, depth: usize) {
        for part in parts(rule).take_while(|_| depth <= 2 * MAX_DEPTH) {
            if let Part::Tag(inside) | Part::Action(inside) = part {
                if let (Part::Action(_), Some((name, _))) = (part, assignment(inside)) {
                    self.pushed.insert(name);
                }
                self.collect_pushed_symbols(inside, depth + 1);
            }
        }
    }

    pub fn translate(&self, rule: &str, problems: &mut Vec<Diagnostic>) -> String {
        let mut writer = Writer { symbols: self, out: String::new(), problems };
        writer.rule(rule, 0);
        writer.out
    }
}

struct Writer<'w> {
    symbols: &'w Translator<'w>,
    out: String,
    problems: &'w mut Vec<Diagnostic>,
}

impl Writer<'_> {
    /// Writes a rule. `depth` is the number of actions that it is nested in.
    fn rule(&mut self, rule: &str, depth: usize) {
        if depth > MAX_DEPTH {
            return self.report(Diagnostic::error(Code::Limit, format!("actions nest past the limit of {MAX_DEPTH}")));
        }
        let literal = if depth == 0 { escape } else { escape_argument };
        for part in parts(rule) {
            match part {
                Part::Text(text) => self.out.push_str(&literal(&unescape(text))),
                Part::Tag("") => self.out.push_str("##"),
                Part::Tag(tag) => self.tag(tag, depth),
                Part::Action(action) => drop(self.action(action, depth)),
                Part::Unclosed(text) => {
                    let warning = Diagnostic::warning(Code::Syntax, format!("{} is never closed", quote(text)));
                    self.report(warning.with_help("put a backslash before a `#` or `[` that is only text"));
                    self.out.push_str(&literal(&unescape(text)));
                }
            }
        }
    }

    /// Keeps only a rule's first problem and its first limit error, so that a hostile rule cannot cause millions.
    fn report(&mut self, problem: Diagnostic) {
        if self.problems.last().is_none_or(|last| last.code() != Code::Limit && problem.code() == Code::Limit) {
            self.problems.push(problem);
        }
    }

    /// Writes a `#tag#`. Whatever the actions inside it push is popped again at its end.
    fn tag(&mut self, tag: &str, depth: usize) {
        let (mut pushed, mut symbol) = (Vec::new(), String::new());
        for part in parts(tag) {
            match part {
                Part::Action(action) => pushed.extend(self.action(action, depth)),
                Part::Text(text) | Part::Tag(text) | Part::Unclosed(text) => symbol.push_str(text),
            }
        }
        let mut pieces = split_modifiers(&symbol);
        if let Some(name) = pieces.next().filter(|name| !name.is_empty()) {
            let modifiers: Vec<_> = pieces.filter(|piece| !piece.is_empty()).map(modifier).collect();
            self.out.extend(modifiers.iter().rev().map(|(before, _)| before.as_str()));
            self.symbol(name);
            self.out.extend(modifiers.iter().map(|(_, after)| after.as_str()));
        }
        self.out.extend(pushed.iter().rev().map(|name| format!("{{{{pop:{name}}}}}")));
    }

    fn symbol(&mut self, name: &str) {
        let (variable, subtable) = (escape_argument(name), target_part(name));
        self.out.push_str(&match (self.symbols.pushed.contains(name), self.symbols.defined.contains(name)) {
            (true, true) => format!("{{{{top:{variable}:{{{{table:this:{subtable}}}}}}}}}"),
            (true, false) => format!("{{{{top:{variable}}}}}"),
            (false, _) => format!("{{{{table:this:{subtable}}}}}"),
        });
    }

    /// Writes an `[action]`, and returns the variable that it pushes onto, if any.
    fn action(&mut self, action: &str, depth: usize) -> Option<String> {
        let Some((name, rules)) = assignment(action) else {
            if !action.contains(['#', '[']) {
                let message = format!("{} is an action, which shows nothing", quote(&format!("[{action}]")));
                self.report(Diagnostic::warning(Code::Skipped, message).with_help("write `\\\\[` to show a bracket"));
            }
            self.directive("quiet", &[action], depth);
            return None;
        };
        let variable = escape_argument(name);
        if rules == "POP" {
            self.out.push_str(&format!("{{{{pop:{variable}}}}}"));
            return None;
        }
        self.directive(&format!("push:{variable}"), &split(rules, b','), depth);
        Some(variable)
    }

    fn directive(&mut self, head: &str, options: &[&str], depth: usize) {
        self.out.extend(["{{", head]);
        for (index, option) in options.iter().enumerate() {
            self.out.push(if index == 0 { ':' } else { '|' });
            self.rule(option, depth + 1);
        }
        self.out.push_str("}}");
    }
}

/// Returns the text to write before and after a symbol to apply this modifier. An unknown modifier becomes a custom
/// token, which the host can supply.
fn modifier(written: &str) -> (String, String) {
    if let Some((_, before, after)) = MODIFIERS.iter().find(|(name, ..)| *name == written) {
        return ((*before).to_owned(), (*after).to_owned());
    }
    let (name, arguments) = written.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((written, ""));
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return (String::new(), escape_argument(&format!(".{written}")));
    }
    let arguments = split(arguments, b',').into_iter().filter(|_| !arguments.is_empty());
    let arguments: String = arguments.map(|argument| escape_argument(&unescape(argument)) + ":").collect();
    (format!("{{{{{name}:{arguments}"), "}}".to_owned())
}
