//! Writes RollTables as Foundry VTT 13 exports them.

pub(super) mod formula;
mod odds;
mod text;

use std::collections::{HashMap, HashSet};

use tablecast::internal::model::{File, Range};
use tablecast::internal::notation::{Directive, Target};
use tablecast::internal::spelling::key_for;
use tablecast::{Error, Mode};

use super::flat::{FlatRow, FlatTable, NextRoll, flatten};
use super::json::Json;
use super::references::parse;
use super::{Losses, SizeBudget};

/// Foundry migrates documents from older versions, and refuses those from newer ones.
const CORE_VERSION: &str = "13.341";

/// Foundry fails when a roll follows more links than this from table to table.
const MAX_LINK_DEPTH: usize = 5;

/// What a link to a table needs.
struct LinkTarget {
    id: String,
    name: String,
}

struct Writer<'w, 'l> {
    flat: &'w FlatTable<'w>,
    link_targets: &'w HashMap<String, LinkTarget>,
    losses: &'l mut Losses,
    /// The ids of the tables that its results roll.
    rolled: HashSet<&'w str>,
}

pub fn write(files: &[File], losses: &mut Losses) -> Result<String, Error> {
    let flats = flatten(files, str::to_owned, false, losses)?;
    let mut ids = HashSet::new();
    let link_target = |flat: &FlatTable| {
        let is_usable = |id: &String| id.len() == 16 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let own = flat.about.and_then(|about| about.id.clone()).filter(|id| is_usable(id) && ids.insert(id.clone()));
        (flat.key.clone(), LinkTarget { id: own.unwrap_or_else(|| make_id(&flat.key)), name: flat.title() })
    };
    let link_targets: HashMap<_, _> = flats.iter().map(link_target).collect();
    let mut budget = SizeBudget::new();
    let (mut tables, mut links) = (Vec::new(), HashMap::new());
    for flat in &flats {
        let mut writer = Writer { flat, link_targets: &link_targets, losses, rolled: HashSet::new() };
        tables.push(writer.table(&mut budget)?);
        links.insert(link_targets[&flat.key].id.as_str(), writer.rolled);
    }
    let too_deep = too_deeply_linked(&links);
    for flat in flats.iter().filter(|flat| too_deep.contains(link_targets[&flat.key].id.as_str())) {
        let what =
            format_args!("Foundry fails on a roll that follows more than {MAX_LINK_DEPTH} links, as this one can");
        flat.warn(losses, what);
    }
    if let [_, second, ..] = &flats[..] {
        let what = "Foundry's Import Data takes one table, and this file is a list of them; import it with a script \
                    macro: `RollTable.createDocuments(LIST, {keepId: true})`";
        second.warn(losses, what);
    }
    Ok(<[Json; 1]>::try_from(tables).map_or_else(Json::List, |[only]| only).into_file())
}

/// Returns the tables from which a chain of more than [`MAX_LINK_DEPTH`] links starts. A loop is such a chain.
fn too_deeply_linked<'t>(links: &HashMap<&'t str, HashSet<&str>>) -> HashSet<&'t str> {
    (0..=MAX_LINK_DEPTH).fold(links.keys().copied().collect(), |starts: HashSet<&str>, _| {
        links.iter().filter(|(_, rolled)| rolled.iter().any(|id| starts.contains(id))).map(|(id, _)| *id).collect()
    })
}

/// Sixteen letters and digits that depend only on the key (FNV-1a), so that output is repeatable.
fn make_id(key: &str) -> String {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", key.bytes().fold(0xcbf2_9ce4_8422_2325, mix))
}

impl<'w> Writer<'w, '_> {
    fn table(&mut self, budget: &mut SizeBudget) -> Result<Json, Error> {
        let flat = self.flat;
        let LinkTarget { id, name } = &self.link_targets[&flat.key];
        if !matches!(flat.mode, Mode::Random | Mode::Deck) {
            flat.warn(self.losses, format_args!("Foundry has no `{}` order, and rolls it at random", flat.mode.name()));
        }
        let (formula, claims) = odds::formula_and_ranges(flat, self.losses)?;
        let mut results = Vec::new();
        for (row, ranges) in flat.rows.iter().zip(claims) {
            if ranges.is_empty() {
                self.losses.warn(&flat.key, &row.place, "rows that can never come up are left out");
            }
            flat.warn_of_lost_settings(row, self.losses);
            let contents = self.results(row);
            for (range, content) in ranges.iter().flat_map(|range| contents.iter().map(move |it| (*range, it))) {
                if let Content::Link(table) = content {
                    self.rolled.insert(&table.id);
                }
                let line = result(content, range).to_line();
                budget.spend(line.len(), &row.place)?;
                results.push(Json::Leaf(line));
            }
        }
        let description = flat.about.and_then(|about| about.description.as_deref()).unwrap_or_default();
        let key = || Json::object([("tablecast", Json::object([("key", Json::text(&flat.key))]))]);
        Ok(Json::properties([
            ("_id", Some(Json::text(id))),
            ("name", Some(Json::text(name))),
            ("description", Some(Json::text(&text::escape_html(description)))),
            ("formula", Some(Json::text(&formula))),
            ("replacement", Some(Json::bare(flat.mode != Mode::Deck))),
            ("displayRoll", Some(Json::bare(true))),
            ("results", Some(Json::List(results))),
            ("flags", (key_for(name) != flat.key).then(key)),
            ("_stats", Some(Json::object([("coreVersion", Json::text(CORE_VERSION))]))),
        ]))
    }

    /// The table that a directive rolls, if it is a `{table:KEY}` for a table of this file and asks for nothing more.
    fn linked(&self, directive: &Directive) -> Option<&'w LinkTarget> {
        let text = text::literal_argument(directive, "table")?;
        let Ok(Target { key, subtable: None, column: None, roll: None, count: None, .. }) = Target::parse(&text) else {
            return None;
        };
        self.link_targets.get(key.as_deref().unwrap_or(&self.flat.key))
    }

    /// Returns a row's results. Foundry draws every result whose range has the roll, so each roll that follows the row
    /// is one more result with the same range.
    fn results(&mut self, row: &FlatRow) -> Vec<Content<'w>> {
        let mut results = Vec::new();
        let lines = self.lines(row);
        let label = parse(&row.label);
        let link = label.as_directive().and_then(|directive| self.linked(directive));
        let name = label.as_literal().filter(|name| !name.is_empty() && !lines.is_empty());
        if let Some(link) = link {
            results.push(Content::Link(link));
            results.extend((!lines.is_empty()).then(|| Content::Text(String::new(), lines.join("<br>"))));
        } else if let Some(name) = name {
            results.push(Content::Text(name.into_owned(), lines.join("<br>")));
        } else if !row.label.is_empty() || !lines.is_empty() || row.next.is_empty() {
            let label = Some(self.html(&row.label, row)).filter(|label| !label.is_empty());
            results.push(Content::Text(String::new(), label.into_iter().chain(lines).collect::<Vec<_>>().join("<br>")));
        }
        for NextRoll { directive, .. } in &row.next {
            results.push(match parse(directive).as_directive().and_then(|directive| self.linked(directive)) {
                Some(link) => Content::Link(link),
                None => Content::Text(String::new(), self.html(directive, row)),
            });
        }
        results
    }

    /// What a roll shows under the label: the columns, then the description.
    fn lines(&mut self, row: &FlatRow) -> Vec<String> {
        let mut lines = Vec::new();
        for (column, cell) in row.cells.iter().filter(|(_, cell)| !cell.is_empty()) {
            let (header, is_shown) = self.flat.columns[*column];
            let what = match is_shown || row.label.is_empty() {
                true => {
                    lines.push(format!("{}: {}", text::escape_html(header), self.html(cell, row)));
                    "Foundry has no columns, so they become lines of the description"
                }
                false => "columns that a roll does not show are left out",
            };
            self.losses.warn(&self.flat.key, &row.place, what);
        }
        lines.extend((!row.description.is_empty()).then(|| self.html(&row.description, row)));
        lines
    }
}

enum Content<'w> {
    /// A name, which is plain text, and a description in HTML.
    Text(String, String),
    Link(&'w LinkTarget),
}

fn result(content: &Content, range: Range) -> Json {
    let (kind, name, description, link) = match content {
        Content::Text(name, description) => ("text", name, description.as_str(), None),
        Content::Link(table) => ("document", &table.name, "", Some(format!("RollTable.{}", table.id))),
    };
    Json::properties([
        ("type", Some(Json::text(kind))),
        ("range", Some(Json::list([range.low, range.high], Json::bare))),
        ("weight", Some(Json::bare((range.high - range.low + 1).min(super::ranges::LARGEST)))),
        ("name", Some(Json::text(name))),
        ("description", Some(Json::text(description))),
        ("documentUuid", link.as_deref().map(Json::text)),
        ("drawn", Some(Json::bare(false))),
    ])
}
