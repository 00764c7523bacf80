//! The places in the files that name a table, for editors.

use std::sync::Arc;

use super::scope::tables_in;
use super::{Library, TablePart};
use crate::notation::{self, NamedTable, Target};
use crate::program::{Context, Kind, Origin, Program, TableId};
use crate::source::{Place, Span};

/// A name in a file, and the table or subtable that it finds.
pub struct Mention<'a> {
    pub place: Place,
    pub part: TablePart<'a>,
}

impl<'a> Mention<'a> {
    pub fn in_file(library: &'a Library, file: &str) -> impl Iterator<Item = Mention<'a>> {
        tables_in(&library.program, file).flat_map(|id| in_table(&library.program, id))
    }

    pub fn in_all_files(library: &'a Library) -> impl Iterator<Item = Mention<'a>> {
        let tables = library.program.tables.listed().filter(|(_, table)| !table.is_built_in());
        tables.flat_map(|(id, _)| in_table(&library.program, id))
    }
}

fn in_table(program: &Program, id: TableId) -> Vec<Mention<'_>> {
    let (table, context) = (&program.tables[id], Context { program, table: Some(id), suggest: false });
    let in_file = |span| Place::new(&table.place.source, span);
    let mut targets: Vec<(&str, Place)> = table.dependencies.iter().map(|it| (&*it.text, in_file(it.span))).collect();
    targets.extend(table.controller_list.as_deref().map(|list| (list, table.place.clone())));
    if let Kind::Macro(items) = &table.kind {
        targets.extend(items.iter().map(|item| (&*item.typed, item.place.clone())));
    }
    let mention = |(typed, place): (&str, Place)| {
        Some(Mention { place: place.narrow(typed), part: find(context, &context.parse_target(typed).ok()?)? })
    };
    let mut mentions: Vec<_> = targets.into_iter().filter_map(mention).collect();
    for content in table.subtables().map(|it| program.content(it)).filter(|content| content.table == id) {
        for row in &content.rows {
            mentions.extend(row.details.iter().flat_map(|details| details.next.iter().flatten()).map(|&next| {
                Mention {
                    place: in_file(row.span).narrow(&program.subtables[next].name),
                    part: TablePart::new(program, id, Some(next)),
                }
            }));
        }
    }
    let mut origins: Vec<_> = program.texts(id).iter().filter_map(|it| Some(&it.directives().next()?.origin)).collect();
    origins.dedup_by(|a, b| Arc::ptr_eq(a, b));
    mentions.extend(origins.into_iter().flat_map(|origin| in_text(context, origin)));
    mentions
}

fn in_text<'a>(context: Context<'a>, origin: &Origin) -> Vec<Mention<'a>> {
    let whole = origin.place.narrow(&origin.text);
    let is_as_typed = whole.source.slice(whole.span) == origin.text;
    let mention = |named: NamedTable| {
        let part = match (named.is_name_list, named.is_complete) {
            (true, true) => TablePart::new(context.program, context.find_name_list(named.name.trim()).ok()?, None),
            (true, false) => return None,
            (false, true) => find(context, &context.parse_target(&named.name).ok()?)?,
            (false, false) => match named.name.split_once('[') {
                Some((before_filter, _)) => find(context, &Target::parse(before_filter).ok()?)?,
                None => find(context, &Target::parse_start(&named.name)?.0)?,
            },
        };
        let start = whole.span.start as usize;
        let span = match is_as_typed {
            true => Span::new(start + named.span.start, start + named.span.end),
            false => respelled_span(origin, &named),
        };
        Some(Mention { place: Place::new(&whole.source, span), part })
    };
    let tree = notation::parse(&origin.text, &context.program.limits);
    notation::named_tables(&origin.text, &tree).into_iter().filter_map(mention).collect()
}

/// A subtable that does not exist still leads to its table.
fn find<'a>(context: Context<'a>, target: &Target) -> Option<TablePart<'a>> {
    let table = context.find_target_table(target).ok()?;
    let subtable = target.subtable.as_ref().and_then(|name| context.find_subtable(table, name).ok());
    Some(TablePart::new(context.program, table, subtable))
}

/// Finds a name in a file that spells its text in another way, with JSON's escapes or in another tool's notation. Of
/// several places that look alike, it takes the one that has as many others before it as it has in the text.
fn respelled_span(origin: &Origin, named: &NamedTable) -> Span {
    /// Counting is slow in a huge text, where all such places are taken to be the first.
    const MAX_BYTES_COUNTED: usize = 16 << 10;
    let Origin { text, place: Place { source, span }, .. } = origin;
    let same_in_file = |from: usize| {
        let part = &text[from..named.span.end];
        let earlier = if from < MAX_BYTES_COUNTED { text[..from].matches(part).count() } else { 0 };
        let end = span.start as usize + source.slice(*span).match_indices(part).nth(earlier)?.0 + part.len();
        Some(Span::new(end - named.span.len(), end))
    };
    same_in_file(named.directive.start).or_else(|| same_in_file(named.span.start)).unwrap_or(*span)
}
