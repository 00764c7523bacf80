//! A column that holds keys, and how it compares with other such columns.

use crate::grid::cells::{Cell, Line, cell};
use crate::grid::recognise::{Coverage, Heading, Key, are_pairs_of_d6, read_key_column, recover_ranges_from_dates};
use crate::words::has_prefix;

pub struct KeyColumn<'g> {
    pub index: usize,
    pub header: &'g Cell,
    pub heading: Heading,
    /// One key for each row of the body.
    pub keys: Vec<Key>,
    pub coverage: Coverage,
    /// The first row whose range was recovered from a date.
    pub first_recovered_date: Option<usize>,
    /// Whether a column next to it divides up the totals of the same dice.
    pub has_neighbour_with_same_dice: bool,
    /// Whether a cell is meant as a range but is none, such as `61-10`.
    has_backward_range: bool,
}

impl<'g> KeyColumn<'g> {
    /// Reads the column at `index`, or returns `None` if it holds more text than keys.
    pub fn read(index: usize, header: &'g [Cell], body: &[Line]) -> Option<KeyColumn<'g>> {
        let header = cell(header, index);
        let cells = body.iter().map(|line| cell(line, index));
        let are_pairs = cells.clone().next().is_some_and(|first| are_pairs_of_d6(&header.text, first));
        let heading = Heading::read(if are_pairs { "d66" } else { &header.text });
        if !cells.clone().filter(|cell| !cell.is_empty()).take(50).any(|cell| Key::read(cell).is_key()) {
            return None;
        }
        let mut keys = read_key_column(cells, heading.dice());
        let found = keys.iter().filter(|key| key.is_key()).count();
        let unread = keys.iter().filter(|&key| *key == Key::Text).count();
        if found < unread && !(index == 0 && heading.is_bare_dice()) {
            return None;
        }
        let is_backward = |(key, line): (&Key, &Line)| {
            let ends = cell(line, index).text.split_once(['-', '–']).filter(|_| *key == Key::Text);
            ends.is_some_and(|(low, high)| low.trim().parse::<u16>().is_ok() && high.trim().parse::<u16>().is_ok())
        };
        let has_backward_range = keys.iter().zip(body).any(is_backward);
        let first_recovered_date = recover_ranges_from_dates(&mut keys);
        Some(KeyColumn {
            index,
            header,
            heading,
            coverage: Coverage::of(&keys),
            keys,
            first_recovered_date,
            has_neighbour_with_same_dice: false,
            has_backward_range,
        })
    }

    /// Whether it has dates that could not be turned back into ranges.
    pub fn has_dates(&self) -> bool {
        self.keys.iter().any(|key| matches!(key, Key::Date(_)))
    }

    /// Whether this column only numbers the rows, as the `id` of an export does, and `next` has their rolls.
    ///
    /// ```text
    /// id | range | Find
    /// 1  | 1-3   | rope
    /// 2  | 4     | lamp
    /// ```
    pub fn is_row_number_for(&self, next: &KeyColumn, width: usize) -> bool {
        let numbers_every_row = self.keys.iter().zip(&next.keys).all(|(own, next)| own.is_key() || !next.is_key());
        let counts_rows =
            (numbers_every_row || self.is_unnamed()) && !self.coverage.has_wide_ranges && self.coverage.overlaps == 0;
        let has_ranges = next.coverage.has_wide_ranges && next.coverage.low <= 3;
        let has_rolls = match next.heading {
            Heading::Roll | Heading::Dice { .. } if has_ranges => !self.heading.is_rolled(),
            Heading::Roll | Heading::Dice { .. } => self.heading.is_neutral() || self.is_unnamed(),
            _ => has_ranges && next.heading.is_neutral() && (self.heading.is_neutral() || self.is_unnamed()),
        };
        let shares_results = next.index == self.index + 1 || (next.index + 1 == width && has_ranges);
        counts_rows && has_rolls && shares_results && next.coverage.is_mostly_contiguous()
    }

    /// Whether the header is empty, or is the one that pandas makes up for such a column.
    pub fn is_unnamed(&self) -> bool {
        self.header.is_empty() || has_prefix(&self.header.text, "Unnamed: ")
    }

    /// Whether the keys run upwards from the same number several times.
    ///
    /// ```text
    /// 1-4
    /// 5-6
    /// 1-2
    /// 3-6
    /// ```
    pub fn starts_again(&self) -> bool {
        let starts = self.keys.iter().flat_map(Key::ranges).filter(|range| range.low == self.coverage.low).count();
        self.coverage.fits_common_dice() && starts > 1 && starts * 2 <= self.coverage.count && self.coverage.gaps == 0
    }

    /// Whether this column comes straight after `other`, and both divide up the totals of the same dice. One of
    /// them may have a mistyped end.
    ///
    /// ```text
    /// Day   | Night | Beast
    /// 1-15  | 1-5   | deer
    /// 16-20 | 6-20  | wolf
    /// ```
    pub fn has_same_dice_as(&self, other: &KeyColumn) -> bool {
        let look_like_rolls = |it: &Coverage| it.has_wide_ranges && it.is_mostly_contiguous() && !it.open_above;
        let (own, others) = (self.coverage, other.coverage);
        let difference = own.low.abs_diff(others.low).saturating_add(own.high.abs_diff(others.high));
        self.index == other.index + 1
            && look_like_rolls(&own)
            && look_like_rolls(&others)
            && (own.fits_common_dice() || others.fits_common_dice())
            && (difference <= own.high.max(others.high).unsigned_abs() / 10
                || self.has_backward_range
                || other.has_backward_range)
    }

    /// Whether this column's header is empty, or the same as the other's.
    pub fn has_same_header_as(&self, other: &KeyColumn) -> bool {
        self.header.is_empty() || self.header.text.to_lowercase() == other.header.text.to_lowercase()
    }
}
