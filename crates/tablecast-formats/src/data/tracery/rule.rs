//! A Tracery rule in our text notation.

use std::collections::HashSet;

use tablecast::internal::model::{escape, escape_argument, target_part};
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::syntax::{Part, assignment, parts, split, split_modifiers, unescape};

/// How deep actions may stand inside one another. Each level reads its text again.
const DEEPEST: usize = 20;

/// Tracery's modifiers, and those that its common ports add.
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

pub struct Translator<'g> {
    defined: HashSet<&'g str>,
    /// The symbols that some action gives rules to.
    pushed: HashSet<&'g str>,
}

impl<'g> Translator<'g> {
    pub fn new(defined: HashSet<&'g str>, rules: impl Iterator<Item = &'g str>) -> Translator<'g> {
        let mut translator = Translator { defined, pushed: HashSet::new() };
        rules.for_each(|rule| translator.note_pushes(rule, 0));
        translator
    }

    fn note_pushes(&mut self, rule: &'g str, depth: usize) {
        for part in parts(rule).take_while(|_| depth <= 2 * DEEPEST) {
            if let Part::Tag(inside) | Part::Action(inside) = part {
                if let (Part::Action(_), Some((name, _))) = (part, assignment(inside)) {
                    self.pushed.insert(name);
                }
                self.note_pushes(inside, depth + 1);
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
    /// `depth` is the number of actions around the rule.
    fn rule(&mut self, rule: &str, depth: usize) {
        if depth > DEEPEST {
            return self.report(Diagnostic::error(Code::Limit, format!("actions nest past the limit of {DEEPEST}")));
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

    /// A rule's first problem is enough, and keeps a hostile rule from making millions.
    fn report(&mut self, problem: Diagnostic) {
        if self.problems.last().is_none_or(|last| last.code() != Code::Limit && problem.code() == Code::Limit) {
            self.problems.push(problem);
        }
    }

    /// What a tag's own actions push lasts only as long as the tag.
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

    /// Returns the variable that it pushed on.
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

/// What goes before and after a text to modify it. A grammar's own modifier becomes a custom token.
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
