//! Columns of settings, such as `$when`.
//!
//! They are taken out of a grid before the stages see it, so that no rule mistakes them for results, keys or weights.
//! The cells that stay remember their row's settings, which become fields of the row at the end.

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use tablecast::internal::Span;
use tablecast::internal::model::Field;
use tablecast::internal::notation::Setting;

use super::cells::{Cell, Line, SettingsId, cell, filled, is_blank};
use super::recognise::{Heading, Key, is_chance_header, is_weight_header};
use super::reshape::{find_horizontal_table, transpose};

/// Returns the setting that a header names.
pub fn setting_in(header: &str) -> Option<Setting> {
    header.starts_with('$').then(|| Setting::from_name(header)).flatten()
}

/// The settings that have been taken out of a file's grids.
#[derive(Default)]
pub struct RowSettings {
    rows: Vec<TakenSettings>,
}

struct TakenSettings {
    fields: Vec<Field>,
    is_used: bool,
}

impl RowSettings {
    /// Takes the columns of settings out of a grid. Each reaches down from its header to the next header.
    pub fn take_from(&mut self, lines: &mut Vec<Line>) {
        if !lines.iter().any(|line| heads_settings(line)) {
            return;
        }
        if let Some(top) = find_horizontal_table(lines).filter(|&top| !heads_settings(&lines[top])) {
            let upright = transpose(&lines.split_off(top));
            lines.extend(upright);
        }
        let mut header: Option<Header> = None;
        for at in 0..lines.len() {
            let is_next_header =
                |line: &Line| heads_settings(line) || header.as_ref().is_some_and(|it| it.is_ended_by(line));
            if is_next_header(&lines[at]) {
                header = Header::read(&lines[at]);
                if let Some(header) = &header {
                    lines[at].iter_mut().for_each(|cell| cell.is_header = true);
                    header.remove_settings(&mut lines[at]);
                }
            } else if let Some(header) = header.as_ref().filter(|_| !is_title(lines, at, is_next_header)) {
                header.tables.iter().for_each(|table| self.take_row(table, &mut lines[at]));
                header.remove_settings(&mut lines[at]);
            }
        }
    }

    fn take_row(&mut self, table: &TableColumns, line: &mut Line) {
        static NAMES: LazyLock<[Arc<str>; 5]> = LazyLock::new(|| Setting::ALL.map(|setting| setting.name().into()));
        let field = |&(column, setting): &(usize, Setting)| {
            let Cell { text, span, .. } = line.get(column).filter(|cell| !cell.is_empty())?;
            let name = NAMES.iter().find(|name| ***name == *setting.name())?.clone();
            Some(Field { name, value: text.as_str().into(), span: *span })
        };
        let fields: Vec<Field> = table.settings.iter().filter_map(field).collect();
        if !fields.is_empty() {
            self.rows.push(TakenSettings { fields, is_used: false });
            let id = u32::try_from(self.rows.len()).ok().and_then(SettingsId::new);
            line.resize(line.len().max(table.columns.end), Cell::default());
            line[table.columns.clone()].iter_mut().for_each(|cell| cell.settings = id);
        }
    }

    pub fn count(&self) -> usize {
        self.rows.len()
    }

    /// Drops the settings after the first `count`, which are from a grid that was no table.
    pub fn truncate(&mut self, count: usize) {
        self.rows.truncate(count);
    }

    /// Returns the settings of the row that has these cells. With `only_unused`, those that a row already has are
    /// left out.
    pub fn fields_for(&mut self, cells: &[Cell], only_unused: bool) -> Vec<Field> {
        let mut ids: Vec<SettingsId> = cells.iter().filter_map(|cell| cell.settings).collect();
        ids.dedup();
        let mut fields = Vec::new();
        for id in ids {
            let taken = &mut self.rows[id.get() as usize - 1];
            if !(std::mem::replace(&mut taken.is_used, true) && only_unused) {
                fields.extend_from_slice(&taken.fields);
            }
        }
        fields
    }

    /// Returns the places of the settings that no row has.
    pub fn unused(&self) -> impl Iterator<Item = Span> {
        self.rows.iter().filter(|taken| !taken.is_used).map(|taken| taken.fields[0].span)
    }
}

/// Whether a row is a header with a setting and some other column.
fn heads_settings(line: &[Cell]) -> bool {
    line.iter().any(|cell| setting_in(&cell.text).is_some())
        && filled(line).find(|(_, it)| setting_in(&it.text).is_none()).is_some_and(|(_, it)| !Key::read(it).is_key())
}

/// Whether a row is a single cell between a blank row and a header. It may stand in a column of settings.
fn is_title(lines: &[Line], at: usize, is_header: impl Fn(&Line) -> bool) -> bool {
    is_blank(&lines[at - 1]) && filled(&lines[at]).count() == 1 && lines.get(at + 1).is_some_and(is_header)
}

/// What a column's header says that it holds.
#[derive(Clone, Copy, PartialEq)]
enum Holds {
    Nothing,
    Setting(Setting),
    /// Ranges or weights.
    Chances,
    Results,
}

impl Holds {
    fn under(Cell { text, .. }: &Cell) -> Holds {
        match setting_in(text) {
            Some(setting) => Holds::Setting(setting),
            None if text.is_empty() => Holds::Nothing,
            None if Heading::read(text).is_rolled() || is_weight_header(text) || is_chance_header(text) => {
                Holds::Chances
            }
            None => Holds::Results,
        }
    }
}

/// A header that has settings.
struct Header {
    holds: Vec<Holds>,
    /// The tables that stand side by side under it. Usually there is one.
    tables: Vec<TableColumns>,
}

struct TableColumns {
    columns: Range<usize>,
    settings: Vec<(usize, Setting)>,
}

impl Header {
    fn read(line: &[Cell]) -> Option<Header> {
        let holds: Vec<Holds> = heads_settings(line).then(|| line.iter().map(Holds::under).collect())?;
        let table = |pair: &[usize]| {
            let setting = |at: usize| if let Holds::Setting(setting) = holds[at] { Some((at, setting)) } else { None };
            TableColumns { columns: pair[0]..pair[1], settings: (pair[0]..pair[1]).filter_map(setting).collect() }
        };
        let tables = table_bounds(&holds).windows(2).map(table).collect();
        Some(Header { holds, tables })
    }

    /// Whether a row is the header of another table, which has no settings.
    fn is_ended_by(&self, line: &[Cell]) -> bool {
        let names_chances = |cell: &Cell| is_weight_header(&cell.text) || Heading::read(&cell.text).is_bare_dice();
        // Without the settings, its columns may have moved to the left.
        let others = self.holds.iter().enumerate().filter(|(_, holds)| !matches!(holds, Holds::Setting(_)));
        let mut chances = others.enumerate().filter(|(_, (_, holds))| **holds == Holds::Chances);
        chances.any(|(moved, (column, _))| {
            let own = cell(line, column);
            !own.is_empty() && Key::read(own) == Key::Text && (names_chances(own) || names_chances(cell(line, moved)))
        })
    }

    /// Between tables that stand side by side the cells are only emptied, so that each table stays under its title.
    fn remove_settings(&self, line: &mut Line) {
        let is_setting = |column: usize| matches!(self.holds.get(column), Some(Holds::Setting(_)));
        if self.tables.len() > 1 {
            line.iter_mut().enumerate().filter(|(column, _)| is_setting(*column)).for_each(|(_, it)| it.text.clear());
        } else {
            let mut columns = 0..;
            line.retain(|_| !columns.next().is_some_and(is_setting));
        }
    }
}

/// Returns the first column of each table under a header, and then the header's width. A table starts after an empty
/// header, or where the pattern of the columns starts again.
///
/// ```text
/// d6 | Sky | $when | d6 | Mood
/// ```
fn table_bounds(holds: &[Holds]) -> Vec<usize> {
    let last = |wanted: Holds| holds.iter().rposition(|&it| it == wanted).unwrap_or(0);
    let (last_result, last_chances) = (last(Holds::Results), last(Holds::Chances));
    // The kinds of column that the current table has, in the order in which they came.
    let (mut bounds, mut kinds) = (vec![0], Vec::new());
    for (column, &kind) in holds.iter().enumerate().filter(|(_, kind)| **kind != Holds::Nothing) {
        let is_complete = kinds.contains(&Holds::Results) && column <= last_result;
        let has_chances_again = kinds.contains(&Holds::Chances) && column <= last_chances;
        let starts_again = has_chances_again && (kind == kinds[0] || kind == Holds::Chances);
        if is_complete && (holds[column - 1] == Holds::Nothing || starts_again) {
            bounds.push(column);
            kinds.clear();
        }
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    bounds.push(holds.len());
    bounds
}
