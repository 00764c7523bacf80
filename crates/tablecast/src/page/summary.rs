//! The list of all tables. It is made after every edit, so it has only what is quick to find.

use crate::library::{Library, TableInfo};
use crate::model::Standing;

#[derive(serde::Serialize)]
#[serde(rename_all = "camelCase")]
struct Summary<'a> {
    key: &'a str,
    title: &'a str,
    kind: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    description: Option<&'a str>,
    tags: Vec<&'a str>,
    mode: &'a str,
    subtables: Vec<&'a str>,
    /// Whether [`Library::tables`] leaves it out.
    is_unlisted: bool,
}

/// Returns a JSON list that describes every table, the loose ones too.
pub fn summaries(library: &Library) -> String {
    crate::json::to_string(&library.all_tables().map(summary).collect::<Vec<_>>())
}

fn summary(info: TableInfo<'_>) -> Summary<'_> {
    Summary {
        key: info.key(),
        title: info.title(),
        kind: info.kind(),
        file: info.file(),
        line: info.line(),
        description: info.description(),
        tags: info.tags().collect(),
        mode: info.mode().name(),
        subtables: info.subtables().collect(),
        is_unlisted: info.table().standing == Standing::Loose,
    }
}
