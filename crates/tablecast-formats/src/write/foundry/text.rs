//! Converts the text notation to Foundry's HTML. Only directives become inline rolls or links; other text is escaped.

use std::borrow::Cow;

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::notation::{Directive, Node};

use super::Writer;
use super::formula::formula;
use crate::write::flat::FlatRow;
use crate::write::references::parse;

/// HTML that shows exactly this text.
///
/// Foundry finds `[[1d6]]`, `@UUID[...]` and `&Reference[...]` after it has decoded entities, but only
/// within one run of text, so a bracket is put in an element of its own. So is a brace, which would
/// label a roll before it.
pub fn escape_html(text: &str) -> String {
    let mut html = String::new();
    for c in text.chars() {
        match c {
            '&' => html.push_str("&amp;"),
            '<' => html.push_str("&lt;"),
            '>' => html.push_str("&gt;"),
            '\n' => html.push_str("<br>"),
            '[' => html.push_str("<span>[</span>"),
            '{' if html.is_empty() => html.push_str("<span>{</span>"),
            _ => html.push(c),
        }
    }
    html
}

impl Writer<'_, '_> {
    pub(super) fn html(&mut self, notation: &str, row: &FlatRow) -> String {
        let each = |node: &Node| match node {
            Node::Literal(literal) => escape_html(&literal.value()),
            Node::Directive(directive) => self.directive(directive, &notation[directive.span.range()], row),
        };
        parse(notation).nodes.iter().map(each).collect()
    }

    fn directive(&mut self, directive: &Directive, typed: &str, row: &FlatRow) -> String {
        if let Some(roll) = literal_argument(directive, "roll").and_then(|dice| inline_roll(&dice)) {
            return roll;
        }
        let is_roll = literal_argument(directive, "roll").is_some();
        let (html, what) = match self.linked(directive) {
            Some(table) => {
                let name = escape_html(&table.name.replace(['[', ']', '{', '}', '\n'], ""));
                let what = "Foundry rolls no table inside a text, so such rolls become links";
                (format!("@UUID[RollTable.{}]{{{name}}}", table.id), what)
            }
            None if is_roll => {
                (escape_html(typed), "no formula of Foundry's means the same as these dice, so they are shown as typed")
            }
            None => (escape_html(typed), "Foundry shows directives such as this one as they are typed"),
        };
        self.losses.warn(&self.flat.key, &row.place.narrow(typed), what);
        html
    }
}

/// The argument of `{word:…}`, if the directive has that word and no directive inside it.
pub fn literal_argument<'d>(directive: &'d Directive, word: &str) -> Option<Cow<'d, str>> {
    directive.word().filter(|own| own.name == word)?;
    directive.arguments().first()?.text.as_literal()
}

fn inline_roll(dice: &str) -> Option<String> {
    let formula = formula(&Dice::parse(dice, &Limits::default()).ok()?)?;
    Some(format!("[[{}]]", escape_html(&formula)))
}
