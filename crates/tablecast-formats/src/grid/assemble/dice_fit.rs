//! Compares a table's dice with its rows, so that dice that do not fit are never taken without a word.

use tablecast::internal::model::Range;
use tablecast::internal::{Diagnose, Dice, quote};
use tablecast::{Code, Diagnostic, Limits};

use super::draft::Draft;
use crate::grid::context::{Context, Setting};
use crate::grid::recognise::{Coverage, named_dice, names_a_modifier};

/// How many bytes below a table are searched for a modifier.
const MAX_TEXT_BELOW: usize = 600;

/// The mistakes that a file says it has on purpose, in a `tablecast: allow` line.
#[derive(Clone, Copy)]
pub struct Allowed {
    unreachable_rows: bool,
    gaps: bool,
}

impl Allowed {
    pub fn in_text(text: &str) -> Allowed {
        Allowed { unreachable_rows: text.contains("unreachable-row"), gaps: text.contains("range-gap") }
    }
}

impl Draft {
    pub fn coverage(&self) -> Coverage {
        Coverage::of_ranges(self.ranges().collect())
    }

    /// If the header names several dice and the first do not fit the rows, takes those that do.
    ///
    /// ```text
    /// d2/d4 | Sky
    /// 1-2   | rain
    /// 3-4   | sun
    /// ```
    pub fn choose_dice_that_fit(&mut self, limits: &Limits) {
        let keys = self.coverage();
        if keys.count == 0 || self.totals(limits).is_none_or(|(low, high)| keys.matches_totals(low, high)) {
            return;
        }
        let fits = |dice: &String| {
            Dice::parse(dice, limits).map(|it| it.bounds()).is_ok_and(|(low, high)| keys.matches_totals(low, high))
        };
        let named = || self.dice_header.lines().flat_map(named_dice);
        // In `1d6!` the mark could end a sentence, but rows beyond the die show that it explodes.
        let exploding =
            || named().next().filter(|it| it.after.starts_with('!') && self.rows_beyond_dice(limits).count() > 0);
        let fitting = named().map(|named| named.dice).find(fits).or_else(|| Some(exploding()?.dice + "!"));
        if let (Some(dice), Some(fitting)) = (&mut self.dice, fitting) {
            dice.text = fitting;
        }
    }

    /// Whether some rows lie beyond the dice, and the text around the table names a modifier that reaches them.
    ///
    /// ```text
    /// Roll and add Charm.
    /// d6  | Price
    /// 1-6 | full
    /// 7-9 | half
    /// ```
    pub fn has_rows_for_modifier(&self, context: &Context, source: &str, limits: &Limits) -> bool {
        let end = self.entries.iter().map(|entry| entry.span.end as usize).max().unwrap_or(0);
        let below = source.get(end..).filter(|_| context.setting == Setting::Document).map(text_below);
        let own = self.notes.iter().chain(&self.title).chain([&self.dice_header]).map(String::as_str);
        let has_sign = self.dice_header.trim_end_matches(')').ends_with(['+', '±']);
        self.rows_beyond_dice(limits).next().is_some()
            && (has_sign || own.chain(context.hints()).chain(below).any(names_a_modifier))
    }

    /// Warns if the dice are probably not the ones that the rows were written for. Smaller mistakes, such as a gap,
    /// are left to `check`.
    pub fn warn_of_misfit(&mut self, has_modifier: bool, allowed: Allowed, limits: &Limits) {
        if let Some(row) = self.row_that_starts_again().filter(|_| !allowed.unreachable_rows) {
            let message = "the rolls start again at this row, so the rows above win over it";
            self.add_guess(message, "if another table starts here, give it a title", self.entries[row].span);
        }
        let (keys, Some(dice), Some((low, high))) = (self.coverage(), &self.dice, self.totals(limits)) else { return };
        if keys.count == 0 || keys.matches_totals(low, high) || are_read_digit_by_digit(&keys, high) || has_modifier {
            return;
        }
        // An open end, as in `13+` under 2d6, shows that its author had a modifier in mind.
        let beyond: Vec<Range> = self.rows_beyond_dice(limits).collect();
        let loses_rows = !beyond.is_empty() && !keys.open_above && !keys.open_below && !allowed.unreachable_rows;
        let is_for_smaller_dice = keys.fits_common_dice()
            && !allowed.gaps
            && high < i64::MAX
            && (keys.high < high || (keys.low > low && !keys.open_below));
        if loses_rows || is_for_smaller_dice {
            let message =
                format!("this table rolls {}, but its rows run from {} to {}", quote(&dice.text), keys.low, keys.high);
            let help = "correct the dice or the ranges; if a modifier applies, say so beside the table";
            let code = if loses_rows { Code::UnreachableRow } else { Code::RangeGap };
            self.add_warning_for_rolls(Diagnostic::warning(code, message).with_help(help), dice.span);
        }
    }

    fn rows_beyond_dice(&self, limits: &Limits) -> impl Iterator<Item = Range> {
        let (low, high) = self.totals(limits).unwrap_or((i64::MIN, i64::MAX));
        self.ranges().filter(move |range| range.high < low || range.low > high)
    }

    /// Returns a row that has the first row's lowest roll, after the keys have risen to their end.
    fn row_that_starts_again(&self) -> Option<usize> {
        let (first, high) = (self.ranges().next()?, self.coverage().high);
        let starts_again =
            |before: Range, row: Range| before.low > first.low && row.low == first.low && before.high >= high;
        let pairs = self.entries.windows(2).map(|pair| pair[0].chosen_by.range().zip(pair[1].chosen_by.range()));
        pairs.zip(1..).find(|(pair, _)| pair.is_some_and(|(before, row)| starts_again(before, row))).map(|it| it.1)
    }
}

/// Whether the engine will take the keys for those of d66 or d666, or of a die whose highest face is printed as 0.
fn are_read_digit_by_digit(keys: &Coverage, highest_total: i64) -> bool {
    [(11, 66), (111, 666)].contains(&(keys.low, keys.high))
        || (keys.low == 0 && keys.high < highest_total && [10, 100, 1000].contains(&highest_total))
}

/// Returns the prose after a table's last row, up to the next heading or table.
fn text_below(text: &str) -> &str {
    let text = &text[..text.floor_char_boundary(MAX_TEXT_BELOW)];
    let ends = ["\n#", "\n|", "<h", "<H", "<table", "<TABLE"].iter().filter_map(|start| text.find(start));
    &text[..ends.min().unwrap_or(text.len())]
}
