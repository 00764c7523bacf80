//! A table as a header and rows of cells, for Markdown and CSV.

use tablecast::internal::model::Range;
use tablecast::internal::notation::Setting;
use tablecast::internal::spelling::{caption, key_for, loosely_equal};
use tablecast::internal::{Dice, quote};
use tablecast::{Error, Limits, Mode};

use super::flat::{FlatRow, FlatTable};
use super::ranges::for_each_run;
use super::{Losses, SizeBudget};
use crate::tags::Tag;

/// The memory that a cell needs in addition to its text.
const BYTES_PER_CELL: usize = size_of::<String>();

pub const WEIGHT: &str = "Weight";

pub struct Grid {
    /// `None` if the rows go by weight. Their ranges are then not written.
    pub dice: Option<String>,
    /// The headers of the result columns, and then those of the settings.
    pub headers: Vec<String>,
    /// Each row's rolls, and its cells in the text notation.
    pub rows: Vec<(Option<Range>, Vec<String>)>,
}

impl Grid {
    /// Returns the header and then the rows, each with its first cell for the dice if there are any.
    pub fn into_lines(self) -> Vec<Vec<String>> {
        let line = |first: Option<String>, rest: Vec<String>| first.into_iter().chain(rest).collect();
        let rows = self.rows.into_iter().map(|(range, cells)| line(range.map(|range| range.to_string()), cells));
        [line(self.dice, self.headers)].into_iter().chain(rows).collect()
    }
}

/// Whether a table is written without dice. Ranges would not do for a deck, whose weights are its numbers of copies.
fn goes_by_weight(flat: &FlatTable) -> bool {
    flat.is_weighted && flat.mode != Mode::Random
}

/// Which of a row's parts have a column.
struct Layout {
    label: bool,
    columns: usize,
    description: bool,
    /// It is there even if all weights are 1, so that a reader is sure of the header.
    weight: bool,
    settings: Vec<Setting>,
}

pub fn grid(flat: &FlatTable, budget: &mut SizeBudget, losses: &mut Losses) -> Result<Grid, Error> {
    warn_of_losses(flat, losses);
    let has_label = |row: &FlatRow| !row.label.is_empty() || !row.next.is_empty();
    let has_setting = |setting: &Setting| {
        !flat.overlap_all && flat.rows.iter().flat_map(|row| &row.settings).any(|(own, _)| own == setting)
    };
    let layout = Layout {
        label: flat.columns.is_empty() || flat.label_header.is_some() || flat.rows.iter().any(has_label),
        columns: flat.columns.len(),
        description: flat.rows.iter().any(|row| !row.description.is_empty()),
        weight: goes_by_weight(flat),
        settings: Setting::ALL.into_iter().filter(has_setting).collect(),
    };
    let mut grid = Grid {
        dice: (!layout.weight).then(|| header_dice(&flat.dice)),
        headers: layout.headers(flat),
        rows: Vec::new(),
    };

    let mut cells = |row| {
        let cells = layout.cells(row);
        let size = cells.iter().map(|cell| cell.len() + BYTES_PER_CELL).sum();
        budget.spend(size, &flat.place).map(|()| cells)
    };
    if flat.overlap_all && !layout.weight {
        for_each_run(flat.rows.iter().map(|row| row.range), |run, claiming| {
            let mut joined = vec![String::new(); grid.headers.len()];
            for &row in claiming {
                joined.iter_mut().zip(cells(&flat.rows[row])?).for_each(|(all, cell)| append(all, &cell));
            }
            grid.rows.push((Some(run), joined));
            Ok::<_, Error>(())
        })?;
    } else {
        for row in flat.rows.iter().filter(|row| layout.weight || row.range.is_some()) {
            grid.rows.push((row.range.filter(|_| !layout.weight), cells(row)?));
        }
    }
    Ok(grid)
}

/// A header must have dice in it, so a constant such as `3` is written `d1+2`.
fn header_dice(dice: &str) -> String {
    match Dice::parse(dice, &Limits::default()).ok().and_then(|dice| dice.constant()) {
        Some(1) => "d1".to_owned(),
        Some(total) => format!("d1{:+}", total - 1),
        None => dice.to_owned(),
    }
}

/// The table's heading, from which a reader derives its key. The title is used only if it gives the right key, because
/// other tables may refer to that.
pub fn heading(flat: &FlatTable, key: &str, losses: &mut Losses) -> String {
    match flat.about.and_then(|about| about.title.as_ref()) {
        Some(title) if loosely_equal(&key_for(title), key) => return title.clone(),
        Some(title) => flat.warn(losses, format_args!("its heading is its key, and not its title {}", quote(title))),
        None => {}
    }
    Some(caption(key)).filter(|heading| key_for(heading) == key).unwrap_or_else(|| key.to_owned())
}

/// Returns the tag that a table's heading needs, with a space before it, or else nothing.
pub fn mode_tag(flat: &FlatTable) -> String {
    if flat.mode == Mode::Random { String::new() } else { format!(" {}", Tag::Rows(flat.mode)) }
}

/// The nearest key that can be derived from a heading.
pub fn heading_key(key: &str) -> String {
    Some(key_for(key)).filter(|key| !key.is_empty()).unwrap_or_else(|| "table".to_owned())
}

fn append(list: &mut String, item: &str) {
    list.extend([if list.is_empty() || item.is_empty() { "" } else { ", " }, item]);
}

fn warn_of_losses(flat: &FlatTable, losses: &mut Losses) {
    if flat.overlap_all {
        flat.warn(losses, "rows that come up together are joined into one");
        flat.rows.iter().for_each(|row| flat.warn_of_lost_settings(row, losses));
    }
    if let Some(row) = flat.rows.iter().find(|row| row.range.is_none() && !goes_by_weight(flat)) {
        losses.warn(&flat.key, &row.place, "rows that can never come up are left out");
    }
    if flat.columns.iter().any(|(_, is_shown)| !is_shown) && flat.rows.iter().any(|row| !row.label.is_empty()) {
        flat.warn(losses, "columns that a roll did not show will be shown");
    }
    if let Some(row) = flat.rows.iter().find(|row| !row.description.is_empty()) {
        losses.warn(&flat.key, &row.place, "descriptions become a column");
    }
}

impl Layout {
    fn headers(&self, flat: &FlatTable) -> Vec<String> {
        let is_free = |name: &str| flat.columns.iter().all(|(column, _)| !column.eq_ignore_ascii_case(name));
        let free = |name: &str| if is_free(name) { name.to_owned() } else { format!("{name} text") };
        let label = self.label.then(|| flat.label_header.map_or_else(|| free("Result"), str::to_owned));
        let columns = flat.columns.iter().map(|(name, _)| (*name).to_owned());
        let settings = self.settings.iter().map(|setting| setting.name().to_owned());
        let others = columns.chain(self.description.then(|| free("Description")));
        label.into_iter().chain(others).chain(self.weight.then(|| WEIGHT.to_owned())).chain(settings).collect()
    }

    fn cells(&self, row: &FlatRow) -> Vec<String> {
        let mut columns = vec![String::new(); self.columns];
        row.cells.iter().for_each(|(column, text)| columns[*column].clone_from(text));
        let label = self.label.then(|| row.label_and_rolls());
        let setting = |setting: &Setting| row.settings.iter().find(|it| it.0 == *setting).map(|it| it.1.clone());
        let settings = self.settings.iter().map(|it| setting(it).unwrap_or_default());
        label
            .into_iter()
            .chain(columns)
            .chain(self.description.then(|| row.description.clone()))
            .chain(self.weight.then(|| row.weight.to_string()))
            .chain(settings)
            .collect()
    }
}
