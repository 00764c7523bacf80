//! Translates a Tracery rule into Tablecast's text notation.

use std::collections::HashSet;

use tablecast::internal::notation::{Directive, Target, Text};
use tablecast::internal::{Diagnose, quote};
use tablecast::{Code, Diagnostic};

use super::syntax::{Part, assignment, parts, split, split_modifiers, unescape};

/// How deeply actions may nest. Each level parses its text again, so the limit also bounds the time taken.
const MAX_DEPTH: usize = 20;

/// How many modifiers one tag may have. Each makes the tree one level deeper, and dropping a tree recurses.
const MAX_MODIFIERS: usize = 200;
/// How many texts, tags, actions, options and modifiers one rule may have. This bounds the memory of its tree.
const MAX_PARTS: usize = 1_000_000;

/// Tracery's modifiers and those that its common ports add, each with the word of the directive that does the same.
const MODIFIERS: &[(&str, &str)] = &[
    ("capitalize", "cap"),
    ("capitalizeAll", "cap-each"),
    ("s", "plural"),
    ("firstS", "plural-first"),
    ("a", "a"),
    ("ed", "past"),
    ("uppercase", "upper"),
    ("allCaps", "upper"),
    ("lowercase", "lower"),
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
        TreeBuilder { symbols: self, parts: 0, problems }.rule(rule, 0).to_string()
    }
}

/// Builds the notation's tree for one rule.
struct TreeBuilder<'b> {
    symbols: &'b Translator<'b>,
    /// How many parts the rule has had so far.
    parts: usize,
    problems: &'b mut Vec<Diagnostic>,
}

impl TreeBuilder<'_> {
    /// `depth` is the number of actions that the rule is nested in.
    fn rule(&mut self, rule: &str, depth: usize) -> Text<'static> {
        let mut out = Text::default();
        if depth > MAX_DEPTH {
            self.report(Diagnostic::error(Code::Limit, format!("actions nest past the limit of {MAX_DEPTH}")));
            return out;
        }
        for part in parts(rule) {
            if !self.has_room_for(1) {
                break;
            }
            match part {
                Part::Text(text) => out.push(Text::literal(unescape(text))),
                Part::Tag("") => out.push(Text::literal("##")),
                Part::Tag(tag) => self.tag(tag, depth, &mut out),
                Part::Action(action) => drop(self.action(action, depth, &mut out)),
                Part::Unclosed(text) => {
                    let warning = Diagnostic::warning(Code::Syntax, format!("{} is never closed", quote(text)));
                    self.report(warning.with_help("put a backslash before a `#` or `[` that is only text"));
                    out.push(Text::literal(unescape(text)));
                }
            }
        }
        out
    }

    /// Keeps only a rule's first problem and its first limit error, so that a hostile rule cannot cause millions.
    fn report(&mut self, problem: Diagnostic) {
        if self.problems.last().is_none_or(|last| last.code() != Code::Limit && problem.code() == Code::Limit) {
            self.problems.push(problem);
        }
    }

    /// Counts more parts, and reports an error if that is too many.
    fn has_room_for(&mut self, parts: usize) -> bool {
        self.parts += parts;
        if self.parts > MAX_PARTS {
            self.report(Diagnostic::error(
                Code::Limit,
                format!("this rule has more than the limit of {MAX_PARTS} parts"),
            ));
        }
        self.parts <= MAX_PARTS
    }

    /// Adds a `#tag#`. Whatever the actions inside it push is popped again at its end.
    fn tag(&mut self, tag: &str, depth: usize, out: &mut Text<'static>) {
        let (mut pushed, mut symbol) = (Vec::new(), String::new());
        for part in parts(tag) {
            match part {
                Part::Action(_) if !self.has_room_for(1) => return,
                Part::Action(action) => pushed.extend(self.action(action, depth, out)),
                Part::Text(text) | Part::Tag(text) | Part::Unclosed(text) => symbol.push_str(text),
            }
        }
        let mut pieces = split_modifiers(&symbol);
        if let Some(name) = pieces.next().filter(|name| !name.is_empty()) {
            let modifiers: Vec<_> = pieces.filter(|piece| !piece.is_empty()).take(MAX_MODIFIERS + 1).collect();
            if modifiers.len() > MAX_MODIFIERS {
                let message = format!("a tag has more than the limit of {MAX_MODIFIERS} modifiers");
                self.report(Diagnostic::error(Code::Limit, message));
            } else if self.has_room_for(modifiers.len() + symbol.matches(',').count()) {
                out.push(modifiers.into_iter().fold(self.symbol(name).into(), apply_modifier));
            }
        }
        pushed.into_iter().rev().for_each(|name| out.push(Directive::new("pop", [variable(name)])));
    }

    fn symbol(&self, name: &str) -> Directive<'static> {
        let roll = || Directive::table(&Target { subtable: Some(name.into()), ..Target::default() });
        match (self.symbols.pushed.contains(name), self.symbols.defined.contains(name)) {
            (true, true) => Directive::new("top", [variable(name), roll().into()]),
            (true, false) => Directive::new("top", [variable(name)]),
            (false, _) => roll(),
        }
    }

    /// Adds an `[action]`, and returns the variable that it pushes onto, if any.
    fn action<'a>(&mut self, action: &'a str, depth: usize, out: &mut Text<'static>) -> Option<&'a str> {
        let Some((name, rules)) = assignment(action) else {
            if !action.contains(['#', '[']) {
                let message = format!("{} is an action, which shows nothing", quote(&format!("[{action}]")));
                self.report(Diagnostic::warning(Code::Skipped, message).with_help("write `\\\\[` to show a bracket"));
            }
            out.push(Directive::new("quiet", [self.rule(action, depth + 1)]));
            return None;
        };
        if rules == "POP" {
            out.push(Directive::new("pop", [variable(name)]));
            return None;
        }
        let rules = split(rules, b',');
        if !self.has_room_for(rules.len()) {
            return None;
        }
        let options = rules.into_iter().map(|rule| self.rule(rule, depth + 1));
        out.push(Directive::new("push", [variable(name)].into_iter().chain(options)));
        Some(name)
    }
}

fn variable(name: &str) -> Text<'static> {
    Text::literal(name.to_owned())
}

/// An unknown modifier becomes a custom token, which the host can supply. One that cannot be a token's name is text.
fn apply_modifier(mut input: Text<'static>, modifier: &str) -> Text<'static> {
    if let Some(&(_, word)) = MODIFIERS.iter().find(|(name, _)| *name == modifier) {
        return Directive::new(word, [input]).into();
    }
    if modifier == "inQuotes" {
        let mut quoted = Text::literal("\"");
        quoted.push(input);
        quoted.push(Text::literal("\""));
        return quoted;
    }
    let (name, arguments) = modifier.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((modifier, ""));
    if !name.starts_with(char::is_alphabetic) || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        input.push(Text::literal(format!(".{modifier}")));
        return input;
    }
    let arguments = split(arguments, b',').into_iter().filter(|_| !arguments.is_empty());
    let arguments = arguments.map(|argument| Text::literal(unescape(argument)));
    Directive::token(name.to_owned(), arguments.chain([input])).into()
}
