//! Reads a Tracery grammar as one table, with a subtable for each symbol.

mod rule;
mod syntax;

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use rule::Translator;
use tablecast::internal::data::{Entry, Node};
use tablecast::internal::model::{Derived, Row, Subtable, Table, Written};
use tablecast::internal::{Diagnose, Source, native};
use tablecast::{Code, Diagnostic};

const START_SYMBOL: &str = "origin";

/// Returns whether the data is a grammar: it has the symbol `origin` or uses a `#symbol#`. A property of the native
/// format does not rule that out, because a symbol may have the same name.
pub fn is_grammar(root: &Node) -> bool {
    let is_rules = |entry: &Entry| rules(&entry.value).iter().all(|rule| rule.scalar().is_some());
    let has_only_rules = || root.entries().iter().all(is_rules);
    let is_native = root.text("key").is_some() || native::CONTENT.iter().any(|name| root.get(name).is_some());
    match root.get(START_SYMBOL) {
        Some(_) if !is_native && has_only_rules() => root.text("version").is_none() || uses_a_symbol(root),
        Some(_) => uses_a_symbol(root),
        None => root.text("key").is_none() && has_only_rules() && uses_a_symbol(root),
    }
}

/// Returns a symbol's rules, which may be written as a list or as a single rule.
fn rules<'n, 'a>(node: &'n Node<'a>) -> &'n [Node<'a>] {
    if node.is_list() { node.items() } else { std::slice::from_ref(node) }
}

fn all_rules<'n>(root: &'n Node) -> impl Iterator<Item = &'n str> {
    root.entries().iter().flat_map(|entry| rules(&entry.value)).filter_map(Node::scalar)
}

/// Returns the names that the rules may refer to: any text between two `#`, without its actions and modifiers.
fn referenced_names<'n>(root: &'n Node) -> impl Iterator<Item = &'n str> {
    let between_hashes = |rule: &'n str| Some(rule.split_once('#')?.1.rsplit_once('#')?.0);
    let tags = all_rules(root).filter_map(between_hashes).flat_map(|inside| inside.split('#'));
    tags.filter_map(|tag| tag.rsplit(']').next()?.split('.').next())
}

fn uses_a_symbol(root: &Node) -> bool {
    let symbols: HashSet<&str> = root.entries().iter().map(|entry| &*entry.key).collect();
    referenced_names(root).any(|name| symbols.contains(name))
}

/// Returns the symbol that a roll starts at: `origin`, or else the first symbol that uses others and is not used.
fn start_symbol<'n, 'a>(root: &'n Node<'a>) -> Option<&'n Entry<'a>> {
    root.entries().iter().find(|entry| entry.key == START_SYMBOL).or_else(|| {
        let used: HashSet<&str> = referenced_names(root).collect();
        let has_tag = |rule: &Node| rule.scalar().is_some_and(|rule| rule.contains('#'));
        let mut named = root.entries().iter().filter(|entry| !entry.key.trim().is_empty());
        named.find(|entry| !used.contains(&*entry.key) && rules(&entry.value).iter().any(has_tag))
    })
}

pub fn read(source: &Arc<Source>, root: &Node) -> Table {
    // As in JavaScript, the last of two symbols with one name wins.
    let last: HashMap<&str, &Entry> = root.entries().iter().map(|entry| (&*entry.key, entry)).collect();
    let translator = Translator::new(last.keys().copied().collect(), all_rules(root));
    let mut table = Table { key: source.stem().to_owned(), span: root.span, ..Table::default() };
    table.derived = Some(Derived::default());
    for entry in root.entries() {
        if std::ptr::eq(last[&*entry.key], entry) {
            table.subtables.push(read_symbol(source, entry, &translator));
        } else {
            let warning = Diagnostic::warning(Code::Skipped, "a later symbol with this name replaces this one");
            table.problems.push(warning.at(source, entry.key_span));
        }
    }
    table.sequence.extend(start_symbol(root).map(|entry| Written::new(&*entry.key, entry.key_span)));
    table
}

fn read_symbol(source: &Arc<Source>, entry: &Entry, translator: &Translator) -> Subtable {
    let mut subtable = Subtable { name: entry.key.to_string(), span: entry.key_span, ..Subtable::default() };
    for rule in rules(&entry.value) {
        let mut problems = Vec::new();
        match rule.scalar() {
            Some(text) => subtable.rows.push(Row::new(translator.translate(text, &mut problems), rule.span)),
            None => problems.push(Diagnostic::error(Code::Syntax, format!("expected a rule, found {}", rule.kind()))),
        }
        subtable.problems.extend(problems.into_iter().map(|problem| problem.at(source, rule.span)));
    }
    // Tracery gives nothing for a symbol without rules.
    if subtable.rows.is_empty() {
        subtable.rows.push(Row::new("", entry.value.span));
    }
    subtable
}
