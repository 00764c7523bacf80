//! A list's position in a form that survives edits, and how it is found again among the edited rows.

use std::collections::HashMap;

use super::{Matcher, Signature};

/// A [`Cursor`](super::Cursor) that knows its rows by their signatures.
#[derive(Clone, Debug, Default)]
pub struct SavedCursor {
    /// The index at which an ordered list continues.
    pub position: usize,
    /// How many rows the list had.
    pub count: usize,
    /// The rows that have been drawn and their neighbours, in order, and then the rows that have no index.
    pub rows: Vec<SavedRow>,
    /// Whether the first pass is over.
    pub reshuffled: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct SavedRow {
    /// `None` for a row whose place is unknown, such as a dealt card that has since been taken out of the deck.
    pub index: Option<usize>,
    /// `None` for a row that is known by its index alone, as the options of a list in a text given to `say` are.
    pub signature: Option<Signature>,
    /// How many copies of it the current pass has dealt.
    pub dealt: u64,
    /// In the mode `best`, a number that is higher the more recently it was drawn.
    pub heard: u64,
    /// Whether it is the row that was drawn last.
    pub is_last: bool,
}

/// Where a saved cursor's rows are now.
pub struct Located {
    /// For each saved row, its index now.
    pub indexes: Vec<Option<usize>>,
    /// The index at which an ordered list continues.
    pub position: usize,
}

impl SavedCursor {
    /// Finds the saved rows among `count` rows that have these signatures.
    pub fn locate(&self, signatures: &[Signature], count: usize) -> Located {
        let placed = &self.rows[..self.rows.partition_point(|row| row.index.is_some())];
        let is_unchanged = |row: &SavedRow| {
            row.signature.is_none_or(|old| {
                row.index.and_then(|index| signatures.get(index)).is_some_and(|new| new.identity == old.identity)
            })
        };
        let old: Option<Vec<Signature>> = placed.iter().map(|row| row.signature).collect();
        let Some(old) = old.filter(|_| !placed.iter().all(is_unchanged)) else {
            let indexes = self.rows.iter().map(|row| row.index.filter(|&index| index < count)).collect();
            return Located { indexes, position: self.position.min(count) };
        };
        let mut matcher = Matcher::new(&old, signatures);
        matcher.match_rows(&placed.iter().filter_map(|row| row.index).collect::<Vec<_>>(), self.count);
        let mut indexes = matcher.matches;
        indexes.resize(self.rows.len(), None);
        Located { position: self.position_among(&indexes, count), indexes }
    }

    /// The position lies between the nearest rows on each side that were found. Unrecognised rows in that gap are
    /// assumed to be reworded versions of the missing ones. They are matched with upcoming rows first, so that no row
    /// is skipped that has not been shown yet.
    fn position_among(&self, indexes: &[Option<usize>], count: usize) -> usize {
        if self.position == 0 {
            return 0;
        }
        let found = self.rows.iter().zip(indexes).filter_map(|(row, &new)| Some((row.index?, new?)));
        let behind = found.clone().rfind(|&(old, _)| old < self.position);
        let (old_start, start) = behind.map_or((0, 0), |(old, new)| (old + 1, new + 1));
        let (old_end, end) = found.clone().find(|&(old, _)| old >= self.position).unwrap_or((self.count, count));
        let missing_ahead = old_end.saturating_sub(self.position);
        start + (self.position - old_start).min(end.saturating_sub(start).saturating_sub(missing_ahead))
    }
}

/// Finds rows by their signature alone, wherever they are. This is how a card that was put back is recognised.
pub struct RowFinder<'a> {
    signatures: &'a [Signature],
    by_hash: HashMap<u64, Vec<usize>>,
}

impl<'a> RowFinder<'a> {
    pub fn new(wanted: impl Iterator<Item = Signature>, signatures: &'a [Signature]) -> RowFinder<'a> {
        let hashes = wanted.flat_map(|signature| [signature.identity, signature.content]);
        let mut by_hash: HashMap<u64, Vec<usize>> = hashes.map(|hash| (hash, Vec::new())).collect();
        let mut duplicates: HashMap<u64, u64> = HashMap::new();
        for (index, signature) in signatures.iter().enumerate().take(if by_hash.is_empty() { 0 } else { usize::MAX }) {
            // Version 1 of the saved state tells duplicate rows apart by adding 1 to the hash for each earlier one.
            let earlier = *duplicates.entry(signature.identity).and_modify(|earlier| *earlier += 1).or_default();
            for hash in [signature.identity, signature.content, signature.identity.wrapping_add(earlier)] {
                by_hash.entry(hash).and_modify(|rows| rows.push(index));
            }
        }
        by_hash.values_mut().for_each(Vec::dedup);
        RowFinder { signatures, by_hash }
    }

    /// Returns the rows that may be the one with this signature, the likeliest first.
    pub fn find(&self, wanted: Signature) -> impl Iterator<Item = usize> {
        let rows = [wanted.identity, wanted.content].into_iter().filter_map(|hash| self.by_hash.get(&hash)).flatten();
        rows.copied().filter(move |&row| wanted.may_be(&self.signatures[row]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn edits_neither_skip_nor_replay() {
        // Each character is a row, and the bar is the position.
        for (before, after) in [
            ("abc|defgh", "|efgh"),
            ("abc|defgh", "|Defgh"),
            ("abc|defgh", "|xefgh"),
            ("ab|cde", "a|de"),
            ("ab|cd", "ax|yd"),
            ("ab|cd", "vw|xyz"),
            ("ab|cd", "xab|ycd"),
            ("ab|cd", "cdab|"),
            ("ab|", "ax|c"),
            ("..|ab", "..|b"),
            ("a.b.|c.d", "ab.|c.d"),
            ("a.b.|c.d", "a.b|c.d"),
            ("a.b.|c.d", ".a.b.|xc.d"),
            ("a.b.|c", "a.b|c"),
            ("............|............", "............|............"),
            ("abcdefghijkl|mnopqrstuvwx", "ABCDEFGHIJKL|MNOPQRSTUVWX"),
        ] {
            let signatures = |text: &str| -> Vec<_> {
                text.replace('|', "").chars().map(|row| Signature::of_label(&row.to_string())).collect()
            };
            let row =
                |(index, it)| SavedRow { index: Some(index), signature: Some(it), dealt: 0, heard: 0, is_last: false };
            let rows: Vec<_> = signatures(before).into_iter().enumerate().map(row).collect();
            let saved = SavedCursor { position: before.find('|').unwrap(), count: rows.len(), rows, reshuffled: false };
            let located = saved.locate(&signatures(after), after.len() - 1);
            assert_eq!(Some(located.position), after.find('|'), "{before} to {after}");
        }
    }
}
