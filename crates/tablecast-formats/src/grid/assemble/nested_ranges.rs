//! Tables in which some rows have a table of their own, listed under them in the same column.

use tablecast::Limits;
use tablecast::internal::model::{Range, Written};

use super::draft::{Draft, Entry};
use crate::grid::recognise::{Coverage, follows};

/// How many rolls one result may take.
const MAX_DEPTH: usize = 4;

impl Draft {
    /// Moves each run of rows whose keys start again into a second roll for the row above the run. It changes
    /// nothing unless every run, and what is left, is a whole dice table.
    ///
    /// ```text
    /// d6  | Crate
    /// 1-2 | Food
    /// 1-3 | oats
    /// 4-6 | cod
    /// 3-6 | Tools
    /// ```
    pub fn nest_ranges(&mut self, source: &str, limits: &Limits) {
        if self.entries.iter().any(|entry| entry.inner.is_some()) || self.coverage().overlaps == 0 {
            return;
        }
        let Some(ranges) = self.entries.iter().map(|it| it.chosen_by.range()).collect::<Option<Vec<_>>>() else {
            return;
        };
        let totals = self.totals(limits);
        let are_whole = |depths: &Vec<usize>| are_whole_tables(&ranges, depths, totals);
        let by_keys = || {
            let depths = find_depths(&ranges, totals.map_or(self.coverage().high, |(_, high)| high))?;
            // If only the last row has rows under it, they may as well be a second table that lacks its title.
            let last = depths.iter().rposition(|&depth| depth == 0).unwrap_or(0);
            let is_announced = self.entries[last].cells.iter().any(|cell| cell.text.ends_with(':'));
            (is_announced || depths[..last].contains(&1)).then_some(depths)
        };
        if let Some(depths) =
            depths_by_indent(&self.entries, source).filter(are_whole).or_else(|| by_keys().filter(are_whole))
        {
            let mut rows = std::mem::take(&mut self.entries).into_iter().zip(depths).peekable();
            self.entries = self.take_rows(&mut rows, 0, limits);
        }
    }

    /// Takes the next rows of this depth, each with the deeper rows under it as its second roll.
    fn take_rows(
        &self,
        rows: &mut std::iter::Peekable<impl Iterator<Item = (Entry, usize)>>,
        depth: usize,
        limits: &Limits,
    ) -> Vec<Entry> {
        let mut taken = Vec::new();
        while let Some((mut entry, _)) = rows.next_if(|&(_, own)| own == depth) {
            let entries = self.take_rows(rows, depth + 1, limits);
            if let Some(span) = entries.first().map(|first| first.span) {
                let mut inner = Draft { span, headers: self.headers.clone(), entries, ..Draft::default() };
                let fits = self.totals(limits).is_some_and(|(low, high)| inner.coverage().matches_totals(low, high));
                inner.dice = self.dice.as_ref().filter(|_| fits).map(|dice| Written::new(dice.text.clone(), span));
                entry.inner = Some(Box::new(inner));
            }
            taken.push(entry);
        }
        taken
    }
}

/// Returns how deep each row is nested, or `None` if no row is indented under another.
///
/// ```text
/// 1-2 Food
///     1 oats
///     2 cod
/// 3-4 Tools
/// ```
fn depths_by_indent(entries: &[Entry], source: &str) -> Option<Vec<usize>> {
    const TAB_WIDTH: usize = 4;
    // The indent at each depth that is still open. One space more or less only lines up the numbers.
    let mut open: Vec<usize> = Vec::new();
    let depth = |entry: &Entry| {
        let before = source.get(..entry.span.start as usize)?;
        let margin = &before[before.trim_end_matches([' ', '\t']).len()..];
        let starts_line = before.len() == margin.len() || before[..before.len() - margin.len()].ends_with(['\n', '\r']);
        let indent: usize = margin.chars().map(|c| if c == '\t' { TAB_WIDTH } else { 1 }).sum();
        open.retain(|&outer| outer + 1 < indent);
        open.push(indent);
        (starts_line && open.len() <= MAX_DEPTH).then_some(open.len() - 1)
    };
    entries.iter().map(depth).collect::<Option<Vec<_>>>().filter(|depths| depths.contains(&1))
}

/// Returns how deep each row is nested, or `None` if a key neither follows an earlier one nor starts again.
fn find_depths(ranges: &[Range], highest: i64) -> Option<Vec<usize>> {
    let starts = |range: &Range| range.low == 1 || range.low == ranges[0].low;
    // The latest key at each depth that is still open.
    let mut open: Vec<Range> = Vec::new();
    let mut depths = Vec::with_capacity(ranges.len());
    for (index, &range) in ranges.iter().enumerate() {
        let mut continued = (0..open.len()).filter(|&depth| follows(open[depth], range));
        // A key may follow both an outer and an inner one. It is an outer key if rows are nested under it, or if
        // the outer rows would otherwise never reach their end.
        let is_outer = ranges.get(index + 1).map_or(range.high == highest, starts);
        let depth = if is_outer { continued.next() } else { continued.next_back() };
        let depth = depth.or((starts(&range) && open.len() < MAX_DEPTH).then_some(open.len()))?;
        open.truncate(depth);
        open.push(range);
        depths.push(depth);
    }
    Some(depths)
}

/// Whether the outermost rows cover the dice, and each nested run covers some dice.
fn are_whole_tables(ranges: &[Range], depths: &[usize], totals: Option<(i64, i64)>) -> bool {
    let is_whole = |run: &[(&Range, &usize)], depth: usize| {
        let keys = Coverage::of_ranges(run.iter().filter(|row| *row.1 == depth).map(|row| *row.0).collect());
        let fits_own_dice = totals.is_some_and(|(low, high)| keys.matches_totals(low, high));
        let fits_other_dice = keys.fits_common_dice() || (depth > 0 && keys.high <= 3);
        keys.count > 1 && (fits_own_dice || (fits_other_dice && (depth > 0 || totals.is_none())))
    };
    let rows: Vec<_> = ranges.iter().zip(depths).collect();
    (0..MAX_DEPTH).all(|depth| rows.split(|row| *row.1 < depth).all(|run| run.is_empty() || is_whole(run, depth)))
}
