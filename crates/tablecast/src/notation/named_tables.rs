//! Finding where a text names tables, for editors.

use std::borrow::Cow;
use std::ops::Range;

use super::expression::{DrawTarget, draw_targets};
use super::{Kind, Node, Role, Text, unescape};

/// A target or a name list, as far as it is written out.
pub struct NamedTable<'a> {
    /// The target or key without its escapes. It ends before any directive in it.
    pub name: Cow<'a, str>,
    pub span: Range<usize>,
    /// The span of the directive that it is in.
    pub directive: Range<usize>,
    /// Whether no directive follows that could make `name` longer.
    pub is_complete: bool,
    pub is_name_list: bool,
}

/// Returns the tables that a text's directives name, at every depth. `text` was parsed from `typed`.
pub fn named_tables<'a>(typed: &'a str, text: &Text) -> Vec<NamedTable<'a>> {
    let mut named = Vec::new();
    for directive in text.all_directives() {
        let is_name_list = directive.word().is_some_and(|word| matches!(word.kind, Kind::Name));
        let mut add = |span: Range<usize>, is_complete| {
            let (name, directive) = (unescape(&typed[span.clone()]), directive.span.range());
            named.push(NamedTable { name, span, directive, is_complete, is_name_list });
        };
        for argument in directive.arguments() {
            let nodes = &argument.text.nodes;
            match (argument.role, nodes.first()) {
                (Role::Target, Some(Node::Literal(start))) => add(start.span.range(), nodes.len() == 1),
                (Role::Name, Some(Node::Literal(start))) if is_name_list => {
                    let span = start.span.range();
                    let colon = typed[span.clone()].find(':').map(|at| span.start + at);
                    add(span.start..colon.unwrap_or(span.end), colon.is_some() || nodes.len() == 1);
                }
                (Role::Expression | Role::Condition, _) => {
                    for target in draw_targets(typed, &argument.text) {
                        let (span, is_complete) = written_part(&typed[..argument.text.span.end as usize], target);
                        add(span, is_complete);
                    }
                }
                _ => {}
            }
        }
    }
    named
}

/// A target without quotes may have several tokens, as `rolls(old gems[level<3], 2)` has.
fn written_part(expression: &str, target: DrawTarget) -> (Range<usize>, bool) {
    if target.quote.is_some() || target.is_complete {
        return (target.start, target.is_complete);
    }
    let rest = &expression[target.start.start..];
    let length = rest.find([',', '(', ')', '[', '{']).unwrap_or(rest.len());
    (target.start.start..target.start.start + length, !rest[length..].starts_with(['(', '{']))
}
