//! Flattens tables for the formats that have no subtables. Each subtable becomes a table of its own, and references
//! to it are rewritten.

mod items;
mod keys;
mod references;
mod rows;

pub use items::Item;
use keys::{Keys, TableKeys, left_out_as};
use tablecast::internal::model::{About, File, Kind, Range, Subtable, Table, Weight};
use tablecast::internal::notation::{Setting, escape};
use tablecast::internal::spelling::caption;
use tablecast::internal::{Diagnose, Place, quote};
use tablecast::{Code, Error, Mode};

use super::{Losses, ranges};
use crate::tags::Tag;

/// In bytes. A key or a title is repeated in every reference to its table, so a long one would multiply.
const LONGEST_NAME: usize = 1000;

pub struct FlatTable<'m> {
    pub key: String,
    /// The original table's title, description and so on. `None` for a table that was made from a subtable.
    pub about: Option<&'m About>,
    pub place: Place,
    pub dice: String,
    /// Whether the dice and the ranges were made from weights.
    pub is_weighted: bool,
    pub mode: Mode,
    /// Whether it was a Markdown template.
    pub is_template: bool,
    /// For a record or a name list, its tag and its items. It then has no rows.
    pub items: Option<(Tag, Vec<Item>)>,
    pub overlap_all: bool,
    /// The header of the column that is the label, if it has one.
    pub label_header: Option<&'m str>,
    /// The other columns, and whether a roll shows each.
    pub columns: Vec<(&'m str, bool)>,
    pub rows: Vec<FlatRow>,
}

pub struct FlatRow {
    pub place: Place,
    /// `None` for a row that cannot come up.
    pub range: Option<Range>,
    pub weight: Weight,
    pub label: String,
    pub description: String,
    /// The position of a column, and its text.
    pub cells: Vec<(usize, String)>,
    pub settings: Vec<(Setting, String)>,
    pub next: Vec<NextRoll>,
}

/// A roll that follows a row.
pub struct NextRoll {
    /// Empty if the roll is shown without one.
    pub caption: String,
    /// A `{{table:…}}` in the text notation.
    pub directive: String,
}

impl FlatRow {
    fn new(place: Place) -> FlatRow {
        let (label, description) = Default::default();
        FlatRow {
            place,
            range: Some(Range::new(1, 1)),
            weight: Weight::default(),
            label,
            description,
            cells: vec![],
            settings: vec![],
            next: vec![],
        }
    }

    /// The label, and then the rolls that follow it.
    pub fn label_and_rolls(&self) -> String {
        let rolls = self.next.iter().map(|NextRoll { caption, directive }| match caption.as_str() {
            "" => directive.clone(),
            _ => format!("{}: {directive}", escape(caption)),
        });
        let label = Some(self.label.clone()).filter(|label| !label.is_empty());
        label.into_iter().chain(rolls).collect::<Vec<_>>().join(", ")
    }
}

impl FlatTable<'_> {
    pub fn title(&self) -> String {
        self.about.and_then(|about| about.title.clone()).unwrap_or_else(|| caption(&self.key))
    }

    pub fn warn(&self, losses: &mut Losses, what: impl std::fmt::Display) {
        losses.warn(&self.key, &self.place, what);
    }

    pub fn warn_of_lost_settings(&self, row: &FlatRow, losses: &mut Losses) {
        for (setting, _) in &row.settings {
            let what = match setting {
                Setting::When => "`$when` is left out, so its row can always come up",
                Setting::Once => "`$once` is left out, so its row can come up again",
                Setting::Weight => "`$weight` is left out, so its row has a fixed chance",
                Setting::Id => "the rows' ids are left out",
                Setting::Event => "events are left out",
            };
            losses.warn(&self.key, &row.place, what);
        }
    }

    pub fn error(&self, code: Code, why: &str) -> Error {
        Error::error(code, format!("{}: {why}", quote(&self.key))).or_at(&self.place)
    }
}

/// Flattens every table. `fit_key` turns a key into the nearest one that the output format can hold. A format
/// that `holds_items` has records and name lists.
pub fn flatten<'m>(
    files: &'m [File],
    fit_key: impl Fn(&str) -> String,
    holds_items: bool,
    losses: &mut Losses,
) -> Result<Vec<FlatTable<'m>>, Error> {
    let tables: Vec<_> = files.iter().flat_map(|file| file.tables.iter().map(move |table| (file, table))).collect();
    let is_long = |table: &Table| table.key.len().max(table.about.title.as_ref().map_or(0, String::len)) > LONGEST_NAME;
    if let Some((file, table)) = tables.iter().find(|(_, table)| is_long(table)) {
        let message = format!("this key or title is longer than the limit of {LONGEST_NAME} bytes");
        return Err(Error::error(Code::Limit, message).at(&file.source, table.span));
    }
    let keys = Keys::new(files, fit_key, holds_items);
    let mut flats = Vec::new();
    for (position, &(file, table)) in tables.iter().enumerate() {
        let mut flattener = Flattener { file, table, position, keys: &keys, losses };
        flattener.table(&mut flats, holds_items)?;
    }
    match (flats.is_empty(), losses.warnings.first()) {
        (true, Some(loss)) => Err(loss.clone().with_severity(tablecast::Severity::Error)),
        _ => Ok(flats),
    }
}

struct Flattener<'f, 'm> {
    file: &'m File,
    table: &'m Table,
    /// The table's position in `keys`.
    position: usize,
    keys: &'f Keys<'m>,
    losses: &'f mut Losses,
}

impl<'f, 'm> Flattener<'f, 'm> {
    fn own_keys(&self) -> &'f TableKeys<'m> {
        &self.keys.tables[self.position]
    }

    fn place(&self, span: tablecast::internal::Span) -> Place {
        Place::new(&self.file.source, span)
    }

    fn warn(&mut self, place: &Place, what: impl std::fmt::Display) {
        self.losses.warn(&self.table.key, place, what);
    }

    fn table(&mut self, flats: &mut Vec<FlatTable<'m>>, holds_items: bool) -> Result<(), Error> {
        let (table, keys) = (self.table, self.own_keys());
        let place = self.place(table.span);
        if let Some(kind) = left_out_as(table, holds_items) {
            self.warn(&place, format_args!("this format cannot hold {kind}, so it is left out"));
            return Ok(());
        }
        self.warn_of_losses(&place);
        let first = flats.len();
        let main = keys.main_subtable;
        if let Some(items) = self.items(&place) {
            flats.push(FlatTable { items: Some(items), ..self.empty(&keys.key, place) });
        } else if main.is_none() {
            flats.push(self.combined_rolls(place));
        }
        let others = (0..table.subtables.len()).filter(|&position| Some(position) != main);
        for position in main.into_iter().chain(others) {
            flats.push(self.subtable(&table.subtables[position], &keys.subtable_keys[position])?);
        }
        flats[first].about = Some(&table.about);
        Ok(())
    }

    fn warn_of_losses(&mut self, place: &Place) {
        let (table, about) = (self.table, &self.table.about);
        let lost = [
            ("`author`", about.author.as_ref().is_some_and(|author| !author.is_empty())),
            ("`source`", about.source.as_ref().is_some_and(|source| !source.is_empty())),
            ("`tags`", !about.tags.is_empty()),
            ("`dependencies`", !table.dependencies.is_empty()),
            ("`words`", !table.plurals.is_empty() || !table.articles.is_empty()),
            ("`$was`", !table.former_keys.is_empty()),
            ("`$allow`", !table.allowed.is_empty()),
        ];
        let lost: Vec<_> = lost.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect();
        if !lost.is_empty() {
            self.warn(place, format_args!("this format has no place for its {}", lost.join(", ")));
        }
        let key = &self.own_keys().key;
        if !tablecast::internal::spelling::loosely_equal(key, &table.key) {
            self.warn(place, format_args!("its key becomes {}", quote(key)));
        }
        if table.subtables.len() > 1 {
            let last = table.subtables.len() - 1;
            let example = if self.own_keys().main_subtable == Some(last) { 0 } else { last };
            let example = quote(&self.own_keys().subtable_keys[example]);
            self.warn(place, format_args!("each subtable becomes a table of its own, such as {example}"));
        }
    }

    fn empty(&self, key: &str, place: Place) -> FlatTable<'m> {
        FlatTable {
            key: key.to_owned(),
            about: None,
            place,
            dice: "d1".to_owned(),
            is_weighted: true,
            mode: Mode::Random,
            is_template: self.table.is_template,
            items: None,
            overlap_all: false,
            label_header: None,
            columns: Vec::new(),
            rows: Vec::new(),
        }
    }

    /// Turns a macro or a sequence into a table with one row, which rolls each item.
    fn combined_rolls(&mut self, place: Place) -> FlatTable<'m> {
        let mut row = FlatRow::new(place.clone());
        row.next = match &self.table.kind {
            Kind::Macro(items) => items.iter().map(|item| self.macro_roll(item)).collect(),
            _ => self.table.sequence.iter().map(|name| self.subtable_roll(name)).collect(),
        };
        FlatTable { rows: vec![row], ..self.empty(&self.own_keys().key, place) }
    }

    fn subtable(&mut self, subtable: &'m Subtable, key: &str) -> Result<FlatTable<'m>, Error> {
        let mut flat = self.empty(key, Place::new(subtable.source(&self.file.source), subtable.span));
        (flat.mode, flat.overlap_all) = (subtable.mode, subtable.overlap_all);
        self.rows(subtable, &mut flat);
        if let Some(dice) = &subtable.dice {
            (flat.dice, flat.is_weighted) = (dice.text.trim().to_owned(), false);
            return Ok(flat);
        }
        let too_fine = || flat.error(Code::NotConverted, "no die has faces enough to give these weights exactly");
        let (dice, ranges) = ranges::from_weights(subtable.rows.iter().map(|row| row.weight)).ok_or_else(too_fine)?;
        flat.dice = dice;
        flat.rows.iter_mut().zip(ranges).for_each(|(row, range)| row.range = range);
        Ok(flat)
    }
}
