//! Which columns hold keys, and which tables they make.

use super::keys::{self, Key, Spread};
use super::{Cell, Heading, Line, cell, dates, width};

pub struct KeyColumn<'g> {
    pub index: usize,
    pub header: &'g Cell,
    pub heading: Heading,
    /// One for each row of the body.
    pub keys: Vec<Key>,
    pub spread: Spread,
    /// The first row whose range was put back from a date.
    pub recovered: Option<usize>,
}

/// One table's key columns: several where it is folded side by side.
pub struct Group<'g> {
    pub parts: Vec<KeyColumn<'g>>,
    pub spread: Spread,
}

impl<'g> KeyColumn<'g> {
    fn read(index: usize, header: &'g [Cell], body: &[Line]) -> Option<KeyColumn<'g>> {
        let header = cell(header, index);
        let heading = Heading::read(&header.text);
        let cells = body.iter().map(|line| cell(line, index));
        if !cells.clone().filter(|cell| !cell.is_empty()).take(50).any(|cell| Key::read(cell).is_key()) {
            return None;
        }
        let mut keys = keys::read_column(cells, heading.dice());
        let found = keys.iter().filter(|key| key.is_key()).count();
        let unread = keys.iter().filter(|&key| *key == Key::Text).count();
        if found < unread && !(index == 0 && heading.is_bare_dice()) {
            return None;
        }
        let recovered = dates::recover(&mut keys);
        Some(KeyColumn { index, header, heading, spread: Spread::of(&keys), keys, recovered })
    }

    pub fn has_dates(&self) -> bool {
        self.keys.iter().any(|key| matches!(key, Key::Date(_)))
    }

    /// Whether it only counts the rows, as an export's `id` does, and the next column has their rolls.
    fn is_index_to(&self, next: &KeyColumn) -> bool {
        let counts = self.spread.is_seamless() && !self.spread.has_spans && self.spread.count == next.spread.count;
        let is_unnamed = |heading: &Heading| matches!(heading, Heading::Blank | Heading::Number);
        let has_ranges = is_unnamed(&next.heading) && next.spread.has_spans && next.spread.low <= 3;
        let has_rolls = has_ranges || next.heading == Heading::Roll || next.heading.is_bare_dice();
        counts && is_unnamed(&self.heading) && next.index == self.index + 1 && has_rolls && next.spread.is_seamless()
    }

    /// Whether both share out the totals of the same dice, and this stands next after the other.
    fn is_ranged_like(&self, other: &KeyColumn) -> bool {
        let are_rolls = |it: &Spread| it.has_spans && it.is_orderly() && it.fits_common_dice();
        let (own, others) = (self.spread, other.spread);
        self.index == other.index + 1
            && are_rolls(&own)
            && are_rolls(&others)
            && (own.low, own.high) == (others.low, others.high)
    }

    fn is_headed_like(&self, other: &KeyColumn) -> bool {
        self.header.is_empty() || self.header.text.to_lowercase() == other.header.text.to_lowercase()
    }
}

impl<'g> Group<'g> {
    pub fn first(&self) -> &KeyColumn<'g> {
        &self.parts[0]
    }

    fn last(&self) -> &KeyColumn<'g> {
        &self.parts[self.parts.len() - 1]
    }

    /// The spread with this column's keys added, if they carry on this group's.
    fn folded_with(&self, column: &KeyColumn) -> Option<Spread> {
        const MOST_FOLDS: usize = 50;
        let first = self.first();
        let step = self.parts.get(1).map(|second| second.index - first.index);
        let distance = column.index - self.last().index;
        let is_alike = column.is_headed_like(first) || (column.heading.is_rolled() && column.heading.dice().is_none());
        if !is_alike || distance < 2 || step.is_some_and(|step| step != distance) || self.parts.len() > MOST_FOLDS {
            return None;
        }
        let all = Spread::of(self.parts.iter().chain([column]).flat_map(|part| &part.keys));
        let goes_on = column.spread.low >= self.spread.high && column.spread.high > self.spread.high;
        let is_woven = all.overlaps == 0 && all.gaps <= self.spread.gaps;
        (is_woven || (goes_on && (column.heading.is_rolled() || all.is_orderly()))).then_some(all)
    }

    /// Whether a later column starts a table of its own, and is not just numbers among the results.
    fn is_neighbour(&self, column: &KeyColumn, has_results: bool) -> bool {
        let (first, spread) = (self.first(), column.spread);
        let is_next = column.index == self.last().index + 1;
        let is_twin = column.is_headed_like(first) && spread.is_orderly() && spread.low == self.spread.low;
        match column.heading {
            Heading::Measure => false,
            _ if column.heading.is_bare_dice() => has_results || spread.is_orderly(),
            Heading::Dice { .. } | Heading::Roll => spread.is_orderly() && (has_results || is_next || first.index > 0),
            _ if is_next => {
                (spread.is_percentile() || (has_results && column.is_ranged_like(first)))
                    && !first.heading.is_bare_dice()
            }
            _ => is_twin && has_results,
        }
    }
}

/// The groups of key columns, from left to right. The first is only a candidate.
pub fn groups<'g>(header: &'g [Cell], body: &[Line]) -> Vec<Group<'g>> {
    let width = width(body);
    let mut groups: Vec<Group> = Vec::new();
    let mut columns: Vec<_> = (0..width).filter_map(|index| KeyColumn::read(index, header, body)).collect();
    // `Day` and `Night`, or `Level 1` and `Level 2`, say when their ranges are rolled on.
    for at in 1..columns.len() {
        if columns[at].is_ranged_like(&columns[at - 1]) && !columns[at - 1].heading.is_bare_dice() {
            let measures = columns[at - 1..=at].iter_mut().filter(|column| column.heading == Heading::Measure);
            measures.for_each(|column| column.heading = Heading::Other);
        }
    }
    let mut columns = columns.into_iter().peekable();
    let first = columns.next().filter(|first| width < 3 || !columns.peek().is_some_and(|next| first.is_index_to(next)));
    for column in first.into_iter().chain(columns) {
        let has_results = column.index + 1 < width;
        let starts_table = match groups.last_mut() {
            Some(group) => match group.folded_with(&column).filter(|_| has_results || group.first().index > 0) {
                Some(spread) => {
                    group.spread = spread;
                    group.parts.push(column);
                    continue;
                }
                None => group.is_neighbour(&column, has_results),
            },
            None if column.index == 0 || column.heading.is_bare_dice() => true,
            None if column.heading.is_rolled() => column.spread.is_orderly() || column.spread.overlaps > 1,
            None => column.spread.is_percentile() || (column.spread.has_spans && column.spread.is_seamless()),
        };
        if starts_table {
            groups.push(Group { spread: column.spread, parts: vec![column] });
        }
    }
    groups
}
