//! Joins the parts of a dice table that a page or column break cut in two.

use tablecast::Limits;
use tablecast::internal::Dice;
use tablecast::internal::model::Range;
use tablecast::internal::spelling::key_for;

use super::draft::Draft;
use crate::grid::recognise::follows;

/// Normalises a title, and drops an ending such as `(continued)` or `part 2`.
pub fn title_without_continued(title: &str) -> String {
    const SUFFIXES: [&str; 8] = ["continued", "cont", "contd", "cont_d", "ctd", "part_2", "part_ii", "fortsetzung"];
    let key = key_for(title.strip_suffix(" (2)").unwrap_or(title));
    let bare = SUFFIXES.iter().find_map(|mark| key.strip_suffix(mark).filter(|it| it.is_empty() || it.ends_with('_')));
    bare.unwrap_or(&key).trim_end_matches('_').to_owned()
}

impl Draft {
    fn last_range(&self) -> Option<Range> {
        self.entries.iter().rev().find_map(|entry| entry.chosen_by.range())
    }

    /// Returns the lowest and the highest total of the draft's dice.
    pub(super) fn totals(&self, limits: &Limits) -> Option<(i64, i64)> {
        Some(Dice::parse(&self.dice.as_ref()?.text, limits).ok()?.bounds())
    }

    fn ends_just_before(&self, low: i64) -> bool {
        self.last_range().is_some_and(|last| low > last.high && follows(last, Range::new(low, low)))
    }

    /// Whether the rows stop just before this roll, although the dice can give it.
    pub fn stops_before(&self, low: i64, limits: &Limits) -> bool {
        self.ends_just_before(low) && self.totals(limits).is_none_or(|(_, highest)| low <= highest)
    }

    /// Whether `next` continues this draft's ranges, under the same dice and headers or under none.
    ///
    /// ```text
    /// d4  | Sky
    /// 1-2 | rain
    ///
    /// d4  | Sky (cont.)
    /// 3-4 | sun
    /// ```
    pub fn is_continued_by(&self, next: &Draft, limits: &Limits) -> bool {
        let Some(first) = next.ranges().next() else { return false };
        let headers =
            |draft: &Draft| draft.headers.iter().map(|header| title_without_continued(header)).collect::<Vec<_>>();
        let has_ranges_left = match next.totals(limits) {
            Some(totals) => self.ends_just_before(first.low) && self.totals(limits) == Some(totals),
            None => self.stops_before(first.low, limits),
        };
        has_ranges_left && (next.headers.iter().all(String::is_empty) || headers(self) == headers(next))
    }

    pub fn append(&mut self, next: Draft) {
        self.entries.extend(next.entries);
        self.notes.extend(next.notes);
        self.problems.extend(next.problems);
        self.guesses.extend(next.guesses);
    }
}
