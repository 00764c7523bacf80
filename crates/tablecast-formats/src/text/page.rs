//! Finds which lines of a text are numbered rows.
//!
//! A wrapped line may start with a number too. So each line that starts with one gets a score, as does each pair
//! of such lines, and the rows are the sequence of lines with the highest total.

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::model::Range;

use super::lines::{TextLine, after_hashes};
use crate::grid::{Heading, LeadingKey, first_word_as_key, follows, leading_key, parse_key};

/// How far back, in keys that were found, the previous row is looked for.
const MAX_SKIPPED_KEYS: usize = 12;
const MAX_WORDS_IN_TITLE: usize = 6;

/// A line that starts with a key. The last three fields are those of a [`LeadingKey`].
#[derive(Clone, Copy)]
pub struct KeyedLine<'t> {
    /// The index of the line in the page.
    pub index: usize,
    pub range: Range,
    pub rest: &'t str,
    is_punctuated: bool,
}

/// Returns the ways to read a line's key. `2 - 3 wolves` has two: the range 2-3, and the number 2.
fn readings<'t>((index, line): (usize, &TextLine<'t>)) -> Option<[Option<KeyedLine<'t>>; 2]> {
    let long = leading_key(line.text)?;
    let short = first_word_as_key(line.text).filter(|short| short.range != long.range);
    let in_line = |LeadingKey { range, rest, is_punctuated }| KeyedLine { index, range, rest, is_punctuated };
    Some([Some(in_line(long)), short.map(in_line)])
}

/// The lines of a text, and the width at which they seem to wrap.
pub struct Page<'l, 't> {
    pub lines: &'l [TextLine<'t>],
    full_width: usize,
}

impl<'l, 't> Page<'l, 't> {
    pub fn new(lines: &'l [TextLine<'t>]) -> Page<'l, 't> {
        let mut lengths: Vec<usize> = lines.iter().map(|line| line.text.len()).collect();
        lengths.sort_unstable();
        // A title or a note may be wider than the table, so the longest fifth of the lines is ignored.
        Page { lines, full_width: lengths.get(lengths.len() * 4 / 5).copied().unwrap_or(0) }
    }

    /// Whether the line above ran out of room, so that this line may be the rest of it.
    pub fn may_be_wrapped(&self, index: usize) -> bool {
        let (Some(above), line) = (index.checked_sub(1).map(|above| self.lines[above]), self.lines[index]) else {
            return false;
        };
        let word = line.text.find(' ').unwrap_or(line.text.len());
        let is_full = self.full_width >= 20 && (above.text.len() + word + 1) * 10 >= self.full_width * 7;
        (is_full && !line.follows_blank) || parse_key(above.text).is_some()
    }

    /// Whether a line is a few words by themselves, which do not continue the line above.
    pub fn looks_like_title(&self, index: usize) -> bool {
        let text = self.lines[index].text;
        let follows_sentence = index > 0 && self.lines[index - 1].text.ends_with(['.', '!', '?']);
        text.starts_with(char::is_uppercase)
            && !text.ends_with(['.', '!', '?', ',', ';', '-'])
            && text.split(' ').nth(MAX_WORDS_IN_TITLE).is_none()
            && (follows_sentence || !self.may_be_wrapped(index))
    }

    /// Whether a row has a low key, and comes after a blank line or a title.
    pub fn starts_table(&self, row: &KeyedLine) -> bool {
        let above = row.index.checked_sub(1).map(|above| &self.lines[above]);
        let names_dice = |line: &TextLine| Heading::read(line.text).dice().is_some() && !line.text.ends_with('.');
        let is_title = |line: &TextLine| {
            let stands_out = line.follows_blank || names_dice(line) || row.index == 1;
            leading_key(line.text).is_none() && (stands_out || self.looks_like_title(row.index - 1))
        };
        could_be_first_key(row.range) && (self.lines[row.index].follows_blank || above.is_none_or(is_title))
    }

    /// Scores how much a line looks like a row, whatever its number.
    fn row_score(&self, row: &KeyedLine) -> i64 {
        let is_page_number = row.rest.is_empty() && !row.is_punctuated;
        let signs = [
            (row.is_punctuated, 3),
            (row.range.low != row.range.high, 1),
            (row.rest.starts_with(char::is_uppercase), 2),
            (!self.may_be_wrapped(row.index) && !is_page_number, 5),
            (is_page_number, -2),
        ];
        signs.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
    }

    /// Scores how well one row follows another, by their numbers and their punctuation.
    fn pair_score(&self, previous: &KeyedLine, next: &KeyedLine) -> i64 {
        let style = if previous.is_punctuated == next.is_punctuated { 0 } else { -2 };
        style
            + match next.range.high > previous.range.high {
                _ if follows(previous.range, next.range) => 8,
                _ if self.starts_table(next) => 0,
                true if next.range.low.abs_diff(previous.range.high) <= 10 => -1,
                _ => -4,
            }
    }

    /// Returns the sequence of lines with the highest score.
    pub fn rows(&self) -> Vec<KeyedLine<'t>> {
        let found: Vec<KeyedLine> = self.lines.iter().enumerate().filter_map(readings).flatten().flatten().collect();
        // For each candidate: the best score of a sequence that ends with it, and the candidate before it there.
        let mut best: Vec<(i64, Option<usize>)> = Vec::with_capacity(found.len());
        for (nth, row) in found.iter().enumerate() {
            let earlier = (nth.saturating_sub(MAX_SKIPPED_KEYS)..nth).filter(|&it| found[it].index < row.index);
            let linked = earlier.map(|it| (best[it].0 + self.pair_score(&found[it], row), Some(it)));
            let (score, previous) =
                linked.chain([(if could_be_first_key(row.range) { 0 } else { -5 }, None)]).max().unwrap_or_default();
            best.push((score + self.row_score(row), previous));
        }
        let last = (0..found.len()).rev().max_by_key(|&nth| best[nth].0);
        let mut rows: Vec<_> = std::iter::successors(last, |&nth| best[nth].1).map(|nth| found[nth]).collect();
        rows.reverse();
        rows
    }

    fn has_one_title(&self, first: &KeyedLine) -> bool {
        self.lines[..first.index].iter().filter(|line| after_hashes(line.text).is_none()).count() <= 1
    }

    /// Whether the rows run from the lowest to the highest total of dice in a title, with or without gaps.
    fn match_dice_in_title(&self, rows: &[KeyedLine]) -> bool {
        let [first, .., last] = rows else { return false };
        let is_spanned = |line: &TextLine| match Heading::read(line.text) {
            Heading::Dice { dice, name } if !name.starts_with(char::is_lowercase) => {
                Dice::parse(&dice, &Limits::default()).is_ok_and(|it| it.bounds() == (first.range.low, last.range.high))
            }
            _ => false,
        };
        self.lines[..first.index].iter().any(is_spanned)
    }

    /// Whether the numbers of these rows are keys, rather than amounts as in `3 goblins`.
    pub fn are_keys(&self, rows: &[KeyedLine]) -> bool {
        let Some(first) = rows.first() else { return false };
        let names_dice = self.lines[..first.index].iter().any(|line| Heading::read(line.text).dice().is_some());
        let consecutive = rows.windows(2).filter(|pair| follows(pair[0].range, pair[1].range)).count();
        let is_punctuated = rows.iter().filter(|row| row.is_punctuated).count() * 4 >= rows.len() * 3;
        let has_text = rows.iter().any(|row| !row.rest.is_empty()) || self.lines.len() >= rows.len() * 2;
        let mut others =
            (first.index..self.lines.len()).filter(|index| rows.binary_search_by_key(index, |row| row.index).is_err());
        let is_run = consecutive > 0 && consecutive * 2 >= rows.len() - 1;
        let is_most = rows.len() * 2 > self.lines.len();
        let is_most_below = rows.len() > 1 && rows.len() * 2 > self.lines.len() - first.index;
        let mut is_sure = || {
            consecutive >= 3
                || (could_be_first_key(first.range)
                    && first.index <= 1
                    && others.all(|index| self.may_be_wrapped(index)))
        };
        has_text
            && match (names_dice, is_punctuated) {
                (_, true) => is_run || is_most || (names_dice && first.index == 1),
                (true, false) => {
                    let is_only_row = self.lines.len() == 2 && first.range.high > 1;
                    could_be_first_key(first.range)
                        && (is_run
                            || (self.has_one_title(first) && is_most_below)
                            || is_only_row
                            || self.match_dice_in_title(rows))
                }
                (false, false) => is_run && is_sure(),
            }
    }
}

/// Whether a table could start with this key: a low number, `00`, or the lowest roll of d66 or d666.
fn could_be_first_key(range: Range) -> bool {
    range.low <= 3 || range.all_zeros || [11, 111].contains(&range.low)
}
