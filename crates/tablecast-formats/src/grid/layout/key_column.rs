//! A column that holds keys, and how it compares with other such columns.

use crate::grid::cells::{Cell, Line, cell};
use crate::grid::recognise::{Coverage, Heading, Key, read_key_column, recover_ranges_from_dates};

pub struct KeyColumn<'g> {
    pub index: usize,
    pub header: &'g Cell,
    pub heading: Heading,
    /// One key for each row of the body.
    pub keys: Vec<Key>,
    pub coverage: Coverage,
    /// The first row whose range was recovered from a date.
    pub first_recovered_date: Option<usize>,
}

impl<'g> KeyColumn<'g> {
    /// Reads the column at `index`, or returns `None` if it holds more text than keys.
    pub fn read(index: usize, header: &'g [Cell], body: &[Line]) -> Option<KeyColumn<'g>> {
        let header = cell(header, index);
        let heading = Heading::read(&header.text);
        let cells = body.iter().map(|line| cell(line, index));
        if !cells.clone().filter(|cell| !cell.is_empty()).take(50).any(|cell| Key::read(cell).is_key()) {
            return None;
        }
        let mut keys = read_key_column(cells, heading.dice());
        let found = keys.iter().filter(|key| key.is_key()).count();
        let unread = keys.iter().filter(|&key| *key == Key::Text).count();
        if found < unread && !(index == 0 && heading.is_bare_dice()) {
            return None;
        }
        let first_recovered_date = recover_ranges_from_dates(&mut keys);
        Some(KeyColumn { index, header, heading, coverage: Coverage::of(&keys), keys, first_recovered_date })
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
    pub fn is_row_number_for(&self, next: &KeyColumn) -> bool {
        let counts_rows = self.coverage.is_contiguous()
            && !self.coverage.has_wide_ranges
            && self.coverage.count == next.coverage.count;
        let has_ranges = next.heading.is_neutral() && next.coverage.has_wide_ranges && next.coverage.low <= 3;
        let has_rolls = has_ranges || next.heading == Heading::Roll || next.heading.is_bare_dice();
        counts_rows
            && self.heading.is_neutral()
            && next.index == self.index + 1
            && has_rolls
            && next.coverage.is_contiguous()
    }

    /// Whether this column comes straight after `other`, and both divide up the totals of the same dice.
    ///
    /// ```text
    /// Day   | Night | Beast
    /// 1-15  | 1-5   | deer
    /// 16-20 | 6-20  | wolf
    /// ```
    pub fn has_same_dice_as(&self, other: &KeyColumn) -> bool {
        let look_like_rolls = |it: &Coverage| it.has_wide_ranges && it.is_mostly_contiguous() && it.fits_common_dice();
        let (own, others) = (self.coverage, other.coverage);
        self.index == other.index + 1
            && look_like_rolls(&own)
            && look_like_rolls(&others)
            && (own.low, own.high) == (others.low, others.high)
    }

    /// Whether this column's header is empty, or the same as the other's.
    pub fn has_same_header_as(&self, other: &KeyColumn) -> bool {
        self.header.is_empty() || self.header.text.to_lowercase() == other.header.text.to_lowercase()
    }
}
