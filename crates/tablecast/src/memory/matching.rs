//! Matches the rows or inline lists that a save remembers with those in the edited file, much as a diff does.
//!
//! The surest rules go first, and each rule sees only what the earlier ones left unmatched.

use std::collections::{HashMap, VecDeque};

use super::Signature;

/// The most pairs that one match compares by [`Sketch`](super::Sketch), which takes quadratic time.
const MAX_COMPARISONS: usize = 1_000_000;

/// The [likeness](super::Sketch::likeness) that is left by a mended typo in a sentence.
const NEARLY_THE_SAME: u32 = 600;

type Hash = fn(&Signature) -> u64;
const HASHES: [Hash; 3] = [|it| it.identity, |it| it.content, |it| it.label];

pub struct Matcher<'a> {
    old: &'a [Signature],
    new: &'a [Signature],
    /// For each old item, the index of the new one that it has become.
    pub matches: Vec<Option<usize>>,
    is_taken: Vec<bool>,
    comparisons_left: usize,
}

/// A run of unmatched old rows, with the unmatched new rows that lie beside the same neighbours.
struct Gap {
    old: Vec<usize>,
    new: Vec<usize>,
    /// If there are as many rows between the two neighbours as before, the new row in each old row's place.
    in_place: Vec<usize>,
}

impl<'a> Matcher<'a> {
    pub fn new(old: &'a [Signature], new: &'a [Signature]) -> Matcher<'a> {
        let (matches, is_taken) = (vec![None; old.len()], vec![false; new.len()]);
        Matcher { old, new, matches, is_taken, comparisons_left: MAX_COMPARISONS }
    }

    /// Matches a table's rows. A save need not remember every row, so `indexes` gives the index that each old one had,
    /// in ascending order, and `count` is the number of rows that there were.
    pub fn match_rows(&mut self, indexes: &[usize], count: usize) {
        HASHES.into_iter().for_each(|hash| self.match_unique(hash));
        // Duplicate rows can be told apart only by their neighbours.
        for gap in self.gaps(indexes, count) {
            if gap.in_place.is_empty() {
                self.match_in_order(HASHES[0], &gap.old, &gap.new);
            }
            for (&old, &new) in gap.old.iter().zip(&gap.in_place) {
                if self.old[old].identity == self.new[new].identity {
                    self.pair(old, new);
                }
            }
        }
        let (old, new) = self.unmatched();
        self.match_in_order(HASHES[0], &old, &new);
        // What remains was reworded, removed or added.
        for gap in self.gaps(indexes, count) {
            gap.old.iter().zip(&gap.in_place).for_each(|(&old, &new)| self.pair(old, new));
            self.match_alike(&gap.old, &gap.new, 0);
        }
        // If the save has every row, a new row that is nearly the same as a lost one was both mended and moved.
        if indexes.len() == count {
            let (old, new) = self.unmatched();
            self.match_alike(&old, &new, NEARLY_THE_SAME);
        }
    }

    /// Matches inline lists. Unlike a row, a list that is rewritten beyond recognition is a new list.
    pub fn match_lists(&mut self) {
        let (old, new) = self.unmatched();
        HASHES[..2].iter().for_each(|&hash| self.match_in_order(hash, &old, &new));
        self.match_alike(&old, &new, 0);
        self.match_unique(HASHES[2]);
    }

    /// Records a match, unless either item already has one or their ids differ.
    pub fn pair(&mut self, old: usize, new: usize) {
        if self.matches[old].is_none() && !self.is_taken[new] && self.old[old].may_be(&self.new[new]) {
            (self.matches[old], self.is_taken[new]) = (Some(new), true);
        }
    }

    fn unmatched(&self) -> (Vec<usize>, Vec<usize>) {
        let old = (0..self.old.len()).filter(|&old| self.matches[old].is_none());
        (old.collect(), (0..self.new.len()).filter(|&new| !self.is_taken[new]).collect())
    }

    /// Matches the items whose hash occurs exactly once on each side.
    fn match_unique(&mut self, hash: Hash) {
        let (old, new) = self.unmatched();
        let mut by_hash: HashMap<u64, [Vec<usize>; 2]> = HashMap::new();
        old.into_iter().for_each(|old| by_hash.entry(hash(&self.old[old])).or_default()[0].push(old));
        for new in new {
            by_hash.entry(hash(&self.new[new])).and_modify(|sides| sides[1].push(new));
        }
        for [old, new] in by_hash.into_values() {
            if let (&[old], &[new]) = (&old[..], &new[..]) {
                self.pair(old, new);
            }
        }
    }

    /// Matches the items that have the same hash: the first with the first, the second with the second, and so on.
    fn match_in_order(&mut self, hash: Hash, old: &[usize], new: &[usize]) {
        let mut waiting: HashMap<u64, VecDeque<usize>> = HashMap::new();
        for &old in old.iter().filter(|&&old| self.matches[old].is_none()) {
            waiting.entry(hash(&self.old[old])).or_default().push_back(old);
        }
        for &new in new {
            if !self.is_taken[new]
                && let Some(old) = waiting.get_mut(&hash(&self.new[new])).and_then(VecDeque::pop_front)
            {
                self.pair(old, new);
            }
        }
    }

    /// Matches the items whose texts are alike, the most alike first.
    fn match_alike(&mut self, old: &[usize], new: &[usize], least_likeness: u32) {
        let old: Vec<_> = old.iter().copied().filter(|&old| self.matches[old].is_none()).collect();
        let new: Vec<_> = new.iter().copied().filter(|&new| !self.is_taken[new]).collect();
        let Some(left) = self.comparisons_left.checked_sub(old.len().saturating_mul(new.len())) else { return };
        self.comparisons_left = left;
        let mut alike = Vec::new();
        for old in old {
            let likeness = |&new: &usize| Some((self.old[old].sketch.likeness(self.new[new].sketch)?, old, new));
            alike.extend(new.iter().filter_map(likeness).filter(|pair| pair.0 >= least_likeness));
        }
        alike.sort_by_key(|&(likeness, ..)| std::cmp::Reverse(likeness));
        alike.into_iter().for_each(|(_, old, new)| self.pair(old, new));
    }

    fn gaps(&self, indexes: &[usize], count: usize) -> Vec<Gap> {
        let all: Vec<usize> = (0..self.old.len()).collect();
        let runs = all.split(|&old| self.matches[old].is_some()).filter(|run| !run.is_empty());
        runs.map(|run| self.gap(run, indexes, count)).collect()
    }

    fn gap(&self, run: &[usize], indexes: &[usize], count: usize) -> Gap {
        // A neighbour's old index and its new one.
        let neighbour = |old: usize| Some((*indexes.get(old)?, self.matches[old]?));
        let (old_start, start) = run[0].checked_sub(1).and_then(neighbour).map_or((0, 0), |(a, b)| (a + 1, b + 1));
        let (old_end, end) = neighbour(run[0] + run.len()).unwrap_or((count, self.new.len()));
        let mut new: Vec<usize> = (start..self.new.len()).take_while(|&new| !self.is_taken[new]).collect();
        let mut in_place = Vec::new();
        if start + new.len() != end {
            // The neighbours have been moved apart, so the row may have gone with either.
            new.extend((0..end).rev().take_while(|&new| !self.is_taken[new]));
        } else if old_start + new.len() == old_end {
            in_place.extend(run.iter().filter_map(|&old| new.get(indexes[old].checked_sub(old_start)?)));
        }
        Gap { old: run.to_vec(), new, in_place }
    }
}
