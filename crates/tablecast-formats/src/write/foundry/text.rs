//! Our text as Foundry's HTML, in which only what we mean to be live is live.

use tablecast::Limits;
use tablecast::internal::Dice;

use super::Writer;
use super::odds::formula;
use crate::write::flat::FlatRow;
use crate::write::notation::{Piece, argument, pieces, unescape};

/// HTML that shows exactly this text.
///
/// Foundry finds `[[1d6]]`, `@UUID[...]` and `&Reference[...]` after it has decoded entities, but only
/// within one run of text, so a bracket is put in an element of its own. So is a brace, which would
/// label a roll before it.
pub fn inert(text: &str) -> String {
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

impl Writer<'_> {
    pub(super) fn html(&mut self, notation: &str, row: &FlatRow) -> String {
        let each = |piece| match piece {
            Piece::Text(text) => inert(&unescape(text)),
            Piece::Braces(braces) => self.directive(braces, row),
        };
        pieces(notation).into_iter().map(each).collect()
    }

    fn directive(&mut self, braces: &str, row: &FlatRow) -> String {
        if let Some(roll) = argument(braces, "roll").and_then(inline_roll) {
            return roll;
        }
        let (html, what) = match argument(braces, "table").and_then(|target| self.linked(target)) {
            Some(table) => {
                let name = inert(&table.name.replace(['[', ']', '{', '}', '\n'], ""));
                let what = "Foundry rolls no table inside a text, so such rolls become links";
                (format!("@UUID[RollTable.{}]{{{name}}}", table.id), what)
            }
            None => (inert(braces), "Foundry shows directives such as this one as they are typed"),
        };
        self.losses.note(&self.flat.key, &row.place.narrow(braces), what);
        html
    }
}

fn inline_roll(dice: &str) -> Option<String> {
    let formula = formula(&Dice::parse(dice, &Limits::default()).ok()?)?;
    Some(format!("[[{}]]", inert(&formula)))
}
