//! Numbered lines. A wrapped line may start with a number too, so the rows are the run of lines
//! whose numbers, punctuation and lengths agree best.

use tablecast::internal::model::{Range, Weight, Written};
use tablecast::internal::{Diagnose, Dice};
use tablecast::{Code, Diagnostic, Limits};

use super::folded::unfold;
use super::keyed::{Keyed, keyed, short_reading};
use super::{TextLine, after_hashes, run_on, take_titles};
use crate::grid::{Claim, Context, Draft, Entry, Heading, Spread, bare_title, dice_that_fit, follows, parse_key};

/// How many lines that start with a number may stand between two rows.
const REACH: usize = 12;
const MOST_WORDS_IN_TITLE: usize = 6;

struct Page<'l, 't> {
    lines: &'l [TextLine<'t>],
    longest: usize,
}

impl<'t> Page<'_, 't> {
    /// Whether the line above ran out of room, so that this one may be the rest of it.
    fn may_be_wrapped(&self, index: usize) -> bool {
        let (Some(above), line) = (index.checked_sub(1).map(|above| self.lines[above]), self.lines[index]) else {
            return false;
        };
        let word = line.text.find(' ').unwrap_or(line.text.len());
        let is_full = self.longest >= 20 && (above.text.len() + word + 1) * 10 >= self.longest * 7;
        (is_full && !line.follows_blank) || parse_key(above.text).is_some()
    }

    /// Whether a line is a few words by themselves, which the line above does not run on into.
    fn is_set_as_title(&self, index: usize) -> bool {
        let text = self.lines[index].text;
        let follows_stop = index > 0 && self.lines[index - 1].text.ends_with(['.', '!', '?']);
        text.starts_with(char::is_uppercase)
            && !text.ends_with(['.', '!', '?', ',', ';', '-'])
            && text.split(' ').nth(MOST_WORDS_IN_TITLE).is_none()
            && (follows_stop || !self.may_be_wrapped(index))
    }

    fn starts_table(&self, row: &Keyed) -> bool {
        let above = row.index.checked_sub(1).map(|above| &self.lines[above]);
        let names_dice = |line: &TextLine| Heading::read(line.text).dice().is_some() && !line.text.ends_with('.');
        let is_title = |line: &TextLine| {
            let stands_out = line.follows_blank || names_dice(line) || row.index == 1;
            keyed(0, line).is_none() && (stands_out || self.is_set_as_title(row.index - 1))
        };
        is_first_key(row.range) && (self.lines[row.index].follows_blank || above.is_none_or(is_title))
    }

    /// How much a line looks like a row, whatever its number.
    fn looks(&self, row: &Keyed) -> i64 {
        let is_page_number = row.rest.is_empty() && !row.is_marked;
        let signs = [
            (row.is_marked, 3),
            (row.range.low != row.range.high, 1),
            (row.rest.starts_with(char::is_uppercase), 2),
            (!self.may_be_wrapped(row.index) && !is_page_number, 5),
            (is_page_number, -2),
        ];
        signs.iter().filter(|(holds, _)| *holds).map(|(_, points)| points).sum()
    }

    fn link(&self, previous: &Keyed, next: &Keyed) -> i64 {
        let style = if previous.is_marked == next.is_marked { 0 } else { -2 };
        style
            + match next.range.high > previous.range.high {
                _ if follows(previous.range, next.range) => 8,
                _ if self.starts_table(next) => 0,
                true if next.range.low.abs_diff(previous.range.high) <= 10 => -1,
                _ => -4,
            }
    }

    fn rows(&self) -> Vec<Keyed<'t>> {
        let readings = |(index, line)| keyed(index, line).map(|long| [Some(long), short_reading(&long, line)]);
        let found: Vec<Keyed> = self.lines.iter().enumerate().filter_map(readings).flatten().flatten().collect();
        // For each: the best score of a run that ends with it, and the row before it there.
        let mut best: Vec<(i64, Option<usize>)> = Vec::with_capacity(found.len());
        for (nth, row) in found.iter().enumerate() {
            let earlier = (nth.saturating_sub(REACH)..nth).filter(|&it| found[it].index < row.index);
            let linked = earlier.map(|it| (best[it].0 + self.link(&found[it], row), Some(it)));
            let (score, previous) =
                linked.chain([(if is_first_key(row.range) { 0 } else { -5 }, None)]).max().unwrap_or_default();
            best.push((score + self.looks(row), previous));
        }
        let last = (0..found.len()).rev().max_by_key(|&nth| best[nth].0);
        let mut rows: Vec<_> = std::iter::successors(last, |&nth| best[nth].1).map(|nth| found[nth]).collect();
        rows.reverse();
        rows
    }

    fn has_one_title(&self, first: &Keyed) -> bool {
        self.lines[..first.index].iter().filter(|line| after_hashes(line.text).is_none()).count() <= 1
    }

    /// Whether the rows run from the lowest total of dice in a title to the highest, gaps or not.
    fn span_dice(&self, rows: &[Keyed]) -> bool {
        let [first, .., last] = rows else { return false };
        let is_spanned = |line: &TextLine| match Heading::read(line.text) {
            Heading::Dice { dice, name } if !name.starts_with(char::is_lowercase) => {
                Dice::parse(&dice, &Limits::default()).is_ok_and(|it| it.bounds() == (first.range.low, last.range.high))
            }
            _ => false,
        };
        self.lines[..first.index].iter().any(is_spanned)
    }

    /// Whether these are keys, and not amounts as in `3 goblins`.
    fn are_keys(&self, rows: &[Keyed]) -> bool {
        let Some(first) = rows.first() else { return false };
        let names_dice = self.lines[..first.index].iter().any(|line| Heading::read(line.text).dice().is_some());
        let joined = rows.windows(2).filter(|pair| follows(pair[0].range, pair[1].range)).count();
        let is_marked = rows.iter().filter(|row| row.is_marked).count() * 4 >= rows.len() * 3;
        let has_text = rows.iter().any(|row| !row.rest.is_empty()) || self.lines.len() >= rows.len() * 2;
        let mut others =
            (first.index..self.lines.len()).filter(|index| rows.binary_search_by_key(index, |row| row.index).is_err());
        let is_run = joined > 0 && joined * 2 >= rows.len() - 1;
        let is_most = rows.len() * 2 > self.lines.len();
        let is_most_below = rows.len() > 1 && rows.len() * 2 > self.lines.len() - first.index;
        let mut is_sure = || {
            joined >= 3
                || (is_first_key(first.range) && first.index <= 1 && others.all(|index| self.may_be_wrapped(index)))
        };
        has_text
            && match (names_dice, is_marked) {
                (_, true) => is_run || is_most || (names_dice && first.index == 1),
                (true, false) => {
                    let is_only_row = self.lines.len() == 2 && first.range.high > 1;
                    is_first_key(first.range)
                        && (is_run
                            || (self.has_one_title(first) && is_most_below)
                            || is_only_row
                            || self.span_dice(rows))
                }
                (false, false) => is_run && is_sure(),
            }
    }
}

fn is_first_key(range: Range) -> bool {
    range.low <= 3 || range.all_zeros || [11, 111].contains(&range.low)
}

fn page<'l, 't>(lines: &'l [TextLine<'t>]) -> Page<'l, 't> {
    let mut lengths: Vec<usize> = lines.iter().map(|line| line.text.len()).collect();
    lengths.sort_unstable();
    // A title or a note may be wider than the table's column.
    Page { lines, longest: lengths.get(lengths.len() * 4 / 5).copied().unwrap_or(0) }
}

pub fn is_numbered(lines: &[TextLine]) -> bool {
    let page = page(lines);
    page.are_keys(&page.rows())
}

pub fn read(lines: &[TextLine], context: &Context, limits: &Limits) -> Option<Vec<Draft>> {
    let page = page(lines);
    let rows = page.rows();
    if !page.are_keys(&rows) {
        return None;
    }
    let is_same_table = |a: &Keyed, b: &Keyed| {
        b.range.low > a.range.low || a.range.all_zeros || a.range == b.range || !page.starts_table(b)
    };
    let tables: Vec<&[Keyed]> = rows.chunk_by(is_same_table).collect();
    let mut bounds = vec![0];
    let between = |pair: &[&[Keyed]]| pair[0][pair[0].len() - 1].index + 1..pair[1][0].index;
    bounds.extend(tables.windows(2).map(|pair| title_start(&page, between(pair), rows[0].index > 1)));
    bounds.push(lines.len());
    let read = |(rows, bounds): (&&[Keyed], &[usize])| table(&page, rows, bounds[0]..bounds[1], context, limits);
    Some(tables.iter().zip(bounds.windows(2)).map(read).collect())
}

/// Where the lines between two tables stop being the end of the first. Where the page's first
/// table has a title above its header, the others may too.
fn title_start(page: &Page, between: std::ops::Range<usize>, has_titles: bool) -> usize {
    let after_blank = (between.start..=between.end).find(|&index| page.lines[index].follows_blank);
    let title = || between.clone().find(|&index| has_titles && page.is_set_as_title(index));
    after_blank.or_else(title).unwrap_or(between.end.saturating_sub(1).max(between.start))
}

fn table(page: &Page, rows: &[Keyed], bounds: std::ops::Range<usize>, context: &Context, limits: &Limits) -> Draft {
    let lines = page.lines;
    let titles = &lines[bounds.start..rows[0].index];
    let mut draft = Draft { span: lines[bounds.start].span(), ..Draft::default() };
    take_titles(&mut draft, titles);
    // Markdown lets every item of a list be `1.`
    let is_unnumbered = rows.len() > 1 && rows.iter().all(|row| row.range == rows[0].range);
    for (nth, row) in rows.iter().enumerate() {
        let line = &lines[row.index];
        let claim = if is_unnumbered { Claim::Weight(Weight::default()) } else { Claim::Range(row.range) };
        let mut entry = Entry::new(claim, vec![line.cell(row.rest)], line.span());
        let (end, is_last) = rows.get(nth + 1).map_or((bounds.end, true), |next| (next.index, false));
        let mut has_ended = false;
        for more in &lines[row.index + 1..end] {
            let is_furniture = (!entry.cells[0].is_empty() && more.text.parse::<u16>().is_ok())
                || more.text.starts_with("# ")
                || titles.iter().take(4).any(|it| it.text == more.text || is_title_again(it, more));
            has_ended |= is_last && more.follows_blank && !entry.cells[0].is_empty();
            match is_furniture || has_ended {
                true => set_aside(&mut draft, more),
                false => run_on(&mut entry, more),
            }
        }
        draft.entries.push(entry);
    }
    unfold(&mut draft.entries);
    if draft.dice.is_none() && !is_unnumbered {
        let ranges = draft.ranges().collect();
        let hints = titles.iter().rev().map(|line| line.text).chain(context.hints());
        draft.dice =
            dice_that_fit(hints, &Spread::of_ranges(ranges), limits).map(|dice| Written::new(dice, draft.span));
    }
    draft
}

/// `Omens (continued)`.
fn is_title_again(title: &TextLine, line: &TextLine) -> bool {
    line.text.len() < 100 && title.text.len() < line.text.len() && bare_title(line.text) == bare_title(title.text)
}

/// A page number, a repeated header, or what follows the table.
fn set_aside(draft: &mut Draft, line: &TextLine) {
    let warning = Diagnostic::warning(Code::Skipped, "this line is not read as part of any row");
    draft.note(warning.with_help("give it a number, or join it to its row"), line.span());
    draft.notes.push(line.text.to_owned());
}
