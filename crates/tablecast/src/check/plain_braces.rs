//! Finds dice and tables' names that stand in braces with no directive's word, as in `{2d6}` and `{Swamp beast}`.
//!
//! A roll prints them as they are, because single braces may be a game's own markup.

use super::{Budget, Findings};
use crate::diagnostic::{Code, Diagnose, Diagnostic};
use crate::program::{Context, Part, Program, TableId, Text, directive_meant_by};
use crate::source::{Place, Span};

/// Longer text in braces is neither dice nor a name.
const MAX_BYTES_INSIDE: usize = 60;

pub fn check(program: &Program, budget: &mut Budget, findings: &mut Findings) {
    for id in program.used_tables() {
        let context = Context { program, table: Some(id), suggest: false };
        for (text, place) in texts_with_places(program, id) {
            let inner = text.all_directives().flat_map(|directive| directive.action.describe().texts());
            for typed in [text].into_iter().chain(inner).flat_map(literals).flat_map(in_braces) {
                if !budget.try_spend(10 + place.span.range().len() / 256) {
                    return;
                }
                let Some(help) = directive_meant_by(&typed[1..typed.len() - 1], context) else { continue };
                // Escaped braces give the same literal, but are spelled otherwise in the file.
                let found = place.narrow(typed);
                let before = &found.source.text[..found.span.start as usize];
                if found.source.slice(found.span) == typed && !before.ends_with('\\') {
                    let message = "these braces hold no directive, and stay in the text";
                    findings.add(id, Diagnostic::warning(Code::UnknownToken, message).with_help(help).or_at(&found));
                }
            }
        }
    }
}

/// Returns a table's texts, each with a part of the file that it is in.
fn texts_with_places(program: &Program, id: TableId) -> Vec<(&Text, Place)> {
    let table = &program.tables[id];
    let Place { source, span } = &table.place;
    let contents = table.subtables().map(|subtable| program.content(subtable)).filter(|content| content.table == id);
    let rows = contents.flat_map(|content| &content.rows);
    match table.subtables().is_empty() {
        true => {
            let rest = Place::new(source, Span::new(span.start as usize, source.text.len()));
            program.texts(id).into_iter().map(|text| (text, rest.clone())).collect()
        }
        false => rows
            .flat_map(|row| row.texts().map(|text| (text, row.span)))
            .filter(|(text, _)| text.as_plain().is_none_or(|plain| plain.contains('{')))
            .map(|(text, span)| (text, Place::new(source, span)))
            .collect(),
    }
}

fn literals(text: &Text) -> impl Iterator<Item = &str> {
    let in_parts = text.parts().iter().filter_map(|part| match part {
        Part::Literal(literal) => Some(&**literal),
        Part::Directive(_) => None,
    });
    text.as_plain().into_iter().chain(in_parts)
}

/// Returns each short text in braces, with its braces.
fn in_braces(literal: &str) -> impl Iterator<Item = &str> {
    literal.match_indices('{').filter_map(|(start, _)| {
        let inside = literal.as_bytes()[start + 1..].iter().take(MAX_BYTES_INSIDE);
        let length = inside.take_while(|byte| !b"{}".contains(byte)).count();
        literal.get(start..start + length + 2).filter(|typed| typed.ends_with('}'))
    })
}
